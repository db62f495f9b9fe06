//! The columns of a grid: those of an exported sheet, the parents, and each number in a vector or a map.

use crate::bakery::change::Step;
use crate::bakery::fields;
use crate::bakery::refusal::Refusal;
use crate::bakery::snapshot::has_heirs;
use crate::sheets::{self, Cell};
use oracle_core::Severity;
use oracle_core::check::Checker;
use oracle_core::config::PREFABS;
use oracle_core::diagnostic::quoted;
use oracle_core::model::Model;
use oracle_core::prefab::registry::{routes_of, types_of};
use oracle_core::read::sheet::typed_cell;
use oracle_core::resolve::Record;
use oracle_core::schema::builtin::prefab;
use oracle_core::value::Node;
use oracle_schema::model::{Field, Span, TableId, Type};
use rayon::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A grid starts with at most this many columns.
const MAX_USUAL: usize = 30;
/// A map with more keys than this gets no column for each.
const MAX_MAP_KEYS: usize = 64;
const USUAL_FOR_PREFABS: [&str; 9] =
    ["displayName", "inherits", "category", "type", "variantId", "tags", "poolSize", "maxPoolSize", "prewarmOnLoad"];

pub(in crate::bakery) struct Columns(pub(super) Vec<Column>);

#[derive(Clone)]
pub(in crate::bakery) struct Column {
    /// As in `components.Health.max`.
    pub key: String,
    pub path: Vec<Step>,
    /// The innermost field on the path, with the type of the cell.
    pub field: Field,
    pub(super) part: Part,
    /// The positions of the fields on the path.
    positions: Vec<usize>,
    default: Option<Node>,
    /// Whether it is a prefab's `type`, which the compiler gives its full name.
    is_pool_type: bool,
}

/// What a column shows of its field.
#[derive(Clone)]
pub(super) enum Part {
    Whole,
    Axis(usize),
    Entry(Node),
    /// The record's parents, which are in no field.
    Parents,
}

impl Columns {
    pub(super) fn of(model: &Model, table: TableId) -> Self {
        let (schema, mut all) = (&model.catalog.tables[table.0], Vec::new());
        for own in sheets::columns::of(model, table, None) {
            let Some((&last, outer)) = own.positions.split_last() else { continue };
            if outer.is_empty() && schema.id_field == Some(last) && *own.field.ty.present() == Type::Text {
                continue;
            }
            let mut holder = schema.message;
            for position in outer {
                if let Type::Message(inner) = model.catalog.schema[holder].fields[*position].ty.present() {
                    holder = *inner;
                }
            }
            let column = Column {
                key: own.heading(),
                path: own.keys.iter().copied().map(Step::from).collect(),
                field: own.field.clone(),
                part: Part::Whole,
                default: fields::default(model, holder, last).cloned(),
                is_pool_type: table == PREFABS && own.positions == [prefab::TYPE],
                positions: own.positions,
            };
            let parts = column.parts(model, table);
            all.push(column);
            all.extend(parts);
        }
        if model.catalog.field(schema.message, "inherits").is_none() {
            let field = Field::new("inherits", Type::id_of(table).list());
            let (key, path) = ("inherits".to_owned(), vec!["inherits".into()]);
            let after_title = usize::from(all.first().is_some_and(Column::is_title));
            all.insert(
                after_title,
                Column { key, path, field, part: Part::Parents, positions: vec![], default: None, is_pool_type: false },
            );
        }
        Self(all)
    }

    pub fn find(&self, key: &str) -> Result<&Column, Refusal> {
        let found = self.0.iter().find(|column| column.key == key);
        found.ok_or_else(|| Refusal::Missing(format!("there is no column {}", quoted(key))))
    }

    /// `keys` are joined by commas.
    pub(super) fn chosen(&self, keys: &str) -> Result<Vec<&Column>, Refusal> {
        keys.split(',').filter(|key| !key.is_empty()).map(|key| self.find(key)).collect()
    }

