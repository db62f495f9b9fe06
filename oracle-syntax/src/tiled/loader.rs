//! Loads the tilesets and templates that a map uses, each once.

use std::{collections::HashMap, rc::Rc, sync::Arc};

use super::document::Document;
use super::error::{Error, ErrorKind};
use super::node::Node;
use super::object::Declared;
use super::properties::Budget;
use super::tileset::{Tileset, Tilesets};
use super::{json, xml};
use crate::path;

/// Returns the text of the file at a path, or the reason why it cannot be read.
pub(super) type Load<'a> = dyn FnMut(&str) -> Result<String, String> + 'a;

pub(super) struct Loader<'a> {
    load: &'a mut Load<'a>,
    tilesets: HashMap<Arc<str>, Rc<Tileset>>,
    templates: HashMap<Arc<str>, Rc<Declared>>,
    /// The map shares one budget with all the files that it uses.
    pub budget: Budget,
}

impl<'a> Loader<'a> {
    pub fn new(load: &'a mut Load<'a>) -> Self {
        let budget = Budget::default();
        Self { load, tilesets: HashMap::new(), templates: HashMap::new(), budget }
    }

    /// Reads the tilesets that a map or a template lists.
    pub fn tilesets<'n>(&mut self, entries: impl Iterator<Item = Node<'n>>) -> Result<Tilesets, Error> {
        let mut tilesets = Tilesets::default();
        for entry in entries {
            let first_gid = entry.require("firstgid")?.as_integer()?;
            let tileset = match entry.scalar("source")? {
                None => Rc::new(Tileset::read(entry, &mut self.budget)?),
                Some(source) if is_built_in(source.as_text()?) => Rc::default(),
                Some(source) => self.external_tileset(source)?,
            };
            tilesets.insert(first_gid, tileset);
        }
        Ok(tilesets)
    }

    fn external_tileset(&mut self, reference: Node) -> Result<Rc<Tileset>, Error> {
        let file = resolve_path(reference)?;
        if let Some(tileset) = self.tilesets.get(&file) {
            return Ok(Rc::clone(tileset));
        }
        let document = self.parse(&file, reference)?;
        let root = Node::root(&document, "tileset")?;
        let tileset = Rc::new(Tileset::read(root, &mut self.budget)?);
        self.tilesets.insert(file, Rc::clone(&tileset));
        Ok(tileset)
    }

    /// Returns the object of the template that `instance` names, if it names one.
    pub fn template_of(&mut self, instance: Node) -> Result<Option<Rc<Declared>>, Error> {
        let Some(reference) = instance.scalar("template")? else {
            return Ok(None);
        };
        let file = resolve_path(reference)?;
        if let Some(template) = self.templates.get(&file) {
            return Ok(Some(Rc::clone(template)));
        }
        let document = self.parse(&file, reference)?;
        let root = Node::root(&document, "template")?;
        let Some(object) = root.child("object")? else {
            return Err(root.invalid("`object` is missing"));
        };
        // Tiled never writes such a chain, and refusing it rules out loops.
        if let Some(chained) = object.scalar("template")? {
            let message = "a template cannot use a template";
            return Err(chained.location().error(ErrorKind::Limit, message));
        }
        let tilesets = self.tilesets(root.child("tileset")?.into_iter())?;
        let template = Rc::new(Declared::read(object, &tilesets, &mut self.budget)?);
        self.templates.insert(file, Rc::clone(&template));
        Ok(Some(template))
    }

    /// The text decides the format, because Tiled also saves these files as `.xml` and `.json`.
    fn parse(&mut self, file: &Arc<str>, reference: Node) -> Result<Document, Error> {
        match (self.load)(file) {
            Ok(text) if text.trim_start().starts_with('<') => xml::parse(file, &text),
            Ok(text) => json::parse(file, &text),
            Err(reason) => Err(unreadable(reference, file, &reason)),
        }
    }
}

/// The tileset for automapping is built into Tiled, and has no file.
fn is_built_in(source: &str) -> bool {
    source.trim_start_matches("qrc").starts_with(":/")
}

/// Returns the path of the file that `reference` names.
fn resolve_path(reference: Node) -> Result<Arc<str>, Error> {
    let written = reference.as_text()?;
    match path_from(&reference.location().file, written) {
        Some(path) => Ok(path.into()),
        None => Err(unreadable(reference, written, "the path must be relative")),
    }
}

/// Resolves a path that is written in `file`, as Tiled does: from the folder of that file.
/// Returns `None` for an absolute path or a URL.
pub fn path_from(file: &str, written: &str) -> Option<String> {
    let relative = written.replace('\\', "/");
    if relative.starts_with('/') || relative.contains(":/") {
        return None;
    }
    let (folder, _) = file.rsplit_once('/').unwrap_or_default();
    Some(path::clean(&path::join(folder, &relative)))
}

fn unreadable(reference: Node, file: &str, reason: &str) -> Error {
    let message = format!("cannot read `{file}`: {reason}");
    reference.location().error(ErrorKind::Unreadable, message)
}
