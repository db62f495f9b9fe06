//! Writes the `PrefabValue` impl: a type's size, its fingerprint, and how to read it from a row.

use oracle_schema::format::{INDEX_SIZE, TAGGED_SIZE};
use oracle_schema::item::{self, Body, Member, Members, Variant};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::Ident;
use syn::ext::IdentExt;
use syn::spanned::Spanned;

pub(crate) fn implement(ident: &Ident, body: &Body) -> TokenStream {
    let (size, fingerprint, read) = match body {
        Body::Struct(members) => {
            let sizes = members.fields.iter().map(|field| of(field, quote!(__SIZE)));
            (quote!(0 #(+ #sizes)*), fingerprint(members), construct(quote!(Self), members))
        }
        Body::Enum(variants) => enumeration(variants),
    };
    quote! {
        #[automatically_derived]
        impl ::oracle_runtime::PrefabValue for #ident {
            const __SIZE: usize = #size;
            const __FINGERPRINT: u64 = #fingerprint;

            // A call would hand the fields back through memory, and stall the bundle that they go into.
            #[cfg_attr(debug_assertions, inline)]
            #[cfg_attr(not(debug_assertions), inline(always))]
            fn __decode(__row: ::oracle_runtime::__private::Row, __at: usize) -> Self {
                #read
            }
        }
    }
}

fn enumeration(variants: &[Variant]) -> (TokenStream, TokenStream, TokenStream) {
    let names = variants.iter().map(|variant| variant.ident.unraw().to_string());
    let payloads = variants.iter().map(|variant| fingerprint(&variant.members));
    let fingerprint =
        quote!(::oracle_runtime::__private::Fingerprint::of("enum") #(.text(#names).number(#payloads))*.finish());

    let arms = variants.iter().zip(0..variants.len() as u32).rev().map(|(Variant { ident, members, .. }, ordinal)| {
        let pattern = if ordinal == 0 { quote!(_) } else { quote!(#ordinal) };
        let payload = (!members.fields.is_empty()).then(|| quote!(let (__row, __at) = (__row.payload(__at), 0);));
        let value = construct(quote!(Self::#ident), members);
        quote!(#pattern => { #payload #value })
    });
    let size = if item::has_no_data(variants) { INDEX_SIZE } else { TAGGED_SIZE };
    (quote!(#size), fingerprint, quote!(match __row.u32(__at) { #(#arms)* }))
}

fn fingerprint(members: &Members) -> TokenStream {
    let names = members.fields.iter().map(|field| &field.name);
    let types = members.fields.iter().map(|field| of(field, quote!(__FINGERPRINT)));
    quote!(::oracle_runtime::__private::Fingerprint::of("struct") #(.text(#names).number(#types))*.finish())
}

fn construct(path: TokenStream, members: &Members) -> TokenStream {
    let fields = members.fields.iter().enumerate().map(|(position, field)| {
        let name = match &field.ident {
            Some(ident) => ident.to_token_stream(),
            None => syn::Index::from(position).to_token_stream(),
        };
        let read = of(field, quote!(__decode));
        let before = members.fields[..position].iter().map(|field| of(field, quote!(__SIZE)));
        quote!(#name: #read(__row, __at #(+ #before)*))
    });
    quote!(#path { #(#fields),* })
}

/// An item of the field's type, spanned so that a type which content cannot fill is blamed.
fn of(field: &Member, item: TokenStream) -> TokenStream {
    let ty = &field.ty;
    quote_spanned!(ty.span()=> <#ty as ::oracle_runtime::PrefabValue>::#item)
}