    pub(super) fn describe(&self, model: &Model, table: TableId) -> Value {
        let (config, schema) = (&model.catalog.config.tables[table.0], &model.catalog.tables[table.0]);
        let records = || model.tables[table].records().chain(model.tables[table].abstracts());
        let (mut described, mut usual) = (Vec::new(), 0);
        for column in &self.0 {
            let is_usual = match column.part {
                _ if table == PREFABS => USUAL_FOR_PREFABS.contains(&column.key.as_str()),
                Part::Whole => usual < MAX_USUAL,
                Part::Parents => has_heirs(model, table),
                Part::Axis(_) | Part::Entry(_) => false,
            };
            usual += usize::from(is_usual);
            let is_top = matches!(column.part, Part::Whole) && column.positions.len() == 1;
            let is_key = is_top && schema.key_field == Some(column.positions[0]);
            let is_unique = is_key || is_top && column.field.rules.unique && column.is_scalar();
            // A new record is offered the number after the highest.
            let highest = || records().filter_map(|record| column.value(record)??.int()).max().unwrap_or(0);
            let is_whole_number = matches!(column.field.ty.present(), Type::Int(_));
            let next = (is_unique && is_whole_number).then(|| highest().saturating_add(1).to_string());
            described.push(json!({
                "key": column.key, "doc": column.field.doc, "type": fields::describe(model, &column.field.ty),
                "usual": is_usual, "title": column.is_title(), "unique": is_unique, "next": next,
                "required": is_key || is_top && column.field.rules.required && column.default.is_none(),
                "plots": column.is_plottable(), "part": matches!(column.part, Part::Axis(_) | Part::Entry(_)),
            }));
        }
        let name = |part: &str| {
            let field = model.catalog.field(schema.message, part);
            field.map_or(part, |field| &model.catalog.schema[schema.message].fields[field].json_name).to_owned()
        };
        let id_parts: Vec<_> = config.id_parts.iter().map(|part| name(&part.value)).collect();
        json!({ "columns": described, "idParts": id_parts, "single": config.single })
    }
}

impl Column {
    /// The columns for each axis of a vector, or for each key of a map of numbers.
    fn parts(&self, model: &Model, table: TableId) -> Vec<Self> {
        let part = |name: &str, step: Step, ty: Type, part| Self {
            key: format!("{}.{name}", self.key),
            path: [&self.path[..], &[step]].concat(),
            field: Field { ty, ..self.field.clone() },
            part,
            ..self.clone()
        };
        let mut parts = Vec::new();
        match self.field.ty.present() {
            ty @ Type::Array(of, length) => {
                for (position, axis) in ty.axes().into_iter().flatten().take(*length).enumerate() {
                    parts.push(part(axis, Step::Position(position), (**of).clone(), Part::Axis(position)));
                }
            }
            ty @ Type::Map(_, of) if matches!(of.present(), Type::Int(_) | Type::F32 | Type::F64) => {
                let keys = self.map_keys(model, table);
                let names: BTreeMap<_, _> = keys.into_iter().map(|key| (fields::key(model, ty, key), key)).collect();
                for (name, key) in names.into_iter().filter(|(name, _)| !name.contains(',')) {
                    let ty = of.present().clone().optional();
                    parts.push(part(&name, name.as_str().into(), ty, Part::Entry(key.clone())));
                }
            }
            _ => {}
        }
        parts
    }

    /// The keys that the table's records have in this map, or none if they are too many.
    fn map_keys<'a>(&'a self, model: &'a Model, table: TableId) -> Vec<&'a Node> {
        let add = |mut keys: Vec<&'a Node>, key: &'a Node| {
            if keys.len() <= MAX_MAP_KEYS && !keys.contains(&key) {
                keys.push(key);
            }
            keys
        };
        let records = &model.tables[table];
        let all = records.keys().par_iter().chain(records.abstract_keys());
        let entries = all.flat_map_iter(|key| self.value(&records[*key]).flatten().map_or(&[][..], Node::entries));
        let found = entries.fold(Vec::new, |keys, (key, _)| add(keys, key));
        let keys = found.reduce(Vec::new, |keys, more| more.into_iter().fold(keys, add));
        if keys.len() > MAX_MAP_KEYS { Vec::new() } else { keys }
    }

