//! Writes numbers, texts and collections.

use super::matching::changed_type;
use super::{Builder, Built, Fault, Types, damaged, take, take_count};
use crate::packs::PackErrorKind;
use alloc::{format, string::String, vec::Vec};
use core::fmt::Display;
use oracle_schema::format::{DYNAMIC_SIZE, SPAN_SIZE, dynamic};
use oracle_schema::portable::{Bound, MAX_DEPTH, Storage, Type};
use oracle_schema::translated;

pub(super) fn out_of_range(value: impl Display) -> Fault {
    Fault::Skip(format!("is {value}, which this game does not allow"))
}

impl<'a> Builder<'a> {
    /// Writes the value that `bytes` start with. With `has_base`, a valid value lies at `at`, and gives the fields that the
    /// source does not know. Without, the bytes there are zero.
    pub(super) fn value(&mut self, at: usize, types: Types, bytes: &mut &'a [u8], has_base: bool) -> Built {
        let (storage, own) = (&self.game.storage[types.to], &self.game.schema.types[types.to]);
        match (&self.source.schema.types[types.from], own) {
            (&Type::Optional(from), _) => match take(bytes)? {
                true => self.nested(|builder| builder.value(at, Types { from, ..types }, bytes, has_base))?,
                false => self.zero(at, types.to)?,
            },
            (_, &Type::Optional(to)) => self.present(at, Types { to, ..types }, storage, bytes, has_base)?,
            (Type::Bool, Type::Bool) => self.arena.put(at, &[take::<bool>(bytes)?.into()]),
            (old, &Type::Int { is_signed, .. }) if old == own => self.whole(at, storage, is_signed, take(bytes)?)?,
            (Type::F32, Type::F32) => {
                let real: f32 = take(bytes)?;
                check_bounds(storage, real.into(), |bound| (bound as f32).into())?;
                self.arena.put(at, &real.to_le_bytes());
            }
            (Type::F64, Type::F64) => {
                let real: f64 = take(bytes)?;
                check_bounds(storage, real, |bound| bound)?;
                self.arena.put(at, &real.to_le_bytes());
            }
            (Type::Text, Type::Text | Type::Localized) => self.arena.put_text(at, take(bytes)?)?,
            (Type::Localized, Type::Text | Type::Localized) => self.localized(at, *own == Type::Localized, bytes)?,
            (Type::Bytes, Type::Bytes) => {
                let value: &[u8] = take(bytes)?;
                let start = self.arena.append(value)?;
                self.arena.put_pair(at, start, value.len());
            }
            (Type::Timestamp, Type::Timestamp) | (Type::Duration, Type::Duration) => {
                self.time(at, storage, take(bytes)?)?
            }
            (Type::Dynamic, Type::Dynamic) => self.dynamic(at, bytes)?,
            (&Type::Enum(from), &Type::Enum(to)) => self.arena.put_number(at, self.ordinal(from, to, take(bytes)?)?),
            (&Type::Flags(from), &Type::Flags(to)) => {
                let mut bits = 0u128;
                for _ in 0..take_count(bytes)? {
                    bits |= 1 << self.ordinal(from, to, take(bytes)?)?;
                }
                self.arena.put(at, &bits.to_le_bytes()[..storage.size]);
            }
            (&Type::Message(from), &Type::Message(to)) => {
                self.nested(|builder| builder.message(at, from, to, bytes, has_base))?
            }
            (Type::Record(tables), Type::Record(_)) => self.reference(at, tables, storage, take(bytes)?)?,
            (Type::Element, Type::Element) => self.element(at, types.to, take(bytes)?, false)?,
            (&Type::List(from), &Type::List(to)) => {
                let count = take_count(bytes)?;
                let start = self.arena.reserve(count.saturating_mul(self.game.storage[to].size))?;
                self.arena.put_pair(at, start, count);
                self.elements(start, Types { from, to }, count, bytes)?;
            }
            (&Type::Array { element: from, length: old }, &Type::Array { element: to, length }) if old == length => {
                if take_count(bytes)? != length {
                    return Err(damaged());
                }
                self.arena.bytes_mut(at, storage.size).fill(0);
                self.elements(at, Types { from, to }, length, bytes)?;
            }
            (&Type::Map { key: old_key, value: from }, &Type::Map { key, value: to }) => {
                self.map(at, Types { from: old_key, to: key }, Types { from, to }, bytes)?;
            }
            _ => return Err(changed_type()),
        }
        Ok(())
    }

