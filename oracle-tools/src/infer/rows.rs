//! Which parts of the pages are records.

use super::column::{self, Column, Value};
use super::survey::Page;
use super::{Excluded, keyed};
use foldhash::{HashMap, HashSet};
use oracle_core::config::id_from_path;
use oracle_core::diagnostic::quoted;
use oracle_core::files::path;
use oracle_core::schema::keys::is_site_key;
use oracle_syntax::names::{fold, same_name};
use oracle_syntax::{Kind, Tree};

/// A mapping with one of these is a record by itself.
const NAMING_KEYS: [&str; 5] = ["id", "ref", "slug", "key", "name"];

pub(super) struct Rows<'a> {
    pub all: Vec<Row<'a>>,
    pub under: Option<&'a str>,
    /// Whether YAML and JSON files map ids to records.
    pub is_keyed: bool,
    /// Whether the files' own names repeat or are `index`, so that their paths must name the records.
    pub has_paths_as_names: bool,
    /// The files that hold no record of this table.
    pub left_out: Excluded,
    pub notes: Vec<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    /// The path from the folder.
    pub file: &'a str,
    /// The id that it has unless it writes one: its file's name, or its key. None for an entry of a list.
    pub name: Option<&'a str>,
    /// Whether `name` is its key in a mapping from id to record.
    pub is_keyed: bool,
    pub tree: &'a Tree<'a>,
    /// Whether it is in an MDX or Markdown file.
    is_in_page: bool,
    /// The site's keys need no field here.
    pub is_frontmatter: bool,
    /// The page around it is a draft.
    pub is_in_draft: bool,
}

impl<'a> Rows<'a> {
    pub fn find(folder: &str, pages: &'a [Page], excluded: &Excluded) -> Result<Self, String> {
        let (all, left_out, notes) = Default::default();
        let mut this = Self { all, under: None, is_keyed: false, has_paths_as_names: false, left_out, notes };
        let file_counts = files_in_each_folder(folder, pages);
        for page in pages.iter().filter(|page| !excluded.contains_key(page.file)) {
            let file = path::below(folder, page.file).unwrap_or(page.file);
            let is_alone = file.rsplit_once('/').is_some_and(|(own, _)| file_counts[own] == 1);
            if is_overview(page, is_alone) {
                let reason = "this page introduces the folder, and has only the site's keys";
                this.left_out.insert(page.file.to_owned(), reason.to_owned());
                continue;
            }
            let row = Row {
                file,
                name: Some(path::stem(file)),
                is_keyed: false,
                tree: &page.tree,
                is_in_page: page.has_body,
                is_frontmatter: page.has_body,
                is_in_draft: false,
            };
            this.all.extend(if page.has_body { vec![row] } else { row.entries() });
        }
        this.all.retain(|row| row.tree.entries().is_some());
        this.split_keyed_files(folder);
        if !this.is_keyed {
            this.descend(folder);
        }
        this.name_by_paths();
        this.note_doubtful_files();
        match (this.all.is_empty(), excluded.first_key_value()) {
            (false, _) => Ok(this),
            (true, Some((file, reason))) => Err(format!("no file can be read as a record: {}: {reason}", quoted(file))),
            (true, None) => Err(format!("{} holds no MDX, Markdown, YAML or JSON records", quoted(folder))),
        }
    }

