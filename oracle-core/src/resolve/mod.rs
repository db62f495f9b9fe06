//! Authored records to tables: inheritance, defaults, indexes and references.

mod ancestry;
pub mod complete;
mod equality;
mod key;
pub mod lineage;
mod link;
mod list_operators;
mod merge;
mod names;
pub mod operators;
mod record;
pub mod steps;
mod table;

pub use equality::{hash, same};
pub(crate) use key::ByKey;
pub use key::{Edges, Key};
pub use lineage::{Lineage, duplicate, keep_inherited, scalar_fields};
pub use link::{AssetUse, Linked, Linker};
pub use merge::{merge, merge_field};
pub use record::Record;
pub use table::{Table, Tables, Target};

use crate::read::Authored;
use crate::schema::Catalog;
use crate::value::Node;
use oracle_schema::model::{TableId, Type};

/// Inheritance for every table but the prefabs, which have more rules. Each record comes with its position in `authored`.
pub fn inherit(catalog: &Catalog, table: TableId, authored: &[&Authored], lineage: &Lineage) -> Vec<(usize, Record)> {
    let described = &catalog.tables[table.0];
    let (ty, fields) = (Type::Message(described.message), &catalog.schema[described.message].fields);
    let is_inherited =
        |field: usize| fields[field].inherited && ![described.id_field, described.key_field].contains(&Some(field));
    let message = &catalog.schema[described.message];
    let scalars: Vec<_> = authored.iter().map(|record| scalar_fields(message, &record.value, |_| true)).collect();
    let values = lineage.fold(&scalars, |inherited: Option<Node>, step| {
        let own = &authored[step.record].value;
        let Some(mut value) = inherited else { return own.clone() };
        keep_inherited(&mut value, step.below, is_inherited);
        merge(catalog, &ty, &mut value, own);
        value
    });
    values.map(|(at, value)| (at, Record::new(authored[at], lineage.is_broken(at), value))).collect()
}
