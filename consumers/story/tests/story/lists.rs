//! Lists with ids and weights, and references to their elements.

use consumer_story::components::{Brain, State};
use consumer_story::content::types::story::Dialogue;
use consumer_story::content::{items, npcs, prefabs, wire};
use oracle_runtime::rand_core::SeedableRng;
use rand_pcg::Pcg32;

fn dialogue(npc: npcs::Id) -> Dialogue {
    npc.get().dialogue().unwrap()
}

#[test]
fn a_reference_leads_to_its_element_also_in_a_circle() {
    let greet = dialogue(npcs::SMITH).entry();
    let [again, go] = [0, 1].map(|at| greet.get().choices().get(at).unwrap());
    assert_eq!((greet.as_str(), greet.index(), greet.get().text()), ("greet", 0, "Hello"));
    assert_eq!(again.next().unwrap().get().choices().first().unwrap().next(), Some(greet));
    assert_eq!(go.next().map(|bye| (bye.index(), bye.get().text())), Some((1, "Goodbye")));
    assert_eq!((go.maybe().id(), again.maybe().id()), (go.next(), None));
    assert_eq!(dialogue(npcs::SMITH).by_event().get("rain"), go.next());
    assert_eq!(again.note().unwrap().get().id(), "debt");
    assert!(format!("{:?}", npcs::SMITH.get()).contains(r#"next: Some(Element("greet"))"#));
}

#[test]
fn two_lists_refer_to_each_other_and_zero_is_an_id() {
    let mood = dialogue(npcs::SMITH).entry().get().choices().first().unwrap().mood().unwrap().get();
    assert_eq!(mood.opens().iter().map(|node| node.get().text()).collect::<Vec<_>>(), ["Goodbye", "Hello"]);
}

#[test]
fn a_reference_names_the_nearest_list_of_its_own_record() {
    let last_words = |npc| dialogue(npc).entry().get().choices().last().unwrap().next().unwrap().get();
    let texts = [npcs::SMITH, npcs::TWIN, npcs::APPRENTICE].map(|npc| last_words(npc).text());
    assert_eq!(texts, ["Goodbye", "Goodbye", "Bye"]);
    let aside = last_words(npcs::SMITH).aside().unwrap().entry().get();
    assert_eq!(aside.choices().first().unwrap().next().unwrap().get().text(), "Psst");
}

#[test]
fn an_element_is_found_by_an_id_of_any_type() {
    let (nodes, saved) = (dialogue(npcs::SMITH).nodes(), String::from("bye"));
    assert_eq!(
        (nodes.find(saved.as_str()).unwrap().text(), nodes.position("bye"), nodes.len()),
        ("Goodbye", Some(1), 2)
    );
    assert!(nodes.find("Bye").is_none());
    assert_eq!(dialogue(npcs::SMITH).moods().find(7).unwrap().odds(), 0.75);
    assert_eq!(items::AXE.get().parts().find(items::LOG).unwrap().amount(), 2);
}

#[test]
fn a_pick_follows_the_weights_and_never_gives_one_of_zero() {
    let (mut rng, smith) = (Pcg32::seed_from_u64(1), npcs::SMITH.get());
    let drawn: Vec<_> = (0..4000).map(|_| smith.rumours().pick(&mut rng).unwrap().id()).collect();
    let often = drawn.iter().filter(|id| **id == "often").count();
    assert!(drawn.iter().all(|id| ["seldom", "often"].contains(id)) && (2900..3100).contains(&often), "{often}");
    let calm = (0..4000).filter(|_| dialogue(npcs::TWIN).moods().pick(&mut rng).unwrap().number() == Some(0)).count();
    assert!((900..1100).contains(&calm), "{calm}");
    let aside = dialogue(npcs::SMITH).nodes().last().unwrap().aside().unwrap();
    assert!(aside.moods().pick(&mut rng).is_none());
}

#[test]
fn a_group_that_lacks_a_list_or_its_weights_has_plain_values() {
    let smith = consumer_story::client::npcs::SMITH.get();
    let rumours: oracle_runtime::List<_> = smith.rumours();
    let note: Option<&str> = smith.dialogue().unwrap().entry().get().choices().first().unwrap().note();
    assert_eq!((rumours.len(), note), (4, Some("debt")));
}

#[test]
fn on_the_wire_a_reference_is_its_id() {
    let dialogue = wire::story::Npc::from(npcs::SMITH.get()).dialogue.unwrap();
    let go = &dialogue.nodes[0].choices[1];
    assert_eq!((&*dialogue.entry, go.next.as_deref(), &*go.maybe, go.mood), ("greet", Some("bye"), "bye", Some(7)));
    assert_eq!(dialogue.moods[0].opens, ["bye", "greet"]);
}

#[test]
fn a_component_keeps_its_own_types() {
    let Brain { start, states, .. } = prefabs::CAPTAIN.get().component().unwrap();
    assert_eq!((start, &states[1]), ("idle", &State { name: "chase", odds: 4, then: None }));
}
