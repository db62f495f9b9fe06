//! Diagnostics as an author reads them.

use super::{Diagnostic, Location, Severity, quoted};
use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use foldhash::HashMap;
use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

/// Up to this many diagnostics are each shown in full.
const FEW: usize = 30;
/// Past that, repeats are grouped. This many of the most serious groups get an excerpt, and this
/// many more a line.
const EXCERPTS: usize = 12;
const LINES: usize = 60;
/// Less serious groups get this many lines, so that warnings never push an error off the screen.
const LESSER_LINES: usize = 8;
/// How many of a group's other places are listed.
const PLACES: usize = 3;
/// How much of a long line an excerpt keeps on each side, in bytes.
const CONTEXT: usize = 300;

/// Diagnostics for a terminal: with excerpts, with repeats grouped when there are many, and
/// closed by a summary. It is empty when there is nothing to say.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    diagnostics: &'a [Diagnostic],
    colored: bool,
}

impl<'a> Report<'a> {
    /// A report in plain text.
    pub fn new(diagnostics: &'a [Diagnostic]) -> Self {
        Self { diagnostics, colored: false }
    }

    /// Turns ANSI colours on or off.
    #[must_use]
    pub fn colored(self, colored: bool) -> Self {
        Self { colored, ..self }
    }

    /// The most serious first, and then the largest.
    fn groups(&self) -> Vec<Vec<&'a Diagnostic>> {
        let (mut groups, mut positions) = (Vec::<Vec<_>>::new(), HashMap::default());
        for diagnostic in self.diagnostics {
            let kind = (diagnostic.severity, diagnostic.code, table(diagnostic), topic(diagnostic));
            let position = *positions.entry(kind).or_insert(groups.len());
            if position == groups.len() {
                groups.push(Vec::new());
            }
            groups[position].push(diagnostic);
        }
        groups.sort_by_key(|group| (group[0].severity, Reverse(group.len())));
        groups
    }

    fn write_grouped(&self, f: &mut fmt::Formatter<'_>, renderer: &Renderer) -> fmt::Result {
        let groups = self.groups();
        let (serious, lesser) =
            groups.split_at(groups.partition_point(|group| group[0].severity == groups[0][0].severity));
        let (in_excerpts, others) = serious.split_at(serious.len().min(EXCERPTS));
        for group in in_excerpts {
            writeln!(f, "{}\n", renderer.render(&[in_full(group[0], &group[1..])]))?;
        }
        for (groups, most) in [(others, LINES), (lesser, LESSER_LINES)] {
            for group in groups.iter().take(most) {
                writeln!(f, "{:>6} × {}", group.len(), printable(&in_brief(group[0])))?;
            }
            if groups.len() > most {
                let count: usize = groups[most..].iter().map(Vec::len).sum();
                writeln!(f, "{count:>6} more, of {} other kinds", groups.len() - most)?;
            }
            if !groups.is_empty() {
                writeln!(f)?;
            }
        }
        writeln!(f, "by code: {}", self.counts_by_code())?;
        writeln!(f, "{}; `oracle check --format json` lists each", self.summary())
    }

    fn counts_by_code(&self) -> String {
        let mut counts = BTreeMap::<_, usize>::new();
        for diagnostic in self.diagnostics {
            *counts.entry(diagnostic.code()).or_default() += 1;
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|(_, count)| Reverse(*count));
        counts.iter().map(|(code, count)| format!("{count} {code}")).collect::<Vec<_>>().join(", ")
    }

    fn summary(&self) -> String {
        let nouns = [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Info, "note")];
        let counts = nouns.into_iter().filter_map(|(severity, noun)| {
            match self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count() {
                0 => None,
                1 => Some(format!("1 {noun}")),
                count => Some(format!("{count} {noun}s")),
            }
        });
        counts.collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let renderer = if self.colored { Renderer::styled() } else { Renderer::plain() };
        if self.diagnostics.len() > FEW {
            return self.write_grouped(f, &renderer);
        }
        let mut diagnostics = Vec::from_iter(self.diagnostics);
        diagnostics.sort_by_key(|diagnostic| diagnostic.severity);
        for diagnostic in diagnostics {
            writeln!(f, "{}\n", renderer.render(&[in_full(diagnostic, &[])]))?;
        }
        if self.diagnostics.is_empty() { Ok(()) } else { writeln!(f, "{}", self.summary()) }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Renderer::plain().render(&[in_full(self, &[])]))
    }
}

