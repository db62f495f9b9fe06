//! The limit on how deep messages may nest in the exports that describe them.

use oracle_core::schema::Catalog;
use oracle_schema::model::{MessageId, TableId, Type};

/// The emitters follow a field into its message by recursion, and so do the programs that read their output.
const DEPTH_LIMIT: usize = 1000;

/// Refuses a table whose message leads through more than [`DEPTH_LIMIT`] others in a row.
pub(super) fn check(catalog: &Catalog) -> Result<(), String> {
    let schema = &catalog.schema;
    // A prefab can hold a row of any table, so the built-in tables are blamed last.
    for table in (0..catalog.tables.len()).rev().map(TableId) {
        let root = catalog.tables[table.0].message;
        let mut is_seen = vec![false; schema.messages.len()];
        is_seen[root.0] = true;
        // Each message on the way down, with the fields that are still to be followed.
        let mut path = vec![schema[root].fields.iter()];
        while let Some(fields) = path.last_mut() {
            let Some(field) = fields.next() else {
                path.pop();
                continue;
            };
            let Type::Message(inner @ MessageId(number)) = *field.ty.leaf() else { continue };
            if std::mem::replace(&mut is_seen[number], true) {
                continue;
            }
            if path.len() == DEPTH_LIMIT {
                return Err(format!(
                    "the messages of `{}` nest past the limit of {DEPTH_LIMIT} for a schema, at `{}`",
                    catalog.table_name(table),
                    schema[inner].name
                ));
            }
            path.push(schema[inner].fields.iter());
        }
    }
    Ok(())
}
