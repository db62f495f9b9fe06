//! Finds the module of each file that oracle.toml lists under `rust`, and follows its `mod` lines.

use super::modules::{ModuleFile, ModuleId, Path, folder_of};
use super::scan::Scan;
use crate::config::{Config, RustFiles};
use crate::diagnostic::{Code, Problem, Problems};
use crate::files::path;
use foldhash::HashSet;

/// Where a game is told to put its components.
const USUAL: [&str; 2] = ["src/components.rs", "src/components/mod.rs"];

/// The name of the crate that holds each file which generated code cannot reach.
pub(super) const UNREACHABLE: &str = "";

struct Listed<'a> {
    file: String,
    entry: &'a RustFiles,
    /// The module that the entry names, or that the file's path suggests.
    module: Option<Path>,
    position: usize,
}

impl Scan<'_, '_> {
    /// Returns whether a listed file has an error.
    pub fn read_listed(&mut self, config: &Config, problems: &mut Problems) -> bool {
        let mut all = self.list(config, problems);
        let before = problems.len();
        // A parent comes before its children, since it declares them.
        all.sort_by_key(|listed| (listed.entry.module.is_none(), listed.module.as_ref().map_or(usize::MAX, Vec::len)));
        let mut found = Vec::new();
        for listed in &all {
            let Some(module) = self.place(listed) else {
                problems.push(self.unknown_module(listed));
                continue;
            };
            if !self.modules.ancestors(module).any(|module| self.modules[module].is_absent) {
                problems.append(&mut self.modules[module].problems);
                self.modules[module].listed.get_or_insert(listed.position);
                found.push(module);
            }
        }
        for module in found {
            self.read_all(module);
        }
        problems.len() > before
    }

