//! A publisher and a reloader on one folder. Content is the process's, so one test runs at a time.

use consumer_reload::{content::Content, versions};
use oracle_core::{Project, Report, Workspace};
use oracle_runtime::{Changes, ReloadError, Reloader, apply_packs};
use oracle_tools::reload::Publisher;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub struct Session {
    pub files: BTreeMap<String, String>,
    pub reloader: Reloader<Content>,
    pub publisher: Option<Publisher>,
    pub folder: tempfile::TempDir,
    workspace: Workspace,
    /// The files as the workspace has them.
    compiled: BTreeMap<String, String>,
    _alone: MutexGuard<'static, ()>,
}

impl Session {
    /// Starts from the content that was built in.
    pub fn new() -> Self {
        static ALONE: Mutex<()> = Mutex::new(());
        let (_alone, folder) = (ALONE.lock().unwrap_or_else(PoisonError::into_inner), tempfile::tempdir().unwrap());
        let (publisher, reloader) = (Some(Publisher::open(folder.path()).unwrap()), Reloader::for_project(&folder));
        let (files, compiled) = (versions::files(0), versions::files(0));
        let workspace = Workspace::open(Project::in_memory(files.clone()));
        let mut session = Self { files, reloader, publisher, folder, workspace, compiled, _alone };
        apply_packs::<Content>(&[]).unwrap();
        apply_packs::<consumer_reload::updated::Content>(&[]).unwrap();
        session.reload().unwrap();
        session
    }

    pub fn publish(&mut self) {
        let paths = self.files.keys().chain(self.compiled.keys());
        let edited = paths.filter(|path| self.files.get(*path) != self.compiled.get(*path));
        let delta =
            self.workspace.edit(edited.map(|path| (path.clone(), self.files.get(path).cloned().map(Vec::from))));
        self.compiled = self.files.clone();
        let compilation = self.workspace.snapshot();
        let model = compilation.model().unwrap_or_else(|| panic!("{}", Report::new(compilation.diagnostics())));
        self.publisher.as_mut().unwrap().publish(model, &delta).unwrap();
    }

    pub fn reload(&mut self) -> Result<Option<Changes<Content>>, ReloadError> {
        self.publish();
        self.reloader.poll()
    }

    pub fn write(&mut self, path: &str, text: &str) {
        self.files.insert(path.to_owned(), text.to_owned());
    }

    /// Writes one file, and tells what the reload changed.
    pub fn save(&mut self, path: &str, text: &str) -> Changes<Content> {
        self.write(path, text);
        self.reload().unwrap().unwrap()
    }

    /// One of the publisher's files.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(oracle_schema::reload::FOLDER).join(name)
    }
}

/// All that a game can read from one content, a fact a line.
macro_rules! facts {
    ($content:ident) => {{
        use consumer_reload::components::{Carries, Health, Mass};
        use consumer_reload::$content::{items, prefabs, spawn_tables, spells, tags};
        let mut facts = vec![format!("{:?}", prefabs::registry())];
        facts.extend(spawn_tables::all().map(|id| format!("{id:?} {:?}", id.get())));
        facts.extend(spells::all().map(|id| format!("{id:?} {:?}", id.get())));
        for id in items::all().rev() {
            let swapped: Vec<_> = items::all().filter(|other| id.get().swaps().contains_key(other)).collect();
            facts.push(format!("{id:?} {} {:?} {swapped:?}", id.stable(), id.get()));
        }
        let both_ways = |ids: oracle_runtime::IndexIds<items::Id>| {
            format!("{} {ids:?} {:?} {:?}", ids.len(), ids.clone().rev().collect::<Vec<_>>(), ids.clone().nth(2))
        };
        for id in items::all() {
            facts.extend([items::by_made_of(id), items::by_rival(id), items::by_swaps(id)].map(both_ways));
            let mut rng = <rand_pcg::Pcg32 as oracle_runtime::rand_core::SeedableRng>::seed_from_u64(id.stable());
            facts.push(format!("{:?}", id.get().steps().pick(&mut rng).map(|step| step.next().get().next().get())));
        }
        for key in 0..20 {
            let name = format!("é{}", key % 9);
            facts.extend([items::by_name(&name), items::by_spell_cost_and_name(key / 2, &name)].map(both_ways));
            facts.extend([items::by_spell_cost(key), items::by_spell_cost_range(key..)].map(both_ways));
            facts.push(both_ways(items::by_steps_odds_range(key / 2..=key)));
        }
        facts.extend((0..40).map(|number| format!("{:?}", items::find(&format!("i{number}")))));
        facts.extend((0..90).map(|key| format!("{:?}", items::by_key(key))));
        for id in prefabs::all() {
            let prefab = id.get();
            // The component's field has the id type of version 0, whichever version it was read from.
            let carried = prefab.component().map(|Carries(item)| items::all().find(|own| own.index() == item.index()));
            let components = (prefab.component::<Health>(), prefab.component::<Mass>(), carried);
            let twins: Vec<_> = prefabs::all().filter(|other| prefab.can_become(other.get())).collect();
            facts.push(format!("{id:?} {prefab:?} {components:?} {twins:?} {:?}", prefabs::from_stable(id.stable())));
        }
        for tag in tags::all() {
            let (with, without) = (prefabs::query().with_tag(tag), prefabs::query().without_tags([tag]));
            facts.push(format!("{tag:?} {with:?} {} {without:?} {}", with.count(), without.count()));
        }
        facts.extend((0..5).map(|label| format!("{:?}", prefabs::query().with_label(&format!("l{label}")))));
        for category in prefabs::Category::all() {
            let owners: Vec<_> = (0..27).map(|key| prefabs::by_pool_key(*category, key / 3, key % 3)).collect();
            facts.push(format!("{:?} {owners:?}", prefabs::query().in_category(*category)));
        }
        facts
    }};
}

pub(crate) use facts;
