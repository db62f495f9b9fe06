//! The ways in which a request can fail.

use crate::transaction::WriteError;
use oracle_core::diagnostic::Diagnostic;
use serde_json::Value;

/// Why something was not shown or not saved.
#[derive(Debug)]
pub enum Refusal {
    /// There is no such record or file.
    Missing(String),
    /// A file is no longer as it was shown.
    Stale(String),
    /// Somebody else changed the same value or lines. The JSON has what the designer needs in order to choose.
    Conflict(String, Value),
    /// The result would be wrong, as the diagnostics explain.
    Rejected(String, Vec<Diagnostic>),
    /// Some cells of a grid cannot be saved. The JSON says which, and why.
    Cells(Box<Refusal>, Value),
    /// The change cannot be made, for this reason.
    Impossible(String),
}

impl Refusal {
    /// The reason, as a sentence without its capital and full stop.
    pub fn message(&self) -> &str {
        match self {
            Self::Missing(message)
            | Self::Stale(message)
            | Self::Conflict(message, _)
            | Self::Rejected(message, _)
            | Self::Impossible(message) => message,
            Self::Cells(whole, _) => whole.message(),
        }
    }

    /// What the compiler said about it.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        match self {
            Self::Rejected(_, diagnostics) => diagnostics,
            Self::Cells(whole, _) => whole.diagnostics(),
            _ => &[],
        }
    }
}

impl From<WriteError> for Refusal {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Stale(_) => Self::Stale(error.to_string()),
            _ => Self::Impossible(error.to_string()),
        }
    }
}

pub(super) fn impossible(reason: impl Into<String>) -> Refusal {
    Refusal::Impossible(reason.into())
}

pub(super) fn stale(file: &str) -> Refusal {
    WriteError::Stale(file.into()).into()
}

pub(super) fn failed_check(errors: Vec<Diagnostic>) -> Refusal {
    Refusal::Rejected("this does not pass the check".to_owned(), errors)
}
