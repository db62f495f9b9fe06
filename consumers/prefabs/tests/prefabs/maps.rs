//! One level, saved in both of Tiled's formats.

use consumer_prefabs::components::{Body, Health, Skin};
use consumer_prefabs::content::{maps, prefabs};

#[test]
fn placements_are_where_tiled_shows_them() {
    for map in [maps::DEN_XML, maps::DEN_JSON] {
        let placed = map.get().placements().iter().map(|one| {
            (one.object_id(), one.prefab(), one.name(), [one.x(), one.y(), one.width(), one.height(), one.rotation()])
        });
        let expected = [
            (1, prefabs::WOLF_V0, "Alpha", [110.0, 220.0, 32.0, 48.0, 0.0]),
            (2, prefabs::WOLF_V0, "", [134.0, 212.0, 16.0, 24.0, 90.0]),
            (4, prefabs::SHIP, "Wreck", [1.5, -2.0, 0.0, 0.0, 0.0]),
        ];
        assert_eq!(placed.collect::<Vec<_>>(), expected, "{map}");
    }
}

#[test]
fn a_placement_has_the_properties_of_its_object_template_and_tile() {
    for map in [maps::DEN_XML, maps::DEN_JSON] {
        let [alpha, plain, wreck] = [0, 1, 2].map(|at| map.get().placements().get(at).unwrap().components());
        assert_eq!((alpha.get(), alpha.get()), (Some(Health { current: 2, max: 20 }), Some(Skin("brown"))));
        assert_eq!((plain.get(), plain.has::<Health>(), plain.has::<Body>()), (Some(Skin("brown")), false, false));
        assert!(wreck.is_empty());
    }
}
