//! The schema of a value as authors write it, once a YAML 1.2 parser has typed its scalars.

use super::{any_of, definition, described, number, or_null, pattern, text_like, tuple};
use crate::export::authoring::{Authoring, Form, Key, Object, Pattern, Range, Role, Words};
use oracle_core::json::Exporter;
use oracle_schema::model::{Dynamic, Number, Reference, Rules, Shape, TableId};
use oracle_syntax::names::{fold, same_name};
use schemars::{Schema, json_schema};
use serde_json::{Map, Value};
use std::collections::BTreeSet;

/// A parser that knows only YAML 1.2 leaves `<<` as a key.
pub(super) const MERGE_KEY: &str = "^<<$";

const BLANK: &str = r"^\s*$";

pub(super) struct Writer<'a> {
    exporter: Exporter<'a>,
    pub authoring: &'a Authoring<'a>,
    pub definitions: Map<String, Value>,
}

impl<'a> Writer<'a> {
    /// Starts with a definition of all that `authoring` describes.
    pub fn new(exporter: Exporter<'a>, authoring: &'a Authoring<'a>) -> Self {
        let mut this = Self { exporter, authoring, definitions: Map::new() };
        for object in &authoring.objects {
            let schema = described(this.object(object), &object.doc);
            this.definitions.insert(object.name.clone(), schema.into());
        }
        this.definitions.extend(authoring.words.iter().map(|set| (set.name.clone(), words(set).into())));
        this
    }

    /// Refers to a definition of the emitter's own. Its name has a `:`, which no type's has alone.
    fn shared(&mut self, name: &str, make: impl FnOnce(&mut Self) -> Schema) -> Schema {
        if !self.definitions.contains_key(name) {
            let schema = make(self);
            self.definitions.insert(name.to_owned(), schema.into());
        }
        definition(&[name])
    }

    fn form(&mut self, form: &Form) -> Schema {
        match form {
            Form::Dynamic(Dynamic::Struct) => json_schema!({ "type": "object" }),
            Form::Dynamic(_) => true.into(),
            Form::Bool => self.shared("scalar:bool", |_| {
                let word = pattern::trimmed(&format!("{}|{}", pattern::TRUE, pattern::FALSE));
                any_of([json_schema!({ "type": "boolean" }), text_like(&word)])
            }),
            Form::Number(range) => {
                let bound = |bound: Option<Number>| bound.map(|bound| bound.to_string()).unwrap_or_default();
                let kind = if range.is_whole { "whole" } else { "real" };
                let name = format!("quoted:{kind}:{}..{}", bound(range.min), bound(range.max));
                any_of([number(*range), self.shared(&name, |_| text_like(&pattern::number(*range)))])
            }
            // The compiler keeps the source text of `007` and `true`, which a parser hands over typed.
            Form::Text => self.shared("scalar:text", |_| {
                any_of(["string", "number", "boolean"].map(|ty| json_schema!({ "type": ty })))
            }),
            Form::Pattern(Pattern { regex, takes_digits: false, .. }) => text_like(regex),
            Form::Pattern(Pattern { regex, .. }) => {
                any_of([text_like(regex), json_schema!({ "type": "number", "minimum": 0 })])
            }
            Form::Words(set) => definition(&[&self.authoring.words[*set].name]),
            Form::Object(object) => definition(&[&self.authoring.objects[*object].name]),
            Form::Reference(reference) => self.reference(reference),
            Form::Parent(table) => self.parent(*table),
            Form::List(element) => {
                let one = self.element(element);
                let list =
                    json_schema!({ "type": "array", "items": or_null(self.loosely(one.clone(), element, false)) });
                let may_be_list = match **element {
                    Form::List(_) | Form::Array(..) => true,
                    Form::Either(ref forms) => matches!(forms[0], Form::Array(..)),
                    Form::Object(object) => {
                        matches!(self.authoring.objects[object].shape, Shape::Tuple | Shape::Vector)
                    }
                    _ => false,
                };
                let alone =
                    if may_be_list { json_schema!({ "allOf": [one], "not": { "type": "array" } }) } else { one };
                any_of([list, alone])
            }
            Form::Array(element, length) => {
                let one = self.form(element);
                let items = or_null(one.clone());
                let list = json_schema!({ "type": "array", "items": items, "minItems": length, "maxItems": length });
                if *length == 1 { any_of([list, one]) } else { list }
            }
            Form::Map(key, value) => self.map(key, value),
            Form::Either(forms) => any_of(forms.iter().map(|form| self.form(form)).collect::<Vec<_>>()),
        }
    }

