//! The catalog: every type that content is checked against, from protos, Rust and the built-in kinds.

pub mod builtin;
mod compare;
mod field_rules;
mod indexes;
pub mod keys;
mod localized;
mod lookup;
mod proto;
mod reach;
mod rust;
mod structure;
mod tables;
mod wrapper;

pub use indexes::{Column, Index};
pub use lookup::EnumMatch;
pub use proto::Protos;
pub use reach::Holders;
pub use rust::{Component, DerivedTag, RustItems, RustType};
#[cfg(feature = "rules")]
pub(crate) use structure::field_named;
pub use tables::TableSchema;
pub use wrapper::wrapper_of;

use crate::config::{BUILTIN_TABLES, Config};
use crate::diagnostic::{Code, Help, Problem, Problems, quoted};
use crate::files::Inputs;
use crate::rules::structure::Structure;
use crate::source::Sources;
use crate::value::Node;
use builtin::Builtins;
use oracle_schema::model::{Field, MessageId, Reference, Schema, TableId, Type};
use oracle_syntax::Tree;
use oracle_syntax::names::{self, Names};
use std::sync::Arc;

pub struct Catalog {
    pub config: Arc<Config>,
    pub schema: Schema,
    pub protos: Protos,
    pub tables: Vec<TableSchema>,
    pub builtin: Builtins,
    pub rust: RustItems,
    /// The registry's names for layers, once it has been read.
    pub layers: LayerNames,
    /// For each message, its fields' typed defaults, once they have been checked.
    pub defaults: Vec<Vec<(usize, Node)>>,
    pub(crate) structure: Structure,
    /// The messages in which an author can write text that is localized.
    pub(crate) with_texts: Holders,
    #[cfg(feature = "rules")]
    pub(crate) studio_rules: crate::rules::studio::StudioRules,
    field_names: Vec<Names>,
    enum_names: Vec<lookup::EnumNames>,
}

#[derive(Default, PartialEq)]
pub struct LayerNames {
    /// None for a layer whose own number is wrong.
    pub physics: Vec<(String, Option<i128>)>,
    pub rendering: Vec<(String, Option<i128>)>,
    /// The registry is broken, so any name may be right.
    pub is_unknown: bool,
}

impl Catalog {
    /// `registry` is the untyped registry, which names the enums of categories and types;
    /// None if it could not be parsed.
    pub fn build(
        config: Arc<Config>,
        registry: Option<&Tree>,
        inputs: &mut Inputs,
        sources: &mut Sources,
        problems: &mut Problems,
    ) -> Self {
        let protos = Protos::compile(&config, inputs, sources, problems);
        let mut schema = Schema::default();
        let mut importer = proto::Importer::new(&config, &protos, &mut schema, problems);
        let own_messages = tables::import(&mut importer);
        let rust = rust::read(inputs, sources, &mut importer);
        let builtin = Builtins::define(&own_messages, &rust, registry, &mut importer);
        // A rule is checked against its message even if no table holds that.
        for message in config.rules.iter().filter_map(|rule| protos.pool.get_message_by_name(&rule.on.value)) {
            importer.message(message);
        }
        importer.finish();
        let tables = tables::describe(&config, &builtin, &own_messages, &mut schema, problems);
        let records: Vec<_> = tables.iter().map(|table| table.message).collect();
        structure::resolve(&mut schema, &records, &config, problems);
        localized::resolve(&mut schema, &tables, &protos, &config, problems);

        let mut catalog = Self {
            field_names: schema.messages.iter().map(lookup::field_names).collect(),
            enum_names: schema.enums.iter().map(lookup::EnumNames::new).collect(),
            defaults: Vec::new(),
            structure: Structure::new(&schema, &records),
            with_texts: Holders::as_written(&schema, |id| schema[id].fields.iter().any(|field| field.rules.localized)),
            #[cfg(feature = "rules")]
            studio_rules: Default::default(),
            layers: LayerNames::default(),
            config,
            schema,
            protos,
            tables,
            builtin,
            rust,
        };
        let mut fields = catalog.schema.messages.iter().flat_map(|message| &message.fields);
        if fields.any(|field| matches!(field.ty.leaf(), Type::Dynamic(_))) {
            for table in catalog.table_ids().skip(BUILTIN_TABLES.len()) {
                // A wrapper that is a map has each record inside an entry.
                let is_map = wrapper_of(&catalog, table).is_some_and(|field| field.is_map());
                catalog.tables[table.0].protobuf_depth = Some(usize::from(is_map));
            }
        }
        tables::check_paths_and_lookups(&catalog, problems);
        problems.extend(catalog.misspelt_group());
        #[cfg(feature = "rules")]
        {
            catalog.studio_rules = crate::rules::studio::StudioRules::compile(&catalog, problems);
        }
        catalog
    }

    /// Reports a `group` that is nearly the name of another, since the build would silently lack that one's fields.
    fn misspelt_group(&self) -> Option<Problem> {
        let group = self.config.group.as_deref()?;
        let fields = self.schema.messages.iter().flat_map(|message| &message.fields);
        let meant = names::nearest(group, fields.filter_map(|field| field.rules.group.as_deref()))?;
        let message = format!("no field is in the group {}", quoted(group));
        (meant != group && names::is_near_miss(group, meant))
            .then(|| Problem::new(Code::Config, self.config.group_span, message).help(Help::did_you_mean(meant)))
    }

    pub fn table_name(&self, table: TableId) -> &str {
        &self.config.tables[table.0].name
    }

    pub fn table_ids(&self) -> impl Iterator<Item = TableId> + Clone + use<> {
        (0..self.tables.len()).map(TableId)
    }

    /// What a reference names, in words: "a record in `items`".
    pub fn target_name(&self, reference: &Reference) -> String {
        match &reference.list {
            Some(list) => format!("an element of `{}`", list.name),
            None => format!("a record in `{}`", self.table_name(reference.tables[0])),
        }
    }

    /// Whether the field is an arm of a oneof, and its message has no fields.
    pub fn is_empty_arm(&self, field: &Field) -> bool {
        let Type::Message(id) = field.ty.present() else { return false };
        field.oneof.is_some() && self.schema[*id].fields.is_empty()
    }

    pub fn defaults(&self, message: MessageId) -> &[(usize, Node)] {
        &self.defaults[message.0]
    }
}
