//! A module for each table: its `Id`, its lookups, and a constant for each record.

use super::paths::Path;
use super::{Generator, Module, doc, number, rows};
use oracle_core::config::PREFABS;
use oracle_core::ident;
use oracle_core::resolve::Record;
use oracle_core::schema::builtin::{layers, registry};
use oracle_core::value::Node;
use oracle_schema::model::{TableId, Type};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use std::fmt::Write;

/// Writes the `Type = value` of a constant.
type TypedValue<'a> = &'a dyn Fn(&Node) -> TokenStream;

impl Generator<'_> {
    pub(super) fn table(&self, table: TableId, root: &mut Module) {
        let (catalog, path) = (&self.model.catalog, self.id_path(table).module);
        let (name, message) = (catalog.table_name(table), catalog.tables[table.0].message);
        let constant = self.table_constant(Some(table));
        root.add(self.packed_table(Some(table)));

        let module = root.at(&path);
        module.header = format!("/// The table `{name}`.\n#[allow(dead_code)]\n");
        let (record, docs) =
            (self.paths.messages[&message].from(&path), doc::attributes("", &format!("A record in `{name}`.")));
        module.add(quote! {
            #docs
            #[derive(Clone, Copy, PartialEq, Eq, Hash)]
            pub struct Id(u32);

            /// What [`Id::get`] gives.
            pub type Record = #record;

            ::oracle_runtime::__table!(#name, super::#constant);
        });
        module.add(self.by_key(table, &constant));
        module.add(self.index_functions(table, &path));
        module.add(self.only_record(table));
        module.add(self.known_ids(table));
        if table == PREFABS {
            module.add(self.prefab_items(&path));
            self.layers(module);
        }
        if catalog.config.tables[table.0].constants {
            module.add_text(&self.constants(table));
        }
    }

    /// The name of the packed table, or for None of the packed registry.
    pub(super) fn table_constant(&self, table: Option<TableId>) -> proc_macro2::Ident {
        table.map_or(format_ident!("REGISTRY"), |table| {
            format_ident!("TABLE_{}", self.id_path(table).module[0].to_uppercase())
        })
    }

    pub(super) fn packed_table(&self, table: Option<TableId>) -> TokenStream {
        let (catalog, constant) = (&self.model.catalog, self.table_constant(table));
        let (position, name, has_constants, message) = match table {
            Some(table @ TableId(at)) => {
                let config = &catalog.config.tables[at];
                let has_constants = config.constants || config.single || config.has_enum;
                (at, catalog.table_name(table), has_constants, catalog.tables[at].message)
            }
            None => (catalog.tables.len(), "registry", true, catalog.builtin.registry),
        };
        let (position, row_size) = (number(position as u64), number(self.layout.row(message).size as u64));
        let count = number(table.map_or(1, |table| self.model.tables[table].keys().len()) as u64);
        let [rows, ids, names, keys, pool_keys, digests] = ["rows", "ids", "names", "keys", "pool_keys", "digests"]
            .map(|part| self.bytes(&rows::file_name(self.model, table, part)));
        let (indexes, index_keys) = table.map(|table| self.packed_indexes(table)).unwrap_or_default();
        quote! {
            const #constant: &::oracle_runtime::__private::Table = &::oracle_runtime::__private::Table {
                baked: ::oracle_runtime::__private::Baked {
                    pack: PACK, row_size: #row_size, rows: #rows, ids: #ids, names: #names, keys: #keys, pool_keys: #pool_keys,
                    indexes: &[#(#indexes),*],
                },
                live: ::oracle_runtime::__live!(#position, #name, #has_constants, #count, #digests, [#(#index_keys),*]),
            };
        }
    }

    fn by_key(&self, table: TableId, constant: &proc_macro2::Ident) -> TokenStream {
        let described = &self.model.catalog.tables[table.0];
        let field = described.key_field.map(|field| &self.model.catalog.schema[described.message].fields[field]);
        let Some(Type::Int(int)) =
            field.filter(|field| field.is_in_group(self.layout.group())).map(|field| field.ty.present())
        else {
            return quote!();
        };
        let ty = ident::token(int.name);
        quote! {
            /// The record with this key.
            #[inline]
            pub fn by_key(key: #ty) -> ::core::option::Option<Id> {
                super::#constant.by_key(key.into()).map(Id)
            }
        }
    }

    fn only_record(&self, table: TableId) -> TokenStream {
        let position = self.model.tables[table].records().position(|record| !record.is_derived);
        let Some(position) = position.filter(|_| self.model.catalog.config.tables[table.0].single) else {
            return quote!();
        };
        let position = number(position as u64);
        quote! {
            /// The table's one record, as it is now.
            #[inline]
            pub fn get() -> Record {
                Id(#position).get()
            }

            /// The table's one record, as it was built. This works in const.
            #[inline]
            pub const fn baked() -> Record {
                Id(#position).baked()
            }
        }
    }

    fn known_ids(&self, table: TableId) -> TokenStream {
        if !self.model.catalog.config.tables[table.0].has_enum {
            return quote!();
        }
        let records = self.model.tables[table].records();
        let variants: Vec<_> = records.clone().map(|record| ident::token(&ident::variant(&record.id.text))).collect();
        let docs =
            records.map(|record| format!(" {}", doc::escaped(self.model.title(table, record, self.layout.group()))));
        let lints = super::enums::naming_lints(&variants);
        quote! {
            /// The ids that this build has, so that a `match` must name each.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
            #lints
            pub enum Known { #(#[doc = #docs] #variants),* }

            ::oracle_runtime::__known!(#(#variants),*);
        }
    }

    /// As text and not through syn: with ten thousand ids, that would be most of a build script's time.
    fn constants(&self, table: TableId) -> String {
        let (model, records) = (self.model, self.model.tables[table].records());
        let names: Vec<_> = records.clone().map(|record| ident::constant(&record.id.text)).collect();
        // A row that the compiler made has a constant only where no author's record has that one.
        let authored = records.clone().zip(&names).filter(|(record, _)| !record.is_derived);
        let mut taken: foldhash::HashSet<_> = authored.map(|(_, name)| name).collect();
        let has_aliases = |record: &Record| model.catalog.config.tables[table.0].alias_constants && !record.is_derived;
        let aliases_of = |record: &Record| -> Vec<_> {
            record.aliases_with_own_constants().map(|alias| ident::constant(&alias.text)).collect()
        };
        let of_aliases: Vec<_> = records.clone().filter(|record| has_aliases(record)).flat_map(aliases_of).collect();
        taken.extend(&of_aliases);
        let mut text = String::new();
        for (index, (record, constant)) in records.zip(&names).enumerate() {
            if record.is_derived && !taken.insert(constant) {
                continue;
            }
            let title = model.title(table, record, self.layout.group());
            let file = model.sources.of(record.id.span).map_or("", |source| &source.path);
            let line = doc::escaped(&format!("{title}, in {file}"));
            _ = writeln!(text, "/// {line}\npub const {constant}: Id = Id({index});");
            for alias in if has_aliases(record) { aliases_of(record) } else { Vec::new() } {
                _ = writeln!(
                    text,
                    "/// An earlier name of [`{constant}`].\n#[deprecated(note = \"use `{constant}`\")]"
                );
                _ = writeln!(text, "pub const {alias}: Id = {constant};");
            }
        }
        text
    }

    fn prefab_items(&self, module: &[String]) -> TokenStream {
        let builtin = &self.model.catalog.builtin;
        let category = builtin.category.map(|id| self.paths.enums[&id].from(module));
        let view = self.paths.messages[&builtin.registry].from(module);
        let content = Path { module: Vec::new(), name: "Content".to_owned() }.from(module);
        quote! {
            /// The categories of prefabs.
            pub type Category = #category;

            /// A search of all prefabs, to be narrowed.
            #[inline]
            pub const fn query() -> ::oracle_runtime::Query<#content> {
                ::oracle_runtime::Query::new()
            }

            /// The prefab that owns this pool key, or else variant 0 of its type. Takes constant time.
            #[inline]
            pub fn by_pool_key(category: Category, type_number: impl ::core::convert::Into<i32>, variant_id: i32) -> ::core::option::Option<Id> {
                ::oracle_runtime::PoolKey::new(category, type_number, variant_id).find::<#content>()
            }

            /// What registry.yaml says, with its defaults.
            #[inline]
            pub fn registry() -> #view {
                #view::__read(super::REGISTRY.row(0), 0)
            }
        }
    }

    fn layers(&self, prefabs: &mut Module) {
        let Some(layers) = self.model.registry.get(registry::LAYERS) else { return };
        let bits = |node: &Node| node.int().unwrap_or_default() as u64;
        let kinds: [(_, _, _, TypedValue); 3] = [
            ("physics", "The physics layers' numbers.", layers::PHYSICS, &|layer| {
                let layer = number(bits(layer));
                quote!(u8 = #layer)
            }),
            ("rendering", "The rendering layers.", layers::RENDERING, &|mask| {
                let mask = number(bits(mask));
                quote!(::oracle_runtime::RenderMask = ::oracle_runtime::RenderMask::from_bits(#mask))
            }),
            ("collision", "The collision presets.", layers::COLLISION_MASKS, &|masks| {
                let masks = masks.elements().iter().map(|mask| number(bits(mask)));
                quote!(::oracle_runtime::CollisionMatrix = ::oracle_runtime::CollisionMatrix::__new([#(#masks),*]))
            }),
        ];
        for (kind, header, field, typed_value) in kinds {
            for (name, value) in layers.entries_of(field) {
                let name = name.text().unwrap_or_default();
                let (docs, constant, value) =
                    (doc::attributes(name, "Unnamed."), ident::token(&ident::constant(name)), typed_value(value));
                prefabs.at(&["layers".to_owned()]).header = "/// The layers that registry.yaml names.\n".to_owned();
                let module = prefabs.at(&["layers".to_owned(), kind.to_owned()]);
                module.header = format!("/// {header}\n");
                module.add(quote!(#docs pub const #constant: #value;));
            }
        }
    }
}
