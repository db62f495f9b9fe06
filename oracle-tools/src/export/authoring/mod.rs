//! What authors may write, described once for the JSON Schema and the Zod emitters.
//!
//! This is the checker's view of the model: only writable fields, under every name that they
//! answer to, with a table's `ignore` and `rename` worked in. Rules that need other records, such
//! as that a reference leads somewhere, stay the compiler's.

mod describe;
mod page;
mod reshape;
mod words;

pub(crate) use page::{Page, Test};
pub(crate) use words::Words;

use foldhash::HashMap;
use oracle_core::ident::Namer;
use oracle_core::json::Exporter;
use oracle_core::model::Model;
use oracle_schema::model::{Dynamic, Int, MessageId, Number, Reference, Rules, Shape, TableId};
use oracle_syntax::names::same_name;

/// The definitions that have been asked for so far, and all that they use.
pub(crate) struct Authoring<'a> {
    pub objects: Vec<Object>,
    pub words: Vec<Words>,
    model: &'a Model,
    group: Option<&'a str>,
    by_message: HashMap<MessageId, usize>,
    by_source: HashMap<words::Source, usize>,
    namer: Namer,
}

impl<'a> Authoring<'a> {
    pub fn new(Exporter { model, group }: Exporter<'a>) -> Self {
        let (by_message, by_source, namer) = Default::default();
        Self { objects: Vec::new(), words: Vec::new(), model, group, by_message, by_source, namer }
    }

    /// The form inside any one-field tuples, which are written as their value.
    pub fn unwrapped<'f>(&'f self, form: &'f Form) -> &'f Form {
        if let Form::Object(object) = form
            && let Object { shape: Shape::Tuple, keys, .. } = &self.objects[*object]
            && let [only] = keys.as_slice()
        {
            return self.unwrapped(&only.form);
        }
        form
    }

    /// Whether operators can stand for a value of this form.
    pub fn is_operand(&self, form: &Form) -> bool {
        match self.unwrapped(form) {
            Form::Number(_) => true,
            Form::List(element) => !matches!(**element, Form::Dynamic(_)),
            _ => false,
        }
    }

    /// Whether `""` stands for no value here, and is not text of its own.
    pub fn takes_blank(&self, form: &Form) -> bool {
        match self.unwrapped(form) {
            Form::Bool | Form::Number(_) | Form::Words(_) => true,
            Form::Pattern(pattern) => pattern.is_time,
            Form::Reference(reference) => reference.number.is_some(),
            Form::List(element) => self.takes_blank(element),
            Form::Object(object) => self.objects[*object].shape == Shape::Union,
            Form::Either(forms) => forms.iter().any(|form| self.takes_blank(form)),
            _ => false,
        }
    }

    /// Adds `object` under a name that no other definition has.
    fn add(&mut self, mut object: Object) -> usize {
        object.name = self.namer.take(&[object.name]);
        self.objects.push(object);
        self.objects.len() - 1
    }
}

/// What may stand for one value. Null may too, wherever it means "absent".
#[derive(Clone, PartialEq)]
pub(crate) enum Form {
    Dynamic(Dynamic),
    Bool,
    Number(Range),
    Text,
    Pattern(Pattern),
    /// A position in [`Authoring::words`].
    Words(usize),
    Reference(Reference),
    /// The id of a record to inherit from, which may be an abstract one.
    Parent(TableId),
    /// A list, or one element alone.
    List(Box<Form>),
    Array(Box<Form>, usize),
    Map(Box<Form>, Box<Form>),
    /// A position in [`Authoring::objects`].
    Object(usize),
    Either(Vec<Form>),
}

impl Form {
    pub const ANY: Self = Self::Dynamic(Dynamic::Any);

    fn list(self) -> Self {
        Self::List(Box::new(self))
    }
}

/// Text of a certain kind.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pattern {
    pub noun: &'static str,
    pub regex: &'static str,
    /// Digits alone can match, as the colour 336699 does, and a parser then hands over a number.
    pub takes_digits: bool,
    pub is_time: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Range {
    pub is_whole: bool,
    pub min: Option<Number>,
    pub max: Option<Number>,
}

