//! Every type that a component's field can have.

use consumer_awkward::components::{Content, Holder, Numbers, Speed};
use consumer_awkward::content::types::kinds::Mood;
use consumer_awkward::content::{core, prefabs, r#type};
use consumer_awkward::parts::{Facing, Point, Shape};

#[test]
fn written_values_are_read_back() {
    let full = prefabs::FULL.get();
    assert_eq!(
        full.component(),
        Some(Numbers { byte: 255, short: -300, huge: i128::MIN, size: 7, real: -0.5, flag: false })
    );
    assert_eq!(full.component(), Some(Speed(9.0)));
    let holder: Holder = full.component().unwrap();
    assert_eq!((holder.r#type, holder.maybe, holder.weak.id()), (r#type::SELF, Some(core::TWO), Some(core::ONE)));
    assert_eq!(holder.ids.iter().collect::<Vec<_>>(), [core::TWO, core::ONE]);
    assert_eq!(
        (holder.owned.as_str(), holder.nested, holder.pair),
        ("mine", vec![vec![Some("a"), None], vec![]], [3, 4])
    );
    assert_eq!((holder.mood, holder.facing, holder.at), (Mood::Sunk, Facing::Right, Some(Point(-1, 0.5))));
    let triangle = Shape::Triangle([Point(1, 2.0), Point(3, 4.0), Point(5, 6.0)]);
    assert_eq!(holder.shapes, [Shape::Dot, Shape::Circle { radius: 1.5 }, Shape::Circle { radius: 2.0 }, triangle]);
    assert_eq!(holder.shape, Shape::Circle { radius: 1.5 });
}

#[test]
fn absent_values_take_their_defaults_or_zero() {
    let bare = prefabs::BARE.get();
    assert_eq!(bare.component(), Some(Numbers { byte: 0, short: 0, huge: 0, size: 0, real: -0.5, flag: true }));
    assert_eq!((bare.component(), bare.component()), (Some(Content), Some(Speed(3.0))));
    let holder: Holder = bare.component().unwrap();
    assert_eq!((holder.maybe, holder.weak.id(), holder.ids.len(), holder.at), (None, None, 0, None));
    assert_eq!((holder.owned.as_str(), holder.pair), ("nameless", [1, 2]));
    assert_eq!((holder.mood, holder.facing, holder.shape), (Mood::Calm, Facing::Left, Shape::Dot));
}
