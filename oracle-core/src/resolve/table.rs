//! A table's records, and everything that finds one.

use super::key::Key;
use super::names::Names;
use super::record::Record;
use crate::read::Name;
use crate::schema::Catalog;
use crate::shared_vec::SharedVec;
use crate::source::is_default;
use crate::value::Node;
use foldhash::HashMap;
use oracle_schema::format::stable_id;
use oracle_schema::model::{Reference, Span, TableId};
use oracle_syntax::names::Suggester;
use rayon::prelude::*;
use std::sync::{Arc, OnceLock};

#[derive(Clone)]
pub struct Tables(Vec<Table>);

/// A clone shares the records and the index, so it costs little at any size.
#[derive(Clone)]
pub struct Table {
    id: TableId,
    /// Every name that a record has had, or that something has referred to.
    keys: Names,
    /// By the number of their key.
    records: SharedVec<Option<Arc<Record>>>,
    index: Arc<Index>,
    /// The ids, keys and other names of drafts, each with where it is made a draft.
    pub drafts: Arc<HashMap<String, Span>>,
    /// A record may be missing because of a problem that has been reported.
    pub is_incomplete: bool,
}

/// What is made anew whenever a record comes, goes or gets another name.
#[derive(Default)]
struct Index {
    /// The records that are built, sorted by id.
    built: Vec<Key>,
    abstracts: Vec<Key>,
    /// Those of `built` that have aliases.
    aliased: Vec<Key>,
    /// The built records again, sorted by their stable ids.
    by_stable_id: Vec<(u64, Key)>,
    /// The position in `built` of each key's number.
    positions: Vec<u32>,
    by_alias: HashMap<Arc<str>, Key>,
    by_field: Vec<FieldIndex>,
    similar_ids: OnceLock<Suggester<Arc<str>>>,
    similar_parents: OnceLock<Suggester<Arc<str>>>,
}

/// For a field that references look up by.
struct FieldIndex {
    field: usize,
    /// The first record with each value, and a second if there is one.
    holders: HashMap<String, (Key, Option<Key>)>,
    similar: OnceLock<Suggester<String>>,
}

/// What a reference leads to.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    /// Which of the reference's tables.
    pub arm: usize,
    pub key: Key,
    pub record: &'a Record,
    /// Another record that fits as well.
    pub rival: Option<&'a Record>,
}

impl Table {
    /// The records that are built, sorted by id.
    pub fn records(&self) -> impl ExactSizeIterator<Item = &Record> + DoubleEndedIterator + Clone {
        self.index.built.iter().map(|key| &self[*key])
    }

    pub fn par_records(&self) -> impl IndexedParallelIterator<Item = &Record> {
        self.index.built.par_iter().map(|key| &self[*key])
    }

    /// The abstract records, sorted by id.
    pub fn abstracts(&self) -> impl ExactSizeIterator<Item = &Record> + DoubleEndedIterator + Clone {
        self.index.abstracts.iter().map(|key| &self[*key])
    }

    /// The keys of [`records`](Self::records).
    pub fn keys(&self) -> &[Key] {
        &self.index.built
    }

    /// The keys of [`abstracts`](Self::abstracts).
    pub fn abstract_keys(&self) -> &[Key] {
        &self.index.abstracts
    }

    /// The record with this key, built or abstract.
    pub fn record(&self, key: Key) -> Option<&Record> {
        self.records.get(key.number())?.as_deref()
    }

    pub fn key(&self, name: &str) -> Option<Key> {
        self.keys.get(name)
    }

    /// The built record with this id.
    pub fn get(&self, id: &str) -> Option<&Record> {
        self.record(self.key(id)?).filter(|record| !record.is_abstract)
    }

    pub fn get_abstract(&self, id: &str) -> Option<&Record> {
        self.record(self.key(id)?).filter(|record| record.is_abstract)
    }

    pub fn by_alias(&self, alias: &str) -> Option<&Record> {
        self.index.by_alias.get(alias).map(|key| &self[*key])
    }

    /// The built record with this id or alias.
    pub fn named(&self, name: &str) -> Option<&Record> {
        self.get(name).or_else(|| self.by_alias(name))
    }

