//! Views.

use crate::{counts, empty};
use consumer_pool::content::prefabs::{FLAG, LABEL};
use oracle_runtime::Leases;
use std::time::Duration;

const FRAME: Duration = Duration::from_millis(100);

/// Plays a frame for each character of `sight`, in which `#` is a visible owner. The result has the
/// number of the view's life for each frame that ends with one.
fn play(mut leases: Leases<consumer_pool::content::Content, u8>, sight: &str) -> String {
    let ((mut pool, mut stage), mut lives) = (empty(), Vec::new());
    let frame = |seen| {
        if seen == '#' {
            let view = leases.hold(&mut pool, &mut stage, 1, LABEL).unwrap();
            lives.extend(view.filter(|view| !lives.contains(view)));
        }
        leases.tick(&mut pool, &mut stage, FRAME);
        assert_eq!(pool.active_count(), leases.views().count());
        leases.get(&1).map_or(".".to_owned(), |_| lives.len().to_string())
    };
    sight.chars().map(frame).collect()
}

#[test]
fn a_view_does_not_flicker_at_the_edge_of_sight() {
    assert_eq!(play(Leases::new("labels"), ".#.#..#.....#"), ".11111111...2");
    assert_eq!(play(Leases::new("labels").linger(Duration::ZERO), ".#.##.."), ".1.22..");
}

#[test]
fn a_view_expires_until_its_owner_has_been_out_of_sight() {
    assert_eq!(play(Leases::new("labels").lifetime(FRAME * 3), "#####.#...##"), "11........22");
}

#[test]
fn floating_text_returns_by_itself() {
    let ((mut pool, mut stage), mut floaters) = (empty(), Leases::<_, ()>::new("floaters"));
    let [short, long] = [1, 2].map(|frames| floaters.emit(&mut pool, &mut stage, LABEL, FRAME * frames).unwrap());
    assert_eq!(pool.get(short).unwrap().life.container, Some("floaters"));
    floaters.tick(&mut pool, &mut stage, FRAME);
    assert_eq!(floaters.views().collect::<Vec<_>>(), [long]);
    floaters.tick(&mut pool, &mut stage, FRAME);
    assert_eq!(counts(&pool, LABEL), (0, 2));
}

#[test]
fn a_view_is_replaced_when_it_is_lost_or_another_is_wanted() {
    let ((mut pool, mut stage), mut bars) = (empty(), Leases::new("bars"));
    let first = bars.hold(&mut pool, &mut stage, 'a', LABEL).unwrap().unwrap();
    pool.release(&mut stage, first).unwrap();
    let second = bars.hold(&mut pool, &mut stage, 'a', LABEL).unwrap().unwrap();
    assert!(first != second && pool.contains(second));
    bars.hold(&mut pool, &mut stage, 'a', FLAG).unwrap();
    assert_eq!([LABEL, FLAG].map(|prefab| counts(&pool, prefab)), [(0, 1), (1, 0)]);
}

#[test]
fn containers_end_apart() {
    let ((mut pool, mut stage), mut bars, mut labels) = (empty(), Leases::new("bars"), Leases::new("labels"));
    for owner in ['a', 'b'] {
        bars.hold(&mut pool, &mut stage, owner, FLAG).unwrap();
        labels.hold(&mut pool, &mut stage, owner, LABEL).unwrap();
    }
    labels.end(&mut pool, &mut stage, &'a');
    bars.clear(&mut pool, &mut stage);
    assert_eq!(pool.iter().map(|(handle, _)| Some(handle)).collect::<Vec<_>>(), [labels.get(&'b')]);
}
