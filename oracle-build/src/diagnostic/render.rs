//! Diagnostics as an author reads them.

use super::{Diagnostic, Location, Severity};
use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use foldhash::HashMap;
use std::fmt;
use std::ops::Range;

/// Up to this many diagnostics are each shown in full.
const FEW: usize = 30;
/// Past that, repeats are grouped; this many groups get an excerpt, and this many more a line.
const EXCERPTS: usize = 30;
const LINES: usize = 120;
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

    /// The most serious first.
    fn groups(&self) -> Vec<Vec<&'a Diagnostic>> {
        let (mut groups, mut positions) = (Vec::<Vec<_>>::new(), HashMap::default());
        for diagnostic in self.diagnostics {
            let Diagnostic { severity, code, subject, message, .. } = diagnostic;
            let table = subject.record.split('/').next();
            let topic = if subject.path.is_empty() { message } else { &subject.path };
            let position = match self.diagnostics.len() {
                ..=FEW => groups.len(),
                _ => *positions.entry((severity, code, table, topic)).or_insert(groups.len()),
            };
            groups.resize_with(groups.len().max(position + 1), Vec::new);
            groups[position].push(diagnostic);
        }
        groups.sort_by_key(|group| (group[0].severity, std::cmp::Reverse(group.len())));
        groups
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
        let groups = self.groups();
        for group in groups.iter().take(EXCERPTS) {
            writeln!(f, "{}\n", renderer.render(&[in_full(group[0], &group[1..])]))?;
        }
        for group in groups.iter().skip(EXCERPTS).take(LINES) {
            let repeats =
                if group.len() > 1 { format!(" (and {} more like it)", group.len() - 1) } else { String::new() };
            writeln!(f, "{}{repeats}", printable(&format!("{:?}", group[0])))?;
        }
        if groups.len() > EXCERPTS + LINES {
            writeln!(f, "… and {} more kinds of problem", groups.len() - EXCERPTS - LINES)?;
        }
        match self.diagnostics.len() {
            0 => Ok(()),
            1..=FEW => writeln!(f, "{}", self.summary()),
            _ => writeln!(f, "{}; `oracle check --format json` lists each", self.summary()),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Renderer::plain().render(&[in_full(self, &[])]))
    }
}

fn in_full<'a>(diagnostic: &'a Diagnostic, repeats: &[&Diagnostic]) -> Group<'a> {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
    };
    let mut group = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code()))
        .elements(diagnostic.location().map(|at| excerpt(at, None)))
        .elements(diagnostic.related().map(|(at, label)| excerpt(at, Some(label))))
        .elements(diagnostic.help().into_iter().flat_map(str::lines).map(|help| Level::HELP.message(printable(help))));
    if !repeats.is_empty() {
        let places = repeats.iter().filter_map(|repeat| repeat.location()).take(PLACES);
        let places: String = places.map(|at| format!("\n{}", printable(&at.to_string()))).collect();
        let such_as = if repeats.len() > PLACES { ", such as" } else { "" };
        group = group.element(Level::NOTE.message(format!("{} more like this{such_as}:{places}", repeats.len())));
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
    Snippet::source(&text[line_start..line_end])
        .line_start(at.line)
        .path(path)
        .annotation(kind.span(marked).label(label))
        .into()
}

/// Text from content must not move the cursor or change colours.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}
