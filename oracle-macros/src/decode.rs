//! Writes the `PrefabValue` impl: a type's size, its fingerprint, and how to read it from a row.

use oracle_schema::format::{INDEX_SIZE, TAGGED_SIZE};
use oracle_schema::item::{self, Body, Member, Members, Variant};
use oracle_schema::proxy::{self, Container};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{Ident, Type};

pub(crate) fn implement(ident: &Ident, body: &Body) -> TokenStream {
    let (size, fingerprint, read) = match body {
        Body::Struct(members) => {
            let sizes = members.fields.iter().map(|field| of(field, quote!(__SIZE)));
            (quote!(0 #(+ #sizes)*), fingerprint(members), construct(quote!(Self), members))
        }
        Body::Enum(variants) => enumeration(variants),
    };
    let (value_count, fields): (_, Vec<_>) = match body {
        Body::Struct(members) => (0, members.fields.iter().collect()),
        Body::Enum(variants) if item::has_no_data(variants) => (variants.len(), Vec::new()),
        Body::Enum(variants) => (0, variants.iter().flat_map(|variant| &variant.members.fields).collect()),
    };
    let assertions = fields.into_iter().filter_map(flags_assertion);
    quote! {
        #(#assertions)*

        #[automatically_derived]
        impl ::oracle_runtime::PrefabValue for #ident {
            const __SIZE: usize = #size;
            const __FINGERPRINT: u64 = #fingerprint;
            const __VALUE_COUNT: usize = #value_count;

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
    let types = members.fields.iter().map(|field| {
        let stored = of(field, quote!(__FINGERPRINT));
        let Some(values) = &field.attributes.flags else { return stored };
        let values = item_of(values, quote!(__FINGERPRINT));
        quote!(::oracle_runtime::__private::Fingerprint::of("flags").number(#values).number(#stored).finish())
    });
    quote!(::oracle_runtime::__private::Fingerprint::of("struct") #(.text(#names).number(#types))*.finish())
}

fn construct(path: TokenStream, members: &Members) -> TokenStream {
    let filled = members.fields.iter().enumerate().map(|(position, field)| {
        let (name, read) = (&field.member, of(field, quote!(__decode)));
        let before = members.fields[..position].iter().map(|field| of(field, quote!(__SIZE)));
        let stored = quote!(#read(__row, __at #(+ #before)*));
        let value = match &field.attributes.from {
            Some(proxy) => convert(stored, &field.ty, proxy),
            None => stored,
        };
        quote!(#name: #value)
    });
    let skipped = members.skipped.iter().map(
        |Member { member, ty, .. }| quote_spanned!(ty.span()=> #member: <#ty as ::core::default::Default>::default()),
    );
    quote!(#path { #(#filled,)* #(#skipped,)* })
}

/// An expression that turns `value`, which holds `proxy`, into a `ty`.
fn convert(value: TokenStream, ty: &Type, proxy: &Type) -> TokenStream {
    let Some((container, inner)) = proxy::container(ty) else {
        return quote_spanned!(ty.span()=> <#ty as ::core::convert::From<#proxy>>::from(#value));
    };
    let each = convert(quote!(__value), &inner, proxy);
    match container {
        Container::Option | Container::Array => quote!(#value.map(|__value| #each)),
        Container::Vec => quote!(#value.into_iter().map(|__value| #each).collect()),
    }
}

/// Fails to compile unless the field has a bit for each value of its enum.
fn flags_assertion(field: &Member) -> Option<TokenStream> {
    let values = field.attributes.flags.as_ref()?;
    let mut bits = field.stored_type();
    if let Some((Container::Option, inner)) = proxy::container(&bits) {
        bits = inner;
    }
    let (count, size) = (item_of(values, quote!(__VALUE_COUNT)), item_of(&bits, quote!(__SIZE)));
    Some(quote_spanned! {values.span()=>
        const _: () = ::core::assert!(#count > 0, "`flags` takes an enum whose variants hold no data");
        const _: () = ::core::assert!(#count <= 8 * #size, "this enum has more values than the field has bits");
    })
}

/// An item of the type that a row holds for the field.
fn of(field: &Member, item: TokenStream) -> TokenStream {
    item_of(&field.stored_type(), item)
}

/// An item of `ty`, spanned so that a type which content cannot fill is blamed.
fn item_of(ty: &Type, item: TokenStream) -> TokenStream {
    quote_spanned!(ty.span()=> <#ty as ::oracle_runtime::PrefabValue>::#item)
}
