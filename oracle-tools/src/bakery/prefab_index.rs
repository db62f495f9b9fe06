//! What the pages need to know of all prefabs, kept up to date from edit to edit.

use oracle_core::config::PREFABS;
use oracle_core::model::Model;
use oracle_core::resolve::{Key, Record};
use oracle_core::schema::builtin::prefab;
use oracle_core::value::{Fields, Node};
use serde::{Serialize, Serializer};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Clone, Default)]
pub(super) struct PrefabIndex {
    pub categories: ByName,
    pub tags: ByName,
    pub labels: ByName,
    pub components: ByName,
    /// The prefabs of each kind.
    kinds: Arc<BTreeSet<(Kind, Key)>>,
}

/// The ordinal of a category, and the number of a type.
pub(super) type Kind = (usize, i128);

/// For each name, the number of concrete prefabs and of all prefabs that have it. Only the first is
/// shown. The second keeps a name searchable if only abstract prefabs have it.
#[derive(Clone, Default)]
pub(super) struct ByName(BTreeMap<String, (isize, isize)>);

impl PrefabIndex {
    pub fn of(model: &Model) -> Self {
        let (mut index, mut kinds, prefabs) = (Self::default(), BTreeSet::new(), &model.tables[PREFABS]);
        for &key in prefabs.keys().iter().chain(prefabs.abstract_keys()) {
            index.add(model, &prefabs[key], 1);
            if let Some(kind) = kind(&prefabs[key]) {
                kinds.insert((kind, key));
            }
        }
        Self { kinds: Arc::new(kinds), ..index }
    }

    /// `keys` are the records that may differ between the two models.
    pub fn update(&mut self, old: &Model, new: &Model, keys: &[Key]) {
        for &key in keys.iter().filter(|key| key.table() == PREFABS) {
            for (model, step) in [(new, 1), (old, -1)] {
                if let Some(record) = model.tables.record(key) {
                    self.add(model, record, step);
                }
            }
            let [before, after] = [old, new].map(|model| Some((kind(model.tables.record(key)?)?, key)));
            if before != after {
                let kinds = Arc::make_mut(&mut self.kinds);
                if let Some(before) = before {
                    kinds.remove(&before);
                }
                if let Some(after) = after {
                    kinds.insert(after);
                }
            }
        }
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = Key> {
        let from_first = self.kinds.range((kind, Key::new(PREFABS, 0))..);
        from_first.take_while(move |(own, _)| *own == kind).map(|(_, key)| *key)
    }

    fn add(&mut self, model: &Model, record: &Record, step: isize) {
        let value = &record.value;
        self.categories.add(category(model, value), record, step);
        for (field, counts) in [(prefab::TAGS, &mut self.tags), (prefab::LABELS, &mut self.labels)] {
            for name in value.list_of(field).iter().filter_map(Node::text) {
                counts.add(name, record, step);
            }
        }
        for (component, _) in value.get(prefab::COMPONENTS).and_then(Node::fields).into_iter().flat_map(Fields::iter) {
            self.components.add(&model.catalog.rust.components[component].name, record, step);
        }
    }
}

impl ByName {
    fn add(&mut self, name: &str, record: &Record, step: isize) {
        let (built, all) = self.0.entry(name.to_owned()).or_default();
        *built += if record.is_abstract { 0 } else { step };
        *all += step;
        if *all == 0 {
            self.0.remove(name);
        }
    }
}

impl Serialize for ByName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, (built, _))| (name, built)))
    }
}

/// Returns the prefab's category as authors write it, or `-` if it has none.
pub(super) fn category<'a>(model: &'a Model, prefab: &Node) -> &'a str {
    let named = model.catalog.builtin.category.zip(prefab.get(prefab::CATEGORY).and_then(Node::ordinal));
    named.map_or("-", |(id, ordinal)| &model.catalog.enum_spellings(id)[ordinal])
}

pub(super) fn kind(prefab: &Record) -> Option<Kind> {
    Some((prefab.value.get(prefab::CATEGORY)?.ordinal()?, prefab.value.int_of(prefab::TYPE_NUMBER)?))
}
