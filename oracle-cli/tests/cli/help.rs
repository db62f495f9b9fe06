//! The commands and flags, so that a change to them is seen.

use crate::support::{oracle, world};
use std::collections::BTreeSet;

/// The help of a command, and of each below it.
fn help(words: &[&str]) -> String {
    let text = oracle(".", &[words, &["--help"]].concat()).out;
    let listed =
        text.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|line| line.split_whitespace().next());
    let below: String = listed.filter(|name| *name != "help").map(|name| help(&[words, &[name]].concat())).collect();
    format!("$ oracle {}\n{text}\n{below}", [words, &["--help"]].concat().join(" "))
}

#[test]
fn every_command() {
    insta::assert_snapshot!(help(&[]).replace("oracle.exe", "oracle"));
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let run = oracle(".", &["completions", shell]);
        assert!(run.status == 0 && run.out.contains("write-baseline"), "{shell}");
    }
}

#[test]
fn the_manual_has_these_flags_and_no_others() {
    fn flags(text: &str) -> BTreeSet<&str> {
        let words = text.split(|letter: char| !letter.is_ascii_lowercase() && letter != '-');
        let flags =
            words.filter(|word| word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_lowercase)));
        flags.filter(|flag| !["--help", "--version", "--locked"].contains(flag)).collect()
    }
    assert_eq!(flags(&std::fs::read_to_string(world().join("docs/commands.md")).unwrap()), flags(&help(&[])));
}
