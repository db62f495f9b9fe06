//! Derived structs and enums to the type model.

use super::scope::{self, Derive, Derived, Scopes, required_name};
use super::size::{NESTING_LIMIT, Sizes};
use super::{Component, RustItems, report, span_of, tag};
use crate::config::{FieldRules, Text};
use crate::diagnostic::{Code, Help, Problem};
use crate::schema::field_rules;
use crate::schema::proto::Importer;
use foldhash::HashMap;
use oracle_schema::item::{self, Body, Member, Members};
use oracle_schema::model::{Enum, EnumValue, Field, Literal, Message, Origin, Shape, Span, Type};
use oracle_syntax::names;
use syn::spanned::Spanned;

pub(super) struct Describer<'a, 'b> {
    pub scopes: &'a Scopes,
    pub importer: &'a mut Importer<'b>,
    /// For each item, its type once it is known.
    types: Vec<Option<Type>>,
    /// The items being described, outermost first.
    open: Vec<usize>,
    /// The name and the place of each enum's `#[default]` variant, with the enum's type.
    default_variants: Vec<(Type, String, Span)>,
    pub sizes: Sizes,
}

pub fn describe(scopes: &Scopes, importer: &mut Importer) -> RustItems {
    let types = vec![None; scopes.items.len()];
    let mut describer =
        Describer { scopes, importer, types, open: Vec::new(), default_variants: Vec::new(), sizes: Sizes::default() };
    let mut items = RustItems { is_broken: scopes.is_broken, ..RustItems::default() };
    // The position of each component's item, and each component's place in that list by its folded name.
    let (mut components, mut by_name) = (Vec::new(), HashMap::default());
    for (position, item) in scopes.items.iter().enumerate() {
        describer.check_declaration(item);
        if item.derives[0] == Derive::Tag {
            items.tags.push(tag::describe(item, scopes, describer.importer.problems));
            continue;
        }
        describer.item(position, Span::NONE);
        if item.derives[0] == Derive::Component {
            let first = *by_name.entry(names::fold(&item.name())).or_insert(components.len());
            match components.get(first) {
                Some(&first) => describer.report_namesake(item, first),
                None => components.push(position),
            }
        }
    }
    let names: Vec<_> = components.iter().map(|position| scopes.items[*position].name()).collect();
    items.components = components.iter().map(|position| describer.component(*position, &names, &by_name)).collect();
    items
}

impl Derived {
    pub(super) fn name(&self) -> String {
        scope::name(&self.input.ident)
    }

    pub(super) fn span(&self) -> Span {
        span_of(self.file, self.input.ident.span())
    }

    pub(super) fn path(&self) -> String {
        format!("{}::{}", self.module.join("::"), self.name())
    }
}

impl Describer<'_, '_> {
    pub fn error(&mut self, span: Span, message: impl Into<String>, help: impl Into<Help>) {
        self.importer.problems.push(Problem::new(Code::Schema, span, message).help(help));
    }

    /// The item that `Self` means.
    pub fn innermost(&self) -> Option<usize> {
        self.open.last().copied()
    }

    fn check_declaration(&mut self, item: &Derived) {
        if let Some(condition) = &item.condition {
            let message = format!("`{}` depends on this `cfg`, which a build script cannot evaluate", item.name());
            self.error(span_of(item.file, condition.span()), message, "declare it in every build");
        }
        if item.derives.len() > 1 {
            self.error(
                item.span(),
                "a type takes one of `PrefabComponent`, `PrefabValue` and `PrefabTag`",
                "keep one; a component can be a field too",
            );
        }
        let is_private = matches!(item.input.vis, syn::Visibility::Inherited) && item.module != ["crate"];
        if is_private && item.derives[0] != Derive::Value {
            self.error(
                item.span(),
                format!("`{}` is private, so generated code cannot name it", item.name()),
                "make it `pub`",
            );
        }
    }

    fn report_namesake(&mut self, item: &Derived, first: usize) {
        let first = &self.scopes.items[first];
        let problem = Problem::new(Code::Schema, item.span(), format!("two components are named `{}`", item.name()));
        self.importer.problems.push(
            problem
                .related(first.span(), "the other is here")
                .help("pages name a component by its struct alone; rename one"),
        );
    }

    fn component(&mut self, position: usize, names: &[String], by_name: &HashMap<String, usize>) -> Component {
        let item = &self.scopes.items[position];
        let attributes = oracle_schema::attributes::ComponentAttributes::read(&item.input.attrs).unwrap_or_default();
        let requires = attributes.requires.iter().filter_map(|path| {
            let name = required_name(self.scopes, item, path);
            let found = by_name.get(&names::fold(&name)).copied().filter(|found| names[*found] == name);
            if found.is_none() && !self.scopes.is_broken {
                let help = names::nearest(&name, names.iter().map(String::as_str)).map(Help::did_you_mean);
                let help = help
                    .unwrap_or("derive `PrefabComponent` on it, in a file that oracle.toml names under `rust`".into());
                self.error(span_of(item.file, path.span()), format!("`{name}` is no component"), help);
            }
            found
        });
        Component {
            requires: requires.collect(),
            name: item.name(),
            doc: item::doc(&item.input.attrs),
            message: if let Some(Type::Message(id)) = self.types[position] { Some(id) } else { None },
            physics: attributes.physics,
            visual: attributes.visual,
            shared: attributes.shared,
        }
    }

