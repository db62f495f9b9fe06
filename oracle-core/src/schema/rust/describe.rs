//! Derived structs and enums to the type model.

use super::derives::{Derive, Derives};
use super::lookups::{Reach, Target};
use super::modules::{self, Declared, Place};
use super::scan::Scan;
use super::size::{NESTING_LIMIT, Sizes};
use super::{report, span_of};
use crate::diagnostic::{Code, Help, Problem, Problems};
use crate::schema::proto::Importer;
use foldhash::{HashMap, HashSet};
use oracle_schema::item::{self, Body, Members, Variant};
use oracle_schema::model::{Enum, EnumValue, Field, Message, MessageId, Origin, Shape, Span, Type};
use std::rc::Rc;

pub(super) struct Describer<'a, 's, 'f, 'i> {
    pub scan: Scan<'s, 'f>,
    pub importer: &'a mut Importer<'i>,
    /// Whether a listed file has an error.
    pub is_broken: bool,
    pub sizes: Sizes,
    /// The name and the place of each enum's `#[default]` variant, with the enum's type.
    pub default_variants: Vec<(Type, String, Span)>,
    /// The types being described, outermost first.
    pub open: Vec<Open>,
    /// What each type is, or why content cannot use it.
    described: HashMap<usize, Result<Type, Problem>>,
    derives: HashMap<usize, Derives>,
    /// The types with a hand-written `impl Default`, as far as `Modules::defaults` has been resolved.
    own_defaults: (HashSet<usize>, usize),
    /// The errors of the listed files.
    errors: Problems,
}

pub(super) struct Open {
    pub position: usize,
    /// Why content cannot use the type. That is an error only once content names it.
    obstacle: Option<Problem>,
    messages: Vec<MessageId>,
    /// How many types have been looked at for the current field.
    pub steps: usize,
}

impl<'a, 's, 'f, 'i> Describer<'a, 's, 'f, 'i> {
    pub fn new(scan: Scan<'s, 'f>, importer: &'a mut Importer<'i>, is_broken: bool) -> Self {
        let (sizes, default_variants, open, described, derives, own_defaults, errors) = Default::default();
        Self { scan, importer, is_broken, sizes, default_variants, open, described, derives, own_defaults, errors }
    }

    pub fn finish(&mut self) {
        self.importer.problems.append(&mut self.errors);
    }

    pub fn declared(&self, position: usize) -> Rc<Declared> {
        self.scan.modules.types[position].clone()
    }

    /// Whether the type is in a listed file itself, and was not found by following `mod` or `use`.
    pub fn is_listed(&self, declared: &Declared) -> bool {
        let file = self.scan.sources.get(declared.place.file).and_then(|source| self.scan.by_file.get(&*source.path));
        file.is_some_and(|module| self.scan.modules[*module].listed.is_some())
    }

    /// The error of the first file that is not listed, and could not be read.
    pub fn unreadable(&self) -> Option<Problem> {
        let modules = &self.scan.modules;
        modules.ids().find_map(|module| modules[module].problems.first().cloned())
    }

    pub fn derives(&mut self, position: usize) -> &Derives {
        let declared = self.declared(position);
        self.derives.entry(position).or_insert_with(|| Derives::of(&mut self.scan, &declared))
    }

    pub fn check_derives(&mut self, position: usize, problems: &mut Problems) {
        if self.derives(position).all.len() > 1 {
            let message = "a type takes one of `PrefabComponent`, `PrefabValue` and `PrefabTag`";
            let problem = Problem::new(Code::Schema, self.declared(position).span(), message);
            problems.push(problem.help("keep one; a component can be a field too"));
        }
    }

    /// The declared name of the type that `path` means, through any `use … as`.
    pub fn type_name(&mut self, place: Place, path: &syn::Path) -> String {
        let written = modules::segments(path);
        let found = self.scan.resolve(place.module, &written, Reach::Read);
        for target in &found.known {
            if let Target::Type(position) = target {
                return self.declared(*position).name();
            }
        }
        found.outside().next().unwrap_or(&written).last().cloned().unwrap_or_default()
    }

    /// Reports an error of the type being described, and gives an unknown type.
    pub fn error(&mut self, span: Span, message: impl Into<String>, help: impl Into<Help>) -> Type {
        self.importer.problems.push(Problem::new(Code::Schema, span, message).help(help));
        Type::Unknown
    }

    /// Notes that the type being described cannot be settled, and gives an unknown type.
    pub fn obstacle(&mut self, problem: Problem) -> Type {
        if let Some(open) = self.open.last_mut() {
            open.obstacle.get_or_insert(problem);
        }
        Type::Unknown
    }

    pub fn add_message(&mut self, message: Message) -> MessageId {
        let id = self.importer.schema.add_message(message);
        if let Some(open) = self.open.last_mut() {
            open.messages.push(id);
        }
        id
    }

    pub fn origin(&self, declared: &Declared) -> Origin {
        Origin::Rust(format!("{}::{}", self.scan.modules.path(declared.place.module).join("::"), declared.name()))
    }

    /// The type of a derived item, which is named at `used_at`.
    pub fn item(&mut self, position: usize, used_at: Span) -> Type {
        if self.open.iter().any(|open| open.position == position) {
            let message = format!("`{}` contains itself", self.declared(position).name());
            return self.error(used_at, message, "refer to another record by its id instead");
        }
        if self.open.len() == NESTING_LIMIT && !self.described.contains_key(&position) {
            self.importer.problems.push(super::size::too_deep(used_at));
            return Type::Unknown;
        }
        self.settled(position).unwrap_or_else(|problem| self.obstacle(problem))
    }

