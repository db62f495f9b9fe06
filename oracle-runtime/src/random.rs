//! Draws that are spelled out here, so that a seed means the same on every platform and release.

use rand_core::Rng;

/// The `n`th output of SplitMix64 from `seed`.
pub(crate) fn split(seed: u64, n: u64) -> u64 {
    let mut state = seed.wrapping_add(n.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    state = (state ^ (state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    state = (state ^ (state >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    state ^ (state >> 31)
}

/// Uniform in `0.0..1.0`.
pub(crate) fn unit(bits: u64) -> f32 {
    (bits >> 40) as f32 / (1u32 << 24) as f32
}

/// Uniform in `-1.0..1.0`.
pub(crate) fn signed_unit(bits: u64) -> f32 {
    unit(bits) * 2.0 - 1.0
}

/// Uniform in `0..bound`, from exactly one draw. The bias is below `bound / 2^64`.
pub(crate) fn below<R: Rng + ?Sized>(rng: &mut R, bound: u64) -> u64 {
    ((u128::from(rng.next_u64()) * u128::from(bound)) >> 64) as u64
}

#[cfg(test)]
mod tests {
    #[test]
    fn split_is_splitmix64() {
        assert_eq!(super::split(0, 0), 0xE220_A839_7B1D_CDAF);
        assert_eq!(super::split(0, 1), 0x6E78_9E6A_A1B9_65F4);
    }

    #[test]
    fn a_unit_draw_is_never_one() {
        assert_eq!(super::unit(0), 0.0);
        assert!(super::unit(u64::MAX) < 1.0);
    }
}
