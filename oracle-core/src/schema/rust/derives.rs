//! Which of our derives a type has, under whatever name they were imported.

use super::cfg;
use super::lookups::Reach;
use super::modules::{Declared, ModuleId, segments};
use super::scan::Scan;
use super::span_of;
use oracle_schema::model::Span;
use syn::Meta;
use syn::spanned::Spanned;

const STANDARD: [&str; 9] = ["Clone", "Copy", "Debug", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Derive {
    Component,
    Tag,
    Value,
}

#[derive(Clone, Default)]
pub(super) struct Derives {
    pub all: Vec<Derive>,
    /// The place of one that is in a `cfg_attr`.
    pub conditional: Option<Span>,
}

impl Derives {
    pub fn of(scan: &mut Scan, declared: &Declared) -> Self {
        let mut derives = Self::default();
        for (meta, is_conditional) in cfg::attributes_named(&declared.input.attrs, "derive") {
            let Meta::List(list) = meta else { continue };
            for written in cfg::arguments(&list) {
                let Some(derive) = identify(scan, declared.place.module, &segments(written.path())) else { continue };
                derives.all.push(derive);
                if is_conditional {
                    derives.conditional = Some(span_of(declared.place.file, written.span()));
                }
            }
        }
        derives
    }

    pub fn first(&self) -> Option<Derive> {
        self.all.first().copied()
    }
}

fn identify(scan: &mut Scan, module: ModuleId, path: &[String]) -> Option<Derive> {
    let name = path.last()?;
    let is_local = path.len() == 1
        || matches!(path[0].as_str(), "crate" | "self" | "super")
        || scan.modules[module].names.contains_key(&path[0]);
    if named(name).is_some() || STANDARD.contains(&name.as_str()) || !is_local {
        return named(name);
    }
    [Reach::Read, Reach::Unread]
        .into_iter()
        .find_map(|reach| scan.resolve(module, path, reach).outside().find_map(|path| named(path.last()?)))
}

fn named(name: &str) -> Option<Derive> {
    match name {
        "PrefabComponent" => Some(Derive::Component),
        "PrefabTag" => Some(Derive::Tag),
        "PrefabValue" => Some(Derive::Value),
        _ => None,
    }
}
