//! The packed files: each table's rows, ids and hash tables, and the pools that they share.

use oracle_core::ident;
use oracle_core::model::Model;
use oracle_core::pack::{Entry, PackedIndex, Packer, digests, fingerprint, portable};
use oracle_core::prefab;
use oracle_core::schema::Index;
use oracle_schema::format::{self, SLOT_SIZE};
use oracle_schema::layout::Layout;
use oracle_schema::model::TableId;
use oracle_schema::reload::Lookup;

pub(super) const STRINGS: &str = "strings.txt";
pub(super) const GAME: &str = "types.bin";
pub(super) const POOL: &str = "pool.bin";

/// The name of one of the files of a table, or for None of the registry.
pub(super) fn file_name(model: &Model, table: Option<TableId>, part: &str) -> String {
    match table {
        Some(table) => format!("table-{}.{part}", ident::snake(model.catalog.table_name(table))),
        None => format!("registry.{part}"),
    }
}

pub(super) const INDEX_PARTS: [&str; 4] = ["entries", "slots", "keys", "starts"];

pub(super) fn index_file_name(model: &Model, table: TableId, number: usize, part: &str) -> String {
    file_name(model, Some(table), &format!("index{number}.{part}"))
}

/// The indexes of a table that this build has.
pub(super) fn indexes<'a>(model: &'a Model, layout: &Layout, table: TableId) -> impl Iterator<Item = &'a Index> {
    let all = model.catalog.tables[table.0].indexes.iter();
    all.filter(|index| index.is_in_group(&model.catalog.schema, layout.group()))
}

pub(super) fn pack(model: &Model, layout: &Layout) -> Vec<(String, Vec<u8>)> {
    let (entries, registry) = (Entry::all(model, layout.group()), prefab::registry_with_sets(model));
    let registry = [Entry { value: &registry, ..Entry::of_registry(model) }];
    let range_of = |table: usize| {
        entries.partition_point(|entry| entry.table < table)..entries.partition_point(|entry| entry.table <= table)
    };
    let (mut packer, count) = (Packer::new(model, layout), model.catalog.tables.len());
    let with_sets = (0..count).map(|table| &entries[range_of(table)]).chain([&registry[..]]);
    let (tables, digests) = rayon::join(
        || with_sets.map(|entries| table(&mut packer, entries)).collect::<Vec<_>>(),
        || digests(model, &entries, layout.group()),
    );
    if layout.group().is_none() {
        let rules = fingerprint::of_rules(&model.catalog);
        model.fingerprint.get_or_init(|| fingerprint::of_digests(rules, digests.iter().copied()));
    }
    let mut files = Vec::new();
    for (number, parts) in tables.into_iter().enumerate() {
        let digests = ("digests", digests[range_of(number)].iter().flat_map(|digest| digest.to_le_bytes()).collect());
        for (part, bytes) in parts.into_iter().chain([digests]).filter(|(_, bytes)| !bytes.is_empty()) {
            files.push((file_name(model, (number < count).then_some(TableId(number)), part), bytes));
        }
    }
    for table in model.catalog.table_ids() {
        for (number, index) in indexes(model, layout, table).enumerate() {
            let PackedIndex { entries, slots, keys, starts } = PackedIndex::new(&mut packer, model, table, index);
            for (part, bytes) in INDEX_PARTS.into_iter().zip([entries, slots, keys, starts]) {
                files.extend((!bytes.is_empty()).then(|| (index_file_name(model, table, number, part), bytes)));
            }
        }
    }
    files.push((GAME.to_owned(), portable::describe_game(model, layout)));
    files.extend([(STRINGS.to_owned(), packer.strings.into_bytes()), (POOL.to_owned(), packer.pool)]);
    files
}

fn table<'a>(packer: &mut Packer<'a>, entries: &[Entry<'a>]) -> [(&'static str, Vec<u8>); 5] {
    let (mut rows, mut ids, mut slots) = (Vec::new(), Vec::new(), <[Vec<_>; 3]>::default());
    for (index, entry) in entries.iter().enumerate() {
        packer.append_row(&mut rows, entry.message, entry.value);
        ids.extend(packer.id(entry, |lookup, key, detail| slots[lookup as usize].push((key, index as u32, detail))));
    }
    let [names, keys, pool_keys] =
        [Lookup::Name, Lookup::Key, Lookup::PoolKey].map(|lookup| hash_table(&slots[lookup as usize]));
    [("rows", rows), ("ids", ids), ("names", names), ("keys", keys), ("pool_keys", pool_keys)]
}

/// Open addressing, at most half full. An entry is a key, a record's index and a detail.
fn hash_table(entries: &[(u64, u32, [u8; 8])]) -> Vec<u8> {
    let capacity = if entries.is_empty() { 0 } else { (entries.len() * 2).next_power_of_two() };
    let mut slots = vec![[0; SLOT_SIZE]; capacity];
    for (key, index, detail) in entries {
        let mut at = format::home_slot(*key, capacity);
        while slots[at][8..12] != [0; 4] {
            at = (at + 1) % capacity;
        }
        slots[at][..8].copy_from_slice(&key.to_le_bytes());
        slots[at][8..12].copy_from_slice(&(index + 1).to_le_bytes());
        slots[at][12..].copy_from_slice(detail);
    }
    slots.into_flattened()
}
