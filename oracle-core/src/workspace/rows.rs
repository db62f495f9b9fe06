//! What sheets say of each key, and making one definition of a page and its rows.

use super::definitions::Definition;
use crate::config::SheetConfig;
use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::model::Model;
use crate::read::{Authored, Name};
use crate::resolve::{ByKey, Key, duplicate};
use crate::schema::Catalog;
use crate::value::{Node, Value};
use oracle_schema::model::{MessageId, Shape, Span, TableId, Type};

#[derive(Default)]
pub(super) struct Rows {
    /// Each with the position of its sheet, in that order.
    by_key: ByKey<Vec<(usize, Definition)>>,
    /// For each sheet, the keys that it has rows for, sorted.
    by_sheet: Vec<Vec<Key>>,
    configs: Vec<SheetConfig>,
}

impl Rows {
    pub fn new(configs: Vec<SheetConfig>) -> Self {
        Self { by_key: ByKey::default(), by_sheet: vec![Vec::new(); configs.len()], configs }
    }

    /// Replaces the rows of a sheet, and adds each key whose rows have changed to `dirty`.
    pub fn replace(&mut self, sheet: usize, mut rows: Vec<(Key, Definition)>, dirty: &mut Vec<Key>) {
        rows.sort_by_key(|(key, _)| *key);
        let mut keys: Vec<_> = rows.iter().map(|(key, _)| *key).collect();
        keys.dedup();
        for old in std::mem::take(&mut self.by_sheet[sheet]).into_iter().filter(|old| keys.binary_search(old).is_err())
        {
            self.by_key.get_mut(old).retain(|(own, _)| *own != sheet);
            dirty.push(old);
        }
        let mut rows = rows.into_iter().peekable();
        for &key in &keys {
            let new: Vec<_> =
                std::iter::from_fn(|| rows.next_if(|(own, _)| *own == key)).map(|(_, row)| (sheet, row)).collect();
            let all = self.by_key.get_mut(key);
            let own =
                all.partition_point(|(other, _)| *other < sheet)..all.partition_point(|(other, _)| *other <= sheet);
            if own.len() != new.len()
                || all[own.clone()].iter().zip(&new).any(|(old, new)| !old.1.authored.is_identical(&new.1.authored))
            {
                all.reserve_exact(new.len());
                all.splice(own, new);
                dirty.push(key);
            }
        }
        self.by_sheet[sheet] = keys;
    }

    /// The definitions of `key`, given those of its `pages`. None if no sheet has a word in that.
    pub fn join(
        &self,
        model: &Model,
        key: Key,
        pages: &[Definition],
        problems: &mut Problems,
    ) -> Option<Vec<Definition>> {
        let (catalog, table, rows) = (&*model.catalog, key.table(), self.by_key.list(key));
        let has_page = pages.first().is_some_and(|first| first.authored.layer == 0);
        let id = &pages.first().or(rows.first().map(|(_, row)| row))?.authored.id.text;
        // A draft stays one, whichever of its parts says so.
        if let Some(mark) = model.tables[table].drafts.get(&**id)
            && (!has_page || model.sources.of(*mark).is_some_and(|source| source.grid.is_some()))
        {
            return Some(pages.iter().filter(|page| page.authored.layer > 0).cloned().collect());
        }
        rows.first()?;
        let mut joined = pages.first().filter(|_| has_page).cloned();
        let (lists, records): (Vec<_>, Vec<_>) =
            rows.iter().partition(|(sheet, _)| self.configs[*sheet].into.is_some());
        if joined.is_none() && records.iter().all(|(sheet, _)| !self.configs[*sheet].creates) {
            problems.extend(records.iter().map(|(_, row)| no_such_record(catalog.table_name(table), &row.authored.id)));
            return None;
        }
        for of_sheet in records.chunk_by(|a, b| a.0 == b.0) {
            let first = &of_sheet[0].1;
            problems.extend(
                of_sheet[1..]
                    .iter()
                    .map(|(_, repeat)| duplicate(catalog.table_name(table), &repeat.authored.id, &first.authored.id)),
            );
            match &mut joined {
                Some(joined) => add(catalog, table, &mut joined.authored, &first.authored, problems),
                None => joined = Some(first.clone()),
            }
        }
        let mut joined = joined?;
        for (_, list) in lists {
            add(catalog, table, &mut joined.authored, &list.authored, problems);
        }
        Some([joined].into_iter().chain(pages[usize::from(has_page)..].iter().cloned()).collect())
    }
}

