//! The message that a table's `registry` names, which holds its records in the protobuf export.

use super::Catalog;
use super::proto::Importer;
use crate::config::TableConfig;
use crate::diagnostic::{Code, Problem};
use oracle_schema::model::TableId;
use oracle_syntax::names::same_name;
use prost_reflect::{FieldDescriptor, Kind, MessageDescriptor};

/// The list of the table's message, or the map from text to it. Of several, the one with the table's name.
fn wrapper_field(wrapper: &MessageDescriptor, table: &TableConfig) -> Option<FieldDescriptor> {
    let wanted = table.message.as_ref()?.value.trim_start_matches('.');
    let is_record = |kind: Kind| kind.as_message().is_some_and(|message| message.full_name() == wanted);
    let holds_records = |field: &FieldDescriptor| match field.kind() {
        Kind::Message(entry) if field.is_map() => {
            entry.map_entry_key_field().kind() == Kind::String && is_record(entry.map_entry_value_field().kind())
        }
        kind => field.is_list() && is_record(kind),
    };
    match wrapper.fields().filter(holds_records).collect::<Vec<_>>().as_slice() {
        [only] => Some(only.clone()),
        several => several.iter().find(|field| same_name(field.name(), &table.name)).cloned(),
    }
}

/// The field that holds the records, in the wrapper that oracle.toml names for `table`.
pub fn wrapper_of(catalog: &Catalog, table: TableId) -> Option<FieldDescriptor> {
    let config = &catalog.config.tables[table.0];
    let wrapper = catalog.protos.pool.get_message_by_name(config.registry.as_ref()?.value.trim_start_matches('.'))?;
    wrapper_field(&wrapper, config)
}

pub(super) fn check(table: &TableConfig, importer: &mut Importer) {
    let Some(name) = &table.registry else { return };
    let Some(wrapper) = importer.find_message(name) else { return };
    let problem = match &table.message {
        None => Problem::new(Code::Config, name.span, "the protobuf export of a built-in table has a fixed message")
            .help("remove `registry`"),
        Some(message) => {
            let record = message.value.trim_start_matches('.');
            if importer.protos.pool.get_message_by_name(record).is_none() || wrapper_field(&wrapper, table).is_some() {
                return;
            }
            Problem::new(Code::Config, name.span, format!("`{}` has no single list of `{record}`", name.value))
                .help(format!("give it one field `repeated {record}`, or name one of several `{}`", table.name))
        }
    };
    importer.problems.push(problem);
}
