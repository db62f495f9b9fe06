//! The packed files: each table's rows, ids and hash tables, and the pools that they share.

use oracle_core::ident;
use oracle_core::model::Model;
use oracle_core::pack::{Packer, Shelf, shelves};
use oracle_schema::format::{self, SLOT_SIZE};
use oracle_schema::layout::Layout;
use oracle_schema::model::TableId;
use oracle_schema::reload::Lookup;

pub(super) const STRINGS: &str = "strings.txt";
pub(super) const POOL: &str = "pool.bin";

/// The name of one of the files of a table, or for None of the registry.
pub(super) fn file_name(model: &Model, table: Option<TableId>, part: &str) -> String {
    match table {
        Some(table) => format!("table-{}.{part}", ident::snake(model.catalog.table_name(table))),
        None => format!("registry.{part}"),
    }
}

pub(super) fn pack(model: &Model, layout: &Layout) -> Vec<(String, Vec<u8>)> {
    let (shelves, mut packer) = (shelves(model, layout.group()), Packer::new(model, layout));
    let (tables, digests) = rayon::join(
        || shelves.iter().map(|shelf| table(&mut packer, shelf)).collect::<Vec<_>>(),
        || model.digests(&shelves),
    );
    let mut files = Vec::new();
    for ((shelf, parts), digests) in shelves.iter().zip(tables).zip(digests) {
        let digests = ("digests", digests.into_iter().flat_map(u64::to_le_bytes).collect());
        let parts = parts.into_iter().chain([digests]).filter(|(_, bytes)| !bytes.is_empty());
        files.extend(parts.map(|(part, bytes)| (file_name(model, shelf.table, part), bytes)));
    }
    files.extend([(STRINGS.to_owned(), packer.strings.into_bytes()), (POOL.to_owned(), packer.pool)]);
    files
}

fn table<'a>(packer: &mut Packer<'a>, shelf: &Shelf<'a>) -> [(&'static str, Vec<u8>); 5] {
    let (mut rows, mut ids, mut slots) = (Vec::new(), Vec::new(), <[Vec<_>; 3]>::default());
    for (index, entry) in shelf.entries.iter().enumerate() {
        packer.append_row(&mut rows, shelf.message, entry.value);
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
