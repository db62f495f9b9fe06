//! The grammar of `#[oracle(..)]`.

use crate::model::{Literal, Number};
use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::meta::ParseNestedMeta;
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Ident, Lit, LitBool, LitStr, Path, Result, Token, Type, token};

pub const TAG_CATEGORIES: [&str; 6] = ["Custom", "Functional", "Visual", "Physics", "Performance", "Semantic"];

#[derive(Default)]
pub struct ComponentAttributes {
    pub requires: Vec<Path>,
    pub shared: bool,
    pub physics: bool,
    pub visual: bool,
}

#[derive(Default)]
pub struct TagAttributes {
    pub category: Option<LitStr>,
    pub display_name: Option<LitStr>,
    pub color: Option<LitStr>,
    pub system: bool,
    pub requires: Vec<Path>,
    /// Tag names, with their places.
    pub incompatible: Vec<(String, Span)>,
}

#[derive(Default)]
pub struct FieldAttributes {
    pub default: Option<(Literal, Span)>,
    pub min: Option<(Number, Span)>,
    pub max: Option<(Number, Span)>,
    pub required: bool,
    pub asset: bool,
    pub group: Option<LitStr>,
    pub by: Vec<LitStr>,
    /// The tables, or the list, that a text or a number refers to.
    pub tables: Vec<LitStr>,
    pub weak: bool,
    /// The type that content writes, from which the field's own converts.
    pub from: Option<Type>,
    /// The enum whose values name the field's bits.
    pub flags: Option<Type>,
    pub skip: bool,
    /// The field that names each element of a list.
    pub id: Option<LitStr>,
    /// The field that gives each element of a list its chance.
    pub weight: Option<LitStr>,
    pub acyclic: bool,
    pub unique: bool,
    pub ascending: bool,
    pub localized: bool,
}

impl ComponentAttributes {
    pub fn read(attributes: &[Attribute]) -> Result<Self> {
        let mut this = Self::default();
        each_key(attributes, "a component", &["requires", "shared", "physics", "visual"], |key, meta| {
            match key {
                "requires" => this.requires = list(meta, Path::parse_mod_style)?,
                "shared" => this.shared = flag(meta)?,
                "physics" => this.physics = flag(meta)?,
                _ => this.visual = flag(meta)?,
            }
            Ok(())
        })?;
        Ok(this)
    }
}

impl TagAttributes {
    pub fn read(attributes: &[Attribute]) -> Result<Self> {
        let mut this = Self::default();
        let keys = ["category", "incompatible", "requires", "display_name", "color", "system"];
        each_key(attributes, "a tag", &keys, |key, meta| {
            match key {
                "category" => this.category = Some(tag_category(meta.value()?.parse()?)?),
                "incompatible" => this.incompatible = list(meta, tag_mention)?,
                "requires" => this.requires = list(meta, Path::parse_mod_style)?,
                "display_name" => this.display_name = Some(meta.value()?.parse()?),
                "color" => this.color = Some(meta.value()?.parse()?),
                _ => this.system = flag(meta)?,
            }
            Ok(())
        })?;
        Ok(this)
    }
}

impl FieldAttributes {
    pub fn read(attributes: &[Attribute]) -> Result<Self> {
        let mut this = Self::default();
        let keys = [
            "default",
            "min",
            "max",
            "required",
            "asset",
            "group",
            "ref",
            "by",
            "weak",
            "from",
            "flags",
            "skip",
            "id",
            "weight",
            "acyclic",
            "unique",
            "ascending",
            "localized",
        ];
        let mut other_than_skip = None;
        each_key(attributes, "a field", &keys, |key, meta| {
            if key != "skip" {
                other_than_skip = Some(meta.error("a field with `skip` is no part of content, and takes no other key"));
            }
            match key {
                "default" => this.default = Some(literal(meta.value()?)?),
                "min" => this.min = Some(bound(meta.value()?)?),
                "max" => this.max = Some(bound(meta.value()?)?),
                "required" => this.required = flag(meta)?,
                "asset" => this.asset = flag(meta)?,
                "group" => this.group = Some(meta.value()?.parse()?),
                "ref" => this.tables = texts(meta)?,
                "by" => this.by = texts(meta)?,
                "weak" => this.weak = flag(meta)?,
                "from" => this.from = Some(meta.value()?.parse()?),
                "flags" => this.flags = Some(meta.value()?.parse()?),
                "id" => this.id = Some(meta.value()?.parse()?),
                "weight" => this.weight = Some(meta.value()?.parse()?),
                "acyclic" => this.acyclic = flag(meta)?,
                "unique" => this.unique = flag(meta)?,
                "ascending" => this.ascending = flag(meta)?,
                "localized" => this.localized = flag(meta)?,
                _ => this.skip = flag(meta)?,
            }
            Ok(())
        })?;
        if let Some(error) = other_than_skip.filter(|_| this.skip) {
            return Err(error);
        }
        match (this.min, this.max) {
            (Some((min, _)), Some((max, span))) if !min.is_at_most(max) => {
                Err(Error::new(span, format!("`max` is below `min`, which is {min}")))
            }
            _ => Ok(this),
        }
    }
}

