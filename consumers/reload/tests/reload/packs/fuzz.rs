//! Damage behind a checksum that was made right again. `ORACLE_FUZZ_ROUNDS` makes the search longer.

use super::{apply, current, everything, later_build};
use crate::damage::{damage, rounds};
use crate::memory::ALLOCATOR;
use crate::support::Session;
use oracle_runtime::rand_core::{Rng, SeedableRng};
use oracle_schema::portable::{SPARE_BYTES, checksum};
use oracle_tools::pack::Listing;
use rand_pcg::Pcg64;

/// The magic, the format and the checksum.
const HEAD: usize = 20;

fn every_kind_of_value() -> Vec<u8> {
    let gear = "
- { id: axe, aliases: [adze], cost: 9, stats: { attack: 5 }, heal: 3, rarity: rare, swaps: { zither: 1, elm: 2 }, code: c }
- { id: zither, parts: [axe], notes: { a: [1, true, { b: x }] }, seal: AQI=, made: 2020-01-01T00:00:00Z }
- { id: elm, number: 5, parts: [zither], first: b, lines: [{ id: a, odds: 1 }, { id: b, next: a }, { id: c, next: b }] }";
    let prefabs = "
- { id: bat, tags: [t], patch: { Voice: { throats: 2, pause: 1.5s, pitch: [-1, 3] }, Armour: { wards: [ice] } } }
- { id: rat, components: { Gait: { hop: { height: 2 } } }, attachments: [{ attachmentPrefabId: bat }] }
- { id: elk, attachments: [{ attachmentPrefabId: rat }], variants: [{ variantId: 1, fallbackVariantId: 0 }] }";
    let loot = "[{ id: loot, entries: [{ prefab: elk, weight: 2, max: 3 }, { prefab: rat }] }]";
    current(&[("gear", gear), ("prefabs", prefabs), ("spawn_tables", loot), ("tags", "[{ id: t }]")])
}

fn mutate(pack: &[u8], rng: &mut Pcg64) -> Vec<u8> {
    let mut body = pack[HEAD..].to_vec();
    for _ in 0..=rng.next_u32() % 3 {
        let [at, other] = [(); 2].map(|()| rng.next_u32() as usize % body.len());
        match rng.next_u32() % 8 {
            0 => damage(&mut body, rng),
            1 | 2 => body[at] = body[other],
            3 | 4 => body[at] = rng.next_u32() as u8 % 8,
            5 => body[at] = body[at].wrapping_add(1),
            6 => body[at] = body[at].wrapping_sub(1),
            _ => body[at] = rng.next_u32() as u8,
        }
        body.resize(body.len().max(1), 0);
    }
    [&pack[..HEAD - 8], &checksum(&body).to_le_bytes(), &body].concat()
}

#[test]
fn no_bytes_make_the_loader_or_a_later_read_panic() {
    let (_session, mut rng) = (Session::new(), Pcg64::seed_from_u64(3));
    let (packs, mut accepted, mut most) = ([every_kind_of_value(), later_build::old_pack()], 0, 0);
    let rounds = rounds() * 10;
    for round in 0..rounds {
        let damaged = mutate(&packs[round % 2], &mut rng);
        let stack = [&packs[0][..], &damaged];
        let (stack, region) = (&stack[usize::from(round % 8 > 1)..], stats_alloc::Region::new(ALLOCATOR));
        let outcome = apply(stack);
        most = most.max(region.change().bytes_allocated / stack.concat().len());
        assert!(region.change().bytes_allocated < 2 * SPARE_BYTES, "round {round}");
        if outcome.is_ok() {
            accepted += usize::from(!everything().is_empty());
        }
        _ = Listing::of(&damaged);
    }
    println!("{accepted} of {rounds} were accepted; none allocated more than {most} times its size in all");
    assert!(accepted > rounds / 10 && accepted < rounds * 9 / 10, "{accepted}");
}
