//! How to fix a problem.

/// Advice for the author, with a replacement that a tool can apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Help {
    pub text: String,
    /// The name that probably belongs where the problem is.
    pub meant: Option<String>,
    /// Whether `meant` is known to be right, so that a tool may apply it unasked.
    pub is_certain: bool,
}

impl Help {
    pub fn did_you_mean(name: &str) -> Self {
        Self { text: format!("did you mean `{name}`?"), meant: Some(name.to_owned()), is_certain: false }
    }

    /// For an alias that is written where its record's `id` belongs.
    pub fn renamed_to(id: &str) -> Self {
        let text = format!("write `{id}`, as `oracle check --fix` does: an alias is only for saves");
        Self { text, meant: Some(id.to_owned()), is_certain: true }
    }

    /// `help`, if there is any, with `line` below it.
    pub fn followed_by(help: Option<Self>, line: &str) -> Self {
        help.map_or(line.into(), |help| Self { text: format!("{}\n{line}", help.text), ..help })
    }
}

impl From<String> for Help {
    fn from(text: String) -> Self {
        Self { text, meant: None, is_certain: false }
    }
}

impl From<&str> for Help {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
