//! Queries over more tags and prefabs than one word holds, against a plain scan.

use consumer_prefabs::content::types::realm::Kind;
use consumer_prefabs::content::{Content, prefabs, tags};
use oracle_runtime::{Filter, Query};

#[track_caller]
fn agrees(query: Query<Content, impl Filter>, holds: impl Fn(prefabs::Record) -> bool) {
    let expected: Vec<_> = prefabs::all().filter(|id| holds(id.get())).collect();
    assert_eq!(query.iter().collect::<Vec<_>>(), expected);
    assert_eq!((query.count(), query.first()), (expected.len(), expected.first().copied()));
    assert_eq!(prefabs::all().filter(|id| query.contains(*id)).collect::<Vec<_>>(), expected);
}

#[test]
fn known_answers() {
    assert!(tags::T69.index() > 64 && prefabs::all().len() > 600);
    let query = prefabs::query();
    assert_eq!([query.with_tag(tags::T23).count(), query.with_tag(tags::T69).count()], [25, 24]);
    assert_eq!(query.with_all_tags([tags::T23, tags::T69]).iter().collect::<Vec<_>>(), [prefabs::CROWD23_V24]);
    assert_eq!(query.in_category(Kind::Beast).without_tag(tags::WILD).count(), 3);
    assert_eq!([query.with_tag(tags::T40).count(), query.with_label("Nothing").count()], [0, 0]);
}

#[test]
fn each_tag() {
    for tag in tags::all() {
        agrees(prefabs::query().with_tag(tag), |prefab| prefab.has_tag(tag));
        agrees(prefabs::query().without_tag(tag), |prefab| !prefab.has_tag(tag));
    }
}

#[test]
fn sets_of_tags() {
    for set in [&[][..], &[tags::WILD], &[tags::T03, tags::T68], &[tags::T30, tags::T31], &[tags::HEAVY, tags::T66]] {
        agrees(prefabs::query().with_any_tag(set), |prefab| set.iter().any(|tag| prefab.has_tag(*tag)));
        agrees(prefabs::query().with_all_tags(set), |prefab| set.iter().all(|tag| prefab.has_tag(*tag)));
        agrees(prefabs::query().without_tags(set), |prefab| !set.iter().any(|tag| prefab.has_tag(*tag)));
    }
}

#[test]
fn categories_and_labels() {
    for category in [Kind::Prop, Kind::Environment, Kind::Beast] {
        agrees(prefabs::query().in_category(category), |prefab| prefab.category() == Some(category));
    }
    agrees(prefabs::query().with_label("Pool/Beast/Wolf").without_tag(tags::TAME), |prefab| prefab.has_tag(tags::WILD));
}
