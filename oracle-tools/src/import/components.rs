//! The components that imported tags require. The registries say nothing of components, so each
//! starts from its defaults.

use super::assign::texts;
use super::round::{Round, find_any};
use oracle_core::config::{PREFABS, TAGS};
use oracle_core::model::Model;
use oracle_core::prefab::mode;
use oracle_core::resolve::Record;
use oracle_core::schema::builtin::{Mode, prefab, tag};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Prefabs by id, each with a component that one of its tags requires and that it lacks.
pub(super) type Missing = BTreeSet<(Arc<str>, usize)>;

pub(super) fn missing(model: &Model) -> Missing {
    let catalog = &model.catalog;
    let mut missing = Missing::new();
    for record in model.tables[PREFABS].records() {
        let tags = texts(&record.value, prefab::TAGS).into_iter().filter_map(|name| model.tables[TAGS].named(name));
        for name in tags.flat_map(|tag| texts(&tag.value, tag::REQUIRED_COMPONENTS)) {
            let Some(component) = catalog.field(catalog.builtin.components, name) else { continue };
            if record.value.get(prefab::COMPONENTS).and_then(|all| all.get(component)).is_none() {
                missing.insert((record.id.text.clone(), component));
            }
        }
    }
    missing
}

impl Round<'_> {
    /// Adds what is missing now, and was not missing before the import.
    pub fn add_required_components(&mut self) {
        let (model, prefabs) = (self.model, &self.model.tables[PREFABS]);
        let mut additions = BTreeMap::<&str, (&Record, Vec<usize>)>::new();
        for (id, component) in missing(model).difference(&self.before.missing_components) {
            let Some(mut holder) = prefabs.get(id) else { continue };
            // A `MaterialOnly` variant can have such a component only from its base.
            while mode(&holder.value) == Some(Mode::MaterialOnly)
                && !model.catalog.rust.components[*component].visual
                && !holder.is_broken
                && let Some(base) = holder.parents.first().and_then(|base| find_any(prefabs, &base.text))
            {
                holder = base;
            }
            additions.entry(&holder.id.text).or_insert((holder, Vec::new())).1.push(*component);
        }

        let mut edits = Vec::new();
        for (holder, components) in additions.into_values() {
            let edited = self.edited_prefab(holder, |page| {
                for component in components {
                    page.inner(prefab::COMPONENTS).slot(component).entries();
                }
            });
            if let Some(edited) = edited {
                edits.push((holder, edited));
            }
        }
        self.save_ancestors_first(edits);
    }
}
