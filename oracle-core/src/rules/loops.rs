//! `acyclic` on a reference to records. An edit searches only from the records whose links it changed.

use super::found::place_of;
use super::structure::FieldId;
use crate::diagnostic::Problems;
use crate::graph;
use crate::model::Model;
use crate::resolve::{ByKey, Key};
use crate::schema::Holders;
use crate::value::Node;
use foldhash::HashMap;
use oracle_schema::model::{Span, Type};
use rayon::prelude::*;

/// The loops through one field.
#[derive(Default)]
pub(crate) struct Loops {
    /// The records that each one leads to, each with where that is written.
    links: ByKey<Vec<(Key, Span)>>,
    /// If there are loops, the records that the last search reached. Every loop lies among them.
    searched: Vec<Key>,
    pub problems: Problems,
}

impl Loops {
    /// `keys` are the records that may have changed. `holders` are the messages that hold `field`.
    pub fn update(&mut self, model: &Model, field: FieldId, holders: &Holders, keys: &[Key]) {
        let holds_field = |key: &&Key| holders.contains(model.catalog.tables[key.table().0].message);
        let links = keys.par_iter().with_min_len(256).filter(holds_field).map(|&key| {
            let mut walk = Walk { model, field, holders, links: Vec::new() };
            if let Some(record) = model.tables.record(key).filter(|record| !record.is_abstract) {
                walk.value(&model.catalog.tables[key.table().0].ty, &record.value, record.id.span, false);
            }
            (key, walk.links)
        });
        let (mut starts, mut has_moved) = (Vec::new(), false);
        for (key, links) in links.collect::<Vec<_>>() {
            let old = self.links.list(key);
            if !old.iter().map(|(target, _)| target).eq(links.iter().map(|(target, _)| target)) {
                starts.push(key);
            }
            if old != links {
                has_moved = true;
                *self.links.get_mut(key) = links;
            }
        }
        if !starts.is_empty() || has_moved && !self.problems.is_empty() {
            starts.append(&mut self.searched);
            self.search(model, field, starts);
        }
    }

    fn search(&mut self, model: &Model, field: FieldId, mut keys: Vec<Key>) {
        keys.sort_unstable();
        keys.dedup();
        let mut positions: HashMap<_, _> = keys.iter().copied().zip(0..).collect();
        let mut edges = Vec::new();
        while let Some(&key) = keys.get(edges.len()) {
            let own = self.links.list(key).iter().map(|&(target, span)| {
                let position = positions.entry(target).or_insert_with(|| {
                    keys.push(target);
                    keys.len() - 1
                });
                (*position, span)
            });
            edges.push(own.collect::<Vec<_>>());
        }

        let id = |position: usize| model.tables.record(keys[position]).map_or("", |record| &*record.id.text);
        let what = format!("`{}` goes round", model.catalog.schema[field.0].fields[field.1].name);
        let cycles = graph::sort(&mut edges, |position| (id(position), keys[position].table()), drop).cycles;
        self.problems = cycles.iter().map(|cycle| graph::cycle_problem(&what, cycle, id)).collect();
        if !cycles.is_empty() {
            self.searched = keys;
        }
    }
}

/// Finds the values of one field in a record.
struct Walk<'a> {
    model: &'a Model,
    field: FieldId,
    holders: &'a Holders,
    links: Vec<(Key, Span)>,
}

impl Walk<'_> {
    fn value(&mut self, ty: &Type, node: &Node, outer: Span, is_of_field: bool) {
        let Model { catalog, tables, .. } = self.model;
        let place = place_of(node, outer);
        match ty.present() {
            Type::Ref(reference) if is_of_field => {
                self.links.extend(tables.target(catalog, reference, node).map(|target| (target.key, place)));
            }
            Type::List(inner) | Type::Array(inner, _) => {
                for element in node.elements() {
                    self.value(inner, element, place, is_of_field);
                }
            }
            Type::Map(key_type, value_type) => {
                for (key, value) in node.entries().iter().filter(|(_, value)| !value.is_null()) {
                    self.value(key_type, key, place, is_of_field);
                    self.value(value_type, value, place, is_of_field);
                }
            }
            Type::Message(id) => {
                for (position, value) in node.fields().into_iter().flat_map(|fields| fields.iter()) {
                    let (field, is_wanted) = (&catalog.schema[*id].fields[position], (*id, position) == self.field);
                    if is_wanted || self.holders.is_in(field) {
                        self.value(&field.ty, value, place, is_wanted);
                    }
                }
            }
            _ => {}
        }
    }
}
