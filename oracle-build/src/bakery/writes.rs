//! Writing several files so that all change or none does.

use super::Refusal;
use crate::files::{Disk, Files, is_read_only, write_whole};
use crate::source::FILE_LIMIT;
use std::path::Path;
use std::{fs, io};

/// None is a file that does not exist.
pub(super) struct Write {
    pub file: String,
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
}

impl Write {
    pub fn reversed(&self) -> Self {
        Self { file: self.file.clone(), before: self.after.clone(), after: self.before.clone() }
    }
}

pub(super) fn read(folder: &Path, file: &str) -> Result<Option<Vec<u8>>, Refusal> {
    match Disk(folder.to_owned()).read(file, FILE_LIMIT) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Refusal::Impossible(format!("cannot read {file}: {error}"))),
    }
}

pub(super) fn stale(file: &str) -> Refusal {
    Refusal::Stale(format!("{file} was changed elsewhere in the meantime"))
}

pub(super) fn commit(folder: &Path, writes: &[Write]) -> Result<(), Refusal> {
    for Write { file, before, .. } in writes {
        if read(folder, file)? != *before {
            return Err(stale(file));
        }
        if is_read_only(&folder.join(file)) {
            return Err(Refusal::Impossible(format!("{file} is read-only")));
        }
    }
    let put = |file: &str, bytes: &Option<Vec<u8>>| match bytes {
        Some(bytes) => write_whole(&folder.join(file), bytes),
        None => fs::remove_file(folder.join(file)),
    };
    for (done, write) in writes.iter().enumerate() {
        let Err(error) = put(&write.file, &write.after) else { continue };
        let stuck = writes[..done].iter().filter(|earlier| put(&earlier.file, &earlier.before).is_err());
        let stuck: String = stuck.map(|earlier| format!("; {} could not be put back", earlier.file)).collect();
        return Err(Refusal::Impossible(format!("cannot write {}: {error}{stuck}", write.file)));
    }
    Ok(())
}
