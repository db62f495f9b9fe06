//! Files, standard output and error. Colours follow the terminal and `NO_COLOR`, and a reader that
//! stops early, as `head` does, is no failure.

use crate::failure::{Failure, Outcome};
use clap::builder::styling::{AnsiColor, Style};
use oracle_core::files::write_whole;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

pub const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const HEADING: Style = Style::new().bold();
pub const ASIDE: Style = Style::new().dimmed();

/// A result that people read, which may hold colours.
pub fn styled(text: impl Display) -> Outcome {
    finish(anstream::stdout().write_all(text.to_string().as_bytes()))
}

/// A result that programs read, byte for byte.
pub fn data(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    finish(write(&mut out).and_then(|()| out.flush()))
}

/// A generated file, written whole.
pub fn file(path: &Path, bytes: &[u8]) -> Outcome {
    write_whole(path, bytes).map_err(|error| Failure::io("write", path, &error))
}

/// Writes a message to standard error. A failure to write is ignored, since it cannot be reported.
pub fn note(text: impl Display) {
    _ = anstream::stderr().write_all(text.to_string().as_bytes());
}

/// Prints the failure's message, if it has one, and returns its exit status.
pub fn report(failure: Failure) -> ExitCode {
    if let Failure::Error(message) | Failure::WrongCall(message) = &failure {
        note(format_args!("{ERROR}error{ERROR:#}: {}\n", printable(message)));
    }
    ExitCode::from(if matches!(failure, Failure::WrongCall(_)) { 2 } else { 1 })
}

/// Replaces control characters, so that content cannot move the cursor or change colours.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

/// "1 record", "2 records".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn finish(written: io::Result<()>) -> Outcome {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::Error(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}
