//! A game with a pack reads what a build with its overlay reads.

use super::{model, seeded};
use crate::support::{Session, facts};
use consumer_reload::content::{Content, FINGERPRINT, items};
use consumer_reload::versions;
use oracle_core::{Delta, Project};
use oracle_runtime::apply_packs;

#[track_caller]
fn assert_same(read: Vec<String>, expected: &[String]) {
    for (read, expected) in read.iter().zip(expected) {
        assert_eq!(read, expected);
    }
    assert_eq!(read.len(), expected.len());
}

#[test]
fn as_builds_of_random_overlays() {
    let _session = Session::new();
    let (plain, built) = (facts!(content), [facts!(o1), facts!(o2), facts!(o3)]);
    for seed in [1, 2, 3, 1, 3] {
        let report = apply_packs::<Content>(&[&seeded(seed)]).unwrap();
        assert!(report.skipped().is_empty() && report.changes().added::<items::Id>().count() > 0, "{report}");
        assert_same(facts!(content), &built[seed as usize - 1]);
    }
    assert_eq!(apply_packs::<Content>(&[]).unwrap().fingerprint(), FINGERPRINT);
    assert_same(facts!(content), &plain);
}

/// A reload equals a clean build, and needs no compiler for each seed.
#[test]
fn as_reloads_of_many_more() {
    let mut session = Session::new();
    for seed in 4..4 + crate::damage::rounds() as u64 / 20 {
        apply_packs::<Content>(&[&seeded(seed)]).unwrap();
        let with_pack = facts!(content);
        apply_packs::<Content>(&[]).unwrap();
        for overlay in [Some("dlc"), None] {
            let project = Project::in_memory(versions::with_overlay(seed));
            let compilation = overlay.into_iter().fold(project, Project::overlay).compile();
            session.publisher.as_mut().unwrap().publish(model(&compilation), &Delta::whole()).unwrap();
            session.reloader.poll().unwrap().unwrap();
            if overlay.is_some() {
                assert_same(facts!(content), &with_pack);
            }
        }
    }
}

#[test]
fn a_reloaded_record_lies_over_the_stack() {
    let mut session = Session::new();
    let (pack, heal) = (
        super::pack_on(
            versions::files(0).into_iter().collect(),
            &[("spells", "[{ id: heal, cost: 50 }, { id: hex }]")],
        ),
        consumer_reload::content::spells::HEAL,
    );
    apply_packs::<Content>(&[&pack]).unwrap();
    session.save("content/spells/heal.yaml", "{ name: Heal, cost: 6 }");
    assert_eq!((heal.get().cost(), consumer_reload::content::spells::all().len()), (6, 2));
    assert_eq!(apply_packs::<Content>(&[]).unwrap().to_string(), "removed spells/hex");
    apply_packs::<Content>(&[&pack]).unwrap();
    assert_eq!(heal.get().cost(), 6);
    session.save("content/spells/heal.yaml", "{ name: Heal, cost: 4 }");
    assert_eq!(heal.get().cost(), 50);
}