fn table(diagnostic: &Diagnostic) -> &str {
    diagnostic.subject.record.split('/').next().unwrap_or_default()
}

/// The key by which similar problems are grouped: the key path, or else the message without its
/// names and numbers.
fn topic(diagnostic: &Diagnostic) -> Cow<'_, str> {
    match diagnostic.subject.path.as_str() {
        "" => diagnostic.message.split('`').step_by(2).flat_map(str::chars).filter(|one| !one.is_numeric()).collect(),
        path => path.into(),
    }
}

/// The key path as `ignore` and `rename` take it, if the problem has one.
fn key_path(diagnostic: &Diagnostic) -> Option<String> {
    let (table, path) = (table(diagnostic), &diagnostic.subject.path);
    (!table.is_empty() && !path.is_empty()).then(|| format!("{} in `{table}`", quoted(path)))
}

fn in_brief(diagnostic: &Diagnostic) -> String {
    let what = key_path(diagnostic).unwrap_or_else(|| diagnostic.message.clone());
    let place = diagnostic.location().map(|at| format!(", at {at}")).unwrap_or_default();
    format!("{}[{}]: {what}{place}", diagnostic.severity, diagnostic.code())
}

fn in_full<'a>(diagnostic: &'a Diagnostic, repeats: &[&Diagnostic]) -> Group<'a> {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        _ => Level::INFO,
    };
    let mut group = Group::with_title(level.primary_title(printable(&diagnostic.message)).id(diagnostic.code()))
        .elements(diagnostic.location().map(|at| excerpt(at, None)))
        .elements(diagnostic.related().map(|(at, label)| excerpt(at, Some(label))))
        .elements(diagnostic.help().into_iter().flat_map(str::lines).map(|help| Level::HELP.message(printable(help))));
    if !repeats.is_empty() {
        let places = repeats.iter().take(PLACES).filter_map(|repeat| {
            let own = match repeat.subject.value.as_str() {
                _ if repeat.message == diagnostic.message => String::new(),
                "" => format!(": {}", repeat.message),
                value => format!(": {}", quoted(value)),
            };
            Some(format!("\n{}", printable(&format!("{}{own}", repeat.location()?))))
        });
        let places: String = places.collect();
        let at = key_path(diagnostic).map(|path| format!(" at {path}")).unwrap_or_default();
        let such_as = if repeats.len() > PLACES { ", such as" } else { "" };
        group = group.element(Level::NOTE.message(format!("{} more like this{at}{such_as}:{places}", repeats.len())));
    }
    group
}

fn excerpt<'a>(at: &'a Location, label: Option<&'a str>) -> Element<'a> {
    let (text, path) = (&at.source.text, printable(at.file()));
    let line_start = at.source.line_start(at.line);
    // An excerpt's heading counts columns in the excerpt, so it must start where the line does.
    if text.is_empty() || at.range.start - line_start > 16 * CONTEXT {
        return Origin::path(path).line(at.line).char_column(at.column).into();
    }
    let far = text.floor_char_boundary(at.range.start + 2 * CONTEXT);
    let line_end = text[at.range.start..far].find('\n').map_or(far, |length| at.range.start + length);
    let marked: Range<usize> = at.range.start - line_start..at.range.end.min(line_end) - line_start;
    let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
    // The renderer replaces only ASCII control characters. `¿` is as long in bytes as the others,
    // so the underline stays in place.
    Snippet::source(text[line_start..line_end].replace(|letter| matches!(letter, '\u{80}'..='\u{9F}'), "¿"))
        .line_start(at.line)
        .path(path)
        .annotation(kind.span(marked).label(label.map(printable)))
        .into()
}

/// Replaces control characters, so that content cannot move the cursor or change colours.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}
