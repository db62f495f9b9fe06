//! A Rust enum for each proto enum.

use super::{Generator, Module, doc};
use oracle_core::ident::{self, Namer};
use oracle_schema::model::{Enum, EnumId};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

impl Generator<'_> {
    pub(super) fn enumeration(&self, id: EnumId, root: &mut Module) {
        let (definition, path) = (&self.model.catalog.schema[id], &self.paths.enums[&id]);
        let mut names = variant_names(definition);
        let alias_names = names.split_off(definition.values.len());
        let variants = definition.values.iter().zip(&names).enumerate().map(|(ordinal, (value, variant))| {
            let (docs, number) =
                (doc::attributes(&value.doc, &format!("`{}`.", value.name)), Literal::i32_unsuffixed(value.number));
            let default = (ordinal == 0).then(|| quote!(#[default]));
            quote!(#docs #default #variant = #number)
        });
        let aliases = definition
            .values
            .iter()
            .zip(&names)
            .flat_map(|(value, variant)| value.aliases.iter().map(move |alias| (alias, variant)));
        let aliases: TokenStream = aliases
            .zip(&alias_names)
            .map(|((alias, variant), name)| {
                let docs = doc::attributes("", &format!("`{alias}`, another name for [`Self::{variant}`]."));
                quote!(#docs pub const #name: Self = Self::#variant;)
            })
            .collect();

        let (name, full_name) = (ident::token(&path.name), &definition.name);
        let (docs, lints) =
            (doc::attributes(&definition.doc, &format!("The values of `{full_name}`.")), naming_lints(&names));
        let aliases = (!aliases.is_empty()).then(|| quote!(#[allow(non_upper_case_globals)] impl #name { #aliases }));
        let texts = definition.values.iter().map(|value| &value.name);
        root.at(&path.module).add(quote! {
            #docs
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
            #[repr(i32)]
            #lints
            pub enum #name { #(#variants),* }
            #aliases
            ::oracle_runtime::__enum!(#name, #full_name, [#((#names, #texts)),*]);
        });
    }
}

/// The names of the values, then of their aliases. A name loses its prefix unless it would then
/// start with a digit, or be the same as another.
fn variant_names(definition: &Enum) -> Vec<Ident> {
    let prefix = definition.shared_prefix();
    let declared = definition
        .values
        .iter()
        .map(|value| &value.name)
        .chain(definition.values.iter().flat_map(|value| &value.aliases));
    let choices = declared.map(|name| {
        let short = definition.short_names(name, prefix).next().filter(|short| short.starts_with(char::is_alphabetic));
        [ident::camel(short.unwrap_or(name)), ident::camel(name)]
    });
    let choices: Vec<_> = choices.collect();
    let mut uses = foldhash::HashMap::<&str, usize>::default();
    for [short, _] in &choices {
        *uses.entry(short).or_default() += 1;
    }
    let mut namer = Namer::default();
    choices
        .iter()
        .map(|choice| ident::token(&namer.take(&choice[usize::from(uses[choice[0].as_str()] > 1)..])))
        .collect()
}

/// A variant's name is its author's, whatever clippy thinks of it.
pub(super) fn naming_lints(variants: &[Ident]) -> Option<TokenStream> {
    (variants.len() > 1).then(|| quote!(#[allow(clippy::enum_variant_names)]))
}
