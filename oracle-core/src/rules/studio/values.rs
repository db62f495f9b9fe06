//! Content as CEL values. A message or a table is read only where a rule looks into it.

use super::meter;
use crate::model::Model;
use crate::resolve::Record;
use crate::schema::Catalog;
use crate::typed::{Reading, Typed, readable};
use crate::value::Node;
use cel::ExecutionError;
use cel::common::traits::{self, Container, Indexer, Iterable, Sizer};
use cel::common::types::{
    self, CelBool, CelBytes, CelDouble, CelDuration, CelInt, CelList, CelMap, CelMapKey, CelNull, CelString,
    CelTimestamp, CelUInt,
};
use cel::common::value::{CowVal, Val};
use oracle_schema::model::{MessageId, TableId};
use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

type Outcome<T> = Result<T, ExecutionError>;

static MESSAGE: types::Type = types::Type::new_unspecified_type("message");
static TABLE: types::Type = types::MAP_TYPE;

/// The name by which a rule reads the table.
pub(super) fn variable_of(catalog: &Catalog, table: TableId) -> String {
    catalog.table_name(table).replace('-', "_")
}

pub(super) fn convert<'a>(model: &'a Model, reading: Reading<'a>) -> Outcome<Box<dyn Val + 'a>> {
    let inner = |value: Typed<'a>| convert(model, value.read(model));
    let out_of_range = || ExecutionError::function_error("time", "it is out of range");
    Ok(match reading {
        Reading::Absent => Box::new(CelNull),
        Reading::Invalid => {
            meter::note(|meter| meter.met_error = true);
            return Err(ExecutionError::Interrupted);
        }
        Reading::Bool(flag) => Box::new(CelBool::from(flag)),
        Reading::Int(whole) => match (i64::try_from(whole), u64::try_from(whole)) {
            (Ok(whole), _) => Box::new(CelInt::from(whole)),
            (_, Ok(whole)) => Box::new(CelUInt::from(whole)),
            _ => Box::new(CelDouble::from(whole as f64)),
        },
        Reading::Float(real) => Box::new(CelDouble::from(real)),
        Reading::Text(text) => {
            meter::spend_on_bytes(text.len())?;
            Box::new(CelString::from(text))
        }
        Reading::Bytes(bytes) => {
            meter::spend_on_bytes(bytes.len())?;
            Box::new(CelBytes::from(bytes))
        }
        Reading::Timestamp(seconds, nanos) => {
            let time = chrono::DateTime::from_timestamp(seconds, nanos as u32).ok_or_else(out_of_range)?;
            Box::new(CelTimestamp::from(time.fixed_offset()))
        }
        Reading::Duration(seconds, nanos) => {
            let whole = chrono::Duration::try_seconds(seconds).ok_or_else(out_of_range)?;
            Box::new(CelDuration::from(whole + chrono::Duration::nanoseconds(nanos.into())))
        }
        Reading::List(elements) => {
            meter::spend(elements.len())?;
            Box::new(CelList::from(elements.into_iter().map(inner).collect::<Outcome<Vec<_>>>()?))
        }
        Reading::Map(entries) => {
            meter::spend(entries.len())?;
            let mut map = HashMap::with_capacity(entries.len());
            for (key, value) in entries {
                map.insert(CelMapKey::try_from(CowVal::Owned(inner(key)?))?, inner(value)?);
            }
            Box::new(CelMap::from(map))
        }
        Reading::Message(message, node) => Box::new(Message { model, message, node, id: None }),
    })
}

#[derive(Clone, Copy)]
pub(super) struct Message<'a> {
    model: &'a Model,
    message: MessageId,
    node: Option<&'a Node>,
    /// Set if it is a whole record.
    id: Option<&'a str>,
}

impl<'a> Message<'a> {
    pub fn of_record(model: &'a Model, table: TableId, record: &'a Record) -> Self {
        let message = model.catalog.tables[table.0].message;
        Self { model, message, node: Some(&record.value), id: Some(&record.id.text) }
    }

    /// The message's name, then each of its fields.
    fn all_fields(&self) -> Outcome<Box<dyn Val + 'a>> {
        let message = &self.model.catalog.schema[self.message];
        meter::spend(message.fields.len())?;
        let mut all = vec![convert(self.model, Reading::Text(message.name.as_str().into()))?];
        for (position, _) in readable(message) {
            let value = Typed::field(message, self.node, position);
            all.push(convert(self.model, value.map_or(Reading::Absent, |value| value.read(self.model)))?);
        }
        Ok(Box::new(CelList::from(all)))
    }

    /// `key` is a field's name, or the position that the name was replaced with.
    fn field(&self, key: &dyn Val) -> Outcome<Box<dyn Val + 'a>> {
        let message = &self.model.catalog.schema[self.message];
        let name = key.downcast_ref::<CelString>().map_or("", CelString::inner);
        let position = match key.downcast_ref::<CelInt>() {
            Some(position) => usize::try_from(*position.inner()).ok().filter(|at| *at < message.fields.len()),
            None => readable(message).find(|(_, field)| field.name == name).map(|(position, _)| position),
        };
        let Some(position) = position else {
            let id = self.id.filter(|_| name == "id").ok_or_else(|| ExecutionError::no_such_key(name))?;
            return Ok(Box::new(CelString::from(id)));
        };
        let field = &message.fields[position];
        match Typed::field(message, self.node, position) {
            Some(value) if value.node.is_none() && field.rules.required => convert(self.model, Reading::Invalid),
            value => match value.map_or(Reading::Absent, |value| value.read(self.model)) {
                Reading::Absent => Err(ExecutionError::no_such_key(&field.name)),
                reading => convert(self.model, reading),
            },
        }
    }
}

