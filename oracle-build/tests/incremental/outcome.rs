//! All that can be seen of a compilation.

use oracle_core::json::Exporter;
use oracle_core::{Compilation, Generated, Model};
use oracle_tools::export;
use std::collections::BTreeMap;

/// Each fact's bytes, by its name.
pub type Outcome = BTreeMap<String, Vec<u8>>;

pub fn of(compilation: &Compilation) -> Outcome {
    let inputs: Vec<_> = compilation.inputs().collect();
    let mut outcome = Outcome::from([
        ("inputs".to_owned(), inputs.join("\n").into()),
        ("diagnostics".to_owned(), serde_json::to_vec_pretty(compilation.diagnostics()).unwrap()),
    ]);
    // An editor shows the records that there are, whether or not the content has errors.
    let Some(model) = &compilation.model else { return outcome };
    outcome.insert("assets".to_owned(), format!("{:#?}", model.route_scan()).into());
    outcome.extend(records(model).into_iter().map(|(name, text)| (name, text.into())));
    if compilation.model().is_none() {
        return outcome;
    }
    outcome.insert("json".to_owned(), model.export_json(None).into());
    let mut add = |kind: &str, generated: Generated| {
        outcome.extend(generated.files().map(|(name, bytes)| (format!("{kind}: {name}"), bytes.to_vec())));
    };
    add("build", oracle_build::Model { inner: model.clone() }.generate());
    add("proto", export::proto(model, None));
    add("schema", export::schema(model, None).unwrap());
    add("astro", export::astro(model, None, "..", &inputs).unwrap());
    add("unity", export::unity(model, None, "Game", true));
    outcome
}

/// The values of each record, abstract ones too, with the place of each.
pub fn records(model: &Model) -> BTreeMap<String, String> {
    let mut all = BTreeMap::new();
    for table in model.catalog.table_ids() {
        for record in model.tables[table].records().chain(model.tables[table].abstracts()) {
            let mut text = format!("{:?}\n", model.locate(record.id.span));
            Exporter { model, group: None }.record(table, record).each_leaf(&mut String::new(), &mut |path, leaf| {
                text += &format!("{path} {} {:?}\n", leaf.to_value(), model.locate(leaf.span));
            });
            all.insert(format!("{}/{}", model.catalog.table_name(table), record.id.text), text);
        }
    }
    all
}

/// The first fact in which the two differ, with its first line that does.
pub fn difference(got: &Outcome, expected: &Outcome) -> Option<String> {
    let name = got.keys().chain(expected.keys()).find(|name| got.get(*name) != expected.get(*name))?;
    let [got, expected] = [got, expected].map(|one| String::from_utf8_lossy(one.get(name).map_or(&[], Vec::as_slice)));
    let same = got.lines().zip(expected.lines()).take_while(|(a, b)| a == b).count();
    let [got, expected] = [got, expected].map(|text| text.lines().skip(same).take(8).collect::<Vec<_>>().join("\n"));
    Some(format!("{name}, from line {}:\n{got}\n--- but a clean build has:\n{expected}", same + 1))
}
