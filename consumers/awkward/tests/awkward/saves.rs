//! Ids in saves, which must outlive a rename.

use consumer_awkward::content::core;
use consumer_awkward::content::types::kinds::Mood;

/// FNV-1a of `one`, and of its alias `first`.
const ONE: u64 = 0x1A08_AA19_21CA_5CAF;
const FIRST: u64 = 0x89D7_ED7F_996F_1D41;

#[test]
fn an_alias_finds_its_record() {
    assert_eq!(core::ONE.stable(), ONE);
    assert_eq!([core::find("uno"), core::from_stable(FIRST)], [Some(core::ONE); 2]);
}

#[test]
fn a_text_format_holds_names() {
    assert_eq!(serde_json::to_string(&(core::ONE, Mood::Sunk)).unwrap(), r#"["one","MOOD_SUNK"]"#);
    assert_eq!(serde_json::from_str::<(core::Id, Mood)>(r#"["first","MOOD_SUNK"]"#).unwrap(), (core::ONE, Mood::Sunk));
    let error = serde_json::from_str::<core::Id>(r#""three""#).unwrap_err().to_string();
    assert!(error.contains(r#""three", expected an id or alias in `core`"#), "{error}");
}

#[test]
fn a_binary_format_holds_stable_numbers() {
    let save = |numbers: (u64, i32)| postcard::to_allocvec(&numbers).unwrap();
    assert_eq!(postcard::to_allocvec(&(core::ONE, Mood::Sunk)).unwrap(), save((ONE, -2)));
    assert_eq!(postcard::from_bytes(&save((FIRST, 7))), Ok((core::ONE, Mood::Angry)));
    assert!(postcard::from_bytes::<(core::Id, Mood)>(&save((0, 7))).is_err());
}

#[test]
fn ids_and_enums_print_and_parse_as_their_names() {
    assert_eq!(format!("{:4}|{}", core::ONE, Mood::Sunk), "one |MOOD_SUNK");
    assert_eq!(("first".parse(), "MOOD_SUNK".parse()), (Ok(core::ONE), Ok(Mood::Sunk)));
    assert_eq!("sunk".parse::<Mood>().unwrap_err().to_string(), "there is no `sunk` in `kinds.Mood`");
}
