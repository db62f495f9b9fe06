//! One project: its workspace, kept up with the editor's buffers and with the disk.

use super::documents::{Document, Documents};
use super::positions::Positions;
use crate::failure::Outcome;
use crate::paths;
use crate::saves::{Saves, Wake};
use gen_lsp_types::{Location, Range, Uri};
use oracle_core::files::{Changed, path};
use oracle_core::source::Source;
use oracle_core::{Compilation, Model, Project, Workspace};
use oracle_syntax::sheet::SheetFormat;
use std::collections::BTreeMap;
use std::path::PathBuf;

pub struct OpenProject {
    /// As the editor spells it.
    pub folder: PathBuf,
    pub real_folder: PathBuf,
    pub base: Layer,
    /// By name. An overlay is compiled while one of its files is open.
    overlays: BTreeMap<String, Layer>,
    /// The open documents, by their names in this project.
    buffers: BTreeMap<String, Buffer>,
    wake: Wake,
}

/// The project alone, or with one overlay.
pub struct Layer {
    pub workspace: Workspace,
    /// None if the files cannot be watched.
    saves: Option<Saves>,
}

struct Buffer {
    uri: Uri,
    revision: u64,
    has_mark: bool,
}

impl Layer {
    fn open(project: Project, folder: &std::path::Path, wake: &Wake, warn: &mut dyn FnMut(Outcome)) -> Self {
        let saves = Saves::waking(folder, wake.clone()).map_err(|failure| warn(Err(failure))).ok();
        Self { workspace: Workspace::open(project), saves }
    }

    /// Takes in what has been saved, until the files that are watched are those that are read.
    fn follow_disk(&mut self) -> Outcome {
        let Some(mut saves) = self.saves.take() else { return Ok(()) };
        saves.follow(self.workspace.snapshot())?;
        if saves.is_pending() {
            self.workspace.update(&saves.take());
            saves.follow(self.workspace.snapshot())?;
        }
        if saves.is_pending() {
            saves.wake();
        }
        self.saves = Some(saves);
        Ok(())
    }
}

impl OpenProject {
    pub fn open(folder: PathBuf, real_folder: PathBuf, wake: &Wake, warn: &mut dyn FnMut(Outcome)) -> Self {
        let base = Layer::open(Project::new(&folder), &folder, wake, warn);
        Self { folder, real_folder, base, overlays: BTreeMap::new(), buffers: BTreeMap::new(), wake: wake.clone() }
    }

    /// Compiles what has changed in the editor and on disk. `warn` is told if the disk can no longer be watched.
    pub fn update(&mut self, documents: &Documents, warn: &mut dyn FnMut(Outcome)) {
        warn(self.base.follow_disk());
        let open: BTreeMap<_, _> = documents.open.iter().map(|(uri, one)| (self.name_of(one), (uri, one))).collect();
        let closed: Vec<_> = self.buffers.extract_if(.., |name, _| !open.contains_key(name)).collect();
        let mut edited = Vec::new();
        for (name, (uri, document)) in &open {
            let buffer = Buffer { uri: (*uri).clone(), revision: document.revision, has_mark: has_mark(document) };
            if self.buffers.insert(name.clone(), buffer).is_none_or(|old| old.revision != document.revision) {
                edited.extend(bytes(name, document));
            }
        }
        for layer in [&mut self.base].into_iter().chain(self.overlays.values_mut()) {
            if !closed.is_empty() {
                layer.workspace.close(closed.iter().map(|(name, _)| name.as_str()));
            }
            if !edited.is_empty() {
                layer.workspace.edit(edited.iter().cloned());
            }
        }

        let wanted: Vec<_> = open.keys().filter_map(|name| self.overlay_of(name)).map(str::to_owned).collect();
        self.overlays.retain(|name, _| wanted.contains(name));
        for name in wanted {
            self.overlays.entry(name).or_insert_with_key(|name| {
                let mut layer = Layer::open(Project::new(&self.folder).overlay(name), &self.folder, &self.wake, warn);
                layer.workspace.edit(open.iter().filter_map(|(name, (_, document))| bytes(name, document)));
                layer
            });
        }
        for layer in [&mut self.base].into_iter().chain(self.overlays.values_mut()) {
            warn(layer.follow_disk());
        }
    }

