//! `oracle query`.

use super::show::{self, Format};
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::workspace::Workspace;
use oracle_build::{__cli, Record};
use serde_json::Value;

/// List the prefabs that meet every condition
#[derive(clap::Args)]
pub struct Query {
    /// Has all of these tags
    #[arg(long, visible_alias = "with", value_name = "TAG", value_delimiter = ',')]
    tag: Vec<String>,
    /// Has at least one of these tags
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    any: Vec<String>,
    /// Has none of these tags
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    without: Vec<String>,
    /// Is in this category
    #[arg(long)]
    category: Option<String>,
    /// Has this label
    #[arg(long)]
    label: Vec<String>,
    /// Has all of these components
    #[arg(long, value_delimiter = ',')]
    component: Vec<String>,
    /// Print only how many there are
    #[arg(long)]
    count: bool,
    /// How to print the ids
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

impl Query {
    pub fn run(self, workspace: &Workspace) -> Outcome {
        let model = workspace.model()?;
        let (prefabs, tags) = (show::table(model, "prefabs")?, show::table(model, "tags")?);
        let known = |names: &[String]| {
            names.iter().map(|name| show::record(tags, name).map(Record::id)).collect::<Outcome<Vec<_>>>()
        };
        let (all, any, none) = (known(&self.tag)?, known(&self.any)?, known(&self.without)?);
        let category =
            self.category.map(|name| __cli::category(model, &name)).transpose().map_err(Failure::WrongCall)?;
        let components = self.component.iter().map(|name| __cli::component(model, name));
        let components = components.collect::<Result<Vec<_>, _>>().map_err(Failure::WrongCall)?;

        let matches = prefabs.records().filter(|prefab| {
            let prefab = prefab.to_json();
            let has_tag = |tag: &&str| lists(&prefab["tags"], tag);
            all.iter().all(has_tag)
                && (any.is_empty() || any.iter().any(has_tag))
                && !none.iter().any(has_tag)
                && category.is_none_or(|category| prefab["category"] == category)
                && self.label.iter().all(|label| lists(&prefab["labels"], label))
                && components.iter().all(|name| prefab["components"].get(name).is_some())
        });
        if self.count { output::styled(format_args!("{}\n", matches.count())) } else { self.format.print_ids(matches) }
    }
}

fn lists(list: &Value, text: &str) -> bool {
    list.as_array().is_some_and(|list| list.iter().any(|element| element == text))
}
