//! Comparing the diagnostics before a save with those after it.

use foldhash::HashMap;
use oracle_core::Compilation;
use oracle_core::diagnostic::{Code, Diagnostic, Location, Severity};

/// Whether this diagnostic blocks a save. A lenient table's warning about a wrong value does too,
/// because the value is dropped.
pub(super) fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity() == Severity::Error || matches!(diagnostic.code, Code::Type | Code::Range | Code::UnknownEnum)
}

pub(super) fn errors(compilation: &Compilation) -> impl Iterator<Item = &Diagnostic> {
    compilation.diagnostics().iter().filter(|diagnostic| is_error(diagnostic))
}

/// Those of `after` that are not among `before`. Lines make no difference, since an edit moves them.
pub(super) fn added<'a>(
    before: impl IntoIterator<Item = &'a Diagnostic>,
    after: impl IntoIterator<Item = &'a Diagnostic>,
) -> Vec<Diagnostic> {
    let identity = |one: &'a Diagnostic| (one.code(), one.location().map(Location::file), one.message());
    let mut known = HashMap::<_, usize>::default();
    for diagnostic in before {
        *known.entry(identity(diagnostic)).or_default() += 1;
    }
    let mut added = Vec::new();
    for diagnostic in after {
        match known.get_mut(&identity(diagnostic)) {
            Some(count @ 1..) => *count -= 1,
            _ => added.push(diagnostic.clone()),
        }
    }
    added
}

pub(super) fn is_in(diagnostic: &Diagnostic, file: &str) -> bool {
    diagnostic.location().is_some_and(|location| location.file() == file)
}
