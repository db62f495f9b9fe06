//! Chooses the components and tags that content may use, and notes why it may not use the others.

use super::derives::Derive;
use super::describe::Describer;
use super::listed::UNREACHABLE;
use super::modules::Declared;
use super::naming::Naming;
use super::{Component, RustItems, RustType, report, span_of, tag};
use crate::diagnostic::{Code, Help, Problem};
use foldhash::{HashMap, HashSet};
use oracle_schema::attributes::{self, ComponentAttributes};
use oracle_schema::item;
use oracle_schema::model::Span;
use oracle_syntax::names::{self, fold};
use syn::spanned::Spanned;

struct Collector<'a, 's, 'f, 'i> {
    describer: Describer<'a, 's, 'f, 'i>,
    naming: Naming,
    items: RustItems,
    /// The components so far, each with the position of its type.
    components: Vec<Option<(usize, Component)>>,
    /// For a folded name, the type of the first component that has it, and its place among the components.
    by_name: HashMap<String, (usize, usize)>,
    tag_names: HashSet<String>,
}

pub(super) fn collect(describer: Describer) -> RustItems {
    let modules = &describer.scan.modules;
    let mut candidates = Vec::new();
    for (position, declared) in modules.types.iter().enumerate() {
        let file = modules.ancestors(declared.place.module).find_map(|module| modules[module].listed);
        candidates.extend(file.map(|file| (!describer.is_listed(declared), file, position)));
    }
    candidates.sort_unstable();

    let items =
        RustItems { is_broken: describer.is_broken, unreadable: describer.unreadable(), ..RustItems::default() };
    let (naming, components, by_name, tag_names) = Default::default();
    let mut collector = Collector { describer, naming, items, components, by_name, tag_names };
    for (.., position) in candidates {
        collector.consider(position);
    }
    collector.finish()
}

fn obstacle(span: Span, message: String, help: &str) -> Problem {
    Problem::new(Code::Schema, span, message).help(help)
}

impl Collector<'_, '_, '_, '_> {
    fn consider(&mut self, position: usize) {
        let declared = self.describer.declared(position);
        let is_listed = self.describer.is_listed(&declared);
        let outcome = match self.describer.derives(position).first() {
            None => return,
            Some(Derive::Value) => {
                if is_listed && declared.conditions.is_empty() {
                    self.describer.item(position, Span::NONE);
                }
                return;
            }
            Some(Derive::Component) => self.add_component(position, &declared, is_listed),
            Some(Derive::Tag) => self.add_tag(position, &declared, is_listed),
        };
        if let Err(cause) = outcome {
            self.items.left_out.entry(fold(&declared.name())).or_insert(cause);
        }
    }

    fn add_component(&mut self, position: usize, declared: &Declared, is_listed: bool) -> Result<(), Problem> {
        let rust = self.rust_type(position, declared)?;
        let ty = self.describer.settled(position)?;
        let key = fold(&declared.name());
        if let Some(&(first, place)) = self.by_name.get(&key) {
            let first = self.describer.declared(first);
            let message = format!("two components are named `{}`", declared.name());
            let problem = obstacle(declared.span(), message, "pages name a component by its struct alone; rename one");
            let problem = problem.related(first.span(), "the other is here");
            if is_listed {
                self.describer.importer.problems.push(problem);
            } else if !self.describer.is_listed(&first) {
                self.components[place] = None;
                return Err(problem);
            }
            return Ok(());
        }
        self.by_name.insert(key, (position, self.components.len()));
        let ComponentAttributes { physics, visual, shared, .. } =
            ComponentAttributes::read(&declared.input.attrs).unwrap_or_default();
        let (name, doc) = (declared.name(), item::doc(&declared.input.attrs));
        let message = self.describer.component_message(declared, &ty);
        let component = Component { name, doc, rust, ty, message, requires: Vec::new(), physics, visual, shared };
        self.components.push(Some((position, component)));
        Ok(())
    }

    fn add_tag(&mut self, position: usize, declared: &Declared, is_listed: bool) -> Result<(), Problem> {
        let rust = self.rust_type(position, declared)?;
        let mut problems = Vec::new();
        self.describer.check_derives(position, &mut problems);
        let attributes = item::tag(&declared.input).map_err(|error| report(error, declared.place.file, &mut problems));
        if !is_listed && !problems.is_empty() {
            return Err(problems.swap_remove(0));
        }
        self.describer.importer.problems.append(&mut problems);
        // Two listed tags of one name are reported as records with one id.
        if self.tag_names.insert(attributes::tag_name(&declared.input.ident)) || is_listed {
            let tag = tag::describe(&mut self.describer, declared, attributes.unwrap_or_default(), rust, !is_listed);
            self.items.tags.push(tag);
        }
        Ok(())
    }

