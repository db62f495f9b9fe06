//! A game's own rules.

#[path = "../../../../build/rules.rs"]
mod world;

use super::listing;
use crate::support::files;
use oracle_build::{Compilation, Findings, Model, Project};

fn pool_budget(model: &Model, findings: &mut Findings) {
    for prefab in model.table("prefabs").unwrap().records() {
        match prefab.to_json()["poolSize"].as_u64().unwrap() {
            0 => findings.info(prefab, "/poolSize", "empty"),
            100 => findings.warning(prefab, "/poolSize", "large"),
            101.. => {
                findings.error(prefab, "/poolSize", "too large").help("keep it to 100").related(prefab, "", "here")
            }
            _ => continue,
        };
    }
}

fn compile(prefabs: &str) -> Compilation {
    Project::in_memory(files(&listing(prefabs))).rule("pool-budget", pool_budget).compile()
}

fn shown(compilation: &Compilation) -> Vec<String> {
    compilation.diagnostics().iter().map(|one| format!("{one:?}")).collect()
}

#[test]
fn an_error_stops_the_build_at_the_line_that_gave_the_value() {
    let compilation = compile("- { id: heir, inherits: base }\n- { id: base, poolSize: 101 }");
    assert_eq!(shown(&compilation), ["content/prefabs/p.yaml:2:25: error[pool-budget]: too large"]);
    let error = &compilation.diagnostics()[0];
    assert_eq!((error.help(), error.related().count()), (Some("keep it to 100"), 1));
    assert!(compilation.model().is_none());
}

#[test]
fn lesser_findings_let_it_go_on() {
    let compilation = compile("- { id: a, poolSize: 100 }\n- { id: b, poolSize: 0 }\n- { id: c }");
    let expected = [
        "content/prefabs/p.yaml:1:22: warning[pool-budget]: large",
        "content/prefabs/p.yaml:2:22: info[pool-budget]: empty",
    ];
    assert_eq!(shown(&compilation), expected);
    assert!(compilation.model().is_some());
}

#[test]
fn a_rule_never_sees_unchecked_content() {
    let compilation = compile("{ poolSize: 500, tags: [unheard-of] }");
    assert_eq!(compilation.diagnostics().iter().map(|one| one.code()).collect::<Vec<_>>(), ["unknown-tag"]);
}

#[test]
fn the_reference_worlds_rules() {
    let found = |oak: &str| {
        let config = "[tables.items]\nmessage = \"world.Item\"\n[tables.harvestables]\nmessage = \"world.Harvestable\"";
        let project = Project::in_memory([
            ("oracle.toml", config),
            ("proto/world/common.proto", include_str!("../../../../proto/world/common.proto")),
            ("proto/world/item.proto", include_str!("../../../../proto/world/item.proto")),
            ("proto/world/harvestable.proto", include_str!("../../../../proto/world/harvestable.proto")),
            ("content/items/axe.yaml", "{ name: Axe, number: 1, tool: { kind: axe, tier: 1 } }"),
            ("content/harvestables/oak.yaml", oak),
        ]);
        shown(&project.try_rule("tool", world::tool_exists).compile())
    };
    let oak = "harvest: { resource: axe, toolRequired: axe, toolTierMin: 1 }";
    assert_eq!(found(oak), [""; 0]);
    assert_eq!(found("harvest: { resource: axe }"), [""; 0]);
    for (old, new, expected) in [
        ("toolTierMin: 1", "toolTierMin: 2", "1:41: error[tool]"),
        ("toolRequired: axe", "toolRequired: pickaxe", "1:41: error[tool]"),
    ] {
        let found = found(&oak.replace(old, new));
        assert!(matches!(&found[..], [one] if one.contains(expected)), "{found:?}");
    }
}
