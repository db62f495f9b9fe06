//! The ways in which a command fails, and the exit status of each.

use oracle_tools::transaction::WriteError;
use std::io;
use std::path::Path;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The content has errors, which have been shown.
    Reported,
    /// The call was right, but could not be carried out.
    Error(String),
    WrongCall(String),
}

impl From<WriteError> for Failure {
    fn from(error: WriteError) -> Self {
        match &error {
            WriteError::Unwritable { changed, .. } if !changed.is_empty() => Self::Error(error.to_string()),
            _ => Self::Error(format!("{error}; nothing was written")),
        }
    }
}

impl Failure {
    /// `verb` is such as "read" or "write".
    pub fn io(verb: &str, path: &Path, error: &io::Error) -> Self {
        Self::Error(format!("cannot {verb} {}: {error}", path.display()))
    }

    /// A name on the command line that the content does not have.
    pub fn unknown(what: &str, name: &str, advice: Option<String>) -> Self {
        Self::WrongCall(match advice {
            Some(advice) => format!("there is no {what} `{name}`; {advice}"),
            None => format!("there is no {what} `{name}`"),
        })
    }
}
