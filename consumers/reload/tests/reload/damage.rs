//! A damaged pack is refused, and never misread. `ORACLE_FUZZ_ROUNDS` makes the search longer.

use crate::support::{Session, facts};
use consumer_reload::content::{Content, items, prefabs};
use consumer_reload::versions;
use oracle_runtime::rand_core::{Rng, SeedableRng};
use oracle_runtime::{ReloadError, Reloader};
use oracle_schema::reload::{Listing, PACK, RECORDS, groups, pack_checksum, record_checksum, step_checksum};
use rand_pcg::Pcg64;
use std::fs;

type Checksum<'a> = &'a dyn Fn(&[u8]) -> u64;

pub fn rounds() -> usize {
    std::env::var("ORACLE_FUZZ_ROUNDS").map_or(200, |rounds| rounds.parse().unwrap())
}

pub fn damage(bytes: &mut Vec<u8>, rng: &mut Pcg64) {
    let at = rng.next_u32() as usize % bytes.len();
    match rng.next_u32() % 5 {
        0 => bytes.truncate(at),
        1 => drop(bytes.remove(at)),
        2 => bytes.insert(at, rng.next_u32() as u8),
        3 => {
            for byte in bytes[at..].iter_mut().take(8) {
                *byte = !*byte;
            }
        }
        _ => bytes[at] ^= 1 << (rng.next_u32() % 8),
    }
}

/// The pack and the records of a version.
fn published(session: &mut Session, version: u64) -> [Vec<u8>; 2] {
    session.files = versions::files(version);
    session.publish();
    [PACK, RECORDS].map(|name| fs::read(session.path(name)).unwrap())
}

fn load(session: &Session, files: &[Vec<u8>; 2]) -> Result<(), ReloadError> {
    for (name, bytes) in [PACK, RECORDS].iter().zip(files) {
        fs::write(session.path(name), bytes).unwrap();
    }
    Reloader::<Content>::for_project(&session.folder).poll().map(drop)
}

#[test]
fn damage_is_refused_or_makes_no_difference() {
    let (mut session, mut rng) = (Session::new(), Pcg64::seed_from_u64(1));
    let rows = || format!("{:?}", (items::all().map(items::Id::get).collect::<Vec<_>>(), prefabs::all()));
    let (built, all_built) = (published(&mut session, 0), facts!(content));
    let (edited, before) = (published(&mut session, 1), rows());
    load(&session, &edited).unwrap();
    let (after, mut refusals) = (rows(), 0);
    for round in 0..rounds() {
        load(&session, &built).unwrap();
        let mut files = edited.clone();
        damage(&mut files[round % 2], &mut rng);
        match load(&session, &files) {
            Err(ReloadError::Corrupt) => refusals += usize::from(rows() == before),
            // Only a record that the game has already can be damaged unseen.
            loaded => assert!(loaded.is_ok() && round % 2 == 1 && rows() == after, "round {round}: {loaded:?}"),
        }
        assert!(rows() == before || rows() == after, "round {round}");
    }
    assert!(refusals > rounds() / 2);
    load(&session, &built).unwrap();
    assert_eq!(facts!(content), all_built);
}

/// With its checksums made right again, damage reaches the checks behind them.
#[test]
fn the_loader_does_not_rely_on_checksums_to_stay_in_bounds() {
    let (mut session, mut rng) = (Session::new(), Pcg64::seed_from_u64(2));
    let (built, edited) = (published(&mut session, 0), published(&mut session, 1));
    let [_, run, _, _, step_start, step_size] = groups(&edited[0]).unwrap().next().unwrap();
    let listings = groups::<5>(&edited[1][step_start as usize..][24..step_size as usize]).unwrap();
    let listings: Vec<Listing> = listings.filter(|[.., size]| *size > 0).collect();
    let mut refusals = 0;
    for round in 0..rounds() {
        let [mut pack, mut records] = edited.clone();
        let [_, _, digest, start, size] = listings[rng.next_u32() as usize % listings.len()];
        let (part, checksum): (_, Checksum) = match round % 3 {
            0 => (&mut pack[..], &pack_checksum),
            1 => (&mut records[step_start as usize..][..step_size as usize], &|rest| step_checksum(run, rest)),
            _ => (&mut records[start as usize..][..size as usize], &|rest| record_checksum(digest, rest)),
        };
        let (head, rest) = part.split_first_chunk_mut().unwrap();
        rest[rng.next_u32() as usize % rest.len()] = rng.next_u32() as u8;
        *head = checksum(rest).to_le_bytes();
        refusals += usize::from(load(&session, &[pack, records]).is_err());
        assert!(items::all().all(|id| items::find(id.as_str()).is_none_or(|found| found.as_str() == id.as_str())));
        load(&session, &built).unwrap();
    }
    assert!(refusals > rounds() / 4);
}

#[test]
fn an_empty_pack_is_refused_once() {
    let mut session = Session::new();
    fs::write(session.path(PACK), []).unwrap();
    assert!(matches!(session.reloader.poll(), Err(ReloadError::Corrupt)));
    assert!(session.reloader.poll().unwrap().is_none());
}

#[test]
fn an_edit_is_loaded_once_its_files_can_be_read() {
    let mut session = Session::new();
    let before = facts!(content);
    published(&mut session, 1);
    fs::rename(session.path(RECORDS), session.path("away")).unwrap();
    assert!(matches!(session.reloader.poll(), Err(ReloadError::Io(_))));
    assert!(session.reloader.poll().unwrap().is_none());
    assert_eq!(facts!(content), before);

    fs::rename(session.path("away"), session.path(RECORDS)).unwrap();
    assert!(session.reloader.poll().unwrap().is_some());
    assert_ne!(facts!(content), before);
}
