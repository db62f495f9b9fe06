//! A problem as the passes report it: by span, before lints and the baseline have their say.

mod code;
mod help;

pub use code::{Code, Severity};
pub use help::Help;

use oracle_schema::model::Span;

pub type Problems = Vec<Problem>;

#[derive(Clone, Debug)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub code: Code,
    /// None is off, unless `[lints]` turns it on.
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
        Self(Box::new(Details {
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
        self.help = help.map(Into::into).or(self.help.take());
        self
    }

    /// Adds a second place, unless nobody wrote it or it is the first.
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
        (self.subject.path, self.subject.value) = (clipped(path).to_owned(), value.to_owned());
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

    /// The message and its help on one line, for where there is no place to show.
    pub fn sentence(self) -> String {
        self.help.iter().fold(self.message.clone(), |message, help| format!("{message}; {}", help.text))
    }

    pub fn into_details(self) -> Details {
        *self.0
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
        &mut self.0
    }
}

/// Each problem in a record has a copy of its id and key path, however long those are.
fn clipped(text: &str) -> &str {
    &text[..text.floor_char_boundary(512)]
}

/// An author's text for a message: in backticks, on one line, with nothing invisible, and not endless.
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