    /// The type of a derived item, or why content cannot use it.
    pub fn settled(&mut self, position: usize) -> Result<Type, Problem> {
        if let Some(known) = self.described.get(&position) {
            return known.clone();
        }
        let (declared, before) = (self.declared(position), self.importer.problems.len());
        self.open.push(Open { position, obstacle: None, messages: Vec::new(), steps: 0 });
        let ty = self.describe(position, &declared);
        let ty = self.sizes.admit(self.importer.schema, ty, declared.span(), self.importer.problems);
        let Open { mut obstacle, messages, .. } = self.open.pop().expect("it was pushed above");

        let mut problems = self.importer.problems.split_off(before);
        self.check_derives(position, &mut problems);
        if self.is_listed(&declared) {
            self.errors.append(&mut problems);
        } else {
            obstacle = problems.into_iter().next().or(obstacle);
        }
        // No error is reported, so no field of an unknown type may stay in the schema.
        for id in messages.into_iter().filter(|_| obstacle.is_some()) {
            self.importer.schema[id].fields.clear();
        }
        self.described.entry(position).or_insert(obstacle.map_or(Ok(ty), Err)).clone()
    }

    fn describe(&mut self, position: usize, declared: &Declared) -> Type {
        let body = match self.derives(position).first() {
            Some(Derive::Component) => item::component(&declared.input).map(|component| component.body),
            _ => item::value(&declared.input),
        };
        let has_own_default = self.has_own_default(position);
        match body {
            Ok(Body::Struct(members)) => {
                let message = self.members(declared, declared.name(), &members);
                Type::Message(self.add_message(Message {
                    doc: item::doc(&declared.input.attrs),
                    has_own_default,
                    ..message
                }))
            }
            Ok(Body::Enum(variants)) => self.enumeration(declared, &variants, has_own_default),
            Err(error) => {
                report(error, declared.place.file, self.importer.problems);
                Type::Unknown
            }
        }
    }

    fn has_own_default(&mut self, position: usize) -> bool {
        while let Some((module, path)) = self.scan.modules.defaults.get(self.own_defaults.1).cloned() {
            self.own_defaults.1 += 1;
            for target in self.scan.resolve(module, &path, Reach::Read).known {
                if let Target::Type(position) = target {
                    self.own_defaults.0.insert(position);
                }
            }
        }
        self.own_defaults.0.contains(&position)
    }

    fn enumeration(&mut self, declared: &Declared, variants: &[Variant], has_own_default: bool) -> Type {
        let (name, origin, doc, span) =
            (declared.name(), self.origin(declared), item::doc(&declared.input.attrs), declared.span());
        let span_of_variant = |variant: &Variant| span_of(declared.place.file, variant.ident.span());
        let has_no_data = item::has_no_data(variants);
        let ty = if has_no_data {
            let values = variants.iter().zip(0..).map(|(variant, number)| EnumValue {
                name: modules::name(&variant.ident),
                number,
                doc: variant.doc.clone(),
                ..EnumValue::default()
            });
            let values = values.collect();
            Type::Enum(self.importer.schema.add_enum(Enum { name, origin, doc, values, has_own_default, span }))
        } else {
            let mut fields = Vec::new();
            for variant in variants {
                let arm = modules::name(&variant.ident);
                let payload = self.members(declared, format!("{name}::{arm}"), &variant.members);
                let field = Field::new(&arm, Type::Message(self.add_message(payload)));
                let (doc, span) = (variant.doc.clone(), span_of_variant(variant));
                fields.push(Field { json_name: arm, doc, oneof: Some(0), span, ..field });
            }
            let shape = Shape::Union;
            let union = Message { fields, name, origin, shape, doc, has_own_default, span, ..Message::default() };
            Type::Message(self.add_message(union))
        };
        // The first value of an enum with no data is its zero, and needs no default.
        if let Some(variant) = variants.iter().skip(has_no_data.into()).find(|variant| variant.is_default) {
            self.default_variants.push((ty.clone(), modules::name(&variant.ident), span_of_variant(variant)));
        }
        ty
    }

    fn members(&mut self, declared: &Declared, name: String, members: &Members) -> Message {
        Message {
            fields: members.fields.iter().map(|member| self.field(declared.place, member)).collect(),
            name,
            origin: self.origin(declared),
            shape: if members.is_tuple { Shape::Tuple } else { Shape::Named },
            span: declared.span(),
            ..Message::default()
        }
    }

    /// The message of a component whose type is `ty`.
    pub fn component_message(&mut self, declared: &Declared, ty: &Type) -> Option<MessageId> {
        match ty {
            Type::Unknown => None,
            Type::Message(id) if self.importer.schema[*id].shape != Shape::Union => Some(*id),
            _ => {
                let (doc, span) = (item::doc(&declared.input.attrs), declared.span());
                let fields = vec![self.plain_field("0", ty.clone(), span)];
                let (name, origin, shape) = (declared.name(), self.origin(declared), Shape::Tuple);
                Some(self.add_message(Message { name, origin, shape, doc, fields, span, ..Message::default() }))
            }
        }
    }
}
