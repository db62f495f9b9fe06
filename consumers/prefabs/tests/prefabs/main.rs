//! What a game reads of prefabs at run time.

mod composites;
mod layers;
mod lod;
mod loot;
mod maps;
mod queries;
mod registry;
mod variants;

/// `hits` of `trials` is within four standard deviations of `chance`.
#[track_caller]
fn assert_share(hits: usize, trials: usize, chance: f64) {
    let (expected, deviation) = (trials as f64 * chance, (trials as f64 * chance * (1.0 - chance)).sqrt());
    assert!((hits as f64 - expected).abs() <= 4.0 * deviation, "{hits} of {trials}, for a chance of {chance}");
}
