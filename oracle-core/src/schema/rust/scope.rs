//! What names mean in the Rust files that were read: their items, `use` lines and aliases.

use foldhash::HashMap;
use syn::ext::IdentExt;
use syn::{Attribute, DeriveInput, Expr, Ident, Item, Meta, UseTree};

/// A path's segments, without `r#`. A module's starts with `crate` or a crate's name.
pub(super) type Path = Vec<String>;

#[derive(Default)]
pub struct Scopes {
    pub(super) items: Vec<Derived>,
    pub(super) is_broken: bool,
    modules: HashMap<Path, Module>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Derive {
    Component,
    Tag,
    Value,
}

/// A struct or enum with one of our derives.
pub(super) struct Derived {
    pub file: u32,
    pub module: Path,
    pub input: DeriveInput,
    pub derives: Vec<Derive>,
    /// A `cfg` on a module around it, or a `cfg_attr` around its derive.
    pub condition: Option<Attribute>,
}

#[derive(Default)]
struct Module {
    names: HashMap<String, Meaning>,
    globs: Vec<Path>,
}

enum Meaning {
    Derived(usize),
    Underived,
    Alias(u32, Box<syn::Type>),
    Constant(Box<Expr>),
    Use(Path),
}

pub(super) enum Target<'a> {
    Derived(usize),
    /// A type of the game's own that has none of our derives.
    Underived,
    /// The aliased type, with its file and module.
    Alias(u32, &'a Path, &'a syn::Type),
    Constant(&'a Expr),
    /// A path that leads out of the files that were read.
    Outside(Path),
}

impl Scopes {
    pub(super) fn add(&mut self, file: u32, module: Path, items: Vec<Item>, enclosing: &[Attribute]) {
        self.modules.entry(module.clone()).or_default();
        for item in items {
            let (ident, meaning) = match item {
                Item::Struct(item) => (item.ident.clone(), self.declare(file, &module, item.into(), enclosing)),
                Item::Enum(item) => (item.ident.clone(), self.declare(file, &module, item.into(), enclosing)),
                Item::Type(alias) if alias.generics.params.is_empty() => (alias.ident, Meaning::Alias(file, alias.ty)),
                Item::Const(constant) => (constant.ident, Meaning::Constant(constant.expr)),
                Item::Use(import) => {
                    self.modules.entry(module.clone()).or_default().import(Vec::new(), &import.tree);
                    continue;
                }
                Item::Mod(inner) => {
                    let is_test =
                        |attribute: &Attribute| cfg_tokens(attribute, "cfg").is_some_and(|tokens| tokens == "test");
                    if let Some((_, items)) = inner.content.filter(|_| !inner.attrs.iter().any(is_test)) {
                        let path = [module.as_slice(), &[name(&inner.ident)]].concat();
                        self.add(file, path, items, &[enclosing, &inner.attrs].concat());
                    }
                    continue;
                }
                _ => continue,
            };
            self.modules.entry(module.clone()).or_default().names.insert(name(&ident), meaning);
        }
    }

    fn declare(&mut self, file: u32, module: &Path, input: DeriveInput, enclosing: &[Attribute]) -> Meaning {
        let mut condition = enclosing.iter().find(|attribute| attribute.path().is_ident("cfg")).cloned();
        let mut derives = Vec::new();
        for attribute in &input.attrs {
            let conditional = cfg_tokens(attribute, "cfg_attr");
            let Some(tokens) = cfg_tokens(attribute, "derive").or(conditional.clone()) else { continue };
            let words = tokens.split(|letter: char| !unicode_ident::is_xid_continue(letter));
            let before = derives.len();
            derives.extend(words.filter_map(|word| match word {
                "PrefabComponent" => Some(Derive::Component),
                "PrefabTag" => Some(Derive::Tag),
                "PrefabValue" => Some(Derive::Value),
                _ => None,
            }));
            if derives.len() > before && conditional.is_some() {
                condition = Some(attribute.clone());
            }
        }
        if derives.is_empty() {
            return Meaning::Underived;
        }
        self.items.push(Derived { file, module: module.clone(), input, derives, condition });
        Meaning::Derived(self.items.len() - 1)
    }

    /// What `path` may mean in `module`, the likeliest first. Glob imports give several answers.
    pub(super) fn resolve(&self, module: &Path, path: &[String]) -> Vec<Target<'_>> {
        let mut targets = Vec::new();
        self.search(module, path, true, &mut Vec::new(), &mut targets);
        targets.sort_by_key(|target| matches!(target, Target::Outside(_)));
        targets
    }

