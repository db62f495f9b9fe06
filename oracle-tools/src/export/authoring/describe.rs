//! From the model's types to the forms that are written for them.

use super::words::Source;
use super::{Authoring, Form, Key, Object, Pattern, Range, Role};
use oracle_core::json::Exporter;
use oracle_core::schema::builtin::{layers, prefab, registry};
use oracle_schema::model::{Field, MessageId, Origin, Reading, Rules, Shape, Type};

const BASE64: Pattern =
    Pattern { noun: "bytes in base64", regex: r"^[A-Za-z0-9+/_\s-]*[=\s]*$", takes_digits: true, is_time: false };
const TIMESTAMP: Pattern = Pattern {
    noun: "a date or time",
    regex: r"^\s*\d{4}(-\d\d(-\d\d([Tt ]\s*\d?\d:\d\d.*)?)?)?\s*$",
    takes_digits: true,
    is_time: true,
};
const DURATION: Pattern = Pattern {
    noun: "a duration, such as 1.5s",
    regex: r"^\s*-?((\d+\.?\d*|\.\d+)\s*(ns|us|µs|ms|s|min|m|h|d)\s*)+$",
    takes_digits: false,
    is_time: true,
};
const COLOR: Pattern = Pattern {
    noun: "a colour",
    regex: "^(#?([0-9A-Fa-f]{3,4}|[0-9A-Fa-f]{6}|[0-9A-Fa-f]{8}))?$",
    takes_digits: true,
    is_time: false,
};

