//! What tags forbid and demand.

use super::each_prefab;
use crate::config::TAGS;
use crate::diagnostic::{Code, Problem, Problems};
use crate::model::Model;
use crate::resolve::Record;
use crate::schema::builtin::{prefab, tag};
use crate::value::Node;

/// Each of the prefab's tags as it is written, with its declaration.
fn declared<'a>(model: &'a Model, prefab: &'a Record) -> impl Iterator<Item = (&'a Node, &'a Record)> {
    prefab
        .value
        .list_of(prefab::TAGS)
        .iter()
        .filter_map(|written| Some((written, model.tables[TAGS].get(written.text()?)?)))
}

pub(super) fn incompatible(model: &Model, problems: &mut Problems) {
    each_prefab(model, problems, |prefab, found| {
        let own = prefab.value.list_of(prefab::TAGS);
        for (first, declaration) in declared(model, prefab) {
            for rival in
                declaration.value.list_of(tag::INCOMPATIBLE_TAGS).iter().filter(|rival| first.key_order(rival).is_lt())
            {
                let Ok(second) = own.binary_search_by(|tag| tag.key_order(rival)).map(|at| &own[at]) else { continue };
                let (a, b) = (&declaration.id.text, second.text().unwrap_or_default());
                // The author types at the tag that came last: the prefab's own, if one is.
                let distance = |tag: &&Node| {
                    (
                        tag.span.file != prefab.id.span.file,
                        tag.span.start < prefab.id.span.start,
                        u32::MAX - tag.span.start,
                    )
                };
                let [last, other] = std::cmp::min_by_key([first, second], [second, first], |[tag, _]| distance(tag));
                let problem = Problem::new(
                    Code::IncompatibleTags,
                    last.span,
                    format!("the tags `{a}` and `{b}` are incompatible"),
                )
                .related(other.span, "the other is added here")
                .related(prefab.id.span, "on this prefab")
                .help("drop one; an inherited tag goes with `tagOverrides: { removeTags: […] }`");
                found.push(problem.about("tags", &format!("{a} {b}")));
            }
        }
    });
}

pub(super) fn required_components(model: &Model, problems: &mut Problems) {
    let catalog = &model.catalog;
    each_prefab(model, problems, |prefab, found| {
        let Some(components) = prefab.value.get(prefab::COMPONENTS).filter(|components| !components.is_invalid())
        else {
            return;
        };
        for (written, declaration) in declared(model, prefab) {
            let required = declaration.value.list_of(tag::REQUIRED_COMPONENTS).iter().filter_map(Node::text);
            for name in required.filter(|name| {
                catalog.field(catalog.builtin.components, name).is_some_and(|at| components.get(at).is_none())
            }) {
                let message = format!(
                    "the tag `{}` requires the component `{name}`, which this prefab lacks",
                    declaration.id.text
                );
                let problem = Problem::new(Code::RequiredComponent, prefab.id.span, message)
                    .related(written.span, "the tag is added here");
                found.push(
                    problem
                        .help(format!("add `{name}: {{}}` under `components`, or drop the tag"))
                        .about("components", name),
                );
            }
        }
    });
}
