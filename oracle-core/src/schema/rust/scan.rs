//! Reads the files of modules, each once, and only when it is needed: Cargo runs the compiler again whenever a file
//! that it has read is edited.

use super::lookups::Lookups;
use super::modules::{Binding, Meaning, ModuleFile, ModuleId, Modules, Place, Visibility, ends_with, folder_of};
use super::{cfg, report};
use crate::diagnostic::Problems;
use crate::files::{Inputs, Kind};
use crate::source::Sources;
use foldhash::HashMap;
use std::rc::Rc;
use syn::{Attribute, Item};

const LIBRARY: &str = "src/lib.rs";
const PROGRAM: &str = "src/main.rs";

pub(super) struct Scan<'a, 'f> {
    pub modules: Modules,
    /// The crate that includes the generated code.
    pub root: ModuleId,
    /// That crate, and the others that oracle.toml names.
    pub crates: Vec<ModuleId>,
    /// The module of each file that has been read.
    pub by_file: HashMap<String, ModuleId>,
    pub lookups: Lookups,
    pub inputs: &'a mut Inputs<'f>,
    pub sources: &'a mut Sources,
    has_read_root: bool,
    parsed: HashMap<String, Result<(u32, Rc<syn::File>), Problems>>,
}

impl<'a, 'f> Scan<'a, 'f> {
    pub fn new(inputs: &'a mut Inputs<'f>, sources: &'a mut Sources) -> Self {
        // Spans are kept per thread, and would pile up in a process that compiles again and again.
        proc_macro2::extra::invalidate_current_thread_spans();
        let mut modules = Modules::default();
        let root = modules.add(None, "crate");
        let (by_file, lookups, parsed) = Default::default();
        Self { modules, root, crates: vec![root], by_file, lookups, inputs, sources, has_read_root: false, parsed }
    }

    pub fn exists(&self, path: &str) -> bool {
        self.inputs.files.kind(path) == Some(Kind::File)
    }

    /// Reads the module's file, unless that has been done.
    pub fn read(&mut self, module: ModuleId) {
        if module == self.root && !std::mem::replace(&mut self.has_read_root, true) {
            let file = self.root_file().filter(|file| !self.by_file.contains_key(*file));
            self.modules[module].unread.extend(file.map(|file| ModuleFile::with_siblings(file.to_owned())));
        }
        if self.modules[module].is_absent {
            return;
        }
        let candidates = std::mem::take(&mut self.modules[module].unread);
        match candidates.iter().find(|file| self.exists(&file.path)) {
            Some(file) => self.read_as(module, file),
            None => self.inputs.asked.extend(candidates.into_iter().map(|file| file.path)),
        }
    }

    /// Reads the module and all below it.
    pub fn read_all(&mut self, module: ModuleId) {
        let mut pending = vec![module];
        while let Some(module) = pending.pop() {
            if self.modules[module].listed.is_none() {
                self.read(module);
            }
            pending.extend(self.modules[module].children.iter().rev());
        }
    }

    pub fn read_as(&mut self, module: ModuleId, file: &ModuleFile) {
        self.lookups.forget();
        self.modules[module].unread.clear();
        if let Some(first) = self.by_file.get(&file.path) {
            self.modules[module].same_as = Some(*first);
            return;
        }
        self.by_file.insert(file.path.clone(), module);
        match self.parse(&file.path) {
            Err(problems) => self.modules[module].problems.extend(problems),
            Ok((number, parsed)) => match cfg::conditions(number, &parsed.attrs) {
                None => self.modules[module].is_absent = true,
                Some(conditions) => {
                    self.modules[module].conditions.extend(conditions);
                    let place = Place { file: number, module };
                    self.modules.declare(place, &parsed.items, folder_of(&file.path), &file.folder);
                }
            },
        }
    }

    /// The module at `path`. One that is not known to be declared is taken to be there, and public.
    pub fn assume(&mut self, path: &[String]) -> ModuleId {
        let known = self.crates.iter().copied().find(|root| self.modules[*root].name == path[0]);
        let mut module = known.unwrap_or_else(|| {
            self.crates.push(self.modules.add(None, &path[0]));
            self.crates[self.crates.len() - 1]
        });
        for name in &path[1..] {
            module = self.modules.child(module, name).unwrap_or_else(|| {
                let child = self.modules.add(Some(module), name);
                let meaning = Meaning::Module(child);
                let binding = Binding { meaning, visibility: Visibility::Public, is_conditional: false };
                self.modules.bind(module, name.clone(), binding);
                child
            });
        }
        module
    }

    /// Of a package's library and program, the one that includes the generated code.
    pub fn root_file(&mut self) -> Option<&'static str> {
        match (self.exists(LIBRARY), self.exists(PROGRAM)) {
            (true, true) if !self.has_content(LIBRARY) && self.has_content(PROGRAM) => Some(PROGRAM),
            (true, _) => Some(LIBRARY),
            (false, has_program) => has_program.then_some(PROGRAM),
        }
    }

    /// Whether this is the program of a package whose library includes the generated code.
    pub fn is_program_beside_library(&mut self, path: &str) -> bool {
        path == PROGRAM && self.exists(LIBRARY) && self.has_content(LIBRARY)
    }

    /// The root of the crate that includes the generated code, if that is known for sure.
    pub fn root_with_content(&mut self) -> Option<&'static str> {
        self.root_file().filter(|file| self.has_content(file))
    }

    /// Whether the crate's root has `mod name;` with no `cfg` or `path`, or cannot be told to lack it.
    pub fn has_plain_module(&mut self, name: &str) -> bool {
        let Some(Ok((_, root))) = self.root_with_content().map(|file| self.parse(file)) else { return true };
        let is_plain =
            |attribute: &Attribute| !["cfg", "cfg_attr", "path"].iter().any(|name| attribute.path().is_ident(name));
        root.items
            .iter()
            .any(|item| matches!(item, Item::Mod(inner) if inner.ident == name && inner.attrs.iter().all(is_plain)))
    }

    /// The roots that were looked at only to see that `mod components;` is there.
    pub fn glanced_at(&self) -> Vec<&'static str> {
        let roots = [LIBRARY, PROGRAM].into_iter();
        roots.filter(|file| !self.has_read_root && !self.by_file.contains_key(*file)).collect()
    }

    fn has_content(&mut self, path: &str) -> bool {
        fn is_among(items: &[Item]) -> bool {
            items.iter().any(|item| match item {
                Item::Macro(call) => ends_with(&call.mac.path, "include_content"),
                Item::Mod(inner) => {
                    inner.content.as_ref().map_or(inner.ident == "content", |(_, items)| is_among(items))
                }
                _ => false,
            })
        }
        self.parse(path).is_ok_and(|(_, parsed)| is_among(&parsed.items))
    }

    fn parse(&mut self, path: &str) -> Result<(u32, Rc<syn::File>), Problems> {
        let parsed = self.parsed.entry(path.to_owned()).or_insert_with(|| {
            self.inputs.asked.insert(path.to_owned());
            let mut problems = Vec::new();
            if let Some((file, source)) = self.sources.load(self.inputs.files, path, &mut problems) {
                match syn::parse_file(&source.text) {
                    Ok(parsed) => return Ok((file, Rc::new(parsed))),
                    Err(error) => report(error, file, &mut problems),
                }
            }
            Err(problems)
        });
        parsed.clone()
    }
}