    /// The type of a derived item, which is named at `used_at`.
    pub fn item(&mut self, position: usize, used_at: Span) -> Type {
        let item = &self.scopes.items[position];
        if let Some(known) = &self.types[position] {
            return known.clone();
        }
        if self.open.contains(&position) {
            self.error(
                used_at,
                format!("`{}` contains itself", item.name()),
                "refer to another record by its id instead",
            );
            return Type::Unknown;
        }
        if self.open.len() == NESTING_LIMIT {
            self.importer.problems.push(super::size::too_deep(used_at));
            return Type::Unknown;
        }
        self.open.push(position);
        let body = match item.derives[0] {
            Derive::Component => item::component(&item.input).map(|component| component.body),
            _ => item::value(&item.input),
        };
        let ty = match body {
            Ok(body) => {
                let ty = self.body(item, &body);
                // Without a default a field is zero, which is the first variant.
                if let Body::Enum(variants) = &body
                    && let Some(variant) = variants.iter().skip(1).find(|variant| variant.is_default)
                {
                    let span = span_of(item.file, variant.ident.span());
                    self.default_variants.push((ty.clone(), scope::name(&variant.ident), span));
                }
                ty
            }
            Err(error) => {
                report(error, item.file, self.importer.problems);
                Type::Unknown
            }
        };
        self.open.pop();
        let ty = self.sizes.admit(self.importer.schema, ty, item.span(), self.importer.problems);
        self.types[position] = Some(ty.clone());
        ty
    }

    fn body(&mut self, item: &Derived, body: &Body) -> Type {
        let (name, origin, doc, span) =
            (item.name(), Origin::Rust(item.path()), item::doc(&item.input.attrs), item.span());
        let message = match body {
            Body::Struct(members) => Message { doc, ..self.members(item, name, members) },
            Body::Enum(variants) if item::has_no_data(variants) => {
                let values = variants.iter().enumerate().map(|(ordinal, variant)| EnumValue {
                    name: scope::name(&variant.ident),
                    number: ordinal as i32,
                    doc: variant.doc.clone(),
                    ..EnumValue::default()
                });
                return Type::Enum(self.importer.schema.add_enum(Enum {
                    name,
                    origin,
                    doc,
                    values: values.collect(),
                    span,
                }));
            }
            Body::Enum(variants) => {
                let fields = variants.iter().map(|variant| {
                    let arm = scope::name(&variant.ident);
                    let payload = self.members(item, format!("{name}::{arm}"), &variant.members);
                    let field = Field::new(&arm, Type::Message(self.importer.schema.add_message(payload)));
                    Field {
                        json_name: arm,
                        doc: variant.doc.clone(),
                        oneof: Some(0),
                        span: span_of(item.file, variant.ident.span()),
                        ..field
                    }
                });
                Message { fields: fields.collect(), name, origin, shape: Shape::Union, doc, oneofs: Vec::new(), span }
            }
        };
        Type::Message(self.importer.schema.add_message(message))
    }

    fn members(&mut self, item: &Derived, name: String, members: &Members) -> Message {
        Message {
            fields: members.fields.iter().map(|member| self.field(item, member)).collect(),
            name,
            origin: Origin::Rust(item.path()),
            shape: if members.is_tuple { Shape::Tuple } else { Shape::Named },
            span: item.span(),
            ..Message::default()
        }
    }

    fn field(&mut self, item: &Derived, member: &Member) -> Field {
        let at = |span| span_of(item.file, span);
        let span = at(member.ident.as_ref().map_or(member.ty.span(), |ident| ident.span()));
        let ty = self.type_of(item.file, &item.module, &member.ty, 0);
        let mut field = Field { doc: member.doc.clone(), span, ..Field::new(&member.name, ty) };
        let attributes = &member.attributes;
        let by = attributes.by.iter().map(|name| Text { value: name.value(), span: at(name.span()) });
        let default = match &attributes.default {
            Some((literal, span)) => Some((literal.clone(), at(*span))),
            None if attributes.required => None,
            None => self.default_variant(&field.ty),
        };
        let written = FieldRules {
            by: Some(by.collect()).filter(|by: &Vec<_>| !by.is_empty()),
            required: attributes.required.then_some(true),
            default,
            min: attributes.min.map(|(min, _)| min),
            max: attributes.max.map(|(max, _)| max),
            asset: Some(attributes.asset),
            group: attributes.group.as_ref().map(syn::LitStr::value),
            ..FieldRules::default()
        };
        field_rules::apply(&mut field, written, self.importer.config, self.importer.problems);
        if field.rules.group.is_some() && !self.has_zero(&field.ty) {
            self.error(
                span,
                "a field with a `group` is zero in other groups, and this type has no zero",
                "make it an `Option`",
            );
        }
        field
    }

    /// The default of a field that holds an enum with a `#[default]` variant, or an array of them.
    fn default_variant(&self, ty: &Type) -> Option<(Literal, Span)> {
        if let Type::Array(element, length) = ty {
            let (element, span) = self.default_variant(element)?;
            return Some((Literal::List(vec![element; *length]), span));
        }
        let (_, name, span) = self.default_variants.iter().find(|(known, ..)| known == ty)?;
        Some((Literal::Scalar(name.clone()), *span))
    }

    fn has_zero(&self, ty: &Type) -> bool {
        match ty {
            Type::Ref(reference) => reference.weak,
            Type::Array(element, _) => self.has_zero(element),
            Type::Message(id) => {
                let message = &self.importer.schema[*id];
                message.shape != Shape::Union && message.fields.iter().all(|field| self.has_zero(&field.ty))
            }
            _ => true,
        }
    }
}
