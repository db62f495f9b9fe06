//! The baseline: today's warnings, which stay silent while new ones fail.

use super::{Code, Diagnostic, Location, Problem, Severity};
use foldhash::HashMap;
use oracle_schema::format::stable_id;
use oracle_schema::model::Span;

const HEADER: &str = "# oracle baseline 1";

/// A code, a record, a key path and a value.
type Entry = [String; 4];

/// How often each warning is known to occur.
#[derive(Default)]
pub struct Baseline(HashMap<Entry, usize>);

impl Baseline {
    /// Fails on the baseline of a later version, which must be neither read nor replaced.
    pub fn check_format(file: u32, text: &str) -> Result<(), Problem> {
        let header = text.lines().map(str::trim).find(|line| line.starts_with("# oracle baseline "));
        let Some(other) = header.filter(|header| *header != HEADER) else { return Ok(()) };
        let at = text.find(other).unwrap_or_default();
        let message = "this baseline has a format that this version cannot read";
        Err(Problem::new(Code::Config, Span::new(file, at..at + other.len()), message).help("upgrade Pool Oracle"))
    }

    pub fn parse(file: u32, text: &str) -> Result<Self, Problem> {
        Self::check_format(file, text)?;
        let (mut known, mut at) = (Self::default(), 0);
        for line in text.split_inclusive('\n') {
            let span = Span::new(file, at..at + line.trim_end().len());
            at += line.len();
            let line = line.trim();
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            if line.starts_with("<<<<<<<") {
                return Err(Problem::new(Code::Config, span, "this is the marker of a merge conflict")
                    .help("keep the lines of both sides, or run `oracle check --write-baseline` again"));
            }
            let entry = serde_json::from_str(line).map_err(|_| {
                Problem::new(Code::Config, span, "this is no baseline entry")
                    .help("delete the line, or run `oracle check --write-baseline` again")
            })?;
            *known.0.entry(entry).or_default() += 1;
        }
        Ok(known)
    }

    /// The text of a baseline that lists the warnings among `diagnostics`.
    pub fn text(diagnostics: &[Diagnostic]) -> String {
        let mut entries: Vec<_> = diagnostics.iter().filter_map(entry).collect();
        entries.sort_unstable();
        let lines: String = entries.into_iter().map(|entry| format!("{}\n", serde_json::json!(entry))).collect();
        format!(
            "{HEADER}\n# Known warnings, as [code, record, key path, value]. Any other warning is an error.\n{lines}"
        )
    }

    /// Drops the listed warnings, and makes errors of the others.
    pub fn apply(&self, diagnostics: &mut Vec<Diagnostic>) {
        let mut seen = HashMap::<Entry, usize>::default();
        diagnostics.retain_mut(|diagnostic| {
            let Some(entry) = entry(diagnostic) else { return true };
            let listed = self.0.get(&entry).copied().unwrap_or(0);
            let count = seen.entry(entry).or_default();
            *count += 1;
            if *count <= listed {
                return false;
            }
            let note = "this is new since the baseline; `oracle check --write-baseline` accepts it";
            let details = std::sync::Arc::make_mut(&mut diagnostic.details);
            details.help = Some(super::Help::followed_by(details.help.take(), note));
            details.severity = Severity::Error;
            true
        });
    }
}

fn entry(diagnostic: &Diagnostic) -> Option<Entry> {
    // The command that writes a baseline does not know a game's own rules.
    if diagnostic.severity != Severity::Warning || matches!(diagnostic.code, Code::Custom(_)) {
        return None;
    }
    let subject = &diagnostic.subject;
    let file = diagnostic.location().map(Location::file).unwrap_or_default();
    let record = if subject.record.is_empty() { file } else { &subject.record };
    Some([diagnostic.code().to_owned(), record.to_owned(), subject.path.clone(), abridged(&subject.value)])
}

fn abridged(value: &str) -> String {
    match value.char_indices().nth(48) {
        Some((cut, _)) => format!("{}…{:016x}", &value[..cut], stable_id(value)),
        None => value.to_owned(),
    }
}
