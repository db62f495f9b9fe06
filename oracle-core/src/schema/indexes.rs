//! The indexes of a table, joined to its fields.

use super::structure::field_named;
use crate::config::{PREFABS, TableConfig, Text};
use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::ident;
use oracle_schema::model::{Field, MessageId, Reading, Schema, Shape, TableId, Type};

#[derive(Debug, PartialEq)]
pub struct Index {
    /// The function that looks up a key, such as `by_attack_and_defence`.
    pub name: String,
    pub columns: Vec<Column>,
}

/// One field of an index.
#[derive(Debug, PartialEq)]
pub struct Column {
    /// Such as `recipe_item`.
    pub name: String,
    /// The fields that lead to it from the record, each as its message and its position there.
    pub path: Vec<(MessageId, usize)>,
    /// The type of one key.
    pub ty: Type,
}

impl Index {
    /// Whether it has one number, so that it can be asked for a range.
    pub fn has_ranges(&self) -> bool {
        matches!(self.columns.as_slice(), [only] if only.ty.is_number())
    }

    /// Whether a build for `group` has all of its fields.
    pub fn is_in_group(&self, schema: &Schema, group: Option<&str>) -> bool {
        self.columns.iter().flat_map(|column| column.fields(schema)).all(|field| field.is_in_group(group))
    }
}

impl Column {
    pub fn fields<'a>(&self, schema: &'a Schema) -> impl Iterator<Item = &'a Field> {
        self.path.iter().map(|(message, position)| &schema[*message].fields[*position])
    }

    fn has_many(&self, schema: &Schema) -> bool {
        self.fields(schema).any(|field| matches!(field.ty.present(), Type::List(_) | Type::Map(..)))
    }
}

pub(super) fn describe(
    schema: &Schema,
    table: TableId,
    message: MessageId,
    config: &TableConfig,
    problems: &mut Problems,
) -> Vec<Index> {
    let (mut indexes, mut taken) = (Vec::new(), Vec::new());
    taken.extend(config.key.is_some().then(|| "by_key".to_owned()));
    taken.extend((table == PREFABS).then(|| "by_pool_key".to_owned()));
    for paths in &config.indexes {
        let columns = paths.iter().map(|path| column(schema, message, path).map_err(|problem| problems.push(problem)));
        let columns: Vec<_> = columns.flatten().collect();
        if columns.len() < paths.len() {
            continue;
        }
        if columns.iter().filter(|column| column.has_many(schema)).count() > 1 {
            let text = "only one field of an index may be in a list or a map";
            problems.push(Problem::new(Code::Config, paths[0].span, text).help("give each an index of its own"));
        }
        let names: Vec<_> = columns.iter().map(|column| column.name.as_str()).collect();
        let index = Index { name: format!("by_{}", names.join("_and_")), columns };
        for name in [index.name.clone()].into_iter().chain(index.has_ranges().then(|| format!("{}_range", index.name)))
        {
            if taken.contains(&name) {
                let text = format!("`{}` would have two functions `{name}`", config.name);
                problems.push(Problem::new(Code::NameCollision, paths[0].span, text).help("remove this index"));
                break;
            }
            taken.push(name);
        }
        indexes.push(index);
    }
    indexes
}

fn column(schema: &Schema, record: MessageId, written: &Text) -> Result<Column, Problem> {
    let wrong = |text: String| Problem::new(Code::Config, written.span, text);
    let (mut ty, mut path, mut names) = (&Type::Message(record), Vec::new(), Vec::new());
    for name in written.value.split('.') {
        let id = match *ty {
            Type::Message(id) if !schema[id].is_rust() && schema[id].shape != Shape::Components => id,
            Type::Message(_) => return Err(wrong("an index cannot reach into a component".to_owned())),
            _ => return Err(wrong(format!("`{}` has no field {}", names.join("."), quoted(name)))),
        };
        let position = field_named(&schema[id], name).map_err(|(text, help)| wrong(text).maybe_help(help))?;
        let field = &schema[id].fields[position];
        if !field.stored || field.name.starts_with("__") {
            return Err(wrong(format!("`{}` is not in the built table, so it can have no index", field.name)));
        }
        path.push((id, position));
        names.push(field.name.as_str());
        if field.reading == Reading::RenderingMask {
            return Err(wrong("a mask cannot be the key of an index".to_owned()));
        }
        ty = match field.ty.present() {
            Type::List(one) | Type::Map(one, _) => one,
            one => one,
        };
    }
    match ty {
        Type::Bool | Type::Int(_) | Type::F32 | Type::F64 | Type::Text | Type::Enum(_) | Type::Unknown => {}
        Type::Ref(reference) if reference.list.is_none() => {}
        _ => {
            let problem = wrong(format!("{} cannot be the key of an index", quoted(&written.value)));
            return Err(problem.help("a key is a number, a bool, text, an enum or a reference to a record"));
        }
    }
    let name = ident::snake(&names.join("_")).trim_end_matches('_').to_owned();
    Ok(Column { name, path, ty: ty.clone() })
}
