//! That the files which content names are there, and that those under a route are named.

use crate::config::PREFABS;
use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::files::{Inputs, path};
use crate::model::Model;
use crate::resolve::AssetUse;
use oracle_syntax::names::Suggester;

/// `missing-asset` and `orphaned-prefab`. These ask for files, so they are not in the list of rules.
pub fn assets(model: &mut Model, uses: &[AssetUse], inputs: &mut Inputs, problems: &mut Problems) {
    let Some((folder, scan)) = model.catalog.config.assets.as_ref().zip(model.scan.as_ref()) else { return };
    let in_project = |asset: &str| path::typed(&path::join(folder, asset));
    let unregistered = Suggester::new(|| scan.unregistered().iter().map(String::as_str).collect());
    for asset in uses {
        let written = asset.path.text().unwrap_or_default();
        if !inputs.is_file(&in_project(written)) || scan.missing().binary_search(&path::typed(written)).is_ok() {
            let mut problem = Problem::new(
                Code::MissingAsset,
                asset.path.span,
                format!("there is no file {}", quoted(&in_project(written))),
            )
            .help("the path is relative to the folder that oracle.toml names under `assets`")
            .maybe_help(unregistered.advice(written));
            problem.subject.record.clone_from(&asset.record);
            problems.push(problem.about(&asset.key_path, written));
        }
    }
    for orphan in scan.unregistered().iter().filter(|_| model.tables[PREFABS].absent.unreadable.is_empty()) {
        let problem = Problem::new(
            Code::OrphanedPrefab,
            model.sources.mention(&in_project(orphan)),
            format!("no prefab has the asset `{orphan}`"),
        );
        problems.push(problem.help("name it in a prefab's `assetPath`, or delete it").about("assetPath", ""));
    }
}
