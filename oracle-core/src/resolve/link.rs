//! Checking references. It looks at values as they were written, so each is reported once.

use super::{Record, Tables};
use crate::config::TAGS;
use crate::diagnostic::{Code, Help, Problem, Problems, quoted};
use crate::schema::Catalog;
use crate::value::{Change, Node, Value};
use foldhash::HashMap;
use oracle_schema::model::{Field, MessageId, Reference, Span, TableId, Type};
use oracle_syntax::names::Suggester;

/// A value that must be the path of a file.
pub struct AssetUse {
    pub path: Node,
    pub key_path: String,
    /// `table/id`.
    pub record: String,
}

pub struct Linker<'a> {
    catalog: &'a Catalog,
    tables: &'a Tables,
    /// What a reference may have meant, for each table and each field that it is looked up by.
    names: HashMap<(TableId, Option<usize>), Suggester<'a>>,
}

#[derive(Default)]
pub struct Linked {
    pub problems: Problems,
    pub assets: Vec<AssetUse>,
}

impl Linked {
    pub fn append(&mut self, mut other: Self) {
        self.problems.append(&mut other.problems);
        self.assets.append(&mut other.assets);
    }
}

/// The fields that lead to a value.
struct Trail<'a>(&'a Field, Option<&'a Trail<'a>>);

impl Trail<'_> {
    fn path(&self) -> String {
        self.1.map_or(self.0.name.clone(), |outer| format!("{}.{}", outer.path(), self.0.name))
    }
}

impl<'a> Linker<'a> {
    pub fn new(catalog: &'a Catalog, tables: &'a Tables) -> Self {
        let lookups = catalog.table_ids().flat_map(|table| {
            catalog.lookup_fields(table).into_iter().map(Some).chain([None]).map(move |field| (table, field))
        });
        let names = lookups.map(|(table, field)| {
            let name =
                move |record: &'a Record| field.map_or(Some(&*record.id.text), |field| record.value.text_of(field));
            ((table, field), Suggester::new(move || tables[table].records.iter().filter_map(name).collect()))
        });
        Self { catalog, tables, names: names.collect() }
    }

    /// Checks a message's value, which belongs to the record `table/id`.
    pub fn check(&self, message: MessageId, value: &Node, table: &str, id: &str) -> Linked {
        let mut linked = Linked::default();
        self.message(message, value, None, &mut linked);
        linked.problems.iter_mut().for_each(|problem| problem.set_record(table, id));
        linked.assets.iter_mut().for_each(|asset| asset.record = format!("{table}/{id}"));
        linked
    }

