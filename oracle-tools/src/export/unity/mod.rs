//! The Unity export: the two registries, the JSON and protobuf exports, and C# constants.

mod csharp;
mod registries;

pub use csharp::is_namespace;
pub(crate) use registries::{TAG_REGISTRY_ID, exported_base, prefab_registry, tag_registry};

use super::protobuf;
use oracle_core::Generated;
use oracle_core::json::Exporter;

pub(crate) fn export(exporter: Exporter, namespace: &str, has_locales: bool) -> Generated {
    let texts = [
        ("prefab-registry.json", prefab_registry(exporter)),
        ("tag-registry.json", tag_registry(exporter)),
        ("content-data.json", exporter.document()),
        ("OracleContent.cs", csharp::constants(exporter, namespace)),
    ];
    let texts = texts.into_iter().map(|(name, text)| (name.to_owned(), text.into_bytes()));
    let translated =
        exporter.model.catalog.config.locale_tags().iter().enumerate().skip(1).filter(|_| has_locales).map(
            |(locale, tag)| {
                let document = Exporter { model: &exporter.model.in_locale(locale), ..exporter }.document();
                (format!("content-data.{tag}.json"), document.into_bytes())
            },
        );
    Generated::new(texts.chain(translated).chain(protobuf::files(exporter)))
}
