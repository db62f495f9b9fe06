//! The contexts in PO files, which are `table/id/path`.

use super::ids::Ids;
use crate::edit::Edits;
use crate::mentions::{Mention, Role};
use crate::outline::Slot;
use oracle_core::model::Model;
use oracle_schema::model::Span;
use oracle_syntax::po;

pub(super) fn follow(model: &Model, ids: &Ids, edits: &mut Edits) {
    for source in model.texts.files.iter().filter_map(|file| model.sources.by_path(&file.path)) {
        for entry in po::parse(0, &source.text).unwrap_or_default() {
            let Some(message) = &entry.message else { continue };
            let Some(new) = message.context.as_deref().and_then(|context| renamed(model, ids, context)) else {
                continue;
            };
            let start = entry.range.start + entry.comments.len();
            let lines = &source.text[start..entry.msgid.start];
            // The quotes may hold escapes, or be wrapped over several lines.
            let Some((first, last)) = lines.find('"').zip(lines.rfind('"')) else { continue };
            let mut written = String::new();
            po::write(&mut written, "", "", &new);
            edits.file(&model.catalog.config, source).add((start + first..start + last + 1, written.trim().to_owned()));
        }
    }
}

/// The context after the rename, if that changes it. A path has an id in it where a list or a map is keyed by references.
fn renamed(model: &Model, ids: &Ids, context: &str) -> Option<String> {
    let catalog = &*model.catalog;
    let (name, rest) = context.split_once('/')?;
    let (table, (id, path)) = (catalog.config.table(name)?, rest.rsplit_once('/')?);
    let (mut slot, mut steps) = (Slot::Record(table, catalog.tables[table.0].message), Vec::new());
    for step in path.split('.') {
        let key = step.replace("%2F", "/").replace("%25", "%");
        let member = slot.member(catalog, &key, true);
        let mention =
            |reference| Mention { span: Span::NONE, name: &key, role: Role::Reference(reference), id_of: None };
        let new = member.key.reference().and_then(|reference| ids.for_mention(model, &mention(reference)));
        steps.push(new.map_or(step.to_owned(), |new| new.replace('%', "%25").replace('/', "%2F")));
        slot = member.value;
    }
    let id = ids.with_made_rows(model, table, id).unwrap_or_else(|| id.to_owned());
    Some(format!("{name}/{id}/{}", steps.join("."))).filter(|new| new != context)
}