    fn is_title(&self) -> bool {
        ["displayName", "name", "title"].contains(&self.key.as_str()) && *self.field.ty.present() == Type::Text
    }

    fn is_scalar(&self) -> bool {
        !matches!(self.field.ty.present(), Type::List(_) | Type::Array(..) | Type::Map(..) | Type::Message(_))
    }

    pub(super) fn is_plottable(&self) -> bool {
        let ty = self.field.ty.present();
        matches!(ty, Type::Int(_) | Type::F32 | Type::F64 | Type::Duration | Type::Enum(_) | Type::Bool)
    }

    /// None if what holds the value is absent, and else the value if there is one.
    pub(super) fn value<'a>(&'a self, record: &'a Record) -> Option<Option<&'a Node>> {
        let (last, outer) = self.positions.split_last()?;
        let holder = outer.iter().try_fold(&record.value, |node, position| node.get(*position))?;
        // An abstract record is not given its defaults.
        let node = holder.get(*last).or(self.default.as_ref().filter(|_| record.is_abstract));
        Some(match &self.part {
            Part::Axis(position) => node?.elements().get(*position),
            Part::Entry(key) => node?.entries().iter().find(|(own, _)| own == key).map(|(_, value)| value),
            Part::Whole | Part::Parents => node,
        })
    }

    /// The other arm that the record has set, of a oneof on the way to this column.
    pub(super) fn rival_arm(&self, model: &Model, table: TableId, record: &Record) -> Option<String> {
        let (mut message, mut node) = (model.catalog.tables[table.0].message, &record.value);
        for &position in &self.positions {
            let fields = &model.catalog.schema[message].fields;
            let is_rival = |other: &usize| {
                *other != position && fields[*other].oneof.is_some() && fields[*other].oneof == fields[position].oneof
            };
            if let Some(rival) = node.fields()?.iter().map(|(other, _)| other).find(is_rival) {
                return Some(fields[rival].json_name.clone());
            }
            let Type::Message(inner) = fields[position].ty.present() else { break };
            (message, node) = (*inner, node.get(position)?);
        }
        None
    }

    pub(super) fn cell(&self, model: &Model, record: &Record) -> Cell {
        if let Part::Parents = self.part {
            return Cell::spelling(&self.field.ty, record.parents.iter().map(|parent| &*parent.text).collect());
        }
        if self.is_pool_type
            && let Some(name) = short_type(model, &record.value)
        {
            return Cell::Text(name.to_owned());
        }
        self.value(record).map_or(Cell::Empty, |node| Cell::of(model, &self.field.ty, node))
    }

    /// What `text` means in this column: the value as a page would have it, and the cell as the grid would show it.
    pub fn read(&self, model: &Model, text: &str) -> Result<(Value, Cell), String> {
        if text.trim().is_empty() {
            return Ok((Value::Null, Cell::Empty));
        }
        let (ty, mut problems) = (&self.field.ty, Vec::new());
        let tree = typed_cell(&model.catalog, ty, text).map_err(|problem| problem.sentence())?;
        let node = Checker::new(&model.catalog, false, &mut problems).for_record(true).field(&self.field, &tree);
        if let Some(problem) = problems.into_iter().find(|problem| problem.severity == Some(Severity::Error)) {
            return Err(problem.sentence());
        }
        if node.as_ref().is_some_and(Node::has_operators) {
            return Err("a cell takes the value itself; write operators such as `$add` in the file's source".to_owned());
        }
        Ok((fields::written(model, ty, node.as_ref()), Cell::of(model, ty, node.as_ref())))
    }
}

/// A prefab's type as authors write it, such as `enemy` for `ENTITY_TYPE_ENEMY`.
fn short_type<'a>(model: &'a Model, value: &Node) -> Option<&'a str> {
    let mut routes = routes_of(&model.registry, value.get(prefab::CATEGORY)?.ordinal()?);
    let types = routes.find_map(|route| types_of(&model.catalog, route))?;
    let ordinal = model.catalog.enum_ordinal(types, value.text_of(prefab::TYPE)?, Span::NONE).ok()?;
    Some(&model.catalog.enum_spellings(types)[ordinal])
}