impl Range {
    pub fn whole(min: i128, max: i128) -> Self {
        Self { is_whole: true, min: Some(Number::Whole(min)), max: Some(Number::Whole(max)) }
    }

    /// What both the type and the field's rules allow. `int` is None for a float.
    pub fn of(int: Option<Int>, rules: &Rules) -> Self {
        let finite = |bound: Option<Number>| match bound? {
            // A proto's options give every bound as a float.
            Number::Real(real) if real.fract() == 0.0 && real.abs() < 1e30 => Some(Number::Whole(real as i128)),
            bound => bound.as_f64().is_finite().then_some(bound),
        };
        let (min, max) = (finite(rules.min), finite(rules.max));
        let Some((least, most)) = int.map(|int| int.range().into_inner()) else {
            return Self { is_whole: false, min, max };
        };
        let least = if rules.non_zero && least == 0 { 1 } else { least };
        let (least, most) = (Number::Whole(least), Number::Whole(most));
        Self {
            is_whole: true,
            min: min.filter(|min| least.is_at_most(*min)).or(Some(least)),
            max: max.filter(|max| max.is_at_most(most)).or(Some(most)),
        }
    }
}

/// A message, a struct, an enum with data, or a record's top level.
#[derive(Clone, Default)]
pub(crate) struct Object {
    pub name: String,
    pub doc: String,
    pub shape: Shape,
    pub keys: Vec<Key>,
    /// The keys of other groups' fields. Pages may have them, and no export may name them.
    pub hidden: Vec<String>,
}

impl Object {
    fn position(&self, name: &str) -> Option<usize> {
        let exact = self.keys.iter().position(|key| key.names.iter().any(|own| own == name));
        exact.or_else(|| self.keys.iter().position(|key| key.names.iter().any(|own| same_name(own, name))))
    }

    /// The names that stand for the whole mapping in a list, as in `- cleanse`.
    pub fn bare_arms(&self) -> Vec<&str> {
        self.keys.iter().filter(|key| key.is_bare_arm).map(Key::name).collect()
    }

    /// The keys of each oneof, of which one at most may be set.
    pub fn oneofs(&self) -> Vec<Vec<&Key>> {
        let mut oneofs = std::collections::BTreeMap::<usize, Vec<&Key>>::new();
        for key in &self.keys {
            if let Some(oneof) = key.oneof {
                oneofs.entry(oneof).or_default().push(key);
            }
        }
        oneofs.into_values().filter(|arms| arms.len() > 1).collect()
    }
}

#[derive(Clone)]
pub(crate) struct Key {
    /// The name in exports, then the others that are worth offering. All match folded.
    pub names: Vec<String>,
    pub doc: String,
    pub form: Form,
    pub default: Option<serde_json::Value>,
    pub oneof: Option<usize>,
    pub role: Role,
    pub takes_operators: bool,
    /// Whether it is a list whose elements have ids, so that `$patch` and `$remove` can name them.
    pub has_ids: bool,
    /// Whether it is an arm whose message has no fields, so that its name alone sets it.
    pub is_bare_arm: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// A record must have it, unless it inherits or is abstract.
    Required,
    Optional,
    /// Its value is laid over another, and so may lack anything.
    Partial,
    /// The site's, which the compiler passes over.
    Foreign,
}

impl Key {
    fn new(name: &str, doc: &str, form: Form) -> Self {
        Self {
            names: vec![name.to_owned()],
            doc: doc.to_owned(),
            form,
            default: None,
            oneof: None,
            role: Role::Optional,
            takes_operators: false,
            has_ids: false,
            is_bare_arm: false,
        }
    }

    fn foreign(name: &str) -> Self {
        Self { role: Role::Foreign, ..Self::new(name, "For the site. The compiler passes over it.", Form::ANY) }
    }

    pub fn name(&self) -> &str {
        &self.names[0]
    }

    fn also_named(&mut self, name: &str) {
        if !self.names.iter().any(|own| own == name) {
            self.names.push(name.to_owned());
        }
    }
}
