//! Tables in their final order, with everything that finds a record in them.

use super::{Record, lineage};
use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::ident;
use crate::read::{Absent, Name};
use crate::schema::Catalog;
use crate::value::Node;
use foldhash::{HashMap, HashMapExt};
use oracle_schema::format::stable_id;
use oracle_schema::model::{Reference, TableId};
use std::collections::hash_map::Entry;
use std::sync::Arc;

pub struct Tables(pub Vec<Table>);

pub struct Table {
    /// Sorted by id, without the abstract ones. A record's position is its index in the rows.
    pub records: Vec<Record>,
    pub abstracts: Vec<Record>,
    abstract_by_id: HashMap<Arc<str>, usize>,
    pub absent: Absent,
    by_id: HashMap<Arc<str>, usize>,
    /// Each alias, with its record.
    pub by_alias: HashMap<Arc<str>, usize>,
    /// For each field that references look up by: the first record with each value, and a second if there is one.
    by_field: Vec<(usize, HashMap<String, Holders>)>,
}

pub type Holders = (usize, Option<usize>);

/// What a reference leads to.
#[derive(Clone, Copy)]
pub struct Target {
    /// Which of the reference's tables.
    pub arm: usize,
    pub table: TableId,
    pub record: usize,
    /// Another record that fits as well.
    pub rival: Option<usize>,
}

impl Table {
    pub fn new(
        catalog: &Catalog,
        table: TableId,
        mut records: Vec<Record>,
        absent: Absent,
        problems: &mut Problems,
    ) -> Self {
        let abstracts: Vec<_> = records.extract_if(.., |record| record.is_abstract).collect();
        records.sort_by(|a, b| a.id.text.cmp(&b.id.text));
        let (by_id, abstract_by_id) = (positions(&records), positions(&abstracts));
        let aliases = records
            .iter()
            .enumerate()
            .flat_map(|(position, record)| record.aliases.iter().map(move |alias| (alias.text.clone(), position)));
        let by_field =
            catalog.lookup_fields(table).into_iter().map(|field| (field, by_value(&records, field))).collect();
        let this = Self { by_alias: aliases.collect(), records, abstracts, abstract_by_id, absent, by_id, by_field };
        this.check_names(catalog.table_name(table), problems);
        if let Some(key) = catalog.tables[table.0].key_field {
            this.check_keys(catalog.table_name(table), key, problems);
        }
        if catalog.config.tables[table.0].constants {
            this.check_constants(problems);
        }
        this
    }

    /// The record with this id or alias.
    pub fn named(&self, name: &str) -> Option<&Record> {
        self.by_id.get(name).or_else(|| self.by_alias.get(name)).map(|position| &self.records[*position])
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    pub fn get(&self, id: &str) -> Option<&Record> {
        self.position(id).map(|position| &self.records[position])
    }

    pub fn get_abstract(&self, id: &str) -> Option<&Record> {
        self.abstract_by_id.get(id).map(|position| &self.abstracts[*position])
    }

    /// `field` is None for the id.
    fn find(&self, field: Option<usize>, name: &str) -> Option<Holders> {
        match field {
            None => self.position(name).map(|position| (position, None)),
            Some(field) => self.by_field.iter().find(|(own, _)| *own == field)?.1.get(name).copied(),
        }
    }

    /// Ids and aliases must be told apart by their stable ids too.
    fn check_names(&self, table: &str, problems: &mut Problems) {
        let mut by_stable = HashMap::<u64, &Name>::with_capacity(self.records.len());
        let ids = self.records.iter().map(|record| &record.id);
        for name in ids.chain(self.records.iter().flat_map(|record| &record.aliases)) {
            match by_stable.entry(stable_id(&name.text)) {
                Entry::Vacant(vacant) => drop(vacant.insert(name)),
                Entry::Occupied(first) if first.get().text == name.text => {
                    problems.push(lineage::duplicate(table, name, first.get()))
                }
                Entry::Occupied(first) => {
                    let message =
                        format!("{} and {} have the same stable id", quoted(&first.get().text), quoted(&name.text));
                    problems.push(
                        Problem::new(Code::NameCollision, name.span, message)
                            .related(first.get().span, "the other is here")
                            .help("rename one"),
                    );
                }
            }
        }
    }

    fn check_keys(&self, table: &str, field: usize, problems: &mut Problems) {
        let mut first_holders = HashMap::with_capacity(self.records.len());
        for (record, node) in self.records.iter().filter_map(|record| Some((record, record.value.get(field)?))) {
            let Some(key) = node.int() else { continue };
            let (first, first_span) = *first_holders.entry(key).or_insert((&record.id.text, node.span));
            if *first != record.id.text {
                let problem = Problem::new(Code::DuplicateId, node.span, format!("`{table}` has the key {key} twice"));
                problems.push(
                    problem
                        .related(first_span, format!("`{first}` has it here"))
                        .help("give this record a key of its own"),
                );
            }
        }
    }

    fn check_constants(&self, problems: &mut Problems) {
        let mut owners = HashMap::<String, &Name>::with_capacity(self.records.len());
        for id in self.records.iter().filter(|record| !record.is_derived).map(|record| &record.id) {
            match owners.entry(ident::constant(&id.text)) {
                Entry::Vacant(vacant) => drop(vacant.insert(id)),
                Entry::Occupied(first) => {
                    let message = format!(
                        "{} and {} would both be the constant `{}`",
                        quoted(&first.get().text),
                        quoted(&id.text),
                        first.key()
                    );
                    let problem = Problem::new(Code::NameCollision, id.span, message)
                        .related(first.get().span, "the other is here");
                    problems.push(problem.help("rename one, or set `constants = false` for the table in oracle.toml"));
                }
            }
        }
    }
}

fn positions(records: &[Record]) -> HashMap<Arc<str>, usize> {
    records.iter().enumerate().map(|(position, record)| (record.id.text.clone(), position)).collect()
}

fn by_value(records: &[Record], field: usize) -> HashMap<String, Holders> {
    let mut holders = HashMap::<String, Holders>::with_capacity(records.len());
    for (position, record) in records.iter().enumerate().filter(|(_, record)| !record.is_derived) {
        if let Some(name) = record.value.get(field).and_then(Node::as_name) {
            holders
                .entry(name.into_owned())
                .and_modify(|(_, rival)| *rival = rival.or(Some(position)))
                .or_insert((position, None));
        }
    }
    holders
}

impl Tables {
    /// The record that `node`, a value of `reference`'s type, names.
    pub fn target(&self, catalog: &Catalog, reference: &Reference, node: &Node) -> Option<Target> {
        let name = node.as_name()?;
        reference.tables.iter().enumerate().find_map(|(arm, &table)| {
            let (record, rival) = match reference.by.is_empty() && reference.number.is_none() {
                true => self[table].find(None, &name),
                false => catalog.lookups(reference, table).into_iter().find_map(|field| self[table].find(field, &name)),
            }?;
            Some(Target { arm, table, record, rival })
        })
    }
}

impl std::ops::Index<TableId> for Tables {
    type Output = Table;

    fn index(&self, table: TableId) -> &Table {
        &self.0[table.0]
    }
}

impl std::ops::IndexMut<TableId> for Tables {
    fn index_mut(&mut self, table: TableId) -> &mut Table {
        &mut self.0[table.0]
    }
}
