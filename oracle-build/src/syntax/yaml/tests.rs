//! The skimmer and its hints beside the parser.

use super::{Hinted, Reader, Stop, parse_hinted, skim};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use saphyr_parser::{Event, Parser};

const PIECES: &[&str] = &[
    "a",
    "b c",
    "é",
    "-1",
    "a#b",
    "a:b",
    "?a",
    ":a",
    "it's",
    "a\"",
    "a[",
    "a*b",
    "~",
    "\"[\\\"{\"",
    "'{''['",
    "\"a\n   b\"",
    "\"a\\\n   b\"",
    "''",
    "k: ",
    "k: ",
    "l:",
    "\"k\":",
    "- ",
    "- ",
    "-",
    "? ",
    ": ",
    ":",
    "[",
    "]",
    "{",
    "}",
    "[a]",
    "{k: a}",
    "[k: a]",
    "[]",
    ",",
    ", ",
    " ",
    "\t",
    "\n",
    "\n",
    "\n ",
    "\n  ",
    "\n  ",
    "\n    ",
    "\n- ",
    "\nk: ",
    "\n  k: ",
    "\n  - ",
    " # [{'",
    "&a ",
    "&b ",
    "&a",
    "*a",
    "*b ",
    "!!str ",
    "!!map",
    "!<tag:yaml.org,2002:str> ",
    "|\n  ",
    ">-\n ",
    "|2 # 1\n   ",
    "|+",
    "\n---",
    "\n--- ",
    "\n...\n",
    "%YAML 1.2\n",
    "\u{FEFF}",
];

/// The tree, spans and all.
fn with_every_hint(text: &str) -> Option<String> {
    let hints = skim(0, text, 0..text.len(), 0).ok()?.1;
    parse_hinted(0, text, 0..text.len(), hints).map(|root| format!("{root:?}"))
}

/// Says whether the text is valid, and so could be compared.
fn assert_agreement(text: &str) -> bool {
    // The parser lets a scalar go on after a comment that a tab indents, though YAML does not.
    if text.lines().any(|line| line.contains('\t') && line.trim_start().starts_with('#')) {
        return false;
    }
    let skimmed = skim(0, text, 0..text.len(), 0);
    let plain = Hinted::plain(text, 0..text.len());
    let mut reader = Reader::new(0, text, 0..text.len(), &plain);
    let root = reader.document().ok();
    if let Some(hinted) = with_every_hint(text) {
        assert_eq!(Some(hinted), root.as_ref().map(|root| format!("{root:?}")), "{text:?}");
    }
    let Some(root) = root.filter(|root| !root.is_null()) else { return false };
    let Ok((skimmed, _)) = skimmed else {
        // After `[? a,` it takes a key of several lines, likewise.
        assert!(text.contains("? ") && matches!(skimmed, Err(Stop::Invalid)), "{text:?} was not skimmed to its end");
        return false;
    };
    let parsed = reader.gauge;
    assert_eq!(
        (skimmed.inside.height, skimmed.aliased.nodes),
        (parsed.inside.height, parsed.aliased.nodes),
        "{text:?}"
    );
    assert!(skimmed.inside.bytes <= parsed.inside.bytes, "{text:?}");
    // The parser has a null for each empty document.
    if !text.contains("---") && !text.contains("...") {
        assert_eq!(skimmed.inside.nodes, parsed.inside.nodes, "{text:?} is {root:?}");
    }
    true
}

/// Adds each piece that leaves the text valid, or one more piece from valid, to get long texts.
fn grow(pieces: &[&str]) {
    let (mut text, mut valid) = (String::new(), (0, 0));
    for (count, piece) in pieces.iter().enumerate() {
        text.push_str(piece);
        if ["", "]", "}", "]}", "}]"].iter().filter(|end| assert_agreement(&format!("{text}{end}"))).count() > 0 {
            valid = (text.len(), count);
        } else if count > valid.1 + 1 {
            text.truncate(valid.0);
            valid.1 = count;
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_skimmer_measures_what_the_parser_does(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..60)) {
        grow(&pieces);
    }
}

#[test]
fn brackets_and_stars_in_text_are_not_structure() {
    let noise = format!("{} *a - - ", "[{".repeat(70));
    let values = [format!("x{noise}"), format!("x\n  {noise}"), format!("\"\\\"{noise}\""), format!("'''\n {noise}'")];
    for value in
        values.into_iter().chain([format!("|\n  {noise}"), format!(">1\n   x\n {noise}"), format!("x # {noise}")])
    {
        assert!(assert_agreement(&format!("a: &a [x]\nb: {value}\nc: *a")), "{value}");
    }
}

#[test]
fn a_hinted_collection_is_read_before_its_end() {
    for (head, tail) in
        [("[", "]"), ("- {k: [", "]}"), ("k:\n  [[", "]]"), ("- &a [é, &b {k: [[", "]]}]"), ("k: &a\n  [", "]")]
    {
        let text = format!("{head}first, \"\\n\"{tail}");
        assert!(with_every_hint(&text).is_some() && assert_agreement(&text), "{text}");

        // Only a parser that holds nothing back reaches the value before the bad escape.
        let text = text.replace("\\n", "\\q");
        let hints = skim(0, &text, 0..text.len(), 0).ok().unwrap().1;
        let reaches_first = |given: Hinted| {
            let mut events = Parser::new_from_str(&given.text).map_while(Result::ok);
            events.any(|(event, _)| matches!(event, Event::Scalar(text, ..) if text == "first"))
        };
        assert!(!reaches_first(Hinted::plain(&text, 0..text.len())), "{text}");
        assert!(reaches_first(Hinted::new(&text, 0..text.len(), hints)), "{text}");
    }
}

#[test]
fn an_anchor_or_tag_may_end_the_line_before_a_hinted_collection() {
    for properties in ["&a", "!!map", "&a # b\n  !!map"] {
        for head in ["k: [", "k: [? k : 1, ", "k: [{a: 1}, "] {
            let text = format!("{head}{properties}\n  {{z: 1}}]");
            assert!(with_every_hint(&text).is_some() && assert_agreement(&text), "{text}");
        }
    }
}

#[test]
fn a_slip_is_left_to_the_parser() {
    for record in ["- tags: [a\n", "- name: \"a\n  tags: [\"[\"]\n", "- a: [}\n"] {
        let text = record.repeat(200);
        assert!(matches!(skim(0, &text, 0..text.len(), 0), Err(Stop::Invalid)), "{record}");
    }
}