    /// An element of a list, which may be the name of an arm alone.
    fn element(&mut self, form: &Form) -> Schema {
        let schema = self.form(form);
        let Form::Object(object) = form else { return schema };
        let arms = self.authoring.objects[*object].bare_arms();
        if arms.is_empty() {
            schema
        } else {
            any_of([schema, json_schema!({ "enum": arms }), text_like(&pattern::key(&arms))])
        }
    }

    /// Adds to `schema` what else may stand for a value of this form: a blank, and perhaps operators.
    fn loosely(&mut self, schema: Schema, form: &Form, takes_operators: bool) -> Schema {
        let mut choices = vec![schema.clone()];
        if self.authoring.takes_blank(form) {
            choices.push(self.shared("scalar:blank", |_| text_like(BLANK)));
        }
        match self.authoring.unwrapped(form) {
            _ if !takes_operators || !self.authoring.is_operand(form) => {}
            Form::Number(_) => choices.push(self.shared("operators:number", |this| {
                let operand = this.form(&Form::Number(Range::of(None, &Rules::default())));
                let (scale, add) =
                    (("$mul", "Multiplies the inherited number."), ("$add", "Adds to it, after `$mul`."));
                operators(&[(scale, &operand), (add, &operand)])
            })),
            _ => {
                choices.push(operators(&[(REMOVE, &schema), (ADD, &schema)]));
            }
        }
        any_of(choices)
    }

    fn map(&mut self, key: &Form, value: &Form) -> Schema {
        let one = self.form(value);
        let mut schema = json_schema!({
            "type": "object",
            "patternProperties": { MERGE_KEY: true },
            "additionalProperties": or_null(self.loosely(one, value, true)),
        });
        let names = match key {
            Form::Text => return schema,
            Form::Number(range) => text_like(&pattern::number(*range)),
            // A strict validator objects to a `type` other than text here, unless it is behind a `$ref`.
            key => self.form(key),
        };
        schema.insert("propertyNames".to_owned(), any_of([names, text_like(MERGE_KEY)]).into());
        schema
    }

    /// Any name passes, so that a new record needs no new schema. The known ones are offered.
    fn reference(&mut self, reference: &Reference) -> Schema {
        let Exporter { model, group } = self.exporter;
        let tables: Vec<_> = reference.tables.iter().map(|table| model.catalog.table_name(*table)).collect();
        let mut choices = vec![match reference.number {
            Some(int) => self.form(&Form::Number(Range::of(Some(int), &Rules::default()))),
            None => self.form(&Form::Text),
        }];
        for (table, name) in reference.tables.iter().zip(tables) {
            let records = model.tables[*table].records().filter(|record| !record.is_derived);
            let fields = &model.catalog.schema[model.catalog.tables[table.0].message].fields;
            match model.catalog.lookups(reference, *table).first() {
                Some(None) => choices.push(self.shared(&format!("ids:{name}"), |_| {
                    known(records.map(|record| Value::from(&*record.id.text)).collect())
                })),
                Some(Some(field)) if fields[*field].is_in_group(group) => {
                    choices.push(self.shared(&format!("ids:{name}.{}", fields[*field].name), |_| {
                        let values = records.filter_map(|record| record.value.get(*field));
                        let numbers = values.clone().filter_map(|value| serde_json::Number::from_i128(value.int()?));
                        let texts: BTreeSet<_> = values.filter_map(|value| value.text()).collect();
                        let mut numbers: Vec<_> = numbers.collect();
                        numbers.sort_by_key(serde_json::Number::as_i128);
                        numbers.dedup();
                        known(
                            texts.into_iter().map(Value::from).chain(numbers.into_iter().map(Value::Number)).collect(),
                        )
                    }));
                }
                _ => {}
            }
        }
        any_of(choices)
    }

