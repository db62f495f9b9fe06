//! What a `#[cfg]` says of the builds that generated code is part of.

use oracle_schema::model::Span;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Meta, MetaList, Token};

/// A `cfg` that holds in some builds and not in others.
#[derive(Clone)]
pub(super) struct Condition {
    pub span: Span,
    /// What stands between its brackets.
    pub predicate: String,
}

/// The conditions of an item, or None if only tests or docs have it.
pub(super) fn conditions(file: u32, attributes: &[Attribute]) -> Option<Vec<Condition>> {
    let mut conditions = Vec::new();
    for attribute in attributes {
        let Meta::List(list) = &attribute.meta else { continue };
        if !list.path.is_ident("cfg") {
            continue;
        }
        match arguments(list).first().and_then(evaluate) {
            Some(true) => {}
            Some(false) => return None,
            None => {
                let span = super::span_of(file, attribute.span());
                conditions.push(Condition { span, predicate: list.tokens.to_string() });
            }
        }
    }
    Some(conditions)
}

/// The attributes called `name`, also those in a `cfg_attr`, each with whether some builds lack it.
pub(super) fn attributes_named(attributes: &[Attribute], name: &str) -> Vec<(Meta, bool)> {
    let mut found = Vec::new();
    for attribute in attributes {
        unfold(&attribute.meta, false, name, &mut found);
    }
    found
}

fn unfold(meta: &Meta, is_conditional: bool, name: &str, found: &mut Vec<(Meta, bool)>) {
    if meta.path().is_ident(name) {
        found.push((meta.clone(), is_conditional));
    } else if let Meta::List(list) = meta
        && list.path.is_ident("cfg_attr")
        && let [predicate, inner @ ..] = arguments(list).as_slice()
    {
        let holds = evaluate(predicate);
        for meta in inner.iter().filter(|_| holds != Some(false)) {
            unfold(meta, is_conditional || holds.is_none(), name, found);
        }
    }
}

pub(super) fn arguments(list: &MetaList) -> Vec<Meta> {
    let parsed = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
    parsed.into_iter().flatten().collect()
}

/// None if it depends on the target or the features.
fn evaluate(predicate: &Meta) -> Option<bool> {
    let name = predicate.path().get_ident()?.to_string();
    let Meta::List(list) = predicate else {
        return matches!(name.as_str(), "test" | "doc" | "doctest").then_some(false);
    };
    let values: Vec<_> = arguments(list).iter().map(evaluate).collect();
    let deciding = match name.as_str() {
        "not" => return values.first()?.map(|value| !value),
        "any" => true,
        "all" => false,
        _ => return None,
    };
    if values.contains(&Some(deciding)) {
        return Some(deciding);
    }
    (!values.contains(&None)).then_some(!deciding)
}
