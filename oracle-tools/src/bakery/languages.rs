//! A record's texts with their translations, and changing one of those.

use super::change::{Action, Step, ValueChange};
use super::refusal::{Refusal, impossible};
use super::snapshot::{self, Snapshot};
use crate::coverage;
use oracle_core::locales::Text;
use oracle_core::model::Model;
use oracle_core::resolve::Record;
use oracle_schema::model::TableId;
use serde_json::{Map, Value, json};

/// How many texts that lack a translation are listed.
const MAX_LISTED: usize = 200;

impl Snapshot {
    /// The coverage of each language, and the first texts that some language lacks.
    pub fn languages(&self) -> Result<Value, Refusal> {
        let (model, mut lacking) = (self.partial_model()?, Vec::new());
        let Some(locales) = &model.catalog.config.locales else { return Ok(json!({ "coverage": [], "lacking": [] })) };
        for (table, record, text) in model.all_texts() {
            let tags: Vec<_> = (1..locales.tags.len())
                .filter(|at| text.is_missing(locales, *at))
                .map(|at| &locales.tags[at])
                .collect();
            if !tags.is_empty() && lacking.len() < MAX_LISTED {
                let (table, id) = (model.catalog.table_name(table), &*record.id.text);
                lacking.push(
                    json!({ "table": table, "id": id, "path": text.path, "source": &*text.source, "locales": tags }),
                );
            }
        }
        Ok(json!({ "coverage": coverage::of(model), "lacking": lacking }))
    }
}

fn own_texts<'a>(model: &'a Model, table: TableId, record: &Record) -> impl Iterator<Item = &'a Text> + use<'a> {
    model.tables[table].key(&record.id.text).into_iter().flat_map(|key| model.texts_of(key))
}

/// By path, and then by locale. The source is among those, and a text that is missing is empty.
pub(super) fn texts(model: &Model, table: TableId, record: &Record) -> Value {
    let by_locale = |text: &Text| -> Map<_, _> {
        let own =
            |locale| if locale == 0 { &*text.source } else { text.translation(locale).map_or("", |one| &one.text) };
        model
            .catalog
            .config
            .locale_tags()
            .iter()
            .enumerate()
            .map(|(locale, tag)| (tag.clone(), own(locale).into()))
            .collect()
    };
    own_texts(model, table, record).map(|text| (text.path.clone(), by_locale(text))).collect()
}

/// One translation that a designer has typed.
pub(super) struct Translating<'a> {
    pub text: (TableId, &'a str, &'a Text),
    pub locale: usize,
    pub new: &'a str,
}

impl<'a> Translating<'a> {
    /// The change's path is the text's, and then the locale. Its `was` is as [`texts`] gave it.
    pub fn of(model: &'a Model, change: &'a ValueChange) -> Result<Self, Refusal> {
        let (Some((table, id)), [Step::Key(path), Step::Key(tag)], Action::Set(Value::String(new))) =
            (&change.record, &change.path[..], &change.action)
        else {
            return Err(impossible("a translation is a text for one record, one path and one locale"));
        };
        let table = snapshot::table(model, table)?;
        let record = snapshot::find(model, table, id)?;
        let text = own_texts(model, table, record).find(|text| text.path == *path);
        let locale = model.catalog.config.locales.as_ref().and_then(|all| all.find(tag)).filter(|locale| *locale > 0);
        let (text, locale) =
            text.zip(locale).ok_or_else(|| Refusal::Missing(format!("there is no {}", change.describe())))?;
        if let Some(was) = &change.was {
            let (now, source) = (texts(model, table, record), &model.catalog.config.locale_tags()[0]);
            if let Some(changed) =
                [source, tag].into_iter().find(|tag| was[path][tag] != now[path][tag] && now[path][tag] != *new)
            {
                let message = format!("`{path}` of {id} was changed elsewhere in the meantime, in `{changed}`");
                return Err(Refusal::Conflict(
                    message,
                    json!({ "theirs": now[path][changed], "path": change.path, "was": now }),
                ));
            }
        }
        Ok(Self { text: (table, &record.id.text, text), locale, new })
    }
}
