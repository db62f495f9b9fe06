//! The chances of a weighted list, as an alias table. A draw takes one entry, whatever the list's length.
//!
//! Each element has an entry of two little-endian `u32`s. Every entry is as likely as another. The first number says how
//! much of it stands for its own element, and the second names the element that has the rest.

use alloc::vec::Vec;

pub const ENTRY_SIZE: usize = 8;

/// The table for weights that are finite, not negative and not all zero, by Vose's method.
pub fn table(weights: &[f64]) -> Vec<u8> {
    let (total, count) = (weights.iter().sum::<f64>(), weights.len());
    let mut shares: Vec<_> = weights.iter().map(|weight| weight / total * count as f64).collect();
    let (mut small, mut large): (Vec<_>, Vec<_>) = (0..count).partition(|position| shares[*position] < 1.0);
    let mut entries: Vec<_> = (0..count).map(|position| [0, position as u32]).collect();
    while let Some((own, &other)) = small.pop().zip(large.last()) {
        entries[own] = [(shares[own] * (1u64 << 32) as f64) as u32, other as u32];
        shares[other] -= 1.0 - shares[own];
        if shares[other] < 1.0 {
            small.extend(large.pop());
        }
    }
    entries.into_iter().flatten().flat_map(u32::to_le_bytes).collect()
}

/// The position that 64 random bits draw, unless the table is empty.
#[inline]
pub fn draw(table: &[u8], bits: u64) -> Option<usize> {
    let entries = table.as_chunks::<ENTRY_SIZE>().0;
    let product = u128::from(bits) * entries.len() as u128;
    let (position, coin) = ((product >> 64) as usize, (product >> 32) as u32);
    let entry = u64::from_le_bytes(*entries.get(position)?);
    Some(core::hint::select_unpredictable(coin < entry as u32, position, (entry >> 32) as usize))
}

#[cfg(test)]
mod tests {
    #[test]
    fn evenly_spread_bits_draw_in_proportion_and_never_a_weight_of_zero() {
        let (table, mut counts) = (super::table(&[0.0, 0.1, 0.0, 0.2, 0.7, 0.0]), [0; 6]);
        for bits in (0..6000).map(|step| step * (u64::MAX / 6000) + u64::MAX / 12000) {
            counts[super::draw(&table, bits).unwrap()] += 1;
        }
        assert_eq!(counts, [0, 600, 0, 1200, 4200, 0]);
        assert_eq!([0, u64::MAX].map(|bits| super::draw(&table, bits).is_some_and(|at| counts[at] > 0)), [true; 2]);
    }
}
