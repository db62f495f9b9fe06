//! References, as Astro's `reference()` where it can follow them, and else as lookups in names.ts.

use super::script::{self, Typed};
use oracle_core::ident::Namer;
use oracle_core::json::Exporter;
use oracle_schema::model::{Reference, TableId};
use std::collections::{BTreeMap, BTreeSet};

/// A table, and the field that names its records. None is the id.
type Index = (TableId, Option<usize>);

pub(super) struct Links<'a> {
    exporter: Exporter<'a>,
    /// The name in names.ts of each index that is used.
    used: BTreeMap<Index, String>,
    namer: Namer,
    imports: BTreeSet<&'static str>,
}

impl<'a> Links<'a> {
    pub fn new(exporter: Exporter<'a>) -> Self {
        Self { exporter, used: BTreeMap::new(), namer: Namer::default(), imports: BTreeSet::new() }
    }

    /// The imports that the references since the last call need.
    pub fn take_imports(&mut self) -> String {
        std::mem::take(&mut self.imports).into_iter().collect()
    }

    /// A reference in a page, where it is what the author wrote. `name` reads that.
    pub fn written(&mut self, reference: &Reference, name: Typed) -> Typed {
        let catalog = &self.exporter.model.catalog;
        let fields = |table: &TableId| {
            catalog.lookups(reference, *table).into_iter().map(|field| (*table, field)).collect::<Vec<_>>()
        };
        self.link(reference, reference.tables.iter().flat_map(fields).collect(), name, |Typed { schema, ty }| {
            Typed::new(format!("o.link({schema})"), ty + " | null")
        })
    }

    /// A reference in the resolved data, where text is an id and a number a key.
    pub fn exported(&mut self, reference: &Reference, name: Typed) -> Typed {
        let catalog = &self.exporter.model.catalog;
        let indexes =
            reference.tables.iter().flat_map(|&table| match (reference.number, catalog.tables[table.0].key_field) {
                (None, _) => vec![(table, None)],
                (_, Some(key)) => vec![(table, Some(key))],
                (_, None) => catalog.lookups(reference, table).into_iter().map(|field| (table, field)).collect(),
            });
        self.link(reference, indexes.collect(), name, |link| link)
    }

    /// `direct` finishes one that is a call of `reference()`.
    fn link(&mut self, reference: &Reference, indexes: Vec<Index>, name: Typed, direct: fn(Typed) -> Typed) -> Typed {
        let Exporter { model, group } = self.exporter;
        let collection = |table: &TableId| script::string(model.catalog.table_name(*table));
        let link = format!("o.Link<{}>", script::any_of(reference.tables.iter().map(collection)));
        let is_hidden = |(table, field): &Index| {
            let fields = &model.catalog.schema[model.catalog.tables[table.0].message].fields;
            field.is_some_and(|field| !fields[field].is_in_group(group))
        };
        match indexes.as_slice() {
            _ if indexes.is_empty() || indexes.iter().any(is_hidden) => name,
            [(table, None)] if !reference.weak => {
                self.imports.insert("import { reference } from \"astro:content\";\n");
                direct(Typed::new(format!("reference({})", collection(table)), link))
            }
            _ => {
                self.imports.insert("import * as names from \"./names\";\n");
                let tables = script::array(indexes.into_iter().map(|index| format!("names.{}", self.name(index))));
                let lookup = format!("o.lookup({}, {tables})", name.schema);
                match reference.weak {
                    true => Typed::new(lookup, format!("{link} | {}", name.ty)),
                    false => Typed::new(format!("o.strong({lookup})"), format!("{link} | null")),
                }
            }
        }
    }

    fn name(&mut self, (table, field): Index) -> &str {
        let catalog = &self.exporter.model.catalog;
        self.used.entry((table, field)).or_insert_with(|| {
            let by = field.map_or("id", |field| &catalog.schema[catalog.tables[table.0].message].fields[field].name);
            self.namer.take(&[script::type_name(&format!("{} by {by}", catalog.table_name(table)))])
        })
    }

    /// The body of names.ts, if anything is looked up.
    pub fn names(&self) -> Option<String> {
        let model = self.exporter.model;
        let declarations = self.used.iter().map(|(&(table, field), name)| {
            let mut ids = BTreeMap::new();
            for record in model.tables[table].records().filter(|record| field.is_none() || !record.is_derived) {
                let id = &*record.id.text;
                let name = field.map_or(Some(id.into()), |field| record.value.get(field)?.as_name());
                if let Some(name) = name {
                    ids.entry(name).or_insert(id);
                }
            }
            let pairs = script::tall_array(ids.iter().map(|(name, id)| script::strings([&**name, id])));
            format!("\nexport const {name} = o.names({}, {pairs});\n", script::string(model.catalog.table_name(table)))
        });
        (!self.used.is_empty()).then(|| declarations.collect())
    }
}
