//! The all-or-nothing write, with its errors as the Bakery's refusals.

use super::Refusal;
pub(super) use crate::files::transaction::Write;
use crate::files::transaction::{self, WriteError};
use std::path::Path;

pub(super) fn read(folder: &Path, file: &str) -> Result<Option<Vec<u8>>, Refusal> {
    transaction::read(folder, file.as_ref()).map_err(refusal)
}

pub(super) fn stale(file: &str) -> Refusal {
    refusal(WriteError::Stale(file.into()))
}

pub(super) fn commit(folder: &Path, writes: &[Write]) -> Result<(), Refusal> {
    transaction::commit(folder, writes).map_err(refusal)
}

fn refusal(error: WriteError) -> Refusal {
    match error {
        WriteError::Stale(_) => Refusal::Stale(error.to_string()),
        _ => Refusal::Impossible(error.to_string()),
    }
}
