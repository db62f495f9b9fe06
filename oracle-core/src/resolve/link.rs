//! Checking references. It looks at values as they were written, so each is reported once.

use super::key::Key;
use super::table::Tables;
use crate::config::TAGS;
use crate::diagnostic::{Code, Help, Problem, Problems, quoted};
use crate::read::Name;
use crate::schema::Catalog;
use crate::value::{Change, Node, Value};
use oracle_schema::model::{Field, MessageId, Reference, Span, TableId, Type};
use std::sync::Arc;

/// A value that must be the path of a file.
#[derive(Clone)]
pub struct AssetUse {
    pub path: Node,
    pub key_path: String,
    /// `table/id`.
    pub record: String,
}

impl AssetUse {
    /// The path as it is written.
    pub fn written(&self) -> &str {
        self.path.text().unwrap_or_default()
    }
}

#[derive(Clone, Copy)]
pub struct Linker<'a> {
    pub catalog: &'a Catalog,
    pub tables: &'a Tables,
}

/// What linking a value found.
#[derive(Default)]
pub struct Linked {
    pub problems: Problems,
    pub assets: Vec<AssetUse>,
    /// The names that it refers to, whether or not a record has them.
    pub names: Vec<Key>,
    /// Those of the names that have no key yet.
    pub new_names: Vec<(TableId, Arc<str>)>,
    /// Whether a reference dangles. Its suggestion then depends on every name in the target table.
    pub has_unresolved: bool,
}

impl Linked {
    pub fn append(&mut self, mut other: Self) {
        self.problems.append(&mut other.problems);
        self.assets.append(&mut other.assets);
        self.names.append(&mut other.names);
        self.new_names.append(&mut other.new_names);
        self.has_unresolved |= other.has_unresolved;
    }
}

/// The fields that lead to a value.
struct Trail<'a>(&'a Field, Option<&'a Trail<'a>>);

impl Trail<'_> {
    fn path(&self) -> String {
        self.1.map_or(self.0.name.clone(), |outer| format!("{}.{}", outer.path(), self.0.name))
    }
}

impl Linker<'_> {
    /// Checks a message's value, which belongs to the record `table/id`.
    pub fn check(&self, message: MessageId, value: &Node, table: &str, id: &str) -> Linked {
        let mut linked = Linked::default();
        self.message(message, value, None, &mut linked);
        for problem in &mut linked.problems {
            problem.set_record(table, id);
        }
        for asset in &mut linked.assets {
            asset.record = format!("{table}/{id}");
        }
        linked
    }

    /// Reports a parent that no file defines.
    pub fn missing_parent(&self, id: TableId, parent: &Name, linked: &mut Linked) {
        let (table, name) = (&self.tables[id], &*parent.text);
        linked.has_unresolved = true;
        if let Some(marked) = table.drafts.get(name) {
            linked.problems.push(draft(name, parent.span, *marked));
        } else if !table.is_incomplete {
            let message = format!("there is no {} in `{}` to inherit from", quoted(name), self.catalog.table_name(id));
            let renamed = table.by_alias(name).map(|record| Help::renamed_to(&record.id.text));
            let help = renamed.or_else(|| table.nearest_parent(name).map(Help::did_you_mean));
            linked.problems.push(Problem::new(Code::DanglingRef, parent.span, message).maybe_help(help));
        }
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
            (Type::Optional(inner), _)
                if node.int() == Some(0)
                    && let Some(reference) = inner.reference() =>
            {
                self.mention(reference, "0", linked);
            }
            (Type::Ref(reference), _) if reference.weak && node.int() == Some(0) => {
                self.mention(reference, "0", linked)
            }
            (Type::Optional(inner), _) => self.value(inner, node, trail, linked),
            (Type::Message(id), _) => self.message(*id, node, Some(trail), linked),
            (Type::List(inner), Value::Computed(computed)) => {
                for operator in &computed.operators {
                    let Change::List { patched, added, .. } = &operator.change else { continue };
                    for element in patched.iter().chain(added) {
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
            // A reference to an element is checked after inheritance, since the list may be another record's.
            (Type::Ref(reference), _) if reference.list.is_none() => {
                let problem = self.reference(reference, node, linked);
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

    fn mention(&self, reference: &Reference, name: &str, linked: &mut Linked) {
        for &table in &reference.tables {
            match self.tables[table].key(name) {
                Some(key) => linked.names.push(key),
                None => linked.new_names.push((table, name.into())),
            }
        }
    }

    /// Notes the name in `linked`, and returns why `node` names no one record, if it does not.
    pub fn reference(&self, reference: &Reference, node: &Node, linked: &mut Linked) -> Option<Problem> {
        let name = node.as_name()?;
        self.mention(reference, &name, linked);
        let Some(target) = self.tables.target(self.catalog, reference, node) else {
            linked.has_unresolved = true;
            return self.dangling(reference, &name, node.span).map(|problem| problem.warning_if(reference.weak));
        };
        let is_by_key = reference.by.is_empty();
        let key_field = self.catalog.tables[target.key.table().0].key_field.filter(|_| !is_by_key);
        let key = key_field.and_then(|field| target.record.value.int_of(field));
        if let Some((key, _)) = key.zip(reference.number).filter(|(key, int)| !int.range().contains(key)) {
            let message = format!("this is exported as its record's key, {key}, which does not fit the field");
            return Some(Problem::new(Code::Range, node.span, message).help("give the field the key's type"));
        }
        let rival = target.rival.filter(|_| !is_by_key)?;
        let [first, second] = [&target.record.id, &rival.id];
        let message = format!("{} fits both `{}` and `{}`", quoted(&name), first.text, second.text);
        let problem =
            Problem::new(Code::DuplicateId, node.span, message).help("the fields under `by` must tell records apart");
        Some(problem.related(first.span, "one is here").related(second.span, "the other is here"))
    }

    fn dangling(&self, reference: &Reference, name: &str, span: Span) -> Option<Problem> {
        let tables = || reference.tables.iter().map(|table| &self.tables[*table]);
        let is_by_id = reference.by.is_empty() && reference.number.is_none();
        if let Some(marked) = tables().find_map(|table| table.drafts.get(name)) {
            return Some(draft(name, span, *marked));
        }
        let may_exist = |table: &TableId| {
            self.tables[*table].is_incomplete
                || !self.catalog.tables[table.0].is_known && !is_by_id
                || *table == TAGS && self.catalog.rust.is_broken
        };
        if reference.tables.iter().any(may_exist) {
            return None;
        }
        if reference.tables == [TAGS]
            && let Some(problem) = self.catalog.rust.why_unusable(name, span)
        {
            return Some(problem);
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
        let mut by_id = lookups.iter().filter(|(_, field)| field.is_none());
        let renamed = by_id.find_map(|(table, _)| self.tables[*table].by_alias(name));
        let renamed = renamed.map(|record| Help::renamed_to(&record.id.text));
        let near = || {
            lookups.iter().find_map(|(table, field)| self.tables[*table].nearest(*field, name)).map(Help::did_you_mean)
        };
        let by = || format!("this field names a record by its `{}`", reference.by.join("` or `")).into();
        renamed.or_else(near).or_else(|| (!reference.by.is_empty()).then(by))
    }
}

fn draft(name: &str, span: Span, marked: Span) -> Problem {
    Problem::new(Code::DraftRef, span, format!("{} is a draft", quoted(name)))
        .related(marked, "it is skipped because of this")
        .help("publish it, or make this record a draft too")
}