fn no_such_record(table: &str, id: &Name) -> Problem {
    let problem = Problem::new(Code::DanglingRef, id.span, format!("there is no {} in `{table}`", quoted(&id.text)));
    problem
        .help("this sheet has `creates = false`; correct the id, add that record, or remove the row")
        .in_record(table, &id.text)
}

fn given_twice(what: &str, first: Span, second: Span) -> Problem {
    let problem = Problem::new(Code::DuplicateKey, second, format!("`{what}` is given twice for this record"));
    problem.related(first, "first given here").help("keep one of them; an empty cell gives nothing")
}

fn add(catalog: &Catalog, table: TableId, record: &mut Authored, row: &Authored, problems: &mut Problems) {
    let (described, before) = (&catalog.tables[table.0], problems.len());
    for (key, own, added) in
        [("inherits", &mut record.parents, &row.parents), ("aliases", &mut record.aliases, &row.aliases)]
    {
        match own.first().zip(added.first()) {
            Some((first, second)) => problems.push(given_twice(key, first.span, second.span)),
            None => own.extend(added.iter().cloned()),
        }
    }
    if let Some(added) = &row.in_page {
        record.in_page.get_or_insert_default().translations.extend(added.translations.iter().cloned());
    }
    record.is_abstract |= row.is_abstract;
    record.has_wrong_parents |= row.has_wrong_parents;

    // Both must give what names the record. A page's text only stands in for a description that nobody gives.
    let parts =
        catalog.config.tables[table.0].id_parts.iter().filter_map(|part| catalog.field(described.message, &part.value));
    let (naming, id) = (parts.chain(described.id_field).collect::<Vec<_>>(), record.id.span);
    let fields = &catalog.schema[described.message].fields;
    let gives_way =
        |field: usize, node: &Node| naming.contains(&field) || node.span == id && fields[field].name == "description";
    record.value.fields_mut().retain(|field, node| !gives_way(field, node) || row.value.get(field).is_none());
    add_fields(catalog, described.message, &mut record.value, &row.value, problems);
    for problem in &mut problems[before..] {
        problem.set_record(catalog.table_name(table), &record.id.text);
    }
}

fn add_fields(catalog: &Catalog, message: MessageId, own: &mut Node, added: &Node, problems: &mut Problems) {
    let fields = &catalog.schema[message].fields;
    for (position, node) in added.fields().map_or(&[][..], |added| added.written()) {
        let (field, own) = (&fields[*position], own.fields_mut());
        let rival = own
            .iter()
            .find(|(other, _)| other != position && field.oneof.is_some() && fields[*other].oneof == field.oneof);
        match (rival.map(|(_, rival)| rival.span), field.oneof, own.get_mut(*position)) {
            (Some(first), Some(oneof), _) => {
                problems.push(given_twice(&catalog.schema[message].oneofs[oneof].name, first, node.span))
            }
            (.., Some(old)) => add_value(catalog, &field.name, &field.ty, old, node, problems),
            _ => own.set(*position, node.clone()),
        }
    }
}

fn add_value(catalog: &Catalog, name: &str, ty: &Type, own: &mut Node, added: &Node, problems: &mut Problems) {
    match (ty.present(), &own.value, &added.value) {
        (_, Value::Invalid, _) | (_, _, Value::Invalid) => {}
        (Type::Message(id), Value::Message(_), Value::Message(_)) if catalog.schema[*id].shape != Shape::Union => {
            add_fields(catalog, *id, own, added, problems);
        }
        (ty @ (Type::Map(..) | Type::Dynamic(_)), Value::Map(old), Value::Map(new)) => {
            let (mut entries, inner) = (old.to_vec(), if let Type::Map(_, inner) = ty { inner } else { ty });
            for (key, value) in new.iter() {
                match old.binary_search_by(|(own, _)| own.key_order(key)) {
                    Ok(at) => add_value(catalog, name, inner, &mut entries[at].1, value, problems),
                    Err(_) => entries.push((key.clone(), value.clone())),
                }
            }
            own.value = Value::map(entries);
        }
        // One sheet has named the record by its id in some rows, and by its key in others.
        (_, Value::List(old), Value::List(new))
            if own.span.file == added.span.file && own.span != added.span && matches!(ty, Type::List(_)) =>
        {
            let mut elements = [&old[..], new].concat();
            elements.sort_by_key(|element| element.span.start);
            own.value = Value::list(elements);
        }
        _ => problems.push(given_twice(name, own.span, added.span)),
    }
}
