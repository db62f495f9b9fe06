//! With an overlay, every edit goes into it.

use super::Bakery;
use crate::support::{files_in, project};
use serde_json::json;

#[test]
fn an_edit_changes_or_adds_the_overlays_page_and_no_other() {
    let prefabs = "[{ id: bat, poolSize: 2, tags: [a] }, { id: rat, poolSize: 3 }]";
    let folder = project(&[
        ("content/prefabs/all.yaml", prefabs),
        ("content/tags/a.yaml", "{}"),
        ("mod/prefabs/rat.yaml", "poolSize: 4\n"),
    ]);
    let bakery = Bakery::start_with(&folder, &["--overlay", "mod"]);
    let change = |id, path, action| json!({ "op": "value", "record": ["prefabs", id], "path": path, "action": action });
    for change in [
        change("rat", json!(["maxPoolSize"]), json!({ "set": 9 })),
        change("rat", json!(["poolSize"]), json!("revert")),
        change("bat", json!(["poolSize"]), json!({ "set": 5 })),
        change("bat", json!(["tags", "a"]), json!("remove")),
    ] {
        let (status, answer) = bakery.save(&[change]);
        assert_eq!(status, 200, "{answer}");
    }
    let files = files_in(&folder);
    let text = |path: &str| str::from_utf8(&files[path]).unwrap();
    assert_eq!((text("content/prefabs/all.yaml"), text("mod/prefabs/rat.yaml")), (prefabs, "maxPoolSize: 9\n"));
    assert_eq!(
        text("mod/prefabs/bat.mdx"),
        "---\ntitle: bat\nid: bat\npoolSize: 5\ntagOverrides: { removeTags: [a] }\n---\n"
    );
}
