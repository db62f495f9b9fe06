//! How to fix a problem.

/// Advice for the author, with a replacement that a tool can apply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Help {
    pub text: String,
    /// The name that probably belongs where the problem is.
    pub meant: Option<String>,
}

impl Help {
    pub fn did_you_mean(name: &str) -> Self {
        Self { text: format!("did you mean `{name}`?"), meant: Some(name.to_owned()) }
    }

    /// `help`, if there is any, with `line` below it.
    pub fn followed_by(help: Option<Self>, line: &str) -> Self {
        help.map_or(line.into(), |help| Self { text: format!("{}\n{line}", help.text), ..help })
    }
}

impl From<String> for Help {
    fn from(text: String) -> Self {
        Self { text, meant: None }
    }
}

impl From<&str> for Help {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
