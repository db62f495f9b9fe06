//! What the schema and the compiled content say of a key or a value.

use super::Assistant;
use super::candidates::operator_doc;
use super::markdown::{self, code, short};
use crate::edit::Data;
use crate::mentions::Mention;
use crate::outline::{Key, Site, Slot};
use oracle_core::json::Exporter;
use oracle_core::resolve::Record;
use oracle_core::schema::{Catalog, EnumMatch};
use oracle_core::source::is_default;
use oracle_schema::model::{Field, Reading, Span, TableId, Type};
use oracle_syntax::Tree;
use std::ops::Range;

/// How many values of a record are listed.
pub(super) const MAX_VALUES: usize = 24;

impl Assistant<'_> {
    /// The range of the word at `offset`, and Markdown about it.
    pub fn hover(&self, offset: usize) -> Option<(Range<usize>, String)> {
        self.at(offset, |site| {
            let mut parts = Vec::from_iter(self.about_name(site));
            match (&site.key, site.slot) {
                (Some(key), _) => parts.extend(self.about_key(site, key)),
                (None, Slot::Value(_, field)) if parts.is_empty() => {
                    parts.push(about_field(&self.model.catalog, field))
                }
                (None, Slot::Parents) => parts.extend(self.about_inherited(site)),
                _ => {}
            }
            (!parts.is_empty()).then(|| (site.span.range(), parts.join("\n\n---\n\n")))
        })
    }

    /// The record, the element, the component or the enum's value that the text names.
    fn about_name(&self, site: &Site) -> Option<String> {
        let catalog = &*self.model.catalog;
        if let Some(key) = Mention::at(site).and_then(|mention| mention.target(self.model)) {
            return Some(self.about_record(
                key.table(),
                self.model.tables.record(key)?,
                !matches!(site.slot, Slot::Parents),
            ));
        }
        if let Some(element) = self.elements(site).into_iter().flatten().find(|element| element.id == site.text) {
            return Some(format!("{}\n\n{}", code(&element.id), markdown::text(&element.summary)));
        }
        let (name, doc) = match site.slot {
            Slot::Value(Type::Enum(id), _) if let EnumMatch::Value(ordinal) = catalog.enum_value(*id, site.text) => {
                let value = &catalog.schema[*id].values[ordinal];
                (format!("{}.{}", catalog.schema[*id].name, value.name), &value.doc)
            }
            Slot::Value(_, Field { reading: Reading::ComponentName, .. }) => {
                let component = &catalog.rust.components[catalog.field(catalog.builtin.components, site.text)?];
                (component.name.clone(), &component.doc)
            }
            _ if site.makes_id => {
                let holder = site.context.holder?;
                return Some(self.about_record(holder.table, self.resolved(holder)?, true));
            }
            _ => return None,
        };
        Some(format!("{}\n\n{}", code(&name), markdown::comment(doc)))
    }

    fn about_record(&self, table: TableId, record: &Record, with_values: bool) -> String {
        let name = format!("{}/{}", self.model.catalog.table_name(table), record.id.text);
        let mut text = format!("**{}** {}", markdown::text(self.model.title(table, record, None).trim()), code(&name));
        if let Some(at) = self.model.locate(record.id.span) {
            text += &format!("\n\n{}", markdown::place(&at));
        }
        let mut lines = Vec::new();
        Exporter { model: self.model, group: None }.record(table, record).each_leaf(
            &mut String::new(),
            &mut |path, leaf| {
                if with_values && !path.is_empty() && is_written(leaf.span) {
                    lines.push(code(&format!("{path}: {}", short(&leaf.to_value()))));
                }
            },
        );
        text + &list(lines)
    }

    fn about_key(&self, site: &Site, key: &Key) -> Vec<String> {
        let mut parts = Vec::new();
        match key.member.field {
            Some(field) => parts.push(about_field(&self.model.catalog, field)),
            None if key.member.is_operator => {
                parts.push(
                    operator_doc(site.text, matches!(key.member.value, Slot::Value(Type::List(_), _))).to_owned(),
                );
            }
            None => parts.push(own_key_doc(key.member.value, site.text).to_owned()),
        }
        let Some(holder) = site.context.holder else { return parts };
        let operators = if key.member.is_operator { key.mapping.0 } else { key.value };
        match self.computed(holder, operators.span) {
            Some(computed) => parts.push(computed.steps),
            None if matches!(key.member.value, Slot::Parents) => parts.extend(self.about_inherited(site)),
            None => parts.extend(self.about_replaced(site, key)),
        }
        parts.retain(|part| !part.is_empty());
        parts
    }

    fn about_inherited(&self, site: &Site) -> Option<String> {
        let values = self.inherited(site.context.holder?);
        (!values.is_empty()).then(|| Self::inherited_list(&values))
    }

    /// The value that the record would inherit if it did not write this key.
    fn about_replaced(&self, site: &Site, key: &Key) -> Option<String> {
        let (holder, pointer) = (site.context.holder?, site.context.pointer.as_deref()?);
        if site.context.is_translation || key.member.field.is_some_and(|field| !field.inherited) {
            return None;
        }
        self.parents(holder).into_iter().find_map(|parent| {
            let exported = self.exported(holder, parent);
            let (value, span) = (short(exported.to_value().pointer(pointer)?), exported.span_at(pointer));
            // Where nobody wrote the value, that gives the place of the message around it.
            let outer = pointer.rsplit_once('/').map_or(Span::NONE, |(outer, _)| exported.span_at(outer));
            let at = self.model.locate(span).filter(|_| is_written(span) && span != outer)?;
            Some(format!("Its parent has {}, from {}", code(&value), markdown::place(&at)))
        })
    }
}

