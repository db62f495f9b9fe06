//! What a path means in a module, through `use` lines and glob imports.

use super::lookups::{Reach, Target};
use super::modules::{Binding, Meaning, ModuleId, Path};
use super::scan::Scan;
use foldhash::HashSet;

/// How many `use` lines one name may pass through.
const IMPORT_DEPTH: usize = 64;
/// How many names one path may take to resolve. Imports under several `cfg`s multiply.
const STEP_LIMIT: usize = 100_000;

/// What a path may mean.
#[derive(Clone, Default)]
pub(super) struct Resolution {
    /// What the name is declared or imported as. There are several under `cfg`, or for a type and a value.
    pub known: Vec<Target>,
    /// If nothing is known, the paths that it would be through each glob import, the likeliest first.
    pub guesses: Vec<Path>,
}

impl Resolution {
    /// Each path that leads outside, be it known or guessed.
    pub fn outside(&self) -> impl Iterator<Item = &Path> {
        let known = self.known.iter().filter_map(|target| match target {
            Target::Outside(path) => Some(path),
            _ => None,
        });
        known.chain(&self.guesses)
    }

    fn append(&mut self, other: Self) {
        self.known.extend(other.known);
        self.guesses.extend(other.guesses);
    }
}

impl Scan<'_, '_> {
    pub fn resolve(&mut self, module: ModuleId, path: &[String], reach: Reach) -> Resolution {
        (self.lookups.reach, self.lookups.steps) = (reach, 0);
        self.path(module, path)
    }

    fn path(&mut self, module: ModuleId, path: &[String]) -> Resolution {
        let [first, rest @ ..] = path else { return Resolution::default() };
        let mut found = self.first_segment(module, first);
        for name in rest {
            let mut next = Resolution::default();
            for target in found.known {
                match target {
                    Target::Module(inner) if name == "super" => {
                        next.known.extend(self.modules[inner].parent.map(Target::Module));
                    }
                    Target::Module(inner) => next.append(self.name_in(inner, name)),
                    Target::Outside(path) => next.known.push(Target::Outside(joined(path, name))),
                    _ => {}
                }
            }
            next.guesses.extend(found.guesses.into_iter().map(|path| joined(path, name)));
            found = next;
        }
        found
    }

    fn first_segment(&mut self, module: ModuleId, name: &str) -> Resolution {
        let start = match name {
            "crate" => Some(self.modules.root_of(module)),
            "self" => Some(module),
            "super" => self.modules[module].parent,
            _ => {
                let mut found = self.name_in(module, name);
                // A constant is not what `name::…` means, and hides no crate.
                if found.known.iter().any(|target| !matches!(target, Target::Constant(..))) {
                    return found;
                }
                match self.crates.iter().find(|root| self.modules[**root].name == name) {
                    Some(root) => Some(*root),
                    None => {
                        found.guesses.insert(0, vec![name.to_owned()]);
                        return found;
                    }
                }
            }
        };
        Resolution { known: start.map(Target::Module).into_iter().collect(), guesses: Vec::new() }
    }

    /// What `name` means among the module's own names, or else those of its glob imports.
    fn name_in(&mut self, start: ModuleId, name: &str) -> Resolution {
        let mut found = Resolution::default();
        let key = (start, name.to_owned());
        self.lookups.steps += 1;
        if self.lookups.open.contains(&key) || self.lookups.open.len() > IMPORT_DEPTH || self.lookups.steps > STEP_LIMIT
        {
            return found;
        }
        self.lookups.open.push(key);
        // Each module to look in, with the one that imports from it.
        let (mut pending, mut seen) = (vec![(start, None)], HashSet::default());
        while let Some((module, importer)) = pending.pop() {
            let module = self.enter(module);
            if !seen.insert(module) {
                continue;
            }
            let is_visible = |scan: &Self, binding: &Binding| {
                importer.is_none_or(|importer| scan.modules.can_see(importer, binding.visibility))
            };
            if let Some(bindings) = self.modules[module].names.get(name).cloned() {
                // In a build that has none of them, the name is that of a glob import.
                let is_always_bound = bindings.iter().any(|binding| !binding.is_conditional);
                for binding in bindings {
                    if is_visible(self, &binding) {
                        found.append(self.meaning(module, binding.meaning));
                    }
                }
                if is_always_bound {
                    continue;
                }
            }
            if !self.modules[module].is_complete {
                found.guesses.push(joined(self.modules.path(module), name));
            }
            for position in 0..self.modules[module].globs.len() {
                if !is_visible(self, &self.modules[module].globs[position]) {
                    continue;
                }
                for target in self.glob(module, position) {
                    match target {
                        Target::Module(inner) => pending.push((inner, Some(module))),
                        Target::Outside(path) => found.guesses.push(joined(path, name)),
                        _ => {}
                    }
                }
            }
        }
        self.lookups.open.pop();
        if !found.known.is_empty() {
            found.guesses.clear();
        }
        found
    }

    /// The module that holds the names of `module`.
    fn enter(&mut self, module: ModuleId) -> ModuleId {
        if self.lookups.reach == Reach::Unread && self.modules[module].listed.is_none() {
            self.read(module);
        }
        self.modules[module].same_as.unwrap_or(module)
    }

    fn meaning(&mut self, module: ModuleId, meaning: Meaning) -> Resolution {
        let target = match meaning {
            Meaning::Module(inner) => Target::Module(inner),
            Meaning::Type(position) => Target::Type(position),
            Meaning::Alias(place, ty) => Target::Alias(place, ty),
            Meaning::Constant(place, value) => Target::Constant(place, value),
            Meaning::Other => return Resolution::default(),
            Meaning::Use(path) => {
                let found = self.path(module, &path);
                // The import is there, so it is something: what its path most likely is.
                match found.guesses.first() {
                    Some(path) if found.known.is_empty() && found.guesses.len() == 1 => Target::Outside(path.clone()),
                    _ => return found,
                }
            }
        };
        Resolution { known: vec![target], guesses: Vec::new() }
    }

    /// The modules that a glob import takes its names from.
    pub fn glob(&mut self, module: ModuleId, position: usize) -> Vec<Target> {
        let key = (module, position, self.lookups.reach);
        if let Some(known) = self.lookups.globs.get(&key) {
            return known.clone();
        }
        let Meaning::Use(path) = self.modules[module].globs[position].meaning.clone() else { return Vec::new() };
        if !self.lookups.open_globs.insert((module, position)) {
            return Vec::new();
        }
        let Resolution { mut known, guesses } = self.path(module, &path);
        if known.is_empty() {
            known.extend(guesses.into_iter().take(1).map(Target::Outside));
        }
        self.lookups.open_globs.remove(&(module, position));
        self.lookups.globs.insert(key, known.clone());
        known
    }
}

fn joined(mut path: Path, name: &str) -> Path {
    path.push(name.to_owned());
    path
}