    /// Where the record with this id is among [`records`](Self::records), which is its row once they are packed.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.position_of(self.key(id)?)
    }

    pub fn position_of(&self, key: Key) -> Option<usize> {
        let position = *self.index.positions.get(key.number())? as usize;
        (self.index.built.get(position) == Some(&key)).then_some(position)
    }

    /// The record at a [`position`](Self::position).
    pub fn at(&self, position: usize) -> &Record {
        &self[self.index.built[position]]
    }

    /// The id, or the value of the looked-up `field`, that `typed` is most likely a typo for.
    pub fn nearest(&self, field: Option<usize>, typed: &str) -> Option<&str> {
        let Some(field) = field else {
            let ids = || Suggester::new(self.records().map(|record| record.id.text.clone()).collect());
            return self.index.similar_ids.get_or_init(ids).nearest(typed);
        };
        let texts =
            || self.records().filter_map(|record| looked_up(record, field)?.text()).map(str::to_owned).collect();
        self.field_index(field)?.similar.get_or_init(|| Suggester::new(texts())).nearest(typed)
    }

    /// As [`nearest`](Self::nearest), among the records that can be inherited from.
    pub fn nearest_parent(&self, typed: &str) -> Option<&str> {
        let ids = self.records().chain(self.abstracts()).filter(|record| !record.is_derived);
        let ids = || Suggester::new(ids.map(|record| record.id.text.clone()).collect());
        self.index.similar_parents.get_or_init(ids).nearest(typed)
    }

    /// The texts by which a reference can name `record`.
    pub fn names_of(&self, record: &Record) -> Vec<String> {
        let values = self.index.by_field.iter().filter_map(|index| looked_up(record, index.field)?.as_name());
        values.map(String::from).chain([record.id.text.to_string()]).collect()
    }

    /// Whether the index and the checks of names stay right if `new` takes the place of `old`.
    pub(crate) fn has_same_names(&self, old: &Record, new: &Record) -> bool {
        (old.is_abstract, old.is_derived, old.id.span.file) == (new.is_abstract, new.is_derived, new.id.span.file)
            && old.aliases.iter().map(|alias| &alias.text).eq(new.aliases.iter().map(|alias| &alias.text))
            && self.index.by_field.iter().all(|index| looked_up(old, index.field) == looked_up(new, index.field))
    }

    /// The aliases of the built records, in the order of those.
    pub(crate) fn aliases(&self) -> impl Iterator<Item = &Name> {
        self.index.aliased.iter().flat_map(|key| &self[*key].aliases)
    }

    /// The ids, sorted, whose stable id is also that of another id or of an alias.
    pub(crate) fn contested_ids(&self) -> Vec<&Name> {
        let all = &self.index.by_stable_id;
        let mut contested = Vec::new();
        for pair in all.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            contested.extend(pair);
        }
        for alias in self.aliases() {
            let found = all.binary_search_by_key(&stable_id(&alias.text), |(stable, _)| *stable);
            contested.extend(found.ok().map(|at| &all[at]));
        }
        let mut ids: Vec<_> = contested.into_iter().map(|(_, key)| &self[key].id).collect();
        ids.sort_by_key(|id| &id.text);
        ids.dedup_by_key(|id| &id.text);
        ids
    }

    /// The key of `name`, which is given one if it has none.
    pub(crate) fn intern(&mut self, name: &Arc<str>) -> Key {
        self.key(name).unwrap_or_else(|| self.keys.add(self.id, name))
    }

    pub(crate) fn slot(&mut self, key: Key) -> &mut Option<Arc<Record>> {
        self.records.get_mut(key.number())
    }

    /// Makes the index anew. `renamed` has each key whose record came, went or has other names, sorted.
    pub(crate) fn reindex(&mut self, renamed: &[Key]) {
        let by_id = |old: &[Key], belongs: fn(&Record) -> bool| {
            let kept = old.iter().copied().filter(|key| renamed.binary_search(key).is_err());
            let new = renamed.iter().copied().filter(|key| self.record(*key).is_some_and(belongs));
            merge(kept.collect(), new.collect(), |key| &*self[key].id.text)
        };
        let mut index = Index {
            built: by_id(&self.index.built, |record| !record.is_abstract),
            abstracts: by_id(&self.index.abstracts, |record| record.is_abstract),
            aliased: by_id(&self.index.aliased, |record| !record.is_abstract && !record.aliases.is_empty()),
            positions: vec![0; self.keys.len()],
            ..Index::default()
        };
        let kept = self.index.by_stable_id.iter().copied().filter(|(_, key)| renamed.binary_search(key).is_err());
        let new = renamed.iter().filter_map(|&key| {
            let record = self.record(key).filter(|record| !record.is_abstract)?;
            Some((stable_id(&record.id.text), key))
        });
        index.by_stable_id = merge(kept.collect(), new.collect(), |(stable, _)| stable);

        for (position, key) in index.built.iter().enumerate() {
            index.positions[key.number()] = position as u32;
        }
        for &key in &index.aliased {
            index.by_alias.extend(self[key].aliases.iter().map(|alias| (alias.text.clone(), key)));
        }
        for old in &self.index.by_field {
            let mut new = FieldIndex::new(old.field);
            for &key in index.built.iter().filter(|key| !self[**key].is_derived) {
                if let Some(name) = looked_up(&self[key], old.field).and_then(Node::as_name) {
                    let holders = new.holders.entry(name.into_owned());
                    holders.and_modify(|(_, rival)| *rival = rival.or(Some(key))).or_insert((key, None));
                }
            }
            index.by_field.push(new);
        }
        self.index = Arc::new(index);
    }

    fn field_index(&self, field: usize) -> Option<&FieldIndex> {
        self.index.by_field.iter().find(|index| index.field == field)
    }

    /// `field` is None for the id.
    fn find(&self, field: Option<usize>, name: &str) -> Option<(Key, Option<Key>)> {
        match field {
            None => self.key(name).filter(|key| self.record(*key).is_some_and(|one| !one.is_abstract)).zip(Some(None)),
            Some(field) => self.field_index(field)?.holders.get(name).copied(),
        }
    }
}

