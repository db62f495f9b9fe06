//! `[rules.NAME]` and `[lints]`.

use super::section::{self, Section, Text};
use crate::diagnostic::{Code, Problem, Problems, Severity, quoted};
use crate::features;
use oracle_syntax::{Entry, names};
use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

/// One of a studio's own rules, as it is written.
pub struct RuleConfig {
    /// The rule's name.
    pub code: Code,
    /// A message, a component or a table.
    pub on: Text,
    pub check: Text,
    pub message: String,
    /// The path of the field to show.
    pub at: Option<Text>,
    /// None if the rule is off.
    pub level: Option<Severity>,
}

pub(super) fn rule(entry: &Entry<'static>, problems: &mut Problems) -> Option<RuleConfig> {
    let name = &*entry.key;
    let is_word = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-');
    if name.is_empty() || !name.chars().all(is_word) {
        let problem = Problem::new(Code::Config, entry.span, format!("{} cannot name a rule", quoted(name)));
        problems.push(problem.help("use ASCII letters, digits and `-`, as in `loot-range`"));
    } else if Code::FIXED.iter().chain(Code::LINTS).any(|code| code.as_str() == name) {
        let problem = Problem::new(Code::Config, entry.span, format!("`{name}` is the code of a built-in check"));
        problems.push(problem.help("give the rule another name"));
    }
    if !cfg!(feature = "rules") {
        problems.push(features::is_off("rules", "a rule in oracle.toml", entry.span));
    }
    Section::read(&entry.value, problems, |section| {
        let [on, check, message] = ["on", "check", "message"].map(|key| {
            if section.lacks(key) {
                section.error(entry.span, format!("the rule `{name}` needs `{key}`"));
            }
            section.text(key)
        });
        let at = section.text("at");
        let level = section.text("level").map_or(Some(Severity::Error), |text| level(&text, section.problems));
        Some(RuleConfig { code: Code::Rule(intern(name)), on: on?, check: check?, message: message?.value, at, level })
    })
}

/// A code is `Copy`, so each name that a rule ever had is kept, once.
fn intern(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let name = names.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
    names.insert(name);
    name
}

/// `rules` are the entries of `[rules]`.
pub(super) fn lint(entry: &Entry, rules: &[Entry], problems: &mut Problems) -> Option<(Code, Option<Severity>)> {
    let text = section::text(&entry.value, problems)?;
    let codes = Code::LINTS.iter().copied().chain(rules.iter().map(|rule| Code::Rule(intern(&rule.key))));
    if let Some(code) = codes.clone().find(|code| code.as_str() == entry.key) {
        return Some((code, level(&text, problems)));
    }
    let problem = if Code::FIXED.iter().any(|code| code.as_str() == entry.key) {
        Problem::new(Code::Config, entry.span, format!("the severity of `{}` cannot be set", entry.key))
            .help("the tables would not be sound; see `lenient` for unknown keys and bad values, `weak` for references")
    } else {
        Problem::new(Code::Config, entry.span, format!("unknown rule {}", quoted(&entry.key)))
            .maybe_help(names::advice(&entry.key, codes.map(Code::as_str)))
    };
    problems.push(problem);
    None
}

fn level(text: &Text, problems: &mut Problems) -> Option<Severity> {
    match text.value.as_str() {
        "allow" => None,
        "info" => Some(Severity::Info),
        "warn" | "warning" => Some(Severity::Warning),
        "deny" | "error" => Some(Severity::Error),
        other => {
            let problem = Problem::new(Code::Config, text.span, format!("unknown level {}", quoted(other)));
            problems.push(problem.help("expected one of `allow`, `info`, `warn`, `deny`"));
            None
        }
    }
}