    /// `is_start` says that `path` was written in `module`, and not reached through it.
    fn search<'a>(
        &'a self,
        module: &Path,
        path: &[String],
        is_start: bool,
        visited: &mut Vec<(Path, Path)>,
        targets: &mut Vec<Target<'a>>,
    ) {
        // Imports can form loops, and globs ever longer paths.
        let step = (module.clone(), path.to_vec());
        let [first, rest @ ..] = path else { return };
        if visited.contains(&step) || path.len() > 12 || visited.len() > 2000 {
            return;
        }
        visited.push(step);
        let child = [module.as_slice(), std::slice::from_ref(first)].concat();
        let scope = self.modules.get_key_value(module);
        match (first.as_str(), scope.and_then(|(key, scope)| Some((key, scope.names.get(first)?)))) {
            ("crate", _) => self.search(&module[..1].to_vec(), rest, false, visited, targets),
            ("self", _) => self.search(module, rest, false, visited, targets),
            ("super", _) => self.search(&module[..module.len().max(2) - 1].to_vec(), rest, false, visited, targets),
            (_, Some((_, Meaning::Use(import)))) if *import == [first.clone()] => {
                targets.push(Target::Outside(path.to_vec()))
            }
            (_, Some((_, Meaning::Use(import)))) => {
                self.search(module, &[import, rest].concat(), true, visited, targets)
            }
            (_, Some((module, meaning))) if rest.is_empty() => targets.push(match meaning {
                Meaning::Derived(item) => Target::Derived(*item),
                Meaning::Alias(file, ty) => Target::Alias(*file, module, ty),
                Meaning::Constant(value) => Target::Constant(value),
                Meaning::Underived | Meaning::Use(_) => Target::Underived,
            }),
            _ if !rest.is_empty() && self.modules.keys().any(|known| known.starts_with(&child)) => {
                self.search(&child, rest, false, visited, targets);
            }
            _ => {
                targets.push(Target::Outside(if is_start { path.to_vec() } else { [module, path].concat() }));
                if is_start && self.modules.keys().any(|known| known[0] == *first) {
                    self.search(&vec![first.clone()], rest, false, visited, targets);
                }
                // A glob's own path is not looked up through the globs.
                let is_glob = |globs: &[Path]| globs.iter().any(|glob| path.starts_with(glob));
                for glob in scope.iter().map(|(_, scope)| &scope.globs).filter(|globs| !is_glob(globs)).flatten() {
                    self.search(module, &[glob, path].concat(), true, visited, targets);
                }
            }
        }
    }
}

impl Module {
    fn import(&mut self, mut prefix: Path, tree: &UseTree) {
        let (ident, alias) = match tree {
            UseTree::Path(step) => {
                prefix.push(name(&step.ident));
                return self.import(prefix, &step.tree);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.import(prefix.clone(), tree);
                }
                return;
            }
            UseTree::Glob(_) => return self.globs.push(prefix),
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(name(&leaf.rename))),
        };
        prefix.extend((ident != "self").then(|| name(ident)));
        // A derive and a trait are imported by the name that a type may have too.
        if let Some(alias) = alias.or(prefix.last().cloned()) {
            self.names.entry(alias).or_insert(Meaning::Use(prefix));
        }
    }
}

pub(super) fn name(ident: &Ident) -> String {
    ident.unraw().to_string()
}

pub(super) fn segments(path: &syn::Path) -> Path {
    path.segments.iter().map(|segment| name(&segment.ident)).collect()
}

fn cfg_tokens(attribute: &Attribute, kind: &str) -> Option<String> {
    match &attribute.meta {
        Meta::List(list) if list.path.is_ident(kind) => Some(list.tokens.to_string()),
        _ => None,
    }
}

/// The name of the component that `requires(path)` means, through any `use … as`.
pub(super) fn required_name(scopes: &Scopes, item: &Derived, path: &syn::Path) -> String {
    let written = segments(path);
    match scopes.resolve(&item.module, &written).into_iter().next() {
        Some(Target::Derived(position)) => scopes.items[position].name(),
        Some(Target::Outside(mut path)) => path.pop().unwrap_or_default(),
        _ => written.last().cloned().unwrap_or_default(),
    }
}
