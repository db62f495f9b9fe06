//! A Rust field, with its `#[oracle(..)]` attributes, as a field of the type model.

use super::describe::Describer;
use super::modules::Place;
use super::span_of;
use crate::config::{FieldRules, Text};
use crate::schema::field_rules;
use oracle_schema::item::Member;
use oracle_schema::model::{Field, Literal, Rules, Shape, Span, Type};
use syn::spanned::Spanned;

impl Describer<'_, '_, '_, '_> {
    pub fn field(&mut self, place: Place, member: &Member) -> Field {
        let at = |span| span_of(place.file, span);
        let texts = |literals: &[syn::LitStr]| {
            let texts = literals.iter().map(|text| Text { value: text.value(), span: at(text.span()) });
            (!literals.is_empty()).then(|| texts.collect())
        };
        let span = match &member.member {
            syn::Member::Named(ident) => at(ident.span()),
            syn::Member::Unnamed(_) => at(member.ty.span()),
        };
        if let Some(open) = self.open.last_mut() {
            open.steps = 0;
        }
        let (attributes, mut rules) = (&member.attributes, Rules::default());
        let ty = self.type_of(place, &member.stored_type(), &mut rules);
        let mut field = Field { doc: member.doc.clone(), rules, span, ..Field::new(&member.name, ty) };
        if let Some(values) = &attributes.flags {
            field.ty = self.flags(place, values, &mut field);
        }
        if attributes.weak && attributes.tables.is_empty() {
            self.error(span, "`weak` goes with `ref`", "for an id, make the field a `WeakRef<…>`");
        }
        let written = FieldRules {
            tables: texts(&attributes.tables),
            by: texts(&attributes.by),
            weak: (attributes.weak && !attributes.tables.is_empty()).then_some(true),
            required: attributes.required.then_some(true),
            default: attributes.default.as_ref().map(|(literal, span)| (literal.clone(), at(*span))),
            min: attributes.min.map(|(min, _)| min),
            max: attributes.max.map(|(max, _)| max),
            asset: Some(attributes.asset),
            group: attributes.group.as_ref().map(syn::LitStr::value),
            id: attributes.id.as_ref().map(syn::LitStr::value),
            weight: attributes.weight.as_ref().map(syn::LitStr::value),
            acyclic: Some(attributes.acyclic),
            unique: Some(attributes.unique),
            ascending: Some(attributes.ascending),
            localized: attributes.localized.then_some(true),
            ..FieldRules::default()
        };
        self.apply(&mut field, written);
        if !attributes.tables.is_empty() {
            store_as_written(&mut field.ty);
        }
        if field.rules.group.is_some() && !self.has_zero(&field) {
            let message = "a field with a `group` is zero in other groups, and this type has no zero";
            self.error(span, message, "make it an `Option`");
        }
        field
    }

    /// A field with no attributes.
    pub fn plain_field(&mut self, name: &str, ty: Type, span: Span) -> Field {
        self.narrowed_field(name, ty, Rules::default(), span)
    }

    /// A field with no attributes, and the `rules` that its Rust type brings.
    pub fn narrowed_field(&mut self, name: &str, ty: Type, rules: Rules, span: Span) -> Field {
        let mut field = Field { rules, span, ..Field::new(name, ty) };
        self.apply(&mut field, FieldRules::default());
        field
    }

    fn apply(&mut self, field: &mut Field, mut written: FieldRules) {
        if written.default.is_none() && written.required.is_none() {
            written.default = self.default_variant(&field.ty);
            written.required = (field.rules.non_zero && is_in_place(&field.ty)).then_some(true);
        }
        // A range's bounds hold for both of its ends. Each range has a message of its own.
        if let Type::Message(id) = *field.ty.leaf()
            && self.importer.schema[id].is_range
        {
            let (min, max) = (written.min.take(), written.max.take());
            for end in &mut self.importer.schema[id].fields {
                let bounds = FieldRules { min, max, required: Some(end.rules.required), ..FieldRules::default() };
                field_rules::apply(end, bounds, self.importer.config, self.importer.problems);
            }
        }
        field_rules::apply(field, written, self.importer.config, self.importer.problems);
    }

    /// The type that authors write for a field of bits: a list of the enum's values.
    fn flags(&mut self, place: Place, values: &syn::Type, field: &mut Field) -> Type {
        let span = span_of(place.file, values.span());
        let bits = if let Type::Optional(inner) = &field.ty { inner } else { &field.ty };
        let (id, int) = match (self.type_of(place, values, &mut Rules::default()), bits) {
            (Type::Unknown, _) | (_, Type::Unknown) => return Type::Unknown,
            (Type::Enum(id), Type::Int(int)) if !field.rules.non_zero => (id, *int),
            (Type::Enum(_), _) => {
                let help = "for a `bitflags` type, add its integer, as in `from = u8`";
                return self.error(field.span, "`flags` is for an integer, or an `Option` of one", help);
            }
            _ => return self.error(span, "`flags` takes an enum whose variants hold no data", "name such an enum"),
        };
        let (count, bits) = (self.importer.schema[id].values.len(), 8 * int.size);
        if count > bits {
            let message = format!("this enum has {count} values, and a `{}` has {bits} bits", int.name);
            return self.error(span, message, "make the field wider");
        }
        field.flags = Some(int);
        let list = Type::Enum(id).list();
        if let Type::Optional(_) = field.ty { list.optional() } else { list }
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

    /// Whether bytes that are all zero are a value of the field's type.
    fn has_zero(&self, field: &Field) -> bool {
        if !is_in_place(&field.ty) {
            return true;
        }
        match field.ty.leaf() {
            Type::Ref(reference) => (reference.weak || reference.is_plain) && !field.rules.non_zero,
            Type::Message(id) => {
                let message = &self.importer.schema[*id];
                message.is_rust()
                    && message.shape != Shape::Union
                    && message.fields.iter().all(|field| self.has_zero(field))
            }
            _ => !field.rules.non_zero,
        }
    }
}

/// Whether a field of this type always holds its leaf type, with no option, list or map around it.
fn is_in_place(ty: &Type) -> bool {
    match ty {
        Type::Array(element, _) => is_in_place(element),
        Type::Optional(_) | Type::List(_) | Type::Map(..) => false,
        _ => true,
    }
}

/// Keeps the references that `ref` has made as the text or number that the Rust field is.
fn store_as_written(ty: &mut Type) {
    match ty {
        Type::Ref(reference) => reference.is_plain = true,
        // `ref` is about the values if they are text, and else about the keys.
        Type::Map(key, _) if matches!(**key, Type::Ref(_)) => store_as_written(key),
        Type::Optional(inner) | Type::List(inner) | Type::Array(inner, _) | Type::Map(_, inner) => {
            store_as_written(inner)
        }
        _ => {}
    }
}
