//! The record, or the registry, that a form edits.

use super::cursor::Cursor;
use super::fields;
use super::refusal::Refusal;
use super::snapshot::{find, table};
use oracle_core::config::PREFABS;
use oracle_core::model::Model;
use oracle_core::resolve::Record;
use oracle_core::value::Node;
use oracle_schema::model::{TableId, Type};

pub(crate) struct Subject<'a> {
    pub model: &'a Model,
    /// None for the registry.
    pub record: Option<(TableId, &'a Record)>,
    pub ty: Type,
    pub value: &'a Node,
}

impl<'a> Subject<'a> {
    pub fn of(model: &'a Model, table: TableId, record: &'a Record) -> Self {
        let ty = Type::Message(fields::message_of(model, table, record));
        Self { model, record: Some((table, record)), ty, value: &record.value }
    }

    pub fn find(model: &'a Model, record: Option<&(String, String)>) -> Result<Self, Refusal> {
        let Some((name, id)) = record else {
            return Ok(Self {
                model,
                record: None,
                ty: Type::Message(model.catalog.builtin.registry),
                value: &model.registry,
            });
        };
        let table = table(model, name)?;
        Ok(Self::of(model, table, find(model, table, id)?))
    }

    pub fn is_prefab(&self) -> bool {
        matches!(self.record, Some((PREFABS, _)))
    }

    pub fn cursor(&self) -> Cursor<'_> {
        Cursor::new(self.model, &self.ty, self.value)
    }

    /// All that its form can change, with its parents under `inherits`.
    pub fn plain(&self) -> serde_json::Value {
        let mut plain = self.cursor().plain();
        if let (Some((_, record)), Some(members)) = (self.record, plain.as_object_mut()) {
            members.entry("inherits").or_insert_with(|| record.parents.iter().map(|parent| &*parent.text).collect());
        }
        plain
    }
}
