//! From the values at one key path to their type.

use super::column::{self, Column, Value};
use super::id::IdSource;
use super::identity::Identity;
use super::link::{self, Link, Target};
use super::mapping::{has_data_as_keys, shorthand};
use super::naming::{FieldName, FieldNamer};
use super::rows::Rows;
use super::{scalar, site};
use oracle_core::diagnostic::quoted;
use oracle_syntax::names::same_name;
use oracle_syntax::{Entry, Kind};

/// The most fields that a record may have. A nested mapping with this many keys would become a map,
/// but a record cannot.
const MAX_RECORD_FIELDS: usize = 2000;
/// Protobuf tools refuse messages that nest much deeper.
const MAX_DEPTH: usize = 12;

pub(super) const STRING: &str = "string";
const VALUE: &str = "google.protobuf.Value";
const STRUCT: &str = "google.protobuf.Struct";
const LIST: &str = "google.protobuf.ListValue";

pub(super) enum Shape {
    /// A scalar or a well-known type, by its name in a proto.
    Simple(&'static str),
    Reference(&'static str, Link),
    Enum(Vec<String>),
    Message(Vec<Field>),
    List(Box<Shape>),
    Map(Box<Shape>, Box<Shape>),
}

pub(super) struct Field {
    pub name: FieldName,
    pub shape: Shape,
    pub is_optional: bool,
}

/// What oracle.toml must say, or its reader should know.
pub(super) enum Remark {
    Ignore { path: String, reason: String },
    Rename { from: String, to: String },
    Note(String),
}

/// Why no type keeps these values.
struct NoType(String);

/// The keys that lead from a record to some values. `*` stands for any key of a map.
#[derive(Clone)]
struct KeyPath<'a> {
    keys: Vec<&'a str>,
    /// Whether `ignore` and `rename` can name it.
    is_nameable: bool,
}

impl<'a> KeyPath<'a> {
    fn below(&self, key: &'a str, is_nameable: bool) -> Self {
        Self { keys: [&self.keys[..], &[key]].concat(), is_nameable: self.is_nameable && is_nameable }
    }

    fn key(&self) -> &'a str {
        self.keys.iter().rfind(|key| **key != "*").unwrap_or(&"")
    }

    fn dotted(&self) -> String {
        self.keys.join(".")
    }
}

struct Shaper<'a> {
    rows: &'a Rows<'a>,
    identity: &'a Identity<'a>,
    targets: &'a [&'a Target<'a>],
    remarks: Vec<Remark>,
}

pub(super) fn of_records(
    rows: &Rows,
    identity: &Identity,
    own: &Target,
    targets: &[&Target],
) -> Result<(Vec<Field>, Vec<Remark>), String> {
    let mut columns = column::of(&rows.values());
    if columns.len() > MAX_RECORD_FIELDS {
        return Err(format!(
            "the records have more than {MAX_RECORD_FIELDS} different keys; if those are ids, \
             write a list of records, each with an `id`"
        ));
    }
    let mut namer = FieldNamer::new(&columns);
    let has_name = columns.iter().any(|column| same_name(column.key, "name"));
    let is_reserved = |key: &str| {
        identity.kept.iter().chain(&identity.doubled).chain(&identity.parent_keys).any(|kept| same_name(kept, key))
    };
    columns.retain(|column| !is_reserved(column.key) && column.key != "$schema");
    let site_keys =
        columns.extract_if(.., |column| !identity.is_id(column.key) && site::owns(column, rows, own, has_name));
    let site_keys: Vec<_> = site_keys.map(|column| column.key).collect();

    let mut shaper = Shaper { rows, identity, targets, remarks: Vec::new() };
    if !site_keys.is_empty() {
        shaper.note(format!("Left to the site: {}.", column::listed(site_keys.into_iter())));
    }
    for key in &identity.parent_keys {
        shaper.remarks.push(Remark::Rename { from: (*key).to_owned(), to: "inherits".to_owned() });
    }
    for key in &identity.doubled {
        let reason = "a record has this key twice, in different spellings".to_owned();
        shaper.remarks.push(Remark::Ignore { path: (*key).to_owned(), reason });
    }
    let top = KeyPath { keys: Vec::new(), is_nameable: true };
    shaper.note_typos(&columns, &top);
    let mut fields = Vec::new();
    for column in &columns {
        if let Some(field) = shaper.top_field(column, &top, &mut namer) {
            fields.push(field);
        }
    }
    Ok((fields, shaper.remarks))
}

