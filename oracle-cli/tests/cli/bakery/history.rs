//! Undo and redo.

use super::{Bakery, read, set};
use crate::support::{project, write};
use serde_json::{Value, json};

const A: &str = "content/prefabs/a.yaml";
const B: &str = "content/prefabs/b.yaml";

impl Bakery {
    fn save_in(&self, tab: &str, name: &str, change: Value) {
        let save = json!({ "tab": tab, "name": name, "seen": self.revision(), "changes": [change] });
        assert_eq!(self.call("POST /api/save", &save.to_string()).0, 200);
    }

    fn step(&self, direction: &str, tab: &str) -> Value {
        serde_json::from_str(&self.call(&format!("POST /api/{direction}?tab={tab}"), "").1).unwrap()
    }
}

#[test]
fn each_tab_undoes_and_redoes_its_own_saves() {
    let folder = project(&[(A, "poolSize: 1\r\nmaxPoolSize: 10\r\n")]);
    let bakery = Bakery::start(&folder);
    bakery.save_in("one", "size", set("prefabs/a", "poolSize", 2));
    bakery.save_in("two", "most", set("prefabs/a", "maxPoolSize", 20));
    assert_eq!(bakery.step("undo", "one")["name"], "size");
    assert_eq!(read(&folder, A), "poolSize: 1\r\nmaxPoolSize: 20\r\n");
    assert_eq!(bakery.step("undo", "one")["name"], Value::Null);
    assert_eq!(bakery.get("history?tab=one"), json!({ "undo": null, "redo": "size" }));
    assert_eq!(bakery.step("redo", "one")["name"], "size");
    assert_eq!(read(&folder, A), "poolSize: 2\r\nmaxPoolSize: 20\r\n");
    bakery.step("undo", "one");
    bakery.save_in("one", "again", set("prefabs/a", "poolSize", 3));
    assert_eq!(bakery.get("history?tab=one"), json!({ "undo": "again", "redo": null }));
}

#[test]
fn undo_passes_over_what_it_cannot_undo() {
    let folder = project(&[(A, "poolSize: 1\n"), (B, "poolSize: 1\n")]);
    let bakery = Bakery::start(&folder);
    bakery.save_in("", "first", set("prefabs/a", "poolSize", 2));
    bakery.save_in("", "second", set("prefabs/b", "poolSize", 2));
    bakery.save_in("", "tag", json!({ "op": "create", "table": "tags", "id": "wet", "values": [] }));
    bakery.follows(|| write(folder.path(), B, "poolSize: 7\ntags: [wet]\n"));

    let undone = bakery.step("undo", "");
    assert_eq!(undone["name"], "first");
    assert_eq!(undone["passedOver"][0]["diagnostics"][0]["code"], "unknown-tag");
    assert_eq!(undone["passedOver"][1]["message"], format!("{B} was changed elsewhere in the meantime"));
    assert_eq!([read(&folder, A), read(&folder, B)], ["poolSize: 1\n", "poolSize: 7\ntags: [wet]\n"]);
    assert!(folder.path().join("content/tags/wet.mdx").exists());

    bakery.follows(|| write(folder.path(), B, "poolSize: 2\n"));
    assert_eq!([bakery.step("undo", "")["name"].take(), bakery.step("undo", "")["name"].take()], ["tag", "second"]);
}

#[test]
fn a_repair_can_be_undone_though_its_error_comes_back() {
    let folder = project(&[(A, "poolSize: many\n")]);
    let bakery = Bakery::start(&folder);
    bakery.save_in("", "repair", set("prefabs/a", "poolSize", 2));
    assert_eq!(bakery.step("undo", "")["name"], "repair");
    assert_eq!(read(&folder, A), "poolSize: many\n");
}