    fn parent(&mut self, table: TableId) -> Schema {
        let model = self.exporter.model;
        let mut bases: Vec<_> = model.tables[table].abstracts().map(|base| &*base.id.text).collect();
        bases.sort_unstable();
        let records = Reference::to(vec![table]);
        any_of([self.reference(&records), known(bases.into_iter().map(Value::from).collect())])
    }

    fn object(&mut self, object: &Object) -> Schema {
        let mut elements = || object.keys.iter().map(|key| self.value_of(key)).collect::<Vec<_>>();
        match object.shape {
            Shape::Named | Shape::Components => self.mapping(object, &[]),
            Shape::Tuple | Shape::Vector => {
                let bare = if object.keys.len() == 1 { elements().remove(0) } else { tuple(elements()) };
                json_schema!({ "anyOf": [self.mapping(object, &["anyOf", "0"]), bare] })
            }
            Shape::Union => {
                let mut mapping = self.mapping(object, &["anyOf", "0"]);
                mapping.insert("minProperties".to_owned(), 1.into());
                mapping.insert("maxProperties".to_owned(), 1.into());
                let names: Vec<_> = object.keys.iter().map(Key::name).collect();
                json_schema!({ "anyOf": [mapping, { "enum": names }, text_like(&pattern::key(&names))] })
            }
        }
    }

    fn value_of(&mut self, key: &Key) -> Schema {
        let schema = self.form(&key.form);
        let schema = match &key.form {
            Form::List(element) if key.has_ids && key.takes_operators => {
                let id = any_of([json_schema!({ "type": "string" }), json_schema!({ "type": "number" })]);
                let named = any_of([id, self.form(element)]);
                let removed = any_of([json_schema!({ "type": "array", "items": named }), named]);
                any_of([operators(&[(REMOVE, &removed), (PATCH, &schema), (ADD, &schema)]), schema])
            }
            _ => self.loosely(schema, &key.form, key.takes_operators),
        };
        let mut schema = described(or_null(schema), &key.doc);
        if let Some(default) = &key.default {
            schema.insert("default".to_owned(), default.clone());
        }
        schema
    }

    fn is_arm_set(&self, arm: &Key) -> Schema {
        if !self.authoring.takes_blank(&arm.form) {
            return is_set(&arm.names);
        }
        has(&arm.names, json_schema!({ "not": or_null(text_like(BLANK)) }))
    }

    /// `place` is where it will stand in the object's definition.
    fn mapping(&mut self, object: &Object, place: &[&str]) -> Schema {
        let (mut properties, mut patterns) = (Map::new(), Map::from_iter([(MERGE_KEY.to_owned(), true.into())]));
        let folds: Vec<BTreeSet<_>> =
            object.keys.iter().map(|key| key.names.iter().map(|name| fold(name)).collect()).collect();
        for (position, key) in object.keys.iter().enumerate() {
            let same = definition(&[&[object.name.as_str()], place, &["properties", key.name()]].concat());
            properties.insert(key.name().to_owned(), self.value_of(key).into());
            for name in &key.names[1..] {
                properties.entry(name).or_insert(described(same.clone(), &key.doc).into());
            }
            // Names that fold alike match only as they are declared.
            let is_shared =
                |name| folds.iter().enumerate().any(|(other, folds)| other != position && folds.contains(name));
            let own: Vec<_> = folds[position].iter().filter(|name| !is_shared(*name)).collect();
            if !own.is_empty() && !is_exact(key) {
                // A strict validator refuses a pattern that matches a listed property.
                let listed: Vec<_> = key.names.iter().map(|name| pattern::literal(name)).collect();
                patterns.insert(format!("^(?!(?:{})$){}$", listed.join("|"), pattern::folded(&own)), same.into());
            }
        }
        let mut schema = json_schema!({
            "type": "object",
            "properties": properties,
            "patternProperties": patterns,
            "additionalProperties": !object.hidden.is_empty(),
        });
        let oneofs = object.oneofs().into_iter().map(|arms| {
            let each: Vec<_> = arms.iter().map(|arm| self.is_arm_set(arm)).collect();
            json_schema!({ "if": { "anyOf": each }, "then": { "oneOf": each } })
        });
        let oneofs: Vec<_> = oneofs.collect();
        if !oneofs.is_empty() && object.shape != Shape::Union {
            schema.insert("allOf".to_owned(), oneofs.into());
        }
        schema
    }
}

