//! Content is the process's, so what changes it is all in one test.

use consumer_languages::components::Sign;
use consumer_languages::content::locales::{self, DE, EN, FR, PT, PT_BR};
use consumer_languages::content::{Content, items, prefabs};
use oracle_core::{Project, Workspace};
use oracle_runtime::{Reloader, apply_packs};
use oracle_tools::reload::Publisher;

const _: () = assert!(items::AXE.baked().name_in(DE).len() == 3);

#[test]
fn a_text_falls_back_to_the_nearest_language() {
    let axe = items::AXE.baked();
    assert_eq!(
        [axe.name_in(DE), axe.name(), axe.name_in(EN), axe.name_in(PT_BR), axe.name_in(FR)],
        ["Axt", "Axe", "Axe", "Machado", "Axe"]
    );
    assert_eq!([PT, PT_BR].map(|locale| axe.motto_in(locale)), [Some("Chop"), Some("Corta")]);
    assert_eq!(axe.barks_in(PT_BR).collect::<Vec<_>>(), [("hit", "Rá")]);
    assert_eq!(
        (axe.summary_in(DE), axe.html_in(DE).trim()),
        ("Die Axe ist scharf.", "<p>Die <em>Axe</em> ist scharf.</p>")
    );
}

#[test]
fn a_translation_is_inherited_with_its_text_alone() {
    assert_eq!([items::SPARE, items::FLAME].map(|id| id.baked().name_in(DE)), ["Axt", "Flame Axe"]);
    assert_eq!(items::SPARE.baked().tips_in(PT).collect::<Vec<_>>(), ["Swing", "Abaixa", "Corre"]);
    let texts = [prefabs::SIGN, prefabs::SHOP].map(|id| id.baked().component::<Sign>().unwrap().text);
    assert_eq!((texts.map(|text| text.in_locale(DE)), &*texts[1]), (["Zutritt verboten", "Geöffnet"], "Open"));
    assert_eq!(prefabs::SIGN.baked().display_name_in(DE), "Schild");
}

#[test]
fn a_locale_is_found_as_a_system_spells_it() {
    let found = ["pt_br", "pt-PT", "de_AT.UTF-8@euro", "EN", "C", ""].map(locales::find);
    assert_eq!(found, [Some(PT_BR), Some(PT), Some(DE), Some(locales::SOURCE), None, None]);
}

#[test]
fn a_mod_and_a_saved_file_translate_the_running_game() {
    let entry = |context: &str, source: &str, text: &str| {
        format!("msgctxt \"{context}\"\nmsgid \"{source}\"\nmsgstr \"{text}\"\n")
    };
    let folder = tempfile::tempdir().unwrap();
    let open = |project: Project| Workspace::open(project);
    let (mut game, mut modded) = (open(Project::new(".")), open(Project::new(".").overlay("mod")));
    let french =
        entry("items/axe/name", "Axe", "Hache") + &entry("prefabs/sign/components.Sign.text", "Keep out", "Halte");
    modded.edit([("mod/locales/fr.po".to_owned(), Some(french.into()))]);
    let pack =
        oracle_tools::pack::make(game.snapshot().model().unwrap(), modded.snapshot().model().unwrap(), None).unwrap();
    apply_packs::<Content>(&[&pack.file]).unwrap();
    assert_eq!([FR, DE].map(|locale| items::SPARE.get().name_in(locale)), ["Hache", "Axt"]);
    assert_eq!(prefabs::SIGN.get().component::<Sign>().unwrap().text.in_locale(FR), "Halte");
    // Its new record shares the default of a unique field with the others.
    assert_eq!(items::find("saw").unwrap().get().name_in(FR), "Scie");
    apply_packs::<Content>(&[]).unwrap();

    let (mut publisher, mut reloader) =
        (Publisher::open(folder.path()).unwrap(), Reloader::<Content>::for_project(&folder));
    let delta = game.edit([("content/locales/de.po".to_owned(), Some(entry("items/axe/name", "Axe", "Beil").into()))]);
    publisher.publish(game.snapshot().model().unwrap(), &delta).unwrap();
    reloader.poll().unwrap();
    assert_eq!((items::SPARE.get().name_in(DE), prefabs::SIGN.get().display_name_in(DE)), ("Beil", "Sign"));
}
