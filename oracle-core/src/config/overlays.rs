//! `[overlays.NAME]`, and the overlays that a run has chosen.

use super::section::Section;
use super::{Config, TableConfig};
use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::files::{self, Inputs, Patterns, path};
use oracle_schema::model::Span;
use oracle_syntax::{Entry, names};

pub struct Overlay {
    /// Its name in oracle.toml, or else its folder.
    pub name: String,
    pub folder: String,
    pub span: Span,
    /// How each table reads its folder in this one. Empty until the overlay is chosen.
    pub tables: Vec<TableConfig>,
}

pub(super) fn declared(entry: &Entry<'static>, problems: &mut Problems) -> Option<Overlay> {
    Section::read(&entry.value, problems, |section| {
        if section.lacks("content") {
            section.error(entry.span, format!("the overlay {} needs `content`, its folder", quoted(&entry.key)));
        }
        let folder = section.text("content")?;
        Some(Overlay {
            name: entry.key.to_string(),
            folder: path::typed(&folder.value),
            span: folder.span,
            tables: Vec::new(),
        })
    })
}

fn holds(outer: &str, inner: &str) -> bool {
    outer == inner || path::below(outer, inner).is_some()
}

impl Config {
    /// Lays the overlay with this name, or in this folder, over those that are chosen already.
    pub(crate) fn choose_overlay(&mut self, name: &str, inputs: &mut Inputs) -> Result<(), Problem> {
        let declared = self.declared_overlays.iter().find(|overlay| overlay.name == name);
        let (folder, span) = declared.map_or((path::typed(name), Span::NONE), |one| (one.folder.clone(), one.span));
        let wrong = |message: String| Problem::new(Code::Config, span, message);
        if inputs.files.kind(&folder) != Some(files::Kind::Folder) {
            inputs.asked.insert(folder.clone());
            let known = self.declared_overlays.iter().map(|overlay| overlay.name.as_str());
            return Err(match declared {
                Some(_) => wrong(format!("{} is no folder", quoted(&folder))),
                None => wrong(format!("{} is no overlay in oracle.toml, and no folder", quoted(name)))
                    .maybe_help(names::advice(name, known)),
            });
        }
        if let Some(problem) = self.hides_content(name, &folder, span) {
            return Err(problem);
        }
        if let Some(other) = self.overlays.iter().find(|one| holds(&one.folder, &folder) || holds(&folder, &one.folder))
        {
            return Err(wrong(format!("the overlays {} and {} share files", quoted(&other.name), quoted(name))));
        }

        let tables = self.tables.iter().map(|table| {
            let mut own = TableConfig { files: Patterns::literal(&path::join(&folder, &table.name)), ..table.clone() };
            // The folder says which table a page is for, and the page may still have the keys that say so elsewhere.
            for condition in &mut own.only {
                condition.values.clear();
            }
            own
        });
        self.overlays.push(Overlay { name: name.to_owned(), tables: tables.collect(), folder, span });
        Ok(())
    }

    /// Reports an overlay that has the game's own files in it, since those would not be read.
    pub(super) fn hides_content(&self, name: &str, folder: &str, span: Span) -> Option<Problem> {
        self.tables.iter().flat_map(|table| table.files.bases()).find(|base| holds(folder, base))?;
        let problem =
            Problem::new(Code::Config, span, format!("the overlay {} holds the game's own content", quoted(name)));
        Some(problem.help("give it a folder of its own, with a folder for each table in it"))
    }

    /// The layer that a file is in: 0 for the game's own content, and then one for each chosen overlay.
    /// None in an overlay that is not chosen.
    pub fn layer_of(&self, file: &str) -> Option<usize> {
        let has_file = |overlay: &Overlay| holds(&overlay.folder, file);
        match self.overlays.iter().position(has_file) {
            Some(position) => Some(position + 1),
            None => (!self.declared_overlays.iter().any(has_file)).then_some(0),
        }
    }

    /// How the tables read the files of a layer.
    pub fn tables_in(&self, layer: usize) -> &[TableConfig] {
        layer.checked_sub(1).map_or(&self.tables, |overlay| &self.overlays[overlay].tables)
    }

    /// The folder that holds a layer's tables.
    pub fn folder_of(&self, layer: usize) -> &str {
        layer.checked_sub(1).map_or(&self.content, |overlay| &self.overlays[overlay].folder)
    }
}
