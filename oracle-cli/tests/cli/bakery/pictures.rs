//! What plots and graphs are drawn from.

use super::Bakery;
use crate::support::world;
use serde_json::{Value, json};

/// Each edge as the ids at its ends, with its label, sorted.
fn edges(graph: &Value) -> Vec<String> {
    let id = |node: &Value| graph["nodes"][node.as_u64().unwrap() as usize]["id"].as_str().unwrap();
    let edge = |edge: &Value| format!("{} > {} {}", id(&edge[0]), id(&edge[1]), edge[2].as_str().unwrap());
    let mut edges: Vec<_> = graph["edges"].as_array().unwrap().iter().map(|one| edge(one).trim().to_owned()).collect();
    edges.sort();
    edges
}

#[test]
fn a_plot_has_the_records_that_are_found_and_have_both_values() {
    let plot = Bakery::start(world()).get("plot?table=items&q=iron&x=tool.durability&y=price");
    let ids = ["iron-axe", "iron-pickaxe", "iron-sword"];
    assert_eq!(plot, json!({ "ids": ids, "xs": [240.0, 240.0, 300.0], "ys": [60.0, 80.0, 120.0], "lacking": 2 }));
}

#[test]
fn a_chain_has_what_a_record_needs_and_what_needs_it() {
    let bakery = Bakery::start(world());
    let graph = bakery.get("graph?table=items&id=iron-ore");
    assert_eq!((&graph["via"], &graph["needs"]), (&json!("recipe"), &json!(true)));
    let expected = [
        "iron-axe > iron-ingot amount 2",
        "iron-ingot > iron-ore amount 2",
        "iron-pickaxe > iron-ingot amount 3",
        "iron-sword > iron-ingot amount 4",
    ];
    assert_eq!(edges(&graph), expected);
    assert_eq!(edges(&bakery.get("graph?table=quests")), ["caulking > timber", "the-channel > caulking"]);
    assert_eq!(edges(&bakery.get("graph?table=prefabs&id=wolf")), ["grey_wolf > wolf", "wolf > enemy_base"]);
}

#[test]
fn a_dialogue_has_an_edge_for_each_reply_that_leads_on() {
    let bakery = Bakery::start(world());
    let expected = [
        "agreed > timber starts",
        "greet > hull How bad is the hull?",
        "greet > work Is there any work?",
        "hull > greet I see.",
        "purser > greet entry",
        "work > agreed I will fetch it.",
        "work > greet Another day.",
    ];
    assert_eq!(edges(&bakery.get("graph?table=people")), expected);
    assert_eq!(
        [&bakery.record("people/purser")["hasGraph"], &bakery.record("prefabs/wolf")["hasGraph"]],
        [true, false]
    );
}
