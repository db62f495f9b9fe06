//! A derived tag, as the record that a file in `tags/` would hold.

use super::scope::{Derived, Scopes, required_name};
use super::{DerivedTag, report, span_of};
use crate::diagnostic::Problems;
use oracle_schema::{attributes, item};
use oracle_syntax::{Entry, Tree};
use syn::spanned::Spanned;

pub(super) fn describe(tag: &Derived, scopes: &Scopes, problems: &mut Problems) -> DerivedTag {
    let attributes = item::tag(&tag.input).map_err(|error| report(error, tag.file, problems)).unwrap_or_default();
    let (name, span) = (attributes::tag_name(&tag.input.ident), tag.span());
    let text = |text: String, at| Tree::quoted(span_of(tag.file, at), text);
    let literal = |literal: Option<syn::LitStr>| literal.map(|literal| text(literal.value(), literal.span()));
    let required = attributes.requires.iter().map(|path| text(required_name(scopes, tag, path), path.span()));
    let incompatible = attributes.incompatible.into_iter().map(|(name, at)| text(name, at));
    let entries = [
        ("description", Some(Tree::quoted(span, item::doc(&tag.input.attrs)))),
        ("displayName", literal(attributes.display_name)),
        ("category", literal(attributes.category)),
        ("editorColor", literal(attributes.color)),
        ("isSystemTag", Some(Tree::quoted(span, attributes.system.to_string()))),
        ("requiredComponents", Some(Tree::list(span, required.collect()))),
        ("incompatibleTags", Some(Tree::list(span, incompatible.collect()))),
    ];
    let entries = entries.into_iter().filter_map(|(key, value)| Some(Entry::new(key, span, value?)));
    DerivedTag { name, path: tag.path(), record: Tree::map(span, entries.collect()) }
}
