//! `localized` on the fields that no proto declares: those of the built-in kinds, and a page's body.

use super::{Protos, TableSchema};
use crate::config::{Config, FieldRules, Text};
use crate::diagnostic::{Problems, quoted};
use oracle_schema::model::{MessageId, Schema};
use oracle_syntax::names::same_name;

const BUILTIN_MESSAGES: [&str; 3] = ["oracle.Prefab", "oracle.Tag", "oracle.SpawnTable"];
const BUILTIN_FIELDS: [&str; 3] = ["display_name", "description", "variant_name"];
/// Each stands for the whole body.
const BODY_FIELDS: [&str; 5] = ["body", "html", "summary", "page_html", "page_summary"];

fn split(name: &Text) -> (&str, &str) {
    name.value.trim_start_matches('.').rsplit_once('.').unwrap_or_default()
}

/// Whether `name`, under `[fields]`, is one of those fields.
pub(super) fn is_undeclared(name: &Text, protos: &Protos) -> bool {
    let (message, field) = split(name);
    match protos.pool.get_message_by_name(message) {
        Some(declared) => BODY_FIELDS.contains(&field) && declared.fields().all(|own| !same_name(own.name(), field)),
        None => BUILTIN_MESSAGES.contains(&message),
    }
}

pub(super) fn resolve(
    schema: &mut Schema,
    tables: &[TableSchema],
    protos: &Protos,
    config: &Config,
    problems: &mut Problems,
) {
    for (name, rules) in config.fields.iter().filter(|(name, _)| is_undeclared(name, protos)) {
        let (message, field) = split(name);
        let mut own = tables.iter().filter(|table| schema[table.message].name == message);
        let found = if BUILTIN_MESSAGES.contains(&message) {
            let known = BUILTIN_FIELDS.into_iter().find(|known| same_name(known, field));
            let found =
                own.next().and_then(|table| Some((table.message, [schema[table.message].position(known?)?; 2])));
            found.ok_or("of the built-in fields, only a display name, a description and a variant's name take a rule")
        } else {
            own.find_map(|table| Some((table.message, table.page_fields?.into())))
                .ok_or("no table of this message has `body = true`")
        };
        let is_alone = *rules == FieldRules { span: rules.span, localized: rules.localized, ..FieldRules::default() };
        match found.and_then(|found| if is_alone { Ok(found) } else { Err("it takes no rule but `localized`") }) {
            Ok((message, fields)) => {
                for field in fields {
                    schema[message].fields[field].rules.localized = rules.localized == Some(true);
                }
            }
            Err(why) => problems.push(config.problem(name.span, format!("{}: {why}", quoted(&name.value)))),
        }
    }

    let lists = schema.messages.iter().flat_map(|message| &message.fields);
    let element_ids = lists.filter_map(|list| Some((list.ty.element_message()?, list.rules.id.as_ref()?.position)));
    let ids: Vec<(MessageId, usize)> =
        element_ids.chain(tables.iter().filter_map(|table| Some((table.message, table.id_field?)))).collect();
    for field in
        ids.into_iter().map(|(message, field)| &schema[message].fields[field]).filter(|field| field.rules.localized)
    {
        let problem = config.problem(field.span, format!("`{}`: an id cannot be `localized`", field.name));
        problems.push(problem.help("add a field for the text that players read"));
    }
}
