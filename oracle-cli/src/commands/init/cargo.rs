//! The manifests: the package, its place in a workspace, its dependencies and the build profile.

use super::manifest::Manifest;
use super::needs::Needs;
use super::plan::Plan;
use super::source::{self, Choice, Source};
use crate::failure::{Failure, Outcome};
use crate::paths;
use globset::GlobBuilder;
use oracle_core::{WORTH_OPTIMISING, ident};
use std::path::{Path, PathBuf};
use toml_edit::{InlineTable, Table, value};

const CRATES: [(&str, &str); 3] = [("dependencies", "oracle-runtime"), COMPILER, PLUGIN];
const COMPILER: (&str, &str) = ("build-dependencies", "oracle-build");
const PLUGIN: (&str, &str) = ("dependencies", "oracle-bevy");

/// Cargo refuses these as the name of a program, or they would hide a crate that the game needs.
const RESERVED_NAMES: &str = "alloc build core deps examples incremental proc_macro std test \
                              oracle_bevy oracle_build oracle_core oracle_macros oracle_runtime oracle_schema \
                              oracle_syntax";

/// Plans the changes to manifests, and returns the package's with the folder of its workspace.
pub fn prepare(name: Option<&str>, choice: &Choice, bevy: bool, plan: &mut Plan) -> Outcome<(Manifest, PathBuf)> {
    let existing = Manifest::read(&plan.folder)?;
    let is_new = existing.is_none();
    let mut package = existing.map_or_else(|| new_package(&plan.folder, name), |found| adopted(found, name))?;
    let mut root = workspace_root(&mut package, is_new)?;

    add_dependencies(&mut package, root.as_ref(), choice, bevy)?;
    let needs = Needs::of(&plan.folder);
    add_features(&mut package, root.as_ref(), &needs)?;
    let checkout = package.text(&["dependencies", "oracle-runtime", "path"]).map(|path| package.folder.join(path));
    let top = root.as_mut().unwrap_or(&mut package);
    if let Some(runtime) = checkout {
        exclude_checkout(top, &paths::resolved(&runtime.join(".."))?)?;
    }
    // A game that optimises `oracle-build` means the whole compiler, which has been split since.
    if needs.is_large || top.get(&["profile", "dev", "package", COMPILER.1, "opt-level"]).is_some() {
        optimise(top)?;
    }

    let top = top.folder.clone();
    package.save(plan);
    match root {
        Some(root) => root.save(plan),
        None if is_new => ignore_target(plan),
        None => {}
    }
    Ok((package, top))
}

/// Names the features that the content uses, unless they are on by default.
fn add_features(package: &mut Manifest, root: Option<&Manifest>, needs: &Needs) -> Outcome {
    if needs.features.contains(&"wire") {
        add_feature(package, ("dependencies", "oracle-runtime"), "wire")?;
    }
    let (table, name) = COMPILER;
    let own = package.get(&[table, name, "default-features"]);
    let shared = root.unwrap_or(package).get(&["workspace", "dependencies", name, "default-features"]);
    if own.or(shared).and_then(|flag| flag.as_bool()) == Some(false) {
        for feature in &needs.features {
            add_feature(package, COMPILER, feature)?;
        }
    }
    Ok(())
}

fn add_feature(package: &mut Manifest, (table, name): (&str, &str), feature: &str) -> Outcome {
    if !package.texts(&[table, name, "features"]).any(|known| known == feature) {
        package.push(&[table, name], "features", feature, &format!("the feature `{feature}` of {name}"))?;
    }
    Ok(())
}

/// Cargo leaves build scripts unoptimised in both profiles.
fn optimise(root: &mut Manifest) -> Outcome {
    for profile in ["dev", "release"] {
        if root.get(&["profile", profile, "build-override", "opt-level"]).is_some() {
            continue;
        }
        for name in WORTH_OPTIMISING {
            let settings = value(InlineTable::from_iter([("opt-level", 2)]));
            root.add(&["profile", profile, "package"], name, settings, "an optimised profile for the compiler")?;
        }
        root.explain(
            &["profile", profile, "package"],
            "build.rs compiles the content, and is slow unless these are optimised.",
        );
    }
    Ok(())
}

fn new_package(folder: &Path, name: Option<&str>) -> Outcome<Manifest> {
    let name = match name {
        Some(name) if is_valid_name(name) => name.to_owned(),
        Some(name) => {
            let advice = name_from(name);
            return Err(Failure::WrongCall(format!("`{name}` cannot name a package; try `{advice}`")));
        }
        None => name_from(&folder.file_name().unwrap_or_default().to_string_lossy()),
    };
    let mut manifest = Manifest::new(folder);
    for (key, text) in [("name", name.as_str()), ("version", "0.1.0"), ("edition", "2024")] {
        manifest.add(&["package"], key, value(text), "the package")?;
    }
    Ok(manifest)
}

fn adopted(manifest: Manifest, name: Option<&str>) -> Outcome<Manifest> {
    match manifest.text(&["package", "name"]) {
        Some(own) if name.is_some_and(|name| name != own) => {
            Err(Failure::WrongCall(format!("`--name` is for a new package, and this one is named `{own}`")))
        }
        Some(_) => Ok(manifest),
        None if manifest.get(&["workspace"]).is_some() && manifest.get(&["package"]).is_none() => {
            let example = manifest.texts(&["workspace", "members"]).next().unwrap_or("game").replace('*', "game");
            Err(Failure::WrongCall(format!(
                "this Cargo.toml is a workspace with no package of its own; \
                 name a member or a new folder, as in `oracle init {example}`"
            )))
        }
        None => Err(Failure::Error("this Cargo.toml has no `[package]` with a `name`".to_owned())),
    }
}

