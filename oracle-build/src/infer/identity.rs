//! What names the records, and whether `draft`, `inherits` and their like mean what they do to us.

use super::column::{self, Column, flag};
use super::link::Target;
use super::naming::singular;
use super::rows::Rows;
use super::scalar;
use crate::diagnostic::quoted;
use crate::ident;
use crate::names::{fold, same_name};
use crate::resolve::lineage::DEPTH_LIMIT;
use crate::schema::keys::RECORD_KEYS;
use crate::syntax::Tree;
use foldhash::{HashMap, HashSet};

/// Each row's id, if it has one.
type Ids<'a> = Vec<Option<&'a str>>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum IdSource<'a> {
    /// `id`, or else the file's stem.
    Default,
    Key(&'a str),
    /// The stem, since `id` does not tell the records apart.
    Stem,
}

pub(super) struct Identity<'a> {
    pub source: IdSource<'a>,
    pub ids: Ids<'a>,
    /// The numeric key.
    pub key: Option<&'a str>,
    /// The keys of every table that the records use in that sense, so that they need no field.
    pub kept: Vec<&'static str>,
    /// Those that a record has in two spellings, which no schema takes.
    pub doubled: Vec<&'static str>,
    pub notes: Vec<String>,
    /// The rows that are neither drafts nor abstract.
    concrete: Vec<usize>,
    keys: HashSet<i128>,
}

impl<'a> Identity<'a> {
    pub fn find(rows: &Rows<'a>, table: &str) -> Self {
        let mut columns = column::of(&rows.values());
        let is_doubled = |key: &&str| columns.iter().any(|column| column.is_exact && same_name(column.key, key));
        let doubled: Vec<_> = RECORD_KEYS.into_iter().filter(is_doubled).collect();
        columns.retain(|column| column.has_path());
        let mut kept = Vec::new();
        let mut marked = |key: &'static str| {
            let values = named(&columns, key).map_or(&[][..], |column| &column.values);
            let is_flag = values.iter().all(|value| value.tree.is_null() || flag(value.tree).is_some());
            kept.extend(is_flag.then_some(key));
            let marked = values.iter().filter(|value| is_flag && flag(value.tree) == Some(true));
            marked.map(|value| value.row).collect::<HashSet<_>>()
        };
        let (drafts, abstracts) = (marked("draft"), marked("abstract"));
        let live: Vec<_> =
            (0..rows.all.len()).filter(|row| !drafts.contains(row) && !rows.all[*row].is_in_draft).collect();
        let concrete: Vec<_> = live.iter().copied().filter(|row| !abstracts.contains(row)).collect();

        let mut notes = Vec::new();
        let (source, ids) = choose_id(rows, &columns, &live, table, &mut notes);
        let lists = |key| Some(names_by_row(named(&columns, key)?, rows.all.len()));
        let fit = |lists: Option<Option<Vec<_>>>, fits: fn(&[Vec<&str>], &Ids, &[usize]) -> bool| {
            lists.is_none_or(|lists| lists.is_some_and(|lists| fits(&lists, &ids, &live)))
        };
        kept.extend(fit(lists("inherits"), are_parents).then_some("inherits"));
        kept.extend(fit(lists("aliases"), are_aliases).then_some("aliases"));
        for key in RECORD_KEYS.iter().filter(|key| **key != "id" && !kept.contains(key)) {
            notes.push(format!("`{key}` is a plain field here, since its values do not fit what it means in a table."));
        }

        let own = format!("{}_id", singular(table));
        let candidates =
            ["key", "id", &own, "number"].into_iter().filter(|key| source != IdSource::Stem || *key != "id");
        let key = candidates
            .filter_map(|key| named(&columns, key))
            .find_map(|column| Some((column.key, numeric_keys(column, &concrete)?)));
        let (key, keys) = key.unzip();
        Self { source, ids, key, kept, doubled, notes, concrete, keys: keys.unwrap_or_default() }
    }

    pub fn is_id(&self, key: &str) -> bool {
        same_name(key, if let IdSource::Key(own) = self.source { own } else { "id" })
    }

    pub fn has_distinct_constants(&self) -> bool {
        let mut constants = HashSet::default();
        self.concrete_ids().collect::<HashSet<_>>().into_iter().all(|id| constants.insert(ident::constant(id)))
    }

    pub fn concrete_ids(&self) -> impl Iterator<Item = &'a str> {
        self.concrete.iter().filter_map(|row| self.ids[*row])
    }

    pub fn target(&self, table: &'a str) -> Target<'a> {
        Target::new(table, self.concrete_ids().collect(), self.keys.clone())
    }
}

fn named<'c, 'a>(columns: &'c [Column<'a>], key: &str) -> Option<&'c Column<'a>> {
    columns.iter().find(|column| same_name(column.key, key))
}

fn name_in<'a>(tree: &'a Tree) -> Option<&'a str> {
    tree.text().filter(|text| !text.trim().is_empty())
}

