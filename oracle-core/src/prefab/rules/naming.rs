//! The naming conventions for prefabs with a type, which are off by default.

use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::files::path;
use crate::model::Model;
use crate::prefab::registry::{routes_of, types_of};
use crate::resolve::Record;
use crate::schema::builtin::prefab;
use oracle_schema::model::TableId;
use oracle_syntax::names::fold;

pub(super) fn conventions(model: &Model, _: TableId, record: &Record, found: &mut Problems) {
    let is_on = model.catalog.config.lints.iter().any(|(code, severity)| *code == Code::Naming && severity.is_some());
    if is_on && record.value.int_of(prefab::TYPE_NUMBER).is_some() {
        found.extend(id(model, record));
        found.extend(asset(record));
    }
}

/// `char_knight_v0` or `env_tree_oak_v1`: the category's first letters, the type, more words and the variant.
fn id(model: &Model, record: &Record) -> Option<Problem> {
    let (catalog, id) = (&model.catalog, &*record.id.text);
    let ordinal = record.value.get(prefab::CATEGORY)?.ordinal()?;
    let category = fold(&catalog.enum_spellings(catalog.builtin.category?)[ordinal]);
    let types = routes_of(&model.registry, ordinal).find_map(|route| types_of(catalog, route));
    let type_name = types.zip(record.value.text_of(prefab::TYPE)).and_then(|(types, name)| {
        let ordinal = catalog.schema[types].values.iter().position(|value| value.name == name)?;
        Some(heck::AsSnakeCase(&catalog.enum_spellings(types)[ordinal]).to_string())
    });
    let suffix = format!("_v{}", record.value.int_of(prefab::VARIANT_ID).unwrap_or(0));

    let is_snake = id.chars().all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_');
    let has_parts = id.strip_suffix(&suffix).and_then(|stem| stem.split_once('_')).is_some_and(|(prefix, rest)| {
        let names_type = fold(rest).starts_with(&fold(type_name.as_deref().unwrap_or_default()));
        !prefix.is_empty() && category.starts_with(prefix) && !rest.is_empty() && names_type
    });
    if is_snake && has_parts {
        return None;
    }
    let example = format!("{category}_{}{suffix}", type_name.as_deref().unwrap_or("name"));
    let message = format!("{} does not follow the convention for ids", quoted(id));
    let help = format!("name it like `{example}`; the category may be cut short, and more words may follow the type");
    Some(Problem::new(Code::Naming, record.id.span, message).help(help).about("id", id))
}

/// `Char_Knight_Armored_v1`: capitalised words and a variant.
fn asset(record: &Record) -> Option<Problem> {
    let asset = record.value.get(prefab::ASSET_PATH)?;
    let file = path::stem(asset.text()?);
    let name = file.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_conventional = name.len() < file.len()
        && name.strip_suffix("_v").is_some_and(|name| name.split('_').all(|word| word.starts_with(char::is_uppercase)));
    if file.is_empty() || is_conventional {
        return None;
    }
    let message = format!("{} does not follow the convention for assets", quoted(file));
    let problem = Problem::new(Code::Naming, asset.span, message).help("name the file like `Char_Knight_Armored_v1`");
    Some(problem.about("assetPath", file))
}
