//! How much of the content each language has.

use oracle_core::Model;
use serde::Serialize;

#[derive(Serialize)]
pub struct Coverage<'a> {
    pub locale: &'a str,
    pub texts: usize,
    pub translated: usize,
    /// Those that a wider locale gives, as `pt` does for `pt-BR`.
    pub inherited: usize,
    pub missing: usize,
    /// In the source texts that are missing.
    pub words: usize,
}

/// For each locale but the source.
pub fn of(model: &Model) -> Vec<Coverage<'_>> {
    let Some(locales) = &model.catalog.config.locales else { return Vec::new() };
    let empty = |locale| Coverage { locale, texts: 0, translated: 0, inherited: 0, missing: 0, words: 0 };
    let mut all: Vec<_> = locales.tags[1..].iter().map(|tag| empty(tag.as_str())).collect();
    for (_, _, text) in model.all_texts() {
        for (own, locale) in all.iter_mut().zip(1..) {
            own.texts += 1;
            if text.translation(locale).is_some() {
                own.translated += 1;
            } else if text.is_missing(locales, locale) {
                own.missing += 1;
                own.words += text.source.split_whitespace().count();
            } else {
                own.inherited += 1;
            }
        }
    }
    all
}