impl fmt::Debug for Message<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.model.catalog.schema[self.message].name)
    }
}

/// The interpreter cannot turn a value that borrows back into its own type, so `equals` asks for its fields with this key.
const ALL_FIELDS: CelNull = CelNull;

impl Val for Message<'_> {
    fn get_type(&self) -> &types::Type {
        &MESSAGE
    }

    fn cel_type() -> &'static types::Type {
        &MESSAGE
    }

    fn as_indexer<'b, 'v>(&'b self) -> Option<&'b (dyn Indexer + 'v)>
    where
        Self: 'v,
    {
        Some(self)
    }

    fn equals(&self, other: &dyn Val) -> bool {
        let theirs = other.as_indexer().filter(|_| std::ptr::eq(other.get_type(), &MESSAGE));
        theirs.is_some_and(|theirs| self.get(&ALL_FIELDS).ok() == theirs.get(&ALL_FIELDS).ok())
    }

    fn clone_as_boxed<'v>(&self) -> Box<dyn Val + 'v>
    where
        Self: 'v,
    {
        Box::new(*self)
    }
}

impl Indexer for Message<'_> {
    fn get<'b, 'v>(&'b self, key: &dyn Val) -> Outcome<CowVal<'b, 'v>>
    where
        Self: 'v,
    {
        Ok(CowVal::Owned(if ALL_FIELDS.equals(key) { self.all_fields()? } else { self.field(key)? }))
    }

    fn steal<'v>(self: Box<Self>, key: &dyn Val) -> Outcome<Box<dyn Val + 'v>>
    where
        Self: 'v,
    {
        Ok(self.get(key)?.into_owned())
    }
}

/// A map from ids to records, which notes what a rule reads of it.
#[derive(Clone)]
pub(super) struct Table<'a> {
    model: &'a Model,
    id: TableId,
    ids: Arc<OnceLock<Vec<CelString<'a>>>>,
}

impl<'a> Table<'a> {
    pub fn new(model: &'a Model, id: TableId) -> Self {
        Self { model, id, ids: Arc::default() }
    }

    fn record(&self, key: &dyn Val) -> Option<&'a Record> {
        let table = &self.model.tables[self.id];
        let key = key.downcast_ref::<CelString>().and_then(|id| table.key(id.inner()));
        let Some((key, record)) = key.and_then(|key| Some((key, table.record(key).filter(|one| !one.is_abstract)?)))
        else {
            self.note_whole();
            return None;
        };
        meter::note(|meter| {
            meter.records.push(key);
            meter.met_error |= record.is_broken;
        });
        Some(record)
    }

    fn note_whole(&self) {
        meter::note(|meter| {
            if !meter.tables.contains(&self.id) {
                meter.tables.push(self.id);
            }
            meter.met_error |= self.model.tables[self.id].is_incomplete;
        });
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.model.catalog.table_name(self.id))
    }
}

impl Val for Table<'_> {
    fn get_type(&self) -> &types::Type {
        &TABLE
    }

    fn cel_type() -> &'static types::Type {
        &TABLE
    }

    fn as_container(&self) -> Option<&dyn Container> {
        Some(self)
    }

    fn as_sizer(&self) -> Option<&dyn Sizer> {
        Some(self)
    }

    fn as_indexer<'b, 'v>(&'b self) -> Option<&'b (dyn Indexer + 'v)>
    where
        Self: 'v,
    {
        Some(self)
    }

    fn as_iterable<'b, 'v>(&'b self) -> Option<&'b (dyn Iterable + 'v)>
    where
        Self: 'v,
    {
        Some(self)
    }

    fn clone_as_boxed<'v>(&self) -> Box<dyn Val + 'v>
    where
        Self: 'v,
    {
        Box::new(self.clone())
    }
}

impl Container for Table<'_> {
    fn contains(&self, key: &dyn Val) -> Outcome<bool> {
        Ok(self.record(key).is_some())
    }
}

impl Sizer for Table<'_> {
    fn size(&self) -> CelInt {
        self.note_whole();
        CelInt::from(self.model.tables[self.id].keys().len() as i64)
    }
}

impl Indexer for Table<'_> {
    fn get<'b, 'v>(&'b self, key: &dyn Val) -> Outcome<CowVal<'b, 'v>>
    where
        Self: 'v,
    {
        let missing = || {
            let id = key.downcast_ref::<CelString>().map_or("", CelString::inner);
            ExecutionError::no_such_key(&format!("{self:?}/{id}"))
        };
        Ok(CowVal::owned(Message::of_record(self.model, self.id, self.record(key).ok_or_else(missing)?)))
    }

    fn steal<'v>(self: Box<Self>, key: &dyn Val) -> Outcome<Box<dyn Val + 'v>>
    where
        Self: 'v,
    {
        Ok(self.get(key)?.into_owned())
    }
}

impl Iterable for Table<'_> {
    fn iter<'b, 'v>(&'b self) -> Box<dyn traits::Iterator<'b, 'v> + 'b>
    where
        Self: 'v,
    {
        self.note_whole();
        let ids = || self.model.tables[self.id].records().map(|record| CelString::from(&*record.id.text)).collect();
        Box::new(Ids(self.ids.get_or_init(ids).iter()))
    }
}

struct Ids<'b, 'a>(std::slice::Iter<'b, CelString<'a>>);

impl<'b, 'v, 'a: 'v> traits::Iterator<'b, 'v> for Ids<'b, 'a> {
    fn next(&mut self) -> Option<&'b (dyn Val + 'v)> {
        self.0.next().map(|id| id as &dyn Val)
    }
}
