//! Saves, the baseline and the export. The command's tests read the other files of stored/.

use consumer_frozen::content::types::keep::Slot;
use consumer_frozen::content::{items, prefabs};
use oracle_build::Project;
use serde_json::Value;

type Save = (items::Id, prefabs::Id, Slot);

#[test]
fn saves_open_and_are_written_as_they_were() {
    let save: Save = (items::HALBERD, prefabs::GUARD, Slot::TwoHanded);
    let (text, bytes) = (include_str!("../../stored/save.json"), include_bytes!("../../stored/save.postcard"));
    assert_eq!([serde_json::from_str(text).unwrap(), postcard::from_bytes::<Save>(bytes).unwrap()], [save; 2]);
    assert_eq!(serde_json::to_string(&save).unwrap(), text.trim());
    assert_eq!(postcard::to_allocvec(&save).unwrap(), bytes);
}

#[test]
fn stable_ids_and_their_aliases_stay() {
    assert_eq!((items::HALBERD.stable(), prefabs::GUARD.stable()), (0xB57D_DDC8_9F99_E431, 0xAABE_3622_50E8_C5EE));
    assert_eq!(items::from_stable(0x2A6A_C0E2_6E5C_18DD), Some(items::HALBERD));
}

/// Later releases may add keys.
#[track_caller]
fn assert_holds(now: &Value, stored: &Value, path: &str) {
    match stored {
        Value::Object(entries) => {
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
    let now = serde_json::from_str(&compilation.model().unwrap().export_json(Some("client"))).unwrap();
    let mut stored: Value = serde_json::from_str(include_str!("../../stored/content-data.json")).unwrap();
    stored.as_object_mut().unwrap().remove("fingerprint");
    assert_holds(&now, &stored, "");
}
