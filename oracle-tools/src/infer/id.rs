//! Chooses what names the records: a key, or their files.

use super::column::{self, Column, Ids, name_in};
use super::naming::singular;
use super::rows::Rows;
use super::{parents, scalar};
use foldhash::HashSet;
use oracle_core::diagnostic::quoted;
use oracle_core::schema::keys::RECORD_KEYS;
use oracle_syntax::names::{fold, same_name};

/// Keys that usually hold a slug, though not always the record's own.
const SLUG_KEYS: [&str; 6] = ["identifier", "handle", "index", "name", "internalname", "shortname"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum IdSource<'a> {
    /// `id`, or else the name that the row has from its file.
    Default,
    Key(&'a str),
    /// The name from the file, since `id` is unfit. That key is then renamed.
    File,
}

pub(super) struct Chooser<'c, 'a> {
    pub rows: &'c Rows<'a>,
    pub columns: &'c [Column<'a>],
    /// The rows that are no drafts.
    pub live: &'c [usize],
    pub table: &'c str,
}

impl<'a> Chooser<'_, 'a> {
    /// The best choice that names every record, or else the one that loses the fewest.
    pub fn choose(&self, notes: &mut Vec<String>) -> (IdSource<'a>, Ids<'a>) {
        let usual = if self.rows.is_keyed { Vec::new() } else { self.usual_choices() };
        let mut choices = usual.clone();
        choices.extend(if self.rows.is_keyed { vec![IdSource::Default, IdSource::File] } else { self.other_choices() });

        let fitting = || choices.iter().copied().filter(|source| self.rows_without_id(*source).is_empty());
        let parent_keys: Vec<_> = self.columns.iter().filter(|column| parents::is_usual_key(column.key)).collect();
        let names_parents = |source: &IdSource| {
            parent_keys.iter().any(|column| parents::names_only_records(column, &self.ids(*source), self.live))
        };
        let source = fitting()
            .find(|source| parent_keys.is_empty() || names_parents(source))
            .or_else(|| fitting().next())
            .or_else(|| choices.iter().copied().min_by_key(|source| self.rows_without_id(*source).len()))
            .unwrap_or(IdSource::Default);

        let rejected = usual.first().copied().or((source == IdSource::File).then_some(IdSource::Default));
        if let Some(rejected) = rejected.filter(|other| *other != source)
            && let rows_without_id @ [_, ..] = self.rows_without_id(rejected).as_slice()
        {
            let key = quoted(if let IdSource::Key(key) = rejected { key } else { "id" });
            let files = column::listed(rows_without_id.iter().map(|row| self.rows.all[*row].file));
            let reason = if self.rows.is_keyed { "differs from the key" } else { "is missing, repeated or no text" };
            notes.push(format!("{key} is not the id, since it {reason} in {files}."));
        }
        (source, self.ids(source))
    }

    /// The readable keys that are named like an id, or that repeat the file's name.
    fn usual_choices(&self) -> Vec<IdSource<'a>> {
        let mut choices = Vec::new();
        for column in self.named_like_an_id() {
            // A page's `slug` is the site's route, which need not be fit to be an id.
            let is_route = column.key == "slug" && texts(column).any(|text| text.contains('/'));
            if !is_route && are_readable(texts(column)) {
                choices.push(source_of(column));
            }
        }
        for column in self.common() {
            if are_readable(texts(column)) && self.mostly(column, |row, text| self.rows.all[row].name == Some(text)) {
                choices.push(source_of(column));
            }
        }
        choices
    }

    /// Returns the fallback choices, best first: file names and other slugs, then keys whose values
    /// make poor constants.
    fn other_choices(&self) -> Vec<IdSource<'a>> {
        let slugs: Vec<_> = self.common().filter(|column| texts(column).all(is_slug)).collect();
        let (own_slugs, other_slugs): (Vec<&Column>, Vec<_>) =
            slugs.iter().partition(|column| self.spells_names(column));
        let names = || self.rows.all.iter().filter_map(|row| row.name);
        let has_readable_id = column::named(self.columns, "id").is_none_or(|id| are_readable(texts(id)));
        let files = if has_readable_id { [IdSource::Default, IdSource::File] } else { [IdSource::File; 2] };

        let mut choices = Vec::new();
        if are_readable(names()) {
            choices.extend(files);
        }
        choices.extend(own_slugs.into_iter().map(source_of));
        if !mostly(names(), is_opaque) {
            choices.extend(files);
        }
        for column in other_slugs {
            let has_several_words = texts(column).any(|text| text.contains(['-', '_']));
            if has_several_words || SLUG_KEYS.contains(&fold(column.key).as_str()) {
                choices.push(source_of(column));
            }
        }

        choices.extend([IdSource::Default, IdSource::File]);
        choices.extend(self.named_like_an_id().into_iter().map(source_of));
        let mut rest: Vec<_> = self.common().collect();
        rest.sort_by_key(|column| !["name", "title"].iter().any(|key| same_name(key, column.key)));
        choices.extend(rest.into_iter().map(source_of));
        choices
    }

    /// The columns of scalars that most records have.
    fn common(&self) -> impl Iterator<Item = &Column<'a>> {
        self.columns.iter().filter(|column| {
            column.values.len() * 2 > self.live.len()
                && column.values.iter().all(|value| value.tree.text().is_some() || value.tree.is_null())
                && RECORD_KEYS.iter().all(|key| *key == "id" || !same_name(key, column.key))
                && !parents::is_usual_key(column.key)
        })
    }

    fn named_like_an_id(&self) -> Vec<&Column<'a>> {
        let own = format!("{}id", singular(self.table));
        let keys = ["id", "ref", "slug", "key", "code", &own, "uid", "uuid", "guid", "ulid"];
        keys.iter().filter_map(|key| self.common().find(|column| same_name(column.key, key))).collect()
    }

    /// Whether the column's values are the records' names in another spelling, as `ring-mail` is.
    fn spells_names(&self, column: &Column) -> bool {
        self.mostly(column, |row, text| {
            let row = &self.rows.all[row];
            let written = ["name", "title"].into_iter().filter(|key| !same_name(key, column.key));
            let mut names = written.filter_map(|key| row.tree.get(key)?.text()).chain(row.name);
            names.any(|name| same_name(&name.replace(|letter: char| !letter.is_alphanumeric(), ""), text))
        })
    }

    /// Whether `holds` is true of more than three quarters of the records, given each one's row and value.
    fn mostly(&self, column: &Column, holds: impl Fn(usize, &str) -> bool) -> bool {
        let values = column.values.iter();
        values.filter(|value| value.tree.text().is_some_and(|text| holds(value.row, text))).count() * 4
            > self.live.len() * 3
    }

    fn ids(&self, source: IdSource) -> Ids<'a> {
        let mut ids: Ids = self.rows.all.iter().map(|row| row.name).collect();
        let key = match source {
            IdSource::File => return ids,
            IdSource::Default => "id",
            IdSource::Key(key) => {
                ids.fill(None);
                key
            }
        };
        let Some(column) = column::named(self.columns, key) else { return ids };
        // A keyed record may have a number under `id`, but any text there must repeat its key.
        let is_number = column.values.len() == ids.len() && scalar::integer_type(&column.values).is_some();
        for value in column.values.iter().filter(|value| !value.tree.is_null()) {
            let (row, written) = (&self.rows.all[value.row], name_in(value.tree));
            ids[value.row] = if row.is_keyed { row.name.filter(|_| is_number || written == row.name) } else { written };
        }
        ids
    }

    /// The rows that get no id of their own from `source`.
    fn rows_without_id(&self, source: IdSource) -> Vec<usize> {
        let ids = self.ids(source);
        let (mut seen, mut rows_without_id) = (HashSet::default(), Vec::new());
        for &row in self.live {
            let has_own_id = match ids[row] {
                Some(id) => seen.insert(id),
                None => false,
            };
            if !has_own_id {
                rows_without_id.push(row);
            }
        }
        rows_without_id
    }
}

