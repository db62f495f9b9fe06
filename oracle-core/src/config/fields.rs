//! `[fields."MESSAGE.FIELD"]` and `[enums."ENUM"]`.

use super::section::{self, Section, Text};
use crate::diagnostic::Problems;
use oracle_schema::model::{Literal, Number, Span};
use oracle_syntax::{Entry, Kind, Tree};

/// A field's rules as written, in oracle.toml or in a proto's option.
#[derive(Clone, Default, PartialEq)]
pub struct FieldRules {
    pub span: Span,
    pub tables: Option<Vec<Text>>,
    pub by: Option<Vec<Text>>,
    pub weak: Option<bool>,
    pub required: Option<bool>,
    pub default: Option<(Literal, Span)>,
    pub min: Option<Number>,
    pub max: Option<Number>,
    pub asset: Option<bool>,
    pub group: Option<String>,
    pub id: Option<String>,
    pub weight: Option<String>,
    pub acyclic: Option<bool>,
    pub unique: Option<bool>,
    pub ascending: Option<bool>,
    pub localized: Option<bool>,
}

impl FieldRules {
    /// These rules, and those of `fallback` that they are silent on.
    pub fn or(self, fallback: Self) -> Self {
        Self {
            span: self.span.or(fallback.span),
            tables: self.tables.or(fallback.tables),
            by: self.by.or(fallback.by),
            weak: self.weak.or(fallback.weak),
            required: self.required.or(fallback.required),
            default: self.default.or(fallback.default),
            min: self.min.or(fallback.min),
            max: self.max.or(fallback.max),
            asset: self.asset.or(fallback.asset),
            group: self.group.or(fallback.group),
            id: self.id.or(fallback.id),
            weight: self.weight.or(fallback.weight),
            acyclic: self.acyclic.or(fallback.acyclic),
            unique: self.unique.or(fallback.unique),
            ascending: self.ascending.or(fallback.ascending),
            localized: self.localized.or(fallback.localized),
        }
    }
}

pub struct EnumSpellings {
    pub name: Text,
    /// Each spelling, with the value that it means.
    pub spellings: Vec<(Text, Text)>,
}

pub(super) fn field_rules(entries: &[Entry<'static>], problems: &mut Problems) -> Vec<(Text, FieldRules)> {
    let read = |(name, tree): (Text, &Tree<'static>)| {
        let rules = Section::read(tree, problems, |section| FieldRules {
            span: name.span,
            tables: section.texts("ref"),
            by: section.texts("by"),
            weak: section.flag("weak"),
            required: section.flag("required"),
            default: section.get("default").map(|default| (literal(default), default.span)),
            min: section.number("min"),
            max: section.number("max"),
            asset: section.flag("asset"),
            group: section.text("group").map(|group| group.value),
            id: section.text("id").map(|field| field.value),
            weight: section.text("weight").map(|field| field.value),
            acyclic: section.flag("acyclic"),
            unique: section.flag("unique"),
            ascending: section.flag("ascending"),
            localized: section.flag("localized"),
        });
        (name, rules)
    };
    full_names(entries).into_iter().map(read).collect()
}

pub(super) fn enum_spellings(entries: &[Entry<'static>], problems: &mut Problems) -> Vec<EnumSpellings> {
    let read = |(name, tree): (Text, &Tree<'static>)| {
        let spellings = section::table(tree, problems).iter().filter_map(|entry| {
            Some((Text { value: entry.key.to_string(), span: entry.span }, section::text(&entry.value, problems)?))
        });
        EnumSpellings { name, spellings: spellings.collect() }
    };
    full_names(entries).into_iter().map(read).collect()
}

/// The tables under dotted names, so that `[fields.game.Item.name]` works without its quotes.
fn full_names<'a>(entries: &'a [Entry<'static>]) -> Vec<(Text, &'a Tree<'static>)> {
    let names = entries.iter().flat_map(|entry| match entry.value.entries() {
        Some(inner @ [_, ..])
            if !entry.key.contains('.')
                && inner.iter().all(|one| one.value.entries().is_some() && one.key != "default") =>
        {
            let prefixed =
                |(name, tree): (Text, _)| (Text { value: format!("{}.{}", entry.key, name.value), ..name }, tree);
            full_names(inner).into_iter().map(prefixed).collect()
        }
        _ => vec![(Text { value: entry.key.to_string(), span: entry.span }, &entry.value)],
    });
    names.collect()
}

fn literal(tree: &Tree) -> Literal {
    match &tree.kind {
        Kind::List(elements) => Literal::List(elements.iter().map(literal).collect()),
        Kind::Map(entries) => {
            Literal::Map(entries.iter().map(|entry| (entry.key.to_string(), literal(&entry.value))).collect())
        }
        _ => Literal::Scalar(tree.gist().to_owned()),
    }
}
