//! Families of variants, and which can become which.

use consumer_prefabs::components::{Body, Glow, Health, Skin};
use consumer_prefabs::content::prefabs::{self, *};
use consumer_prefabs::content::types::oracle::InheritanceMode;

#[test]
fn a_variant_has_what_its_bases_give_it() {
    let wolf = WOLF_V2.get();
    assert_eq!((wolf.component(), wolf.component()), (Some(Skin("white")), Some(Health { current: 5, max: 9 })));
    assert_eq!((wolf.variant_of(), wolf.base_variant_id()), (Some(WOLF_V0), Some(1)));
    assert_eq!(
        (WOLF_V1.get().variant_name(), WOLF_V1.get().inheritance_mode()),
        ("White", Some(InheritanceMode::MaterialOnly))
    );
    assert_eq!(WOLF_V5.get().component(), Some(Body { radius: 2.0 }));
    assert!(WOLF_V7.get().has_component::<Glow>() && !WOLF_V7.get().has_component::<Skin>());
}

#[test]
fn preservation_reaches_the_host() {
    let rules = WOLF_V2.get().preservation().unwrap();
    assert_eq!(rules.preserved_child_paths().iter().collect::<Vec<_>>(), ["Jaw"]);
    assert_eq!(
        [rules.preserve_joints(), rules.preserve_rigidbody(), rules.preserve_physics_layers()],
        [false, true, true]
    );
    assert_eq!([rules.preserve_body(), WOLF_V4.get().preservation().unwrap().preserve_body()], [None, Some(false)]);
}

#[test]
fn siblings_are_found_by_number_from_any_member() {
    assert_eq!(WOLF_V5.get().family().keys().collect::<Vec<_>>(), [0, 1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!([0, 3, 20, 21].map(|n| WOLF_V5.get().variant(n)), [Some(WOLF_V0), Some(WOLF_V3), Some(WOLF_PUP), None]);
    assert_eq!([0, 1].map(|n| DOG.get().variant(n)), [Some(DOG), Some(WOLF_V1)]);
    assert_eq!([0, 25].map(|n| CROWD07_V3.get().variant(n)), [Some(CROWD07), None]);
}

#[test]
fn variants_of_one_model_with_one_body_switch_in_place() {
    let groups: [&[prefabs::Id]; 8] = [
        &[WOLF_V0, WOLF_V1, WOLF_V2, WOLF_V3, WOLF_PUP],
        // Other physics.
        &[WOLF_V4, WOLF_V5],
        // Another model, though with the same physics.
        &[WOLF_V6, WOLF_V7],
        // Other parts.
        &[WOLF_V8],
        &[BEAR, ARMOURED_BEAR],
        &[DOG],
        &[COIN],
        &[GEM],
    ];
    let members = || groups.iter().enumerate().flat_map(|(group, ids)| ids.iter().map(move |id| (group, *id)));
    for ((a_group, a), (b_group, b)) in members().flat_map(|a| members().map(move |b| (a, b))) {
        assert_eq!(a.get().can_become(b.get()), a_group == b_group, "{a} and {b}");
    }
}
