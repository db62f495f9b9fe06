//! The route scan: the asset files under the routes, against the prefabs' paths.

use super::registry::folder_of;
use crate::config::PREFABS;
use crate::diagnostic::Problems;
use crate::files::{Inputs, path};
use crate::model::RouteScan;
use crate::resolve::Tables;
use crate::schema::builtin::{prefab, registry};
use crate::source::Sources;
use crate::value::Node;
use std::collections::BTreeSet;

/// A file under a route counts if it ends in `.prefab`, or as some prefab's `assetPath` does.
pub fn scan(
    assets: &str,
    registry: &Node,
    tables: &Tables,
    inputs: &mut Inputs,
    sources: &mut Sources,
    problems: &mut Problems,
) -> RouteScan {
    let paths = tables[PREFABS].records().filter_map(|record| record.value.text_of(prefab::ASSET_PATH));
    let named: BTreeSet<_> = paths.filter(|path| !path.is_empty()).map(path::typed).collect();
    let extensions: BTreeSet<_> =
        named.iter().map(|named| path::extension(named)).chain(["prefab".to_owned()]).collect();

    let routes = registry.list_of(registry::ROUTES).iter();
    let folders: Vec<_> = routes.map(|route| path::clean(&path::join(assets, &folder_of(registry, route)))).collect();
    let files = crate::source::list(
        folders.iter().map(String::as_str),
        |name| name.starts_with('.'),
        inputs,
        sources,
        problems,
    );
    let files = files
        .iter()
        .filter_map(|file| path::below(assets, file))
        .filter(|file| extensions.contains(&path::extension(file)));
    let (listed, unregistered): (BTreeSet<_>, BTreeSet<_>) = files.partition(|file| named.contains(*file));
    // Windows and macOS would find a file under a name in the wrong case, and Linux then would not.
    let in_lower_case: BTreeSet<_> = unregistered.iter().map(|file| file.to_lowercase()).collect();
    let is_miscased = |named: &str| !listed.contains(named) && in_lower_case.contains(&named.to_lowercase());
    let (registered, missing) = named
        .into_iter()
        .partition(|named| inputs.is_file(&path::clean(&path::join(assets, named))) && !is_miscased(named));
    let unregistered = unregistered.into_iter().map(str::to_owned).collect();
    RouteScan { registered, unregistered, missing }
}
