//! A record's id: written, taken from its key or its file, or made of several keys.

use super::{FromFile, TableReader, TopLevel, is_set, name_in};
use crate::check::Extras;
use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::read::Name;
use oracle_schema::model::Type;
use oracle_syntax::{Entry, Tree, names};

impl TableReader<'_> {
    pub fn written_id(&self, record: &Tree, problems: &mut Problems) -> Option<Result<Name, ()>> {
        match self.unique(record, &self.schema.id_keys) {
            Ok(entry) => {
                let entry = entry.filter(|entry| !entry.value.is_null())?;
                // An id merged in by `<<` is reported at the record that merges it, where the fix
                // belongs.
                let span = if entry.merged { record.span } else { entry.value.span };
                Some(name_in(&entry.value, problems).map(|name| Name { span, ..name }).ok_or(()))
            }
            Err(problem) => {
                problems.push(problem);
                Some(Err(()))
            }
        }
    }

    pub fn id(&self, record: &Tree, origin: &FromFile, problems: &mut Problems) -> Option<Name> {
        if let Some((key, span)) = origin.key {
            return self.id_from_key(record, &Tree::quoted(span, key), problems);
        }
        if !self.config.id_parts.is_empty() && !self.is_abstract_with_own_id(record) {
            return self.id_from_parts(record, problems);
        }
        if let Some(written) = self.written_id(record, problems) {
            return written.ok();
        }
        if let Some(path) = origin.path.filter(|_| !self.config.requires_written_id()) {
            return Some(Name { text: self.config.default_id(path).into(), span: record.span });
        }
        let key = &self.schema.id_keys[0];
        let entries = record.entries().unwrap_or_default();
        let top_level = TopLevel { own_keys: &self.own_keys, is_page: true };
        let is_unknown = |entry: &&Entry| {
            self.catalog.field(self.schema.message, &entry.key).is_none() && !top_level.takes(&entry.key)
        };
        let is_misspelt = entries.iter().filter(is_unknown).any(|entry| names::is_near_miss(&entry.key, key));
        if !is_misspelt || self.config.lenient || !self.schema.is_known {
            let problem = Problem::new(Code::MissingField, record.span, format!("this record has no `{key}`"));
            problems.push(
                problem.help(format!(
                    "add `{key}: …`; if this is no record, list its file under `exclude` in oracle.toml"
                )),
            );
        }
        None
    }

    /// Takes the id from the record's key. An `id` field may repeat the key, but may not differ
    /// from it.
    fn id_from_key(&self, record: &Tree, key: &Tree, problems: &mut Problems) -> Option<Name> {
        let id = name_in(key, problems)?;
        let fields = &self.catalog.schema[self.schema.message].fields;
        // A field that holds no text, such as a numeric `id`, is a value like any other.
        let is_plain_field = self.schema.id_field.is_some_and(|field| *fields[field].ty.present() != Type::Text);
        if !is_plain_field
            && let Some(Ok(written)) = self.written_id(record, problems)
            && written.text != id.text
        {
            let message = format!("this id differs from the record's key, {}", quoted(&id.text));
            let problem = Problem::new(Code::DuplicateKey, written.span, message).related(id.span, "the key is here");
            problems.push(problem.help("the table has `keyed = true`, so the key is the id; remove this one"));
        }
        Some(id)
    }

    /// An abstract record may lack the parts of an id, and is then named as in any other table.
    fn is_abstract_with_own_id(&self, record: &Tree) -> bool {
        let ignored = &mut Vec::new();
        is_set(self.meta(record, &["abstract"], ignored), ignored).is_some()
            && (self.joined_parts(record).is_none() || self.meta(record, &["id"], ignored).is_some())
    }

    /// The id that the keys under `id = [..]` make, if there are such keys and the record has them all.
    pub(super) fn joined_parts(&self, record: &Tree) -> Option<String> {
        let parts = self.config.id_parts.iter().map(|key| Some(record.get(&key.value)?.text()?.trim()));
        let parts: Vec<_> = parts.map(|part| part.filter(|part| !part.is_empty())).collect::<Option<_>>()?;
        (!parts.is_empty()).then(|| parts.join("-"))
    }

    fn id_from_parts(&self, record: &Tree, problems: &mut Problems) -> Option<Name> {
        let keys = self.config.id_parts.iter().map(|key| key.value.as_str());
        let Some(text) = self.joined_parts(record) else {
            for key in keys {
                if let Some(value) = record.get(key).filter(|value| !value.is_null() && !value.is_blank()) {
                    name_in(value, problems);
                } else {
                    let message = format!("this record has no `{key}`, which is a part of its id");
                    let problem = Problem::new(Code::MissingField, record.span, message);
                    problems.push(problem.help(format!("add `{key}: …`; the parts of an id are not inherited")));
                }
            }
            return None;
        };
        let is_own_field = self.catalog.field(self.schema.message, "id").is_some_and(|field| {
            Some(field) != self.schema.id_field
                || *self.catalog.schema[self.schema.message].fields[field].ty.present() != Type::Text
        });
        if !is_own_field
            && !keys.clone().any(|key| names::same_name(key, "id"))
            && let Some(Ok(written)) = self.written_id(record, problems)
            && *written.text != text
        {
            let message = format!("this differs from the record's id, {}", quoted(&text));
            let help = format!("the id is made of `{}`; remove this one", keys.collect::<Vec<_>>().join("` and `"));
            problems.push(Problem::new(Code::DuplicateKey, written.span, message).help(help));
        }
        Some(Name { text: text.into(), span: record.span })
    }
}
