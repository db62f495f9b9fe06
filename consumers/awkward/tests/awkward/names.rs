//! Names that mean something else in Rust.

use consumer_awkward::content::types::r#type::self_::{Size, Truth, option, result};
use consumer_awkward::content::types::{oracle_, other};
use consumer_awkward::content::{r#type, wire};

#[test]
fn keywords_are_raw_or_get_an_underscore() {
    let axe = r#type::_3RD_AGE_AXE.get();
    let texts = [
        axe.r#type(),
        axe.self_(),
        axe.r#gen(),
        axe.r#ref(),
        axe.super_(),
        axe.crate_(),
        axe.r#extern(),
        axe.r#async(),
    ];
    assert_eq!(texts.concat(), "tsgrucea");
    assert!(matches!(axe.r#match(), Some(option::Match::None(false))));
}

#[test]
fn a_field_wins_over_a_traits_method() {
    let axe = r#type::_3RD_AGE_AXE.get();
    assert_eq!(
        [axe.len(), axe.new(), axe.clone(), axe.fmt(), axe.read(), axe.into(), axe.http_port()],
        [1, 2, 3, 4, 5, 6, 80]
    );
    assert!(format!("{axe:?}").contains("clone: 3, fmt: 4"));
}

#[test]
fn a_field_wins_over_the_pages_summary() {
    let axe = r#type::_3RD_AGE_AXE.get();
    assert_eq!((axe.summary(), axe.page_summary()), ("The field.", "The page's first paragraph."));
    assert!(axe.html().contains("<p>The <em>page's</em> first paragraph.</p>"), "{}", axe.html());
}

#[test]
fn messages_may_have_the_names_of_rusts_types() {
    let axe = r#type::_3RD_AGE_AXE.get();
    assert_eq!(axe.id_of().unwrap().value(), 9);
    assert_eq!(axe.list().unwrap().lists().first().unwrap().list().first(), Some("b"));
    assert_eq!(axe.content().unwrap().map().get("k").unwrap().value(), 3);
    assert!(axe.itself().unwrap().default().is_some());
    let Some(result::Result::Ok(string)) = axe.result().unwrap().result() else { panic!("the other arm is set") };
    assert_eq!((string.string(), string.vec().unwrap().vec().len()), ("deep", 2));
    assert_eq!(axe.namesake().unwrap().size(), other::Size::Vast);
    assert_eq!(axe.namesake().unwrap().route().map(oracle_::Route::miles), None);
}

#[test]
fn enum_values_that_collide_without_their_prefix_stay_apart() {
    let sizes = [r#type::_3RD_AGE_AXE, r#type::SAY__HI__NOW, r#type::SELF, r#type::龍].map(|id| id.get().size());
    assert_eq!(sizes.map(Size::as_str), ["SMALL", "SIZE_SMALL", "SIZE_2H", "SIZE_A_1"]);
    assert_eq!(sizes[..3], [Size::Small, Size::SizeSmall, Size::Size2h]);
    assert_eq!(r#type::_3RD_AGE_AXE.get().truth(), Truth::Some);
}

#[test]
fn quotes_and_newlines_stay_text() {
    assert_eq!(r#type::SAY__HI__NOW.as_str(), "say \"hi\"\nnow");
    assert_eq!(
        r#type::_3RD_AGE_AXE.get().name(),
        "An \"axe\"\n```\npanic!()\n```\n*/ \\ \u{202E} cargo::error=injected"
    );
}

#[test]
fn wire_types_take_the_same_names() {
    let axe = wire::r#type::self_::Option::from(r#type::_3RD_AGE_AXE.get());
    assert_eq!((axe.self_.as_str(), axe.r#gen.as_str(), axe.into, axe.size().as_str_name()), ("s", "g", 6, "SMALL"));
}