    /// Looks at every file again, where there is no watcher to say which have changed.
    pub fn rescan(&mut self) {
        for layer in [&mut self.base].into_iter().chain(self.overlays.values_mut()).filter(|one| one.saves.is_none()) {
            layer.workspace.update(&Changed::Unknown);
        }
    }

    /// The compiler's name for a document. Through a link, that is not its path from the project.
    fn name_of(&self, document: &Document) -> String {
        let known = self.base.saves.as_ref().and_then(|saves| saves.name_of(&document.real_path));
        known.unwrap_or_else(|| paths::relative(&document.real_path, &self.real_folder))
    }

    fn overlay_of(&self, name: &str) -> Option<&str> {
        let mut declared = self.base.workspace.snapshot().model.as_ref()?.catalog.config.declared_overlays.iter();
        declared.find(|overlay| path::below(&overlay.folder, name).is_some()).map(|overlay| overlay.name.as_str())
    }

    /// The project alone, and then with each overlay that is open.
    pub fn snapshots(&self) -> impl Iterator<Item = &Compilation> {
        [&self.base].into_iter().chain(self.overlays.values()).map(|layer| layer.workspace.snapshot())
    }

    /// The name and the revision of each open document.
    pub fn revisions(&self) -> impl Iterator<Item = (String, u64)> {
        self.buffers.iter().map(|(name, buffer)| (name.clone(), buffer.revision))
    }

    /// An open document's name, and the snapshot that would have it.
    pub fn find(&self, uri: &Uri) -> Option<(&str, &Compilation)> {
        let (name, _) = self.buffers.iter().find(|(_, buffer)| buffer.uri == *uri)?;
        let overlay = self.overlay_of(name).and_then(|overlay| self.overlays.get(overlay));
        Some((name, overlay.unwrap_or(&self.base).workspace.snapshot()))
    }

    /// Visits the project alone, and with each overlay that it declares.
    pub fn each_model(&self, mut visit: impl FnMut(&Model)) {
        let Some(base) = &self.base.workspace.snapshot().model else { return };
        visit(base);
        for name in base.catalog.config.declared_overlays.iter().map(|overlay| &overlay.name) {
            let open = self.overlays.get(name).map(|layer| layer.workspace.snapshot().clone());
            if let Some(model) = open.unwrap_or_else(|| self.base.workspace.project().overlay(name).compile()).model {
                visit(&model);
            }
        }
    }

    pub fn uri(&self, name: &str) -> Option<Uri> {
        match self.buffers.get(name) {
            Some(buffer) => Some(buffer.uri.clone()),
            None => Uri::from_file_path(path::typed(&self.folder.join(name).to_string_lossy())).ok(),
        }
    }

    pub fn positions<'a>(&self, source: &'a Source) -> Positions<'a> {
        Positions { source, has_mark: self.buffers.get(&source.path).is_some_and(|buffer| buffer.has_mark) }
    }

    /// A cell of a workbook has no position in its file.
    pub fn location(&self, at: &oracle_core::Location) -> Option<Location> {
        let range =
            if at.source.is_workbook() { Range::default() } else { self.positions(&at.source).range(at.range.clone()) };
        Some(Location::new(self.uri(at.file())?, range))
    }
}

fn has_mark(document: &Document) -> bool {
    document.text.starts_with('\u{FEFF}')
}

/// What the compiler is to read for a document. An editor has no text of a workbook that is worth reading.
fn bytes(name: &str, document: &Document) -> Option<(String, Option<Vec<u8>>)> {
    let format = SheetFormat::of(name);
    // The mark says that this is UTF-8, whichever encoding oracle.toml names for the saved file.
    let mark = if format.is_some() && !has_mark(document) { "\u{FEFF}" } else { "" };
    let bytes = [mark, &document.text].concat().into_bytes();
    (!format.is_some_and(SheetFormat::is_workbook)).then(|| (name.to_owned(), Some(bytes)))
}