fn source_of<'a>(column: &Column<'a>) -> IdSource<'a> {
    if same_name(column.key, "id") { IdSource::Default } else { IdSource::Key(column.key) }
}

fn texts<'c>(column: &'c Column) -> impl Iterator<Item = &'c str> + Clone {
    column.values.iter().filter_map(|value| value.tree.text())
}

/// Whether at least half of `texts` pass the test. That holds too if there are none.
fn mostly<'a>(texts: impl Iterator<Item = &'a str> + Clone, test: fn(&str) -> bool) -> bool {
    texts.clone().filter(|text| test(text)).count() * 2 >= texts.count()
}

fn are_readable<'a>(mut texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    !mostly(texts.clone(), is_opaque) && !texts.any(|text| text.contains(' '))
}

/// Whether `text` is a number, a ULID or a UUID, all of which make poor constants.
fn is_opaque(text: &str) -> bool {
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let is_ulid = text.len() == 26 && digits > 1 && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_digit = |byte: u8| byte == b'-' || byte.is_ascii_digit() || text.len() >= 24 && byte.is_ascii_hexdigit();
    is_ulid || digits > 0 && text.bytes().all(is_digit)
}

/// Lower-case words, joined by `-` or `_`.
fn is_slug(text: &str) -> bool {
    text.contains(char::is_lowercase)
        && !is_opaque(text)
        && text.chars().all(|letter| letter.is_lowercase() || letter.is_ascii_digit() || matches!(letter, '-' | '_'))
}
