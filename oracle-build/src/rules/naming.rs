//! Names: the conventions, which are off by default, and those that must make distinct constants.

use super::each_prefab;
use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::emit::ident;
use crate::files::path;
use crate::model::Model;
use crate::names::fold;
use crate::schema::builtin::{layers, prefab, registry};
use crate::value::Node;
use foldhash::HashMap;

/// For prefabs with a type: `char_knight_v0`, with the asset `Knight_v0.prefab`.
pub(super) fn conventions(model: &Model, problems: &mut Problems) {
    let catalog = &model.catalog;
    let is_on = catalog.config.lints.iter().any(|(code, severity)| *code == Code::Naming && severity.is_some());
    let Some(categories) = catalog.builtin.category.filter(|_| is_on) else { return };
    each_prefab(model, problems, |record, found| {
        let (Some(category), Some(_)) =
            (record.value.get(prefab::CATEGORY).and_then(Node::ordinal), record.value.int_of(prefab::TYPE_NUMBER))
        else {
            return;
        };
        let (category, id) = (fold(&catalog.enum_spellings(categories)[category]), &*record.id.text);
        let suffix = format!("_v{}", record.value.int_of(prefab::VARIANT_ID).unwrap_or(0));
        let is_snake = id.chars().all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_');
        let parts = id.strip_suffix(&suffix).and_then(|stem| stem.split_once('_'));
        if !is_snake
            || !parts
                .is_some_and(|(prefix, name)| !prefix.is_empty() && category.starts_with(prefix) && !name.is_empty())
        {
            let problem = Problem::new(
                Code::Naming,
                record.id.span,
                format!("{} does not follow the convention for ids", quoted(id)),
            );
            found.push(
                problem
                    .help(format!(
                        "write `{category}`, or its first letters, then `_`, a name and `{suffix}`, in lower case"
                    ))
                    .about("id", id),
            );
        }
        let Some((asset, file)) =
            record.value.get(prefab::ASSET_PATH).and_then(|asset| Some((asset, path::stem(asset.text()?))))
        else {
            return;
        };
        let name = file.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let is_conventional = name.len() < file.len()
            && name
                .strip_suffix("_v")
                .is_some_and(|name| name.split('_').all(|word| word.starts_with(char::is_uppercase)));
        if !file.is_empty() && !is_conventional {
            let problem = Problem::new(
                Code::Naming,
                asset.span,
                format!("{} does not follow the convention for assets", quoted(file)),
            );
            found.push(problem.help("name the file like `Char_Knight_Armored_v1`").about("assetPath", file));
        }
    });
}

pub(super) fn layer_constants(model: &Model, problems: &mut Problems) {
    let Some(layers) = model.registry.get(registry::LAYERS) else { return };
    for field in [layers::PHYSICS, layers::RENDERING, layers::COLLISION_PRESETS] {
        let mut owners = HashMap::default();
        for (name, _) in layers.entries_of(field) {
            let constant = ident::constant(name.text().unwrap_or_default());
            if let Some(first) = owners.insert(constant.clone(), name.span) {
                let problem = Problem::new(
                    Code::NameCollision,
                    name.span,
                    format!("two names would both be the constant `{constant}`"),
                );
                problems.push(problem.related(first, "the other is here").help("rename one"));
            }
        }
    }
}
