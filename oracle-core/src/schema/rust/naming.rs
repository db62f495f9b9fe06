//! The path by which generated code may name a type. Its own may lead through a private module.

use super::lookups::{Reach, Target};
use super::modules::{Binding, ModuleId, Path};
use super::scan::Scan;
use foldhash::{HashMap, HashSet};
use std::collections::VecDeque;

#[derive(Default)]
pub(super) struct Naming {
    /// For a module that looks, the shortest path to each type that it can see.
    exports: HashMap<ModuleId, HashMap<usize, Path>>,
    has_read_crate: bool,
}

impl Naming {
    pub fn path_of(&mut self, scan: &mut Scan, item: usize) -> Option<Path> {
        // What the crate's root can name, all of its modules can. That spares reading the rest of the crate.
        if let Some(path) = self.seen_from(scan, scan.root, item) {
            return Some(path);
        }
        if !std::mem::replace(&mut self.has_read_crate, true) {
            for root in scan.crates.clone() {
                scan.read_all(root);
            }
            self.exports.clear();
        }
        let modules = &scan.modules;
        let include = modules.includes.iter().copied().find(|module| modules.root_of(*module) == scan.root);
        self.seen_from(scan, include.unwrap_or(scan.root), item)
    }

    fn seen_from(&mut self, scan: &mut Scan, viewer: ModuleId, item: usize) -> Option<Path> {
        let (modules, declared) = (&scan.modules, &scan.modules.types[item]);
        let is_visible = |module: ModuleId| modules.can_see(viewer, modules[module].visibility);
        if modules.can_see(viewer, declared.visibility) && modules.ancestors(declared.place.module).all(is_visible) {
            return Some([modules.path(declared.place.module), vec![declared.name()]].concat());
        }
        self.exports.entry(viewer).or_insert_with(|| exports(scan, viewer)).get(&item).cloned()
    }
}

fn exports(scan: &mut Scan, viewer: ModuleId) -> HashMap<usize, Path> {
    let (mut paths, mut seen) = (HashMap::default(), HashSet::default());
    let mut pending: VecDeque<_> = scan.crates.iter().map(|root| (*root, scan.modules.path(*root))).collect();
    while let Some((module, prefix)) = pending.pop_front() {
        let module = scan.modules[module].same_as.unwrap_or(module);
        if !seen.insert(module) {
            continue;
        }
        for name in visible_names(scan, module, viewer) {
            let path = [prefix.as_slice(), std::slice::from_ref(&name)].concat();
            let mut targets = scan.resolve(module, &["self".to_owned(), name], Reach::Read).known;
            targets.retain(|target| matches!(target, Target::Module(_) | Target::Type(_)));
            match targets.as_slice() {
                [Target::Module(inner)] => pending.push_back((*inner, path)),
                // Two glob imports may bring one type. Two types of one name are ambiguous.
                [Target::Type(item), rest @ ..]
                    if rest.iter().all(|other| matches!(other, Target::Type(same) if same == item)) =>
                {
                    paths.entry(*item).or_insert(path);
                }
                _ => {}
            }
        }
    }
    paths
}

/// The names in `start`, its own and those of its glob imports, that `viewer` can use in every build.
fn visible_names(scan: &mut Scan, start: ModuleId, viewer: ModuleId) -> Vec<String> {
    let (mut names, mut taken) = (Vec::new(), HashSet::default());
    let (mut pending, mut seen) = (VecDeque::from([start]), HashSet::default());
    while let Some(module) = pending.pop_front() {
        let module = scan.modules[module].same_as.unwrap_or(module);
        if !seen.insert(module) {
            continue;
        }
        let is_usable = |scan: &Scan, binding: &Binding| {
            let can_see = |module| scan.modules.can_see(module, binding.visibility);
            !binding.is_conditional && can_see(viewer) && can_see(start)
        };
        for (name, bindings) in &scan.modules[module].names {
            let is_imported = bindings.iter().any(|binding| scan.modules.can_see(start, binding.visibility));
            if is_imported && taken.insert(name.clone()) && bindings.iter().all(|binding| is_usable(scan, binding)) {
                names.push(name.clone());
            }
        }
        for position in 0..scan.modules[module].globs.len() {
            if is_usable(scan, &scan.modules[module].globs[position]) {
                for target in scan.glob(module, position) {
                    if let Target::Module(inner) = target {
                        pending.push_back(inner);
                    }
                }
            }
        }
    }
    names
}