    /// How generated code names the type, or why it cannot.
    fn rust_type(&mut self, position: usize, declared: &Declared) -> Result<RustType, Problem> {
        let (name, conditional_derive) = (declared.name(), self.describer.derives(position).conditional);
        let scan = &mut self.describer.scan;
        let ancestors: Vec<_> =
            scan.modules.ancestors(declared.place.module).map(|module| &scan.modules[module]).collect();
        let (inner, outer) =
            ancestors.split_at(ancestors.iter().position(|module| module.listed.is_some()).unwrap_or(0));
        let mut conditions = declared.conditions.iter().chain(inner.iter().flat_map(|module| &module.conditions));
        if let Some(span) = conditional_derive.or(conditions.next().map(|condition| condition.span)) {
            let message = format!("`{name}` depends on a `cfg`, which a build script cannot evaluate");
            return Err(obstacle(
                span,
                message,
                "declare it in every build, or put the `cfg` on a file that `rust` lists",
            ));
        }
        let root = scan.modules.root_of(declared.place.module);
        if scan.modules[root].name == UNREACHABLE {
            let message = format!("`{name}` is in a file that is no module of the crate which includes the content");
            return Err(obstacle(declared.span(), message, "declare the file with `mod` in that crate"));
        }
        // Another crate has features of its own, which generated code cannot ask about.
        let gates = outer.iter().flat_map(|module| &module.conditions).filter(|_| root == scan.root);
        let conditions = gates.map(|condition| condition.predicate.clone()).collect();
        match self.naming.path_of(scan, position) {
            Some(path) => Ok(RustType { path: path.join("::"), conditions }),
            None => {
                let message = format!("`{name}` is private, or in a private module, so generated code cannot name it");
                Err(obstacle(declared.span(), message, "make it `pub`, with its modules or a `pub use`"))
            }
        }
    }

    fn finish(mut self) -> RustItems {
        let mut all: Vec<_> = std::mem::take(&mut self.components).into_iter().flatten().collect();
        // Leaving one component out may leave another without one that it requires.
        loop {
            let names: Vec<_> = all.iter().map(|(_, component)| component.name.clone()).collect();
            let positions: HashMap<_, _> = names.iter().map(String::as_str).zip(0..).collect();
            let (mut problems, before) = (Vec::new(), all.len());
            all.retain_mut(|(position, component)| {
                let declared = self.describer.declared(*position);
                let mut missing = self.link_requirements(&declared, component, &names, &positions);
                if self.describer.is_listed(&declared) || missing.is_empty() {
                    problems.append(&mut missing);
                    return true;
                }
                self.items.left_out.insert(fold(&component.name), missing.swap_remove(0));
                false
            });
            if all.len() == before {
                self.describer.importer.problems.append(&mut problems);
                break;
            }
        }
        self.items.components = all.into_iter().map(|(_, component)| component).collect();
        self.items.glanced_at = self.describer.scan.glanced_at();
        self.describer.finish();
        self.items
    }

    /// Fills in `requires`, and returns a problem for each name that is no component.
    fn link_requirements(
        &mut self,
        declared: &Declared,
        component: &mut Component,
        names: &[String],
        positions: &HashMap<&str, usize>,
    ) -> Vec<Problem> {
        let mut missing = Vec::new();
        component.requires.clear();
        for path in ComponentAttributes::read(&declared.input.attrs).unwrap_or_default().requires {
            let (name, span) =
                (self.describer.type_name(declared.place, &path), span_of(declared.place.file, path.span()));
            if let Some(position) = positions.get(name.as_str()) {
                component.requires.push(*position);
            } else if !self.items.is_broken {
                missing.push(self.items.why_unusable(&name, span).unwrap_or_else(|| {
                    let near = names::nearest(&name, names.iter().map(String::as_str)).map(Help::did_you_mean);
                    let help = "derive `PrefabComponent` on it, in a file that oracle.toml names under `rust`";
                    obstacle(span, format!("`{name}` is no component"), help).maybe_help(near)
                }));
            }
        }
        missing
    }
}
