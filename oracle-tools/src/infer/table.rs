//! One inferred table, and its lines in oracle.toml.

use super::id::IdSource;
use super::identity::Identity;
use super::link::Link;
use super::naming::Names;
use super::rows::Rows;
use super::shape::{Field, Remark};
use super::survey::Folder;
use super::{Excluded, Inferred, column, proto};
use oracle_core::config::SheetConfig;
use oracle_core::diagnostic::quoted;
use oracle_core::files::path;
use std::fmt::Write;
use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

pub(super) struct Table<'a> {
    pub names: &'a Names,
    pub proto: String,
    folder: &'a Folder,
    records: usize,
    notes: Vec<String>,
    /// Keys of the table, each with its value in TOML.
    settings: Vec<(&'static str, String)>,
    excluded: Excluded,
    /// Key paths, each with the reason.
    ignored: Vec<(String, String)>,
    renames: Vec<(String, String)>,
    links: Vec<(String, Link)>,
}

impl<'a> Table<'a> {
    pub fn new(
        folder: &'a Folder,
        names: &'a Names,
        rows: &Rows,
        identity: &Identity,
        (mut fields, remarks): (Vec<Field>, Vec<Remark>),
        excluded: &Excluded,
    ) -> Self {
        let mut excluded = excluded.clone();
        excluded.extend(rows.left_out.clone());
        let (mut notes, mut ignored, mut renames) =
            ([&rows.notes[..], &identity.notes].concat(), Vec::new(), Vec::new());
        for remark in remarks {
            match remark {
                Remark::Note(note) => notes.push(note),
                Remark::Ignore { path, reason } => ignored.push((path, reason)),
                Remark::Rename { from, to } => renames.push((from, to)),
            }
        }
        let id = if let IdSource::Key(key) = identity.source { Some(key) } else { None };
        let id_from = identity.needs_paths(rows).then_some("path");
        let renamed = |key| renames.iter().find(|(from, _)| from == key).map_or(key, |(_, to)| to.as_str());
        let settings = [("under", rows.under), ("id", id), ("id_from", id_from), ("key", identity.key.map(renamed))];
        let mut settings: Vec<_> = settings.into_iter().filter_map(|(key, value)| Some((key, text(value?)))).collect();
        if let Some(parts @ [_, ..]) = folder.id_parts.get().map(Vec::as_slice) {
            fields.retain(|field| field.name.name != "id");
            settings.push(("id", format!("[{}]", parts.iter().map(|part| text(part)).collect::<Vec<_>>().join(", "))));
        }
        if rows.is_keyed {
            notes.push("The keys of each YAML or JSON file are taken as the ids of its records.".to_owned());
            settings.push(("keyed", "true".to_owned()));
        }
        if !identity.has_distinct_constants() {
            notes.push("There are no constants, since some ids would have the same one.".to_owned());
            settings.push(("constants", "false".to_owned()));
        }
        let (proto, links) = proto::file(&names.message, fields);
        let records = identity.concrete_ids().count();
        Self { names, proto, folder, records, notes, settings, excluded, ignored, renames, links }
    }

    pub fn finish(self, content: &str) -> Inferred {
        let files = self.excluded.iter().map(|(file, reason)| format!("{} is excluded: {reason}", quoted(file)));
        let keys = self.ignored.iter().map(|(path, reason)| format!("{} is ignored: {reason}", quoted(path)));
        Inferred {
            table: self.names.table.clone(),
            records: self.records,
            proto_file: self.names.proto_file.clone(),
            config: self.config(content, &|_| true),
            losses: keys.chain(files).collect(),
            obstacle: self.names.obstacle.clone(),
            proto: self.proto,
        }
    }

    /// References are left out unless the project `has_table` for each of theirs.
    pub fn config(&self, content: &str, has_table: &dyn Fn(&str) -> bool) -> String {
        let mut lines: String = self.notes.iter().map(|note| comment(note) + "\n").collect();
        _ = writeln!(lines, "[tables.{}]\nmessage = {}", self.names.table, text(&self.names.message));
        match &self.folder.sheet {
            Some(SheetConfig { file, sheet: Some(name), .. }) => {
                _ = writeln!(lines, "sheets = [{{ file = {}, sheet = {} }}]", text(file), text(name))
            }
            Some(sheet) => _ = writeln!(lines, "sheets = [{}]", text(&sheet.file)),
            None if self.folder.path == path::join(content, &self.names.table) => {}
            None => _ = writeln!(lines, "files = [{}]", text(&path::join(&pattern(&self.folder.path), "**"))),
        }
        for (key, value) in &self.settings {
            _ = writeln!(lines, "{key} = {value}");
        }
        lines += &explained("exclude", self.excluded.iter().map(|(file, reason)| (pattern(file), reason)));
        lines += &explained("ignore", self.ignored.iter().map(|(path, reason)| (path.clone(), reason)));
        if !self.renames.is_empty() {
            _ = writeln!(lines, "\n[tables.{}.rename]", self.names.table);
            for (from, to) in &self.renames {
                _ = writeln!(lines, "{} = {}", from.to_toml_key(), text(to));
            }
        }
        for (field, link) in self.links.iter().filter(|(_, link)| link.tables.iter().all(|table| has_table(table))) {
            let tables: Vec<_> = link.tables.iter().map(|table| text(table)).collect();
            let rule = format!("[fields.{}]\nref = [{}]", text(field), tables.join(", "));
            if link.dangling.is_empty() {
                _ = writeln!(lines, "\n{rule}");
                continue;
            }
            let dangling = column::listed(link.dangling.iter().map(String::as_str));
            let note =
                format!("Likely a reference, but these name no record: {dangling}. With `weak`, they are warnings.");
            _ = writeln!(lines, "\n{}\n# {}\n# weak = true", comment(&note), rule.replace('\n', "\n# "));
        }
        lines
    }
}

pub(super) fn text(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

fn comment(text: &str) -> String {
    format!("# {}", text.replace(char::is_control, " "))
}

/// A list with a reason beside each entry, or nothing if there is none.
fn explained<'a>(key: &str, entries: impl Iterator<Item = (String, &'a String)>) -> String {
    let entries: String = entries.map(|(entry, reason)| format!("  {}, {}\n", text(&entry), comment(reason))).collect();
    if entries.is_empty() { entries } else { format!("{key} = [\n{entries}]\n") }
}

/// A pattern that matches `path` as it is spelled. A backslash would be taken for a separator.
fn pattern(path: &str) -> String {
    if path.contains(['*', '?', '[', '{', '\\']) { globset::escape(path).replace('\\', "?") } else { path.to_owned() }
}
