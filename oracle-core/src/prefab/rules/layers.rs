//! Layers: their names must make distinct constants, and a child has one override.

use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::ident;
use crate::model::Model;
use crate::resolve::Record;
use crate::schema::builtin::{child_layers, layer_settings, layers, prefab, registry};
use foldhash::HashMap;
use oracle_schema::model::TableId;

pub(super) fn constants(model: &Model, problems: &mut Problems) {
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

pub(super) fn repeated_children(_: &Model, _: TableId, prefab: &Record, found: &mut Problems) {
    let Some(settings) = prefab.value.get(prefab::LAYER_SETTINGS) else { return };
    let children = settings.list_of(layer_settings::CHILD_OVERRIDES).iter();
    let mut first_places = HashMap::default();
    for path in children.filter_map(|child| child.get(child_layers::CHILD_PATH)) {
        let Some(text) = path.text() else { continue };
        let Some(first) = first_places.insert(text, path.span) else { continue };
        let problem =
            Problem::new(Code::DuplicateKey, path.span, format!("the child {} has two overrides", quoted(text)));
        found.push(problem.related(first, "the other is here").help("make them one"));
    }
}
