//! Translations from PO files and from pages.

use consumer_frozen_0_2::components::Sign;
use consumer_frozen_0_2::content::{goods, guests, locales, prefabs};
use oracle_runtime::{Locale, Localized};
use std::collections::HashSet;

#[test]
fn locales_are_listed_and_found() {
    let all: &[Locale] = locales::all();
    assert_eq!(all, [locales::EN, locales::DE, locales::PT, locales::PT_BR]);
    assert_eq!((locales::SOURCE.as_str(), locales::PT_BR.to_string()), ("en", "pt-BR".to_owned()));
    let found: [Option<locales::Locale>; 3] = ["pt_br", "de_AT.UTF-8", "fr"].map(locales::find);
    assert_eq!(found, [Some(locales::PT_BR), Some(locales::DE), None]);
    assert_eq!(all.iter().collect::<HashSet<_>>().len(), 4);
}

#[test]
fn a_po_file_translates_and_falls_back() {
    let name = const { goods::ALE.baked().name_in(locales::DE) };
    let ale = goods::ALE.get();
    assert_eq!((name, ale.summary_in(locales::DE)), ("Bier", "Es kostet wenig."));
    assert_eq!(ale.html_in(locales::DE).trim(), "<p>Es kostet wenig.</p>");
    let names = [goods::ALE, goods::BREAD, goods::BARLEY].map(|good| good.get().name_in(locales::PT_BR));
    assert_eq!(names, ["Chope", "Pão", "Barley"]);
}

#[test]
fn a_page_translates_and_an_heir_keeps_what_it_does_not_rewrite() {
    let (pilgrim, mayor) = (guests::PILGRIM.get(), guests::TOWN_MAYOR.get());
    assert_eq!([pilgrim, mayor].map(|guest| guest.title_in(locales::DE)), [Some("Pilger"), Some("Mayor")]);
    assert_eq!(mayor.toasts_in(locales::DE).collect::<Vec<_>>(), ["Prost"]);
    assert_eq!(mayor.moods_in(locales::DE).collect::<Vec<_>>(), [("tired", "Gähn")]);
    assert_eq!(mayor.talk().unwrap().start().get().text_in(locales::DE), "Hallo, {host}.");
}

#[test]
fn a_prefab_and_its_component_are_translated() {
    let stove = prefabs::STOVE.get();
    let Sign { text, note } = stove.component().unwrap();
    assert_eq!((stove.display_name_in(locales::DE), text.in_locale(locales::DE), note), ("Ofen", "Heiß", "Mind it"));
    assert_eq!([text.as_str(), &text, text.as_ref()], ["Hot"; 3]);
    assert_eq!(text.to_string(), "Hot");
    assert_ne!(text, Localized::from("Hot"));
    assert_eq!(Localized::default().in_locale(locales::DE), "");
}
