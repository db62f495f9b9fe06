//! Which types are generated, and the name of each. Only what the content can reach is.

use oracle_core::ident::{self, Namer};
use oracle_core::model::Model;
use oracle_schema::layout::Layout;
use oracle_schema::model::{EnumId, MessageId, Origin, Schema, Shape, Type};
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::{BTreeMap, BTreeSet};

/// Modules from the root of the generated code, then a name.
#[derive(Clone)]
pub(super) struct Path {
    pub module: Vec<String>,
    pub name: String,
}

impl Path {
    /// How code in `module` names this. Where the root is included is not known, so it is relative.
    pub fn from(&self, module: &[String]) -> TokenStream {
        let shared = self.module.iter().zip(module).take_while(|(a, b)| a == b).count();
        let up = module[shared..].iter().map(|_| quote!(super::));
        let down = self.module[shared..].iter().chain([&self.name]).map(|name| ident::token(name));
        quote!(#(#up)* #(#down)::*)
    }
}

#[derive(Default)]
pub(super) struct Paths {
    pub messages: BTreeMap<MessageId, Path>,
    pub enums: BTreeMap<EnumId, Path>,
    /// By message and oneof.
    pub oneofs: BTreeMap<(MessageId, usize), Path>,
    /// The enums of references into several tables, by message and field.
    pub references: BTreeMap<(MessageId, usize), Path>,
    /// The views that a component can hold. They are `PartialEq`, so that the component can derive it.
    pub comparable: BTreeSet<MessageId>,
}

impl Paths {
    pub fn new(model: &Model, layout: &Layout) -> Self {
        let schema = &model.catalog.schema;
        let (messages, enums) = reachable(model, layout);
        let mut namers = BTreeMap::<Vec<String>, Namer>::new();
        let mut take = |full_name: &str, origin: &Origin, suffix: &str| {
            let mut module = [vec!["types".to_owned()], ident::type_path(full_name)].concat();
            let name = module.pop().unwrap_or_default();
            // A built-in type of a later release must not take a name from a game's package `oracle`.
            if let Some(package) =
                module.get_mut(1).filter(|package| *package == "oracle" && *origin != Origin::Builtin)
            {
                package.push('_');
            }
            Path { name: namers.entry(module.clone()).or_default().take(&[name.clone(), name + suffix]), module }
        };

        let named = messages.iter().map(|id| (&schema[*id].origin, &schema[*id].name, Ok(*id)));
        let mut named: Vec<_> =
            named.chain(enums.iter().map(|id| (&schema[*id].origin, &schema[*id].name, Err(*id)))).collect();
        named.sort_by_key(|(_, name, _)| *name);
        let mut paths = Self { comparable: held_by_rust(schema), ..Self::default() };
        for (origin, name, id) in named {
            match id {
                Ok(message) => paths.messages.insert(message, take(name, origin, "")),
                Err(definition) => paths.enums.insert(definition, take(name, origin, "")),
            };
        }
        for id in messages {
            let message = &schema[id];
            for (position, field) in
                message.fields.iter().enumerate().filter(|(position, _)| layout.row(id).offsets[*position].is_some())
            {
                if let Some(oneof) = field.oneof.filter(|oneof| !paths.oneofs.contains_key(&(id, *oneof))) {
                    paths.oneofs.insert(
                        (id, oneof),
                        take(&format!("{}.{}", message.name, message.oneofs[oneof].name), &message.origin, "OneOf"),
                    );
                }
                if field.ty.reference().is_some_and(|reference| reference.tables.len() > 1) {
                    paths.references.insert(
                        (id, position),
                        take(&format!("{}.{}_ref", message.name, field.name), &message.origin, ""),
                    );
                }
            }
        }
        paths
    }
}

fn reachable(model: &Model, layout: &Layout) -> (BTreeSet<MessageId>, BTreeSet<EnumId>) {
    let (catalog, schema) = (&model.catalog, &model.catalog.schema);
    let mut queue: Vec<_> =
        catalog.tables.iter().map(|table| table.message).chain([catalog.builtin.registry]).collect();
    let mut messages: BTreeSet<_> = queue.iter().copied().collect();
    let mut enums: BTreeSet<_> = catalog.builtin.route_types.iter().map(|(_, id)| *id).collect();
    // A value that no component holds yet still has to compile.
    queue.extend(rust_messages(schema));
    while let Some(id) = queue.pop() {
        let stored = schema[id].fields.iter().zip(&layout.row(id).offsets).filter(|(_, offset)| offset.is_some());
        for (field, _) in stored {
            // A reference to an element needs that element's view, even where no table holds its list.
            let list = field.ty.reference().filter(|to| !layout.is_plain(to)).and_then(|to| to.list.as_ref());
            match *list.map_or(field, |list| &schema[list.message].fields[list.position]).ty.leaf() {
                Type::Enum(inner) if !matches!(schema[inner].origin, Origin::Rust(_)) => drop(enums.insert(inner)),
                Type::Message(inner) => {
                    let is_generated = !schema[inner].is_rust() && schema[inner].shape != Shape::Components;
                    if is_generated && messages.insert(inner) {
                        queue.push(inner);
                    }
                }
                _ => {}
            }
        }
    }
    (messages, enums)
}

fn held_by_rust(schema: &Schema) -> BTreeSet<MessageId> {
    let mut queue: Vec<_> = rust_messages(schema).collect();
    let mut held = BTreeSet::new();
    while let Some(id) = queue.pop() {
        for field in &schema[id].fields {
            if let Type::Message(inner) = *field.ty.leaf()
                && schema[inner].origin == Origin::Proto
                && held.insert(inner)
            {
                queue.push(inner);
            }
        }
    }
    held
}

fn rust_messages(schema: &Schema) -> impl Iterator<Item = MessageId> {
    (0..schema.messages.len()).map(MessageId).filter(|id| schema[*id].is_rust())
}
