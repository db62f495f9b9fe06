//! Times rivals in turn, so that the machine's moods fall on all of them alike.

use std::time::Instant;

/// How many objects are in play at the height of a round.
pub const CROWD: u16 = 1000;
/// Where its buffers happen to lie moves a rival's time by some percent, so each is set up this often.
const HEATS: usize = 9;
const ROUNDS: usize = 101;

pub struct Rival<'a> {
    name: &'a str,
    operations: usize,
    round: Box<dyn FnMut() + 'a>,
}

impl<'a> Rival<'a> {
    /// A round is one call of `work`, which does that many operations.
    pub fn batch<T>(name: &'a str, operations: usize, mut work: impl FnMut() -> T + 'a) -> Self {
        Self { name, operations, round: Box::new(move || _ = std::hint::black_box(work())) }
    }

    /// A round spawns a crowd into `world`, releases it, and ends the frame. An operation is one
    /// spawn with its release.
    pub fn crowd<W: 'a, T: 'a>(
        name: &'a str,
        mut world: W,
        spawn: impl Fn(&mut W, [f32; 3]) -> T + 'a,
        release: impl Fn(&mut W, T) + 'a,
        end_frame: impl Fn(&mut W) + 'a,
    ) -> Self {
        let mut crowd = Vec::with_capacity(CROWD.into());
        let round = move || {
            crowd.extend((0..CROWD).map(|x| spawn(&mut world, [x.into(), 0.0, 0.0])));
            std::hint::black_box(&mut world);
            for one in crowd.drain(..) {
                release(&mut world, one);
            }
            end_frame(&mut world);
        };
        Self { name, operations: CROWD.into(), round: Box::new(round) }
    }
}

/// Prints each rival's median time for an operation, and its ratio to the first one's.
pub fn race<'a, const N: usize>(title: &str, rivals: impl Fn() -> [Rival<'a>; N]) {
    let (mut heats, mut times) = ([(); HEATS].map(|()| rivals()), [(); N].map(|()| Vec::new()));
    for _ in 0..ROUNDS {
        for (rival, lane) in heats.iter_mut().flatten().zip((0..N).cycle()) {
            // The round before was a rival's, and has left the caches cold.
            (rival.round)();
            let start = Instant::now();
            (rival.round)();
            times[lane].push(start.elapsed());
        }
    }
    let medians = times.map(|mut times| *times.select_nth_unstable(HEATS * ROUNDS / 2).1);
    println!("\n{title}");
    for (rival, median) in heats[0].iter().zip(medians) {
        let nanoseconds = median.as_secs_f64() * 1e9 / rival.operations as f64;
        println!("  {:<46} {nanoseconds:>10.1} ns {:>8.2}x", rival.name, median.div_duration_f64(medians[0]));
    }
}
