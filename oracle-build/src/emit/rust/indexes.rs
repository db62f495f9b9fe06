//! The functions of a table's indexes.

use super::views::Site;
use super::{Generator, doc, number, rows};
use oracle_core::ident;
use oracle_core::schema::{Column, Index};
use oracle_schema::model::{TableId, Type};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

impl Generator<'_> {
    /// The built arrays of each index, and the path of the function that finds a row's keys.
    pub(super) fn packed_indexes(&self, table: TableId) -> (Vec<TokenStream>, Vec<TokenStream>) {
        let module = ident::token(&self.id_path(table).module[0]);
        let indexes = rows::indexes(self.model, self.layout, table).enumerate().map(|(number, index)| {
            let [entries, slots, keys, starts] =
                rows::INDEX_PARTS.map(|part| self.bytes(&rows::index_file_name(self.model, table, number, part)));
            let keys_of = keys_function(index);
            let packed = quote!(::oracle_runtime::__private::Index { entries: #entries, slots: #slots, keys: #keys, starts: #starts });
            (packed, quote!(#module::#keys_of))
        });
        indexes.unzip()
    }

    pub(super) fn index_functions(&self, table: TableId, module: &[String]) -> TokenStream {
        let (constant, mut functions) = (self.table_constant(Some(table)), TokenStream::new());
        for (position, index) in rows::indexes(self.model, self.layout, table).enumerate() {
            let (position, name) = (number(position as u64), ident::token(&index.name));
            let mut namer = ident::Namer::default();
            let names: Vec<_> =
                index.columns.iter().map(|column| ident::token(&namer.take(&[ident::snake(&column.name)]))).collect();
            let types: Vec<_> = index.columns.iter().map(|column| self.key_type(column, module)).collect();
            let keys: Vec<_> = index.columns.iter().zip(&names).map(|(column, name)| key(&column.ty, name)).collect();
            let paths: Vec<_> = index.columns.iter().map(|column| self.path_of(column)).collect();
            let docs =
                doc::attributes("", &format!("The records with this `{}`, sorted by id.", paths.join("` and `")));
            functions.extend(quote! {
                #docs
                #[inline]
                pub fn #name(#(#names: #types),*) -> ::oracle_runtime::IndexIds<Id> {
                    super::#constant.indexed(#position, &[#(#keys),*])
                }
            });
            if index.has_ranges() {
                let (name, ty, value, key) = (format_ident!("{}_range", index.name), &types[0], &names[0], &keys[0]);
                let text = format!("The records whose `{}` is in the range, sorted by that and then by id.", paths[0]);
                let docs = doc::attributes("", &text);
                functions.extend(quote! {
                    #docs
                    #[inline]
                    pub fn #name(range: impl ::core::ops::RangeBounds<#ty>) -> ::oracle_runtime::IndexIds<Id> {
                        super::#constant.in_range(#position, range, |&#value| #key)
                    }
                });
            }
            functions.extend(self.keys_of_row(index));
        }
        functions
    }

    fn path_of(&self, column: &Column) -> String {
        column.fields(&self.model.catalog.schema).map(|field| field.name.as_str()).collect::<Vec<_>>().join(".")
    }

    fn key_type(&self, column: &Column, module: &[String]) -> TokenStream {
        let (message, position) = column.path[column.path.len() - 1];
        let site = Site { module, message, position, field: &self.model.catalog.schema[message].fields[position] };
        match &column.ty {
            Type::Text => quote!(&str),
            Type::Ref(reference) => self.target_type(reference, site),
            ty => self.rust_type(ty, site),
        }
    }

    /// The function through which a reload finds the keys of a changed record.
    fn keys_of_row(&self, index: &Index) -> TokenStream {
        let names: Vec<_> = (0..index.columns.len()).map(|number| format_ident!("key{number}")).collect();
        let keys = index.columns.iter().zip(&names).map(|(column, name)| key(&column.ty, name));
        let mut body = quote!(found(&[#(#keys),*]););
        for (column, name) in index.columns.iter().zip(&names).rev() {
            for (depth, &(message, position)) in column.path.iter().enumerate().rev() {
                let accessors = self.accessors(message);
                let method = accessors.fields.iter().find(|(own, ..)| *own == position).map(|(.., method)| method);
                let owner = if depth == 0 { quote!(record) } else { quote!(#name) };
                let ty = &self.model.catalog.schema[message].fields[position].ty;
                body = each_value(ty, quote!(#owner.#method()), name, body);
            }
        }
        let name = keys_function(index);
        quote! {
            #[allow(clippy::collapsible_if)]
            pub(super) fn #name(
                row: ::oracle_runtime::__private::Row,
                found: &mut dyn ::core::ops::FnMut(&[::oracle_runtime::__private::IndexKey<'static>]),
            ) {
                let record = Record::__read(row, 0);
                #body
            }
        }
    }
}

fn keys_function(index: &Index) -> Ident {
    format_ident!("keys_{}", index.name)
}

/// Runs `body` for each value that `value`, a `ty`, holds, with that value as `name`.
fn each_value(ty: &Type, value: TokenStream, name: &Ident, body: TokenStream) -> TokenStream {
    let inner = |ty: &Type| match ty {
        Type::Ref(reference) if reference.weak => each_value(ty, quote!(#name), name, body.clone()),
        _ => body.clone(),
    };
    match ty {
        Type::Optional(ty) => {
            let body = inner(ty);
            quote!(if let ::core::option::Option::Some(#name) = #value { #body })
        }
        Type::List(ty) => {
            let body = inner(ty);
            quote!(for #name in #value { #body })
        }
        Type::Map(..) => quote!(for #name in #value.keys() { #body }),
        Type::Ref(reference) if reference.weak => {
            quote!(if let ::core::option::Option::Some(#name) = #value.id() { #body })
        }
        _ => quote!(let #name = #value; #body),
    }
}

/// The key for the variable `name`, which is a `ty`.
fn key(ty: &Type, name: &Ident) -> TokenStream {
    let key = quote!(::oracle_runtime::__private::IndexKey);
    let widened = |size: usize| if size == 8 { quote!(#name) } else { quote!(#name.into()) };
    match ty {
        Type::Text => quote!(#key::Text(#name)),
        Type::Enum(_) => quote!(#key::signed(#name.number().into())),
        Type::Ref(reference) if reference.tables.len() > 1 => quote!(#name.__key()),
        Type::Ref(_) => quote!(#key::record(0, #name.index())),
        Type::F32 | Type::F64 => {
            let number = widened(if *ty == Type::F32 { 4 } else { 8 });
            quote!(#key::float(#number))
        }
        Type::Int(int) => {
            let (number, kind) = (widened(int.size), if int.is_signed() { quote!(signed) } else { quote!(Number) });
            quote!(#key::#kind(#number))
        }
        _ => quote!(#key::Number(#name.into())),
    }
}
