//! Any sequence of edits, renames and deletions. `ORACLE_FUZZ_ROUNDS` makes the search longer.

use crate::edits::{Texts, edit, reference_world};
use crate::outcome;
use oracle_core::files::Changed;
use oracle_core::pack::{Entry, digests};
use oracle_core::{Compilation, Delta, Project, Workspace};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use std::fs;
use std::path::Path;

const STEPS: usize = 16;

/// How the workspace hears of a change.
#[derive(Clone, Copy, Debug)]
enum Source {
    Watcher,
    Polling,
    Editor,
}

#[test]
fn saves_that_a_watcher_tells_of() {
    search(Source::Watcher);
}

#[test]
fn saves_that_polling_finds() {
    search(Source::Polling);
}

#[test]
fn edits_that_are_not_saved() {
    search(Source::Editor);
}

fn search(source: Source) {
    let rounds = std::env::var("ORACLE_FUZZ_ROUNDS").map_or(3, |rounds| rounds.parse().unwrap());
    let sound: usize = (0..rounds).map(|round| run(source, round * 3 + source as u64)).sum();
    assert!(sound * 5 > rounds as usize * STEPS, "only {sound} steps left content to generate code from");
}

/// Returns how many of the steps left the content without errors.
fn run(source: Source, seed: u64) -> usize {
    let (mut rng, folder) = (Pcg64::seed_from_u64(seed), tempfile::tempdir().unwrap());
    let mut texts = reference_world();
    save(folder.path(), &Texts::new(), &texts);
    let chosen = |project: Project| if seed % 2 == 1 { project.overlay("winter") } else { project };
    let mut workspace = Workspace::open(chosen(Project::new(folder.path())));
    let (mut last_sound, mut sound) = (texts.clone(), 0);
    for step in 0..STEPS {
        let (old_texts, old) = (texts.clone(), workspace.snapshot().clone());
        if old.model().is_none() && rng.random_ratio(2, 3) {
            texts = last_sound.clone();
        }
        for _ in 0..rng.random_range(usize::from(texts == old_texts)..3) {
            edit(&mut texts, &mut rng);
        }
        let paths = differing(&old_texts, &texts);
        let delta = match source {
            Source::Editor => {
                workspace.edit(paths.iter().map(|path| (path.clone(), texts.get(path).cloned().map(Vec::from))))
            }
            Source::Watcher => workspace.update(&save(folder.path(), &old_texts, &texts)),
            Source::Polling => {
                save(folder.path(), &old_texts, &texts);
                workspace.update(&Changed::Unknown)
            }
        };
        let clean = match source {
            Source::Editor => chosen(Project::in_memory(texts.clone())).compile(),
            _ => chosen(Project::new(folder.path())).compile(),
        };
        let difference = outcome::difference(&outcome::of(workspace.snapshot()), &outcome::of(&clean));
        if let Some(fault) = difference.or_else(|| unlisted(&old, workspace.snapshot(), &delta)) {
            panic!("{source:?}, seed {seed}, step {step}, after changes to {paths:?}: {fault}");
        }
        if clean.model().is_some() {
            (last_sound, sound) = (texts.clone(), sound + 1);
        }
    }
    sound
}

fn differing(old: &Texts, new: &Texts) -> Vec<String> {
    let added = new.keys().filter(|path| !old.contains_key(*path));
    old.keys().filter(|path| old.get(*path) != new.get(*path)).chain(added).cloned().collect()
}

/// Brings the folder from `old` to `new`. As a watcher does, it names a folder that came or went, and not its files.
fn save(folder: &Path, old: &Texts, new: &Texts) -> Changed {
    let mut changed = Changed::default();
    for path in differing(old, new) {
        let (file, mut named) = (folder.join(&path), path.as_str());
        let folders = path.rmatch_indices('/').map(|(end, _)| &path[..end]);
        if let Some(text) = new.get(&path) {
            named = folders.take_while(|above| !folder.join(above).exists()).last().unwrap_or(named);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        } else {
            fs::remove_file(file).unwrap();
            named = folders.take_while(|above| fs::remove_dir(folder.join(above)).is_ok()).last().unwrap_or(named);
        }
        changed.add(named.to_owned());
    }
    changed
}

/// A record that has changed though the delta does not say so.
fn unlisted(old: &Compilation, new: &Compilation, delta: &Delta) -> Option<String> {
    let (old, new) = old.model.as_ref().zip(new.model.as_ref()).filter(|_| !delta.is_whole)?;
    for table in new.catalog.table_ids() {
        for &key in [old, new].iter().flat_map(|model| model.tables[table].keys()) {
            let digests = [old, new].map(|model| {
                let record = model.tables.record(key).filter(|record| !record.is_abstract)?;
                Some((&record.id.text, digests(model, &[Entry::of(model, table, record, None)], None)))
            });
            if digests[0] != digests[1] && !delta.records.contains(&key) {
                return Some(format!("the delta leaves out {digests:?}"));
            }
        }
    }
    None
}
