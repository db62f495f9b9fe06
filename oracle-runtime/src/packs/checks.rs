//! What must hold between the records of a stack. Each pack was checked when it was made, but not beside the others,
//! and not against this build.

use super::build::{Arena, Drafts, Ids, Scalar, number_at};
use super::names::{Names, is_derived};
use super::report::RecordName;
use super::{PackError, PackErrorKind, graph};
use crate::read::Table;
use alloc::{collections::BTreeMap, format, vec::Vec};
use oracle_schema::format::{INDEX_SIZE, SPAN_SIZE, TAGGED_SIZE};
use oracle_schema::portable::{Game, Kind, Loop, PART_DEPTH_LIMIT, PART_LIMIT, Type, Unique};
use oracle_schema::reload::Lookup;

pub(super) struct Checks<'a> {
    pub game: &'a Game<'a>,
    pub tables: &'a [&'static Table],
    pub names: &'a Names<'a>,
    pub arena: &'a Arena,
    pub drafts: &'a Drafts<'a>,
}

/// A table's number and an index.
type Node = (usize, u32);

/// Records that a row refers to, each with the number of lists that the reference lies in.
type Edges = Vec<(Node, usize)>;

impl<'a> Checks<'a> {
    pub fn run(&self) -> Result<(), PackError> {
        for table in (0..self.tables.len()).filter(|table| !self.drafts[*table].is_empty()) {
            self.keys(table)?;
            for unique in &self.game.tables[table].unique {
                self.unique(table, unique)?;
            }
            self.spawn_tables(table)?;
        }
        for (position, rule) in self.game.loops.iter().enumerate() {
            self.no_loop(rule, position == 0)?;
        }
        Ok(())
    }

    fn refusal(&self, kind: PackErrorKind, (table, index): Node, why: &str) -> PackError {
        let reason = format!("{}: {why}", RecordName(self.tables[table].live.name, self.id((table, index))));
        PackError::new(kind, self.drafts[table].get(&index).map(|draft| draft.pack), reason)
    }

