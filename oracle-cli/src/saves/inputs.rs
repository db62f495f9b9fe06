//! Maps the paths in file system events to the compiler's names for its inputs.

use notify::RecursiveMode;
use oracle_core::files::{Changed, path};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// A project's inputs, by the paths that they really have. Through links, one path may have several names.
#[derive(Default)]
pub(super) struct Inputs {
    names: BTreeMap<PathBuf, BTreeSet<String>>,
    /// The links to folders on the way to an input.
    links: BTreeSet<PathBuf>,
}

impl Inputs {
    pub fn new<'a>(project: &Path, names: impl Iterator<Item = &'a str>) -> Self {
        let (mut inputs, mut folders) = (Self::default(), RealFolders::default());
        for name in names {
            let input = project.join(name);
            let mut paths = Vec::from_iter(folders.holding(&input));
            if let Ok(target) = input.read_link() {
                // Watch the link's target even if it is missing, as it is while some editors save.
                if let Some(folder) = input.parent()
                    && let Some(path) = folders.holding(&folder.join(target))
                {
                    paths.push(path);
                }
                if let Ok(path) = input.canonicalize() {
                    paths.push(path);
                }
            }
            for path in paths {
                inputs.names.entry(path).or_default().insert(name.to_owned());
            }
        }
        let on_the_way: BTreeSet<_> =
            folders.0.keys().flat_map(|folder| folder.ancestors()).map(Path::to_owned).collect();
        for link in on_the_way.iter().filter(|folder| folder.is_symlink()) {
            inputs.links.extend(folders.holding(link));
        }
        inputs
    }

    fn has_link_at_or_below(&self, path: &Path) -> bool {
        self.links.iter().any(|link| link.starts_with(path))
    }

    /// Adds to `changed` what an event at `path` can have changed.
    pub fn note_event(&self, path: &Path, changed: &mut Changed) {
        if self.links.contains(path) {
            *changed = Changed::Unknown;
        }
        for (_, names) in self.at_or_below(path) {
            for name in names {
                changed.add(name.clone());
            }
        }
        for name in self.names_of(path) {
            changed.add(name);
        }
    }

    /// The names of a path that is an input, or that lies in one.
    pub fn names_of(&self, path: &Path) -> Vec<String> {
        let mut found = Vec::new();
        for folder in path.ancestors() {
            let (Some(names), Ok(below)) = (self.names.get(folder), path.strip_prefix(folder)) else { continue };
            if below.iter().any(|name| name.as_encoded_bytes().starts_with(b".")) {
                continue;
            }
            let below = below.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            found.extend(names.iter().map(|name| path::join(name, &below)));
        }
        found
    }

    /// Whether an event at `path` may have moved an input, or given it a folder to be watched through.
    pub fn holds_any(&self, path: &Path) -> bool {
        self.has_link_at_or_below(path)
            || self
                .at_or_below(path)
                .any(|(input, _)| input != path || !path.symlink_metadata().is_ok_and(|it| it.is_file()))
    }

    fn at_or_below(&self, path: &Path) -> impl Iterator<Item = (&PathBuf, &BTreeSet<String>)> {
        self.names.range(path.to_owned()..).take_while(move |(input, _)| input.starts_with(path))
    }

    /// Adds to `changed` the inputs that `earlier` lacks, whose events have been passed over until now.
    pub fn note_new(&self, earlier: &Self, changed: &mut Changed) {
        for (path, names) in &self.names {
            for name in names.iter().filter(|name| !earlier.names.get(path).is_some_and(|old| old.contains(*name))) {
                changed.add(name.clone());
            }
        }
    }

    /// Returns the folders to watch. They include each input's parent, so that creating or replacing the input is
    /// seen, and the folders between that and the project, so that moving one of those is.
    pub fn folders_to_watch(&self, project: &Path) -> BTreeMap<PathBuf, RecursiveMode> {
        let (mut folders, mut outer) = (BTreeMap::new(), None::<&PathBuf>);
        for input in self.names.keys().chain(&self.links).collect::<BTreeSet<_>>() {
            if outer.is_some_and(|outer| input.starts_with(outer)) {
                continue;
            }
            outer = Some(input);
            let mut is_nearest = true;
            for folder in input.ancestors().skip(1) {
                let is_above_project = folder != project && project.starts_with(folder);
                if folders.contains_key(folder) || is_above_project && !is_nearest {
                    break;
                }
                if folder.is_dir() {
                    folders.insert(folder.to_owned(), RecursiveMode::NonRecursive);
                    is_nearest = false;
                }
            }
            if input.is_dir() && self.names.contains_key(input) {
                folders.insert(input.clone(), RecursiveMode::Recursive);
            }
        }
        folders
    }
}

/// A cache of canonical folder paths, so that each folder is resolved only once.
#[derive(Default)]
struct RealFolders(BTreeMap<PathBuf, Option<PathBuf>>);

impl RealFolders {
    /// The path with its links and `..` resolved, but for its last name, which need not exist.
    fn holding(&mut self, path: &Path) -> Option<PathBuf> {
        for folder in path.ancestors().skip(usize::from(path.file_name().is_some())) {
            if let Some(real) = self.0.entry(folder.to_owned()).or_insert_with(|| folder.canonicalize().ok()) {
                return Some(real.join(path.strip_prefix(folder).ok()?).components().collect());
            }
        }
        None
    }
}
