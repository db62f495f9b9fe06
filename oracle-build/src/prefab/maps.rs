//! Tiled files to the records of `maps`, and to objects that may yet be placements.

use crate::diagnostic::{Code, Problem, Problems};
use crate::files::{Inputs, path};
use crate::read::{Authored, AuthoredTable, Name};
use crate::source::{MAP_LIMIT, Source, Sources};
use crate::tiled::{self, ErrorKind, Place};
use crate::value::Node;
use foldhash::HashMap;
use oracle_schema::model::Span;
use std::sync::Arc;

pub(crate) use super::placement::place;

#[derive(Default)]
pub(crate) struct Maps {
    pub(super) objects: Vec<(Arc<str>, Vec<tiled::Object>)>,
    /// The sources of the maps, tilesets and templates, by path.
    files: HashMap<String, u32>,
}

impl Maps {
    pub(super) fn span(&self, place: &Place) -> Span {
        self.files.get(&*place.file).map_or(Span::NONE, |file| Span::new(*file, place.range.clone()))
    }
}

pub(crate) fn read(
    paths: &[String],
    table: &mut AuthoredTable,
    inputs: &mut Inputs,
    sources: &mut Sources,
    problems: &mut Problems,
) -> Maps {
    let mut maps = Maps::default();
    for map in paths {
        let id = path::stem(map);
        let Some((file, source)) = sources.load_up_to(inputs.files, map, MAP_LIMIT, problems) else {
            table.absent.unreadable.insert(id.to_owned());
            continue;
        };
        maps.files.insert(map.clone(), file);
        let mut load = |path: &str| {
            if let Some(file) = maps.files.get(path) {
                return Ok(sources[*file].text.clone());
            }
            inputs.kind(path);
            let (source, flaw) = Source::read(inputs.files, path, MAP_LIMIT);
            let text = flaw.map_or_else(|| Ok(source.text.clone()), |flaw| Err(flaw.message))?;
            maps.files.insert(path.to_owned(), sources.add(source));
            Ok(text)
        };
        let id = Name { text: id.into(), span: Span::new(file, 0..0) };
        match tiled::read_objects(map, &source.text, &mut load) {
            Ok(objects) => maps.objects.push((id.text.clone(), objects)),
            Err(error) => {
                let code = match error.kind {
                    ErrorKind::Syntax => Code::Syntax,
                    ErrorKind::Limit => Code::Limit,
                    ErrorKind::Unreadable => Code::Unreadable,
                };
                problems.push(Problem::new(code, maps.span(&error.place).or(id.span), error.message));
            }
        }
        let (parents, aliases, value) = (Vec::new(), Vec::new(), Node::empty_message().value.at(id.span));
        table.records.push(Authored {
            id,
            parents,
            aliases,
            is_abstract: false,
            has_wrong_parents: false,
            owner: None,
            value,
        });
    }
    maps
}