impl FieldIndex {
    fn new(field: usize) -> Self {
        Self { field, holders: HashMap::default(), similar: OnceLock::new() }
    }
}

/// Sorts `new` into `sorted`. It seldom asks for the order of a sorted item, since that may have to fetch a record.
fn merge<T: Copy, O: Ord>(sorted: Vec<T>, mut new: Vec<T>, order: impl Fn(T) -> O) -> Vec<T> {
    new.sort_by_cached_key(|item| order(*item));
    let (mut all, mut rest) = (Vec::with_capacity(sorted.len() + new.len()), sorted.as_slice());
    for item in new {
        let (before, after) = rest.split_at(rest.partition_point(|other| order(*other) < order(item)));
        all.extend(before);
        all.push(item);
        rest = after;
    }
    all.extend(rest);
    all
}

/// A record is not found by a value that it only has by default.
pub(super) fn looked_up(record: &Record, field: usize) -> Option<&Node> {
    record.value.get(field).filter(|node| !is_default(node.span))
}

impl Tables {
    /// Each of the catalog's tables, with no records.
    pub(crate) fn new(catalog: &Catalog) -> Self {
        let table = |id| {
            let by_field = catalog.lookup_fields(id).into_iter().map(FieldIndex::new).collect();
            let (keys, records, drafts) = Default::default();
            Table {
                id,
                keys,
                records,
                index: Arc::new(Index { by_field, ..Index::default() }),
                drafts,
                is_incomplete: false,
            }
        };
        Self(catalog.table_ids().map(table).collect())
    }

    /// The record with this key, built or abstract.
    pub fn record(&self, key: Key) -> Option<&Record> {
        self.0.get(key.table().0)?.record(key)
    }

    /// The record that `node`, a value of `reference`'s type, names.
    pub fn target(&self, catalog: &Catalog, reference: &Reference, node: &Node) -> Option<Target<'_>> {
        let name = node.as_name()?;
        let is_by_id = reference.by.is_empty() && reference.number.is_none();
        reference.tables.iter().enumerate().find_map(|(arm, &id)| {
            let table = &self[id];
            let (key, rival) = if is_by_id {
                table.find(None, &name)?
            } else {
                catalog.lookups(reference, id).into_iter().find_map(|field| table.find(field, &name))?
            };
            Some(Target { arm, key, record: &table[key], rival: rival.map(|rival| &table[rival]) })
        })
    }
}

impl std::ops::Index<Key> for Table {
    type Output = Record;

    fn index(&self, key: Key) -> &Record {
        self.record(key).expect("the index lists only the records that are there")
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
