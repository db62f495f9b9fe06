//! A pack that was made for the released project, in a build of the updated one.

use super::{apply, everything, pack_on};
use crate::support::Session;
use consumer_reload::later;
use consumer_reload::later_components::{Armour, Gait, Voice};
use consumer_reload::updated::types::game::Rarity;
use consumer_reload::updated::{gear, prefabs};
use oracle_runtime::PackErrorKind;

pub fn old_pack() -> Vec<u8> {
    let gear = "
- { id: axe, price: 9, weight: 4, stats: { attack: 5, luck: 2 }, say: hi, rarity: epic, swaps: { bow: 1, dirk: 2 }, level: 99 }
- { id: bow, name: Longbow, rarity: mythic, notes: { a: [1, true] }, seal: AQI=, made: 2020-01-01T00:00:00Z }
- { id: cap, price: 1 }
- { id: elm, number: 5, parts: [bow], stats: { attack: 3 }, first: b, lines: [{ id: a, odds: 1 }, { id: b, next: a }] }";
    let prefabs = "
- { id: bat, patch: { Wings: { span: 2 }, Armour: { plates: 3, rust: 1, wards: [fire] } }, components: { Gait: { swim: {} } } }
- { id: rat, components: { Armour: {}, Gait: { hop: { height: 2 } } } }";
    pack_on(later::old(), &[("gear", gear), ("prefabs", prefabs), ("pets", "[{ id: cat, name: Tom }]")])
}

#[test]
fn what_the_game_still_has_takes_effect_and_the_rest_is_reported() {
    let _session = Session::new();
    let report = apply(&[&old_pack()]).unwrap();
    let (axe, zither, elm) = (gear::AXE.get(), gear::ZITHER.get(), gear::find("elm").unwrap().get());
    let stats = |item: gear::Record| item.stats().map(|stats| (stats.attack(), stats.defence()));
    assert_eq!((axe.cost(), axe.stack(), stats(axe), axe.rarity(), axe.level()), (9, 3, Some((5, 2)), Rarity::Epic, 0));
    assert_eq!(
        (format!("{:?}", axe.r#use()), axe.swaps().get(&gear::ZITHER)),
        ("Some(Say(\"hi\"))".to_owned(), Some(1))
    );
    assert_eq!((zither.name(), zither.rarity(), zither.seal()), ("Longbow", Rarity::Plain, &[1, 2][..]));
    assert_eq!((elm.stack(), stats(elm), elm.parts().first()), (20, Some((3, 7)), Some(gear::ZITHER)));
    assert_eq!(elm.first().unwrap().get().next().unwrap().get().odds(), 1);
    assert!(gear::by_rarity(Rarity::Epic).eq([gear::AXE]));

    let (bat, rat) = (prefabs::BAT.get(), prefabs::RAT.get());
    assert_eq!(bat.component(), Some(Armour { wards: 0b100, shine: 4, plates: 3 }));
    assert!(bat.has_component::<Voice>() && !bat.has_component::<Gait>());
    assert_eq!(
        (rat.component(), rat.component()),
        (Some(Armour { wards: 0, shine: 9, plates: 0 }), Some(Gait::Hop { height: 2.0 }))
    );
    let mut skipped: Vec<_> =
        report.skipped().iter().map(|one| format!("{}/{}: {}", one.table(), one.id(), one.reason())).collect();
    skipped.sort();
    assert_eq!(
        skipped,
        [
            "gear/axe: `level` is 99, which this game does not allow",
            "gear/axe: `stats.luck` is no field of this game",
            "gear/axe: `weight` is no field of this game",
            "gear/bow: `rarity` is `MYTHIC`, which is no value of this game",
            "gear/cap: this game has no such record",
            "pets/cat: this game has no such table",
            "prefabs/bat: `Armour.rust` is no field of this game",
            "prefabs/bat: `Gait` is `Swim`, which is no variant of this game",
            "prefabs/bat: `Wings` is no component of this game",
        ]
    );
}

#[test]
fn a_changed_type_or_a_lost_target_refuses_the_stack() {
    let _session = Session::new();
    apply(&[&old_pack()]).unwrap();
    let before = everything();
    for (gear, kind, reason) in [
        ("[{ id: axe, glow: 1.5 }]", PackErrorKind::ChangedType, "gear/axe: `glow` has another type in this game"),
        (
            "[{ id: axe, parts: [cap] }]",
            PackErrorKind::DanglingReference,
            "gear/axe: `parts` names `cap`, which neither the game nor a pack has",
        ),
        ("[{ id: fan, number: 9 }]", PackErrorKind::RepeatedKey, "gear/fan: `anvil` has the key 9 too"),
        (
            "[{ id: axe, aliases: [anvil] }]",
            PackErrorKind::RepeatedKey,
            "gear/axe: another record has the name `anvil`",
        ),
    ] {
        let error = apply(&[&old_pack(), &pack_on(later::old(), &[("gear", gear)])]).unwrap_err();
        assert_eq!((error.kind(), error.to_string()), (kind, format!("pack 1 is refused: {reason}")));
        assert_eq!(everything(), before);
    }
}
