//! Telling whether a path leads to a file that a project is made from, which no command may replace.

use foldhash::HashMap;
use oracle_core::Compilation;
use oracle_core::config::{Config, TableConfig};
use oracle_core::files::Disk;
use oracle_core::files::path::{join, typed};
use oracle_core::read::discover::registry_file;
use oracle_core::source::{MAP_LIMIT, Source};
use oracle_syntax::Format;
use std::fs;
use std::path::Path;

/// The files that a compilation read, and the assets that it looked for or found.
pub struct ProjectInputs<'a> {
    config: Option<&'a Config>,
    disk: Disk,
    /// By their size, so that only a few need their links followed.
    by_size: HashMap<u64, Vec<Input>>,
}

struct Input {
    name: String,
    /// The compilation lists it with no text. Either it is empty, or a diagnostic only points at it.
    has_no_text: bool,
}

impl<'a> ProjectInputs<'a> {
    /// The inputs of the project in `folder`, of which `compilation` was made.
    pub fn new(folder: &Path, compilation: &'a Compilation) -> Self {
        let config = compilation.model.as_deref().map(|model| &*model.catalog.config);
        let mut inputs = Self { config, disk: Disk(folder.to_owned()), by_size: HashMap::default() };
        for name in compilation.inputs() {
            inputs.add(name, false);
        }
        let Some(model) = &compilation.model else { return inputs };
        for source in model.sources.iter() {
            inputs.add(&source.path, source.text.is_empty());
        }
        if let (Some(assets), Some(scan)) = (&model.catalog.config.assets, &model.scan) {
            for asset in scan.registered.iter().chain(&scan.unregistered) {
                inputs.add(&typed(&join(assets, asset)), false);
            }
        }
        inputs
    }

    fn add(&mut self, name: &str, has_no_text: bool) {
        if let Some(size) = size_of(&self.disk.0.join(name)) {
            self.by_size.entry(size).or_default().push(Input { name: name.to_owned(), has_no_text });
        }
    }

    /// Whether the project would read a new file as content. `file` is its path from the project's folder.
    pub fn would_read(&self, file: &str) -> bool {
        let Some(config) = self.config else { return false };
        let is_claimed = |table: &TableConfig| {
            let is_hidden = |below: &str| below.split('/').any(|name| name.starts_with(['_', '.']));
            table.files.matches(file)
                && !table.exclude.excludes(file)
                && !table.files.below_base(file).is_some_and(is_hidden)
        };
        let tables = config.layer_of(file).map_or(&[][..], |layer| config.tables_in(layer));
        registry_file(config, file) || Format::of(file).is_some() && tables.iter().any(is_claimed)
    }

    /// The project's name for the input that `path` leads to, by whatever links.
    pub fn find(&self, path: &Path) -> Option<&str> {
        let real = fs::canonicalize(path).ok()?;
        for Input { name, has_no_text } in self.by_size.get(&size_of(&real)?)? {
            if !fs::canonicalize(self.disk.0.join(name)).is_ok_and(|input| input == real) {
                continue;
            }
            let is_unread = *has_no_text && !Source::read(&self.disk, name, MAP_LIMIT).0.text.is_empty();
            if !is_unread {
                return Some(name);
            }
        }
        None
    }
}

/// `None` for anything but a file.
fn size_of(path: &Path) -> Option<u64> {
    fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|metadata| metadata.len())
}