impl<'a> Shaper<'a> {
    fn top_field(&mut self, column: &Column<'a>, top: &KeyPath<'a>, namer: &mut FieldNamer) -> Option<Field> {
        let (count, is_id) = (self.rows.all.len(), self.identity.is_id(column.key));
        if is_id && self.identity.source == IdSource::File {
            let name = namer.invent("own_id");
            let key_path = top.below(column.key, false);
            let key_type =
                scalar::integer_type(&present(&column.values)).filter(|_| self.identity.key == Some(column.key));
            let shape = match key_type {
                Some(integer) => Shape::Simple(integer),
                None => self.shape(&column.values, &key_path).unwrap_or(Shape::Simple(VALUE)),
            };
            self.remarks.push(Remark::Rename { from: column.key.to_owned(), to: name.name.clone() });
            return Some(Field { name, shape, is_optional: key_type.is_none() });
        }
        if is_id || self.identity.key == Some(column.key) {
            let values = present(&column.values);
            let integer = scalar::integer_type(&values)
                .filter(|_| values.len() == count || !is_id || self.identity.key == Some(column.key));
            return Some(Field {
                name: namer.name(column),
                shape: Shape::Simple(integer.unwrap_or(STRING)),
                is_optional: false,
            });
        }
        // No type fits, so use `Value` and let the compiler report the files that fail.
        self.field(column, count, top, namer).unwrap_or_else(|_| {
            Some(Field { name: namer.name(column), shape: Shape::Simple(VALUE), is_optional: true })
        })
    }

    /// Infers the field for a column. Returns `None` if the key is ignored.
    fn field(
        &mut self,
        column: &Column<'a>,
        mappings: usize,
        outer: &KeyPath<'a>,
        namer: &mut FieldNamer,
    ) -> Result<Option<Field>, NoType> {
        let (key_path, remarks) = (outer.below(column.key, column.has_path()), self.remarks.len());
        let shape = self.shape(&column.values, &key_path);
        if shape.is_err() {
            self.remarks.truncate(remarks);
        }
        let shape = match shape {
            Err(NoType(reason)) if key_path.is_nameable => {
                self.remarks.push(Remark::Ignore { path: key_path.dotted(), reason });
                return Ok(None);
            }
            shape => shape?,
        };
        let is_text = matches!(shape, Shape::Simple(STRING | VALUE));
        let is_set = |value: &&Value| !value.tree.is_null() && (is_text || !value.tree.is_blank());
        let is_optional = column.values.iter().filter(is_set).count() < mappings;
        Ok(Some(Field { name: namer.name(column), shape, is_optional }))
    }

