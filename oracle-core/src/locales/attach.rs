//! Giving each text of one record its translations, before anything inherits it.

use super::place::body_path;
use super::walk::Walker;
use super::{Text, Translation, placeholders};
use crate::config::Locales;
use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::model::Model;
use crate::read::Authored;
use crate::value::{Node, Translated, Value};
use oracle_schema::model::{Span, TableId};
use oracle_schema::translated::MAX_SIZE;
use oracle_syntax::Format;
use oracle_syntax::prose::Body;
use std::sync::Arc;

/// A translation that a page or a PO file has for some path.
pub(crate) struct Offer<'a> {
    pub locale: usize,
    pub layer: usize,
    pub path: &'a str,
    pub text: &'a Arc<str>,
    pub span: Span,
    /// In a PO file, the source text that it was made for, and the place of that.
    pub msgid: Option<(&'a str, Span)>,
}

/// Finds the texts of `layers`, which are one record's, and puts their translations into them.
pub(crate) fn attach<'a>(
    model: &Model,
    locales: &Locales,
    table: TableId,
    layers: &mut [Authored],
    from_files: impl Iterator<Item = Offer<'a>>,
    problems: &mut Problems,
) -> Vec<Text> {
    let mut matcher = Matcher::new(model, collect(model, table, layers), problems);
    for layer in &*layers {
        for own in layer.in_page.iter().flat_map(|in_page| &in_page.translations) {
            matcher.offer(Offer {
                locale: own.locale,
                layer: layer.layer,
                path: &own.path,
                text: &own.text,
                span: own.span,
                msgid: None,
            });
        }
    }
    for offer in from_files {
        matcher.offer(offer);
    }
    let mut texts = matcher.texts;
    for text in &mut texts {
        text.translations.sort_by_key(|one| one.locale);
        problems.extend(missing(locales, text));
    }

    let (catalog, mut next) = (&*model.catalog, texts.iter());
    for layer in layers.iter_mut().filter(|_| texts.iter().any(|text| !text.translations.is_empty())) {
        let visit = |_, _, node: &mut Node, _| {
            let translations = next.next().into_iter().flat_map(|text| &text.translations);
            problems.extend(translate(node, translations.map(|one| (one.locale as u8, one.text.clone())).collect()));
        };
        Walker::new(catalog, visit).message(catalog.tables[table.0].message, &mut layer.value, "");
        if layer.in_page.as_ref().is_some_and(|in_page| in_page.body.is_some())
            && let Some(body) = next.next()
        {
            translate_body(model, table, body, &mut layer.value, problems);
        }
    }
    texts
}

/// In the order of their layers, and in each with the body last.
fn collect(model: &Model, table: TableId, layers: &mut [Authored]) -> Vec<Text> {
    let (catalog, mut texts) = (&*model.catalog, Vec::new());
    for Authored { value, layer, in_page, .. } in layers {
        let text = |path, source, span, field| Text {
            path,
            source,
            span,
            layer: *layer,
            field,
            is_replaced: false,
            is_added: false,
            translations: Vec::new(),
        };
        let visit = |path, field, node: &mut Node, is_added| {
            if let Value::Text(source) = &node.value {
                texts.push(Text { is_added, ..text(path, source.clone(), node.span, Some(field)) });
            }
        };
        Walker::new(catalog, visit).message(catalog.tables[table.0].message, value, "");
        if let Some((body, path)) = in_page.as_ref().and_then(|own| own.body.as_ref()).zip(body_path(catalog, table)) {
            texts.push(text(path.to_owned(), body.text.clone(), body.span, None));
        }
    }
    texts
}

struct Matcher<'a> {
    model: &'a Model,
    texts: Vec<Text>,
    /// The positions of the texts, sorted by path.
    by_path: Vec<usize>,
    /// For each text, where each of its translations is written.
    places: Vec<Vec<Span>>,
    problems: &'a mut Problems,
}

impl<'a> Matcher<'a> {
    fn new(model: &'a Model, mut texts: Vec<Text>, problems: &'a mut Problems) -> Self {
        let mut by_path: Vec<_> = (0..texts.len()).collect();
        by_path.sort_by_key(|at| &texts[*at].path);
        for pair in by_path.windows(2) {
            let [own, next] = [&texts[pair[0]], &texts[pair[1]]];
            texts[pair[0]].is_replaced = own.path == next.path && (!next.is_added || own.source == next.source);
        }
        Self { model, places: vec![Vec::new(); texts.len()], texts, by_path, problems }
    }

