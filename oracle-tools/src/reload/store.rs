//! What a running game reloads: records that each stand alone, and the pack that lists them.

use foldhash::HashMap;
use oracle_core::model::Model;
use oracle_core::pack::fingerprint;
use oracle_core::pack::{Entry, Packer, shelves};
use oracle_schema::format::stable_id;
use oracle_schema::layout::Layout;
use oracle_schema::model::MessageId;
use oracle_schema::reload::{Listing, pack_checksum, record_checksum};
use rayon::prelude::*;

/// Where the records lie that have been written.
pub(crate) struct Store {
    /// Tells its packs from those of an earlier store with the same content, which a game passed over.
    run: u64,
    /// The start and the size, by schema, table and digest.
    places: HashMap<(u64, usize, u64), [u64; 2]>,
    pub size: u64,
}

pub(crate) struct Update {
    /// What the file of records grows by.
    pub records: Vec<u8>,
    pub pack: Vec<u8>,
}

impl Store {
    pub fn new(run: u64) -> Self {
        Self { run, places: HashMap::default(), size: 0 }
    }

    pub fn update(&mut self, model: &Model) -> Update {
        let layout = Layout::new(&model.catalog.schema, model.catalog.config.group.as_deref());
        let shelves = shelves(model, layout.group());
        let (digests, schema) = rayon::join(|| model.digests(&shelves), || fingerprint::of_build(model));
        let (mut records, mut pack) = (Vec::new(), vec![0; 8]);
        put_numbers(&mut pack, [self.run, schema, model.fingerprint()]);
        for (number, (shelf, digests)) in shelves.iter().zip(digests).enumerate() {
            let entries = || shelf.entries.iter().zip(&digests);
            let new: Vec<_> =
                entries().filter(|(_, digest)| !self.places.contains_key(&(schema, number, **digest))).collect();
            let packed = new.par_iter().map(|(entry, digest)| record(model, &layout, shelf.message, entry, **digest));
            for (bytes, (_, digest)) in packed.collect::<Vec<_>>().into_iter().zip(&new) {
                self.places.insert((schema, number, **digest), [self.size, bytes.len() as u64]);
                self.size += bytes.len() as u64;
                records.extend(bytes);
            }
            put_numbers(&mut pack, [(digests.len() * size_of::<Listing>()) as u64]);
            for (entry, digest) in entries() {
                let [start, size] = self.places[&(schema, number, *digest)];
                put_numbers(&mut pack, [stable_id(entry.id), *digest, start, size]);
            }
        }
        Update { records, pack: sealed(pack, pack_checksum) }
    }
}

fn record<'a>(model: &'a Model, layout: &'a Layout, message: MessageId, entry: &Entry<'a>, digest: u64) -> Vec<u8> {
    let (mut packer, mut row, mut slots, mut links) =
        (Packer::alone(model, layout), Vec::new(), Vec::new(), Vec::new());
    packer.append_row(&mut row, message, entry.value);
    let id = packer
        .id(entry, |lookup, key, detail| put_numbers(&mut slots, [lookup as u64, key, u64::from_le_bytes(detail)]));
    put_numbers(&mut links, packer.links.into_iter().flatten().flatten());
    let mut bytes = vec![0; 8];
    for block in [&row, &id[..], &slots, &links, &packer.pool, packer.strings.as_bytes()] {
        put_numbers(&mut bytes, [block.len() as u64]);
        bytes.extend_from_slice(block);
    }
    sealed(bytes, |rest| record_checksum(digest, rest))
}

fn put_numbers(out: &mut Vec<u8>, numbers: impl IntoIterator<Item = u64>) {
    numbers.into_iter().for_each(|number| out.extend_from_slice(&number.to_le_bytes()));
}

/// Fills the first eight bytes with the checksum of the rest.
fn sealed(mut bytes: Vec<u8>, checksum: impl Fn(&[u8]) -> u64) -> Vec<u8> {
    let (head, rest) = bytes.split_at_mut(8);
    head.copy_from_slice(&checksum(rest).to_le_bytes());
    bytes
}
