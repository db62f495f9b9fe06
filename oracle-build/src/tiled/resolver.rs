//! Loads the tilesets and templates that a map uses, each once.

use std::{collections::HashMap, rc::Rc, sync::Arc};

use tiled::Orientation;

use super::{
    Error, ErrorKind, Object, files,
    node::Node,
    object::Declared,
    properties::Budget,
    tileset::{Tileset, Tilesets, tile_of},
};

pub(super) struct Resolver<'a> {
    load: &'a mut dyn FnMut(&str) -> Result<String, String>,
    tilesets: HashMap<Arc<str>, Rc<Tileset>>,
    templates: HashMap<Arc<str>, Rc<Declared>>,
    budget: Budget,
}

impl<'a> Resolver<'a> {
    pub fn new(load: &'a mut dyn FnMut(&str) -> Result<String, String>) -> Self {
        Self { load, tilesets: HashMap::new(), templates: HashMap::new(), budget: Budget::default() }
    }

    pub fn with_budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    pub fn object(
        &mut self,
        node: &Node,
        tilesets: &Tilesets,
        offset: [f64; 2],
        orientation: Orientation,
    ) -> Result<Object, Error> {
        let template = self.template_of(node)?;
        Declared::read(node, tilesets, &mut self.budget)?.resolve(node, template.as_deref(), offset, orientation)
    }

    /// Counts what `count` such objects will copy, so that a map that is over the budget copies nothing.
    pub fn weigh(&mut self, node: &Node, tilesets: &Tilesets, count: usize) -> Result<(), Error> {
        let (template, tile) = (self.template_of(node)?, tile_of(node, tilesets)?);
        let size = Declared::copied_size(tile.as_ref(), template.as_deref());
        self.budget.spend(size.saturating_mul(count), &node.place_by("id"))
    }

    fn template_of(&mut self, node: &Node) -> Result<Option<Rc<Declared>>, Error> {
        node.string("template")?.map(|_| self.template(node.require("template")?)).transpose()
    }

    pub fn tilesets(&mut self, entries: Vec<&Node>) -> Result<Tilesets, Error> {
        let mut tilesets = Tilesets::new();
        for entry in entries {
            let first_gid = entry.require("firstgid")?.whole()?;
            let tileset = match entry.string("source")? {
                None => Rc::new(Tileset::read(entry, &mut self.budget)?),
                // The automapping tiles are built into Tiled, and are in no file.
                Some(source) if source.trim_start_matches("qrc").starts_with(":/") => Rc::default(),
                Some(_) => self.external_tileset(entry.require("source")?)?,
            };
            // An empty tileset shares its first gid with the next, which wins.
            tilesets.insert(first_gid, tileset);
        }
        Ok(tilesets)
    }

    fn external_tileset(&mut self, reference: &Node) -> Result<Rc<Tileset>, Error> {
        let file = files::target(reference)?;
        if let Some(tileset) = self.tilesets.get(&file) {
            return Ok(Rc::clone(tileset));
        }
        let text = self.text(&file, reference)?;
        let root = files::parse(&file, &text, "tileset")?;
        let tileset = Rc::new(Tileset::read(&root, &mut self.budget)?);
        self.tilesets.insert(Arc::clone(&file), Rc::clone(&tileset));
        Ok(tileset)
    }

    fn template(&mut self, reference: &Node) -> Result<Rc<Declared>, Error> {
        let file = files::target(reference)?;
        if let Some(template) = self.templates.get(&file) {
            return Ok(Rc::clone(template));
        }
        let text = self.text(&file, reference)?;
        let root = files::parse(&file, &text, "template")?;
        let object = root.require("object")?;
        // Tiled never writes such a chain, and refusing it rules out loops.
        if object.string("template")?.is_some() {
            let place = object.require("template")?.place();
            return Err(place.error(ErrorKind::Limit, "a template cannot use a template"));
        }
        let tilesets = self.tilesets(root.get("tileset")?.into_iter().collect())?;
        let template = Rc::new(Declared::read(object, &tilesets, &mut self.budget)?);
        self.templates.insert(Arc::clone(&file), Rc::clone(&template));
        Ok(template)
    }

    fn text(&mut self, file: &str, reference: &Node) -> Result<String, Error> {
        (self.load)(file).map_err(|reason| {
            let message = format!("cannot read `{file}`: {reason}");
            reference.place().error(ErrorKind::Unreadable, message)
        })
    }
}
