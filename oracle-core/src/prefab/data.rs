//! `dataOverrides`: each makes a row of its own, named `row@prefab`.

use crate::config::PREFABS;
use crate::diagnostic::{Code, Problem, Problems};
use crate::read::Name;
use crate::resolve::{Record, merge};
use crate::schema::Catalog;
use crate::schema::builtin::{linked_table, prefab};
use crate::value::{Node, Value};
use foldhash::{HashMap, HashSet};
use oracle_schema::model::{Span, Type};
use std::sync::Arc;

/// `tables` has each table's records; those of the prefabs come parents first.
pub fn add_overridden_rows(catalog: &Catalog, tables: &mut [Vec<Record>], problems: &mut Problems) {
    let mut prefabs = std::mem::take(&mut tables[PREFABS.0]);
    let mut positions = HashMap::<usize, HashMap<Arc<str>, usize>>::default();
    // For each prefab and table: the link, the row with its overrides, and the id of the row that they made.
    let mut made = HashMap::<(Arc<str>, usize), (Node, Node, Arc<str>)>::default();
    // Links to no row that an author wrote. Those that dangle are reported with all other references.
    let mut unwritten = Vec::new();
    for prefab in prefabs.iter_mut().filter(|prefab| !prefab.is_abstract) {
        let Some(all) = prefab.value.get(prefab::DATA_OVERRIDES).cloned() else { continue };
        if prefab.value.get(prefab::DATA).is_some_and(Node::is_invalid) {
            continue;
        }
        for (field, overrides) in
            all.fields().into_iter().flat_map(|all| all.iter()).filter(|(_, overrides)| !overrides.is_invalid())
        {
            let (table, rows) = (linked_table(field), &mut tables[linked_table(field).0]);
            let Some(link) = prefab.value.get(prefab::DATA).and_then(|data| data.get(field)).cloned() else {
                let name = catalog.table_name(table);
                let problem = Problem::new(
                    Code::MissingField,
                    overrides.span,
                    format!("there is no linked row of `{name}` to override"),
                );
                problems.extend((!prefab.is_broken).then(|| {
                    problem.related(prefab.id.span, "in this prefab").help(format!("add `data: {{ {name}: … }}`"))
                }));
                continue;
            };
            let positions = positions.entry(field).or_insert_with(|| {
                rows.iter()
                    .enumerate()
                    .filter(|(_, row)| !row.is_abstract)
                    .map(|(position, row)| (row.id.text.clone(), position))
                    .collect()
            });
            let Some(&position) = link.text().and_then(|id| positions.get(id)) else {
                unwritten.push((table, link, overrides.span));
                continue;
            };
            // A child that changes neither shares its parent's row.
            let of_parents = prefab.parents.iter().filter_map(|parent| made.get(&(parent.text.clone(), field)));
            let value = changed(catalog, field, &rows[position], overrides);
            let shared = of_parents
                .into_iter()
                .find(|(row, theirs, _)| *row == link && *theirs == value)
                .map(|(.., id)| id.clone());
            let id = shared.unwrap_or_else(|| {
                rows.push(overridden(catalog, field, &rows[position], value.clone(), overrides, prefab, problems));
                rows[rows.len() - 1].id.text.clone()
            });
            let linked = Value::Text(id.clone()).at(overrides.span);
            prefab
                .value
                .fields_mut()
                .get_mut(prefab::DATA)
                .into_iter()
                .for_each(|data| data.set(field, linked.clone()));
            made.insert((prefab.id.text.clone(), field), (link, value, id));
        }
    }
    let made: HashSet<_> = made.iter().map(|((_, field), (.., id))| (linked_table(*field), Some(&**id))).collect();
    for (_, link, overrides) in unwritten.iter().filter(|(table, link, _)| made.contains(&(*table, link.text()))) {
        let problem =
            Problem::new(Code::DanglingRef, link.span, "a row that `dataOverrides` made cannot be overridden")
                .related(*overrides, "it is overridden here");
        problems.push(problem.help("inherit from the prefab that is named after the `@`, and the overrides add up"));
    }
    tables[PREFABS.0] = prefabs;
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
    // A save that holds the row outlives a rename of either.
    let name =
        |row: &Name, prefab: &Name| Name { text: format!("{}@{}", row.text, prefab.text).into(), span: overrides.span };
    let [of_row, of_prefab] = [row, prefab].map(|record| std::iter::once(&record.id).chain(&record.aliases));
    let aliases = of_row.flat_map(|row| of_prefab.clone().map(move |prefab| name(row, prefab))).skip(1).collect();
    let id = name(&row.id, &prefab.id);
    for position in [table.id_field, table.key_field].into_iter().flatten() {
        let field = &catalog.schema[table.message].fields[position];
        problems.extend(overrides.get(position).map(|written| {
            Problem::new(
                Code::UnknownField,
                written.span,
                format!("`{}` names the row, and cannot be overridden", field.name),
            )
            .help(format!("remove it; the new row is `{}`, and has no key", id.text))
        }));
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
