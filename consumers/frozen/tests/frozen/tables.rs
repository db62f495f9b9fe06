//! Generated names.

use consumer_frozen::content::prefabs::layers::{collision, physics, rendering};
use consumer_frozen::content::types::keep::item::{SourceRef, Use};
use consumer_frozen::content::types::keep::{Foe, Slot};
use consumer_frozen::content::{items, maps, prefabs, smiths, tags, wire, Content};
use consumer_frozen::parts::{Armed, Health, Skin, Stance};
use oracle_runtime::{LodBudget, LodLevel, LodProfile, PoolKey, RenderMask, Value};

#[test]
fn a_table() {
    const PRICE: u32 = items::HALBERD.baked().price();
    let halberd: items::Record = items::HALBERD.get();
    assert_eq!((halberd.name(), PRICE, halberd.slot()), ("Halberd", 16, Slot::TwoHanded));
    assert_eq!((halberd.stats().get("reach"), halberd.icon()), (Some(2.5), Some("halberd.txt")));
    assert_eq!(
        halberd.recipe().iter().map(|part| (part.item(), part.amount())).collect::<Vec<_>>(),
        [(items::TORCH, 2)]
    );
    assert_eq!(halberd.source().id(), Some(SourceRef::Smiths(smiths::BRAND)));
    assert_eq!(halberd.added().unwrap().seconds(), 1_704_153_600);
    assert_eq!(halberd.notes().unwrap().get("cursed"), Some(Value::Bool(true)));
    assert_eq!(halberd.summary(), "An axe on a long pole.");
    assert_eq!(wire::keep::Item::from(halberd).price, 16);

    let torch = items::TORCH.get();
    assert_eq!((torch.name(), torch.price(), torch.source().text(), torch.source().id()), ("no", 5, "Nobody", None));
    assert!(matches!(torch.r#use(), Some(Use::Burns(time)) if time.to_std().unwrap().as_secs() == 90));

    assert_eq!([items::find("poleaxe"), items::by_key(7), "halberd".parse().ok()], [Some(items::HALBERD); 3]);
    assert_eq!(items::all().map(items::Id::as_str).collect::<Vec<_>>(), ["halberd", "halberd@captain", "torch"]);
}

#[test]
fn a_prefab() {
    let (guard, captain) = (prefabs::GUARD.get(), prefabs::CAPTAIN.get());
    assert_eq!([guard, captain].map(|prefab| prefab.component::<Health>().unwrap().points), [3, 9]);
    assert_eq!(guard.component::<Armed>().unwrap().stance, Stance::Charge { speed: 3.0 });
    assert_eq!(captain.data().items().unwrap().get().price(), 99);
    assert!(captain.has_tag(tags::HOSTILE) && !prefabs::GUARD_V1.get().has_component::<Skin>());
    assert!(guard.can_become(prefabs::GUARD_V1.get()) && prefabs::GUARD_V1.get().fallback() == Some(prefabs::GUARD));

    assert_eq!(prefabs::by_pool_key(prefabs::Category::Character, Foe::Guard, 1), Some(prefabs::GUARD_V1));
    assert_eq!(PoolKey { category: 2, type_number: 3, variant_id: 5 }.find::<Content>(), Some(prefabs::GUARD));
    let light = prefabs::query().with_tag(tags::HOSTILE).without_tag(tags::HEAVY).with_label("Pool/Combat");
    assert_eq!((light.count(), light.first()), (2, Some(prefabs::GUARD)));

    assert!(collision::COMBAT.collides(guard.layer_settings().physics_layer(), physics::PLAYER));
    assert_eq!(prefabs::registry().layers().excluding(RenderMask::from_bits(3), ["default"]), Ok(rendering::OUTLINE));
    let lod = guard.lod_for(LodProfile::WebGl).unwrap();
    assert_eq!(lod.level_at(8.0, None, LodBudget::default()), LodLevel::Mesh(1));

    let placed = maps::GATE.get().placements().first().unwrap();
    assert_eq!(
        (placed.prefab(), placed.y(), placed.components().get()),
        (prefabs::GUARD, 16.0, Some(Health { points: 8 }))
    );
}