    #[inline]
    fn nested(&mut self, write: impl FnOnce(&mut Self) -> Built) -> Built {
        if self.depth == MAX_DEPTH {
            self.path.truncate(1);
            return Err(Fault::Refuse(PackErrorKind::TooLarge, format!("nests more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let written = write(self);
        self.depth -= 1;
        written
    }

    /// Writes the value that nobody gave.
    pub(super) fn zero(&mut self, at: usize, ty: usize) -> Built {
        let storage = &self.game.storage[ty];
        self.arena.bytes_mut(at, storage.size).fill(0);
        if storage.has_zero { Ok(()) } else { Err(super::messages::missing()) }
    }

    /// Writes a value into an optional, whose `storage` is given. `types.to` is the type inside.
    fn present(&mut self, at: usize, types: Types, storage: &Storage, bytes: &mut &'a [u8], has_base: bool) -> Built {
        if storage.is_pointer {
            let (base, size) = (if has_base { self.arena.number(at) } else { 0 }, self.game.storage[types.to].size);
            let row = if base == 0 { self.arena.reserve(size)? } else { self.arena.copy(base, size)? };
            self.arena.put_number(at, row);
            return self.value(row, types, bytes, base != 0);
        }
        let has_base = has_base && self.arena.bytes(at, 1) != [0];
        self.arena.put(at, &[1]);
        match (&self.source.schema.types[types.from], &self.game.schema.types[types.to]) {
            (Type::Element, Type::Element) => self.element(at + 1, types.to, take(bytes)?, true),
            _ => self.value(at + 1, types, bytes, has_base),
        }
    }

    pub(super) fn whole(&mut self, at: usize, storage: &Storage, is_signed: bool, whole: i128) -> Built {
        let high = whole >> (storage.size * 8 - usize::from(is_signed)).min(127);
        if high != 0 && !(is_signed && high == -1) {
            return Err(damaged());
        }
        let compare = |bound: Bound| match bound {
            Bound::Whole(bound) => Some(whole.cmp(&bound)),
            Bound::Real(bound) => (whole as f64).partial_cmp(&bound),
        };
        let is_below = storage.min.and_then(compare).is_some_and(|order| order.is_lt());
        if is_below
            || storage.max.and_then(compare).is_some_and(|order| order.is_gt())
            || storage.non_zero && whole == 0
        {
            return Err(out_of_range(whole));
        }
        self.arena.put(at, &whole.to_le_bytes()[..storage.size]);
        Ok(())
    }

    /// `is_wanted` says whether this game can translate the field.
    fn localized(&mut self, at: usize, is_wanted: bool, bytes: &mut &'a [u8]) -> Built {
        let (text, mut translations) = (take(bytes)?, Vec::new());
        for _ in 0..take_count(bytes)? {
            let (tag, translation): (&str, &str) = take(bytes)?;
            match self.game.locales.iter().position(|own| *own == tag).filter(|number| is_wanted && *number > 0) {
                Some(number) if translations.iter().any(|(own, _)| *own == number as u8) => return Err(damaged()),
                Some(number) => translations.push((number as u8, translation)),
                None => self.skip_lost(tag, "translation")?,
            }
        }
        translations.sort_unstable();
        self.arena.put_translated(at, &translated::prefix(&translations).ok_or_else(damaged)?, text)
    }

    fn time(&mut self, at: usize, storage: &Storage, (seconds, nanos): (i64, i32)) -> Built {
        if nanos.unsigned_abs() >= 1_000_000_000 {
            return Err(damaged());
        }
        if storage.non_negative && (seconds < 0 || nanos < 0) {
            return Err(out_of_range("negative"));
        }
        self.arena.put(at, &seconds.to_le_bytes());
        self.arena.put(at + 8, &nanos.to_le_bytes());
        Ok(())
    }

    fn elements(&mut self, start: usize, types: Types, count: usize, bytes: &mut &'a [u8]) -> Built {
        let size = self.game.storage[types.to].size;
        for position in 0..count {
            let mark = self.pending.len();
            self.nested(|builder| builder.value(start + position * size, types, bytes, false))?;
            self.mark_holder(mark, start, position);
        }
        Ok(())
    }

    /// The entries are sorted again, since this game may order its enums and ids otherwise.
    fn map(&mut self, at: usize, keys: Types, values: Types, bytes: &mut &'a [u8]) -> Built {
        let (count, key_size, mark) = (take_count(bytes)?, self.game.storage[keys.to].size, self.pending.len());
        let size = key_size + self.game.storage[values.to].size;
        let start = self.arena.reserve(count.saturating_mul(size))?;
        self.arena.put_pair(at, start, count);
        let mut order = Vec::with_capacity(count);
        for position in 0..count {
            let (entry, written) = (start + position * size, *bytes);
            self.nested(|builder| builder.value(entry, keys, bytes, false))?;
            let key = self.id_in(keys, written).map(|id| (0, String::from(id))).or_else(|| {
                let key = self.arena.scalar(self.game, keys.to, self.arena.bytes(entry, key_size))?;
                Some((key.sort_key().0, key.sort_key().1.into()))
            });
            order.push((key, position));
            self.nested(|builder| builder.value(entry + key_size, values, bytes, false))?;
        }
        order.sort_unstable();
        if order.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return Err(Fault::Refuse(PackErrorKind::RepeatedKey, "has a key twice".into()));
        }
        if !order.iter().map(|(_, old)| *old).is_sorted() {
            let (unsorted, mut places) = (self.arena.bytes(start, count * size).to_vec(), alloc::vec![0; count]);
            for (new, &(_, old)) in order.iter().enumerate() {
                self.arena.put(start + new * size, &unsorted[old * size..][..size]);
                places[old] = new;
            }
            for pending in self.pending[mark..].iter_mut().filter(|one| (start..start + count * size).contains(&one.at))
            {
                pending.at = start + places[(pending.at - start) / size] * size + (pending.at - start) % size;
            }
        }
        Ok(())
    }

    fn dynamic(&mut self, at: usize, bytes: &mut &'a [u8]) -> Built {
        let tag: u8 = take(bytes)?;
        self.arena.bytes_mut(at, DYNAMIC_SIZE).fill(0);
        self.arena.put(at, &[tag]);
        match tag {
            dynamic::NULL => {}
            dynamic::BOOL => self.arena.put(at + 1, &[take::<bool>(bytes)?.into()]),
            dynamic::NUMBER => match take::<f64>(bytes)? {
                real if real.is_finite() => self.arena.put(at + 1, &real.to_le_bytes()),
                _ => return Err(damaged()),
            },
            dynamic::STRING => self.arena.put_text(at + 1, take(bytes)?)?,
            dynamic::LIST | dynamic::MAP => {
                let (count, key_size) = (take_count(bytes)?, if tag == dynamic::MAP { SPAN_SIZE } else { 0 });
                let (start, mut last) = (self.arena.reserve(count.saturating_mul(key_size + DYNAMIC_SIZE))?, None);
                self.arena.put_pair(at + 1, start, count);
                for entry in (start..).step_by(key_size + DYNAMIC_SIZE).take(count) {
                    if tag == dynamic::MAP {
                        let key: &str = take(bytes)?;
                        if last.replace(key) >= Some(key) {
                            return Err(damaged());
                        }
                        self.arena.put_text(entry, key)?;
                    }
                    self.nested(|builder| builder.dynamic(entry + key_size, bytes))?;
                }
            }
            _ => return Err(damaged()),
        }
        Ok(())
    }
}

/// `as_stored` rounds a bound as the value was rounded.
fn check_bounds(storage: &Storage, real: f64, as_stored: impl Fn(f64) -> f64) -> Built {
    let bound = |bound| match bound {
        Bound::Whole(whole) => as_stored(whole as f64),
        Bound::Real(real) => as_stored(real),
    };
    let is_within =
        storage.min.is_none_or(|min| real >= bound(min)) && storage.max.is_none_or(|max| real <= bound(max));
    if is_within { Ok(()) } else { Err(out_of_range(real)) }
}