impl Authoring<'_> {
    /// The position of the message's definition.
    pub(super) fn message(&mut self, id: MessageId) -> usize {
        if let Some(known) = self.by_message.get(&id) {
            return *known;
        }
        // Its place is taken first, since it may contain itself.
        let position = self.add(Object { name: self.model.catalog.schema[id].name.clone(), ..Object::default() });
        self.by_message.insert(id, position);
        let mut object = self.describe(id);
        if id == self.model.catalog.builtin.variant {
            self.add_record_keys(oracle_core::config::PREFABS, &mut object);
        }
        self.objects[position] = Object { name: self.objects[position].name.clone(), ..object };
        position
    }

    pub(super) fn describe(&mut self, id: MessageId) -> Object {
        let (message, group) = (&self.model.catalog.schema[id], self.group);
        let mut object =
            Object { name: message.name.clone(), doc: message.doc.clone(), shape: message.shape, ..Object::default() };
        for (position, field) in message.fields.iter().enumerate().filter(|(_, field)| field.writable) {
            if field.is_in_group(group) {
                object.keys.push(self.key(id, position));
            } else if message.shape == Shape::Tuple {
                object.keys.push(Key::foreign(&position.to_string()));
            } else {
                object.hidden.extend([&field.name, &field.json_name].into_iter().chain(&field.synonyms).cloned());
            }
        }
        object
    }

    fn key(&mut self, id: MessageId, position: usize) -> Key {
        let (model, group) = (self.model, self.group);
        let (message, field) = (&model.catalog.schema[id], &model.catalog.schema[id].fields[position]);
        let default = model.catalog.defaults(id).iter().find(|(own, _)| *own == position);
        let role = match default {
            _ if message.shape == Shape::Components || !(field.stored || field.exported) => Role::Partial,
            None if field.rules.required => Role::Required,
            _ => Role::Optional,
        };
        let form = self.special_form(id, position).unwrap_or_else(|| self.form(&field.ty, field.reading, &field.rules));
        let mut key = Key {
            default: default.map(|(_, node)| Exporter { model, group }.value(&field.ty, Some(node), false).to_value()),
            oneof: field.oneof,
            role,
            takes_operators: field.takes_operators && id != model.catalog.builtin.registry,
            has_ids: field.rules.id.is_some(),
            is_bare_arm: message.shape == Shape::Named && model.catalog.is_empty_arm(field),
            ..Key::new(&field.json_name, &field.doc, form)
        };
        for name in other_names(field, &message.origin) {
            key.also_named(name);
        }
        key
    }

    /// The built-in fields that a later pass reads more narrowly than their types say.
    fn special_form(&mut self, id: MessageId, position: usize) -> Option<Form> {
        let catalog = &self.model.catalog;
        let builtin = &catalog.builtin;
        if id == builtin.prefab && position == prefab::TYPE {
            return Some(Form::Either(vec![
                self.words_of(Source::Types),
                Form::Number(Range::whole(-1, i32::MAX.into())),
            ]));
        }
        let is_layers = catalog.schema[builtin.registry].fields[registry::LAYERS].ty == Type::Message(id);
        (is_layers && position == layers::PHYSICS).then(|| Form::Map(Box::new(Form::Text), Box::new(physics_layer())))
    }

    fn form(&mut self, ty: &Type, reading: Reading, rules: &Rules) -> Form {
        let mut inner = |ty: &Type| Box::new(self.form(ty, reading, rules));
        match ty {
            Type::Optional(ty) => *inner(ty),
            Type::List(element) => Form::List(inner(element)),
            Type::Array(element, length) => {
                let element = inner(element);
                match ty.axes() {
                    Some(axes) => Form::Either(vec![Form::Array(element.clone(), *length), self.axes(axes, *element)]),
                    None => Form::Array(element, *length),
                }
            }
            Type::Map(key, value) => {
                let value = inner(value);
                Form::Map(Box::new(self.form(key, Reading::Plain, &Rules::default())), value)
            }
            Type::Message(id) => Form::Object(self.message(*id)),
            Type::Dynamic(kind) => Form::Dynamic(*kind),
            Type::Unknown => Form::ANY,
            _ if reading != Reading::Plain => self.named_form(reading),
            Type::Bool => Form::Bool,
            Type::Int(int) => Form::Number(Range::of(Some(*int), rules)),
            Type::F32 | Type::F64 => Form::Number(Range::of(None, rules)),
            Type::Text => Form::Text,
            Type::Bytes => Form::Pattern(BASE64),
            Type::Timestamp => Form::Pattern(TIMESTAMP),
            Type::Duration => Form::Pattern(DURATION),
            Type::Enum(id) => self.words_of(Source::Enum(*id)),
            Type::Ref(reference) if reference.list.is_some() => *inner(&reference.as_written()),
            Type::Ref(reference) => Form::Reference((**reference).clone()),
        }
    }

    /// The mapping `{ x, y, z, w }`, which may stand for an array of numbers.
    fn axes(&mut self, axes: &[&str], number: Form) -> Form {
        let keys = axes.iter().map(|axis| Key::new(axis, "", number.clone())).collect();
        Form::Object(self.add(Object { name: format!("oracle.Axes{}", axes.len()), keys, ..Object::default() }))
    }

    fn named_form(&mut self, reading: Reading) -> Form {
        match reading {
            Reading::Plain => Form::Text,
            Reading::Color => Form::Pattern(COLOR),
            Reading::ComponentName => self.words_of(Source::Components),
            Reading::PhysicsLayer => Form::Either(vec![physics_layer(), self.words_of(Source::PhysicsLayers)]),
            Reading::RenderingMask => {
                let bits = Form::Number(Range::whole(-1, u32::MAX.into()));
                Form::Either(vec![bits, self.words_of(Source::RenderingLayers)]).list()
            }
        }
    }
}

fn physics_layer() -> Form {
    Form::Number(Range::whole(0, 31))
}

/// A proto's own names are offered beside the camelCase ones, since pages come in both styles.
fn other_names<'f>(field: &'f Field, origin: &Origin) -> impl Iterator<Item = &'f String> {
    let is_offered = *origin == Origin::Proto || !oracle_syntax::names::same_name(&field.name, &field.json_name);
    is_offered.then_some(&field.name).into_iter().chain(&field.synonyms)
}
