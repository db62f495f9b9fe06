//! The `locales` module, and the accessors that read a text in a language.

use super::views::Site;
use super::{Generator, Module, doc, hex, number};
use oracle_core::config::LOCALES;
use oracle_core::ident;
use oracle_schema::model::Type;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

impl Generator<'_> {
    pub(super) fn locales(&self, root: &mut Module) {
        let Some(locales) = &self.model.catalog.config.locales else { return };
        let names: Vec<_> = locales.tags.iter().map(|tag| ident::token(&ident::constant(tag))).collect();
        let constants = locales.tags.iter().zip(&names).enumerate().map(|(locale, (tag, name))| {
            let fallbacks =
                hex(locales.fallbacks(locale).enumerate().map(|(rank, own)| (own as u64) << (8 * rank)).sum());
            let docs = doc::attributes("", &format!("The locale `{tag}`."));
            quote!(#docs pub const #name: Locale = Locale::__new(#tag, #fallbacks);)
        });
        let (module, source) = (root.at(&[LOCALES.to_owned()]), &names[0]);
        module.header = "/// The game's languages.\n#[allow(dead_code)]\n".to_owned();
        module.add(quote! {
            pub use ::oracle_runtime::Locale;
            #(#constants)*

            /// The language that the content is written in.
            pub const SOURCE: Locale = #source;

            /// The source, and then the others as oracle.toml lists them.
            pub const fn all() -> &'static [Locale] {
                &[#(#names),*]
            }

            /// The nearest locale to a name such as `pt_br` or `de_AT.UTF-8`, if the game has its language.
            pub fn find(name: &str) -> ::core::option::Option<Locale> {
                Locale::__find(all(), name)
            }
        });
    }

    /// The accessor `method` of a localized field.
    pub(super) fn localized_accessor(&self, method: &Ident, offset: usize, site: Site) -> TokenStream {
        let (at, inside) = (number(offset as u64), number(offset as u64 + 1));
        let (text, localized) = (quote!(&'static str), quote!(::oracle_runtime::Localized));
        let (constness, ty, read) = match &site.field.ty {
            Type::Optional(_) => (
                quote!(const),
                quote!(::core::option::Option<#text>),
                quote!(if self.0.bool(#at) { ::core::option::Option::Some(self.0.str_in(#inside, locale)) } else { ::core::option::Option::None }),
            ),
            Type::List(_) => (
                quote!(),
                quote!(impl ::core::iter::ExactSizeIterator<Item = #text>),
                quote!(::oracle_runtime::List::<#localized>::__read(self.0, #at).iter().map(move |text| text.in_locale(locale))),
            ),
            Type::Map(key, _) => {
                let key = self.rust_type(key, site);
                let entries = quote!(::oracle_runtime::Map::<#key, #localized>::__read(self.0, #at).iter());
                (
                    quote!(),
                    quote!(impl ::core::iter::Iterator<Item = (#key, #text)>),
                    quote!(#entries.map(move |(key, text)| (key, text.in_locale(locale)))),
                )
            }
            _ => (quote!(const), text, quote!(self.0.str_in(#at, locale))),
        };
        let docs =
            doc::attributes("", &format!("`{}` in `locale`, or in the nearest language that has it.", site.field.name));
        quote!(#docs #[inline] pub #constness fn #method(self, locale: ::oracle_runtime::Locale) -> #ty { #read })
    }
}
