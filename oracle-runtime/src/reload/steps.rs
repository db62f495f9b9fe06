//! Reading the watcher's pack, and the steps that lead from the game's content to it.

use super::ReloadError;
use alloc::{vec, vec::Vec};
use oracle_schema::reload::{Extent, Listing, NOWHERE, groups, pack_checksum, step_checksum, take_number};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};

/// A watcher's run, and where a step lies in its records.
pub(crate) type StepId = (u64, Extent);

/// What the pack says of the newest content.
pub(super) struct Head {
    pub schema: u64,
    pub fingerprint: u64,
    pub step: StepId,
}

impl Head {
    pub fn parse(mut pack: &[u8]) -> Option<Self> {
        take_number(&mut pack).filter(|checksum| *checksum == pack_checksum(pack))?;
        let mut next = || take_number(&mut pack);
        let (run, schema, fingerprint) = (next()?, next()?, next()?);
        Some(Self { schema, fingerprint, step: (run, [next()?, next()?]) })
    }
}

/// The newest listing of each record that some steps name, sorted by table and stable id.
pub(super) struct Listings {
    pub all: Vec<Listing>,
    /// Whether they reach back to a first step, so that a record which is not listed is gone.
    pub is_complete: bool,
}

/// The watcher's file of records.
pub(super) struct Records {
    file: File,
    size: u64,
}

impl Records {
    pub fn new(file: File) -> Result<Self, ReloadError> {
        Ok(Self { size: file.metadata().map_err(ReloadError::Io)?.len(), file })
    }

    pub fn read(&mut self, [start, size]: Extent) -> Result<Vec<u8>, ReloadError> {
        let size = start.checked_add(size).filter(|end| *end <= self.size).and_then(|_| size.try_into().ok());
        let mut bytes = vec![0; size.ok_or(ReloadError::Corrupt)?];
        self.file.seek(SeekFrom::Start(start)).map_err(ReloadError::Io)?;
        self.file.read_exact(&mut bytes).map_err(ReloadError::Io)?;
        Ok(bytes)
    }

    /// Goes back from the step `newest` until it meets `current`, or else to a first step.
    pub fn listings(&mut self, newest: StepId, current: Option<StepId>) -> Result<Listings, ReloadError> {
        let ((run, mut extent), mut all) = (newest, Vec::new());
        while Some((run, extent)) != current {
            extent = parse_step(&self.read(extent)?, run, extent, &mut all).ok_or(ReloadError::Corrupt)?;
            if extent == NOWHERE {
                break;
            }
        }
        // The sort is stable, so `dedup` keeps each record's newest listing.
        all.sort_by_key(|[table, stable, ..]: &Listing| (*table, *stable));
        all.dedup_by_key(|[table, stable, ..]| (*table, *stable));
        Ok(Listings { all, is_complete: extent == NOWHERE })
    }
}

/// Adds a step's listings to `all`, and returns where the step before it lies.
fn parse_step(mut bytes: &[u8], run: u64, [start, _]: Extent, all: &mut Vec<Listing>) -> Option<Extent> {
    take_number(&mut bytes).filter(|checksum| *checksum == step_checksum(run, bytes))?;
    let before = [take_number(&mut bytes)?, take_number(&mut bytes)?];
    all.extend(groups::<5>(bytes)?);
    // The previous step must lie earlier in the file, which rules out cycles.
    (before[0].checked_add(before[1])? <= start).then_some(before)
}
