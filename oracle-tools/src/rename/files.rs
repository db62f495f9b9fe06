//! Moving the files that are named after a renamed record.

use super::ids::Ids;
use crate::edit::Edits;
use crate::mentions::{self, Mention, Mentions};
use crate::outline::Holder;
use oracle_core::config::MAPS;
use oracle_core::files::{Files, path};
use oracle_core::model::Model;
use oracle_core::read::discover;
use oracle_schema::model::TableId;

/// A record whose id need not be written: one that is alone in its file, or a variant.
pub(super) struct Page {
    pub table: TableId,
    pub id: String,
    pub file: u32,
    writes_id: bool,
}

struct Pages<'a>(&'a Model, &'a Ids, Vec<Page>);

impl Mentions for Pages<'_> {
    fn mention(&mut self, _: Mention) {}

    fn record(&mut self, holder: &Holder) {
        let Self(model, ids, pages) = self;
        // A variant that is renamed without its owner can no longer be named after that.
        if let Some((id, owner)) = holder.id.as_ref().zip(holder.owner.as_ref())
            && holder.is_named_by_number()
            && ids.get(holder.table, &id.text).is_some()
            && ids.get(holder.table, &owner.text).is_none()
        {
            pages.push(Page { table: holder.table, id: id.text.to_string(), file: id.span.file, writes_id: false });
        }
        if let Some(id) =
            holder.id.as_ref().filter(|id| holder.is_whole_file && ids.get(holder.table, &id.text).is_some())
        {
            let mut keys = model.catalog.tables[holder.table.0].id_keys.iter();
            let writes_id = keys.any(|key| holder.tree.get(key).is_some_and(|id| !id.is_null()))
                || !model.catalog.config.tables[holder.table.0].id_parts.is_empty()
                    && holder.tree.get("abstract").is_none();
            pages.push(Page { table: holder.table, id: id.text.to_string(), file: id.span.file, writes_id });
        }
    }
}

/// Moves the files, and gives the pages that keep their names and so must be given an id.
pub(super) fn follow(model: &Model, files: &dyn Files, ids: &Ids, may_move: bool, edits: &mut Edits) -> Vec<Page> {
    let mut found = Pages(model, ids, Vec::new());
    mentions::search(model, &ids.words(), &mut found);
    for map in model.tables[MAPS].records().filter(|map| ids.get(MAPS, &map.id.text).is_some()) {
        for id in [&map.id].into_iter().chain(map.top.as_ref().map(|top| &top.id)) {
            found.2.push(Page { table: MAPS, id: id.text.to_string(), file: id.span.file, writes_id: false });
        }
    }

    let mut without_id = Vec::new();
    for page in found.2 {
        let (source, new) = (&model.sources[page.file], ids.get(page.table, &page.id).unwrap_or_default());
        match new_path(model, files, &page, new).filter(|_| may_move) {
            Some(path) => edits.file(&model.catalog.config, source).moved_to = Some(path),
            None if page.writes_id => {}
            None => without_id.push(page),
        }
    }
    without_id
}

/// The path that gives the page the id `new`. None if it is not named after its id, or cannot have that name.
fn new_path(model: &Model, files: &dyn Files, page: &Page, new: &str) -> Option<String> {
    let (config, old) = (&model.catalog.config, &model.sources[page.file].path);
    let layer = config.layer_of(old)?;
    let table = &config.tables_in(layer)[page.table.0];
    // An `index` page stays in its folder, since its images and other pages are there.
    let (stem, extension) = old.rsplit_once('.')?;
    let folder = stem.strip_suffix(&page.id).filter(|_| table.default_id(old) == page.id)?;
    let path = format!("{folder}{new}.{extension}");

    let is_portable = |name: &str| {
        !name.is_empty() && !discover::is_hidden(name) && !name.contains(['\\', ':', '*', '?', '"', '<', '>', '|'])
    };
    let is_read_alike = table.default_id(&path) == new
        && config.layer_of(&path) == Some(layer)
        && discover::tables_of(config, layer, &path) == discover::tables_of(config, layer, old);
    let is_free = files.kind(&path).is_none() && !files.is_link(old) && path::file_name(&path).len() <= 255;
    (new.split('/').all(is_portable) && is_read_alike && is_free).then_some(path)
}
