//! The protobuf export. It encodes the values of the JSON export, so the two cannot disagree.

mod descriptors;
mod encode;
mod registries;

use encode::Encoder;
use oracle_core::Generated;
use oracle_core::config::{BUILTIN_TABLES, MAPS, SPAWN_TABLES};
use oracle_core::json::Exporter;
use oracle_core::schema::wrapper_of;
use oracle_schema::model::TableId;
use prost::Message;
use prost_reflect::{DescriptorPool, MessageDescriptor};
use protox::file::{File, FileResolver, GoogleFileResolver};
use rayon::prelude::*;
use serde_json::json;

const SOURCE_NAME: &str = "oracle/export.proto";
const SOURCE: &str = include_str!("../../../proto/oracle/export.proto");
const PACKAGE: &str = "oracle.export";

/// The file of a table that names no wrapper. It also reads as any wrapper whose records are field 1.
#[derive(Message)]
struct Rows {
    #[prost(bytes = "vec", repeated, tag = "1")]
    records: Vec<Vec<u8>>,
    #[prost(string, repeated, tag = "2")]
    ids: Vec<String>,
}

pub(crate) fn export(exporter: Exporter) -> Generated {
    Generated::new(files(exporter))
}

pub(super) fn files(exporter: Exporter) -> Vec<(String, Vec<u8>)> {
    let catalog = &exporter.model.catalog;
    let fixed = fixed_messages();
    let (of_ours, of_game) = (Encoder::new(&fixed), Encoder::new(&catalog.protos.pool));
    let ours = |name: &str| format!("{PACKAGE}.{name}");
    let mut files = vec![
        ("registry.binpb".to_owned(), prefab_registry(exporter)),
        ("tags.binpb".to_owned(), tag_registry(exporter)),
        ("spawn_tables.binpb".to_owned(), rows(exporter, SPAWN_TABLES, &of_ours, &ours("SpawnTable"))),
        ("maps.binpb".to_owned(), rows(exporter, MAPS, &of_ours, &ours("Map"))),
        ("descriptors.binpb".to_owned(), descriptors::set(exporter, &fixed).encode_to_vec()),
        ("export.proto".to_owned(), SOURCE.into()),
    ];
    for table in own_tables(exporter) {
        let name = catalog.table_name(table);
        let is_taken = ["registry", "descriptors"].iter().any(|taken| taken.eq_ignore_ascii_case(name));
        files.push((
            format!("{name}{}.binpb", if is_taken { ".table" } else { "" }),
            own_rows(exporter, table, &of_game),
        ));
    }
    files
}

/// The bytes of registry.binpb.
pub(crate) fn prefab_registry(exporter: Exporter) -> Vec<u8> {
    Encoder::new(&fixed_messages()).encode(&format!("{PACKAGE}.PrefabRegistry"), &registries::prefabs(exporter))
}

/// The bytes of tags.binpb.
pub(crate) fn tag_registry(exporter: Exporter) -> Vec<u8> {
    Encoder::new(&fixed_messages()).encode(&format!("{PACKAGE}.TagRegistry"), &registries::tags(exporter))
}

/// One of the messages of export.proto.
pub(crate) fn fixed_message(name: &str) -> MessageDescriptor {
    fixed_messages().get_message_by_name(&format!("{PACKAGE}.{name}")).expect("export.proto declares it")
}

fn fixed_messages() -> DescriptorPool {
    let files =
        [GoogleFileResolver::new().open_file("google/protobuf/struct.proto"), File::from_source(SOURCE_NAME, SOURCE)];
    let mut pool = DescriptorPool::new();
    pool.add_file_descriptor_protos(files.map(|file| file.expect("it parses").file_descriptor_proto().clone()))
        .expect("export.proto is valid");
    pool
}

fn own_tables(exporter: Exporter) -> impl Iterator<Item = TableId> + use<> {
    exporter.model.catalog.table_ids().skip(BUILTIN_TABLES.len())
}

fn message_name(exporter: Exporter<'_>, table: TableId) -> &str {
    let catalog = &exporter.model.catalog;
    &catalog.schema[catalog.tables[table.0].message].name
}

fn rows(exporter: Exporter, table: TableId, encoder: &Encoder, message: &str) -> Vec<u8> {
    let records = &exporter.model.tables[table];
    let encode = |record| encoder.encode(message, &exporter.record(table, record).to_value());
    let ids = records.records().map(|record| record.id.text.to_string()).collect();
    Rows { records: records.par_records().map(encode).collect(), ids }.encode_to_vec()
}

fn own_rows(exporter: Exporter, table: TableId, encoder: &Encoder) -> Vec<u8> {
    let Some(field) = wrapper_of(&exporter.model.catalog, table) else {
        return rows(exporter, table, encoder, message_name(exporter, table));
    };
    // Messages that are written one after another read as one, with their lists joined.
    let wrappers = exporter.model.tables[table].par_records().map(|record| {
        let value = exporter.record(table, record);
        let held = if field.is_map() { json!({ &*record.id.text: value }) } else { json!([value]) };
        encoder.encode(field.parent_message().full_name(), &json!({ field.json_name(): held }))
    });
    wrappers.collect::<Vec<_>>().concat()
}
