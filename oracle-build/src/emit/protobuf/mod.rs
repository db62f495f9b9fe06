//! The protobuf export.

use super::Generated;
use crate::config::TAGS;
use crate::model::Model;
use crate::schema::builtin::tag;
use prost::Message;

#[derive(Message)]
struct TagRegistry {
    #[prost(int32, tag = "1")]
    version: i32,
    #[prost(message, repeated, tag = "2")]
    tags: Vec<TagDefinition>,
}

#[derive(Message)]
struct TagDefinition {
    #[prost(string, tag = "1")]
    tag_name: String,
    #[prost(string, tag = "2")]
    display_name: String,
    #[prost(string, tag = "3")]
    description: String,
    #[prost(string, tag = "4")]
    category: String,
    #[prost(string, tag = "5")]
    color_hex: String,
}

pub(crate) fn export(model: &Model) -> Generated {
    let tags = model.tables[TAGS].records.iter().map(|record| {
        let text = |field| record.value.text_of(field).unwrap_or_default();
        let category = record.value.get(tag::CATEGORY).and_then(|node| node.ordinal()).unwrap_or(0);
        TagDefinition {
            tag_name: record.id.text.to_string(),
            display_name: text(tag::DISPLAY_NAME).to_owned(),
            description: text(tag::DESCRIPTION).to_owned(),
            category: oracle_schema::attributes::TAG_CATEGORIES[category].to_owned(),
            color_hex: text(tag::EDITOR_COLOR).trim_start_matches('#').to_owned(),
        }
    });
    Generated::new([("tags.binpb", TagRegistry { version: 1, tags: tags.collect() }.encode_to_vec())])
}
