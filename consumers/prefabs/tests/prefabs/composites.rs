//! Expanding composites from a seed.

use crate::assert_share;
use consumer_prefabs::components::Body;
use consumer_prefabs::content::prefabs::{self, *};
use consumer_prefabs::content::{Content, tags, yields};
use oracle_runtime::{Part, Transform};

fn parts(id: prefabs::Id, seed: u64, conditions: &[&str]) -> Vec<Part<Content>> {
    let mut parts = Vec::new();
    id.expand(seed, conditions, |part| parts.push(part));
    parts
}

#[test]
fn a_ship_with_a_turret_with_two_cannons_is_four_objects() {
    let parts = parts(SHIP, 1, &[]);
    let tree: Vec<_> = parts.iter().map(|part| (part.index, part.prefab, part.parent, part.attach_point)).collect();
    let expected = [
        (0, SHIP, None, None),
        (1, TURRET, Some(0), Some("Deck")),
        (2, CANNON, Some(1), Some("Port")),
        (3, CANNON, Some(1), Some("Starboard")),
    ];
    assert_eq!(tree, expected);
    assert_eq!(parts[2].transform, Transform::IDENTITY);
    let Transform { position, rotation, scale } = parts[3].transform;
    assert_eq!((position, rotation[1], scale), ([1.0, 2.0, 3.0], 1.0, [1.0; 3]));
}

/// Peers and saves depend on these very bits.
#[test]
fn a_seed_gives_the_same_parts_everywhere() {
    let moss = parts(MOSSY_ROCK, 42, &[])[1].transform;
    assert_eq!(
        moss,
        Transform {
            position: [0.0, 0.2, 0.0],
            rotation: [0.0, 0.13857841, 0.0, -0.99035144],
            scale: [1.9863496, 1.9863496, 3.9726992]
        }
    );
    let with_gem: Vec<_> = (0..20).filter(|seed| parts(MOSSY_ROCK, *seed, &[]).len() == 3).collect();
    assert_eq!(with_gem, [4, 9, 10, 12, 13, 15, 18]);
}

#[test]
fn a_part_needs_all_its_conditions_and_moves_no_other_part() {
    for seed in 0..50 {
        let drawn = |conditions| -> Vec<_> {
            parts(MOSSY_ROCK, seed, conditions).iter().map(|part| (part.prefab, part.transform)).collect()
        };
        let (dry, mut damp) = (drawn(&[]), drawn(&["shaded", "cold", "wet"]));
        assert_eq!(drawn(&["wet"]), dry);
        assert_eq!(damp.drain(2..4).map(|(prefab, _)| prefab).collect::<Vec<_>>(), [FERN, COIN]);
        assert_eq!(damp, dry);
    }
    assert_eq!(parts(MOSSY_ROCK, 0, &["wet", "shaded"])[3].parent, Some(2));
}

#[test]
fn chance_rotation_and_scale_are_spread_evenly_over_neighbouring_seeds() {
    const TRIALS: usize = 8000;
    let (mut gems, mut turns, mut sizes) = (0, [0; 4], [0; 4]);
    for parts in (0..TRIALS as u64).map(|seed| parts(MOSSY_ROCK, seed, &[])) {
        assert!(parts.iter().all(|part| part.prefab != STATUE));
        gems += parts.iter().filter(|part| part.prefab == GEM).count();
        let Transform { rotation: [_, y, _, w], scale: [width, height, depth], .. } = parts[1].transform;
        assert!((1.5..2.5).contains(&width) && height == width && depth == 2.0 * width);
        turns[(y.atan2(w).to_degrees() / 45.0) as usize] += 1;
        sizes[((width - 1.5) * 4.0) as usize] += 1;
    }
    assert_share(gems, TRIALS, 0.3);
    for quarter in turns.into_iter().chain(sizes) {
        assert_share(quarter, TRIALS, 0.25);
    }
}

#[test]
fn a_composite_has_its_bases_physics_tags_and_data() {
    let mossy = MOSSY_ROCK.get();
    assert_eq!(mossy.component(), Some(Body { radius: 3.0 }));
    assert_eq!(mossy.tags().iter().collect::<Vec<_>>(), [tags::T30, tags::T31]);
    let own = mossy.data().yields().unwrap();
    assert_eq!((own.as_str(), own.get().amount(), own.get().seconds()), ("stone@mossy_rock", 9, 2.5));
    assert_eq!((ROCK.get().data().yields(), yields::STONE.get().amount()), (Some(yields::STONE), 4));
}
