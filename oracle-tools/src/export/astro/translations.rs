//! translations.json: the content in each other language. project.ts has its type.

use oracle_core::json::Exporter;
use serde_json::{Map, Value, json};

pub(super) fn write(exporter: Exporter) -> String {
    let (catalog, mut all) = (&exporter.model.catalog, Map::new());
    for (locale, tag) in catalog.config.locale_tags().iter().enumerate().skip(1) {
        let (model, mut bodies) = (&exporter.model.in_locale(locale), Map::new());
        for table in catalog.table_ids() {
            let Some((summary, html)) = catalog.tables[table.0].page_fields else { continue };
            let (own, source) = (&model.tables[table], &exporter.model.tables[table]);
            for (record, source) in own.records().chain(own.abstracts()).zip(source.records().chain(source.abstracts()))
            {
                if record.value.get(html) != source.value.get(html) {
                    let body = json!({ "summary": record.value.text_of(summary), "html": record.value.text_of(html) });
                    bodies.insert(format!("{}/{}", catalog.table_name(table), record.id.text), body);
                }
            }
        }
        let content: Value = serde_json::from_str(&Exporter { model, ..exporter }.document()).unwrap_or_default();
        all.insert(tag.clone(), json!({ "content": content, "bodies": bodies }));
    }
    format!("{}\n", Value::from(all))
}