    fn offer(&mut self, offer: Offer) {
        let first = self.by_path.partition_point(|at| self.texts[*at].path.as_str() < offer.path);
        let at_path: Vec<_> =
            self.by_path[first..].iter().copied().take_while(|at| self.texts[*at].path == offer.path).collect();
        // A page names no source text, so its translation is for the last one that it can see.
        let fitting: Vec<_> = match offer.msgid {
            Some((source, _)) => at_path.iter().copied().filter(|at| *self.texts[*at].source == *source).collect(),
            None => at_path.iter().copied().rfind(|at| self.texts[*at].layer <= offer.layer).into_iter().collect(),
        };
        if fitting.is_empty() {
            self.problems.push(stale(&offer, at_path.last().map(|at| &self.texts[*at])));
        }
        for at in fitting {
            self.add(at, &offer);
        }
    }

    fn add(&mut self, at: usize, offer: &Offer) {
        let (text, places) = (&mut self.texts[at], &mut self.places[at]);
        let Offer { locale, layer, span, .. } = *offer;
        let wrong = placeholders::check(&text.source, offer.text, span, &self.model.sources);
        self.problems
            .extend(wrong.map(|problem| problem.related(text.span, "this is the source text").about(&text.path, "")));
        let new =
            Translation { locale, text: offer.text.clone(), layer, in_page: offer.msgid.is_none().then_some(span) };
        match text.translations.iter().position(|old| old.locale == locale) {
            None => {
                text.translations.push(new);
                places.push(span);
            }
            Some(old) if text.translations[old].layer == layer => {
                let message = format!(
                    "{} is translated twice into `{}`",
                    quoted(&text.path),
                    self.model.catalog.config.locale_tags()[locale]
                );
                let problem = Problem::new(Code::DuplicateKey, span, message).related(places[old], "first given here");
                self.problems.push(problem.help("keep one of them"));
            }
            Some(old) if text.translations[old].layer < layer => (text.translations[old], places[old]) = (new, span),
            Some(_) => {}
        }
    }
}

fn stale(offer: &Offer, now: Option<&Text>) -> Problem {
    let (path, span) = (quoted(offer.path), offer.msgid.map_or(offer.span, |(_, span)| span));
    let problem = match now.filter(|_| offer.msgid.is_some()) {
        Some(now) => Problem::new(
            Code::StaleTranslation,
            span,
            format!("this translation is not used, since {path} has changed"),
        )
        .related(now.span, "it is this now"),
        None => Problem::new(
            Code::StaleTranslation,
            span,
            format!("this translation is not used, since its record writes no localized {path}"),
        ),
    };
    let help = match offer.msgid {
        Some(_) => "run `oracle export po`, which keeps it for a translator to look at",
        None => "a translation belongs in the record that writes the text, and its heirs inherit both",
    };
    problem.help(help).about(offer.path, "")
}

fn missing(locales: &Locales, text: &Text) -> Option<Problem> {
    let lacking = (1..locales.tags.len()).filter(|locale| !text.is_replaced && text.is_missing(locales, *locale));
    let tags: Vec<_> = lacking.map(|locale| locales.tags[locale].as_str()).collect();
    let message = || format!("{} has no translation into {}", quoted(&text.path), tags.join(", "));
    let help = "`oracle export po` writes its entry, which counts once it has a `msgstr` and no `#, fuzzy` line";
    let problem = || Problem::new(Code::MissingTranslation, text.span, message()).help(help);
    (!tags.is_empty()).then(|| problem().about(&text.path, &tags.join(" ")))
}

fn translate(node: &mut Node, translations: Vec<(u8, Arc<str>)>) -> Option<Problem> {
    if translations.iter().map(|(_, text)| text.len()).sum::<usize>() > MAX_SIZE {
        let message = format!("the translations of this text have more than {} MiB together", (MAX_SIZE + 1) >> 20);
        return Some(Problem::new(Code::Limit, node.span, message).help("split it into several texts"));
    }
    if let Value::Text(text) = &node.value
        && !translations.is_empty()
    {
        node.value = Value::Translated(Arc::new(Translated { text: text.clone(), translations }));
    }
    None
}

/// Each translation is rendered as the page's own text is, and may read the same frontmatter.
fn translate_body(
    model: &Model,
    table: TableId,
    body: &Text,
    record: &mut Node,
    problems: &mut Problems,
) -> Option<()> {
    let (source, (summary, html)) = (model.sources.of(body.span)?, model.catalog.tables[table.0].page_fields?);
    body.translations.first()?;
    let page = oracle_syntax::parse(Format::of(&source.path)?, body.span.file, &source.text).ok()?.body?;
    let (mut summaries, mut pages) = (Vec::new(), Vec::new());
    for one in &body.translations {
        let own = Body { text: &one.text, frontmatter: page.frontmatter.clone(), ..page };
        summaries.push((one.locale as u8, own.summary().text.into()));
        pages.push((one.locale as u8, own.html().text.into()));
    }
    for (field, translations) in [(summary, summaries), (html, pages)] {
        problems.extend(translate(record.fields_mut().get_mut(field)?, translations));
    }
    Some(())
}
