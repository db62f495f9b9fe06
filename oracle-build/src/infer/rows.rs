//! Which parts of the pages are records.

use super::Excluded;
use super::column::{self, Column, Value};
use super::survey::Page;
use crate::diagnostic::quoted;
use crate::files::path;
use crate::names::{fold, same_name};
use crate::schema::keys::is_site_key;
use crate::syntax::{Kind, Tree};

/// A mapping with one of these is a record by itself.
const NAMING_KEYS: [&str; 5] = ["id", "ref", "slug", "key", "name"];

pub(super) struct Rows<'a> {
    pub all: Vec<Row<'a>>,
    pub under: Option<&'a str>,
    /// The pages that introduce the folder.
    pub overviews: Vec<&'a str>,
    pub notes: Vec<String>,
}

pub(super) struct Row<'a> {
    /// From the folder.
    pub file: &'a str,
    /// None for an entry of a list.
    pub stem: Option<&'a str>,
    pub tree: &'a Tree<'a>,
    /// The site's keys need no field here.
    pub is_frontmatter: bool,
    /// The page around it is a draft.
    pub is_in_draft: bool,
}

impl<'a> Rows<'a> {
    pub fn find(folder: &str, pages: &'a [Page], excluded: &Excluded) -> Result<Self, String> {
        let pages = pages.iter().filter(|page| !excluded.contains_key(page.file));
        let (overviews, pages): (Vec<_>, Vec<_>) = pages.partition(|page| is_overview(page));
        let mut all = Vec::new();
        for page in pages {
            let (file, stem) = (path::below(folder, page.file).unwrap_or(page.file), Some(path::stem(page.file)));
            let row = Row { file, stem, tree: &page.tree, is_frontmatter: page.has_body, is_in_draft: false };
            all.extend(if page.has_body { vec![row] } else { row.entries() });
        }
        all.retain(|row| row.tree.entries().is_some());
        let overviews = overviews.iter().map(|page| page.file).collect();
        let mut this = Self { all, under: None, overviews, notes: Vec::new() };
        this.descend(folder);
        match (this.all.is_empty(), excluded.first_key_value()) {
            (false, _) => Ok(this),
            (true, Some((file, reason))) => Err(format!("no file can be read as a record: {}: {reason}", quoted(file))),
            (true, None) => Err(format!("{} holds no MDX, Markdown, YAML or JSON records", quoted(folder))),
        }
    }

    pub fn values(&self) -> Vec<Value<'a>> {
        self.all.iter().enumerate().map(|(row, Row { tree, .. })| Value { row, tree }).collect()
    }

    /// Takes the records from under a key, if that is all that the pages have besides the site's keys.
    fn descend(&mut self, folder: &str) {
        let mut columns = column::of(&self.values());
        columns.retain(|column| !is_site_key(column.key) && !["$schema", "tags"].contains(&column.key));
        columns.sort_by_key(|column| std::cmp::Reverse(column.values.len()));
        let [holder, others @ ..] = columns.as_slice() else { return };
        let count = holder.values.len();
        let stands_alone = others.iter().all(|other| other.values.len() * 2 < count);
        if !stands_alone || count * 2 <= self.all.len() || !self.holds_records(holder, folder) {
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
            Row { tree, is_frontmatter: false, is_in_draft, ..*outer }.entries()
        });
        (self.all, self.under) = (inner.collect(), Some(holder.key));
    }

    fn holds_records(&self, holder: &Column, folder: &str) -> bool {
        let is_named = |record: &Tree| NAMING_KEYS.iter().any(|key| record.get(key).and_then(Tree::text).is_some());
        let is_folders_own = fold(path::file_name(folder)).starts_with(&fold(holder.key));
        let holds = |Value { row, tree }: &Value| match &tree.kind {
            Kind::Map(_) => is_folders_own || is_named(tree),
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
    /// The entries if this is a list, and otherwise itself.
    fn entries(self) -> Vec<Self> {
        let Kind::List(records) = &self.tree.kind else { return vec![self] };
        records.iter().filter(|tree| !tree.is_null()).map(|tree| Row { tree, stem: None, ..self }).collect()
    }
}

fn is_overview(page: &Page) -> bool {
    page.has_body
        && ["index", "readme"].iter().any(|name| same_name(name, path::stem(page.file)))
        && page.tree.entries().is_some_and(|entries| entries.iter().all(|entry| is_site_key(&entry.key)))
}
