//! A pack of format 1. It changes the content of its process, so it has one of its own.

use consumer_frozen::content::{items, prefabs, tags, Content};
use consumer_frozen::parts::Armed;

#[test]
fn a_stored_pack_loads_whole() {
    let report = oracle_runtime::apply_packs::<Content>(&[include_bytes!("../stored/patch.pack")]).unwrap();
    assert!(report.skipped().is_empty() && report.conflicts().is_empty(), "{report}");
    let (pike, recruit) = (items::find("pike").unwrap(), prefabs::find("recruit").unwrap());
    assert_eq!((items::HALBERD.get().price(), items::HALBERD.baked().price()), (32, 16));
    assert_eq!((items::by_key(70), pike.get().name()), (Some(pike), "Pike"));
    assert_eq!(pike.get().recipe().first().unwrap().item(), items::HALBERD);
    assert_eq!(prefabs::GUARD.get().component::<Armed>().unwrap().weapon, pike);
    assert!(prefabs::query().with_tag(tags::HEAVY).iter().any(|prefab| prefab == recruit));
}
