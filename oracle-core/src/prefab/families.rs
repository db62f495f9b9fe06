//! Which prefabs are variants of each other: pool keys, fallbacks, and swaps in place.

use super::{components, variant};
use crate::resolve::{Key, Record, Table, same};
use crate::schema::Catalog;
use crate::schema::builtin::{Mode, prefab};
use crate::value::{Fields, ListMemo, Node, Value};
use foldhash::HashMap;
use oracle_schema::format::stable_id;
use oracle_schema::model::Span;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The numbers of a category, a type and a variant.
pub type PoolKey = (i32, i32, i32);

pub fn pool_key(catalog: &Catalog, prefab: &Node) -> Option<PoolKey> {
    let category = catalog.schema[catalog.builtin.category?].values[prefab.get(prefab::CATEGORY)?.ordinal()?].number;
    Some((category, prefab.int_of(prefab::TYPE_NUMBER)? as i32, variant_number(prefab)?))
}

fn variant_number(prefab: &Node) -> Option<i32> {
    prefab.get(prefab::VARIANT_ID).map_or(Some(0), |number| number.int().map(|number| number as i32))
}

/// The prefabs that have each key. The first is its owner: the default variant, or else the first by id.
pub fn pool_keys(catalog: &Catalog, prefabs: &Table) -> BTreeMap<PoolKey, Vec<usize>> {
    let mut keys = BTreeMap::<_, Vec<_>>::new();
    for (position, record) in prefabs.records().enumerate() {
        if let Some(key) = pool_key(catalog, &record.value) {
            keys.entry(key).or_default().push(position);
        }
    }
    for holders in keys.values_mut() {
        holders.sort_by_key(|holder| prefabs.at(*holder).value.bool_of(prefab::IS_DEFAULT_VARIANT) != Some(true));
    }
    keys
}

/// The fields that decide who a prefab's relatives are. Its body does too: see [`has_same_body`].
pub(crate) const READS: &[usize] = &[
    prefab::CATEGORY,
    prefab::TYPE_NUMBER,
    prefab::VARIANT_ID,
    prefab::IS_DEFAULT_VARIANT,
    prefab::FALLBACK_VARIANT_ID,
    prefab::INHERITANCE_MODE,
];

/// The fields that name its relatives.
pub(crate) const WRITES: &[usize] = &[prefab::FAMILY, prefab::VARIANT_OF, prefab::FALLBACK, prefab::SWAP_GROUP];

/// Copies the family links of `old` to the re-resolved `new`. They stay valid until a field that
/// they depend on changes.
pub(crate) fn keep(old: &Record, new: &mut Record) {
    if !new.is_abstract {
        set_links(
            new,
            old.owns_pool_key,
            WRITES.iter().map(|field| old.value.get(*field).map(|link| link.value.clone())),
        );
    }
}

/// `links` are in the order of [`WRITES`].
fn set_links(record: &mut Record, owns_pool_key: bool, links: impl IntoIterator<Item = Option<Value>>) {
    record.owns_pool_key = owns_pool_key;
    let fallback = record.value.get(prefab::FALLBACK_VARIANT_ID).map_or(Span::NONE, |written| written.span);
    for (&field, link) in WRITES.iter().zip(links) {
        match link {
            Some(link) => {
                record.value.set(field, link.at(if field == prefab::FALLBACK { fallback } else { Span::NONE }))
            }
            None => drop(record.value.fields_mut().remove(field)),
        }
    }
}

/// Links every prefab to its relatives, and returns the prefabs whose links changed.
pub(crate) fn link(catalog: &Catalog, prefabs: &mut Table) -> Vec<Key> {
    let mut changed = Vec::new();
    for (position, (owns_pool_key, links)) in links(catalog, prefabs).into_iter().enumerate() {
        let (key, old) = (prefabs.keys()[position], prefabs.at(position));
        let is_kept =
            |(field, link): (&usize, &Option<Value>)| old.value.get(*field).map(|old| &old.value) == link.as_ref();
        if (old.owns_pool_key != owns_pool_key || !WRITES.iter().zip(&links).all(is_kept))
            && let Some(record) = prefabs.slot(key)
        {
            set_links(Arc::make_mut(record), owns_pool_key, links);
            changed.push(key);
        }
    }
    changed
}

