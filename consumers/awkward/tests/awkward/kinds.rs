//! All of proto3, through views and through wire types.

use consumer_awkward::content::types::kinds::{Mood, everything::Choice, links::EitherRef};
use consumer_awkward::content::{core, everything, r#type, wire};
use oracle_runtime::Value;
use oracle_runtime::prost::Message;

#[test]
fn scalars_keep_their_extremes() {
    let full = everything::FULL.get();
    assert_eq!(
        (full.a_int32(), full.a_int64(), full.a_uint64(), full.a_fixed32()),
        (i32::MIN, i64::MIN, u64::MAX, u32::MAX)
    );
    assert_eq!((full.a_sint32(), full.a_sint64(), full.a_sfixed32(), full.a_sfixed64()), (-5, (1 << 53) + 1, -9, -10));
    assert_eq!((full.a_float(), full.a_double(), full.a_bool()), (0.1, -1.5e300, true));
    assert_eq!((full.a_string(), full.a_bytes()), ("café \0 龍", &[0, 1, 255][..]));
}

#[test]
fn a_written_zero_is_not_an_absent_value() {
    let read = |id: everything::Id| {
        (id.get().maybe_number(), id.get().maybe_text(), id.get().maybe_mood(), id.get().wrapped())
    };
    assert_eq!(read(everything::FULL), (Some(0), Some(""), Some(Mood::Calm), Some(0)));
    assert_eq!(read(everything::EMPTY), (None, None, None, None));
}

#[test]
fn an_alias_is_its_value() {
    assert_eq!(
        (everything::FULL.get().mood(), Mood::Cross, Mood::from_number(-2)),
        (Mood::Angry, Mood::Angry, Some(Mood::Sunk))
    );
}

#[test]
fn maps_are_sorted_by_key() {
    let full = everything::FULL.get();
    assert_eq!(full.by_text().iter().collect::<Vec<_>>(), [("Z", 0), ("a", 1), ("b", 2)]);
    assert_eq!(full.by_number().keys().collect::<Vec<_>>(), [-3, 9, 10]);
    assert_eq!((full.by_number().get(&10).unwrap().label(), full.by_flag().get(&true)), ("ten", Some(Mood::Angry)));
}

#[test]
fn messages_nest_and_recurse() {
    let (full, tree) = (everything::FULL.get(), everything::FULL.get().tree().unwrap());
    assert_eq!(tree.children().first().unwrap().children().first().unwrap().label(), "deep");
    assert_eq!(tree.next().unwrap().next().unwrap().label(), "last");
    let Some(Choice::Again(again)) = full.choice() else { panic!("another arm is set") };
    assert!(again.number() == 5 && matches!(again.choice(), Some(Choice::Nothing(_))));
    assert!(everything::EMPTY.get().choice().is_none());
}

#[test]
fn well_known_types_have_their_own() {
    let (full, extra) = (everything::FULL.get(), everything::FULL.get().extra().unwrap());
    let values = ["text", "number", "flag", "none"].map(|key| extra.get(key).unwrap());
    assert_eq!(values, [Value::String("1"), Value::Number(1.0), Value::String("no"), Value::Null]);
    assert_eq!(
        (full.anything(), full.things().unwrap().as_list().unwrap().last()),
        (Some(Value::Number(2.5)), Some(Value::Null))
    );
    assert_eq!(full.when().map(|when| (when.seconds(), when.nanos())), Some((1_704_164_645, 500_000_000)));
    assert_eq!((full.how_long().unwrap().as_secs_f64(), full.how_long().unwrap().to_std()), (-1.25, None));
    assert_eq!((values.map(|value| value.as_f64()), values[2].as_bool()), ([None, Some(1.0), None, None], None));
}

#[test]
fn references_are_ids() {
    let links = everything::FULL.get().links().unwrap();
    assert_eq!(
        (links.plain(), links.maybe(), links.unrequired(), links.numeric()),
        (r#type::SELF, None, None, core::TWO)
    );
    assert_eq!(links.either().iter().collect::<Vec<_>>(), [EitherRef::Core(core::TWO), EitherRef::Type(r#type::龍)]);
    assert_eq!((links.weak().text(), links.weak().id()), ("one", Some(core::ONE)));
    assert_eq!((links.keyed().get(&r#type::SELF), links.valued().get("k")), (Some(1), Some(core::ONE)));
}

#[test]
fn a_well_known_type_may_be_a_wire_types_only_field() {
    let alone = wire::kinds::Alone::from(consumer_awkward::content::alone::SOME.get());
    assert_eq!((alone.duration.unwrap().value.unwrap().seconds, alone.float_value.unwrap().value), (2, Some(0.5)));
}

#[test]
fn wire_types_hold_what_was_written() {
    let full = wire::kinds::Everything::from(everything::FULL.get());
    assert_eq!(wire::kinds::Everything::decode(&*full.encode_to_vec()).unwrap(), full);
    assert_eq!((&full.moods, &full.blobs, full.by_flag[&true]), (&vec![-2, 0], &vec![vec![0], vec![]], 7));
    let links = full.links.unwrap();
    assert_eq!(
        (links.either.join(" "), links.numeric, links.weak_numbers, links.keyed["all"]),
        ("two 龍".to_owned(), 2, vec![2], 2)
    );
    assert_eq!(wire::kinds::Everything::from(everything::EMPTY.get()).encode_to_vec(), [8, 2]);
}