    pub fn values(&self) -> Vec<Value<'a>> {
        self.all.iter().enumerate().map(|(row, Row { tree, .. })| Value { row, tree }).collect()
    }

    /// Takes the top-level keys of YAML and JSON files as ids, if that is what they look like.
    fn split_keyed_files(&mut self, folder: &str) {
        let files = self.values().into_iter().filter(|file| self.all[file.row].is_data_file());
        let (candidates, mut plain): (Vec<_>, Vec<_>) = files.partition(|file| keyed::holds_only_mappings(file.tree));
        plain.retain(|file| !keyed::entries(file.tree).is_empty());
        if !keyed::are_keyed(&candidates) {
            return;
        }
        let records: Vec<_> = candidates.iter().flat_map(|file| keyed::entries(file.tree)).collect();
        let record_keys: HashSet<_> = records.iter().flat_map(|entry| keyed::keys_of(&entry.value)).collect();
        let is_same_kind = |file: &Value| keyed::keys_of(file.tree).any(|key| record_keys.contains(&key));
        if !plain.is_empty() && !plain.iter().any(is_same_kind) {
            // These are records that happen to have only mappings as their fields.
            return;
        }

        // A table reads all of its files in one way, so the rarer kind is left out.
        self.is_keyed = records.len() > plain.len();
        let (rarer, reason) = if self.is_keyed {
            (plain, "the other files map ids to records, and this one does not")
        } else {
            (candidates, "this file maps ids to records, and the others do not")
        };
        for file in rarer {
            self.left_out.insert(path::join(folder, self.all[file.row].file), reason.to_owned());
        }
        self.all.retain(|row| !self.left_out.contains_key(&path::join(folder, row.file)));
        if self.is_keyed {
            self.all = self.all.iter().flat_map(|row| row.keyed_entries()).collect();
        }
    }

    fn name_by_paths(&mut self) {
        let mut names = HashSet::default();
        let mut files = self.all.iter().filter(|row| row.is_named_by_file());
        self.has_paths_as_names =
            files.any(|row| !names.insert(row.name) || row.name == Some("index") && row.file.contains('/'));
        if self.has_paths_as_names {
            for row in self.all.iter_mut().filter(|row| row.is_named_by_file()) {
                row.name = Some(id_from_path(row.file));
            }
        }
    }

    /// Says so where a folder's only file is read as one record, though it may be keyed by id.
    fn note_doubtful_files(&mut self) {
        let [row] = self.all.as_slice() else { return };
        let (mappings, others): (Vec<_>, Vec<_>) =
            keyed::entries(row.tree).into_iter().partition(|entry| keyed::is_mapping(&entry.value));
        if !row.is_data_file() || mappings.len() <= others.len().max(1) {
            return;
        }
        let mut note = format!("{} is read as one record. If its keys are ids, ", quoted(row.file));
        if others.is_empty() {
            note += "write its records as a list, each with an `id`, and infer again.";
        } else {
            let keys = column::listed(others.iter().map(|entry| &*entry.key));
            note += &format!("take out what is no record, and infer again: {keys}.");
        }
        self.notes.push(note);
    }

    /// Takes the records from under a key, if that is all that the pages have besides the site's keys.
    fn descend(&mut self, folder: &str) {
        let mut columns = column::of(&self.values());
        columns.retain(|column| !is_site_key(column.key) && !["$schema", "tags"].contains(&column.key));
        let is_scalar = |column: &Column| column.values.iter().all(|value| value.tree.text().is_some());
        columns.sort_by_key(|column| (std::cmp::Reverse(column.values.len()), is_scalar(column)));
        let [holder, others @ ..] = columns.as_slice() else { return };
        let count = holder.values.len();
        let is_keyed = holder.has_path()
            && holder.values.iter().all(|value| self.all[value.row].is_data_file())
            && keyed::are_keyed(&holder.values);
        // A file of records may have a `version` or the like beside them.
        let stands_alone = others.iter().all(|other| other.values.len() * 2 < count)
            || is_keyed && is_folders_own(holder, folder) && others.iter().all(is_scalar);
        if !stands_alone || count * 2 <= self.all.len() || !(is_keyed || self.holds_records(holder, folder)) {
            return;
        }
        if !others.is_empty() {
            let keys = column::listed(others.iter().map(|other| other.key));
            self.notes.push(format!("Outside {}, and so unchecked: {keys}.", quoted(holder.key)));
        }
        if count < self.all.len() {
            let lacking = self.all.iter().filter(|row| row.tree.entry(holder.key).is_none()).map(|row| row.file);
            self.notes.push(format!(
                "No records, since they lack {}: {}.",
                quoted(holder.key),
                column::listed(lacking)
            ));
        }
        let inner = holder.values.iter().flat_map(|Value { row, tree }| {
            let outer = &self.all[*row];
            let is_in_draft = outer.tree.get("draft").and_then(column::flag) == Some(true);
            let held = Row { tree, is_frontmatter: false, is_in_draft, ..*outer };
            if is_keyed { held.keyed_entries() } else { held.entries() }
        });
        self.all = inner.collect();
        self.under = Some(holder.key);
        self.is_keyed = is_keyed;
    }

    fn holds_records(&self, holder: &Column, folder: &str) -> bool {
        let is_named = |record: &Tree| NAMING_KEYS.iter().any(|key| record.get(key).and_then(Tree::text).is_some());
        let holds = |Value { row, tree }: &Value| match &tree.kind {
            Kind::Map(_) => is_folders_own(holder, folder) || is_named(tree),
            // A page with a list is itself the record.
            Kind::List(records) => {
                !self.all[*row].is_frontmatter && !records.is_empty() && records.iter().all(is_named)
            }
            _ => false,
        };
        let is_mapping = |value: &Value| value.tree.elements().iter().all(|one| matches!(one.kind, Kind::Map(_)));
        holder.has_path()
            && holder.values.iter().all(|value| is_mapping(value) && !value.tree.is_null())
            && holder.values.iter().filter(|value| holds(value)).count() * 2 > holder.values.len()
    }
}

impl<'a> Row<'a> {
    pub fn is_named_by_file(&self) -> bool {
        self.name.is_some() && !self.is_keyed
    }

    /// Whether it is the one mapping of a YAML or JSON file.
    fn is_data_file(&self) -> bool {
        self.is_named_by_file() && !self.is_in_page
    }

    /// The entries if this is a list, and otherwise itself.
    fn entries(self) -> Vec<Self> {
        let Kind::List(records) = &self.tree.kind else { return vec![self] };
        records.iter().filter(|tree| !tree.is_null()).map(|tree| Row { tree, name: None, ..self }).collect()
    }

    /// The records of a YAML or JSON file that maps ids to them. Any other row is itself.
    fn keyed_entries(self) -> Vec<Self> {
        if !self.is_data_file() {
            return vec![self];
        }
        let entries = keyed::entries(self.tree).into_iter();
        entries.map(|entry| Row { tree: &entry.value, name: Some(&entry.key), is_keyed: true, ..self }).collect()
    }
}

/// Whether the key is named like the folder, as `item` is in `items`.
fn is_folders_own(holder: &Column, folder: &str) -> bool {
    fold(path::file_name(folder)).starts_with(&fold(holder.key))
}

/// How many files each folder below `folder` holds, at any depth.
fn files_in_each_folder<'a>(folder: &str, pages: &'a [Page]) -> HashMap<&'a str, usize> {
    let mut counts = HashMap::default();
    for page in pages {
        let file = path::below(folder, page.file).unwrap_or(page.file);
        for (end, _) in file.match_indices('/') {
            *counts.entry(&file[..end]).or_default() += 1;
        }
    }
    counts
}

/// An index page that is alone in its folder is the record that the folder stands for.
fn is_overview(page: &Page, is_alone: bool) -> bool {
    let name = path::stem(page.file);
    page.has_body
        && (same_name(name, "readme") || same_name(name, "index") && !is_alone)
        && page.tree.entries().is_some_and(|entries| entries.iter().all(|entry| is_site_key(&entry.key)))
}
