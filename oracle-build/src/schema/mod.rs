//! The catalog: every type that content is checked against, from protos, Rust and the built-in kinds.

pub(crate) mod builtin;
mod lookup;
mod proto;
mod rules;
mod rust;
mod tables;
mod wrapper;

pub(crate) use lookup::EnumMatch;
pub(crate) use proto::Protos;
pub(crate) use rust::{Component, RustItems};
pub(crate) use tables::TableSchema;
#[cfg(feature = "exports")]
pub(crate) use wrapper::wrapper_field;

use crate::check::Checker;
use crate::config::Config;
use crate::diagnostic::Problems;
use crate::files::Inputs;
use crate::names::Names;
use crate::source::Sources;
use crate::syntax::Tree;
use crate::value::Node;
use builtin::Builtins;
use oracle_schema::model::{MessageId, Schema, TableId};

pub(crate) struct Catalog {
    pub config: Config,
    pub schema: Schema,
    pub protos: Protos,
    pub tables: Vec<TableSchema>,
    pub builtin: Builtins,
    pub rust: RustItems,
    /// The registry's names for layers, once it has been read.
    pub layers: LayerNames,
    /// For each message, its fields' typed defaults.
    defaults: Vec<Vec<(usize, Node)>>,
    field_names: Vec<Names>,
    enum_names: Vec<lookup::EnumNames>,
}

#[derive(Default)]
pub(crate) struct LayerNames {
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
        config: Config,
        registry: Option<&Tree>,
        inputs: &mut Inputs,
        sources: &mut Sources,
        problems: &mut Problems,
    ) -> Self {
        let protos = Protos::compile(&config, inputs, sources, problems);
        let rust_files = rust::parse(&config, inputs, sources, problems);
        let mut schema = Schema::default();
        let mut importer = proto::Importer::new(&config, &protos, &mut schema, problems);
        let own_messages = tables::import(&mut importer);
        let rust = rust::describe(&rust_files, &mut importer);
        let builtin = Builtins::define(&own_messages, &rust, registry, &mut importer);
        importer.finish();
        let tables = tables::describe(&config, &builtin, &own_messages, &mut schema, problems);

        let mut catalog = Self {
            field_names: schema.messages.iter().map(lookup::field_names).collect(),
            enum_names: schema.enums.iter().map(lookup::EnumNames::new).collect(),
            defaults: Vec::new(),
            layers: LayerNames::default(),
            config,
            schema,
            protos,
            tables,
            builtin,
            rust,
        };
        tables::check_paths_and_lookups(&catalog, problems);
        catalog.defaults = catalog.type_defaults(problems);
        catalog
    }

    pub fn table_name(&self, table: TableId) -> &str {
        &self.config.tables[table.0].name
    }

    pub fn table_ids(&self) -> impl Iterator<Item = TableId> + Clone + use<> {
        (0..self.tables.len()).map(TableId)
    }

    pub fn defaults(&self, message: MessageId) -> &[(usize, Node)] {
        &self.defaults[message.0]
    }

    fn type_defaults(&self, problems: &mut Problems) -> Vec<Vec<(usize, Node)>> {
        let messages = self.schema.messages.iter().map(|message| {
            let defaults = message.fields.iter().enumerate().filter_map(|(position, field)| {
                let (literal, span) = field.rules.default.as_ref()?;
                let mut wrong = Vec::new();
                let node = Checker::new(self, false, &mut wrong).field(field, &Tree::from_literal(literal, *span));
                problems.extend(wrong.into_iter().map(|wrong| {
                    let message = format!("the default of `{}` is wrong: {}", field.name, wrong.message);
                    self.config.problem(*span, message).maybe_help(wrong.help.clone())
                }));
                Some((position, node?))
            });
            defaults.collect()
        });
        messages.collect()
    }
}
