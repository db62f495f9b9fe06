//! What tags forbid and demand.

use crate::config::{PREFABS, TAGS};
use crate::diagnostic::{Code, Problem, Problems};
use crate::model::Model;
use crate::resolve::Record;
use crate::schema::builtin::{prefab, tag};
use crate::value::Node;
use oracle_schema::model::TableId;

/// Each of the prefab's tags as it is written, with its declaration.
fn declared<'a>(model: &'a Model, prefab: &'a Record) -> impl Iterator<Item = (&'a Node, &'a Record)> {
    prefab
        .value
        .list_of(prefab::TAGS)
        .iter()
        .filter_map(|written| Some((written, model.tables[TAGS].get(written.text()?)?)))
}

pub(super) fn incompatible(model: &Model, _: TableId, prefab: &Record, found: &mut Problems) {
    for (first, declaration) in declared(model, prefab) {
        let others = declaration.value.list_of(tag::INCOMPATIBLE_TAGS).iter();
        let others = others.filter(|other| first.key_order(other).is_lt());
        let seconds = others.filter_map(|other| written_on(prefab, other));
        found.extend(seconds.filter_map(|second| conflict(model, prefab, [first, second])));
    }
}

fn written_on<'a>(prefab: &'a Record, tag: &Node) -> Option<&'a Node> {
    let tags = prefab.value.list_of(prefab::TAGS);
    tags.binary_search_by(|own| own.key_order(tag)).ok().map(|at| &tags[at])
}

/// Reports two incompatible tags, unless a parent has both and so reports them already.
fn conflict(model: &Model, prefab: &Record, tags: [&Node; 2]) -> Option<Problem> {
    let parents = prefab.parents.iter().filter_map(|parent| model.tables[PREFABS].get(&parent.text));
    if parents.clone().any(|parent| tags.iter().all(|tag| written_on(parent, tag).is_some())) {
        return None;
    }
    let not_from_parents = tags.iter().filter(|tag| parents.clone().all(|parent| written_on(parent, tag).is_none()));
    // A remaining tag may come from an abstract parent. Its span is the same for all children, so
    // it is still reported once.
    let last = not_from_parents.max_by_key(|tag| {
        (tag.span.file == prefab.id.span.file, model.sources.of(tag.span).map(|source| &source.path), tag.span.start)
    });
    let [a, b] = tags.map(|tag| tag.text().unwrap_or_default());
    let span = last.map_or(prefab.id.span, |tag| tag.span);
    let problem = Problem::new(Code::IncompatibleTags, span, format!("the tags `{a}` and `{b}` are incompatible"))
        .related(tags[0].span, format!("`{a}` is added here"))
        .related(tags[1].span, format!("`{b}` is added here"))
        .related(prefab.id.span, "on this prefab")
        .help("drop one; an inherited tag goes with `tagOverrides: { removeTags: […] }`");
    Some(problem.about("tags", &format!("{a} {b}")))
}

pub(super) fn required_components(model: &Model, _: TableId, prefab: &Record, found: &mut Problems) {
    let catalog = &model.catalog;
    let Some(components) = prefab.value.get(prefab::COMPONENTS).filter(|components| !components.is_invalid()) else {
        return;
    };
    for (written, declaration) in declared(model, prefab) {
        let required = declaration.value.list_of(tag::REQUIRED_COMPONENTS).iter().filter_map(Node::text);
        for name in required.filter(|name| {
            catalog.field(catalog.builtin.components, name).is_some_and(|at| components.get(at).is_none())
        }) {
            let message =
                format!("the tag `{}` requires the component `{name}`, which this prefab lacks", declaration.id.text);
            let problem = Problem::new(Code::RequiredComponent, prefab.id.span, message)
                .related(written.span, "the tag is added here");
            found.push(
                problem
                    .help(format!("add `{name}: {{}}` under `components`, or drop the tag"))
                    .about("components", name),
            );
        }
    }
}
