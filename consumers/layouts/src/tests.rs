use crate::components::{Belt, Glowing, Health, Lantern, Plating};
use crate::game::content::{prefabs, tags};
use crate::weather::Windy;
use oracle_runtime::TagOf;

#[test]
fn each_component_is_read_under_its_declared_name() {
    let knight = prefabs::KNIGHT.get();
    assert_eq!(knight.component::<Health>().unwrap().max, 3);
    assert_eq!(knight.component::<Lantern>().unwrap().radius, 1.5);
    assert_eq!(knight.component::<Plating>().unwrap().layers[1].0, 5);
    assert_eq!(crate::game::wits(prefabs::KNIGHT), Some(7));
    let belt = knight.component::<Belt>().unwrap();
    assert_eq!((belt.slots, belt.draw.as_millis(), belt.fits), ([1, 2, 3, 4], 300, Some(tags::WET)));
}

#[test]
fn tags_are_found_and_give_way_to_records() {
    assert_eq!([<Glowing as TagOf<_>>::ID, <Windy as TagOf<_>>::ID], [tags::GLOWING, tags::WINDY]);
    assert_eq!(tags::WET.get().description(), "From a page");
}
