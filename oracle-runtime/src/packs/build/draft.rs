//! A record while it is being made, and the keys that will find it.

use super::{Arena, Built};
use crate::read::live::Record;
use crate::read::{Pack, Row, Table};
use alloc::{boxed::Box, collections::BTreeMap, vec::Vec};
use oracle_schema::format::{ID_SIZE, pool_key, stable_id};
use oracle_schema::portable::{Game, Type};
use oracle_schema::reload::{Lookup, Slot};

/// For each table, by index. They are boxed, since a map moves its values about.
pub(crate) type Drafts<'a> = Vec<BTreeMap<u32, Box<Draft<'a>>>>;

pub(crate) struct Draft<'a> {
    pub id: &'a str,
    /// The offset of its row.
    pub row: usize,
    /// Whether the row has values yet.
    pub is_filled: bool,
    /// Whether it started as the built record, whose names then still find it.
    pub is_built: bool,
    pub aliases: Vec<&'a str>,
    /// Its key, or that it has none, once a unit has said so.
    pub key: Option<Option<u64>>,
    pub owns_pool_key: bool,
    pub digest: u64,
    /// The position of the last pack that changed it.
    pub pack: usize,
    /// Each unit that has been set, with the position of the pack that set it last.
    pub units: Vec<(&'a str, usize)>,
    /// The offset of its entry among the ids, which its slots follow, and their number.
    names: (usize, usize),
}

impl<'a> Draft<'a> {
    pub fn empty(arena: &mut Arena, table: &Table, id: &'a str) -> Built<Self> {
        arena.charge(size_of::<Self>() + size_of::<Record>())?;
        let (row, aliases, units) = (arena.reserve(table.baked.row_size)?, Vec::new(), Vec::new());
        Ok(Self {
            id,
            row,
            is_filled: false,
            is_built: false,
            aliases,
            key: None,
            owns_pool_key: false,
            digest: 0,
            pack: 0,
            units,
            names: (0, 0),
        })
    }

    pub fn of_built(arena: &mut Arena, game: &Game, table: &Table, index: u32) -> Built<Self> {
        let (draft, row) =
            (Self::empty(arena, table, table.baked.id(index).str(0))?, table.baked.row(index).as_bytes());
        arena.put(draft.row, row);
        let is_owner = |(key, category)| {
            table.baked.probe(Lookup::PoolKey, key, &|detail| detail.i32(0) == category) == Some(index)
        };
        let owns_pool_key = pool_key_of(arena, game, table, row).is_some_and(is_owner);
        Ok(Self { is_filled: true, is_built: true, owns_pool_key, ..draft })
    }

    /// Writes its id and its slots, once its row is final.
    pub fn name(&mut self, arena: &mut Arena, game: &Game, table: &Table, index: u32) -> Built {
        let row = arena.bytes(self.row, table.baked.row_size);
        let pool_key = self.owns_pool_key.then(|| pool_key_of(arena, game, table, row)).flatten();
        let names = (!self.is_built).then_some(&self.id).into_iter().chain(&self.aliases);
        let key = self.key.flatten();
        let count = names.clone().count() + usize::from(key.is_some()) + usize::from(pool_key.is_some());
        let entry = arena.reserve(ID_SIZE + count * size_of::<Slot>())?;
        if self.is_built {
            arena.put(entry, table.baked.id(index).as_bytes());
        } else {
            arena.put_text(entry, self.id)?;
            arena.put(entry + 8, &stable_id(self.id).to_le_bytes());
        }
        if let Some(key) = self.key {
            arena.put(entry + 16, &key.unwrap_or(0).to_le_bytes());
        }
        let mut next = entry + ID_SIZE;
        // Gives the offset of the slot's detail.
        let mut slot = |arena: &mut Arena, lookup: Lookup, key: u64| {
            arena.put(next, [(lookup as u64).to_le_bytes(), key.to_le_bytes()].as_flattened());
            next += size_of::<Slot>();
            next - 8
        };
        for name in names {
            let detail = slot(arena, Lookup::Name, stable_id(name));
            arena.put_text(detail, name)?;
        }
        if let Some(key) = key {
            slot(arena, Lookup::Key, key);
        }
        if let Some((key, category)) = pool_key {
            let detail = slot(arena, Lookup::PoolKey, key);
            arena.put(detail, &category.to_le_bytes());
        }
        self.names = (entry, count);
        Ok(())
    }

    /// The record, given the pools of its arena. It must have been [named](Self::name).
    pub fn finish(&self, pack: &'static Pack, table: &Table) -> Record {
        let (entry, count) = self.names;
        Record {
            row: Row::new(pack.bytes(self.row, table.baked.row_size), pack),
            id: Row::new(pack.bytes(entry, ID_SIZE), pack),
            slots: pack.bytes(entry + ID_SIZE, count * size_of::<Slot>()),
            keeps_built: [self.is_built, self.is_built && self.key.is_none(), false],
            digest: Some(self.digest),
        }
    }
}

/// If `row` is a prefab's, the key of its type and variant, and the number of its category.
fn pool_key_of(arena: &Arena, game: &Game, table: &Table, row: &[u8]) -> Option<(u64, i32)> {
    let (message, fields) = (game.schema.tables[table.live.number].message, game.tables[table.live.number].pool_key?);
    let [category, ty, variant] = fields.map(|field| arena.field(game, message, row, field)?.whole());
    let Type::Enum(categories) =
        game.schema.types[game.schema.present(game.schema.messages[message].fields[fields[0]].ty)]
    else {
        return None;
    };
    let (ordinal, values) = (category? as usize, &game.schema.enums[categories].values);
    Some((pool_key(ty? as i32, variant? as i32), values[ordinal].number.unwrap_or(ordinal as i32)))
}