/// An operator's name, and what it does.
type Operator = (&'static str, &'static str);

const REMOVE: Operator = ("$remove", "Takes these out of the inherited list.");
const PATCH: Operator = ("$patch", "Lays each of these over the inherited element with its id.");
const ADD: Operator = ("$add", "Adds these at its end.");

/// A mapping with one or more of these operators, each with the schema of its operand.
fn operators(all: &[(Operator, &Schema)]) -> Schema {
    let property =
        |((name, doc), operand): &(Operator, &Schema)| ((*name).to_owned(), described((*operand).clone(), doc).into());
    let properties: Map<_, _> = all.iter().map(property).collect();
    json_schema!({ "type": "object", "properties": properties, "additionalProperties": false, "minProperties": 1 })
}

/// The keys of Astro and Starlight are not folded.
fn is_exact(key: &Key) -> bool {
    let is_site_key =
        || oracle_core::schema::keys::SITE_KEYS.iter().chain(&["$schema"]).any(|name| same_name(name, key.name()));
    key.role == Role::Foreign && is_site_key()
}

/// A mapping has one of these keys, and not as null.
pub(super) fn is_set(names: &[impl AsRef<str>]) -> Schema {
    has(names, json_schema!({ "not": { "type": "null" } }))
}

/// A mapping has one of these keys, with such a value.
pub(super) fn has(names: &[impl AsRef<str>], value: Schema) -> Schema {
    json_schema!({ "not": { "type": "object", "patternProperties": { pattern::key(names): { "not": value } } } })
}

fn known(names: Vec<Value>) -> Schema {
    if names.is_empty() { false.into() } else { json_schema!({ "enum": names }) }
}

fn words(set: &Words) -> Schema {
    let mut choices = Vec::new();
    for word in &set.words {
        let offered = word.offered.iter().map(|text| json_schema!({ "const": text, "title": word.name }));
        choices.extend(offered.map(|schema| described(schema, &word.doc)));
    }
    let spellings: Vec<_> = set.words.iter().flat_map(|word| &word.spellings).collect();
    if !spellings.is_empty() {
        let path = if set.takes_path { "(?:.*[.:])?" } else { "" };
        choices.push(text_like(&pattern::trimmed(&format!("{path}{}", pattern::folded(&spellings)))));
    }
    // Unquoted, the short names of TIER_1 and STATE_TRUE are no text.
    let flags = spellings.iter().filter_map(|text| text.to_lowercase().parse::<bool>().ok());
    choices.extend(flags.map(|flag| json_schema!({ "const": flag })));
    let declared = set.words.iter().filter_map(|word| word.number);
    let numbers: BTreeSet<i32> = spellings.iter().filter_map(|text| text.parse().ok()).chain(declared).collect();
    let numbers: Vec<_> = numbers.into_iter().map(i128::from).collect();
    // As ranges, so that editors do not offer them beside the names.
    let runs = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| number(Range::whole(run[0], run[run.len() - 1])));
    choices.extend(runs);
    if !numbers.is_empty() {
        choices.push(text_like(&pattern::trimmed(&numbers.iter().map(i128::to_string).collect::<Vec<_>>().join("|"))));
    }
    described(any_of(choices), &set.doc)
}