fn is_valid_name(name: &str) -> bool {
    let library = name.replace('-', "_");
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && library.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        && ident::is_plain(&library)
        && !RESERVED_NAMES.split(' ').any(|reserved| reserved == library)
}

fn name_from(folder: &str) -> String {
    let words = folder.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let name = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").to_ascii_lowercase();
    if is_valid_name(&name) { name } else { format!("game-{name}").trim_end_matches('-').to_owned() }
}

/// The manifest of the workspace that the package is in, unless that is its own.
fn workspace_root(package: &mut Manifest, is_new: bool) -> Outcome<Option<Manifest>> {
    if package.get(&["workspace"]).is_some() {
        return Ok(None);
    }
    if let Some(named) = package.text(&["package", "workspace"]) {
        return Manifest::read(&paths::resolved(&package.folder.join(named))?);
    }
    for folder in package.folder.clone().ancestors().skip(1) {
        let Some(mut root) = Manifest::read(folder)?.filter(|root| root.get(&["workspace"]).is_some()) else {
            continue;
        };
        let member = paths::relative(&package.folder, folder);
        let is_named =
            root.texts(&["workspace", "members"]).any(|named| package.folder.starts_with(folder.join(named)));
        if !is_named && excludes(&root, &package.folder) {
            continue;
        }
        // A game that is tried out inside the checkout is no part of Pool Oracle.
        if is_new && source::is_checkout(folder) {
            package.add(&[], "workspace", Table::new().into(), "a workspace")?;
            break;
        }
        if !root.texts(&["workspace", "members"]).any(|pattern| matches(pattern, &member)) {
            root.list_in_workspace("members", &member)?;
        }
        return Ok(Some(root));
    }
    Ok(None)
}

fn matches(pattern: &str, folder: &str) -> bool {
    let glob = GlobBuilder::new(pattern.trim_start_matches("./").trim_end_matches('/')).literal_separator(true).build();
    pattern == folder || glob.is_ok_and(|glob| glob.compile_matcher().is_match(folder))
}

fn excludes(root: &Manifest, folder: &Path) -> bool {
    root.texts(&["workspace", "exclude"]).any(|excluded| folder.starts_with(root.folder.join(excluded)))
}

/// Cargo takes crates from two sources for strangers, even at one commit, so all get the same.
fn add_dependencies(package: &mut Manifest, root: Option<&Manifest>, choice: &Choice, bevy: bool) -> Outcome {
    let workspace = root.unwrap_or(package);
    let shared = |name| workspace.get(&["workspace", "dependencies", name]);
    let in_package = CRATES.iter().find_map(|(table, name)| Source::of(package.get(&[table, name])?));
    let in_workspace = CRATES.iter().find_map(|(_, name)| Source::of(shared(name)?));
    let in_workspace = in_workspace.map(|source| source.moved(&workspace.folder, &package.folder)).transpose()?;
    let chosen = choice.source(&package.folder)?;
    let has_any = CRATES.iter().any(|(table, name)| package.get(&[table, name]).is_some());
    let in_use = in_package.as_ref().or(in_workspace.as_ref().filter(|_| has_any));

    let mut additions = Vec::new();
    for (table, name) in CRATES.into_iter().filter(|one| bevy || *one != PLUGIN) {
        if package.get(&[table, name]).is_some() {
            continue;
        }
        if chosen.as_ref().zip(in_use).is_some_and(|(chosen, in_use)| !chosen.is(in_use, &package.folder)) {
            return Err(Failure::WrongCall(format!(
                "the package takes Pool Oracle from another source already; leave out `--git` and `--path`, and {name} gets that one"
            )));
        }
        let mut dependency = match (chosen.as_ref().or(in_package.as_ref()), &in_workspace) {
            (None, _) if shared(name).is_some() => InlineTable::from_iter([("workspace", true)]),
            (Some(source), _) | (None, Some(source)) => source.dependency(name),
            (None, None) => Source::own()?.dependency(name),
        };
        // Only the workspace can turn off the default features of a dependency that it shares.
        if (table, name) == COMPILER && !dependency.contains_key("workspace") {
            dependency.insert("default-features", false.into());
        }
        additions.push((table, name, dependency));
    }
    for (table, name, dependency) in additions {
        package.add(&[table], name, dependency.into(), name)?;
    }
    Ok(())
}

/// Cargo takes a path dependency below a workspace's root for a member, and these have their own workspace.
fn exclude_checkout(root: &mut Manifest, checkout: &Path) -> Outcome {
    let is_below = checkout != root.folder && checkout.starts_with(&root.folder);
    if is_below && root.get(&["workspace"]).is_some() && !excludes(root, checkout) {
        root.list_in_workspace("exclude", &paths::relative(checkout, &root.folder))?;
    }
    Ok(())
}

fn ignore_target(plan: &mut Plan) {
    plan.create(".gitignore", "/target\n");
    if plan.has(".gitignore") && !plan.text(".gitignore").lines().any(|line| line.trim().trim_matches('/') == "target")
    {
        plan.hint("to keep Cargo's output out of Git, add to .gitignore:", "/target");
    }
}