    fn id(&self, (table, index): Node) -> &'a str {
        self.drafts[table].get(&index).map_or_else(|| self.tables[table].baked.id(index).str(0), |draft| draft.id)
    }

    fn row(&self, (table, index): Node) -> &'a [u8] {
        match self.drafts[table].get(&index) {
            Some(draft) => self.arena.bytes(draft.row, self.tables[table].baked.row_size),
            None => self.tables[table].baked.row(index).as_bytes(),
        }
    }

    fn built_row(&self, (table, index): Node) -> Option<&'a [u8]> {
        let built = &self.tables[table].baked;
        (index < built.count()).then(|| built.row(index).as_bytes())
    }

    /// The index of every record of a table.
    fn all(&self, table: usize) -> impl Iterator<Item = u32> {
        let built = self.tables[table].baked.count();
        (0..built).chain(self.drafts[table].range(built..).map(|(index, _)| *index))
    }

    /// The built record that has this key, unless the stack has given it another.
    fn keeps_key(&self, table: usize, key: u64) -> Option<u32> {
        let built = self.tables[table].baked.probe(Lookup::Key, key, &|_| true);
        built.filter(|index| self.drafts[table].get(index).is_none_or(|draft| draft.key.is_none()))
    }

    fn keys(&self, table: usize) -> Result<(), PackError> {
        let mut taken = BTreeMap::new();
        for (&index, draft) in &self.drafts[table] {
            let Some(key) = draft.key.flatten() else { continue };
            if let Some(other) = taken.insert(key, index).or_else(|| self.keeps_key(table, key)) {
                let why = format!("`{}` has the key {} too", self.id((table, other)), key as i64);
                return Err(self.refusal(PackErrorKind::RepeatedKey, (table, index), &why));
            }
        }
        Ok(())
    }

    /// Only a stack that changes the field makes this read the whole table.
    fn unique(&self, table: usize, unique: &Unique) -> Result<(), PackError> {
        let (schema, field) = (&self.game.schema, unique.field);
        let message = schema.tables[table].message;
        let ty = schema.messages[message].fields[field].ty;
        // A row does not tell whether a default was written. Only in an optional does it tell that of a zero.
        let is_unwritten = |value: &Scalar| match &unique.default {
            _ if *value == Scalar::Text("") => true,
            Some((number, text)) => value.sort_key() == (*number, text),
            None => value.is_zero() && schema.present(ty) == ty,
        };
        let value = |row| self.arena.field(self.game, message, row, field).filter(|value| !is_unwritten(value));
        let counted = |index: u32| value(self.row((table, index))).filter(|_| !is_derived(self.id((table, index))));
        let changed = self.drafts[table].keys().filter_map(|index| Some((counted(*index)?, *index)));
        let changed: Vec<_> =
            changed.filter(|(new, index)| self.built_row((table, *index)).and_then(value) != Some(*new)).collect();
        if changed.is_empty() {
            return Ok(());
        }
        let holders: BTreeMap<_, _> = changed.iter().map(|(value, index)| (value.sort_key(), *index)).collect();
        for other in self.all(table) {
            if let Some(index) = counted(other).and_then(|value| holders.get(&value.sort_key()).copied())
                && index != other
            {
                let name = self.game.schema.messages[message].fields[field].member.name;
                let why = format!("`{}` has the same `{name}`", self.id((table, other)));
                return Err(self.refusal(PackErrorKind::RepeatedKey, (table, index), &why));
            }
        }
        Ok(())
    }

    /// A roll relies on the total, and on each entry's range.
    fn spawn_tables(&self, table: usize) -> Result<(), PackError> {
        let Some(fields) = &self.game.tables[table].spawn else { return Ok(()) };
        let (message, size) = (self.game.schema.tables[table].message, self.game.messages[fields.entry].size);
        let number = |message, row, field| self.arena.field(self.game, message, row, field).and_then(Scalar::whole);
        for &index in self.drafts[table].keys() {
            let row = self.row((table, index));
            let (mut total, mut is_sound) = (0, true);
            for entry in self.elements(&row[self.game.messages[message].fields[fields.entries].offset..], size) {
                let [weight, min, max] =
                    [fields.weight, fields.min, fields.max].map(|field| number(fields.entry, entry, field));
                total += weight.unwrap_or(0);
                is_sound &= min <= max;
            }
            if !is_sound || total == 0 || number(message, row, fields.total) != Some(total) {
                return Err(self.refusal(
                    PackErrorKind::MissingValue,
                    (table, index),
                    "nothing can be rolled from its entries",
                ));
            }
        }
        Ok(())
    }

    /// The elements of the list whose span `bytes` start with.
    fn elements(&self, bytes: &[u8], size: usize) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let (arena, start) = (self.arena, number_at(bytes, 0));
        (0..number_at(bytes, 4)).map(move |position| arena.bytes(start + position * size, size))
    }

    /// With `are_parts`, the references are those of composites, which have limits.
    fn no_loop(&self, rule: &Loop, are_parts: bool) -> Result<(), PackError> {
        let edges_of = |table: usize, row: &'a [u8]| {
            let mut edges = Edges::new();
            self.in_message(rule, self.game.schema.tables[table].message, row, 0, &mut edges);
            edges
        };
        let mut roots = Vec::new();
        for table in (0..self.tables.len()).filter(|table| rule.holders[self.game.schema.tables[*table].message]) {
            for node in self.drafts[table].keys().map(|index| (table, *index)) {
                let built = self.built_row(node).map(|row| edges_of(table, row));
                if built.as_ref().map_or(&[][..], Vec::as_slice) == edges_of(table, self.row(node)) {
                    continue;
                }
                if are_parts && built.is_some() {
                    // Any composite may hold this prefab, and grow with it.
                    roots.extend(self.all(table).map(|index| (table, index)));
                    break;
                }
                roots.push(node);
            }
        }
        let (mut sizes, mut too_large) = (BTreeMap::<Node, (usize, usize)>::new(), None);
        let successors = |node: Node| edges_of(node.0, self.row(node)).into_iter().map(|(to, _)| to).collect();
        let measure = |node: Node, parts: &[Node]| {
            if !are_parts || parts.is_empty() || too_large.is_some() {
                return;
            }
            let (mut count, mut depth) = (0usize, 0);
            for (part, level) in edges_of(node.0, self.row(node)) {
                let inner = sizes.get(&part).copied().unwrap_or_default();
                (count, depth) = (count.saturating_add(inner.0 + 1), depth.max(inner.1 + level));
            }
            too_large = (count > PART_LIMIT || depth > PART_DEPTH_LIMIT).then_some(node);
            sizes.insert(node, (count, depth));
        };
        graph::walk(roots, successors, measure).map_err(|node| {
            let name = self.game.schema.messages[rule.message].fields[rule.field].member.name;
            self.refusal(PackErrorKind::Cycle, node, &format!("following `{name}` comes back to it"))
        })?;
        let why = format!("it has more than {PART_LIMIT} parts, or they nest more than {PART_DEPTH_LIMIT} deep");
        too_large.map_or(Ok(()), |node| Err(self.refusal(PackErrorKind::TooLarge, node, &why)))
    }

    fn in_message(&self, rule: &Loop, message: usize, row: &'a [u8], level: usize, edges: &mut Edges) {
        if !rule.holders[message] {
            return;
        }
        let (described, game) = (&self.game.schema.messages[message], self.game);
        let mut in_payload = |tagged: &[u8]| {
            let ty = game.schema.present(described.fields[number_at(tagged, 0)].ty);
            self.in_value(
                rule,
                ty,
                self.arena.bytes(number_at(tagged, INDEX_SIZE), game.storage[ty].size),
                false,
                level,
                edges,
            );
        };
        match described.kind {
            Kind::Union => in_payload(row),
            Kind::Components => self.elements(row, TAGGED_SIZE).for_each(in_payload),
            Kind::Fields => {
                for (position, (field, layout)) in
                    described.fields.iter().zip(&game.messages[message].fields).enumerate()
                {
                    self.in_value(
                        rule,
                        field.ty,
                        &row[layout.offset..],
                        (message, position) == (rule.message, rule.field),
                        level,
                        edges,
                    );
                }
            }
        }
    }

    /// With `is_followed`, the value is of the rule's field.
    fn in_value(&self, rule: &Loop, ty: usize, bytes: &'a [u8], is_followed: bool, level: usize, edges: &mut Edges) {
        let size = |ty: usize| self.game.storage[ty].size;
        let mut inner = |ty, bytes, level| self.in_value(rule, ty, bytes, is_followed, level, edges);
        match self.game.schema.types[ty] {
            Type::Message(message) => self.in_message(rule, message, bytes, level, edges),
            Type::Optional(row) if self.game.storage[ty].is_pointer => {
                if let at @ 1.. = number_at(bytes, 0) {
                    inner(row, self.arena.bytes(at, size(row)), level);
                }
            }
            Type::Optional(value) if bytes[0] != 0 => inner(value, &bytes[1..], level),
            Type::List(element) => {
                self.elements(bytes, size(element)).for_each(|bytes| inner(element, bytes, level + 1))
            }
            Type::Array { element, length } => {
                (0..length).for_each(|at| inner(element, &bytes[at * size(element)..], level))
            }
            Type::Map { key, value } => {
                for entry in self.elements(bytes, size(key) + size(value)) {
                    inner(key, entry, level);
                    inner(value, &entry[size(key)..], level);
                }
            }
            Type::Record(_) if is_followed => edges.extend(self.target(ty, bytes).map(|node| (node, level))),
            _ => {}
        }
    }

    fn target(&self, ty: usize, mut bytes: &'a [u8]) -> Option<Node> {
        let target = self.game.storage[ty].target.as_ref()?;
        if target.is_plain {
            let written = self.arena.scalar(self.game, ty, bytes)?;
            let in_table = |table: usize| match written {
                Scalar::Text(id) => self.names.find(table, id).map(|(index, _)| index),
                _ => {
                    let key = written.whole()? as u64;
                    let given = || {
                        self.drafts[table]
                            .iter()
                            .find(|(_, draft)| draft.key == Some(Some(key)))
                            .map(|(index, _)| *index)
                    };
                    self.keeps_key(table, key).or_else(given)
                }
            };
            return target.tables.iter().find_map(|table| Some((*table, in_table(*table)?)));
        }
        if target.is_weak {
            bytes = (bytes[SPAN_SIZE] != 0).then(|| &bytes[SPAN_SIZE + 1..])?;
        }
        let (arm, at) = if target.tables.len() == 1 { (0, 0) } else { (number_at(bytes, 0), INDEX_SIZE) };
        Some((target.tables[arm], number_at(bytes, at) as u32))
    }
}
