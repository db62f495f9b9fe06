//! Seeded changes to the reference world. Many break it, and are then taken back.

use oracle_core::files::{Disk, Files, Listing};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_pcg::Pcg64;
use std::collections::BTreeMap;

pub type Texts = BTreeMap<String, String>;

/// Keys to add to a record. `ID` becomes the id of another in its folder.
const KEYS: [&str; 17] = [
    "i18n: { de: { name: Eins, displayName: '{zwei}' } }",
    "draft: true",
    "abstract: true",
    "inherits: ID",
    "inherits: [ID, ID]",
    "aliases: [ID]",
    "aliases: [old-name]",
    "id: ID",
    "tags: [heavy, mossy]",
    "incompatibleTags: [ID]",
    "price: { $mul: 2 }",
    "isDefaultVariant: true",
    "variants: [{ variantId: 1, fallbackVariantId: 0 }]",
    "attachments: [{ attachmentPrefabId: ID }]",
    "dataOverrides: { harvestables: { displayName: Odd } }",
    "data: { harvestables: env_rock_boulder@env_rock_mossy_v0 }",
    "assetPath: Prefabs/Entities/New_v0.prefab",
];

/// Files to add, each with the texts that it may get.
const NEW_FILES: [(&str, &[&str]); 18] = [
    ("dlc/winter/locales/de.po", &["msgctxt \"items/old-name/name\"\nmsgid \"Acorn\"\nmsgstr \"Nuss\"", "msgid"]),
    ("content/locales/DE.po", &[""]),
    ("content/prices.csv", &["id,price,draft\nacorn,1,1\nx,2,\n", "id;number;inherits\nz;95;acorn\nz;96;\n"]),
    ("content/parts.csv", &["of,item\nacorn,oak-log\n90,acorn\n", "of,item\n1,acorn\nnew_acorn,acorn\n", "of,item\n"]),
    ("dlc/winter/items/list.yaml", &["[{ id: base-tool, price: { $add: 1 } }, { id: x, number: 90 }]", "[{ id: y }]"]),
    ("dlc/winter/prefabs/list.yaml", &["[{ id: enemy_base, tags: [heavy] }, { id: env_rock_mossy_v0, poolSize: 3 }]"]),
    ("content/items/list.yaml", &["[{ id: x, name: X, number: 90 }, { id: y, inherits: x, number: 91 }]", "[]"]),
    ("content/items/list.yaml", &["[{ id: acorn, name: Twin, number: 92 }, { id: z, inherits: y, number: 93 }]"]),
    ("content/prefabs/list.json", &[r#"[{ "id": "p", "inherits": "q" }, { "id": "q", "inherits": "p" }]"#, "["]),
    ("content/prefabs/list.json", &[r#"[{ "id": "p", "inherits": "env_rock_mossy_v0", "variantId": 8 }]"#]),
    ("content/prefabs/new/deep/page.md", &["---\ninherits: slime\nvariantId: 5\n---", "no frontmatter", "\0"]),
    ("content/prefabs/_hidden/page.yaml", &["{}"]),
    ("content/prefabs/notes.ymal", &["{}"]),
    ("content/stray.yaml", &["{}"]),
    ("content/registry.json", &["{}"]),
    ("content/maps/sets.tiled-project", &["{}", "{"]),
    ("assets/Prefabs/Entities/New_v0.prefab", &[""]),
    ("proto/world/more.proto", &["syntax = 'proto3'; package world; message More {}", "message {"]),
];

/// Lines to add to oracle.toml.
const SETTINGS: [&str; 5] = [
    "# A comment.",
    "[lints]\nunknown-field = 'warn'",
    "[tables.prefabs]\nconstants = false",
    "[fields.'world.Item.price']\nmax = 100",
    "[unclosed",
];

pub fn reference_world() -> Texts {
    let disk = Disk(concat!(env!("CARGO_MANIFEST_DIR"), "/..").into());
    let mut texts = Texts::new();
    for input in ["oracle.toml", "src/components.rs", "proto", "content", "dlc", "assets"] {
        for path in Listing::of(&disk, input, |_| false).files {
            let bytes = disk.read(&path, usize::MAX).unwrap().0;
            texts.insert(path, String::from_utf8_lossy(&bytes).into_owned());
        }
    }
    let lists = r#"sheets = [{ file = "content/parts.csv", into = "recipe", by = "of" }, "#;
    texts.insert(
        "oracle.toml".to_owned(),
        texts["oracle.toml"].replace("sheets = [", lists).replace("[locales]", "[locales]\nkey = 'i18n'"),
    );
    texts.insert("content/parts.csv".to_owned(), "of,item\nacorn,oak-log\n".to_owned());
    texts
}

/// Makes one change to `texts`.
pub fn edit(texts: &mut Texts, rng: &mut Pcg64) {
    let kinds =
        ["content/prefabs", "content/prefabs", "content/items", "content/harv", "content/tags", "content/", "dlc"];
    let others = [
        "content/maps",
        "content/prices",
        "content/locales",
        "content/registry",
        "content/spawn",
        "assets",
        "proto",
        "src",
        "oracle.toml",
    ];
    let start = *if rng.random_ratio(2, 3) { &kinds[..] } else { &others[..] }.choose(rng).unwrap();
    let like: Vec<_> = texts.keys().filter(|path| path.starts_with(start)).cloned().collect();
    let (Some(path), Some(other)) = (like.choose(rng), like.choose(rng)) else { return add_file(texts, rng) };
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    match rng.random_range(0..16) {
        0 => drop(texts.remove(path)),
        1 => add_file(texts, rng),
        2 => rename(texts, path, &format!("{folder}/new_{name}")),
        3 if !folder.is_empty() => rename(texts, path, &format!("{folder}/moved/{name}")),
        4 if !folder.is_empty() => rename(texts, folder, &format!("{folder}_old")),
        5 if !folder.is_empty() => drop(texts.insert(format!("{folder}/copy/{name}"), texts[other].clone())),
        _ => {
            let text = edited(path, &texts[path], &texts[other], &like, rng);
            texts.insert(path.clone(), text);
        }
    }
}

fn add_file(texts: &mut Texts, rng: &mut Pcg64) {
    let (path, choices) = NEW_FILES.choose(rng).unwrap();
    texts.insert((*path).to_owned(), (*choices.choose(rng).unwrap()).to_owned());
}

/// Moves a file, or a folder.
fn rename(texts: &mut Texts, from: &str, to: &str) {
    let is_inside =
        |path: &String| path.strip_prefix(from).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
    let moved: Vec<_> = texts.extract_if(.., |path, _| is_inside(path)).collect();
    for (path, text) in moved {
        texts.insert(format!("{}{}", to.trim_start_matches('/'), &path[from.len()..]), text);
    }
}

/// `text` with one line changed. `other` is the text of a file like it, and `like` has the paths of all those.
fn edited(path: &str, text: &str, other: &str, like: &[String], rng: &mut Pcg64) -> String {
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    let end = lines.iter().skip(1).position(|line| line == "---").map_or(lines.len(), |end| end + 1);
    let Some(at) = (1..end).choose(rng) else { return format!("{text}\n") };
    let is_page = path.ends_with(".mdx");
    match rng.random_range(0..8) {
        0 => drop(lines.remove(at)),
        1 => lines.insert(at, String::new()),
        2 => lines[at] = other.lines().choose(rng).unwrap_or_default().to_owned(),
        3 | 4 if path == "oracle.toml" => lines.push((*SETTINGS.choose(rng).unwrap()).to_owned()),
        3..=5 if is_page => {
            let mut line = (*KEYS.choose(rng).unwrap()).to_owned();
            while line.contains("ID") {
                line = line.replacen("ID", oracle_core::files::path::stem(like.choose(rng).unwrap()), 1);
            }
            let key = format!("{}:", line.split(':').next().unwrap());
            lines.retain(|old| !old.starts_with(&key) || *old == key);
            lines.insert(1, line);
        }
        3..=5 if path.ends_with(".rs") || path.ends_with(".proto") => lines.insert(at, "// A comment.".to_owned()),
        _ => {
            let with_number = lines[..end].iter_mut().filter(|line| line.contains(['1', '2', '3', '4']));
            if let Some(line) = with_number.choose(rng) {
                *line = line.replacen(['1', '2', '3', '4'], &rng.random_range(1..9).to_string(), 1);
            }
        }
    }
    lines.join("\n") + "\n"
}
