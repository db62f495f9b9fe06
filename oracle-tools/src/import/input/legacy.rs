//! PoolPrefabConfig, which came before the registry: a list for each category, and no ids.

use super::unity::is_engine_key;
use foldhash::HashMap;
use oracle_core::check::number::whole;
use oracle_core::diagnostic::{Code, Problem, Problems, quoted};
use oracle_core::model::Model;
use oracle_core::prefab::registry::{routes_of, types_of};
use oracle_schema::model::EnumId;
use oracle_syntax::names::{advice, fold, same_name};
use oracle_syntax::{Entry, Tree};
use std::borrow::Cow;
use std::path::Path;
use std::sync::LazyLock;

struct List {
    key: &'static str,
    category: &'static str,
    id_prefix: &'static str,
    folder: &'static str,
    /// By their numbers, for a project whose route names no enum.
    types: &'static [&'static str],
}

const LISTS: [List; 4] = [
    List {
        key: "characterPrefabs",
        category: "Character",
        id_prefix: "char",
        folder: "Characters",
        types: &["Knight", "Barbarian", "Mage", "Rogue", "RogueHooded"],
    },
    List {
        key: "entityPrefabs",
        category: "Entity",
        id_prefix: "entity",
        folder: "Entities",
        types: &["Player", "NPC", "Enemy", "Boss"],
    },
    List {
        key: "environmentPrefabs",
        category: "Environment",
        id_prefix: "env",
        folder: "Environment",
        types: &["Tree", "Rock", "Bush", "Grass"],
    },
    List {
        key: "resourcePrefabs",
        category: "Resource",
        id_prefix: "res",
        folder: "Resources",
        types: &["Wood", "Stone", "Berries", "Herbs", "None"],
    },
];

/// Replaces Unity's YAML directives and tag with spaces, so that offsets stay the same.
pub(super) fn without_unity_heading(text: &str) -> Cow<'_, str> {
    let heading = text.trim_start().starts_with("%YAML").then(|| text.find("\n--- !u!")).flatten();
    let Some(end) = heading.map(|start| text[start + 1..].find('\n').map_or(text.len(), |length| start + 1 + length))
    else {
        return text.into();
    };
    let blank: String = text[..end].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    (blank + &text[end..]).into()
}

pub(super) fn is_config(tree: &Tree) -> bool {
    LISTS.iter().any(|list| tree.get(list.key).is_some())
}

pub(super) fn to_registry<'a>(
    model: &Model,
    file: Option<&Path>,
    config: &Tree<'a>,
    problems: &mut Problems,
) -> Tree<'a> {
    let by_guid = LazyLock::new(|| file.map(prefabs_by_guid).unwrap_or_default());
    let (mut prefabs, mut routes) = (Vec::new(), Vec::new());
    for entry in config.entries().unwrap_or_default() {
        let Some(list) = LISTS.iter().find(|list| same_name(list.key, &entry.key)) else {
            if is_engine_key(&entry.key) {
                continue;
            }
            let problem = Problem::new(Code::UnknownField, entry.span, format!("{} is left out", quoted(&entry.key)));
            let problem = problem.maybe_help(advice(&entry.key, LISTS.iter().map(|list| list.key))).warning_if(true);
            problems.push(problem);
            continue;
        };
        let text = |key, text| Entry::new(key, entry.span, Tree::quoted(entry.span, text));
        let catalog = &model.catalog;
        let category = catalog.builtin.category.and_then(|id| catalog.enum_ordinal(id, list.category, entry.span).ok());
        let mut own_routes = category.into_iter().flat_map(|category| routes_of(&model.registry, category));
        let elements = entry.value.elements().iter().filter(|one| !one.is_null());
        if own_routes.clone().next().is_none() && elements.clone().next().is_some() {
            let label =
                Entry::new("addressableLabel", entry.span, Tree::quoted(entry.span, format!("Pool/{}", list.folder)));
            routes.push(Tree::map(
                entry.span,
                vec![text("category", list.category), text("relativePath", list.folder), label],
            ));
        }
        let types = own_routes.find_map(|route| types_of(catalog, route));
        for element in elements {
            match definition(model, list, types, element) {
                Ok(mut entries) => {
                    entries.push(text("category", list.category));
                    if let Some(link) = element.entry("prefab")
                        && let Some(asset) = asset(link, &|guid| by_guid.get(guid).cloned(), problems)
                    {
                        entries.push(asset);
                    }
                    prefabs.push(Tree::map(element.span, entries));
                }
                Err(problem) => problems.push(problem),
            }
        }
    }
    let list = |key, elements| Entry::new(key, config.span, Tree::list(config.span, elements));
    Tree::map(config.span, vec![list("prefabs", prefabs), list("routes", routes)])
}

