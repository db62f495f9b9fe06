//! oracle.toml, and a first proto, component and pages for a project that has none.

use super::plan::Plan;

pub const COMPONENTS: &str = "src/components.rs";

/// Where sites keep their pages.
const PAGE_FOLDERS: [&str; 2] = ["src/content", "content"];

/// Returns whether all the samples are written. A project with an oracle.toml or content of its
/// own gets none, so those that were deleted do not come back. `derive` is what the engine asks of a component.
pub fn add(has_bevy: bool, derive: Option<&str>, plan: &mut Plan) -> bool {
    let is_configured = plan.has("oracle.toml");
    let is_empty = |folder: &str| {
        !plan.has(folder) || plan.folder.join(folder).read_dir().is_ok_and(|mut entries| entries.next().is_none())
    };
    let is_fresh = !is_configured && is_empty("content");
    let has_table = is_fresh && is_empty("proto");
    let has_prefab = is_fresh && !plan.has(COMPONENTS) && !plan.has("src/components/mod.rs");
    let pages = PAGE_FOLDERS.into_iter().find(|folder| !is_configured && !is_empty(folder));

    let table = if has_table { include_str!("templates/items.toml.in") } else { "" };
    let pooling = if has_bevy { include_str!("templates/bevy.toml.in") } else { "" };
    plan.create(
        "oracle.toml",
        [&include_str!("templates/oracle.toml.in").replace("{pooling}\n", pooling), table].concat(),
    );
    if has_bevy && is_configured && !plan.text("oracle.toml").contains("pooled") {
        plan.hint(
            "to pool only the prefabs that ask for it, which is faster in Bevy, start oracle.toml with:",
            "pooled = false",
        );
    }
    if has_table {
        plan.create("proto/game.proto", include_str!("templates/game.proto"));
        plan.create("content/items/iron-sword.mdx", include_str!("templates/iron-sword.mdx"));
    }
    if has_prefab {
        let derive = derive.map(|derive| format!(" {derive},")).unwrap_or_default();
        plan.create(COMPONENTS, include_str!("templates/components.rs.in").replace("{derive}", &derive));
        plan.create("content/prefabs/slime.mdx", include_str!("templates/slime.mdx"));
    }
    if let Some(pages) = pages {
        plan.hint("to make a table of pages that you have, run:", format!("oracle infer {pages}/FOLDER --write"));
    }
    has_table && has_prefab
}
