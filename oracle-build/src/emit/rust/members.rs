//! What engines need to know of the game's types: which an entity gets, and in which sets.

use super::{Generator, number, rust_path};
use oracle_core::config::{PREFABS, TAGS};
use oracle_core::schema::builtin::prefab;
use oracle_core::value::Node;
use oracle_schema::model::Origin;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Each shape is compiled once for each engine that the game uses, so only the commonest are listed.
const MOST_SHAPES: usize = 64;

/// The longest tuple that is a `Shape` in the runtime.
const LONGEST_SHAPE: usize = 14;

/// A component or a tag, by index, in the runtime's order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Component(usize),
    Tag(usize),
}

impl Key {
    fn name(self) -> Ident {
        match self {
            Self::Component(index) => format_ident!("C{index}"),
            Self::Tag(index) => format_ident!("T{index}"),
        }
    }
}

impl Generator<'_> {
    pub(super) fn members(&self) -> TokenStream {
        let components = self.model.catalog.rust.components.iter().zip(0..);
        let physics = components.filter(|(component, _)| component.physics).map(|(_, index)| number(index));
        let types = self.member_types();
        let members = types.iter().map(|(key, path)| {
            let (name, ty) = (key.name(), rust_path(path));
            if matches!(key, Key::Tag(_)) { quote!(#name = AsTag(#ty)) } else { quote!(#name = AsComponent(#ty)) }
        });
        let shapes = self.shapes(&types).into_iter().map(|shape| {
            let names = shape.into_iter().map(Key::name);
            quote!([#(#names),*])
        });
        quote!(::oracle_runtime::__members!(physics: [#(#physics),*], members: [#(#members),*], shapes: [#(#shapes),*]);)
    }

    /// The paths of the components that are not shared, and of the derived tags.
    fn member_types(&self) -> BTreeMap<Key, &str> {
        let (catalog, mut types) = (&self.model.catalog, BTreeMap::new());
        for (index, component) in catalog.rust.components.iter().enumerate().filter(|(_, component)| !component.shared)
        {
            if let Some(Origin::Rust(path)) = component.message.map(|message| &catalog.schema[message].origin) {
                types.insert(Key::Component(index), path.as_str());
            }
        }
        for tag in &catalog.rust.tags {
            // An entity holds a type once, so one with both derives goes on it as a component.
            let index =
                self.model.tables[TAGS].position(&tag.name).filter(|_| types.values().all(|path| *path != tag.path));
            types.extend(index.map(|index| (Key::Tag(index), tag.path.as_str())));
        }
        types
    }

    /// The sets of members that most prefabs have.
    fn shapes(&self, types: &BTreeMap<Key, &str>) -> Vec<Vec<Key>> {
        let mut counts = BTreeMap::<Vec<Key>, usize>::new();
        for record in self.model.tables[PREFABS].records() {
            let components = record.value.get(prefab::COMPONENTS);
            let tags = record.value.list_of(prefab::TAGS).iter().filter_map(Node::text);
            let tags: Vec<_> = tags.filter_map(|tag| self.model.tables[TAGS].position(tag)).collect();
            let has = |key: &Key| match key {
                Key::Component(index) => components.is_some_and(|components| components.get(*index).is_some()),
                Key::Tag(index) => tags.contains(index),
            };
            *counts.entry(types.keys().copied().filter(has).collect()).or_default() += 1;
        }
        let mut shapes: Vec<_> =
            counts.into_iter().filter(|(shape, _)| (1..=LONGEST_SHAPE).contains(&shape.len())).collect();
        shapes.sort_by_key(|(_, count)| Reverse(*count));
        let mut shapes: Vec<_> = shapes.into_iter().take(MOST_SHAPES).map(|(shape, _)| shape).collect();
        // So that one prefab more or less does not reorder the generated text.
        shapes.sort();
        shapes
    }
}