    pub fn nearest(&self, table: TableId, name: &str) -> Option<&'a str> {
        self.names[&(table, None)].nearest(name)
    }

    fn message(&self, message: MessageId, value: &Node, outer: Option<&Trail>, linked: &mut Linked) {
        let fields = &self.catalog.schema[message].fields;
        for (position, node) in value.fields().into_iter().flat_map(|fields| fields.iter()) {
            self.value(&fields[position].ty, node, &Trail(&fields[position], outer), linked);
        }
    }

    fn value(&self, ty: &Type, node: &Node, trail: &Trail, linked: &mut Linked) {
        match (ty, &node.value) {
            (_, Value::Null | Value::Invalid) => {}
            // As in protobuf, zero in a field that need not be set means that it is not.
            (Type::Optional(inner), _) if inner.reference().is_some() && node.int() == Some(0) => {}
            (Type::Ref(reference), _) if reference.weak && node.int() == Some(0) => {}
            (Type::Optional(inner), _) => self.value(inner, node, trail, linked),
            (Type::Message(id), _) => self.message(*id, node, Some(trail), linked),
            (Type::List(inner), Value::Computed(computed)) => {
                for operator in &computed.operators {
                    let Change::List { added, .. } = &operator.change else { continue };
                    for element in added {
                        self.value(inner, element, trail, linked);
                    }
                }
            }
            (Type::List(inner) | Type::Array(inner, _), _) => {
                for element in node.elements() {
                    self.value(inner, element, trail, linked);
                }
            }
            (Type::Map(key_type, value_type), _) => {
                for (key, value) in node.entries().iter().filter(|(_, value)| !value.is_null()) {
                    if let Type::Ref(_) = **key_type {
                        self.value(key_type, key, trail, linked);
                    }
                    self.value(value_type, value, trail, linked);
                }
            }
            (Type::Ref(reference), _) => {
                let problem = self.reference(reference, node);
                linked
                    .problems
                    .extend(problem.map(|problem| problem.about(&trail.path(), &node.as_name().unwrap_or_default())));
            }
            (Type::Text, _) if trail.0.rules.asset && self.catalog.config.assets.is_some() && !node.is_zero() => {
                linked.assets.push(AssetUse { path: node.clone(), key_path: trail.path(), record: String::new() });
            }
            _ => {}
        }
    }

    /// Why `node` names no one record, if it does not.
    pub fn reference(&self, reference: &Reference, node: &Node) -> Option<Problem> {
        let Some(target) = self.tables.target(self.catalog, reference, node) else {
            return self
                .dangling(reference, &node.as_name()?, node.span)
                .map(|problem| problem.warning_if(reference.weak));
        };
        let is_by_key = reference.by.is_empty();
        let key_field = self.catalog.tables[target.table.0].key_field.filter(|_| !is_by_key);
        let key = key_field.and_then(|field| self.tables[target.table].records[target.record].value.int_of(field));
        if let Some((key, _)) = key.zip(reference.number).filter(|(key, int)| !int.range().contains(key)) {
            let message = format!("this is exported as its record's key, {key}, which does not fit the field");
            return Some(Problem::new(Code::Range, node.span, message).help("give the field the key's type"));
        }
        let rival = target.rival.filter(|_| !is_by_key)?;
        let [first, second] = [target.record, rival].map(|record| &self.tables[target.table].records[record].id);
        let message = format!("{} fits both `{}` and `{}`", quoted(&node.as_name()?), first.text, second.text);
        let problem =
            Problem::new(Code::DuplicateId, node.span, message).help("the fields under `by` must tell records apart");
        Some(problem.related(first.span, "one is here").related(second.span, "the other is here"))
    }

    fn dangling(&self, reference: &Reference, name: &str, span: Span) -> Option<Problem> {
        let tables = || reference.tables.iter().map(|table| &self.tables[*table]);
        let is_by_id = reference.by.is_empty() && reference.number.is_none();
        let may_exist = |table: &TableId| {
            self.tables[*table].absent.may_have(name)
                || !self.catalog.tables[table.0].is_known && !is_by_id
                || *table == TAGS && self.catalog.rust.is_broken
        };
        if reference.tables.iter().any(may_exist) {
            return None;
        }
        if let Some(marked) = tables().find_map(|table| table.absent.drafts.get(name)) {
            return Some(draft(name, span, *marked));
        }
        let problem = match reference.tables.as_slice() {
            [TAGS] => Problem::new(Code::UnknownTag, span, format!("there is no tag {}", quoted(name)))
                .help("add a record for it in `tags/`, or derive `PrefabTag`"),
            several => {
                let names: Vec<_> = several.iter().map(|table| self.catalog.table_name(*table)).collect();
                Problem::new(
                    Code::DanglingRef,
                    span,
                    format!("there is no {} in `{}`", quoted(name), names.join("` or `")),
                )
                .help("correct it, or add that record")
            }
        };
        if let Some(declared) = tables().find_map(|table| table.get_abstract(name)) {
            return Some(
                problem
                    .related(declared.id.span, "this record is abstract")
                    .help("an abstract record can only be inherited from"),
            );
        }
        Some(problem.maybe_help(self.advice(reference, name)))
    }

    fn advice(&self, reference: &Reference, name: &str) -> Option<Help> {
        let lookups = reference
            .tables
            .iter()
            .flat_map(|&table| self.catalog.lookups(reference, table).into_iter().map(move |field| (table, field)));
        let lookups: Vec<_> = lookups.filter(|_| reference.number.is_none()).collect();
        let renamed = lookups.iter().filter(|(_, field)| field.is_none()).find_map(|(table, _)| {
            let table = &self.tables[*table];
            let id = &*table.records[*table.by_alias.get(name)?].id.text;
            Some(Help { text: format!("write `{id}`: an alias is only for saves"), meant: Some(id.to_owned()) })
        });
        let near = || lookups.iter().find_map(|lookup| self.names[lookup].advice(name));
        let by = || format!("this field names a record by its `{}`", reference.by.join("` or `")).into();
        renamed.or_else(near).or_else(|| (!reference.by.is_empty()).then(by))
    }
}

pub(super) fn draft(name: &str, span: Span, marked: Span) -> Problem {
    Problem::new(Code::DraftRef, span, format!("{} is a draft", quoted(name)))
        .related(marked, "it is skipped because of this")
        .help("publish it, or make this record a draft too")
}
