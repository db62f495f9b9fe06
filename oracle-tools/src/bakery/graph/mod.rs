//! References as a graph: between the records of a table, or between the elements of one record.

mod elements;
mod records;

use super::list::Listing;
use super::refusal::Refusal;
use super::snapshot::{self, Snapshot};
use foldhash::HashSet;
use oracle_core::model::Model;
use oracle_core::resolve::Key;
use oracle_schema::model::{Field, TableId, Type};
use serde::Serialize;
use serde_json::{Value, json};

/// A larger graph is cut off, since nobody could read it.
const MAX_NODES: usize = 300;
/// The name of the graph of one record's elements. No field has it.
const ELEMENTS: &str = ".";
const INHERITS: &str = "inherits";

#[derive(Default, Serialize)]
struct Graph {
    nodes: Vec<Vertex>,
    /// The positions of the node that has a reference and of the node that it names, and a label.
    edges: Vec<(usize, usize, String)>,
    /// How many nodes are left out.
    more: usize,
}

#[derive(Serialize)]
struct Vertex {
    id: String,
    title: String,
    /// None for an element of a list.
    table: Option<String>,
}

impl Vertex {
    fn of(model: &Model, key: Key) -> Self {
        let (table, record) = (key.table(), &model.tables[key.table()][key]);
        let title = model.title(table, record, None).to_owned();
        Self { id: record.id.text.to_string(), title, table: Some(model.catalog.table_name(table).to_owned()) }
    }
}

/// A graph that a table can be drawn as.
struct Choice<'a> {
    name: &'a str,
    /// The position of the field that has the references.
    field: Option<usize>,
    /// Whether a record needs those that it names, as with a recipe, so that they come first.
    needs: bool,
}

impl Snapshot {
    /// The graph `via` of the records that match, or the part of it that the record `id` is connected to.
    pub fn graph(&self, listing: &Listing) -> Result<Value, Refusal> {
        let model = self.partial_model()?;
        let table = snapshot::table(model, &listing.table)?;
        let choices = choices(model, table);
        let chosen = choices.iter().find(|choice| choice.name == listing.via).or(choices.first());
        let id = snapshot::find(model, table, &listing.id).ok().map(|record| &*record.id.text);
        let (focus, order) = (id.and_then(|id| model.tables[table].key(id)), self.order(listing)?);
        let (graph, focus) = match chosen {
            Some(choice) if choice.name == ELEMENTS => {
                let focus = focus.filter(|key| order.contains(key)).or(order.first().copied());
                (focus.map(|key| elements::graph(model, key)).unwrap_or_default(), focus)
            }
            Some(choice) => (records::graph(model, table, choice.field, focus, &order), focus),
            None => (Graph::default(), None),
        };
        Ok(json!({
            "choices": choices.iter().map(|choice| choice.name).collect::<Vec<_>>(),
            "via": chosen.map(|choice| choice.name), "needs": chosen.is_some_and(|choice| choice.needs),
            "focus": focus.map(|key| &*model.tables[table][key].id.text),
            "nodes": graph.nodes, "edges": graph.edges, "more": graph.more,
        }))
    }
}

/// Whether the table's records can hold references to their own elements, as a dialogue does.
pub(super) fn has_elements(model: &Model, table: TableId) -> bool {
    let fields = &model.catalog.schema[model.catalog.tables[table.0].message].fields;
    let mut references = fields.iter().filter(|field| is_kept(field)).flat_map(|field| references_in(model, field));
    references.any(|field| field.ty.reference().is_some_and(|reference| reference.list.is_some()))
}

/// Whether authors write the field and records keep it, unlike an instruction such as a prefab's `patch`.
fn is_kept(field: &Field) -> bool {
    field.writable && (field.stored || field.exported)
}

/// The likeliest comes first: a dialogue, then references within the table, then the parents, and then the rest.
fn choices(model: &Model, table: TableId) -> Vec<Choice<'_>> {
    let (mut within, mut others) = (Vec::new(), Vec::new());
    if has_elements(model, table) {
        within.push(Choice { name: ELEMENTS, field: None, needs: false });
    }
    for (position, field) in model.catalog.schema[model.catalog.tables[table.0].message].fields.iter().enumerate() {
        let inner = references_in(model, field);
        let tables: Vec<_> = inner.iter().filter_map(|one| one.ty.reference()).flat_map(|one| &one.tables).collect();
        if tables.is_empty() || !is_kept(field) {
            continue;
        }
        let needs = inner.iter().any(|one| one.rules.acyclic);
        let choice = Choice { name: &field.json_name, field: Some(position), needs };
        if tables.contains(&&table) { within.push(choice) } else { others.push(choice) }
    }
    if snapshot::has_heirs(model, table) {
        // Most prefabs have parents, and few have attachments.
        let position = if table == oracle_core::config::PREFABS { 0 } else { within.len() };
        within.insert(position, Choice { name: INHERITS, field: None, needs: true });
    }
    within.extend(others);
    within
}

/// The fields that hold references, among `field` and all that it can hold.
fn references_in<'a>(model: &'a Model, field: &'a Field) -> Vec<&'a Field> {
    let (mut found, mut waiting, mut seen) = (Vec::new(), vec![field], HashSet::default());
    while let Some(field) = waiting.pop() {
        match field.ty.leaf() {
            Type::Ref(_) => found.push(field),
            Type::Message(id) if seen.insert(*id) => waiting.extend(&model.catalog.schema[*id].fields),
            _ => {}
        }
    }
    found
}
