//! VS Code's files: the extension to recommend, and JSON Schemas with the settings that point its editors at them.

use super::plan::Plan;
use crate::paths;
use jsonc_parser::cst::{CstInputValue, CstObject, CstRootNode};
use jsonc_parser::json;
use oracle_core::Model;
use oracle_core::files::is_read_only;
use oracle_tools::export;
use std::io::ErrorKind;
use std::path::Path;

const SCHEMAS: &str = ".oracle/schemas";

/// The publisher and the name in editors/vscode/package.json.
const EXTENSION: &str = "pool-oracle.pool-oracle";

/// A schema, and the files that it describes.
struct Mapping {
    url: String,
    globs: Vec<String>,
}

/// Leaves a file as it is that cannot be read or written, since nothing depends on this.
pub fn recommend_extension(root: &Path, plan: &mut Plan) {
    let file = root.join(".vscode/extensions.json");
    if plan.obstacle(&file).is_some() || is_read_only(&file) {
        return;
    }
    let old = if plan.has(&file) { std::fs::read_to_string(&file).ok() } else { Some(String::new()) };
    match old.and_then(|old| with_extension(&old)) {
        Some(new) if plan.has(&file) => plan.extend(&file, new, "the Pool Oracle extension".to_owned()),
        Some(new) => plan.create(file, new),
        None => {}
    }
}

/// None if the file names the extension already, be it as one that is not wanted.
fn with_extension(extensions: &str) -> Option<String> {
    let (mark, document) = parse(extensions).ok().filter(|_| !extensions.contains(EXTENSION))?;
    document.object_value_or_create()?.array_value_or_create("recommendations")?.append(EXTENSION.into());
    Some(format!("{mark}{document}"))
}

/// The byte order mark, if there is one, and what follows it.
fn parse(file: &str) -> Result<(&str, CstRootNode), String> {
    let (mark, text) = file.split_at(file.len() - file.trim_start_matches('\u{FEFF}').len());
    Ok((mark, CstRootNode::parse(text, &Default::default()).map_err(|error| error.to_string())?))
}

/// `root` is the folder that an editor opens: the workspace's.
pub fn add(model: &Model, root: &Path, plan: &mut Plan) {
    let file = root.join(".vscode/settings.json");
    if let Some(obstacle) =
        [plan.folder.join(SCHEMAS).join("*"), file.clone()].iter().find_map(|file| plan.obstacle(file))
    {
        return plan.hint(format!("editors get no schemas, since {obstacle} is no folder"), "");
    }
    let schemas = match export::schema(model, None) {
        Ok(schemas) => schemas,
        Err(reason) => return plan.hint(format!("editors get no schemas, since {reason}"), ""),
    };
    plan.create(".oracle/.gitignore", "*\n");
    plan.create_all(SCHEMAS, &schemas);

    let package = paths::relative(&plan.folder, root);
    let from_root = |path: &str| if package.is_empty() { path.to_owned() } else { format!("{package}/{path}") };
    let mappings = export::schema_coverage(model).into_iter().map(|(name, globs)| Mapping {
        url: format!("./{}/{name}", from_root(SCHEMAS)),
        globs: globs.iter().map(|glob| below_root(&from_root(glob))).collect(),
    });
    let mappings: Vec<_> = mappings.collect();

    let old = match std::fs::read_to_string(&file) {
        Err(error) if error.kind() == ErrorKind::NotFound && !plan.has(&file) => Ok(None),
        read => read.map(Some).map_err(|error| error.to_string()),
    };
    match old.and_then(|old| Ok((with_mappings(old.as_deref().unwrap_or_default(), &mappings)?, old))) {
        Ok((new, None)) => plan.create(file, new),
        // The package has been written by now, so this must not fail the command.
        Ok((new, Some(old))) if new != old && is_read_only(&file) => {
            plan.hint("for completion in editors, make .vscode/settings.json writable and run:", "oracle init");
        }
        Ok((new, Some(old))) if new != old => plan.extend(&file, new, "the content's schemas".to_owned()),
        Ok(_) => {}
        Err(reason) => {
            plan.hint(
                format!("for completion in editors, mend .vscode/settings.json ({reason}) and run:"),
                "oracle init",
            );
        }
    }
}

/// Editors match a glob against the end of a path, and do not follow `..`.
fn below_root(glob: &str) -> String {
    let mut parts = Vec::new();
    for part in glob.split('/') {
        if part == ".." {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// A schema that the settings name already is left as the user has it.
fn with_mappings(settings: &str, mappings: &[Mapping]) -> Result<String, String> {
    let (mark, document) = parse(settings)?;
    let top = document.object_value_or_create().ok_or("it is no object")?;
    let yaml = top.object_value_or_create("yaml.schemas").ok_or("`yaml.schemas` is no object")?;
    let json = top.array_value_or_create("json.schemas").ok_or("`json.schemas` is no list")?;
    let known: Vec<_> = json.elements().iter().filter_map(|entry| url_of(&entry.as_object()?)).collect();
    for Mapping { url, globs } in mappings {
        if yaml.get(url).is_none() {
            yaml.append(url, globs.clone().into());
        }
        if !known.contains(url) {
            let (url, globs) = (url.as_str(), CstInputValue::from(globs.clone()));
            json.append(json!({ "url": url, "fileMatch": globs }));
        }
    }
    Ok(format!("{mark}{document}"))
}

fn url_of(entry: &CstObject) -> Option<String> {
    entry.get("url")?.value()?.as_string_lit()?.decoded_value().ok()
}
