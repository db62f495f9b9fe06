//! Saves to components with foreign and standard types.

use super::{Bakery, change, copy_of, set};
use crate::support::{exported, world};
use serde_json::json;

#[test]
fn a_save_changes_one_part_of_a_value_in_a_page_and_in_its_child() {
    let game = copy_of(&world().join("consumers/types"), &["content", "proto", "src"]);
    crate::support::write(game.path(), "content/prefabs/young.yaml", "inherits: golem\n");
    let bakery = Bakery::start(&game);
    let projectile = [
        ("Projectile.offset.0", json!(7), "/Projectile/offset/0", json!(7)),
        ("Projectile.turn.pitch", json!(5), "/Projectile/turn", json!({ "yaw": 90, "pitch": 5 })),
        ("Projectile.lifetime", json!("2m"), "/Projectile/lifetime", json!("120s")),
        ("Projectile.damage.start", json!(3), "/Projectile/damage/0", json!(3)),
        ("Projectile.immune.0", json!("ice"), "/Projectile/immune/0", json!("Ice")),
        ("Projectile.ammo", json!("arrow"), "/Projectile/ammo", json!("arrow")),
        ("Projectile.onHit.name", json!("sear"), "/Projectile/onHit/name", json!("sear")),
        ("Stance", json!("fleeing"), "/Stance", json!("Fleeing")),
    ];
    let defence = [
        ("Defence.resist.Ice", json!(9), "/Defence/resist", json!({ "Fire": -1, "Ice": 9 })),
        ("Defence.pause.end", json!("1h"), "/Defence/pause", json!(["1s", "3600s"])),
        ("Defence.aim.1", json!(2), "/Defence/aim", json!([1, 2])),
        ("Motion", json!("still"), "/Motion", json!("Still")),
    ];
    for (ids, cases) in [(["fire-arrow", "arrow"], &projectile[..]), (["young", "golem"], &defence[..])] {
        for id in ids {
            for (path, value, pointer, expected) in cases {
                bakery.saves(set(&format!("prefabs/{id}"), &format!("components.{path}"), value.clone()));
                assert_eq!(
                    exported(&game)["prefabs"][id]["components"].pointer(pointer),
                    Some(expected),
                    "{id} {path}"
                );
            }
        }
    }
    bakery.refuses(set("prefabs/golem", "components.Defence.limbs", 0), "NonZero");
    bakery.saves(change("prefabs/fire-arrow", "components.Projectile.damage.end", json!("revert")));
    assert_eq!(exported(&game)["prefabs"]["fire-arrow"]["components"]["Projectile"]["damage"], json!([3, 6]));
}
