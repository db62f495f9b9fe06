//! A derived Rust item, as both the derives and the compiler read it.

use crate::attributes::{self, ComponentAttributes, FieldAttributes, TagAttributes};
use crate::model::{Int, Literal, Number};
use crate::proxy;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Attribute, Data, DeriveInput, Error, Expr, Fields, Ident, Lit, Meta, Result, Type};

pub struct Component {
    pub attributes: ComponentAttributes,
    pub body: Body,
}

pub enum Body {
    Struct(Members),
    Enum(Vec<Variant>),
}

pub struct Variant {
    pub ident: Ident,
    pub doc: String,
    /// Whether it has `#[default]`.
    pub is_default: bool,
    pub members: Members,
}

pub struct Members {
    pub is_tuple: bool,
    /// The fields that content fills.
    pub fields: Vec<Member>,
    /// The fields with `#[oracle(skip)]`.
    pub skipped: Vec<Member>,
}

pub struct Member {
    /// The field as Rust code names it.
    pub member: syn::Member,
    /// The name that authors write: without `r#`, and in a tuple its position among those that content fills.
    pub name: String,
    pub doc: String,
    /// The declared type.
    pub ty: Type,
    pub attributes: FieldAttributes,
}

impl Member {
    /// The type that a row holds: the declared one, with the proxy of `from` in place of what converts from it.
    pub fn stored_type(&self) -> Type {
        match &self.attributes.from {
            Some(proxy) => proxy::substitute(&self.ty, proxy),
            None => self.ty.clone(),
        }
    }
}

/// Whether an enum is stored as an ordinal alone.
pub fn has_no_data(variants: &[Variant]) -> bool {
    variants.iter().all(|variant| variant.members.fields.is_empty())
}

pub fn component(input: &DeriveInput) -> Result<Component> {
    both(ComponentAttributes::read(&input.attrs), body(input)).map(|(attributes, body)| Component { attributes, body })
}

pub fn value(input: &DeriveInput) -> Result<Body> {
    both(attributes::none(&input.attrs, "a value"), body(input)).map(|((), body)| body)
}

pub fn tag(input: &DeriveInput) -> Result<TagAttributes> {
    refuse_generics_and_cfg(input)?;
    match &input.data {
        Data::Struct(data) if data.fields.is_empty() => TagAttributes::read(&input.attrs),
        Data::Struct(data) => {
            Err(Error::new_spanned(&data.fields, "a tag has no fields; derive `PrefabComponent` to hold data"))
        }
        _ => Err(Error::new(input.ident.span(), "a tag is a unit struct")),
    }
}

/// The text of the doc comments.
pub fn doc(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter_map(|attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => match &pair.value {
            Expr::Lit(syn::ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
            _ => None,
        },
        _ => None,
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Refuses `cfg`, and `oracle` keys behind `cfg_attr`: a build script cannot evaluate either.
fn refuse_cfg(attributes: &[Attribute]) -> Result<()> {
    let conditional = attributes.iter().find(|attribute| match &attribute.meta {
        Meta::List(list) if list.path.is_ident("cfg_attr") => {
            let tokens: Vec<_> = list.tokens.clone().into_iter().map(|token| token.to_string()).collect();
            tokens.windows(2).any(|pair| pair[0] == "oracle" && pair[1].starts_with('('))
        }
        meta => meta.path().is_ident("cfg"),
    });
    conditional.map_or(Ok(()), |attribute| {
        Err(Error::new_spanned(attribute, "`cfg` cannot be used here: rows have one layout in every build"))
    })
}

fn refuse_generics_and_cfg(input: &DeriveInput) -> Result<()> {
    if !input.generics.params.is_empty() {
        let message = "generics cannot be used here: content needs one concrete type";
        return Err(Error::new_spanned(&input.generics, message));
    }
    // The item as a whole may have a `cfg`. The compiler then leaves it out.
    let others: Vec<_> = input.attrs.iter().filter(|attribute| !attribute.path().is_ident("cfg")).cloned().collect();
    refuse_cfg(&others)
}

fn body(input: &DeriveInput) -> Result<Body> {
    refuse_generics_and_cfg(input)?;
    match &input.data {
        Data::Struct(data) => members(&data.fields).map(Body::Struct),
        Data::Enum(data) if data.variants.is_empty() => {
            Err(Error::new(input.ident.span(), "an enum with no variants has no value to write"))
        }
        Data::Enum(data) => all(data.variants.iter().map(|variant| {
            refuse_cfg(&variant.attrs)?;
            attributes::none(&variant.attrs, "a variant")?;
            let members = members(&variant.fields)?;
            let is_default = variant.attrs.iter().any(|attribute| attribute.path().is_ident("default"));
            Ok(Variant { ident: variant.ident.clone(), doc: doc(&variant.attrs), is_default, members })
        }))
        .map(Body::Enum),
        Data::Union(data) => Err(Error::new(data.union_token.span, "a union cannot be read from content")),
    }
}

fn members(fields: &Fields) -> Result<Members> {
    let all = all(fields.iter().zip(0..).map(|(field, index)| member(field, index)))?;
    let (skipped, mut filled): (Vec<_>, Vec<_>) = all.into_iter().partition(|member| member.attributes.skip);
    for (position, member) in filled.iter_mut().enumerate() {
        member.name = match &member.member {
            syn::Member::Named(ident) => ident.unraw().to_string(),
            syn::Member::Unnamed(_) => position.to_string(),
        };
    }
    Ok(Members { is_tuple: matches!(fields, Fields::Unnamed(_)), fields: filled, skipped })
}

fn member(field: &syn::Field, index: u32) -> Result<Member> {
    let attributes = FieldAttributes::read(&field.attrs)?;
    // A skipped field is in no row, so it may come and go.
    if !attributes.skip {
        refuse_cfg(&field.attrs)?;
    }
    let position = || syn::Member::Unnamed(syn::Index { index, span: field.ty.span() });
    let member = field.ident.clone().map_or_else(position, syn::Member::Named);
    let member = Member { member, name: String::new(), doc: doc(&field.attrs), ty: field.ty.clone(), attributes };
    if member.attributes.flags.is_none() {
        check_default(&member.stored_type(), &member.attributes)?;
    }
    Ok(member)
}

/// Catches a wrong default of a primitive at its token. The compiler checks those of other types.
fn check_default(ty: &Type, attributes: &FieldAttributes) -> Result<()> {
    let (Type::Path(path), Some((default, span))) = (ty, &attributes.default) else { return Ok(()) };
    let name = path.path.get_ident().map(Ident::to_string).unwrap_or_default();
    let text = match default {
        Literal::Scalar(text) => text.as_str(),
        _ => "",
    };
    let fits = match (name.as_str(), Int::named(&name)) {
        (_, Some(int)) => text.parse().is_ok_and(|whole| int.range().contains(&whole)),
        ("f32" | "f64", _) => Number::parse(text).is_some(),
        ("bool", _) => text.parse::<bool>().is_ok(),
        _ => true,
    };
    if fits { Ok(()) } else { Err(Error::new(*span, format!("this default is no `{name}`"))) }
}

fn both<A, B>(first: Result<A>, second: Result<B>) -> Result<(A, B)> {
    match (first, second) {
        (Err(mut first), Err(second)) => {
            first.combine(second);
            Err(first)
        }
        (first, second) => Ok((first?, second?)),
    }
}

/// Like collecting into a `Result`, but keeps every error.
fn all<T>(results: impl Iterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut all = Ok(Vec::new());
    for result in results {
        all = both(all, result).map(|(mut all, one)| {
            all.push(one);
            all
        });
    }
    all
}
