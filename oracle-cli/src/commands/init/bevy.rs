//! What a game needs for the Bevy plugin, besides the dependency on it.

use super::manifest::Manifest;
use super::plan::Plan;

const VERSION: &str = "0.20";

/// Each crate that a game may have Bevy through, with its path to the derive.
const ENGINES: [(&str, &str); 2] = [("bevy", "bevy::prelude::Component"), ("bevy_ecs", "bevy_ecs::prelude::Component")];

/// Returns the derive that a component needs, if the package has both Bevy and the plugin.
pub fn advise(package: &Manifest, plan: &mut Plan) -> Option<&'static str> {
    let dependency = |name| package.get(&["dependencies", name]);
    let engine = ENGINES.into_iter().find_map(|(name, derive)| Some((dependency(name)?, derive)));
    let version = engine.and_then(|(engine, _)| engine.get("version").unwrap_or(engine).as_str());
    let is_other =
        version.is_some_and(|version| !version.trim_start_matches(['=', '^', '~', ' ']).starts_with(VERSION));
    match (dependency("oracle-bevy"), engine) {
        (Some(_), None) => plan.hint(
            "add Bevy, whole (from Rust 1.97.1 on) or in part, and derive `Component` on each component:",
            format!("cargo add bevy@{VERSION}\ncargo add bevy_app@{VERSION} bevy_ecs@{VERSION}"),
        ),
        (Some(_), Some(_)) if is_other => {
            plan.leave("the plugin is for another version of Bevy, so update to:", VERSION)
        }
        (Some(_), Some((_, derive))) => return Some(derive),
        (None, Some(_)) if !is_other => {
            plan.hint("to spawn prefabs in Bevy, add the plugin with:", "oracle init --bevy")
        }
        (None, _) => {}
    }
    None
}
