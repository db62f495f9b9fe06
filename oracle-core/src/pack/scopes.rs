//! The lists whose elements are referred to. A reference holds its element's offset in the pool, and may lie inside
//! that list, so the list's place is set aside before anything in its message is packed.

use super::digest;
use crate::model::Model;
use crate::value::{ElementId, ListMemo, Node};
use foldhash::HashMap;
use oracle_schema::format::Fingerprint;
use oracle_schema::layout::Layout;
use oracle_schema::model::{ListField, MessageId};

#[derive(Default)]
pub(super) struct Scopes<'a> {
    lists: Vec<List<'a>>,
    /// The lists of the messages that are being packed, outermost first, as positions in `lists`.
    open: Vec<usize>,
    /// By [`List::key`] and the field, so that records with equal lists share them.
    known: HashMap<(u64, usize), usize>,
    digests: ListMemo<u64>,
}

pub(super) struct List<'a> {
    message: MessageId,
    field: usize,
    /// A hash of this list and of all that its elements can refer to.
    key: u64,
    pub offset: usize,
    element_size: usize,
    positions: HashMap<ElementId<'a>, usize>,
    pub is_written: bool,
}

impl<'a> Scopes<'a> {
    /// Opens the lists of `node`, which is a `message`, and returns what to give to [`leave`](Self::leave).
    pub fn enter(
        &mut self,
        model: &Model,
        layout: &Layout,
        pool: &mut Vec<u8>,
        message: MessageId,
        node: &'a Node,
    ) -> usize {
        let (catalog, depth) = (&*model.catalog, self.open.len());
        let (owner, offsets) = (&catalog.schema[message], &layout.row(message).offsets);
        let targets = catalog.structure.targets.iter().filter(|(id, _)| *id == message && !owner.is_rust());
        let fields = targets.map(|(_, field)| *field).filter(|field| offsets[*field].is_some());
        if fields.clone().next().is_none() {
            return depth;
        }
        let mut key = Fingerprint::of(&owner.name).number(self.key());
        for field in fields.clone() {
            let digest = |list| digest::of_value(model, layout.group(), &self.digests, &owner.fields[field].ty, list);
            key = key.number(node.get(field).map_or(0, digest));
        }
        for field in fields {
            let position = *self.known.entry((key.finish(), field)).or_insert_with(|| {
                let (described, elements) = (&owner.fields[field], node.list_of(field));
                let (offset, element_size) = (pool.len(), layout.size_of(described.ty.leaf()));
                pool.resize(offset + element_size * elements.len(), 0);
                let id = |element: &'a Node| element.get(described.rules.id.as_ref()?.position)?.as_element_id();
                let positions = elements.iter().zip(0..).filter_map(|(one, at)| Some((id(one)?, at))).collect();
                let key = key.finish();
                self.lists.push(List { message, field, key, offset, element_size, positions, is_written: false });
                self.lists.len() - 1
            });
            self.open.push(position);
        }
        depth
    }

    pub fn leave(&mut self, depth: usize) {
        self.open.truncate(depth);
    }

    /// Equal values pack to equal bytes wherever this is the same.
    pub fn key(&self) -> u64 {
        self.open.last().map_or(0, |list| self.lists[*list].key)
    }

    /// The innermost open list that is this field.
    pub fn list(&mut self, message: MessageId, field: usize) -> Option<&mut List<'a>> {
        let is_wanted = |at: &&usize| (self.lists[**at].message, self.lists[**at].field) == (message, field);
        let position = *self.open.iter().rfind(is_wanted)?;
        Some(&mut self.lists[position])
    }

    /// The offset and the position of the element that `name` names.
    pub fn element(&mut self, list: &ListField, name: &'a Node) -> Option<(usize, usize)> {
        let list = self.list(list.message, list.position)?;
        let position = *list.positions.get(&name.as_element_id()?)?;
        Some((list.offset + position * list.element_size, position))
    }
}
