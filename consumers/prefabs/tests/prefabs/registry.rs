//! Pool keys, routes, labels and tags.

use consumer_prefabs::components::Wild;
use consumer_prefabs::content::types::oracle::TagCategory;
use consumer_prefabs::content::types::realm::{Beast, Kind};
use consumer_prefabs::content::{Content, prefabs, tags};
use oracle_runtime::{PoolKey, TagOf};

#[test]
fn a_key_is_the_enums_numbers() {
    assert_eq!(
        prefabs::ARMOURED_BEAR.get().pool_key(),
        Some(PoolKey { category: -2, type_number: 100_000, variant_id: 1 })
    );
    assert_eq!(prefabs::OAK.get().pool_key(), Some(PoolKey::new(Kind::Environment, 3, 0)));
    assert_eq!(prefabs::FERN.get().pool_key(), None);
}

#[test]
fn every_key_finds_its_owner() {
    let keyed: Vec<_> = prefabs::all().filter_map(|id| Some((id, id.get().pool_key()?))).collect();
    assert_eq!(keyed.len(), 14);
    for (id, key) in keyed {
        assert_eq!(key.find_exact::<Content>(), Some(if id == prefabs::DOG { prefabs::WOLF_V0 } else { id }));
    }
}

#[test]
fn a_missing_variant_gives_variant_zero_and_a_missing_type_nothing() {
    assert_eq!(prefabs::by_pool_key(Kind::Beast, Beast::Wolf, 2), Some(prefabs::WOLF_V2));
    assert_eq!([99, -1].map(|n| prefabs::by_pool_key(Kind::Beast, Beast::CaveBear, n)), [Some(prefabs::BEAR); 2]);
    assert_eq!(PoolKey::new(Kind::Beast, Beast::CaveBear, 99).find_exact::<Content>(), None);
    assert_eq!(prefabs::by_pool_key(Kind::Beast, Beast::Unspecified, 0), None);
    assert_eq!(prefabs::by_pool_key(Kind::Prop, Beast::Wolf, 0), None);
}

#[test]
fn fallbacks_chain() {
    let chain: Vec<_> = std::iter::successors(Some(prefabs::WOLF_PUP), |id| id.get().fallback()).collect();
    assert_eq!(chain, [prefabs::WOLF_PUP, prefabs::WOLF_V2, prefabs::WOLF_V1, prefabs::WOLF_V0]);
}

#[test]
fn routes_give_labels() {
    let registry = prefabs::registry();
    assert_eq!([registry.registry_id(), registry.base_path()], ["realm", "Assets/Prefabs"]);
    let routes =
        registry.routes().iter().map(|route| (route.category(), route.relative_path(), route.addressable_label()));
    assert_eq!(
        routes.collect::<Vec<_>>(),
        [(Kind::Beast, "Beasts", "Pool/Beast"), (Kind::Environment, "Land", "Scenery")]
    );

    let labels = |id: prefabs::Id| id.get().labels().iter().collect::<Vec<_>>();
    assert_eq!(labels(prefabs::ARMOURED_BEAR), ["Pool/Beast", "Pool/Beast/CaveBear", "Pool/Costly"]);
    assert_eq!(labels(prefabs::OAK), ["Pool/Costly", "Scenery"]);
    assert_eq!([prefabs::WOLF_V1, prefabs::DOG].map(|id| id.get().addressable_key()), ["wolf_v1", "pets/dog"]);
}

#[test]
fn a_label_group_is_found_by_its_label_or_its_tags() {
    let group = prefabs::registry().label_groups().first().unwrap();
    let expected = [prefabs::ARMOURED_BEAR, prefabs::OAK];
    assert_eq!(prefabs::query().with_label(group.addressable_label()).iter().collect::<Vec<_>>(), expected);
    assert_eq!(prefabs::query().with_any_tag(group.included_tags()).iter().collect::<Vec<_>>(), expected);
}

#[test]
fn tags_describe_themselves() {
    let wild = <Wild as TagOf<Content>>::ID.get();
    assert_eq!((wild.category(), wild.editor_color(), wild.is_system_tag()), (TagCategory::Semantic, "#E53935", true));
    assert_eq!((wild.description(), wild.required_components().first()), ("Attacks on sight.", Some("Health")));
    assert_eq!(tags::TAME.get().incompatible_tags().iter().collect::<Vec<_>>(), [tags::WILD]);
}
