//! Packs that version 0.2 wrote. They change the content of their process, so the tests take turns.

use bevy_ecs::message::Messages;
use consumer_frozen_0_2::components::{Door, Hearth};
use consumer_frozen_0_2::content::types::inn::Grade;
use consumer_frozen_0_2::content::{Content, goods, guests, house, locales, prefabs, skills};
use oracle_bevy::{OraclePlugin, Packs, PacksApplied, PacksPlugin, PrefabWorld};
use oracle_runtime::hecs::Spawner;
use oracle_runtime::{Conflict, PackError, PackErrorKind, PackReport, Refresh, Skipped, apply_packs};
use std::error::Error;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Of overlays/fair, for the client and for the server.
const FAIR: &[u8] = include_bytes!("../stored/fair.pack");
const SERVER: &[u8] = include_bytes!("../stored/server.pack");
/// Of mods/cheap.
const CHEAP: &[u8] = include_bytes!("../stored/cheap.pack");
/// Made with `--since`, when the game also had a table `songs`.
const FIX: &[u8] = include_bytes!("../stored/fix.pack");

fn built_content() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    apply_packs::<Content>(&[]).unwrap();
    turn
}

#[test]
fn a_pack_changes_and_adds_records() {
    let _turn = built_content();
    let report: PackReport<Content> = apply_packs(&[FAIR]).unwrap();
    assert!(report.skipped().is_empty() && report.conflicts().is_empty(), "{report}");
    let cider = goods::find("cider").unwrap();
    assert_eq!(report.changes().added::<goods::Id>().collect::<Vec<_>>(), [cider]);
    assert_eq!((goods::ALE.get().price(), goods::ALE.baked().price()), (12, 6));
    assert_eq!(cider.get().name_in(locales::DE), "Most");
    assert_eq!(goods::by_grade(Grade::Fine).collect::<Vec<_>>(), [goods::ALE, cider]);
    assert_eq!(skills::find("juggling").unwrap().known(), None);

    assert_ne!(apply_packs::<Content>(&[]).unwrap().fingerprint(), report.fingerprint());
    assert_eq!((goods::ALE.get().price(), goods::find("cider")), (6, None));
}

#[test]
fn the_later_pack_wins_a_conflict() {
    let _turn = built_content();
    let report = apply_packs::<Content>(&[CHEAP, FAIR]).unwrap();
    let [conflict]: &[Conflict; 1] = report.conflicts().try_into().unwrap();
    assert_eq!((conflict.table(), conflict.id(), conflict.unit()), ("goods", "ale", "price"));
    assert_eq!((conflict.earlier(), conflict.later()), (0, 1));
    assert_eq!((goods::ALE.get().price(), goods::ALE.get().weight()), (12, 2.0));
}

#[test]
fn a_patch_applies_without_what_the_game_has_lost() {
    let _turn = built_content();
    let report = apply_packs::<Content>(&[FAIR, FIX]).unwrap();
    let [skipped]: &[Skipped; 1] = report.skipped().try_into().unwrap();
    assert_eq!((skipped.pack(), skipped.table(), skipped.id()), (1, "songs", "shanty"));
    assert!(skipped.to_string().contains(skipped.reason()));

    let ask = guests::PILGRIM.get().talk().unwrap().start().get().next().unwrap().get();
    assert_eq!((ask.text(), ask.text_in(locales::DE)), ("A cot?", "Eine Liege?"));
    assert_eq!(house::get().tips().find(5_u32).unwrap().chance(), 4);
    let (built, hearth) = (prefabs::STOVE.baked().component::<Hearth>(), prefabs::STOVE.get().component::<Hearth>());
    assert_eq!(hearth, Some(Hearth { heat: 3..=9, ..built.unwrap() }));
}

#[test]
fn a_refused_stack_changes_nothing() {
    let _turn = built_content();
    let mut newer = FAIR.to_vec();
    newer[8..12].fill(0x7F);
    let refusals = [
        (&FAIR[..FAIR.len() / 2], PackErrorKind::Damaged),
        (&newer, PackErrorKind::NewerFormat),
        (SERVER, PackErrorKind::WrongGroup),
    ];
    for (pack, kind) in refusals {
        let error: PackError = apply_packs::<Content>(&[CHEAP, pack]).unwrap_err();
        assert_eq!((error.kind(), error.pack(), goods::ALE.get().price()), (kind, Some(1), 6), "{error}");
        assert!(!matches!(
            error.kind(),
            PackErrorKind::ChangedType
                | PackErrorKind::DanglingReference
                | PackErrorKind::Cycle
                | PackErrorKind::MissingValue
                | PackErrorKind::RepeatedKey
                | PackErrorKind::TooLarge
        ));
    }
}

#[test]
fn in_bevy() -> Result<(), Box<dyn Error>> {
    let _turn = built_content();
    let mut app = bevy_app::App::new();
    app.add_plugins((OraclePlugin::<Content>::new(), PacksPlugin::<Content>::new().refresh(Refresh::Active))).update();
    let stove = app.world_mut().spawn_prefab(prefabs::STOVE)?.entity();

    app.insert_resource(Packs::<Content>::new([FAIR])).update();
    assert_eq!(app.world().get::<Door>(stove), Some(&Door::Open));
    let applied = app.world_mut().resource_mut::<Messages<PacksApplied<Content>>>().drain().next().unwrap();
    assert_eq!(applied.outcome?.changes().changed::<prefabs::Id>().collect::<Vec<_>>(), [prefabs::STOVE]);

    app.insert_resource(Packs::<Content>::default()).update();
    assert_eq!(app.world().get::<Door>(stove), Some(&Door::Locked { code: 7 }));
    Ok(())
}

#[test]
fn in_hecs() -> Result<(), Box<dyn Error>> {
    let _turn = built_content();
    let (mut world, mut spawner) = (hecs::World::new(), Spawner::<Content>::new());
    let stove = spawner.spawn(&mut world, prefabs::STOVE)?;
    let report = spawner.apply_packs(&mut world, &[FAIR], Refresh::Active)?;
    assert_eq!(report.changes().changed::<prefabs::Id>().collect::<Vec<_>>(), [prefabs::STOVE]);
    assert_eq!(*world.get::<&Door>(stove)?, Door::Open);
    Ok(())
}
