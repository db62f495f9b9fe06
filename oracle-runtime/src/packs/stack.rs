//! Makes the records of a stack of packs. All of it is verified before any of it is kept.

use super::build::{Arena, Builder, Built, Draft, Drafts, Fault, Scratch, Source, damaged};
use super::checks::Checks;
use super::names::Names;
use super::report::RecordName;
use super::state::{Layer, State, lay};
use super::{Conflict, PackError, PackErrorKind, Reload, Skipped};
use crate::read::Table;
use crate::read::live::{Difference, Trie};
use alloc::collections::btree_map::{BTreeMap, Entry};
use alloc::{format, string::String, vec::Vec};
use oracle_schema::format::Fingerprint;
use oracle_schema::portable::{Game, MAX_GROWTH, MAX_RECORDS, Pack, Record, SPARE_BYTES};

/// A stack that was accepted.
pub(super) struct Stack {
    pub records: Layer,
    pub tables: &'static Trie<Difference>,
    pub conflicts: Vec<Conflict>,
    pub skipped: Vec<Skipped>,
    pub fingerprint: u64,
}

/// The game's table for a pack's record, and there its index and id.
type Place<'a> = (Option<usize>, Option<(u32, &'a str)>);

/// `bodies` has the checksum and the body of each pack.
pub(super) fn build<C: Reload>(state: &mut State, game: &Game, bodies: &[(u64, &[u8])]) -> Result<Stack, PackError> {
    let mut packs = parse(game, bodies)?;
    let mut names = Names::new(C::TABLES);
    let places = place(state, game, &mut names, &mut packs)?;

    let budget =
        bodies.iter().map(|(_, body)| body.len()).sum::<usize>().saturating_mul(MAX_GROWTH).saturating_add(SPARE_BYTES);
    let builder = Builder::new(game, &names, Arena::new(C::TABLES[0].baked.pack, budget));
    let drafts = C::TABLES.iter().map(|_| BTreeMap::new()).collect();
    let mut stacker = Stacker {
        tables: C::TABLES,
        game,
        builder,
        scratch: Scratch::default(),
        drafts,
        conflicts: Vec::new(),
        skipped: Vec::new(),
    };
    let mut places = places.into_iter();
    for (position, (pack, (checksum, _))) in packs.iter().zip(bodies).enumerate() {
        stacker.builder.source = Source::new(&pack.schema);
        for (table, records) in pack.schema.tables.iter().zip(&pack.records) {
            let name = if table.name.is_empty() { "registry" } else { table.name };
            for (record, place) in records.iter().zip(&mut places) {
                let origin = Origin {
                    pack: position,
                    is_last: position + 1 == packs.len(),
                    checksum: *checksum,
                    table: name,
                    message: table.message,
                };
                stacker.record(&origin, record, place).map_err(|fault| {
                    let (kind, why) = kind_and_reason(fault);
                    PackError::new(
                        kind,
                        Some(position),
                        format!("{}: {}", RecordName(name, record.id), stacker.builder.about_field(&why)),
                    )
                })?;
            }
        }
    }

    let Stacker { builder: Builder { arena, .. }, drafts, conflicts, skipped, .. } = stacker;
    Checks { game, tables: C::TABLES, names: &names, arena: &arena, drafts: &drafts }.run()?;
    let records = state.keep(C::TABLES, arena, drafts, names.new.clone()).map_err(|fault| {
        let (kind, why) = kind_and_reason(fault);
        PackError::new(kind, None, format!("the stack {why}"))
    })?;
    let hash =
        packs.iter().fold(Fingerprint::of("stack").number(C::FINGERPRINT), |hash, pack| hash.number(pack.identity));
    let fingerprint = if packs.is_empty() { C::FINGERPRINT } else { hash.finish() };
    Ok(Stack { tables: lay(C::TABLES, Trie::default(), &records), records, conflicts, skipped, fingerprint })
}

fn kind_and_reason(fault: Fault) -> (PackErrorKind, String) {
    match fault {
        Fault::Refuse(kind, why) => (kind, why),
        Fault::Skip(why) => (PackErrorKind::MissingValue, why),
    }
}

