//! Which prefabs are variants of each other: pool keys, fallbacks, and swaps in place.

use super::{components, variant};
use crate::resolve::{Record, Table, same};
use crate::schema::Catalog;
use crate::schema::builtin::{Mode, prefab};
use crate::value::{Fields, Node, Value};
use foldhash::HashMap;
use oracle_schema::format::stable_id;
use std::collections::BTreeMap;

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
    for (position, record) in prefabs.records.iter().enumerate() {
        pool_key(catalog, &record.value).into_iter().for_each(|key| keys.entry(key).or_default().push(position));
    }
    for holders in keys.values_mut() {
        holders.sort_by_key(|holder| prefabs.records[*holder].value.bool_of(prefab::IS_DEFAULT_VARIANT) != Some(true));
    }
    keys
}

/// For each prefab, the fields that name its relatives.
pub(super) fn links(catalog: &Catalog, prefabs: &Table) -> Vec<[(usize, Option<Node>); 4]> {
    let keys = pool_keys(catalog, prefabs);
    let id = |position: usize| Value::Text(prefabs.records[position].id.text.clone()).derived();
    // An abstract owner is in no table, so its variant with the lowest number stands for it.
    let mut lowest = HashMap::default();
    for (position, record) in prefabs.records.iter().enumerate() {
        let Some(owner) = &record.owner else { continue };
        let own = (variant_number(&record.value), position);
        lowest.entry(owner).and_modify(|least| *least = own.min(*least)).or_insert(own);
    }
    let head = |position: usize| {
        let owner = prefabs.records[position].owner.as_ref();
        owner.map_or(position, |owner| prefabs.position(owner).unwrap_or(lowest[owner].1))
    };
    let mut members = vec![BTreeMap::new(); prefabs.records.len()];
    for (position, record) in prefabs.records.iter().enumerate() {
        members[head(position)].extend(variant_number(&record.value).map(|number| (number, position)));
    }
    let family = |members: &BTreeMap<i32, usize>| {
        Value::map(members.iter().map(|(number, member)| (Value::int(*number).derived(), id(*member))))
    };

    let mut swap_groups = HashMap::<(usize, u64), Vec<usize>>::default();
    let derived = prefabs.records.iter().enumerate().map(|(position, record)| {
        let fallback = record.value.get(prefab::FALLBACK_VARIANT_ID).and_then(|written| {
            let number = written.int().filter(|number| *number >= 0)? as i32;
            let by_key = || {
                pool_key(catalog, &record.value)
                    .and_then(|(category, ty, _)| keys.get(&(category, ty, number)))?
                    .first()
            };
            members[head(position)].get(&number).or_else(by_key).map(|target| id(*target).value.at(written.span))
        });
        let groups = swap_groups.entry((model_of(prefabs, position), body_digest(catalog, record))).or_default();
        let group = groups.iter().copied().find(|first| has_same_body(catalog, &prefabs.records[*first], record));
        groups.extend(group.is_none().then_some(position));
        [
            (prefab::FAMILY, Some(family(&members[position]).derived())),
            (prefab::VARIANT_OF, (head(position) != position).then(|| id(head(position)))),
            (prefab::FALLBACK, fallback),
            (prefab::SWAP_GROUP, Some(id(group.unwrap_or(position)))),
        ]
    });
    derived.collect()
}

/// The prefab whose model this one wears: up its bases, as far as a `FullReplace` variant or the owner.
/// A prefab that inherits from another variant of its own type counts as that one's variant.
fn model_of(prefabs: &Table, mut position: usize) -> usize {
    loop {
        let record = &prefabs.records[position];
        let same_type = |base: &usize| {
            let base = &prefabs.records[*base].value;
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

/// Equal for prefabs with the same body, so that few of a large family need comparing.
fn body_digest(catalog: &Catalog, record: &Record) -> u64 {
    fn of(node: &Node) -> u64 {
        let inner =
            node.elements().iter().chain(node.fields().into_iter().flat_map(Fields::iter).map(|(_, node)| node));
        let own = match &node.value {
            // An absent value is the same as a zero.
            _ if node.is_zero() => 0,
            Value::Float(real) => real.abs().to_bits(),
            Value::Int(whole) => whole.get() as u64,
            Value::Text(text) => stable_id(text),
            _ => 0,
        };
        inner.map(of).fold(own, u64::wrapping_add)
    }
    let physics =
        components::listed(&record.value, prefab::COMPONENTS).filter(|(at, _)| catalog.rust.components[*at].physics);
    physics.map(|(_, node)| node).chain(record.value.get(prefab::ATTACHMENTS)).map(of).fold(0, u64::wrapping_add)
}

/// Whether the two have the same physics components and attachments.
fn has_same_body(catalog: &Catalog, a: &Record, b: &Record) -> bool {
    let (schema, both) = (&catalog.schema, |field| [a, b].map(|record| record.value.get(field)));
    let ([a_parts, b_parts], [a_components, b_components]) = (both(prefab::ATTACHMENTS), both(prefab::COMPONENTS));
    let components = catalog.rust.components.iter().zip(&schema[catalog.builtin.components].fields).enumerate();
    let mut physics = components.filter(|(_, (component, _))| component.physics);
    same(schema, &schema[catalog.builtin.prefab].fields[prefab::ATTACHMENTS].ty, a_parts, b_parts)
        && physics.all(|(at, (_, field))| {
            same(schema, &field.ty, a_components.and_then(|all| all.get(at)), b_components.and_then(|all| all.get(at)))
        })
}