    fn shape(&mut self, values: &[Value<'a>], key_path: &KeyPath<'a>) -> Result<Shape, NoType> {
        let values = &self.without_operators(values);
        if !values.iter().any(is_list) {
            return self.element(values, key_path);
        }
        let elements =
            values.iter().flat_map(|value| value.tree.elements().iter().map(|tree| Value { tree, ..*value }));
        Ok(Shape::List(Box::new(self.inner(&elements.collect::<Vec<_>>(), key_path)?)))
    }

    /// Replaces each mapping of operators with its operands. Only a record with parents can use
    /// operators.
    fn without_operators(&self, values: &[Value<'a>]) -> Vec<Value<'a>> {
        let has_parents = |row: usize| {
            self.identity.parent_keys.iter().chain(&["inherits"]).any(|key| self.rows.all[row].tree.get(key).is_some())
        };
        let (operators, mut plain): (Vec<Value>, Vec<_>) = values.iter().partition(|value| {
            let Kind::Map(entries) = &value.tree.kind else { return false };
            let is_operator = |entry: &Entry| matches!(&*entry.key, "$add" | "$remove" | "$patch" | "$mul");
            !entries.is_empty() && entries.iter().all(is_operator) && has_parents(value.row)
        });
        let numbers = present(&plain);
        // The factor of a whole number need not be whole.
        if operators.is_empty() || scalar::integer_type(&numbers).or(scalar::other_type(&numbers)).is_some() {
            return plain;
        }
        for value in operators {
            let operands = value.tree.entries().unwrap_or_default();
            plain.extend(operands.iter().map(|operand| Value { tree: &operand.value, ..value }));
        }
        plain
    }

    /// Infers the type of a list's elements or a map's values. Protobuf cannot nest lists or maps
    /// directly, so those get a dynamic type.
    fn inner(&mut self, values: &[Value<'a>], key_path: &KeyPath<'a>) -> Result<Shape, NoType> {
        let present = present(values);
        if present.iter().any(is_list) {
            return self.dynamic(if present.iter().all(is_list) { LIST } else { VALUE }, values);
        }
        let remarks = self.remarks.len();
        match self.element(values, key_path)? {
            Shape::Map(..) => {
                self.remarks.truncate(remarks);
                self.dynamic(STRUCT, values)
            }
            shape => Ok(shape),
        }
    }

    /// Infers the type of values that are not lists.
    fn element(&mut self, values: &[Value<'a>], key_path: &KeyPath<'a>) -> Result<Shape, NoType> {
        let (scalars, mappings): (Vec<_>, Vec<_>) =
            present(values).into_iter().partition(|value| value.tree.text().is_some());
        if mappings.is_empty() {
            let shape = self.scalar(&scalars, key_path);
            // An unquoted `#rrggbb` parses as a comment. That is a mistake only where a text is
            // expected.
            let colors = values.iter().filter(|value| {
                value.tree.is_null() && matches!(shape, Shape::Simple(STRING) | Shape::Reference(STRING, _))
            });
            return self.dynamic(STRING, &colors.copied().collect::<Vec<_>>()).map(|_| shape);
        }
        let spelled = column::as_spelled(&mappings);
        if key_path.keys.len() >= MAX_DEPTH || spelled.is_empty() {
            return self.dynamic(if scalars.is_empty() { STRUCT } else { VALUE }, values);
        }
        let keys: Vec<_> = spelled.iter().map(|column| column.key).collect();
        // Numbers as keys are levels and the like, and match numeric ids only by chance.
        let may_be_ids = !keys.contains(&"") && !keys.iter().all(|key| scalar::integer(key).is_some());
        let link = link::by_id(key_path.key(), &keys, self.targets)
            .filter(|link| may_be_ids && link.dangling.is_empty() && link.tables.len() == 1);
        if link.is_some() || has_data_as_keys(&spelled, mappings.len()) {
            return if scalars.is_empty() { self.map(&spelled, link, key_path) } else { self.dynamic(VALUE, values) };
        }

        let mut columns = column::of(&mappings);
        if !scalars.is_empty() {
            let Some(meant) = shorthand(&mut columns, mappings.len()).filter(|_| key_path.is_nameable) else {
                return self.dynamic(VALUE, values);
            };
            meant.values.extend(&scalars);
            self.remarks.push(Remark::Rename { from: key_path.dotted(), to: key_path.below(meant.key, true).dotted() });
        }
        self.note_typos(&columns, key_path);
        let (mut namer, count) = (FieldNamer::new(&columns), mappings.len() + scalars.len());
        let mut fields = Vec::new();
        for column in &columns {
            if let Some(field) = self.field(column, count, key_path, &mut namer)? {
                fields.push(field);
            }
        }
        Ok(Shape::Message(fields))
    }

    fn map(&mut self, columns: &[Column<'a>], link: Option<Link>, key_path: &KeyPath<'a>) -> Result<Shape, NoType> {
        let values: Vec<_> = columns.iter().flat_map(|column| &column.values).copied().collect();
        let is_decimal = |key: &&str| !key.starts_with("0x");
        let integer = scalar::narrowest_integer(columns.iter().map(|column| Some(column.key).filter(is_decimal)));
        // A `ref` is taken for the keys, unless the values are text or the keys are not.
        let (key, value) = match (link, self.inner(&values, &key_path.below("*", false))?) {
            (_, value @ (Shape::Simple(STRING) | Shape::Reference(STRING, _))) => {
                (Shape::Simple(integer.unwrap_or(STRING)), value)
            }
            (link, value) => (
                link.map_or(Shape::Simple(integer.unwrap_or(STRING)), |link| Shape::Reference(STRING, link)),
                if let Shape::Reference(number, _) = value { Shape::Simple(number) } else { value },
            ),
        };
        Ok(Shape::Map(Box::new(key), Box::new(value)))
    }

    fn scalar(&mut self, values: &[Value<'a>], key_path: &KeyPath<'a>) -> Shape {
        // Ignore blanks, which do not rule out a number, a bool or an enum.
        let values: &Vec<_> = &values.iter().copied().filter(|value| !value.tree.is_blank()).collect();
        let texts: Vec<_> = values.iter().filter_map(|value| value.tree.text()).collect();
        if let Some(integer) = scalar::integer_type(values) {
            let link = link::by_key(key_path.key(), &texts, self.targets);
            return link.map_or(Shape::Simple(integer), |link| Shape::Reference(integer, link));
        }
        if let Some(other) =
            scalar::other_type(values).filter(|other| *other == "bool" || !scalar::is_label(key_path.key()))
        {
            return Shape::Simple(other);
        }
        let own_ids = values.iter().filter(|value| value.tree.text() == self.identity.ids[value.row]).count();
        if let Some(link) = link::by_id(key_path.key(), &texts, self.targets).filter(|_| own_ids * 2 < values.len()) {
            return Shape::Reference(STRING, link);
        }
        let Some(choices) = scalar::choices(key_path.key(), values) else { return Shape::Simple(STRING) };
        for (rare, common) in column::typos(&choices.iter().map(|(text, _, count)| (*text, *count)).collect::<Vec<_>>())
        {
            let (typed, row, _) = choices[rare];
            self.note_typo(&format!("{}: {typed}", key_path.dotted()), choices[common].0, row);
        }
        Shape::Enum(choices.into_iter().map(|(text, ..)| text.to_owned()).collect())
    }

    fn dynamic(&mut self, name: &'static str, values: &[Value]) -> Result<Shape, NoType> {
        let file = |value: &Value| quoted(self.rows.all[value.row].file);
        if let Some((reason, value)) = values.iter().find_map(|value| Some((scalar::value_error(value.tree)?, value))) {
            return Err(NoType(format!("{} {reason}", file(value))));
        }
        if let Some((code, value)) = values.iter().find_map(|value| Some((scalar::padded_number(value.tree)?, value))) {
            self.note(format!("{} in {} is read as a number; quote it to keep its zeros.", quoted(code), file(value)));
        }
        Ok(Shape::Simple(name))
    }

    fn note_typos(&mut self, columns: &[Column], key_path: &KeyPath) {
        let counted: Vec<_> = columns.iter().map(|column| (column.key, column.values.len())).collect();
        for (rare, common) in column::typos(&counted) {
            let path = key_path.below(columns[rare].key, true).dotted();
            self.note_typo(&path, columns[common].key, columns[rare].values[0].row);
        }
    }

    fn note_typo(&mut self, typed: &str, meant: &str, row: usize) {
        self.note(format!(
            "{} in {} may be a typo for {}.",
            quoted(typed),
            quoted(self.rows.all[row].file),
            quoted(meant)
        ));
    }

    fn note(&mut self, note: String) {
        self.remarks.push(Remark::Note(note));
    }
}

fn present<'a>(values: &[Value<'a>]) -> Vec<Value<'a>> {
    values.iter().copied().filter(|value| !value.tree.is_null()).collect()
}

fn is_list(value: &Value) -> bool {
    matches!(value.tree.kind, Kind::List(_))
}
