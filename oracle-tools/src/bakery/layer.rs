//! The page that an edit goes to, and what lies under it. In an overlay that is the record itself, as it is without.

use super::snapshot;
use super::subject::Subject;
use oracle_core::model::Model;
use oracle_core::resolve::{self, Record};
use oracle_core::value::Node;
use oracle_schema::model::TableId;

pub(super) struct Layer<'a> {
    /// The record, with the id's place and the written values of that page.
    pub record: Record,
    /// False if the overlay has no page for the record yet.
    pub has_page: bool,
    /// The values that the page is laid over, lowest first.
    pub parents: Vec<&'a Node>,
    is_in_overlay: bool,
}

impl<'a> Layer<'a> {
    /// `below` is the content without the overlay that is being edited.
    pub fn of(model: &'a Model, below: Option<&'a Model>, table: TableId, record: &'a Record) -> Self {
        let Some(lower) = below.and_then(|below| snapshot::find(below, table, &record.id.text).ok()) else {
            let parents = snapshot::parents(model, table, record).map(|parent| &parent.value).collect();
            return Self { record: record.clone(), has_page: true, parents, is_in_overlay: false };
        };
        let top = record.top.as_deref().filter(|top| top.layer == model.catalog.config.overlays.len());
        let own = match top {
            Some(top) => {
                Record { id: top.id.clone(), is_keyed: top.is_keyed, written: top.value.clone(), ..record.clone() }
            }
            None => Record { written: Node::empty_message(), ..record.clone() },
        };
        Self { record: own, has_page: top.is_some(), parents: vec![&lower.value], is_in_overlay: true }
    }

    /// The values that show where the page writes none.
    pub fn inherited(&self, subject: &Subject, table: TableId) -> Node {
        let (catalog, mut inherited) = (&subject.model.catalog, Node::empty_message());
        for parent in &self.parents {
            resolve::merge(catalog, &subject.ty, &mut inherited, parent);
        }
        let fields = &catalog.schema[catalog.tables[table.0].message].fields;
        inherited.fields_mut().retain(|field, _| self.is_in_overlay || fields[field].inherited);
        inherited
    }
}