/// Refuses `#[oracle(..)]` on what takes none.
pub fn none(attributes: &[Attribute], owner: &str) -> Result<()> {
    each_key(attributes, owner, &[], |_, _| Ok(()))
}

/// A tag's name: its type's name in kebab-case.
pub fn tag_name(ident: &Ident) -> String {
    heck::AsKebabCase(ident.unraw().to_string()).to_string()
}

fn each_key(
    attributes: &[Attribute],
    owner: &str,
    keys: &[&'static str],
    mut read: impl FnMut(&str, &ParseNestedMeta) -> Result<()>,
) -> Result<()> {
    let mut seen = Vec::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("oracle")) {
        attribute.parse_nested_meta(|meta| match keys.iter().find(|key| meta.path.is_ident(key)) {
            None if keys.is_empty() => Err(meta.error(format!("{owner} takes no `oracle` keys"))),
            None => Err(meta.error(format!("unknown key; {owner} takes `{}`", keys.join("`, `")))),
            Some(key) if seen.contains(key) => Err(meta.error(format!("`{key}` is given twice"))),
            Some(key) => {
                seen.push(key);
                read(key, &meta)
            }
        })?;
    }
    Ok(())
}

fn flag(meta: &ParseNestedMeta) -> Result<bool> {
    if meta.input.peek(Token![=]) { Ok(meta.value()?.parse::<LitBool>()?.value) } else { Ok(true) }
}

fn list<T>(meta: &ParseNestedMeta, element: fn(ParseStream) -> Result<T>) -> Result<Vec<T>> {
    let inside;
    syn::parenthesized!(inside in meta.input);
    let elements = Punctuated::<T, Token![,]>::parse_terminated_with(&inside, element)?;
    Ok(elements.into_iter().collect())
}

/// `key = "a"`, `key = ["a", "b"]` or `key("a", "b")`.
fn texts(meta: &ParseNestedMeta) -> Result<Vec<LitStr>> {
    if !meta.input.peek(Token![=]) {
        return list(meta, |input| input.parse());
    }
    let input = meta.value()?;
    if !input.peek(token::Bracket) {
        return Ok(vec![input.parse()?]);
    }
    let inside;
    syn::bracketed!(inside in input);
    Ok(Punctuated::<LitStr, Token![,]>::parse_terminated(&inside)?.into_iter().collect())
}

fn tag_category(category: LitStr) -> Result<LitStr> {
    if TAG_CATEGORIES.iter().any(|known| known.eq_ignore_ascii_case(&category.value())) {
        return Ok(category);
    }
    let known = TAG_CATEGORIES.join(", ").to_lowercase();
    Err(Error::new(category.span(), format!("unknown tag category; the categories are {known}")))
}

/// A tag by its type or its name in snake case, or as a string for any other name.
fn tag_mention(input: ParseStream) -> Result<(String, Span)> {
    if input.peek(LitStr) {
        input.parse().map(|name: LitStr| (name.value(), name.span()))
    } else {
        Ident::parse_any(input).map(|ident| (tag_name(&ident), ident.span()))
    }
}

fn literal(input: ParseStream) -> Result<(Literal, Span)> {
    let span = input.span();
    if input.peek(token::Bracket) {
        let inside;
        syn::bracketed!(inside in input);
        let elements = Punctuated::<_, Token![,]>::parse_terminated_with(&inside, literal)?;
        return Ok((Literal::List(elements.into_iter().map(|(element, _)| element).collect()), span));
    }
    let text = match input.parse() {
        Ok(Lit::Str(text)) => text.value(),
        Ok(Lit::Int(whole)) => whole.base10_digits().to_owned(),
        Ok(Lit::Float(real)) => real.base10_digits().to_owned(),
        Ok(Lit::Bool(flag)) => flag.value.to_string(),
        _ => {
            let message = "expected a literal, such as `1`, `\"idle\"` or `[1, 2]`: \
                           the content compiler cannot evaluate Rust";
            return Err(Error::new(span, message));
        }
    };
    Ok((Literal::Scalar(text), span))
}

fn bound(input: ParseStream) -> Result<(Number, Span)> {
    let (span, quoted) = (input.span(), input.peek(LitStr));
    let number = match literal(input)?.0 {
        Literal::Scalar(text) if !quoted => Number::parse(&text),
        _ => None,
    };
    number.map(|number| (number, span)).ok_or_else(|| Error::new(span, "expected a number"))
}
