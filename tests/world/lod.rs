//! The levels of detail that the routes give.

use pool_oracle::content::prefabs;
use pool_oracle::content::types::oracle::ShadowMode::{self, Lod0Only, Lod1AndBelow};

#[test]
fn each_category_and_type_has_its_defaults() {
    for (prefab, expected) in [
        (prefabs::CHAR_KNIGHT_V0, (vec![15.0, 30.0, 60.0], 80.0, false, Lod1AndBelow)),
        (prefabs::CHAR_TRADER_V0, (vec![10.0, 25.0, 50.0], 60.0, true, Lod0Only)),
        (prefabs::SLIME, (vec![12.0, 30.0, 60.0], 70.0, true, Lod1AndBelow)),
        (prefabs::ENV_TREE_OAK_V0, (vec![20.0, 50.0, 100.0], 150.0, true, Lod0Only)),
        (prefabs::ENV_ROCK_BOULDER_V0, (vec![15.0, 40.0, 80.0], 120.0, false, Lod0Only)),
        (prefabs::RES_WOOD_V0, (vec![8.0, 20.0, 35.0], 50.0, false, ShadowMode::None)),
    ] {
        let lod = prefab.get().lod().unwrap();
        assert_eq!(
            (lod.distances().iter().collect(), lod.cull(), lod.impostor(), lod.shadow_mode()),
            expected,
            "{prefab}"
        );
    }
}
