//! Packs: making one from two versions of the content, and listing what one holds.

mod compare;
mod listing;
mod released;

pub use listing::{Listed, Listing};
pub use oracle_schema::portable::MAX_BYTES;

use compare::{Changed, Comparison};
use oracle_core::Model;
use oracle_core::pack::portable::Describer;
use oracle_schema::format::Fingerprint;
use oracle_schema::layout::Layout;
use oracle_schema::portable::{MAX_RECORDS, Pack};

pub struct Made {
    pub file: Vec<u8>,
    pub changed: usize,
    pub added: usize,
    /// The records that the new version lacks, as `table/id`. A pack leaves them in the game.
    pub removed: Vec<String>,
    /// The languages, tables and top-level fields that it sets, and that the old version lacks.
    pub lacking: Vec<String>,
}

/// The pack that turns a build of `old` into one of `new`. The error is a sentence.
pub fn make(old: &Model, new: &Model, group: Option<&str>) -> Result<Made, String> {
    let (catalog, mut removed, mut lacking) = (&*new.catalog, Vec::new(), Vec::new());
    let new_tags =
        catalog.config.locale_tags().iter().skip(1).filter(|tag| !old.catalog.config.locale_tags().contains(tag));
    lacking.extend(new_tags.map(|tag| format!("the language {tag}")));
    let layout = Layout::new(&catalog.schema, group);
    let (mut describer, mut identity, mut records) =
        (Describer::new(catalog, &layout), Fingerprint::of("changes"), Vec::new());
    for table in catalog.table_ids().map(Some).chain([None]) {
        let name = table.map_or("", |table| catalog.table_name(table));
        let whole = Comparison::new(old, new, table, None);
        removed.extend(whole.removed()?.into_iter().map(|id| format!("{name}/{id}")));
        let mut changes = whole.changes();
        identity = changes.iter().fold(identity, |hash, change| hash.text(name).number(change.digest));
        if group.is_some() {
            changes = Comparison::new(old, new, table, group).changes();
        }
        if !changes.is_empty() {
            if let Some(table) = table {
                let fields = changes.iter().flat_map(|change| &change.fields).copied().collect();
                lacking.extend(released::check_fields(
                    old,
                    &catalog.schema[catalog.tables[table.0].message],
                    name,
                    fields,
                )?);
            }
            describer.table(name, table.map_or(catalog.builtin.registry, |table| catalog.tables[table.0].message));
            records.push(changes);
        }
    }
    let (count, added): (usize, _) =
        (records.iter().map(Vec::len).sum(), records.iter().flatten().filter(|one| one.record.is_whole).count());
    let records =
        records.iter().map(|table| table.iter().map(|Changed { record, .. }| record.borrowed()).collect()).collect();
    let file = Pack { identity: identity.finish(), group, schema: describer.schema, records }.to_file();
    if count > MAX_RECORDS || file.len() > MAX_BYTES {
        return Err(format!(
            "a game takes at most {MAX_RECORDS} records and {} MiB in packs; ship a new build",
            MAX_BYTES >> 20
        ));
    }
    Ok(Made { file, changed: count - added, added, removed, lacking })
}