/// The first choice that names every record, or else the one that loses the fewest.
fn choose_id<'a>(
    rows: &Rows<'a>,
    columns: &[Column<'a>],
    live: &[usize],
    table: &str,
    notes: &mut Vec<String>,
) -> (IdSource<'a>, Ids<'a>) {
    let stems: Ids = rows.all.iter().map(|row| row.stem).collect();
    let ids_from = |source: IdSource| {
        let (key, mut ids) = match source {
            IdSource::Key(key) => (key, vec![None; stems.len()]),
            IdSource::Default => ("id", stems.clone()),
            IdSource::Stem => return stems.clone(),
        };
        let values = named(columns, key).into_iter().flat_map(|column| &column.values);
        values.filter(|value| !value.tree.is_null()).for_each(|value| ids[value.row] = name_in(value.tree));
        ids
    };
    let misfits = |source: IdSource| {
        let (ids, mut seen) = (ids_from(source), HashSet::default());
        live.iter().copied().filter(|row| ids[*row].is_none_or(|id| !seen.insert(id))).collect::<Vec<_>>()
    };

    let is_common = |column: &&Column| {
        column.values.len() * 2 > live.len()
            && column.values.iter().all(|value| value.tree.text().is_some() || value.tree.is_null())
            && RECORD_KEYS.iter().all(|key| *key == "id" || !same_name(key, column.key))
    };
    let common: Vec<_> = columns.iter().filter(is_common).collect();
    let own = singular(table);
    let usual = ["id", "ref", "slug", "key", "code", &format!("{own}id"), "uid", "uuid", "guid", "ulid"].map(fold);
    let usual = usual.iter().filter_map(|key| common.iter().copied().find(|column| fold(column.key) == *key));
    let (readable, opaque): (Vec<_>, Vec<_>) = usual.partition(|column| is_readable(column));
    let by_key =
        |column: &&Column<'a>| if same_name(column.key, "id") { IdSource::Default } else { IdSource::Key(column.key) };
    let is_the_stem = |column: &&&Column| {
        column.values.iter().filter(|value| value.tree.text() == stems[value.row]).count() * 10 > live.len() * 9
    };
    let mut others = common.clone();
    others.sort_by_key(|column| !["name", "title"].iter().any(|key| same_name(key, column.key)));

    // A page's `slug` is the site's route, which need not be fit to be an id.
    let preferred = readable.iter().filter(|column| !(column.key == "slug" && has_slashes(column)));
    let preferred: Vec<_> = preferred.chain(common.iter().filter(is_the_stem)).map(by_key).collect();
    let fallbacks = [IdSource::Default, IdSource::Stem].into_iter().chain(opaque.iter().chain(&others).map(by_key));
    let choices = preferred.iter().copied().chain(fallbacks);
    let source = choices.clone().find(|source| misfits(*source).is_empty());
    let source = source.or_else(|| choices.min_by_key(|source| misfits(*source).len())).unwrap_or(IdSource::Default);

    let passed = preferred.first().copied().or((source == IdSource::Stem).then_some(IdSource::Default));
    if let Some(passed) = passed.filter(|passed| *passed != source) {
        let key = quoted(if let IdSource::Key(key) = passed { key } else { "id" });
        let files = column::listed(misfits(passed).into_iter().map(|row| rows.all[row].file));
        notes.push(format!("{key} is not the id, since it is missing, repeated or no text in {files}."));
    }
    (source, ids_from(source))
}

/// Numbers, ULIDs and UUIDs make poor constants.
fn is_readable(column: &Column) -> bool {
    let is_opaque = |text: &str| {
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        let is_ulid = text.len() == 26 && digits > 1 && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
        is_ulid
            || digits > 0
                && text
                    .bytes()
                    .all(|byte| byte == b'-' || byte.is_ascii_digit() || text.len() >= 24 && byte.is_ascii_hexdigit())
    };
    column.values.iter().filter_map(|value| value.tree.text()).filter(|text| is_opaque(text)).count() * 2
        < column.values.len()
}

fn has_slashes(column: &Column) -> bool {
    column.values.iter().filter_map(|value| value.tree.text()).any(|text| text.contains('/'))
}

/// None if some value is no name.
fn names_by_row<'a>(column: &Column<'a>, rows: usize) -> Option<Vec<Vec<&'a str>>> {
    let mut lists = vec![Vec::new(); rows];
    for value in &column.values {
        let names = value.tree.elements().iter().filter(|one| !one.is_null());
        lists[value.row] = names.map(|one| name_in(one)).collect::<Option<_>>()?;
    }
    Some(lists)
}

/// Whether each name is a record's, and no line of them goes round or too deep.
fn are_parents(lists: &[Vec<&str>], ids: &Ids, live: &[usize]) -> bool {
    let (mut waiting, mut settled) = (live.to_vec(), HashSet::default());
    for _ in 0..DEPTH_LIMIT {
        let ready = waiting.extract_if(.., |row| lists[*row].iter().all(|parent| settled.contains(parent)));
        let ready: Vec<_> = ready.collect();
        if ready.is_empty() {
            break;
        }
        settled.extend(ready.into_iter().filter_map(|row| ids[row]));
    }
    waiting.is_empty()
}

fn are_aliases(lists: &[Vec<&str>], ids: &Ids, live: &[usize]) -> bool {
    let mut taken: HashSet<_> = live.iter().filter_map(|row| ids[*row]).collect();
    live.iter().flat_map(|row| &lists[*row]).all(|alias| taken.insert(alias))
}

/// The column's numbers, if each record has one of its own.
fn numeric_keys(column: &Column, concrete: &[usize]) -> Option<HashSet<i128>> {
    let values: Vec<_> = column.values.iter().copied().filter(|value| !value.tree.is_null()).collect();
    scalar::integer_type(&values)?;
    let by_row: HashMap<_, _> = values.iter().map(|value| (value.row, value.tree)).collect();
    let keys = concrete.iter().map(|row| scalar::integer(by_row.get(row)?.text()?)).collect::<Option<HashSet<_>>>()?;
    (keys.len() == concrete.len()).then_some(keys)
}
