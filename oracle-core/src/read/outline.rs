//! The records of a file as untyped trees, for the tools that work on their text. Drafts are among them.

use super::record::{FromFile, TableReader};
use super::{Name, Reader, discover, keyed_entries, select};
use crate::source::Sources;
use oracle_schema::model::TableId;
use oracle_syntax::{Document, Kind, Tree};

/// One record in a page, a list, a mapping or a sheet.
pub struct Outline<'t> {
    pub table: TableId,
    /// None if it has none that can be read.
    pub id: Option<Name>,
    /// Whether the id stands outside `tree`: as the record's key in a mapping, or in a sheet's `by` column.
    pub has_outer_id: bool,
    /// Whether the file holds nothing else, so that its name can be the record's id.
    pub is_whole_file: bool,
    /// After `ignore` and `rename`.
    pub tree: &'t Tree<'t>,
}

impl Reader<'_> {
    /// Visits the records of a page, or of a YAML or JSON file.
    pub fn outline(&self, path: &str, document: &Document, visit: &mut dyn FnMut(Outline)) {
        let (config, tree) = (&self.catalog.config, &document.tree);
        let Some(layer) = config.layer_of(path) else { return };
        let is_page = document.body.is_some();
        for table in discover::tables_of(config, layer, path) {
            let reader = &self.tables[layer][table.0];
            match &tree.kind {
                Kind::List(pages) if !is_page => {
                    for page in pages.iter() {
                        in_page(reader, page, &FromFile::NOTHING, visit);
                    }
                }
                Kind::Map(_) if !is_page && reader.config.keyed && reader.config.under.is_none() => {
                    for entry in keyed_entries(tree) {
                        in_page(reader, &entry.value, &FromFile::keyed(entry), visit);
                    }
                }
                _ => in_page(reader, tree, &FromFile::whole(path, document.body.as_ref()), visit),
            }
        }
    }

    /// Visits the rows of a sheet, each as the record that it makes or adds to.
    pub fn outline_sheet(&self, sources: &Sources, file: u32, visit: &mut dyn FnMut(Outline)) {
        for (table, sheet) in self.sheets_in(sources, file) {
            let reader = &self.tables[0][table.0];
            for row in sheet.rows(&mut Vec::new()) {
                match sheet.row_as_record(row) {
                    Some((tree, None)) if select::of_row(reader.config, &tree).is_some() => {
                        record(reader, &tree, &FromFile::NOTHING, visit);
                    }
                    Some((tree, id @ Some(_))) => {
                        let tree = reader.reshaped(&tree);
                        visit(Outline { table, id, has_outer_id: true, is_whole_file: false, tree: &tree });
                    }
                    _ => {}
                }
            }
        }
    }
}

fn in_page(reader: &TableReader, page: &Tree, origin: &FromFile, visit: &mut dyn FnMut(Outline)) {
    let held = reader.config.under.as_ref().map_or(Some(page), |key| page.get(key));
    if let Some(held) = held.filter(|_| select::refusal(reader.config, page).is_none()) {
        select::each_held(reader.config, held, origin, |tree, origin| record(reader, tree, origin, visit));
    }
}

fn record(reader: &TableReader, tree: &Tree, origin: &FromFile, visit: &mut dyn FnMut(Outline)) {
    let tree = reader.reshaped(tree);
    if tree.entries().is_some() {
        let id = reader.id(&tree, origin, &mut Vec::new());
        let (has_outer_id, is_whole_file) = (origin.key.is_some(), origin.path.is_some());
        visit(Outline { table: reader.table, id, has_outer_id, is_whole_file, tree: &tree });
    }
}
