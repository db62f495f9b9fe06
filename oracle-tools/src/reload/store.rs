//! What a running game reloads: records that each stand alone, and steps that list those which changed.

use foldhash::HashMap;
use oracle_core::pack::portable::{Encoder, Units};
use oracle_core::pack::{Entry, digests, fingerprint};
use oracle_core::resolve::Key;
use oracle_core::{Delta, Model};
use oracle_schema::format::stable_id;
use oracle_schema::model::TableId;
use oracle_schema::portable::put;
use oracle_schema::reload::{Extent, Listing, NOWHERE, pack_checksum, record_checksum, step_checksum};
use rayon::prelude::*;

/// What has been written in one run.
pub(super) struct Store {
    /// Identifies this run, so that a game does not mistake its packs for identical ones from an
    /// earlier run.
    run: u64,
    /// The size of the file of records.
    pub size: u64,
    /// Where each record lies, by the hash of its schema and its digest. A value that comes back is not packed again.
    extents: HashMap<(u64, u64), Extent>,
    /// The records of the newest step.
    listed: HashMap<Key, Listed>,
    /// The sum of their `share`s.
    shares: u64,
    schema: u64,
    step: Extent,
}

#[derive(Clone, Copy)]
struct Listed {
    stable: u64,
    digest: u64,
    /// Its digest with the fields of every group, which is its part of the fingerprint.
    share: u64,
}

pub(super) struct Update {
    /// What the file of records grows by.
    pub records: Vec<u8>,
    pub pack: Vec<u8>,
    pub fingerprint: u64,
}

impl Store {
    pub fn new(run: u64) -> Self {
        let (extents, listed) = Default::default();
        Self { run, size: 0, extents, listed, shares: 0, schema: 0, step: NOWHERE }
    }

    pub fn update(&mut self, model: &Model, delta: &Delta) -> Update {
        let schema = fingerprint::of_build(model);
        let all: Vec<_>;
        let mut keys = delta.records.as_slice();
        if delta.is_whole || self.step == NOWHERE || schema != self.schema {
            (self.listed, self.shares, self.schema, self.step) = (HashMap::default(), 0, schema, NOWHERE);
            all = model.catalog.table_ids().flat_map(|table| model.tables[table].keys()).copied().collect();
            keys = &all;
        }
        let mut records = Vec::new();
        let listings = self.list(model, keys, &mut records);
        if !listings.is_empty() {
            let mut step = vec![0; 8];
            put_numbers(&mut step, self.step.into_iter().chain(listings.into_iter().flatten()));
            self.step = self.append(&mut records, &with_checksum(step, |rest| step_checksum(self.run, rest)));
        }
        let fingerprint = fingerprint::of_digests(fingerprint::of_rules(&model.catalog), [self.shares]);
        let mut pack = vec![0; 8];
        put_numbers(&mut pack, [self.run, schema, fingerprint].into_iter().chain(self.step));
        Update { records, pack: with_checksum(pack, pack_checksum), fingerprint }
    }

    /// Lists those of `keys`, and the registry, that differ from the newest step. New records go to `out`.
    fn list(&mut self, model: &Model, keys: &[Key], out: &mut Vec<u8>) -> Vec<Listing> {
        let group = model.catalog.config.group.as_deref();
        let (mut listings, mut built, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        for &key in keys {
            if let Some(record) = model.tables.record(key).filter(|record| !record.is_abstract) {
                built.push(key);
                entries.push(Entry::of(model, key.table(), record, group));
            } else if let Some(old) = self.listed.remove(&key) {
                self.shares = self.shares.wrapping_sub(old.share);
                listings.push([key.table().0 as u64, old.stable, 0, NOWHERE[0], NOWHERE[1]]);
            }
        }
        built.push(Key::new(TableId(model.catalog.tables.len()), 0));
        entries.push(Entry::of_registry(model));

        let own = digests(model, &entries, group);
        let shares = if group.is_some() { digests(model, &entries, None) } else { own.clone() };
        let mut changed = Vec::new();
        for (position, entry) in entries.iter().enumerate() {
            let new = Listed { stable: stable_id(entry.id), digest: own[position], share: shares[position] };
            let old = self.listed.insert(built[position], new);
            self.shares = self.shares.wrapping_add(new.share).wrapping_sub(old.map_or(0, |old| old.share));
            if old.is_none_or(|old| old.digest != new.digest) {
                changed.push((entry, new));
            }
        }

        let mut units = HashMap::default();
        for (entry, _) in &changed {
            units.entry(entry.table).or_insert_with(|| Units::of(&model.catalog, group, entry.message));
        }
        let unpacked = changed.par_iter().filter(|(_, new)| !self.extents.contains_key(&(self.schema, new.digest)));
        let packed =
            unpacked.map(|(entry, new)| (new.digest, record(model, group, entry, &units[&entry.table], new.digest)));
        for (digest, bytes) in packed.collect::<Vec<_>>() {
            let extent = self.append(out, &bytes);
            self.extents.insert((self.schema, digest), extent);
        }
        for (entry, new) in changed {
            let [start, size] = self.extents[&(self.schema, new.digest)];
            listings.push([entry.table as u64, new.stable, new.digest, start, size]);
        }
        listings
    }

    fn append(&mut self, out: &mut Vec<u8>, bytes: &[u8]) -> Extent {
        let extent = [self.size, bytes.len() as u64];
        self.size += bytes.len() as u64;
        out.extend_from_slice(bytes);
        extent
    }
}

fn record(model: &Model, group: Option<&str>, entry: &Entry, units: &Units, digest: u64) -> Vec<u8> {
    let mut bytes = vec![0; 8];
    put(&mut bytes, &Encoder::new(model, group).whole(entry, units).borrowed());
    with_checksum(bytes, |rest| record_checksum(digest, rest))
}

fn put_numbers(out: &mut Vec<u8>, numbers: impl IntoIterator<Item = u64>) {
    for number in numbers {
        out.extend_from_slice(&number.to_le_bytes());
    }
}

/// Fills the first eight bytes with the checksum of the rest.
fn with_checksum(mut bytes: Vec<u8>, checksum: impl Fn(&[u8]) -> u64) -> Vec<u8> {
    let (head, rest) = bytes.split_at_mut(8);
    head.copy_from_slice(&checksum(rest).to_le_bytes());
    bytes
}
