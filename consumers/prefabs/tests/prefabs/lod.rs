//! Choosing a level of detail.

use consumer_prefabs::content::prefabs;
use consumer_prefabs::content::types::oracle::{Lod, ShadowMode};
use oracle_runtime::LodLevel::{Culled, Impostor, Mesh};
use oracle_runtime::{LodBudget, LodLevel, LodProfile};

fn lod(id: prefabs::Id) -> Lod {
    id.get().lod().unwrap()
}

fn levels<const N: usize>(id: prefabs::Id, budget: LodBudget, distances: [f32; N]) -> [LodLevel; N] {
    distances.map(|distance| lod(id).level_at(distance, None, budget))
}

#[test]
fn a_level_starts_at_its_threshold() {
    let distances = [0.0, 9.99, 10.0, 20.0, 39.99, 40.0, 79.99, 80.0];
    let meshes = [Mesh(0), Mesh(0), Mesh(1), Mesh(2), Mesh(2)];
    let [wolf, bear] = [prefabs::WOLF_V0, prefabs::BEAR].map(|id| levels(id, LodBudget::FULL, distances));
    assert_eq!(wolf.split_at(5), (&meshes[..], &[Impostor, Impostor, Culled][..]));
    assert_eq!(bear.split_at(5), (&meshes[..], &[Mesh(3), Mesh(3), Culled][..]));
    assert_eq!(levels(prefabs::SIGNPOST, LodBudget::FULL, [9.0, 10.0]), [Mesh(0), Culled]);
}

#[test]
fn hysteresis_holds_a_level_for_a_tenth_either_way() {
    let walk = [9.0, 10.9, 11.1, 9.1, 8.9, 41.0, 37.0, 87.0, 89.0, 73.0, 71.0];
    let mut level = None;
    let seen = walk.map(|distance| *level.insert(lod(prefabs::WOLF_V0).level_at(distance, level, LodBudget::FULL)));
    let expected =
        [Mesh(0), Mesh(0), Mesh(1), Mesh(1), Mesh(0), Impostor, Impostor, Impostor, Culled, Culled, Impostor];
    assert_eq!(seen, expected);
    assert_eq!(lod(prefabs::FERN).level_at(11.25, Some(Mesh(0)), LodBudget::FULL), Mesh(1));
}

#[test]
fn quality_presets_scale_the_distances_and_the_cull() {
    for (id, factor) in [(prefabs::FERN, 0.75), (prefabs::STATUE, 1.5), (prefabs::CLIFF, 2.0)] {
        let distances = [14.9, 15.0, 99.9, 100.0].map(|distance| distance * factor);
        assert_eq!(levels(id, LodBudget::FULL, distances), [Mesh(0), Mesh(1), Impostor, Culled], "{id}");
    }
}

#[test]
fn memory_pressure_starts_above_sixty_and_eighty_percent() {
    let budgets = [0.0, 0.6, 0.61, 0.8, 0.81].map(LodBudget::for_memory_pressure);
    assert_eq!(budgets.map(|one| (one.bias(), one.finest_level())), [(1.0, 0), (1.0, 0), (0.7, 0), (0.7, 0), (0.5, 1)]);
    let [.., tight, critical] = budgets;
    assert_eq!(levels(prefabs::WOLF_V0, tight, [6.9, 7.1, 56.1]), [Mesh(0), Mesh(1), Culled]);
    assert_eq!(levels(prefabs::WOLF_V0, critical, [0.0, 10.0, 40.0]), [Mesh(1), Mesh(2), Culled]);
    assert_eq!(lod(prefabs::WOLF_V0).level_at(0.0, Some(Mesh(0)), critical), Mesh(1));
    assert_eq!(levels(prefabs::SIGNPOST, critical, [0.0]), [Mesh(0)], "it has no other mesh");
}

#[test]
fn the_webgl_profile() {
    let web = |id: prefabs::Id| id.get().lod_for(LodProfile::WebGl).unwrap();
    assert_eq!(web(prefabs::OAK).distances().iter().collect::<Vec<_>>(), [14.0, 35.0, 70.0]);
    assert_eq!(web(prefabs::OAK).cull(), 150.0);
    assert_eq!([prefabs::BEAR, prefabs::ARMOURED_BEAR].map(|id| web(id).impostor()), [false, true]);
    assert!(!prefabs::ARMOURED_BEAR.get().lod_for(LodProfile::Standard).unwrap().impostor());

    let shadows = |id| (web(id).shadow_mode(), web(id).shadow_cull_distance());
    assert_eq!(shadows(prefabs::CLIFF), (ShadowMode::Lod0Only, Some(30.0)));
    assert_eq!(shadows(prefabs::FERN), (ShadowMode::None, None));
    assert_eq!(shadows(prefabs::WOLF_V0), (ShadowMode::Lod1AndBelow, None));
    assert!(prefabs::COIN.get().lod_for(LodProfile::WebGl).is_none());
}

#[test]
fn shadows_end_at_a_level_or_a_distance() {
    let casting =
        |id| [Mesh(0), Mesh(1), Mesh(2), Impostor, Culled].map(|level| u8::from(lod(id).casts_shadow(level, 1.0)));
    assert_eq!(casting(prefabs::STATUE), [1, 1, 1, 1, 0]);
    assert_eq!(casting(prefabs::WOLF_V0), [1, 1, 0, 0, 0]);
    assert_eq!(casting(prefabs::OAK), [1, 0, 0, 0, 0]);
    assert_eq!(casting(prefabs::FERN), [0; 5]);
    assert_eq!([11.9, 12.0].map(|distance| lod(prefabs::STATUE).casts_shadow(Mesh(0), distance)), [true, false]);
}

#[test]
fn bones_and_fades() {
    let bones = |id| [Mesh(0), Mesh(1), Mesh(2), Mesh(3), Impostor].map(|level| lod(id).max_bones(level));
    assert_eq!(bones(prefabs::BEAR), [None, Some(32), Some(16), Some(16), Some(0)]);
    assert_eq!(bones(prefabs::FERN), [None, None, None, None, Some(0)]);
    assert_eq!([-1.0, 0.125, 0.5, 9.0].map(|seconds| lod(prefabs::BEAR).fade(seconds)), [0.0, 0.25, 1.0, 1.0]);
    assert_eq!(lod(prefabs::OAK).fade(0.0), 1.0);
}
