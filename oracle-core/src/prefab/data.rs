//! `dataOverrides`: each makes a row of its own, named `row@prefab`.

use crate::diagnostic::{Code, Problem, Problems};
use crate::model::Model;
use crate::read::Name;
use crate::resolve::{Record, merge};
use crate::schema::Catalog;
use crate::schema::builtin::{linked_table, prefab};
use crate::value::{Fields, Node, Value};
use foldhash::HashMap;
use oracle_schema::model::{Span, TableId, Type};
use std::sync::Arc;

/// Each of a prefab's overrides, with its field in `data` and the link there.
fn overrides(prefab: &Record) -> impl Iterator<Item = (usize, &Node, Option<&Node>)> {
    let links = prefab.value.get(prefab::DATA);
    let is_usable = !prefab.is_abstract && !links.is_some_and(Node::is_invalid);
    let all = prefab.value.get(prefab::DATA_OVERRIDES).filter(|_| is_usable).and_then(Node::fields);
    let all = all.into_iter().flat_map(Fields::iter).filter(|(_, overrides)| !overrides.is_invalid());
    all.map(move |(field, overrides)| (field, overrides, links.and_then(|links| links.get(field))))
}

/// The table and the id of each row that a prefab overrides.
pub fn overridden_links(prefab: &Record) -> impl Iterator<Item = (TableId, &Arc<str>)> {
    overrides(prefab).filter_map(|(field, _, link)| match &link?.value {
        Value::Text(id) => Some((linked_table(field), id)),
        _ => None,
    })
}

pub struct Overrider<'a> {
    catalog: &'a Catalog,
    /// By prefab and table.
    made: HashMap<(Arc<str>, usize), MadeRow>,
}

struct MadeRow {
    /// The link to the row that was overridden.
    link: Node,
    value: Node,
    id: Arc<str>,
}

impl<'a> Overrider<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        Self { catalog, made: HashMap::default() }
    }

    /// Links the prefab to the rows that its overrides make, and returns the new ones. Parents must come first.
    /// `row` finds a row that an author wrote.
    pub fn apply<'r>(
        &mut self,
        prefab: &mut Record,
        row: impl Fn(TableId, &str) -> Option<&'r Record>,
        problems: &mut Problems,
    ) -> Vec<(TableId, Record)> {
        let (mut rows, mut links) = (Vec::new(), Vec::new());
        for (field, overrides, link) in overrides(prefab) {
            let table = linked_table(field);
            let Some(link) = link else {
                if !prefab.is_broken {
                    let name = self.catalog.table_name(table);
                    let message = format!("there is no linked row of `{name}` to override");
                    let problem = Problem::new(Code::MissingField, overrides.span, message);
                    problems.push(
                        problem.related(prefab.id.span, "in this prefab").help(format!("add `data: {{ {name}: … }}`")),
                    );
                }
                continue;
            };
            // A link that dangles is reported with all other references.
            let Some(row) = link.text().and_then(|id| row(table, id)) else { continue };
            let value = changed(self.catalog, field, row, overrides);
            // A child that changes neither the link nor the values shares its parent's row.
            let mut of_parents =
                prefab.parents.iter().filter_map(|parent| self.made.get(&(parent.text.clone(), field)));
            let id = match of_parents.find(|theirs| theirs.link == *link && theirs.value == value) {
                Some(theirs) => theirs.id.clone(),
                None => {
                    let made = overridden(self.catalog, field, row, value.clone(), overrides, prefab, problems);
                    let id = made.id.text.clone();
                    rows.push((table, made));
                    id
                }
            };
            links.push((field, Value::Text(id.clone()).at(overrides.span)));
            self.made.insert((prefab.id.text.clone(), field), MadeRow { link: link.clone(), value, id });
        }
        for (field, link) in links {
            if let Some(data) = prefab.value.fields_mut().get_mut(prefab::DATA) {
                data.set(field, link);
            }
        }
        rows
    }
}

/// Reports a prefab that links by name to a row made by `dataOverrides`, and overrides it again.
pub(super) fn overrides_of_made_rows(model: &Model, _: TableId, prefab: &Record, found: &mut Problems) {
    for (field, overrides, link) in overrides(prefab) {
        let Some(link) = link.filter(|link| link.span != overrides.span) else { continue };
        if link.text().and_then(|id| model.tables[linked_table(field)].get(id)).is_some_and(|row| row.is_derived) {
            let problem =
                Problem::new(Code::DanglingRef, link.span, "a row that `dataOverrides` made cannot be overridden")
                    .related(overrides.span, "it is overridden here");
            found.push(problem.help("inherit from the prefab that is named after the `@`, and the overrides add up"));
        }
    }
}

fn changed(catalog: &Catalog, field: usize, row: &Record, overrides: &Node) -> Node {
    let mut value = row.value.clone();
    merge(catalog, &Type::Message(catalog.tables[linked_table(field).0].message), &mut value, overrides);
    value
}

fn overridden(
    catalog: &Catalog,
    field: usize,
    row: &Record,
    mut value: Node,
    overrides: &Node,
    prefab: &Record,
    problems: &mut Problems,
) -> Record {
    let table = &catalog.tables[linked_table(field).0];
    // The new row gets an alias for each pair of old names, so that saves survive a rename of the
    // row or the prefab.
    let name =
        |row: &Name, prefab: &Name| Name { text: format!("{}@{}", row.text, prefab.text).into(), span: overrides.span };
    let [of_row, of_prefab] = [row, prefab].map(|record| std::iter::once(&record.id).chain(&record.aliases));
    let aliases = of_row.flat_map(|row| of_prefab.clone().map(move |prefab| name(row, prefab))).skip(1).collect();
    let id = name(&row.id, &prefab.id);
    for position in [table.id_field, table.key_field].into_iter().flatten() {
        let field = &catalog.schema[table.message].fields[position];
        if let Some(written) = overrides.get(position) {
            let message = format!("`{}` names the row, and cannot be overridden", field.name);
            let help = format!("remove it; the new row is `{}`, and has no key", id.text);
            problems.push(Problem::new(Code::UnknownField, written.span, message).help(help));
        }
        let is_id = Some(position) == table.id_field && *field.ty.present() == Type::Text;
        value.set(position, if is_id { Value::Text(id.text.clone()) } else { Value::Null }.at(Span::NONE));
    }
    Record {
        id,
        aliases,
        parents: vec![row.id.clone()],
        is_derived: true,
        value,
        written: overrides.clone(),
        ..row.clone()
    }
}
