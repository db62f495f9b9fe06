//! A view for each message: a struct over a row, with a const accessor for each field.

use super::paths::Path;
use super::{Generator, Module, doc, number};
use oracle_core::ident::{self, Namer};
use oracle_schema::format::SPAN_SIZE;
use oracle_schema::model::{Field, MessageId, Origin, Reading, Reference, Shape, TableId, Type};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

/// One field of one view, as code in `module` sees it.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub module: &'a [String],
    pub message: MessageId,
    pub position: usize,
    pub field: &'a Field,
}

/// The names of a view's methods.
pub(super) struct Accessors {
    /// Each stored field's position, offset and method.
    pub fields: Vec<(usize, usize, Ident)>,
    /// Each oneof's position and method.
    pub oneofs: Vec<(usize, Ident)>,
    /// Each localized field's position, offset and second method, which takes a locale.
    localized: Vec<(usize, usize, Ident)>,
}

impl Generator<'_> {
    pub(super) fn accessors(&self, id: MessageId) -> Accessors {
        let (message, mut namer) = (&self.model.catalog.schema[id], Namer::default());
        let mut name = |name: &str| {
            ident::token(&namer.take(&[if is_internal(&message.origin, name) {
                name.to_owned()
            } else {
                ident::snake(name)
            }]))
        };
        let stored = self
            .layout
            .row(id)
            .offsets
            .iter()
            .enumerate()
            .filter_map(|(position, offset)| Some((position, (*offset)?)));
        let fields: Vec<_> =
            stored.map(|(position, offset)| (position, offset, name(&message.fields[position].name))).collect();
        let oneofs =
            message.oneofs.iter().enumerate().filter(|(position, _)| self.paths.oneofs.contains_key(&(id, *position)));
        let oneofs = oneofs.map(|(position, oneof)| (position, name(&oneof.name))).collect();
        let localized = fields.iter().filter(|(position, ..)| message.fields[*position].rules.localized);
        let localized = localized
            .map(|&(position, offset, _)| (position, offset, name(&format!("{}_in", message.fields[position].name))))
            .collect();
        Accessors { fields, oneofs, localized }
    }

    pub(super) fn view(&self, id: MessageId, root: &mut Module) {
        let (message, path, accessors) =
            (&self.model.catalog.schema[id], &self.paths.messages[&id], self.accessors(id));
        let site = |position| Site { module: &path.module, message: id, position, field: &message.fields[position] };
        let is_comparable = self.paths.comparable.contains(&id);
        let mut methods = TokenStream::new();
        for (position, offset, method) in &accessors.fields {
            let (site, field) = (site(*position), &message.fields[*position]);
            let (ty, read) = self.accessor(*offset, site);
            let docs = doc::attributes(&field.doc, &format!("The field `{}`.", field.name));
            let head = if is_internal(&message.origin, &field.name) {
                quote!(#[inline] pub(crate))
            } else {
                quote!(#docs #[inline] pub)
            };
            methods.extend(quote!(#head const fn #method(self) -> #ty { #read }));
            if let Some((path, reference)) = self.paths.references.get(&(id, *position)).zip(field.ty.reference()) {
                root.at(&path.module).add(self.reference_enum(path, field, reference));
            }
        }
        for (position, offset, method) in &accessors.localized {
            methods.extend(self.localized_accessor(method, *offset, site(*position)));
        }
        for (oneof, method) in &accessors.oneofs {
            let arms: Vec<_> = accessors
                .fields
                .iter()
                .filter(|(position, ..)| message.fields[*position].oneof == Some(*oneof))
                .collect();
            let (own, docs) = (
                &self.paths.oneofs[&(id, *oneof)],
                doc::attributes(&message.oneofs[*oneof].doc, "The arm that is set."),
            );
            let (ty, name, variants) = (own.from(&path.module), ident::token(&own.name), self.arm_names(id, *oneof));
            let getters = arms.iter().map(|(.., getter)| getter);
            methods.extend(quote! {
                #docs #[inline]
                pub const fn #method(self) -> ::core::option::Option<#ty> {
                    #(if let ::core::option::Option::Some(value) = self.#getters() { return ::core::option::Option::Some(#ty::#variants(value)); })*
                    ::core::option::Option::None
                }
            });
            let declared = arms.iter().zip(&variants).map(|((position, ..), variant)| {
                let site = Site { module: &own.module, ..site(*position) };
                let (ty, docs) = (
                    self.rust_type(site.field.ty.present(), site),
                    doc::attributes(&site.field.doc, &format!("The field `{}`.", site.field.name)),
                );
                quote!(#docs #variant(#ty))
            });
            let lints = super::enums::naming_lints(&variants);
            let equality = is_comparable.then(|| quote!(, PartialEq));
            root.at(&own.module)
                .add(quote!(#docs #[derive(Clone, Copy, Debug #equality)] #lints pub enum #name { #(#declared),* }));
        }

        let (name, full_name, size) =
            (ident::token(&path.name), &message.name, number(self.layout.row(id).size as u64));
        let (docs, lints) =
            (doc::attributes(&message.doc, &format!("A view of `{full_name}`.")), method_lints(&accessors));
        let shown = accessors
            .fields
            .iter()
            .filter(|(position, ..)| !is_internal(&message.origin, &message.fields[*position].name))
            .map(|(.., method)| method);
        let getters = accessors.fields.iter().map(|(.., method)| method);
        let equality = is_comparable.then(|| quote!(::oracle_runtime::__view_eq!(#name, [#(#getters),*]);));
        let methods = (!methods.is_empty()).then(|| quote!(#lints impl #name { #methods }));
        root.at(&path.module).add(quote! {
            #docs
            #[derive(Clone, Copy)]
            pub struct #name(::oracle_runtime::__private::Row);
            #methods
            ::oracle_runtime::__view!(#name, #size, #full_name, [#(#shown),*]);
            #equality
        });
    }

    /// The type that a field's accessor gives, and its body.
    fn accessor(&self, offset: usize, site: Site) -> (TokenStream, TokenStream) {
        let (schema, field) = (&self.model.catalog.schema, site.field);
        let (mut ty, mut read) = (self.rust_type(&field.ty, site), self.read(&field.ty, offset, site));
        if let Some((message, position)) = field.ty.element_message().zip(self.layout.element_id(site.message, field)) {
            let id = Site { message, position, field: &schema[message].fields[position], ..site };
            let (element, key) = (self.rust_type(field.ty.leaf(), site), self.rust_type(id.field.ty.present(), id));
            let accessors = self.accessors(message);
            let method = accessors.fields.iter().find(|(own, ..)| *own == position).map(|(.., method)| method);
            let id_of = match id.field.ty {
                Type::Optional(_) => quote!(#element::#method),
                _ => quote!(|element: #element| ::core::option::Option::Some(element.#method())),
            };
            (ty, read) = (
                quote!(::oracle_runtime::IdList<#element, #key>),
                quote!(::oracle_runtime::IdList::__new(#read, #id_of)),
            );
        }
        if self.layout.weight(site.message, field).is_some() {
            let at = number(offset as u64);
            (ty, read) = (
                quote!(::oracle_runtime::Weighted<#ty>),
                quote!(::oracle_runtime::Weighted::__new(#read, self.0, #at)),
            );
        }
        (ty, read)
    }

    /// The variants of a oneof's enum, one for each stored arm.
    pub(super) fn arm_names(&self, id: MessageId, oneof: usize) -> Vec<Ident> {
        let (fields, mut namer) =
            (self.model.catalog.schema[id].fields.iter().zip(&self.layout.row(id).offsets), Namer::default());
        let arms = fields.filter(|(field, offset)| field.oneof == Some(oneof) && offset.is_some());
        arms.map(|(field, _)| ident::token(&namer.take(&[ident::camel(&field.name)]))).collect()
    }

    fn reference_enum(&self, path: &Path, field: &Field, reference: &Reference) -> TokenStream {
        let (name, mut namer) = (ident::token(&path.name), Namer::default());
        let docs = doc::attributes("", &format!("The record that `{}` refers to.", field.name));
        let table_names = reference.tables.iter().map(|table| self.model.catalog.table_name(*table));
        let variants: Vec<_> =
            table_names.clone().map(|table| ident::token(&namer.take(&[ident::camel(table)]))).collect();
        let variant_docs = table_names.map(|table| doc::attributes("", &format!("A record in `{table}`.")));
        let ids: Vec<_> = reference.tables.iter().map(|table| self.id_path(*table).from(&path.module)).collect();
        let (arms, lints) = ((0..ids.len() as u64).map(number), super::enums::naming_lints(&variants));
        quote! {
            #docs
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
            #lints
            pub enum #name { #(#variant_docs #variants(#ids)),* }
            ::oracle_runtime::__reference!(#name, [#((#arms, #variants, #ids)),*]);
        }
    }

    pub(super) fn id_path(&self, table: TableId) -> Path {
        Path { module: vec![ident::snake(self.model.catalog.table_name(table))], name: "Id".to_owned() }
    }

    pub(super) fn target_type(&self, reference: &Reference, site: Site) -> TokenStream {
        if let Some(list) = &reference.list {
            let element = self.rust_type(self.model.catalog.schema[list.message].fields[list.position].ty.leaf(), site);
            return quote!(::oracle_runtime::Element<#element>);
        }
        let own = self.paths.references.get(&(site.message, site.position)).cloned();
        own.unwrap_or_else(|| self.id_path(reference.tables[0])).from(site.module)
    }

    pub(super) fn rust_type(&self, ty: &Type, site: Site) -> TokenStream {
        let generic = |name: TokenStream, arguments: &[&Type]| {
            let arguments = arguments.iter().map(|argument| self.rust_type(argument, site));
            quote!(#name<#(#arguments),*>)
        };
        match ty {
            Type::Int(_) if site.field.reading == Reading::RenderingMask => quote!(::oracle_runtime::RenderMask),
            Type::Text => quote!(&'static str),
            Type::Bytes => quote!(&'static [u8]),
            Type::Timestamp => quote!(::oracle_runtime::Timestamp),
            Type::Duration => quote!(::oracle_runtime::Duration),
            Type::Dynamic(_) => quote!(::oracle_runtime::Value),
            Type::Enum(id) => self.paths.enums[id].from(site.module),
            Type::Message(id) if self.model.catalog.schema[*id].shape == Shape::Components => {
                let content = Path { module: Vec::new(), name: "Content".to_owned() }.from(site.module);
                quote!(::oracle_runtime::Components<#content>)
            }
            Type::Message(id) => self.paths.messages[id].from(site.module),
            Type::Ref(reference) if self.layout.is_plain(reference) => self.rust_type(&reference.as_written(), site),
            Type::Ref(reference) => {
                let target = self.target_type(reference, site);
                if reference.weak { quote!(::oracle_runtime::WeakRef<#target>) } else { target }
            }
            Type::Optional(value) => generic(quote!(::core::option::Option), &[value]),
            Type::List(element) => generic(quote!(::oracle_runtime::List), &[element]),
            Type::Map(key, value) => generic(quote!(::oracle_runtime::Map), &[key, value]),
            scalar => ident::token(scalar_name(scalar)).into_token_stream(),
        }
    }

    /// An expression that reads a `ty` at `offset` of the view's row.
    fn read(&self, ty: &Type, offset: usize, site: Site) -> TokenStream {
        let at = number(offset as u64);
        let through = |owner: TokenStream| quote!(#owner::__read(self.0, #at));
        let optional = |is_present: TokenStream, value: TokenStream| quote!(if #is_present { ::core::option::Option::Some(#value) } else { ::core::option::Option::None });
        match ty {
            Type::Int(_) if site.field.reading == Reading::RenderingMask => {
                quote!(::oracle_runtime::RenderMask::from_bits(self.0.u32(#at)))
            }
            Type::Optional(inner) if self.layout.pointee(ty).is_some() => {
                let view = self.rust_type(inner, site);
                optional(quote!(self.0.u32(#at) != 0), quote!(#view::__read(self.0.pooled(#at), 0)))
            }
            Type::Optional(inner) => optional(quote!(self.0.bool(#at)), self.read(inner, offset + 1, site)),
            Type::Ref(reference) if self.layout.is_plain(reference) => self.read(&reference.as_written(), offset, site),
            Type::Ref(reference) if reference.weak => {
                let strong = Type::Ref(Box::new(Reference { weak: false, ..(**reference).clone() })).optional();
                let id = self.read(&strong, offset + SPAN_SIZE, site);
                quote!(::oracle_runtime::WeakRef::__new(self.0.str(#at), #id))
            }
            Type::Ref(reference) if reference.list.is_some() => through(quote!(::oracle_runtime::Element)),
            Type::List(_) => through(quote!(::oracle_runtime::List)),
            Type::Map(..) => through(quote!(::oracle_runtime::Map)),
            Type::Message(id) if self.model.catalog.schema[*id].shape == Shape::Components => {
                through(quote!(::oracle_runtime::Components))
            }
            Type::Timestamp | Type::Duration | Type::Dynamic(_) | Type::Enum(_) | Type::Message(_) | Type::Ref(_) => {
                through(self.rust_type(ty, site))
            }
            scalar => {
                let method = ident::token(scalar_name(scalar));
                quote!(self.0.#method(#at))
            }
        }
    }
}

/// The name of a scalar's Rust type, and of the row's method that reads it.
fn scalar_name(ty: &Type) -> &'static str {
    match ty {
        Type::Bool => "bool",
        Type::Int(int) => int.name,
        Type::F32 => "f32",
        Type::F64 => "f64",
        Type::Text => "str",
        Type::Bytes => "bytes",
        _ => unreachable!("no view of a checked model has a field of type {ty:?}"),
    }
}

fn is_internal(origin: &Origin, name: &str) -> bool {
    *origin == Origin::Builtin && name.starts_with("__")
}

/// A field's name is its author's, whatever clippy expects of a method by that name.
fn method_lints(accessors: &Accessors) -> Option<TokenStream> {
    const TRAIT_METHODS: &str = "add as_mut as_ref borrow borrow_mut clone cmp default deref deref_mut drop eq extend hash into_iter neg next not";
    let names: Vec<_> = accessors
        .fields
        .iter()
        .map(|(.., name)| name)
        .chain(accessors.oneofs.iter().map(|(_, name)| name))
        .map(Ident::to_string)
        .collect();
    let has = |test: &dyn Fn(&str) -> bool| names.iter().any(|name| test(name));
    let lints = [
        (has(&|name| name == "len"), quote!(clippy::len_without_is_empty)),
        (has(&|name| name == "new"), quote!(clippy::new_ret_no_self)),
        (
            has(&|name| name == "new" || ["from_", "is_", "to_", "as_"].iter().any(|prefix| name.starts_with(prefix))),
            quote!(clippy::wrong_self_convention),
        ),
        (has(&|name| TRAIT_METHODS.split(' ').any(|method| method == name)), quote!(clippy::should_implement_trait)),
    ];
    let lints: Vec<_> = lints.into_iter().filter_map(|(fires, lint)| fires.then_some(lint)).collect();
    (!lints.is_empty()).then(|| quote!(#[allow(#(#lints),*)]))
}
