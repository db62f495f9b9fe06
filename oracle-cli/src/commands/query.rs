//! `oracle query`.

use super::show::{self, Format};
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::project::{Overlays, ProjectFolder};
use oracle_core::view::Record;
use oracle_tools::lookup;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// List the prefabs that meet every condition
#[derive(clap::Args)]
pub struct Query {
    /// Has all of these tags
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    tag: Vec<String>,
    /// Has at least one of these tags
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    any_tag: Vec<String>,
    /// Has none of these tags
    #[arg(long, value_name = "TAG", value_delimiter = ',')]
    without_tag: Vec<String>,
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
    #[command(flatten)]
    pub overlays: Overlays,
}

impl Query {
    pub fn run(&self, project: &ProjectFolder) -> Outcome {
        let model = project.model()?;
        let (prefabs, tags) = (show::table(model, "prefabs")?, show::table(model, "tags")?);
        let known = |names: &[String]| {
            names.iter().map(|name| show::record(tags, name).map(Record::id)).collect::<Outcome<Vec<_>>>()
        };
        let (all, any, none) = (known(&self.tag)?, known(&self.any_tag)?, known(&self.without_tag)?);
        let category =
            self.category.as_ref().map(|name| lookup::category(model, name)).transpose().map_err(Failure::WrongCall)?;
        let components = self.component.iter().map(|name| lookup::component(model, name));
        let components = components.collect::<Result<Vec<_>, _>>().map_err(Failure::WrongCall)?;

        let mut labels = BTreeSet::new();
        let mut matches = Vec::new();
        for record in prefabs.records() {
            let prefab = record.to_json();
            if let Some(own) = prefab["labels"].as_array() {
                labels.extend(own.iter().filter_map(Value::as_str).map(str::to_owned));
            }
            let has_tag = |tag: &&str| lists(&prefab["tags"], tag);
            let is_match = all.iter().all(has_tag)
                && (any.is_empty() || any.iter().any(has_tag))
                && !none.iter().any(has_tag)
                && category.is_none_or(|category| prefab["category"] == category)
                && self.label.iter().all(|label| lists(&prefab["labels"], label))
                && components.iter().all(|name| prefab["components"].get(name).is_some());
            if is_match {
                matches.push(record);
            }
        }
        for label in &self.label {
            check_label(label, &labels)?;
        }
        match (self.count, self.format) {
            (false, format) => format.print_ids(matches.into_iter()),
            (true, Format::Text) => output::styled(format_args!("{}\n", matches.len())),
            (true, Format::Json) => show::print_json(&json!({ "count": matches.len() })),
        }
    }
}

/// Rejects a label that looks like a typo of one in use. Any other is allowed, since labels are not
/// declared.
fn check_label(label: &str, labels: &BTreeSet<String>) -> Outcome {
    match lookup::id_advice(label, labels.iter().map(String::as_str).collect()).filter(|_| !labels.contains(label)) {
        None => Ok(()),
        advice => Err(Failure::unknown("label", label, advice)),
    }
}

fn lists(list: &Value, text: &str) -> bool {
    list.as_array().is_some_and(|list| list.iter().any(|element| element == text))
}
