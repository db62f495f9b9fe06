//! The elements that an id at some site can name: those in the text, and those that the record inherits.

use super::Assistant;
use crate::outline::{Site, Slot};
use oracle_core::json::Json;
use oracle_schema::model::{Field, Span};
use oracle_syntax::{Kind, Tree};
use serde_json::Value;

pub(super) struct Element {
    pub id: String,
    pub span: Span,
    /// Its longest other text, such as a line of dialogue.
    pub summary: String,
}

impl Assistant<'_> {
    /// None unless the site names an element: as a reference, or under `$remove` or `$patch`.
    pub(super) fn elements(&self, site: &Site) -> Option<Vec<Element>> {
        let (catalog, mut elements) = (&*self.model.catalog, Vec::new());
        let (id, pointer) = match site.slot.reference().and_then(|reference| reference.list.as_ref()) {
            Some(list) => {
                let scope = site.context.scopes.iter().rfind(|scope| scope.message == list.message)?;
                let field = &catalog.schema[list.message].fields[list.position];
                let id = Slot::Value(&field.ty, field).element_id(catalog)?;
                let entries = scope.tree.entries().unwrap_or_default().iter();
                for entry in entries.filter(|entry| catalog.field(list.message, &entry.key) == Some(list.position)) {
                    let added = entry.value.entries().into_iter().flatten().find(|operator| operator.key == "$add");
                    let written = added.map_or(&entry.value, |added| &added.value).elements();
                    elements.extend(written.iter().filter_map(|element| in_text(element, id)));
                    if matches!(entry.value.kind, Kind::List(_)) {
                        return Some(elements);
                    }
                }
                (id, scope.pointer.as_ref().map(|pointer| format!("{pointer}/{}", field.json_name)))
            }
            None => {
                let list = site.context.list.as_ref().filter(|list| list.names_inherited && site.is_element_id())?;
                (list.id, list.pointer.clone())
            }
        };
        if let Some((holder, pointer)) = site.context.holder.zip(pointer) {
            // In an overlay, the record itself has what is below.
            let sources = self.parents(holder).into_iter().chain(self.resolved(holder));
            for element in sources.flat_map(|record| in_record(&self.exported(holder, record), &pointer, id)) {
                if elements.iter().all(|known| known.id != element.id) {
                    elements.push(element);
                }
            }
        }
        Some(elements)
    }
}

fn in_text(element: &Tree, id: &Field) -> Option<Element> {
    let name = element.get(&id.name)?;
    let others = element.entries()?.iter().filter(|entry| entry.value.span != name.span);
    let summary = others.filter_map(|entry| entry.value.text()).max_by_key(|text| text.len()).unwrap_or_default();
    Some(Element { id: name.text()?.to_owned(), span: name.span, summary: summary.to_owned() })
}

fn in_record(record: &Json, pointer: &str, id: &Field) -> Vec<Element> {
    let (value, mut elements) = (record.to_value(), Vec::new());
    for (position, element) in value.pointer(pointer).and_then(Value::as_array).into_iter().flatten().enumerate() {
        let Some(name) = element.get(&id.json_name) else { continue };
        let others = element.as_object().into_iter().flatten().filter(|(key, _)| **key != id.json_name);
        let summary = others.filter_map(|(_, value)| value.as_str()).max_by_key(|text| text.len());
        elements.push(Element {
            id: name.as_str().map_or_else(|| name.to_string(), str::to_owned),
            span: record.span_at(&format!("{pointer}/{position}/{}", id.json_name)),
            summary: summary.unwrap_or_default().to_owned(),
        });
    }
    elements
}
