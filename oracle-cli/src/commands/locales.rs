//! `oracle locales`, `oracle export po`, and `--locale`.

use super::show::{Format, print_json};
use crate::failure::{Failure, Outcome};
use crate::output::{self, HEADING, printable};
use crate::project::{self, Overlays, ProjectFolder};
use oracle_core::Model;
use oracle_tools::coverage::{self, Coverage};
use oracle_tools::{lookup, po, transaction};
use std::fmt::Write;

/// Print how much of the content each language has
#[derive(clap::Args)]
pub struct Locales {
    /// How to print it
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    pub overlays: Overlays,
}

impl Locales {
    pub fn run(&self, project: &ProjectFolder) -> Outcome {
        let model = model_to_translate(project)?;
        let all = coverage::of(model);
        if self.format == Format::Json {
            return print_json(&serde_json::json!({ "source": model.catalog.config.locale_tags()[0], "locales": all }));
        }
        let mut text =
            format!("{HEADING}locale      covered  translated  inherited  missing  words missing{HEADING:#}\n");
        for Coverage { locale, texts, translated, inherited, missing, words } in all {
            let covered = ((texts - missing) * 100).checked_div(texts).unwrap_or(100);
            _ = writeln!(text, "{locale:10}  {covered:6}%  {translated:10}  {inherited:9}  {missing:7}  {words:13}");
        }
        output::styled(text)
    }
}

/// The content, also where `[lints]` makes an error of a translation that is still to be done.
fn model_to_translate(project: &ProjectFolder) -> Outcome<&'static Model> {
    let compilation = project::compile(project.open());
    let model = compilation.model_despite_translations().map_or_else(|| project::model(compilation), Ok)?;
    require_locales(model)?;
    if !model.catalog.schema.messages.iter().flat_map(|message| &message.fields).any(|field| field.rules.localized) {
        output::note("note: no field is marked for translation; give one `localized = true` under `[fields]`\n");
    }
    Ok(model)
}

fn require_locales(model: &Model) -> Outcome {
    let why = "this project has no languages; add `[locales]` with `source` and `all` to oracle.toml";
    model.catalog.config.locales.as_ref().map(drop).ok_or_else(|| Failure::WrongCall(why.to_owned()))
}

fn find(model: &Model, name: &str) -> Outcome<usize> {
    require_locales(model)?;
    let tags = || model.catalog.config.locale_tags().iter().map(String::as_str).collect::<Vec<_>>();
    let found = model.catalog.config.locales.as_ref().and_then(|locales| locales.find(name));
    found.ok_or_else(|| Failure::unknown("locale", name, lookup::advice(name, tags())))
}

/// The content in the language that `--locale` names. It is never freed: the process is about to end.
pub fn chosen(model: &'static Model, name: Option<&str>) -> Outcome<&'static Model> {
    let Some(name) = name else { return Ok(model) };
    Ok(Box::leak(Box::new(model.in_locale(find(model, name)?))))
}

/// Brings the file of one locale up to date, or those of all.
pub fn export_po(project: &ProjectFolder, only: Option<&str>, is_check: bool) -> Outcome {
    let (model, mut writes) = (model_to_translate(project)?, Vec::new());
    let only = only.map(|name| find(model, name)).transpose()?;
    if only == Some(0) {
        return Err(Failure::WrongCall("the source language has no PO file".to_owned()));
    }
    for locale in (1..model.catalog.config.locale_tags().len()).filter(|own| only.is_none_or(|only| only == *own)) {
        writes.extend(po::export(&project.path, model, locale).map_err(Failure::Error)?);
    }
    let files = printable(&writes.iter().map(|write| write.file.as_str()).collect::<Vec<_>>().join(", "));
    if writes.is_empty() {
        return Ok(());
    }
    if is_check {
        return Err(Failure::Error(format!("stale: {files}; run this again without `--check`")));
    }
    transaction::commit(&project.path, &writes).map_err(|error| Failure::Error(error.to_string()))?;
    output::note(format_args!("wrote {files}\n"));
    Ok(())
}