/// An entry's keys as a registry has them, less its category and its asset.
fn definition<'a>(
    model: &Model,
    list: &List,
    types: Option<EnumId>,
    element: &Tree<'a>,
) -> Result<Vec<Entry<'a>>, Problem> {
    let entries = element.entries().unwrap_or_default().iter().filter(|entry| !same_name(&entry.key, "prefab"));
    let (typed, mut entries): (Vec<_>, Vec<_>) = entries.cloned().partition(|entry| fold(&entry.key).ends_with("type"));
    let written = match typed.as_slice() {
        [only] if only.value.text().is_some() => &only.value,
        [first, second, ..] => return Err(second.duplicate_of(first.span)),
        _ => return Err(Problem::new(Code::MissingField, element.span, "this entry has no `type`")),
    };
    let (number, name) = type_of(model, list, types, written)?;
    let variant = element.get("variantId").and_then(|number| whole(number.text()?).ok()).unwrap_or(0);
    let made = [
        ("prefabId", format!("{}_{}_v{variant}", list.id_prefix, fold(&name))),
        ("typeId", number.to_string()),
        ("isDefaultVariant", (variant == 0).to_string()),
    ];
    let made = made.into_iter().filter(|(key, _)| element.get(key).is_none());
    entries.extend(made.map(|(key, text)| Entry::new(key, written.span, Tree::quoted(written.span, text))));
    Ok(entries)
}

fn type_of(model: &Model, list: &List, types: Option<EnumId>, written: &Tree) -> Result<(i128, String), Problem> {
    let (catalog, text) = (&model.catalog, written.text().unwrap_or_default());
    if let Some(types) = types {
        let ordinal = catalog.enum_ordinal(types, text, written.span)?;
        return Ok((
            catalog.schema[types].values[ordinal].number.into(),
            catalog.enum_spellings(types)[ordinal].clone(),
        ));
    }
    let by_name = || list.types.iter().position(|name| same_name(name, text)).map(|position| position as i128);
    let number = whole(text).ok().or_else(by_name).ok_or_else(|| {
        Problem::new(Code::UnknownEnum, written.span, format!("no type of `{}` is named {}", list.key, quoted(text)))
            .help("write its number, or name the game's enum under the route's `types` in registry.yaml")
    })?;
    let name = usize::try_from(number).ok().and_then(|position| list.types.get(position));
    Ok((number, name.map_or(number.to_string(), |name| (*name).to_owned())))
}

/// Converts a prefab link, which is a path or a Unity GUID. An unknown GUID becomes the
/// `addressableKey`, since Addressables accepts GUIDs as keys.
fn asset<'a>(link: &Entry<'a>, find: &dyn Fn(&str) -> Option<String>, problems: &mut Problems) -> Option<Entry<'a>> {
    let entry = |key, text: String| Some(Entry::new(key, link.span, Tree::quoted(link.value.span, text)));
    let mut warn = |message: String, help: &str| {
        problems.push(Problem::new(Code::MissingAsset, link.span, message).help(help).warning_if(true));
    };
    if let Some(path) = link.value.text() {
        return entry("assetPath", path.to_owned());
    }
    let Some(guid) = link.value.get("guid").and_then(Tree::text).filter(|guid| !guid.is_empty()) else {
        warn("this entry's prefab has neither a path nor a GUID".to_owned(), "give its page an `assetPath`");
        return None;
    };
    if let Some(path) = find(guid) {
        return entry("assetPath", path);
    }
    let help = "the GUID becomes its `addressableKey`; import the file from inside the Assets folder to get paths";
    warn(format!("no .prefab.meta file has the GUID {}", quoted(guid)), help);
    entry("addressableKey", guid.to_owned())
}

/// The prefabs of the Unity project that `file` is in, by paths from that project.
fn prefabs_by_guid(file: &Path) -> HashMap<String, String> {
    let file = std::fs::canonicalize(file).unwrap_or_default();
    let assets = file.ancestors().filter(|folder| folder.ends_with("Assets"));
    let Some(assets) =
        assets.clone().find(|folder| folder.with_file_name("ProjectSettings").is_dir()).or(assets.clone().next())
    else {
        return HashMap::default();
    };
    let found = walkdir::WalkDir::new(assets).sort_by_file_name().into_iter().flatten().filter_map(|meta| {
        let below = meta.path().strip_prefix(assets).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
        let prefab = below.strip_suffix(".prefab.meta").filter(|_| meta.file_type().is_file())?;
        let text = std::fs::read_to_string(meta.path()).ok()?;
        let guid = text.lines().find_map(|line| line.strip_prefix("guid:"))?;
        Some((guid.trim().to_owned(), format!("Assets/{prefab}.prefab")))
    });
    found.collect()
}
