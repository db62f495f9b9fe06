//! Problems as the compiler passes report them, before `[lints]` and the baseline are applied.

mod code;
mod help;

pub use code::{Code, Severity};
pub use help::Help;

use oracle_schema::model::Span;
use std::sync::Arc;

pub type Problems = Vec<Problem>;

/// Clones share their details, so that keeping and comparing a long list costs little.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(Arc<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    pub code: Code,
    /// `None` means that the problem is not reported, unless `[lints]` turns it on.
    pub severity: Option<Severity>,
    pub span: Span,
    pub message: String,
    pub help: Option<Help>,
    pub related: Vec<(Span, String)>,
    pub subject: Subject,
}

/// What a problem is about, in terms that outlast edits around it. The baseline lists these.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Subject {
    /// `table/id`.
    pub record: String,
    /// Keys joined by `.`, without list positions.
    pub path: String,
    pub value: String,
}

impl Problem {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        let (severity, message) = (code.default_severity(), message.into());
        Self(Arc::new(Details {
            code,
            severity,
            span,
            message,
            help: None,
            related: Vec::new(),
            subject: Subject::default(),
        }))
    }

    pub fn help(self, help: impl Into<Help>) -> Self {
        self.maybe_help(Some(help))
    }

    pub fn maybe_help(mut self, help: Option<impl Into<Help>>) -> Self {
        if let Some(help) = help {
            self.help = Some(help.into());
        }
        self
    }

    /// Adds a related location, unless it is `Span::NONE` or the problem's own span.
    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        if span != Span::NONE && span != self.span {
            self.related.push((span, label.into()));
        }
        self
    }

    pub fn warning_if(mut self, tolerated: bool) -> Self {
        if tolerated {
            self.severity = Some(Severity::Warning);
        }
        self
    }

    pub fn about(mut self, path: &str, value: &str) -> Self {
        self.subject.path = clipped(path).to_owned();
        self.subject.value = value.to_owned();
        self
    }

    pub fn in_record(mut self, table: &str, id: &str) -> Self {
        self.set_record(table, id);
        self
    }

    pub fn set_record(&mut self, table: &str, id: &str) {
        if self.subject.record.is_empty() {
            self.subject.record = format!("{table}/{}", clipped(id));
        }
    }

    pub fn severity_under(&self, lints: &[(Code, Option<Severity>)]) -> Option<Severity> {
        lints.iter().find(|(code, _)| *code == self.code).map_or(self.severity, |(_, severity)| *severity)
    }

    /// The message and its help on one line, for output that shows no source.
    pub fn sentence(self) -> String {
        match &self.help {
            Some(help) => format!("{}; {}", self.message, help.text),
            None => self.message.clone(),
        }
    }

    pub fn into_details(self) -> Details {
        Arc::unwrap_or_clone(self.0)
    }
}

impl std::ops::Deref for Problem {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl std::ops::DerefMut for Problem {
    fn deref_mut(&mut self) -> &mut Details {
        Arc::make_mut(&mut self.0)
    }
}

/// Truncates an id or a key path, because every problem in a record stores its own copy.
fn clipped(text: &str) -> &str {
    &text[..text.floor_char_boundary(512)]
}

/// Formats an author's text for a message: in backticks, truncated, with invisible characters escaped.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 80;
    let mut shown = String::from("`");
    for letter in text.chars().take(LONGEST) {
        let is_invisible = letter.is_whitespace() && letter != ' '
            || matches!(letter, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}');
        if letter.is_control() || is_invisible { shown.extend(letter.escape_default()) } else { shown.push(letter) }
    }
    shown + if text.chars().nth(LONGEST).is_some() { "…`" } else { "`" }
}
