//! What a game sees of each kind of edit.

use crate::support::Session;
use consumer_reload::components::Health;
use consumer_reload::content::{Content, items, prefabs, spells, tags};
use consumer_reload::v1;
use oracle_runtime::Reloader;
use oracle_tools::reload::Publisher;
use std::sync::atomic::{AtomicBool, Ordering};

const HEAL: &str = "content/spells/heal.yaml";

#[test]
fn get_follows_and_baked_stays() {
    let mut session = Session::new();
    let before = spells::HEAL.get().name();
    let changes = session.save(HEAL, "{ name: Mend, cost: 9 }");
    assert_eq!((spells::HEAL.get().name(), spells::HEAL.get().cost()), ("Mend", 9));
    assert_eq!((before, spells::HEAL.baked().cost()), ("Heal", 4));
    assert_eq!(changes.changed().collect::<Vec<spells::Id>>(), [spells::HEAL]);
    assert_eq!(changes.to_string(), "changed spells/heal");
    assert_eq!(changes.changed::<v1::spells::Id>().count(), 0);
    assert!(!changes.registry_changed());
    assert!(session.reloader.poll().unwrap().is_none());
}

#[test]
fn a_comment_changes_nothing() {
    let mut session = Session::new();
    session.write(HEAL, "# Cheap.\nname: Heal\ncost: 4");
    assert!(session.reload().unwrap().is_none());
}

#[test]
fn a_new_record_leaves_constants_their_meaning() {
    let mut session = Session::new();
    let changes = session.save("content/spells/blast.yaml", "cost: 7");
    let blast = spells::find("blast").unwrap();
    assert_eq!(changes.to_string(), "added spells/blast");
    assert_eq!((blast.get().cost(), spells::HEAL.get().cost()), (7, 4));
    assert_eq!(spells::all().collect::<Vec<_>>(), [blast, spells::HEAL]);
    assert!(blast < spells::HEAL);

    // It has no constant, so it may go again.
    session.files.remove("content/spells/blast.yaml");
    assert_eq!(session.reload().unwrap().unwrap().removed().collect::<Vec<spells::Id>>(), [blast]);
    assert_eq!((spells::find("blast"), blast.as_str(), blast.get().cost()), (None, "blast", 7));
    assert_eq!(session.save("content/spells/blast.yaml", "cost: 8").added().next(), Some(blast));
}

#[test]
fn children_change_with_their_parent() {
    let mut session = Session::new();
    session.write("content/prefabs/weak.yaml", "components: { Health: 1 }");
    session.write("content/prefabs/strong.yaml", "{ components: { Health: 9 }, tags: hostile }");
    session.save("content/prefabs/heir.yaml", "inherits: weak");
    let (heir, hostile) = (prefabs::find("heir").unwrap(), prefabs::query().with_tag(tags::find("hostile").unwrap()));

    let changes = session.save("content/prefabs/weak.yaml", "components: { Health: 2 }");
    assert_eq!(changes.to_string(), "changed prefabs/heir, changed prefabs/weak");
    assert_eq!((heir.get().component(), hostile.contains(heir)), (Some(Health(2)), false));
    session.save("content/prefabs/heir.yaml", "inherits: strong");
    assert_eq!((heir.get().component(), hostile.contains(heir)), (Some(Health(9)), true));
}

#[test]
fn what_is_compiled_in_needs_a_rebuild() {
    let edits = [
        ("proto/game.proto", "uint32 cost = 2;", "uint32 cost = 2; bool loud = 3;"),
        ("proto/game.proto", "SCENERY = 1;", "SCENERY = 1; OTHER = 2;"),
        ("src/components.rs", "Health(pub u32)", "Health(pub u64)"),
        ("src/components.rs", "pub struct Hostile;", "pub struct Hostile; #[derive(PrefabTag)] pub struct Calm;"),
        ("content/registry.yaml", "enemy: 9", "enemy: 10"),
        ("oracle.toml", "tables.items", "group = \"client\"\ntables.items"),
    ];
    for (path, old, new) in edits {
        let mut session = Session::new();
        session.write(HEAL, "cost: 5");
        session.write(path, &session.files[path].replacen(old, new, 1));
        assert!(session.reload().unwrap_err().to_string().starts_with("rebuild needed: "), "{new}");
        assert!(session.reloader.poll().unwrap().is_none());
        assert_eq!(spells::HEAL.get().cost(), 4);
    }
}

#[test]
fn a_record_with_a_constant_cannot_go() {
    let mut session = Session::new();
    for text in session.files.values_mut() {
        *text = text.replace("grants: heal", "grants: i0");
    }
    session.files.remove(HEAL);
    session.write("content/items/new.yaml", "number: 999");
    let error = session.reload().unwrap_err();
    assert_eq!(error.to_string(), "rebuild needed: `spells/heal` is gone, and the game has a constant for it");
    assert_eq!((spells::find("heal"), items::find("new")), (Some(spells::HEAL), None));
    session.save(HEAL, "cost: 1");
    assert_eq!(items::by_key(999).map(items::Id::as_str), Some("new"));
}

#[test]
fn a_pack_counts_at_start_only_while_its_watcher_runs() {
    let mut session = Session::new();
    assert_eq!(Publisher::open(session.folder.path()).err().unwrap().kind(), std::io::ErrorKind::WouldBlock);
    session.write(HEAL, "cost: 5");
    session.publish();
    assert!(Reloader::<Content>::for_project(&session.folder).poll().unwrap().is_some());

    session.write(HEAL, "cost: 6");
    session.publish();
    session.publisher = None;
    session.reloader = Reloader::for_project(&session.folder);
    assert!(session.reloader.poll().unwrap().is_none());
    assert_eq!(spells::HEAL.get().cost(), 5);
}

#[test]
fn a_watcher_that_starts_later_is_followed() {
    let mut session = Session::new();
    session.write(HEAL, "cost: 5");
    session.publisher = None;
    session.publisher = Some(Publisher::open(session.folder.path()).unwrap());
    session.publish();
    session.publisher = None;
    session.reloader = Reloader::for_project(&session.folder);
    assert!(session.reloader.poll().unwrap().is_none());

    // The new watcher has the very content that the old one left.
    session.publisher = Some(Publisher::open(session.folder.path()).unwrap());
    session.reload().unwrap();
    assert_eq!(spells::HEAL.get().cost(), 5);
}

#[test]
fn the_publisher_outlives_its_folder() {
    let mut session = Session::new();
    std::fs::remove_dir_all(session.path("")).unwrap();
    session.save(HEAL, "cost: 5");
    assert_eq!(spells::HEAL.get().cost(), 5);
}

#[test]
fn another_thread_never_sees_part_of_a_generation() {
    let (mut session, is_done) = (Session::new(), AtomicBool::new(false));
    let mut set = |cost| {
        session.write("content/items/wand.yaml", &format!("{{ number: 999, spell: {{ cost: {cost} }} }}"));
        session.save(HEAL, &format!("cost: {cost}"));
    };
    set(10);
    let wand = || items::find("wand").unwrap().get().spell().unwrap().cost();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            // Costs only rise, so whichever is read second is at least the first.
            while !is_done.load(Ordering::Relaxed) {
                assert!(wand() <= spells::HEAL.get().cost() && spells::HEAL.get().cost() <= wand());
            }
        });
        for cost in 11..20 {
            set(cost);
        }
        is_done.store(true, Ordering::Relaxed);
    });
}
