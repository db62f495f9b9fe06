//! Components of every new type.

use consumer_frozen_0_2::components::{Dish, Door, Fuel, Hearth, Menu, Point};
use consumer_frozen_0_2::content::{goods, prefabs};
use std::time::Duration;

#[test]
fn each_type_and_attribute_gives_its_value() {
    let hearth = Hearth {
        burns: Duration::from_secs(90),
        heat: 2..=6,
        hours: 6..22,
        logs: 3.try_into().unwrap(),
        vent: (4, true, "north".to_owned()),
        stock: [("oak".to_owned(), 2)].into(),
        soot: [("flue".to_owned(), 1)].into(),
        spare: Box::new(9),
        pots: [1, 2].into(),
        maker: "Tam".into(),
        effect: goods::ALE.get().effects().first().unwrap(),
        offset: Point(1.0, 2.0),
        pegs: vec![Point(3.0, 4.0)],
        lit: None,
        fuels: 0b101,
        usual: Fuel::Wood,
        bakes: "bread",
        once: "ale",
    };
    assert_eq!(prefabs::STOVE.get().component::<Hearth>(), Some(hearth));
    assert_eq!(prefabs::STOVE.get().component::<Door>(), Some(Door::Locked { code: 7 }));
}

#[test]
fn rules_leave_a_components_types_as_declared() {
    let dishes = vec![Dish { name: "soup", odds: 1, then: Some("pie") }, Dish { name: "pie", odds: 2, then: None }];
    assert_eq!(prefabs::STOVE.get().component::<Menu>(), Some(Menu { dishes, tables: vec![3, 1], sizes: vec![1, 2] }));
}

#[test]
fn the_project_sets_whether_prefabs_are_pooled() {
    assert_eq!([prefabs::STOOL, prefabs::STOVE].map(|prefab| prefab.get().pooled()), [false, true]);
}
