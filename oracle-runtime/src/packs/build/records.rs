//! Lays a portable record over a draft, one unit at a time.

use super::matching::{Match, changed_type};
use super::messages::Components;
use super::{Builder, Built, Draft, Fault, damaged};
use crate::packs::PackErrorKind;
use alloc::{borrow::ToOwned, format, rc::Rc, vec::Vec};
use oracle_schema::portable::{FieldLayout, Kind, Record, Type, Unit};

/// What has become of a top-level field.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Untouched,
    Written { has_value: bool },
    Skipped,
}

/// Lists that each record needs anew, kept so that none allocates.
#[derive(Default)]
pub(crate) struct Scratch<'a> {
    outcomes: Vec<Outcome>,
    /// The row as it was before the current unit.
    before: Vec<u8>,
    /// The units that the last record set.
    pub set: Vec<&'a str>,
}

impl<'a> Builder<'a> {
    /// `from` is the source's message for the record, and `table` the game's table.
    pub fn record<'r: 'a>(
        &mut self,
        draft: &mut Draft<'r>,
        from: usize,
        table: usize,
        record: &Record<'r>,
        scratch: &mut Scratch<'a>,
    ) -> Built {
        let message = self.game.schema.tables[table].message;
        let (matched, layout) = (self.matching(from, message)?, &self.game.messages[message]);
        let (Scratch { outcomes, before, set }, mut components) = (scratch, None);
        outcomes.clear();
        outcomes.resize(layout.fields.len(), Outcome::Untouched);
        set.clear();
        for unit in &record.units {
            self.arena.charge(size_of::<Unit>())?;
            self.arena.bytes(draft.row, layout.size).clone_into(before);
            let written = match *unit {
                Unit::Fields(ref values) => self.fields_unit(draft, &matched, values, outcomes, set),
                Unit::Component { field, component, value } => {
                    let (own, kinds) = self.components_field(&matched, field, outcomes)?;
                    let offset = layout.fields[own].offset;
                    let (_, all): &mut (_, Components) = components.get_or_insert_with(|| {
                        (offset, if record.is_whole { Vec::new() } else { self.components(draft.row + offset) })
                    });
                    let name = kinds.fields.get(component).copied().flatten();
                    self.component(all, &kinds, component, value).map(|()| {
                        set.extend(name.map(|name| self.game.schema.messages[kinds.to].fields[name].member.name));
                    })
                }
            };
            if let Err(Fault::Skip(why)) = written {
                self.arena.put(draft.row, before);
                self.skip(self.about_field(&why))?;
                self.path.clear();
                self.pending.clear();
            } else {
                written?;
            }
        }
        if let Some((offset, all)) = components {
            self.put_components(draft.row + offset, &all)?;
        }
        self.rest(draft, &matched, record.is_whole, outcomes)?;
        if let Some(key) = self.game.tables[table].key
            && let Outcome::Written { has_value } = outcomes[key]
        {
            let value = self.arena.field(self.game, message, self.arena.bytes(draft.row, layout.size), key);
            draft.key = Some(value.and_then(|key| key.whole()).filter(|_| has_value).map(|key| key as u64));
        }
        self.arena.charge(record.aliases.len() * size_of::<&str>())?;
        draft.aliases.extend(&record.aliases);
        draft.owns_pool_key = record.owns_pool_key.unwrap_or(draft.owns_pool_key && !record.is_whole);
        draft.is_filled = true;
        Ok(())
    }

    fn fields_unit(
        &mut self,
        draft: &Draft,
        matched: &Match,
        values: &[(usize, Option<&'a [u8]>)],
        outcomes: &mut [Outcome],
        set: &mut Vec<&'a str>,
    ) -> Built {
        let is_sorted = values.is_sorted_by(|(a, _), (b, _)| a < b);
        if !is_sorted || values.last().is_some_and(|(last, _)| *last >= matched.fields.len()) {
            return Err(damaged());
        }
        let layouts = &self.game.messages[matched.to].fields;
        let own = || values.iter().filter_map(|(field, value)| Some((matched.fields[*field]?, value.is_some())));
        for (field, _) in own() {
            if core::mem::replace(&mut outcomes[field], Outcome::Skipped) != Outcome::Untouched {
                return Err(damaged());
            }
        }
        for &(field, value) in values {
            self.field(draft.row, matched, field, value, draft.is_filled)?;
        }
        self.close(0, draft.row, matched.to)?;
        for (field, has_value) in own() {
            outcomes[field] = Outcome::Written { has_value };
            if set.last() != Some(&layouts[field].unit) {
                set.push(layouts[field].unit);
            }
        }
        Ok(())
    }

    /// The game's field for the source's `field` of components, and how their components match.
    fn components_field(
        &mut self,
        matched: &Match,
        field: usize,
        outcomes: &mut [Outcome],
    ) -> Built<(usize, Rc<Match>)> {
        let own = matched.fields.get(field).copied().flatten().ok_or_else(damaged)?;
        let (old, new) = (self.source.schema, &self.game.schema);
        match (
            &old.types[old.messages[matched.from].fields[field].ty],
            &new.types[new.messages[matched.to].fields[own].ty],
        ) {
            (&Type::Message(from), &Type::Message(to)) if new.messages[to].kind == Kind::Components => {
                outcomes[own] = Outcome::Written { has_value: true };
                Ok((own, self.matching(from, to)?))
            }
            _ => Err(changed_type()),
        }
    }

    /// Sees to the fields that no unit has written.
    fn rest(&mut self, draft: &Draft, matched: &Match, is_whole: bool, outcomes: &mut [Outcome]) -> Built {
        let layouts = &self.game.messages[matched.to].fields;
        for (own, layout) in layouts.iter().enumerate() {
            let is_written = |(other, outcome): (&FieldLayout, &Outcome)| {
                other.is_target && other.unit == layout.unit && matches!(outcome, &Outcome::Written { .. })
            };
            match outcomes[own] {
                Outcome::Written { .. } => {}
                Outcome::Untouched if is_whole && matched.is_known[own] => {
                    self.own_field(draft.row, matched.to, own, None, false)?;
                    outcomes[own] = Outcome::Written { has_value: false };
                }
                _ if !draft.is_filled => self.default(draft.row, matched.to, own)?,
                _ if layout.is_joined
                    && layouts.iter().zip(&*outcomes).any(is_written)
                    && self.arena.bytes(draft.row + layout.offset, layout.size).iter().any(|byte| *byte != 0) =>
                {
                    let why = format!("changes only a part of `{}`, which belong together in this game", layout.unit);
                    return Err(Fault::Refuse(PackErrorKind::MissingValue, why));
                }
                _ => {}
            }
        }
        self.close(0, draft.row, matched.to)?;
        if self.pending.is_empty() { Ok(()) } else { Err(damaged()) }
    }
}
