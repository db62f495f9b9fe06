//! The chances of a weighted list. Each element has a threshold, and a ticket draws the first that is above it.

/// A threshold is a little-endian `u64`.
pub const THRESHOLD_SIZE: usize = 8;

/// Every ticket is below this, and the last element with a weight has it as its threshold.
const TICKETS: u64 = 1 << 63;

/// The thresholds for these weights. An element with no weight has the threshold of the one before, so it is never drawn.
pub fn thresholds(weights: &[f64]) -> impl Iterator<Item = [u8; THRESHOLD_SIZE]> {
    let (total, mut sum) = (weights.iter().sum::<f64>(), 0.0);
    weights.iter().map(move |weight| {
        sum += weight;
        ((sum / total * TICKETS as f64) as u64).to_le_bytes()
    })
}

/// The position that 64 random bits draw.
#[inline]
pub fn draw(thresholds: &[[u8; THRESHOLD_SIZE]], bits: u64) -> usize {
    thresholds.partition_point(|threshold| u64::from_le_bytes(*threshold) <= bits >> 1)
}

#[cfg(test)]
mod tests {
    extern crate std;

    #[test]
    fn the_lowest_and_highest_tickets_skip_elements_with_no_weight() {
        let thresholds: std::vec::Vec<_> = super::thresholds(&[0.0, 0.1, 0.0, 0.2, 0.0]).collect();
        assert_eq!([0, u64::MAX / 4, u64::MAX / 2, u64::MAX].map(|bits| super::draw(&thresholds, bits)), [1, 1, 3, 3]);
    }
}
