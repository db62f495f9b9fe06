//! What engines need to know of the game's types: which an entity gets, and in which sets.

use super::{Generator, number, predicate_of, rust_path};
use oracle_core::config::{PREFABS, TAGS};
use oracle_core::schema::RustType;
use oracle_core::schema::builtin::prefab;
use oracle_core::value::{Fields, Node};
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
        let (mut members, mut gated) = (Vec::new(), Vec::new());
        for (key, rust) in &types {
            let (name, ty) = (key.name(), rust_path(&rust.path));
            let kind = if matches!(key, Key::Tag(_)) { quote!(AsTag) } else { quote!(AsComponent) };
            match predicate_of(rust) {
                Some(predicate) => gated.push(quote!(#name = #kind(#ty) if #predicate)),
                None => members.push(quote!(#name = #kind(#ty))),
            }
        }
        let shapes = self.shapes(&types).into_iter().map(|shape| {
            let names = shape.into_iter().map(Key::name);
            quote!([#(#names),*])
        });
        quote!(::oracle_runtime::__members!(
            physics: [#(#physics),*], members: [#(#members),*], gated: [#(#gated),*], shapes: [#(#shapes),*]
        );)
    }

    /// The paths of the components that are not shared, and of the derived tags.
    fn member_types(&self) -> BTreeMap<Key, &RustType> {
        let (catalog, mut types) = (&self.model.catalog, BTreeMap::new());
        for (index, component) in catalog.rust.components.iter().enumerate().filter(|(_, component)| !component.shared)
        {
            types.insert(Key::Component(index), &component.rust);
        }
        for tag in &catalog.rust.tags {
            if let Some(index) = self.model.derived_tag(tag) {
                types.insert(Key::Tag(index), &tag.rust);
            }
        }
        types
    }

    /// The sets of members that most prefabs have.
    fn shapes(&self, types: &BTreeMap<Key, &RustType>) -> Vec<Vec<Key>> {
        let mut counts = BTreeMap::<Vec<Key>, usize>::new();
        for record in self.model.tables[PREFABS].records() {
            let components = record.value.get(prefab::COMPONENTS).and_then(Node::fields);
            let mut keys: Vec<_> =
                components.into_iter().flat_map(Fields::iter).map(|(at, _)| Key::Component(at)).collect();
            for tag in record.value.list_of(prefab::TAGS).iter().filter_map(Node::text) {
                keys.extend(self.model.tables[TAGS].position(tag).map(Key::Tag));
            }
            keys.retain(|key| types.contains_key(key));
            keys.sort_unstable();
            if keys.iter().all(|key| types[key].conditions.is_empty()) {
                *counts.entry(keys).or_default() += 1;
            }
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
