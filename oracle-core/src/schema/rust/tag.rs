//! A derived tag, as the record that a file in `tags/` would hold.

use super::describe::Describer;
use super::modules::Declared;
use super::{DerivedTag, RustType, span_of};
use oracle_schema::attributes::{self, TagAttributes};
use oracle_schema::item;
use oracle_syntax::{Entry, Tree};
use syn::spanned::Spanned;

pub(super) fn describe(
    describer: &mut Describer,
    tag: &Declared,
    attributes: TagAttributes,
    rust: RustType,
    yields: bool,
) -> DerivedTag {
    let (name, span) = (attributes::tag_name(&tag.input.ident), tag.span());
    let text = |text: String, at| Tree::quoted(span_of(tag.place.file, at), text);
    let literal = |literal: Option<syn::LitStr>| literal.map(|literal| text(literal.value(), literal.span()));
    let required = attributes.requires.iter().map(|path| text(describer.type_name(tag.place, path), path.span()));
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
    DerivedTag { name, rust, yields, record: Tree::map(span, entries.collect()) }
}
