//! `unique` on a record's own field. An edit looks only at the values that it gives or takes.

use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::model::Model;
use crate::resolve::{Key, Record, hash};
use crate::source::is_default;
use crate::value::Node;
use foldhash::{HashMap, HashSet};
use oracle_schema::model::{TableId, Type};

/// The record that a reference leads to, or else the hash of the value.
type Group = Result<Key, u64>;

pub(crate) struct Unique {
    pub table: TableId,
    field: usize,
    groups: HashMap<Key, Group>,
    members: HashMap<Group, Vec<Key>>,
    problems: HashMap<Group, Problems>,
}

impl Unique {
    pub fn new(table: TableId, field: usize) -> Self {
        let (groups, members, problems) = Default::default();
        Self { table, field, groups, members, problems }
    }

    /// `keys` are the records of the table that may have changed, sorted.
    pub fn update(&mut self, model: &Model, keys: &[Key]) {
        let mut due: HashSet<_> = keys.iter().filter_map(|key| self.groups.remove(key)).collect();
        for group in &due {
            self.members.entry(*group).or_default().retain(|key| keys.binary_search(key).is_err());
        }
        for &key in keys {
            let Some(node) = model.tables.record(key).and_then(|record| self.value_of(record)) else { continue };
            let target = self.ty(model).reference().and_then(|to| model.tables.target(&model.catalog, to, node));
            let group = target.map(|target| target.key).ok_or_else(|| hash(node));
            self.groups.insert(key, group);
            let members = self.members.entry(group).or_default();
            members.push(key);
            if members.len() > 1 {
                due.insert(group);
            }
        }
        for group in due {
            let problems = self.repeats(model, group);
            if problems.is_empty() {
                self.problems.remove(&group);
            } else {
                self.problems.insert(group, problems);
            }
        }
    }

    /// In no order. No two have one place.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems.values().flatten()
    }

    fn ty<'a>(&self, model: &'a Model) -> &'a Type {
        model.catalog.schema[model.catalog.tables[self.table.0].message].fields[self.field].ty.present()
    }

    /// Empty text counts as absent, since that is how forms save a field that was left blank.
    fn value_of<'a>(&self, record: &'a Record) -> Option<&'a Node> {
        let node = record.value.get(self.field).filter(|_| !record.is_abstract && !record.is_derived)?;
        (!node.is_invalid() && !is_default(node.span) && node.text() != Some("")).then_some(node)
    }

    fn repeats(&self, model: &Model, group: Group) -> Problems {
        let records = self.members[&group].iter().filter_map(|key| model.tables.record(*key));
        let mut holders: Vec<_> = records.filter_map(|record| Some((record, self.value_of(record)?))).collect();
        let is_inherited = |record: &Record| record.written.get(self.field).is_none() && !record.parents.is_empty();
        holders.sort_by_key(|(record, node)| (model.layer_at(node.span), is_inherited(record), &record.id.text));

        let catalog = &model.catalog;
        let name = &catalog.schema[catalog.tables[self.table.0].message].fields[self.field].name;
        let (mut firsts, mut problems) = (Vec::<(&Record, &Node)>::new(), Vec::new());
        for (record, node) in holders.into_iter().filter(|(_, node)| !node.float().is_some_and(f64::is_nan)) {
            let Some((first, first_node)) = firsts.iter().find(|(_, first)| group.is_ok() || *first == node) else {
                firsts.push((record, node));
                continue;
            };
            let value = node.label(&catalog.schema, self.ty(model)).map(|label| format!(", {}", quoted(&label)));
            let message = format!("`{}` has the same `{name}`{}", first.id.text, value.unwrap_or_default());
            let span = if is_inherited(record) { record.id.span } else { node.span.or(record.id.span) };
            let problem = Problem::new(Code::DuplicateId, span, message).related(first_node.span, "it is written here");
            problems.push(problem.help(format!("give this record a `{name}` of its own")));
        }
        problems
    }
}
