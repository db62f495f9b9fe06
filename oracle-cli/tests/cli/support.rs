//! Projects in temporary folders, and runs of the binary on them.

use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// The reference world's folder.
pub fn world() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

pub fn project(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        write(folder.path(), path, text);
    }
    folder
}

pub fn write(folder: &Path, path: &str, text: &str) {
    let path = folder.join(path);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
}

/// The binary, to be run in `folder` with nothing from the environment that changes its output.
pub fn command(folder: impl AsRef<Path>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oracle"));
    for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "GITHUB_WORKSPACE"] {
        command.env_remove(name);
    }
    command.current_dir(folder);
    command
}

pub fn oracle(folder: impl AsRef<Path>, arguments: &[&str]) -> Run {
    let output = command(&folder).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// A run that must succeed.
#[track_caller]
pub fn succeed(folder: impl AsRef<Path>, arguments: &[&str]) -> Run {
    let run = oracle(folder, arguments);
    assert_eq!(run.status, 0, "{}{}", run.out, run.err);
    run
}

/// The project's JSON export.
#[track_caller]
pub fn exported(folder: impl AsRef<Path>) -> serde_json::Value {
    serde_json::from_str(&succeed(folder, &["export", "json"]).out).unwrap()
}

/// Every file below `folder`, by its path from there.
pub fn files_in(folder: impl AsRef<Path>) -> std::collections::BTreeMap<String, Vec<u8>> {
    let entries = std::fs::read_dir(folder).unwrap().map(Result::unwrap);
    let files = entries.flat_map(|entry| {
        let name = entry.file_name().into_string().unwrap();
        match entry.path().is_dir() {
            true => files_in(entry.path()).into_iter().map(|(path, bytes)| (format!("{name}/{path}"), bytes)).collect(),
            false => vec![(name, std::fs::read(entry.path()).unwrap())],
        }
    });
    files.collect()
}

/// A protobuf field that holds text, bytes or a message.
pub fn delimited(number: u32, bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let bytes = bytes.as_ref();
    [varint(u64::from(number) << 3 | 2), varint(bytes.len() as u64), bytes.to_vec()].concat()
}

/// A protobuf field that holds a whole number, an enum or a bool.
pub fn whole(number: u32, value: i64) -> Vec<u8> {
    [varint(u64::from(number) << 3), varint(value as u64)].concat()
}

fn varint(value: u64) -> Vec<u8> {
    if value < 0x80 { vec![value as u8] } else { [vec![value as u8 | 0x80], varint(value >> 7)].concat() }
}