    fn list<'a>(&mut self, config: &'a Config, problems: &mut Problems) -> Vec<Listed<'a>> {
        let (mut all, mut seen) = (Vec::new(), HashSet::default());
        // An entry that names its module wins over a pattern that matches the same file.
        let (named, unnamed): (Vec<_>, Vec<_>) = config.rust.iter().partition(|entry| entry.module.is_some());
        for entry in named.into_iter().chain(unnamed) {
            let is_hidden = |name: &str| name.starts_with('.');
            let mut files = crate::source::list(entry.files.bases(), is_hidden, self.inputs, self.sources, problems);
            files.retain(|file| entry.files.matches(file) && path::extension(file) == "rs");
            if files.is_empty() && entry.files.matches(USUAL[0]) && self.inputs.is_file(USUAL[1]) {
                files.push(USUAL[1].to_owned());
            }
            for file in files.into_iter().filter(|file| seen.insert(file.clone())) {
                let module = match &entry.module {
                    Some(named) => module_named(&named.value),
                    None => module_in("crate", "", &file),
                };
                all.push(Listed { file, entry, module, position: all.len() });
            }
        }
        all
    }

    /// Reads the file, and returns its module.
    fn place(&mut self, Listed { file, entry, module, .. }: &Listed) -> Option<ModuleId> {
        let mut path = module.clone();
        if entry.module.is_some() {
            if let Some(module) = path.as_deref().and_then(|path| self.find_named(file, path)) {
                return Some(module);
            }
        } else if !(USUAL.contains(&file.as_str()) && self.has_plain_module("components")) {
            if self.is_program_beside_library(file) {
                path = Some(vec![UNREACHABLE.to_owned()]);
            } else if let Some(module) = self.find_declaration(file, path.as_deref()) {
                return Some(module);
            } else if let Some(guess) = path.as_mut().filter(|guess| self.is_undeclared(guess)) {
                guess[0] = UNREACHABLE.to_owned();
            }
        }
        let path = path?;
        let module = self.by_file.get(file).copied().unwrap_or_else(|| self.assume(&path));
        if !self.by_file.contains_key(file) {
            let has_siblings = path.len() == 1 || matches!(path::stem(file), "mod" | "lib" | "main");
            let new = if has_siblings { ModuleFile::with_siblings } else { ModuleFile::with_own_folder };
            self.read_as(module, &new(file.clone()));
        }
        Some(module)
    }

    /// The module that oracle.toml names for `file`, if `mod` lines lead there. They say whether it is private.
    fn find_named(&mut self, file: &str, path: &[String]) -> Option<ModuleId> {
        let mut module = self.assume(&path[..1]);
        if path.len() == 1 {
            return None;
        } else if module == self.root {
            self.root_with_content()?;
        } else if !self.by_file.values().any(|read| *read == module) {
            let folder = &file[..file.rfind("src/")?];
            let library = format!("{folder}src/lib.rs");
            if module_in(&path[0], folder.trim_end_matches('/'), file)? != path || !self.exists(&library) {
                return None;
            }
            self.read_as(module, &ModuleFile::with_siblings(library));
        }
        for name in &path[1..] {
            self.read(module);
            module = self.modules.child(module, name)?;
        }
        self.read(module);
        (self.by_file.get(file) == Some(&module)).then_some(module)
    }

    /// The module whose `mod` line leads to `file`: that which its path suggests, or one with `#[path]`.
    fn find_declaration(&mut self, file: &str, guess: Option<&[String]>) -> Option<ModuleId> {
        let mut next = guess.map(|_| self.root);
        let mut names = guess.unwrap_or_default().iter().skip(1);
        while let Some(module) = next {
            self.read(module);
            if self.modules[module].is_absent {
                return Some(module);
            }
            next = names.next().and_then(|name| self.modules.child(module, name));
        }
        if !self.by_file.contains_key(file) {
            for root in self.crates.clone() {
                self.read_all(root);
            }
        }
        let is_of_tests = |module: &ModuleId| self.modules[*module].unread.iter().any(|unread| unread.path == file);
        self.by_file.get(file).copied().or_else(|| self.modules.ids().find(is_of_tests))
    }

    /// Whether a module on the way to `path` is known to lack the next name.
    fn is_undeclared(&self, path: &[String]) -> bool {
        let mut module = self.root;
        for name in &path[1..] {
            let Some(child) = self.modules.child(module, name) else {
                let module = &self.modules[module];
                return module.is_complete && module.globs.is_empty() && !module.names.contains_key(name);
            };
            module = child;
        }
        false
    }

    fn unknown_module(&mut self, Listed { file, entry, .. }: &Listed) -> Problem {
        let module = self.module_by_manifest(file).map_or("crate::components".to_owned(), |path| path.join("::"));
        Problem::new(Code::Config, entry.span, format!("cannot tell which Rust module `{file}` is"))
            .help(format!("write `{{ file = \"{file}\", module = \"{module}\" }}`"))
    }

    /// The file's module in the package of the nearest Cargo.toml above it.
    fn module_by_manifest(&mut self, file: &str) -> Option<Path> {
        let mut folder = folder_of(file);
        while !self.exists(&path::join(folder, "Cargo.toml")) {
            if folder.is_empty() {
                return None;
            }
            folder = folder_of(folder);
        }
        let (number, source) =
            self.sources.load(self.inputs.files, &path::join(folder, "Cargo.toml"), &mut Vec::new())?;
        let manifest = oracle_syntax::toml::parse(number, &source.text).ok()?;
        let name = ["lib", "package"].into_iter().find_map(|section| manifest.get(section)?.get("name")?.text())?;
        module_in(&name.replace('-', "_"), folder, file)
    }
}

/// In the package at `folder`, `src/enemies/mod.rs` is `enemies`.
fn module_in(root: &str, folder: &str, file: &str) -> Option<Path> {
    let below = file.strip_prefix(&path::join(folder, "src/"))?;
    let mut module: Vec<_> = [root].into_iter().chain(below[..below.len() - ".rs".len()].split('/')).collect();
    if matches!(module[1..], [.., "mod"] | ["lib" | "main"]) {
        module.pop();
    }
    module_named(&module.join("::"))
}

fn module_named(path: &str) -> Option<Path> {
    let segments: Vec<_> =
        path.trim_start_matches("::").split("::").map(|name| name.trim_start_matches("r#").to_owned()).collect();
    let is_name = |name: &String| {
        name.starts_with(|first: char| first == '_' || unicode_ident::is_xid_start(first))
            && name.chars().all(unicode_ident::is_xid_continue)
    };
    segments.iter().all(is_name).then_some(segments)
}
