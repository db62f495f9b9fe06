//! The memory that new rows are written to. Its offsets go on where those of the built pools end, so a new row can
//! keep pointing at built values.

use super::{Built, Fault};
use crate::packs::PackErrorKind;
use crate::read::Pack;
use alloc::{boxed::Box, string::String, vec::Vec};
use oracle_schema::portable::{Game, Type};
use oracle_schema::translated;

pub(crate) struct Arena {
    built: &'static Pack,
    pool: Vec<u8>,
    strings: String,
    /// How many more bytes the records may cost, here or anywhere else.
    budget: usize,
}

/// A value that can be a key, an id or a weight.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Scalar<'a> {
    Whole(i128),
    Real(f64),
    Text(&'a str),
}

/// The four-byte number at `at`.
#[inline]
pub(crate) fn number_at(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]) as usize
}

impl Arena {
    pub fn new(built: &'static Pack, budget: usize) -> Self {
        // Offsets have 32 bits.
        let room = (u32::MAX as usize).saturating_sub(built.pool.len().max(built.strings.len()));
        Self { built, pool: Vec::new(), strings: String::new(), budget: budget.min(room) }
    }

    #[inline]
    pub fn charge(&mut self, bytes: usize) -> Built {
        let too_large =
            || Fault::Refuse(PackErrorKind::TooLarge, "takes more memory than a pack of this size may".into());
        self.budget = self.budget.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }

    /// The offset of `size` new bytes, which are zero.
    #[inline]
    pub fn reserve(&mut self, size: usize) -> Built<usize> {
        self.charge(size)?;
        let start = self.pool.len();
        self.pool.resize(start + size, 0);
        Ok(self.built.pool.len() + start)
    }

    pub fn append(&mut self, bytes: &[u8]) -> Built<usize> {
        let at = self.reserve(bytes.len())?;
        self.put(at, bytes);
        Ok(at)
    }

    /// The offset of a copy that may be changed.
    pub fn copy(&mut self, from: usize, size: usize) -> Built<usize> {
        let (at, built) = (self.reserve(size)?, self.built.pool);
        match from.checked_sub(built.len()) {
            Some(own) => self.pool.copy_within(own..own + size, at - built.len()),
            None => self.put(at, &built[from..from + size]),
        }
        Ok(at)
    }

    #[inline]
    pub fn bytes(&self, at: usize, size: usize) -> &[u8] {
        match at.checked_sub(self.built.pool.len()) {
            Some(own) => &self.pool[own..own + size],
            None => &self.built.pool[at..at + size],
        }
    }

    #[inline]
    pub fn bytes_mut(&mut self, at: usize, size: usize) -> &mut [u8] {
        &mut self.pool[at - self.built.pool.len()..][..size]
    }

    #[inline]
    pub fn put(&mut self, at: usize, bytes: &[u8]) {
        self.bytes_mut(at, bytes.len()).copy_from_slice(bytes);
    }

    #[inline]
    pub fn put_number(&mut self, at: usize, number: usize) {
        self.put(at, &(number as u32).to_le_bytes());
    }

    #[inline]
    pub fn put_pair(&mut self, at: usize, first: usize, second: usize) {
        self.put(at, &((second as u64) << 32 | first as u64).to_le_bytes());
    }

    #[inline]
    pub fn put_text(&mut self, at: usize, text: &str) -> Built {
        self.charge(text.len())?;
        self.put_pair(at, self.built.strings.len() + self.strings.len(), text.len());
        translated::push(&mut self.strings, text);
        Ok(())
    }

    /// `prefix` has the text's translations.
    pub fn put_translated(&mut self, at: usize, prefix: &str, text: &str) -> Built {
        self.put_text(at, &[prefix, text].concat())?;
        self.put_pair(at, self.number(at) + prefix.len(), text.len());
        Ok(())
    }

    pub fn number(&self, at: usize) -> usize {
        number_at(self.bytes(at, 4), 0)
    }

    /// The text whose span `bytes` start with.
    pub fn text(&self, bytes: &[u8]) -> &str {
        let (start, length) = (number_at(bytes, 0), number_at(bytes, 4));
        match start.checked_sub(self.built.strings.len()) {
            Some(own) => &self.strings[own..own + length],
            None => &self.built.strings[start..start + length],
        }
    }

    /// The value of the type `ty` that `bytes` start with, unless it is absent or no scalar.
    pub fn scalar(&self, game: &Game, ty: usize, bytes: &[u8]) -> Option<Scalar<'_>> {
        let storage = &game.storage[ty];
        let whole = |is_signed: bool| {
            let mut all = [if is_signed && bytes[storage.size - 1] >= 0x80 { 0xFF } else { 0 }; 16];
            all[..storage.size].copy_from_slice(&bytes[..storage.size]);
            Scalar::Whole(i128::from_le_bytes(all))
        };
        Some(match (&game.schema.types[ty], &storage.target) {
            (&Type::Optional(inner), _) if !storage.is_pointer && bytes[0] != 0 => {
                self.scalar(game, inner, &bytes[1..])?
            }
            (&Type::Int { is_signed, .. }, _) => whole(is_signed),
            (Type::Bool | Type::Enum(_), _) => whole(false),
            (Type::F32, _) => Scalar::Real(f32::from_le_bytes(*bytes.first_chunk()?).into()),
            (Type::F64, _) => Scalar::Real(f64::from_le_bytes(*bytes.first_chunk()?)),
            (Type::Text | Type::Localized, _) => Scalar::Text(self.text(bytes)),
            (_, Some(target)) if target.is_plain && target.is_number => whole(true),
            (_, Some(target)) if target.is_plain || target.is_weak || target.list.is_some() => {
                Scalar::Text(self.text(bytes))
            }
            (_, Some(_)) => whole(false),
            _ => return None,
        })
    }

    /// The value of a field of `row`, as [`scalar`](Self::scalar) gives it.
    pub fn field(&self, game: &Game, message: usize, row: &[u8], field: usize) -> Option<Scalar<'_>> {
        self.scalar(
            game,
            game.schema.messages[message].fields[field].ty,
            &row[game.messages[message].fields[field].offset..],
        )
    }

    /// Keeps the memory for ever, because the game may hold views and texts that long.
    pub fn leak(self) -> &'static Pack {
        let (strings, pool) = (Box::leak(self.strings.into_boxed_str()), Box::leak(self.pool.into_boxed_slice()));
        Box::leak(Box::new(self.built.extended(strings, pool)))
    }
}

impl Scalar<'_> {
    pub fn whole(self) -> Option<i128> {
        if let Self::Whole(whole) = self { Some(whole) } else { None }
    }

    pub fn is_zero(self) -> bool {
        [Self::Whole(0), Self::Real(0.0), Self::Text("")].contains(&self)
    }

    /// What equal values share, in an order.
    pub fn sort_key(&self) -> (i128, &str) {
        match *self {
            Self::Whole(whole) => (whole, ""),
            Self::Real(real) => ((real + 0.0).to_bits().into(), ""),
            Self::Text(text) => (0, text),
        }
    }
}