fn parse<'a>(game: &Game, bodies: &[(u64, &'a [u8])]) -> Result<Vec<Pack<'a>>, PackError> {
    let (mut packs, mut count) = (Vec::new(), 0);
    for (position, (_, body)) in bodies.iter().enumerate() {
        let pack = Pack::parse(body).map_err(|why| super::unreadable(position, why))?;
        if let Some(group) = pack.group.filter(|group| Some(*group) != game.group) {
            let built = game.group.map_or("every group".into(), |own| format!("`{own}`"));
            let reason = format!("it was made for the group `{group}`, and the game for {built}");
            return Err(PackError::new(PackErrorKind::WrongGroup, Some(position), reason));
        }
        count += pack.records.iter().map(Vec::len).sum::<usize>();
        if count > MAX_RECORDS {
            return Err(PackError::new(
                PackErrorKind::TooLarge,
                None,
                format!("they have more than {MAX_RECORDS} records"),
            ));
        }
        packs.push(pack);
    }
    Ok(packs)
}

/// The place of each record of each pack, in order.
fn place<'a>(
    state: &State,
    game: &Game,
    names: &mut Names<'a>,
    packs: &mut [Pack<'a>],
) -> Result<Vec<Place<'a>>, PackError> {
    let mut places = Vec::new();
    for (position, pack) in packs.iter_mut().enumerate() {
        for (table, records) in pack.schema.tables.iter().zip(&mut pack.records) {
            let own = game.schema.tables.iter().position(|own| own.name == table.name);
            for record in records {
                let place =
                    own.map_or(Ok(None), |own| names.place(game, &state.added[own], own, record)).map_err(|name| {
                        let reason =
                            format!("{}: another record has the name `{name}`", RecordName(table.name, record.id));
                        PackError::new(PackErrorKind::RepeatedKey, Some(position), reason)
                    })?;
                places.push((own, place));
            }
        }
    }
    Ok(places)
}

/// Where a record comes from.
struct Origin<'a> {
    pack: usize,
    is_last: bool,
    checksum: u64,
    table: &'a str,
    message: usize,
}

struct Stacker<'a> {
    tables: &'a [&'static Table],
    game: &'a Game<'a>,
    builder: Builder<'a>,
    scratch: Scratch<'a>,
    drafts: Drafts<'a>,
    conflicts: Vec<Conflict>,
    skipped: Vec<Skipped>,
}

impl<'a> Stacker<'a> {
    fn record(&mut self, origin: &Origin, record: &Record<'a>, place: Place<'a>) -> Built {
        let (Some(number), Some((index, id))) = place else {
            let what = if place.0.is_some() { "record" } else { "table" };
            return self.skip(origin, record, format!("this game has no such {what}"));
        };
        let (table, arena) = (self.tables[number], &mut self.builder.arena);
        let draft = match self.drafts[number].entry(index) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) if index < table.baked.count() => {
                new.insert(Draft::of_built(arena, self.game, table, index)?.into())
            }
            Entry::Vacant(new) if record.is_whole => new.insert(Draft::empty(arena, table, id)?.into()),
            Entry::Vacant(_) => return Err(damaged()),
        };
        draft.digest = draft.digest.rotate_left(1).wrapping_add(origin.checksum);
        draft.pack = origin.pack;
        self.builder.record(draft, origin.message, number, record, &mut self.scratch)?;
        for &unit in &self.scratch.set {
            match draft.units.iter_mut().find(|(known, _)| *known == unit) {
                Some((_, pack)) if *pack != origin.pack => {
                    self.builder.arena.charge(size_of::<Conflict>() + id.len() + unit.len())?;
                    let packs = [core::mem::replace(pack, origin.pack), origin.pack];
                    self.conflicts.push(Conflict { table: table.live.name, id: id.into(), unit: unit.into(), packs });
                }
                None if !origin.is_last => draft.units.push((unit, origin.pack)),
                _ => {}
            }
        }
        let mut notes = core::mem::take(&mut self.builder.skipped);
        notes.sort_unstable();
        notes.dedup();
        notes.into_iter().try_for_each(|note| self.skip(origin, record, note))
    }

    fn skip(&mut self, origin: &Origin, record: &Record, reason: String) -> Built {
        self.builder.arena.charge(size_of::<Skipped>() + origin.table.len() + record.id.len() + reason.len())?;
        self.skipped.push(Skipped { pack: origin.pack, table: origin.table.into(), id: record.id.into(), reason });
        Ok(())
    }
}
