//! The bitsets that queries run on: the prefabs of each tag, category and label.

use crate::config::{PREFABS, TAGS};
use crate::model::Model;
use crate::schema::builtin::{prefab, registry};
use crate::value::{Node, Value};
use std::collections::BTreeMap;

/// A sparse bitset: its non-zero words, by position.
type Set = BTreeMap<usize, u64>;

/// Returns the registry with its bitsets added. They hold the prefabs' positions, so they must be
/// built together with the packed rows.
pub fn registry_with_sets(model: &Model) -> Node {
    let (catalog, tables, mut registry) = (&model.catalog, &model.tables, model.registry.clone());
    let prefabs = tables[PREFABS].records();
    let mut by_tag = vec![Set::new(); tables[TAGS].records().len()];
    let (mut by_category, mut by_label) = (BTreeMap::<i32, Set>::new(), BTreeMap::<&str, Set>::new());
    for (position, record) in prefabs.clone().enumerate() {
        let insert = |set: &mut Set| *set.entry(position / 64).or_default() |= 1 << (position % 64);
        let texts = |field| record.value.list_of(field).iter().filter_map(Node::text);
        for tag in texts(prefab::TAGS).filter_map(|tag| tables[TAGS].position(tag)) {
            insert(&mut by_tag[tag]);
        }
        for label in texts(prefab::LABELS) {
            insert(by_label.entry(label).or_default());
        }
        if let Some((categories, ordinal)) =
            catalog.builtin.category.zip(record.value.get(prefab::CATEGORY).and_then(Node::ordinal))
        {
            insert(by_category.entry(catalog.schema[categories].values[ordinal].number).or_default());
        }
    }

    let words = prefabs.len().div_ceil(64);
    let node = |mut set: Set| {
        // A common set gets its zero words too, so that the runtime finds each without a search.
        if set.len() * 8 >= words {
            for word in 0..words {
                set.entry(word).or_default();
            }
        }
        Value::map(set.into_iter().map(|(at, word)| (Value::int(at as u64).derived(), Value::int(word).derived())))
            .derived()
    };
    registry.set(registry::BY_TAG, Value::list(by_tag.into_iter().map(node)).derived());
    registry.set(
        registry::BY_CATEGORY,
        Value::map(by_category.into_iter().map(|(number, set)| (Value::int(number).derived(), node(set)))).derived(),
    );
    registry.set(
        registry::BY_LABEL,
        Value::map(by_label.into_iter().map(|(label, set)| (Value::text(label).derived(), node(set)))).derived(),
    );
    registry
}