/// For each prefab, whether it owns its pool key, and the values of [`WRITES`].
fn links(catalog: &Catalog, prefabs: &Table) -> Vec<(bool, [Option<Value>; 4])> {
    let keys = pool_keys(catalog, prefabs);
    let id = |position: usize| Value::Text(prefabs.at(position).id.text.clone());
    // An abstract owner is in no table, so its variant with the lowest number stands for it.
    let mut lowest = HashMap::default();
    for (position, record) in prefabs.records().enumerate() {
        let Some(owner) = &record.owner else { continue };
        let own = (variant_number(&record.value), position);
        lowest.entry(owner).and_modify(|least| *least = own.min(*least)).or_insert(own);
    }
    let head_of = |(position, record): (usize, &Record)| {
        record.owner.as_ref().map_or(position, |owner| prefabs.position(owner).unwrap_or(lowest[owner].1))
    };
    let heads: Vec<_> = prefabs.records().enumerate().map(head_of).collect();
    let mut members = vec![BTreeMap::new(); heads.len()];
    for (position, record) in prefabs.records().enumerate() {
        if let Some(number) = variant_number(&record.value) {
            members[heads[position]].insert(number, position);
        }
    }

    let (mut swap_groups, memo) = (HashMap::<(usize, u64), Vec<usize>>::default(), ListMemo::default());
    let mut all = Vec::with_capacity(heads.len());
    for (position, record) in prefabs.records().enumerate() {
        let (head, key) = (heads[position], pool_key(catalog, &record.value));
        let number = record.value.int_of(prefab::FALLBACK_VARIANT_ID).filter(|number| *number >= 0);
        let fallback = number.and_then(|number| {
            let by_key = || key.and_then(|(category, ty, _)| keys.get(&(category, ty, number as i32)))?.first();
            members[head].get(&(number as i32)).or_else(by_key).copied()
        });
        let groups = swap_groups.entry((model_of(prefabs, position), body_digest(catalog, record, &memo))).or_default();
        let group = groups.iter().copied().find(|first| has_same_body(catalog, prefabs.at(*first), record));
        if group.is_none() {
            groups.push(position);
        }
        let family =
            members[position].iter().map(|(number, member)| (Value::int(*number).derived(), id(*member).derived()));
        let links = [
            Some(Value::map(family)),
            (head != position).then(|| id(head)),
            fallback.map(id),
            Some(id(group.unwrap_or(position))),
        ];
        all.push((key.is_some_and(|key| keys[&key][0] == position), links));
    }
    all
}

/// Returns the prefab whose model this one uses, by following its bases up to a `FullReplace`
/// variant or the owner. A prefab that inherits from another variant of its own type counts as a
/// variant of that one.
fn model_of(prefabs: &Table, mut position: usize) -> usize {
    loop {
        let record = prefabs.at(position);
        let same_type = |base: &usize| {
            let base = &prefabs.at(*base).value;
            [prefab::CATEGORY, prefab::TYPE_NUMBER]
                .iter()
                .all(|field| record.value.get(*field).is_some_and(|own| Some(own) == base.get(*field)))
                && variant_number(base) != variant_number(&record.value)
        };
        let base = record.parents.first().filter(|_| !record.is_broken).and_then(|base| prefabs.position(&base.text));
        match variant::mode(&record.value)
            .map_or(base.filter(same_type), |mode| base.filter(|_| mode != Mode::FullReplace))
        {
            Some(base) => position = base,
            None => return position,
        }
    }
}

/// Hashes the physics components and attachments, so that `has_same_body` runs only on likely
/// matches.
fn body_digest(catalog: &Catalog, record: &Record, memo: &ListMemo<u64>) -> u64 {
    fn of(node: &Node) -> u64 {
        let inner =
            node.elements().iter().chain(node.fields().into_iter().flat_map(Fields::iter).map(|(_, node)| node));
        let own = match &node.value {
            // An absent value is the same as a zero.
            _ if node.is_zero() => 0,
            Value::Float(real) => real.abs().to_bits(),
            Value::Int(whole) => whole.get() as u64,
            _ if let Some(text) = node.text() => stable_id(text),
            _ => 0,
        };
        inner.map(of).fold(own, u64::wrapping_add)
    }
    let physics =
        components::listed(&record.value, prefab::COMPONENTS).filter(|(at, _)| catalog.rust.components[*at].physics);
    let parts = record.value.get(prefab::ATTACHMENTS).map_or(0, |parts| memo.get(parts, || of(parts)));
    physics.map(|(_, node)| of(node)).fold(parts, u64::wrapping_add)
}

/// Whether the two have the same physics components and attachments.
pub(crate) fn has_same_body(catalog: &Catalog, a: &Record, b: &Record) -> bool {
    let (schema, builtin) = (&catalog.schema, &catalog.builtin);
    let is_same_component = |(position, _): (usize, &Node)| {
        let [a, b] = [a, b].map(|record| record.value.get(prefab::COMPONENTS)?.get(position));
        !catalog.rust.components[position].physics
            || same(schema, &schema[builtin.components].fields[position].ty, a, b)
    };
    let [a_parts, b_parts] = [a, b].map(|record| record.value.get(prefab::ATTACHMENTS));
    same(schema, &schema[builtin.prefab].fields[prefab::ATTACHMENTS].ty, a_parts, b_parts)
        && [a, b].iter().all(|record| components::listed(&record.value, prefab::COMPONENTS).all(is_same_component))
}
