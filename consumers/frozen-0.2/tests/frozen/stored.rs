//! The save, the baseline and the export. tests/packs.rs and the command's tests read the other files of stored/.

use consumer_frozen_0_2::content::{guests, locales, pairings};
use oracle_build::Project;
use serde_json::Value;

#[test]
fn a_save_finds_its_locale_and_its_line() {
    let text = include_str!("../../stored/save.json");
    let (locale, guest, line, meal): (&str, guests::Id, &str, pairings::Id) = serde_json::from_str(text).unwrap();
    assert_eq!((locales::find(locale), guest, meal), (Some(locales::PT_BR), guests::TOWN_MAYOR, pairings::BREAD_ALE));
    let talk = guest.get().talk().unwrap();
    assert_eq!(talk.lines().find(line).unwrap().text(), "Your best room.");

    let save = (locales::PT_BR.as_str(), guest, talk.start().get().next().unwrap().as_str(), meal);
    assert_eq!(serde_json::to_string(&save).unwrap(), text.trim());
}

/// Later releases may add keys.
#[track_caller]
fn assert_holds(now: &Value, stored: &Value, path: &str) {
    match stored {
        Value::Object(entries) if now.is_object() => {
            entries.iter().for_each(|(key, value)| assert_holds(&now[key], value, &format!("{path}/{key}")));
        }
        Value::Array(elements) if now.as_array().is_some_and(|now| now.len() == elements.len()) => {
            elements.iter().enumerate().for_each(|(at, value)| assert_holds(&now[at], value, &format!("{path}/{at}")));
        }
        _ => assert_eq!(now, stored, "{path}"),
    }
}

#[test]
fn the_baseline_silences_and_the_export_holds_what_they_did() {
    let compilation = Project::new(env!("CARGO_MANIFEST_DIR")).compile();
    assert_eq!(compilation.diagnostics(), []);
    let now = serde_json::from_str(&compilation.model().unwrap().export_json(None)).unwrap();
    let mut stored: Value = serde_json::from_str(include_str!("../../stored/content.json")).unwrap();
    stored.as_object_mut().unwrap().remove("fingerprint");
    assert_holds(&now, &stored, "");
}
