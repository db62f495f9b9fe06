//! From a name to what it names, and back.

use super::Assistant;
use crate::edit::find_name;
use crate::mentions::{self, Mention};
use crate::outline::{Holder, Site, Slot, Visitor};
use oracle_core::Location;
use oracle_core::files::path;
use oracle_core::model::Model;
use oracle_schema::model::{Field, Reading, Span, TableId, Type};
use oracle_syntax::{Format, frontmatter};
use std::collections::BTreeSet;
use std::ops::Range;

pub enum Definition {
    Place(Location),
    /// An asset, by its path in the project.
    File(String),
}

/// The record that the cursor is on or in.
pub struct Named {
    pub table: TableId,
    pub id: String,
    /// Where the cursor is on its id. A page that is named after its file may have that nowhere.
    pub range: Option<Range<usize>>,
}

impl Assistant<'_> {
    pub fn definition(&self, offset: usize) -> Option<Definition> {
        self.at(offset, |site| match (site.slot, &self.model.catalog.config.assets) {
            (Slot::Value(Type::Text, field), Some(assets)) if field.rules.asset && !site.text.is_empty() => {
                Some(Definition::File(path::typed(&path::join(assets, site.text))))
            }
            _ => self.model.locate(self.declaration(site)?).map(Definition::Place),
        })
    }

    fn declaration(&self, site: &Site) -> Option<Span> {
        let catalog = &*self.model.catalog;
        let of_type = |ty: &Type| match ty.leaf() {
            Type::Message(id) => catalog.schema[*id]
                .only_field()
                .map_or(catalog.schema[*id].span, |only| catalog.schema[*id].span.or(only.span)),
            Type::Enum(id) => catalog.schema[*id].span,
            _ => Span::NONE,
        };
        if let Some(element) = self.elements(site).into_iter().flatten().find(|element| element.id == site.text) {
            return Some(element.span);
        }
        if let Some(key) = Mention::at(site).and_then(|mention| mention.target(self.model)) {
            return Some(self.model.tables.record(key)?.id.span);
        }
        match (site.key.as_ref().and_then(|key| key.member.field), site.slot) {
            // A component is a field that nobody wrote, so its type stands for it.
            (Some(field), _) => Some(field.span.or(of_type(&field.ty))),
            (_, Slot::Value(_, Field { reading: Reading::ComponentName, .. })) => {
                Some(of_type(&catalog.rust.components[catalog.field(catalog.builtin.components, site.text)?].ty))
            }
            // A row or an overlay's page leads to the record that it adds to.
            _ if site.makes_id => Some(self.resolved(site.context.holder?)?.id.span),
            (_, Slot::Value(ty @ Type::Enum(_), _)) => Some(of_type(ty)),
            _ => None,
        }
    }

    /// The record that the name at `offset` stands for, or else the one that is written around it.
    pub fn record_at(&self, offset: usize) -> Option<Named> {
        let on_name = self.at(offset, |site| {
            let (mention, range) = (Mention::at(site), find_name(self.source, site.span.range(), site.text));
            if let Some(key) = mention.and_then(|mention| mention.target(self.model)) {
                return Some(Some(Named {
                    table: key.table(),
                    id: self.model.tables.record(key)?.id.text.to_string(),
                    range,
                }));
            }
            if let Some(table) = mention.and_then(|mention| mention.declared()) {
                return Some(Some(Named { table, id: site.text.to_owned(), range }));
            }
            // On the name of something else, the record around it is not what is meant.
            let is_name = site.slot.reference().is_some() || matches!(site.slot, Slot::Parents) || site.is_element_id();
            is_name.then_some(None)
        });
        on_name.unwrap_or_else(|| self.record_around(offset))
    }

    fn record_around(&self, offset: usize) -> Option<Named> {
        struct Around(usize, Option<Named>);
        impl Visitor for Around {
            fn site(&mut self, _: &Site) {}

            fn record(&mut self, holder: &Holder) {
                let is_inside =
                    holder.is_whole_file || (holder.tree.span.range().start..=holder.tree.end()).contains(&self.0);
                if let Some(id) = holder.id.as_ref().filter(|_| is_inside) {
                    self.1 = Some(Named { table: holder.table, id: id.text.to_string(), range: None });
                }
            }
        }
        // A page's body is for other language servers.
        if let Some(Format::Page(_)) = Format::of(&self.source.path) {
            frontmatter::split(self.file, &self.source.text).ok().filter(|(block, _)| offset <= block.end)?;
        }
        let mut around = Around(offset, None);
        self.outliner.file(self.file, &mut around);
        around.1
    }

    /// If the cursor is on an element's id, the places that name that element, each with whether it declares it.
    pub fn element_references(&self, offset: usize) -> Option<Vec<(Location, bool)>> {
        let (id, declared) = self.at(offset, |site| Some((site.text.to_owned(), self.element_at(site)?)))?;
        let mut found = Vec::new();
        let sources = self.model.sources.iter().filter(|source| source.text.contains(&id));
        for other in sources.filter_map(|source| Assistant::new(self.model, &source.path)) {
            other.outliner.file(other.file, &mut |site: &Site| {
                if site.text == id && other.element_at(site) == Some(declared) {
                    found.extend(self.model.locate(site.span).map(|at| (at, site.span == declared)));
                }
            });
        }
        Some(found)
    }

    /// Where the element is declared that the site names or declares. One whose id is a record's counts as that record.
    fn element_at(&self, site: &Site) -> Option<Span> {
        if site.slot.reference().is_some_and(|reference| reference.list.is_none()) {
            return None;
        }
        match self.elements(site) {
            Some(elements) => elements.into_iter().find(|element| element.id == site.text).map(|element| element.span),
            None => site.is_element_id().then_some(site.span),
        }
    }
}

/// The places that name a record, each with whether it declares the record.
pub fn references(model: &Model, table: TableId, id: &str) -> Vec<(Location, bool)> {
    let Some((key, record)) = model.tables[table].key(id).and_then(|key| Some((key, model.tables.record(key)?))) else {
        return Vec::new();
    };
    let names = model.tables[table].names_of(record);
    let mut spans = BTreeSet::from([(record.id.span, true)]);
    spans.extend(record.top.as_ref().map(|top| (top.id.span, false)));
    mentions::search(model, &Vec::from_iter(names.iter().map(String::as_str)), &mut |mention: Mention| {
        let is_own_row = mention.name == id && mention.declared() == Some(table);
        if mention.span != record.id.span && (is_own_row || mention.target(model) == Some(key)) {
            let name =
                model.sources.of(mention.span).and_then(|source| find_name(source, mention.span.range(), mention.name));
            spans.insert((name.map_or(mention.span, |range| Span::new(mention.span.file, range)), false));
        }
    });
    spans.into_iter().filter_map(|(span, declares)| Some((model.locate(span)?, declares))).collect()
}
