//! Layer constants, masks and collision presets.

use consumer_prefabs::content::prefabs;
use consumer_prefabs::content::prefabs::layers::{collision, physics, rendering};
use oracle_runtime::RenderMask;

#[test]
fn names_are_constants() {
    const MAIN_VIEW: RenderMask = RenderMask::ALL.without(rendering::SHADOW_ONLY);
    assert_eq!(MAIN_VIEW.bits(), 0xFFFF_FFFB);
    assert_eq!([physics::PLAYER, physics::LAST], [8, 31]);
    assert_eq!(prefabs::registry().layers().physics().get("ground"), Some(10));
}

#[test]
fn a_preset_collides_both_ways_and_no_others() {
    let preset = collision::STANDARD_COMBAT;
    let pairs = (0..=40).flat_map(|a| (0..=40).map(move |b| (a, b))).filter(|(a, b)| preset.collides(*a, *b));
    assert_eq!(pairs.collect::<Vec<_>>(), [(8, 9), (8, 10), (9, 8), (10, 8), (31, 31)]);
    let by_name = prefabs::registry().layers().collision_masks().get("Standard Combat").unwrap();
    assert_eq!([preset.mask(physics::PLAYER), by_name.get(8).unwrap()], [0b110_0000_0000; 2]);
}

#[test]
fn a_view_excludes_layers_by_name() {
    let layers = prefabs::registry().layers();
    let view = layers.excluding(RenderMask::from_bits(0b1111), ["default", "outline"]).unwrap();
    assert_eq!(view.bits(), 0b1100);
    assert!(!view.intersects(prefabs::WOLF_V0.get().layer_settings().rendering_layer_mask()));
    assert!(view.intersects(rendering::SHADOW_ONLY));
    assert_eq!(layers.excluding(RenderMask::ALL, ["outline", "glow"]).unwrap_err().name(), "glow");
}

#[test]
fn a_child_has_its_override_or_else_the_objects_layers() {
    let (wolf, own) = (prefabs::WOLF_V1.get().layer_settings(), rendering::DEFAULT | rendering::OUTLINE);
    assert_eq!((wolf.physics_layer(), wolf.rendering_layer_mask()), (physics::ENEMY, own));
    assert_eq!(wolf.for_child("Jaw"), Some((physics::LAST, own)));
    assert_eq!(wolf.for_child("Blob"), Some((physics::ENEMY, rendering::SHADOW_ONLY)));
    assert_eq!(wolf.for_child("Tail"), Some((physics::ENEMY, own)));
    assert_eq!(prefabs::DOG.get().layer_settings().for_child("Tail"), None);
}
