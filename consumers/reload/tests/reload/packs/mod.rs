//! Packs, which share their layer of the runtime with hot reload.

mod equality;
mod fuzz;
mod later_build;
mod stacks;

use consumer_reload::{later, updated, versions};
use oracle_core::{Compilation, Model, Project, Report};
use oracle_runtime::{PackError, PackReport, apply_packs};

fn model(compilation: &Compilation) -> &Model {
    compilation.model().unwrap_or_else(|| panic!("{}", Report::new(compilation.diagnostics())))
}

/// The pack of the overlay in `dlc`, which is among the files.
fn pack_of(files: impl IntoIterator<Item = (String, String)>) -> Vec<u8> {
    let files: Vec<_> = files.into_iter().collect();
    let (old, new) = (Project::in_memory(files.clone()).compile(), Project::in_memory(files).overlay("dlc").compile());
    oracle_tools::pack::make(model(&old), model(&new), None).unwrap().file
}

/// The pack of a seeded overlay on version 0.
fn seeded(seed: u64) -> Vec<u8> {
    pack_of(versions::with_overlay(seed))
}

/// `overlay` has a list of records for each of some tables.
fn pack_on(project: Vec<(String, String)>, overlay: &[(&str, &str)]) -> Vec<u8> {
    pack_of(
        project
            .into_iter()
            .chain(overlay.iter().map(|(table, text)| (format!("dlc/{table}/all.yaml"), (*text).to_owned()))),
    )
}

/// A pack for the updated project.
fn current(overlay: &[(&str, &str)]) -> Vec<u8> {
    pack_on(later::new(), overlay)
}

fn apply(packs: &[&[u8]]) -> Result<PackReport<updated::Content>, PackError> {
    apply_packs(packs)
}

/// All that a game can read of the updated project.
fn everything() -> String {
    use consumer_reload::later_components::{Armour, Gait, Voice};
    use oracle_runtime::rand_core::SeedableRng;
    use updated::{gear, maps, prefabs, songs, spawn_tables, tags, types::game::Rarity};
    let (mut rng, mut all) = (rand_pcg::Pcg32::seed_from_u64(1), format!("{:?}", prefabs::registry()));
    for (id, item) in gear::all().map(|id| (id, id.get())) {
        let lines = [item.first().map(|first| first.get()), item.lines().pick(&mut rng)];
        let chains = lines.map(|line| std::iter::successors(line, |line| Some(line.next()?.get())).count());
        let swaps: Vec<_> = item.swaps().keys().map(|key| item.swaps().get(&key).unwrap()).collect();
        all +=
            &format!("{id} {item:?} {chains:?} {swaps:?} {:?} {:?}", gear::by_parts(id), gear::by_key(item.number()));
        assert_eq!(gear::find(id.as_str()), Some(id));
    }
    for (id, prefab) in prefabs::all().map(|id| (id, id.get())) {
        let components = (prefab.component::<Armour>(), prefab.component::<Gait>(), prefab.component::<Voice>());
        all += &format!("{id} {prefab:?} {components:?} {:?}", prefab.family());
        id.expand(1, &[], |part| all += part.prefab.as_str());
        all.extend(std::iter::successors(Some(id), |id| id.get().fallback()).map(prefabs::Id::as_str));
    }
    all.extend(Rarity::all().iter().map(|rarity| format!("{:?}", gear::by_rarity(*rarity))));
    all.extend(spawn_tables::all().map(|id| format!("{:?} {:?}", id.get(), id.get().roll(&mut rng))));
    all.extend(tags::all().map(|id| format!("{:?} {:?}", id.get(), prefabs::query().with_tag(id))));
    all.extend(songs::all().map(|id| format!("{:?}", id.get())));
    all.extend(maps::all().map(|id| format!("{:?}", id.get())));
    all
}
