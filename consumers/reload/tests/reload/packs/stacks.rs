//! Several packs at once, and one stack after another.

use super::{apply, current, everything, model};
use crate::memory::ALLOCATOR;
use crate::support::Session;
use consumer_reload::later;
use consumer_reload::later_components::{Armour, Gait};
use consumer_reload::updated::{FINGERPRINT, gear, prefabs};
use oracle_core::Project;
use oracle_runtime::PackErrorKind;
use std::sync::atomic::{AtomicBool, Ordering};

#[test]
fn different_units_merge_and_the_same_unit_is_a_conflict() {
    let _session = Session::new();
    let a = current(&[
        ("gear", "[{ id: axe, cost: 1, heal: 5 }]"),
        ("prefabs", "[{ id: bat, patch: { Armour: { plates: 8 } } }]"),
    ]);
    let b = current(&[
        ("gear", "[{ id: axe, name: Adze, say: ho }]"),
        ("prefabs", "[{ id: bat, poolSize: 2, components: { Gait: walk } }]"),
    ]);
    let report = apply(&[&a, &b]).unwrap();
    let (axe, bat) = (gear::AXE.get(), prefabs::BAT.get());
    assert_eq!((axe.cost(), axe.name(), format!("{:?}", axe.r#use()).as_str()), (1, "Adze", "Some(Say(\"ho\"))"));
    assert_eq!((bat.component::<Armour>().unwrap().plates, bat.component(), bat.pool_size()), (8, Some(Gait::Walk), 2));
    let conflicts: Vec<_> =
        report.conflicts().iter().map(|one| (one.table(), one.id(), one.unit(), one.earlier(), one.later())).collect();
    assert_eq!(conflicts, [("gear", "axe", "use", 0, 1)]);
    assert_eq!(gear::AXE.baked().cost(), 5);

    let fingerprints = [&[&a[..], &b][..], &[&b, &a], &[&a], &[]].map(|stack| apply(stack).unwrap().fingerprint());
    assert_eq!((fingerprints[0], fingerprints[3]), (report.fingerprint(), FINGERPRINT));
    assert_eq!(std::collections::BTreeSet::from(fingerprints).len(), 4);
}

#[test]
fn packs_that_are_sound_alone_can_be_refused_together() {
    let _session = Session::new();
    let (before, parts) = (everything(), |count| vec!["{ attachmentPrefabId: PART }"; count].join(", "));
    let [cart, rat] = [("cart", "rat"), ("rat", "bat")]
        .map(|(id, part)| format!("[{{ id: {id}, attachments: [{}] }}]", parts(101).replace("PART", part)));
    for (table, a, b, kind) in [
        ("gear", "[{ id: x, number: 7 }]", "[{ id: y, number: 7 }]", PackErrorKind::RepeatedKey),
        ("gear", "[{ id: dirk, code: z }]", "[{ id: anvil, code: z }]", PackErrorKind::RepeatedKey),
        ("gear", "[{ id: dirk, aliases: [z] }]", "[{ id: anvil, aliases: [z] }]", PackErrorKind::RepeatedKey),
        ("gear", "[{ id: axe, parts: [dirk] }]", "[{ id: dirk, parts: [axe] }]", PackErrorKind::Cycle),
        ("prefabs", "[{ id: rat, attachments: [{ attachmentPrefabId: cart }] }]", &cart, PackErrorKind::Cycle),
        ("prefabs", &rat, &cart, PackErrorKind::TooLarge),
    ] {
        let [a, b] = [a, b].map(|records| current(&[(table, records)]));
        assert!(apply(&[&a]).and(apply(&[&b])).and(apply(&[])).is_ok());
        assert_eq!(apply(&[&a, &b]).unwrap_err().kind(), kind);
        assert_eq!(everything(), before);
    }
}

#[test]
fn files_that_are_no_packs_for_this_game() {
    let _session = Session::new();
    let pack = current(&[("gear", "[{ id: axe, cost: 1 }]")]);
    let mut newer = pack.clone();
    newer[8] += 1;
    let project = Project::in_memory(later::new()).compile();
    let for_client = oracle_tools::pack::make(model(&project), model(&project), Some("client")).unwrap().file;
    let kinds = [&[][..], &pack[..pack.len() - 1], &newer, &for_client].map(|file| apply(&[file]).unwrap_err().kind());
    assert_eq!(
        kinds,
        [PackErrorKind::Damaged, PackErrorKind::Damaged, PackErrorKind::NewerFormat, PackErrorKind::WrongGroup]
    );
    assert_eq!(apply(&[&pack[..]; 4097]).unwrap_err().kind(), PackErrorKind::TooLarge);
}

#[test]
fn an_id_outlives_its_pack_and_means_the_same_when_that_comes_back() {
    let _session = Session::new();
    let [x, y] =
        ["[{ id: x, number: 7, name: X }]", "[{ id: y, number: 7, name: Y }]"].map(|gear| current(&[("gear", gear)]));
    apply(&[&x]).unwrap();
    let held = gear::find("x").unwrap();
    assert_eq!(apply(&[&y]).unwrap().to_string(), "added gear/y, removed gear/x");
    assert_eq!((gear::find("x"), held.get().name(), gear::by_key(7).unwrap().as_str()), (None, "X", "y"));
    apply(&[&x]).unwrap();
    assert_eq!(gear::find("x"), Some(held));
}

#[test]
fn applying_and_undoing_a_thousand_times_keeps_nothing_more() {
    let _session = Session::new();
    let pack = super::later_build::old_pack();
    let round = || assert!(apply(&[&pack]).and(apply(&[])).is_ok());
    round();
    let region = stats_alloc::Region::new(ALLOCATOR);
    (0..1000).for_each(|_| round());
    let used = region.change();
    // The test harness has threads of its own, so this leaves room for less than a pointer a round.
    assert!(used.bytes_allocated.saturating_sub(used.bytes_deallocated) < 8000, "{used:?}");
}

/// While packs are only ever added, a reader who sees a part of one must see the rest at its next read.
#[test]
fn another_thread_never_sees_half_a_stack() {
    let _session = Session::new();
    let overlay = |n| {
        [
            format!("[{{ id: anvil, cost: {n} }}, {{ id: zither, cost: {n} }}]"),
            format!("[{{ id: rat, maxPoolSize: {n} }}]"),
        ]
    };
    let packs: Vec<_> =
        (100..130).map(overlay).map(|[gear, rat]| current(&[("gear", &gear), ("prefabs", &rat)])).collect();
    let is_done = AtomicBool::new(false);
    apply(&[&packs[0]]).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut last = 0;
            while !is_done.load(Ordering::Relaxed) {
                for now in [gear::ANVIL.get().cost(), prefabs::RAT.get().max_pool_size(), gear::ZITHER.get().cost()] {
                    assert!(std::mem::replace(&mut last, now) <= now);
                }
            }
        });
        let outcomes: Vec<_> = packs.iter().map(|pack| apply(&[pack]).is_ok()).collect();
        is_done.store(true, Ordering::Relaxed);
        assert!(!outcomes.contains(&false));
    });
}
