//! What a pack holds, read with the schema that it carries.

use base64::Engine;
use oracle_schema::format::dynamic;
use oracle_schema::portable::{
    MAX_DEPTH, MAX_GROWTH, Pack, Record, Reference, SPARE_BYTES, Schema, Type, Unit, Unreadable, take,
};
use serde::Serialize;
use serde_json::{Map, Value, json};

#[derive(Serialize)]
pub struct Listing<'a> {
    /// In hexadecimal. Packs that were made of the same changes have the same, whatever their group.
    pub identity: String,
    pub group: Option<&'a str>,
    pub records: Vec<Listed<'a>>,
}

#[derive(Serialize)]
pub struct Listed<'a> {
    pub table: &'a str,
    pub id: &'a str,
    pub added: bool,
    pub aliases: Vec<&'a str>,
    /// By field, and for a component by `components.NAME`. Null is a value that is taken away.
    pub values: Map<String, Value>,
}

impl<'a> Listing<'a> {
    pub fn of(file: &'a [u8]) -> Result<Self, Unreadable> {
        let pack = Pack::parse(Pack::body(file)?.1)?;
        let mut reader = Reader { schema: &pack.schema, budget: file.len().saturating_mul(MAX_GROWTH) + SPARE_BYTES };
        let mut records = Vec::new();
        for (table, own) in pack.schema.tables.iter().zip(&pack.records) {
            for record in own {
                let values = reader.record(table.message, record).ok_or(Unreadable::Damaged)?;
                let table = if table.name.is_empty() { "registry" } else { table.name };
                records.push(Listed {
                    table,
                    id: record.id,
                    added: record.is_whole,
                    aliases: record.aliases.clone(),
                    values,
                });
            }
        }
        Ok(Self { identity: format!("{:016x}", pack.identity), group: pack.group, records })
    }
}

struct Reader<'a> {
    schema: &'a Schema<'a>,
    /// How many more bytes of names may be copied. A value of one byte can stand for a name of any length.
    budget: usize,
}

impl Reader<'_> {
    fn name(&mut self, name: &str) -> Option<String> {
        self.budget = self.budget.checked_sub(name.len())?;
        Some(name.to_owned())
    }

    fn record(&mut self, message: usize, record: &Record) -> Option<Map<String, Value>> {
        let (fields, mut values) = (&self.schema.messages[message].fields, Map::new());
        for unit in &record.units {
            match *unit {
                Unit::Fields(ref own) => {
                    for &(field, value) in own {
                        values.extend([self.field(message, field, value, 0)?]);
                    }
                }
                Unit::Component { field, component, value } => {
                    let field = fields.get(field)?;
                    let Type::Message(components) = self.schema.types[field.ty] else { return None };
                    let (name, value) = self.field(components, component, value, 0)?;
                    values.insert(format!("{}.{name}", self.name(field.member.name)?), value);
                }
            }
        }
        Some(values)
    }

    fn field(&mut self, message: usize, field: usize, bytes: Option<&[u8]>, depth: usize) -> Option<(String, Value)> {
        let field = self.schema.messages[message].fields.get(field)?;
        let value =
            bytes.map_or(Some(Value::Null), |mut bytes| self.value(&self.schema.types[field.ty], &mut bytes, depth));
        // The fields that the compiler works out for itself start with `__`.
        Some((self.name(field.member.name.trim_start_matches("__"))?, value?))
    }

    fn value(&mut self, ty: &Type, bytes: &mut &[u8], depth: usize) -> Option<Value> {
        let (types, depth) = (&self.schema.types, Some(depth + 1).filter(|depth| *depth <= MAX_DEPTH)?);
        Some(match *ty {
            Type::Bool => take::<bool>(bytes)?.into(),
            Type::Int { .. } => {
                let whole: i128 = take(bytes)?;
                serde_json::Number::from_i128(whole).map_or_else(|| whole.to_string().into(), Value::Number)
            }
            Type::F32 => real(take::<f32>(bytes)?.to_string().parse().ok()?),
            Type::F64 => real(take(bytes)?),
            Type::Text | Type::Element => take::<&str>(bytes)?.into(),
            Type::Localized => match take::<(&str, Vec<(&str, &str)>)>(bytes)? {
                (text, translations) if translations.is_empty() => text.into(),
                (text, translations) => [("source", text)].into_iter().chain(translations).collect(),
            },
            Type::Bytes => base64::engine::general_purpose::STANDARD.encode(take::<&[u8]>(bytes)?).into(),
            Type::Timestamp | Type::Duration => {
                let (seconds, nanos): (i64, i32) = take(bytes)?;
                json!({ "seconds": seconds, "nanos": nanos })
            }
            Type::Dynamic => match take(bytes)? {
                dynamic::BOOL => self.value(&Type::Bool, bytes, depth)?,
                dynamic::NUMBER => self.value(&Type::F64, bytes, depth)?,
                dynamic::STRING => self.value(&Type::Text, bytes, depth)?,
                dynamic::LIST => self.list(&Type::Dynamic, bytes, depth)?,
                dynamic::MAP => self.map(&Type::Text, &Type::Dynamic, bytes, depth)?,
                _ => Value::Null,
            },
            Type::Enum(id) => self.name(self.schema.enums[id].values.get(take::<usize>(bytes)?)?.name)?.into(),
            Type::Flags(id) => self.list(&Type::Enum(id), bytes, depth)?,
            Type::Message(id) => {
                let fields = (0..take::<usize>(bytes)?)
                    .map(|_| take(bytes).and_then(|(field, value)| self.field(id, field, Some(value), depth)));
                Value::Object(fields.collect::<Option<_>>()?)
            }
            Type::Record(_) => {
                let Reference { target, written } = take(bytes)?;
                target.map(|(_, id)| id).or(written).into()
            }
            Type::Optional(inner) => {
                if take(bytes)? {
                    self.value(&types[inner], bytes, depth)?
                } else {
                    Value::Null
                }
            }
            Type::List(element) | Type::Array { element, .. } => self.list(&types[element], bytes, depth)?,
            Type::Map { key, value } => self.map(&types[key], &types[value], bytes, depth)?,
        })
    }

    fn list(&mut self, element: &Type, bytes: &mut &[u8], depth: usize) -> Option<Value> {
        (0..take::<usize>(bytes)?).map(|_| self.value(element, bytes, depth)).collect()
    }

    fn map(&mut self, key: &Type, value: &Type, bytes: &mut &[u8], depth: usize) -> Option<Value> {
        let mut entries = Map::new();
        for _ in 0..take::<usize>(bytes)? {
            let key = self.value(key, bytes, depth)?;
            entries
                .insert(key.as_str().map_or_else(|| key.to_string(), str::to_owned), self.value(value, bytes, depth)?);
        }
        Some(entries.into())
    }
}

fn real(number: f64) -> Value {
    if number.is_finite() { number.into() } else { number.to_string().into() }
}
