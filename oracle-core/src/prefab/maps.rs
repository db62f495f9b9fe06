//! Reads Tiled maps into the records of `maps`, and keeps the objects that may be placements.

use crate::config::{Config, MAPS};
use crate::diagnostic::{Code, Problem, Problems};
use crate::files::Inputs;
use crate::read::{Authored, AuthoredTable, Name};
use crate::source::{MAP_LIMIT, Source, Sources};
use crate::value::Node;
use foldhash::HashMap;
use oracle_schema::model::Span;
use oracle_syntax::tiled::{self, ErrorKind, Object, Place};
use std::sync::Arc;

/// The maps that could be read.
#[derive(Default)]
pub struct Maps {
    pub(super) maps: Vec<Map>,
    /// The source of each map, tileset and template, by its path.
    files: HashMap<String, u32>,
}

pub(super) struct Map {
    pub id: Arc<str>,
    pub path: String,
    /// The objects that have a class or a property. No other object can name a prefab.
    pub objects: Vec<Object>,
}

/// Reads the maps at `paths`, and adds a record with no placements to `table` for each.
pub fn read(
    config: &Config,
    paths: &[String],
    table: &mut AuthoredTable,
    inputs: &mut Inputs,
    sources: &mut Sources,
    problems: &mut Problems,
) -> Maps {
    let mut maps = Maps::default();
    for path in paths {
        let id = config.tables[MAPS.0].default_id(path);
        let loaded = sources.load_up_to(inputs.files, path, MAP_LIMIT, problems);
        let Some((file, source)) = loaded else {
            table.absent.unreadable.insert(id.to_owned());
            continue;
        };
        maps.files.insert(path.clone(), file);
        let id = Name { text: id.into(), span: Span::new(file, 0..0) };

        let mut objects = Vec::new();
        let mut keep = |object: Object| {
            if object.class.is_some() || !object.properties.is_empty() {
                objects.push(object);
            }
        };
        let mut load = |path: &str| maps.load(path, inputs, sources);
        match tiled::read_objects(path, &source.text, &mut load, &mut keep) {
            Ok(()) => maps.maps.push(Map { id: id.text.clone(), path: path.clone(), objects }),
            Err(error) => {
                let span = maps.span(&error.place).or(id.span);
                problems.push(to_problem(error, span));
            }
        }

        table.records.push(Authored {
            value: Node::empty_message().value.at(id.span),
            id,
            parents: Vec::new(),
            aliases: Vec::new(),
            is_abstract: false,
            is_keyed: false,
            has_wrong_parents: false,
            owner: None,
        });
    }
    maps
}

impl Maps {
    pub(super) fn span(&self, place: &Place) -> Span {
        match self.files.get(&*place.file) {
            Some(file) => Span::new(*file, place.range.clone()),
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
