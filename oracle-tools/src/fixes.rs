//! The edits that diagnostics suggest, for `oracle check --fix`, the language server and the Bakery.

use crate::edit::{Edits, Splice, replace_name};
use crate::mentions;
use foldhash::{HashMap, HashSet};
use oracle_core::diagnostic::{Code, Diagnostic};
use oracle_core::{Compilation, Location};

/// A name to put in place of a wrong one.
pub struct Fix<'a> {
    pub at: &'a Location,
    pub written: &'a str,
    pub meant: &'a str,
    pub splice: Splice,
    pub is_certain: bool,
}

pub fn of(diagnostic: &Diagnostic) -> Option<Fix<'_>> {
    let (help, at) = (diagnostic.help.as_ref()?, diagnostic.location().filter(|at| !at.source.is_workbook())?);
    let (meant, written) = (help.meant.as_deref()?, written(diagnostic)?);
    let splice = replace_name(&at.source, at.range.clone(), written, meant)?;
    // A guess is offered only where it is one word, which needs no quotes in a cell or a map.
    (help.is_certain || is_name(meant)).then_some(Fix { at, written, meant, splice, is_certain: help.is_certain })
}

/// The name that a diagnostic is about.
fn written(diagnostic: &Diagnostic) -> Option<&str> {
    let is_reference = matches!(diagnostic.code, Code::DanglingRef | Code::UnknownTag);
    let at = diagnostic.location()?;
    let whole = at.source.text[at.range.clone()].trim().trim_matches(['"', '\'']);
    match diagnostic.subject.value.as_str() {
        name if is_reference && !name.is_empty() => Some(name),
        _ => Some(whole).filter(|whole| is_reference && !whole.is_empty() || is_name(whole)),
    }
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|letter| letter.is_alphanumeric() || "_-./$@".contains(letter))
}

/// The fixes that are known to be right.
pub fn certain(compilation: &Compilation) -> Vec<Fix<'_>> {
    // An alias that two records claim could mean either.
    let repeats = compilation.diagnostics().iter().filter(|one| one.code == Code::DuplicateId);
    let repeated: HashSet<_> = repeats.filter_map(written).collect();
    let mut fixes: Vec<_> = compilation.diagnostics().iter().filter_map(of).collect();
    fixes.retain(|fix| fix.is_certain && !repeated.contains(fix.written));
    if let Some(model) = &compilation.model {
        let mut by_file = HashMap::default();
        fixes.retain(|Fix { at, .. }| {
            !by_file
                .entry(at.file())
                .or_insert_with(|| mentions::plain_values(model, at.file()))
                .contains(&at.range.start)
        });
    }
    fixes
}

/// These fixes of the diagnostics of `compilation`, by file.
pub fn edits<'a>(compilation: &Compilation, fixes: impl IntoIterator<Item = &'a Fix<'a>>) -> Edits {
    let mut edits = Edits::default();
    if let Some(model) = &compilation.model {
        for fix in fixes {
            edits.file(&model.catalog.config, &fix.at.source).add(fix.splice.clone());
        }
    }
    edits
}