/// Whether an author wrote the value, and it is no default.
pub(super) fn is_written(span: Span) -> bool {
    span != Span::NONE && !is_default(span)
}

/// A Markdown list after a blank line, cut off if it is long.
pub(super) fn list(mut lines: Vec<String>) -> String {
    if lines.len() > MAX_VALUES {
        let more = lines.len() - MAX_VALUES;
        lines.truncate(MAX_VALUES);
        lines.push(format!("and {more} more"));
    }
    if lines.is_empty() { String::new() } else { format!("\n\n- {}", lines.join("\n- ")) }
}

fn about_field(catalog: &Catalog, field: &Field) -> String {
    let rules = &field.rules;
    let mut facts = vec![markdown::text(&type_name(catalog, &field.ty))];
    match (rules.min, rules.max) {
        (Some(min), Some(max)) => facts.push(format!("from {min} to {max}")),
        (Some(min), None) => facts.push(format!("at least {min}")),
        (None, Some(max)) => facts.push(format!("at most {max}")),
        (None, None) => {}
    }
    if let Some((default, _)) = &rules.default {
        facts.push(format!("default {}", code(&Data::from(&Tree::from_literal(default, Span::NONE)).inline())));
    }
    let flags = [
        (rules.required, "required"),
        (rules.unique, "unique"),
        (rules.ascending, "ascending"),
        (rules.acyclic, "acyclic"),
        (rules.localized, "localized"),
        (rules.asset, "the path of an asset"),
    ];
    facts.extend(flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, name)| name.to_owned()));
    facts.extend(rules.group.as_ref().map(|group| format!("only for {}", code(group))));
    let text =
        format!("**{}**: {}\n\n{}", markdown::text(&field.json_name), facts.join(", "), markdown::comment(&field.doc));
    text.trim_end().to_owned()
}

pub(super) fn type_name(catalog: &Catalog, ty: &Type) -> String {
    match ty {
        Type::Bool => "bool".to_owned(),
        Type::Int(int) => int.name.to_owned(),
        Type::F32 => "f32".to_owned(),
        Type::F64 => "f64".to_owned(),
        Type::Text => "text".to_owned(),
        Type::Bytes => "bytes".to_owned(),
        Type::Timestamp => "time".to_owned(),
        Type::Duration => "duration".to_owned(),
        Type::Dynamic(_) | Type::Unknown => "any value".to_owned(),
        Type::Enum(id) => catalog.schema[*id].name.clone(),
        Type::Message(id) => catalog.schema[*id].name.clone(),
        Type::Ref(reference) => {
            let tables: Vec<_> = reference.tables.iter().map(|table| catalog.table_name(*table)).collect();
            format!("id in {}", reference.list.as_ref().map_or_else(|| tables.join(" or "), |list| list.name.clone()))
        }
        Type::Optional(inner) => type_name(catalog, inner),
        Type::List(element) => format!("list of {}", type_name(catalog, element)),
        Type::Array(element, length) => format!("{length} × {}", type_name(catalog, element)),
        Type::Map(key, value) => format!("map from {} to {}", type_name(catalog, key), type_name(catalog, value)),
    }
}

/// What one of the keys means that every record takes.
pub(super) fn own_key_doc(slot: Slot, key: &str) -> &'static str {
    match slot {
        Slot::Id => "The name by which references, code and saves find this record.",
        Slot::Parents => "The records that this one takes its values from. Of several, the later wins.",
        Slot::Aliases => "Earlier ids of this record, which saves may still hold.",
        Slot::Flag if key.eq_ignore_ascii_case("draft") => "Whether this record is left out of the build.",
        Slot::Flag => "Whether this record only exists to be inherited from.",
        Slot::Languages(_) => "Translations of this record's texts, by language.",
        _ => "",
    }
}
