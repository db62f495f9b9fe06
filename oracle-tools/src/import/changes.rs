//! What an imported file says that the project's own export of that file does not.
//!
//! An export loses some of what pages say: it has no abstract records, for one. Comparing a file
//! with the pages would take each such loss for a change, so it is compared with an export first.

use super::input::{self, Input, Wanted};
use foldhash::HashMap;
use oracle_core::model::Model;
use oracle_core::schema::builtin::prefab;
use oracle_core::value::Node;

/// `input`, without the fields that an export of `model` has just the same.
pub(super) fn changes(model: &Model, input: &Input) -> Input {
    let mut changes = input.clone();
    let Some(own) = input::own_export(model, input.kind) else { return changes };
    drop_equal_fields(&mut changes.registry, &own.registry, &[]);

    let own_tags = by_id(&own.tags);
    for tag in &mut changes.tags {
        if let Some(own) = own_tags.get(&*tag.id.text) {
            drop_equal_fields(&mut tag.value, &own.value, &[]);
        }
    }
    let own_prefabs = by_id(&own.prefabs);
    for owner in &mut changes.prefabs {
        keep_prefab_changes(owner, &own_prefabs);
        for variant in &mut owner.variants {
            keep_prefab_changes(variant, &own_prefabs);
        }
    }
    changes
}

fn by_id(records: &[Wanted]) -> HashMap<&str, &Wanted> {
    records.iter().flat_map(Wanted::with_variants).map(|record| (&*record.id.text, record)).collect()
}

fn keep_prefab_changes(wanted: &mut Wanted, own_prefabs: &HashMap<&str, &Wanted>) {
    let Some(own) = own_prefabs.get(&*wanted.id.text) else { return };
    // These two fields define the tags together, so keep both if either differs.
    let tag_fields = [prefab::TAGS, prefab::TAG_OVERRIDES];
    let has_same_tags = tag_fields.iter().all(|field| wanted.value.get(*field) == own.value.get(*field));
    drop_equal_fields(&mut wanted.value, &own.value, if has_same_tags { &[] } else { &tag_fields });
    wanted.unset.retain(|field| !own.unset.contains(field));
}

fn drop_equal_fields(wanted: &mut Node, own: &Node, except: &[usize]) {
    wanted.fields_mut().retain(|field, value| except.contains(&field) || own.get(field) != Some(value));
}
