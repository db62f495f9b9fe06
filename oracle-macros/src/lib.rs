//! Pool Oracle's derives. `oracle-runtime` re-exports them, and documents their attributes.

mod decode;

use oracle_schema::{attributes, item};
use proc_macro::TokenStream;
use quote::quote;
use syn::DeriveInput;
use syn::ext::IdentExt;

/// Lets prefabs list this struct or enum under `components`.
#[proc_macro_derive(PrefabComponent, attributes(oracle))]
pub fn derive_component(input: TokenStream) -> TokenStream {
    expand(input, |input| {
        let item::Component { attributes, body } = item::component(input)?;
        let attributes::ComponentAttributes { shared, physics, visual, .. } = attributes;
        let (ident, name) = (&input.ident, input.ident.unraw().to_string());
        let decode = decode::implement(ident, &body);
        Ok(quote! {
            #decode

            #[automatically_derived]
            impl ::oracle_runtime::PrefabComponent for #ident {
                const NAME: &'static str = #name;
                const SHARED: bool = #shared;
                const PHYSICS: bool = #physics;
                const VISUAL: bool = #visual;
            }
        })
    })
}

/// Lets this struct or enum be a field of a component.
#[proc_macro_derive(PrefabValue, attributes(oracle))]
pub fn derive_value(input: TokenStream) -> TokenStream {
    expand(input, |input| Ok(decode::implement(&input.ident, &item::value(input)?)))
}

/// Declares a tag, named as this unit struct in kebab-case.
#[proc_macro_derive(PrefabTag, attributes(oracle))]
pub fn derive_tag(input: TokenStream) -> TokenStream {
    expand(input, |input| {
        item::tag(input)?;
        let (ident, name) = (&input.ident, attributes::tag_name(&input.ident));
        Ok(quote! {
            #[automatically_derived]
            impl ::oracle_runtime::PrefabTag for #ident {
                const NAME: &'static str = #name;
                const VALUE: Self = Self {};
            }
        })
    })
}

fn expand(input: TokenStream, derive: fn(&DeriveInput) -> syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    syn::parse(input).and_then(|input| derive(&input)).unwrap_or_else(syn::Error::into_compile_error).into()
}
