//! The path patterns of oracle.toml.

use super::path;
use globset::{GlobBuilder, GlobMatcher};

#[derive(Clone, Default)]
pub struct Patterns(Vec<Pattern>);

#[derive(Clone)]
struct Pattern {
    /// The part before the first wildcard: the only place that has to be listed.
    base: String,
    /// What must match below the base. None takes the base and all that is in it.
    rest: Option<GlobMatcher>,
}

impl Patterns {
    /// Matches exactly this file or folder, even if its name contains wildcards.
    pub fn literal(path: &str) -> Self {
        Self(vec![Pattern { base: path.to_owned(), rest: None }])
    }

    /// Adds a pattern, and returns its base.
    pub fn add(&mut self, pattern: &str) -> Result<&str, globset::Error> {
        let pattern = path::typed(pattern);
        let (base, rest) = match pattern.find(['*', '?', '[', '{']) {
            Some(wildcard) => pattern.split_at(pattern[..wildcard].rfind('/').map_or(0, |slash| slash + 1)),
            None => (pattern.as_str(), "**"),
        };
        let glob = GlobBuilder::new(rest).literal_separator(true).case_insensitive(true).build()?;
        self.0.push(Pattern { base: path::clean(base), rest: (rest != "**").then(|| glob.compile_matcher()) });
        Ok(&self.0[self.0.len() - 1].base)
    }

    pub fn bases(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|pattern| pattern.base.as_str())
    }

    /// Returns each pattern as a single glob.
    pub fn globs(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|Pattern { base, rest }| match rest {
            Some(rest) => path::join(base, rest.glob().glob()),
            None if oracle_syntax::Format::of(base).is_some() => base.clone(),
            None => path::join(base, "**"),
        })
    }

    /// As [`matches`](Self::matches), but a leading `**` reaches files outside the project too.
    pub fn excludes(&self, file: &str) -> bool {
        let anywhere =
            self.0.iter().filter(|pattern| pattern.base.is_empty()).filter_map(|pattern| pattern.rest.as_ref());
        self.matches(file)
            || anywhere.filter(|rest| rest.glob().glob().starts_with("**")).any(|rest| rest.is_match(file))
    }

    pub fn matches(&self, file: &str) -> bool {
        self.0.iter().any(|pattern| pattern.matches(file))
    }

    /// The path of `file` below the folder of the first pattern that matches it.
    pub fn below_base<'a>(&self, file: &'a str) -> Option<&'a str> {
        let pattern = self.0.iter().find(|pattern| pattern.matches(file))?;
        path::below(&pattern.base, file)
    }
}

impl Pattern {
    fn matches(&self, file: &str) -> bool {
        match (path::below(&self.base, file), &self.rest) {
            (Some(below), Some(rest)) => rest.is_match(below),
            (below, None) => below.is_some() || self.base == file,
            (None, Some(_)) => false,
        }
    }
}
