//! Reads Tiled maps into the records of `maps`, and keeps the objects that may be placements.

use crate::config::{Config, MAPS};
use crate::diagnostic::{Code, Problem};
use crate::files::Inputs;
use crate::read::{Authored, Found, Name};
use crate::source::{MAP_LIMIT, Source, Sources};
use crate::value::Node;
use foldhash::HashMap;
use oracle_schema::model::Span;
use oracle_syntax::tiled::{self, ErrorKind, Location, Object};
use std::sync::Arc;

/// A map that could be read.
pub struct Map {
    pub(super) id: Arc<str>,
    pub(super) path: String,
    /// The objects that have a class or a property. No other object can name a prefab.
    pub(super) objects: Vec<Object>,
    /// The numbers of the map's own source and of its tilesets' and templates', by their paths.
    files: HashMap<String, u32>,
}

/// Reads the map at `path`, and adds a record with no placements to `found`.
pub fn read(config: &Config, path: &str, inputs: &mut Inputs, sources: &mut Sources, found: &mut Found) -> Option<Map> {
    let Some((file, source)) = sources.load_up_to(inputs.files, path, MAP_LIMIT, &mut found.problems) else {
        found.incomplete.push(MAPS);
        return None;
    };
    let layer = config.layer_of(path).unwrap_or(0);
    let id = Name { text: config.tables_in(layer)[MAPS.0].default_id(path).into(), span: Span::new(file, 0..0) };
    let files = HashMap::from_iter([(path.to_owned(), file)]);
    let mut map = Map { id: id.text.clone(), path: path.to_owned(), objects: Vec::new(), files };
    let authored = Authored {
        yields: false,
        layer,
        value: Node::empty_message().value.at(id.span),
        id: id.clone(),
        parents: Vec::new(),
        aliases: Vec::new(),
        is_abstract: false,
        denies_abstract: false,
        in_page: None,
        is_keyed: false,
        has_wrong_parents: false,
        owner: None,
    };
    found.records.push((MAPS, authored));

    let mut objects = Vec::new();
    let mut keep = |object: Object| {
        if object.class.is_some() || !object.properties.is_empty() {
            objects.push(object);
        }
    };
    match tiled::read_objects(path, &source.text, &mut |path| map.load(path, inputs, sources), &mut keep) {
        Ok(()) => Some(Map { objects, ..map }),
        Err(error) => {
            let span = map.span(&error.location).or(id.span);
            found.problems.push(to_problem(error, span));
            None
        }
    }
}

impl Map {
    pub(super) fn span(&self, location: &Location) -> Span {
        match self.files.get(&*location.file) {
            Some(file) => Span::new(*file, location.range.clone()),
            None => Span::NONE,
        }
    }

    /// Returns the text of a tileset or a template, and records the file as an input.
    fn load(&mut self, path: &str, inputs: &mut Inputs, sources: &mut Sources) -> Result<String, String> {
        if let Some(file) = self.files.get(path) {
            return Ok(sources[*file].text.clone());
        }
        inputs.kind(path);
        let (source, error) = Source::read(inputs.files, path, MAP_LIMIT);
        if let Some(error) = error {
            return Err(error.message);
        }
        let text = source.text.clone();
        self.files.insert(path.to_owned(), sources.add(source));
        Ok(text)
    }
}

pub(super) fn to_problem(error: tiled::Error, span: Span) -> Problem {
    let code = match error.kind {
        ErrorKind::Syntax => Code::Syntax,
        ErrorKind::Limit => Code::Limit,
        ErrorKind::Unreadable => Code::Unreadable,
    };
    Problem::new(code, span, error.message)
}
