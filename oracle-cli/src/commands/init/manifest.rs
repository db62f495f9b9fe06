//! A Cargo.toml that only ever gains keys, and keeps its comments, line ends and byte order mark.

use super::plan::Plan;
use crate::failure::{Failure, Outcome};
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

pub const FILE: &str = "Cargo.toml";

pub struct Manifest {
    pub folder: PathBuf,
    /// None for a new file.
    original: Option<String>,
    document: DocumentMut,
    additions: Vec<String>,
}

impl Manifest {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), original: None, document: DocumentMut::new(), additions: Vec::new() }
    }

    /// None if the folder has no manifest.
    pub fn read(folder: &Path) -> Outcome<Option<Self>> {
        let file = folder.join(FILE);
        if file.symlink_metadata().is_err() {
            return Ok(None);
        }
        let text = std::fs::read_to_string(&file).map_err(|error| Failure::io("read", &file, &error))?;
        let lines = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        let document = lines.parse().map_err(|error: toml_edit::TomlError| {
            let line = error.span().map_or(0, |span| lines.bytes().take(span.start).filter(|b| *b == b'\n').count());
            Failure::Error(format!("{}:{}: {}", file.display(), line + 1, error.message()))
        })?;
        Ok(Some(Self { original: Some(text), document, ..Self::new(folder) }))
    }

    pub fn get(&self, keys: &[&str]) -> Option<&Item> {
        keys.iter().try_fold(self.document.as_item(), |item, key| item.get(key))
    }

    pub fn text(&self, keys: &[&str]) -> Option<&str> {
        self.get(keys)?.as_str()
    }

    pub fn texts(&self, keys: &[&str]) -> impl Iterator<Item = &str> {
        self.get(keys).and_then(Item::as_array).into_iter().flatten().filter_map(Value::as_str)
    }

    /// Sets a key that is not set. `what` names it in the report.
    pub fn add(&mut self, tables: &[&str], key: &str, item: Item, what: &str) -> Outcome {
        let table = self.table(tables)?;
        if !table.contains_key(key) {
            table.insert(key, item);
            self.note(what);
        }
        Ok(())
    }

    /// Adds a folder to the workspace's `members` or `exclude`.
    pub fn list_in_workspace(&mut self, key: &str, folder: &str) -> Outcome {
        self.push(&["workspace"], key, folder, &format!("`{folder}` to the workspace's `{key}`"))
    }

    /// Adds `text` to a list, which need not exist. `what` names it in the report.
    pub fn push(&mut self, tables: &[&str], key: &str, text: &str, what: &str) -> Outcome {
        let wrong = self.wrong_type(&format!("{}.{key}", tables.join(".")), "list");
        let list = self.table(tables)?.entry(key).or_insert(Array::new().into());
        list.as_array_mut().ok_or(wrong)?.push(text);
        self.note(what);
        Ok(())
    }

    /// Puts a comment above a table that has none.
    pub fn explain(&mut self, tables: &[&str], comment: &str) {
        let item = tables.iter().try_fold(self.document.as_item_mut(), |item, key| item.get_mut(key));
        if let Some(table) = item.and_then(Item::as_table_mut).filter(|table| table.decor().prefix().is_none()) {
            table.decor_mut().set_prefix(format!("\n# {comment}\n"));
        }
    }

    pub fn save(&self, plan: &mut Plan) {
        let (file, text) = (self.folder.join(FILE), self.document.to_string());
        match &self.original {
            None => plan.create(file, text),
            Some(_) if self.additions.is_empty() => {}
            Some(original) => {
                let mark = if original.starts_with('\u{FEFF}') { "\u{FEFF}" } else { "" };
                let text = if original.contains("\r\n") { text.replace('\n', "\r\n") } else { text };
                plan.extend(&file, format!("{mark}{text}"), self.additions.join(", "));
            }
        }
    }

    fn table(&mut self, keys: &[&str]) -> Outcome<&mut dyn TableLike> {
        let wrong = self.wrong_type(&keys.join("."), "table");
        let root: &mut dyn TableLike = self.document.as_table_mut();
        let found = keys.iter().try_fold(root, |table, key| {
            if !table.contains_key(key) {
                let mut inner = Table::new();
                inner.set_implicit(true);
                table.insert(key, inner.into());
            }
            table.get_mut(key)?.as_table_like_mut()
        });
        found.ok_or(wrong)
    }

    fn note(&mut self, what: &str) {
        if self.additions.iter().all(|known| known != what) {
            self.additions.push(what.to_owned());
        }
    }

    fn wrong_type(&self, key: &str, expected: &str) -> Failure {
        Failure::Error(format!("{}: `{key}` is no {expected}", self.folder.join(FILE).display()))
    }
}
