//! The tree of modules, and the names that each one declares or imports.

use super::cfg::{self, Condition};
use super::span_of;
use crate::diagnostic::Problems;
use crate::files::path;
use oracle_schema::model::Span;
use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::rc::Rc;
use syn::ext::IdentExt;
use syn::{Attribute, DeriveInput, Expr, Ident, Item, ItemMod, Lit, Meta, UseTree};

/// A path's segments, without `r#`. A module's starts with `crate` or a crate's name.
pub(super) type Path = Vec<String>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ModuleId(usize);

#[derive(Default)]
pub(super) struct Modules {
    modules: Vec<Module>,
    /// Every struct and enum, in the order of reading.
    pub types: Vec<Rc<Declared>>,
    /// The types in each `impl Default for`.
    pub defaults: Vec<(ModuleId, Path)>,
    /// The modules that call `include_content!`.
    pub includes: Vec<ModuleId>,
}

#[derive(Default)]
pub(super) struct Module {
    pub name: String,
    pub parent: Option<ModuleId>,
    pub children: Vec<ModuleId>,
    pub visibility: Visibility,
    pub conditions: Vec<Condition>,
    /// Whether only tests or docs have it.
    pub is_absent: bool,
    pub names: BTreeMap<String, Vec<Binding>>,
    pub globs: Vec<Binding>,
    /// The files that may hold it, until one has been read.
    pub unread: Vec<ModuleFile>,
    /// Whether all of its names are known: its text has been read, and calls no macro.
    pub is_complete: bool,
    /// The module that its file was first read as.
    pub same_as: Option<ModuleId>,
    /// Its file's position among those that oracle.toml lists.
    pub listed: Option<usize>,
    /// Why its file could not be read.
    pub problems: Problems,
}

#[derive(Clone)]
pub(super) struct ModuleFile {
    pub path: String,
    /// Where the files of its own `mod` lines are.
    pub folder: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Visibility {
    #[default]
    Public,
    Within(ModuleId),
}

#[derive(Clone)]
pub(super) struct Binding {
    pub meaning: Meaning,
    pub visibility: Visibility,
    pub is_conditional: bool,
}

#[derive(Clone)]
pub(super) enum Meaning {
    Module(ModuleId),
    /// A position in [`Modules::types`].
    Type(usize),
    Alias(Place, Rc<syn::Type>),
    Constant(Place, Rc<Expr>),
    Use(Path),
    /// What content cannot fill, such as a trait. It still hides a glob import.
    Other,
}

/// Where something is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub file: u32,
    pub module: ModuleId,
}

/// A struct or an enum.
pub(super) struct Declared {
    pub place: Place,
    pub input: DeriveInput,
    pub visibility: Visibility,
    pub conditions: Vec<Condition>,
}

impl Declared {
    pub fn name(&self) -> String {
        name(&self.input.ident)
    }

    pub fn span(&self) -> Span {
        span_of(self.place.file, self.input.ident.span())
    }
}

impl ModuleFile {
    /// A file whose modules lie in a folder of its name, as `a/b.rs` lies for `a.rs`.
    pub fn with_own_folder(path: String) -> Self {
        Self { folder: path[..path.len() - ".rs".len()].to_owned(), path }
    }

    /// A file whose modules lie beside it, such as `mod.rs`.
    pub fn with_siblings(path: String) -> Self {
        Self { folder: folder_of(&path).to_owned(), path }
    }
}

impl Modules {
    pub fn ids(&self) -> impl Iterator<Item = ModuleId> + use<> {
        (0..self.modules.len()).map(ModuleId)
    }

    pub fn add(&mut self, parent: Option<ModuleId>, name: &str) -> ModuleId {
        let id = ModuleId(self.modules.len());
        self.modules.push(Module { name: name.to_owned(), parent, ..Module::default() });
        if let Some(parent) = parent {
            self[parent].children.push(id);
        }
        id
    }

    pub fn child(&self, parent: ModuleId, name: &str) -> Option<ModuleId> {
        let namesakes = self[parent].children.iter().copied().filter(|child| self[*child].name == name);
        namesakes.min_by_key(|child| self[*child].is_absent)
    }

    /// The module itself, then each one around it.
    pub fn ancestors(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |module| self[*module].parent)
    }

    pub fn root_of(&self, module: ModuleId) -> ModuleId {
        self.ancestors(module).last().unwrap_or(module)
    }

    pub fn path(&self, module: ModuleId) -> Path {
        let mut path: Path = self.ancestors(module).map(|module| self[module].name.clone()).collect();
        path.reverse();
        path
    }

    pub fn can_see(&self, viewer: ModuleId, visibility: Visibility) -> bool {
        match visibility {
            Visibility::Public => true,
            Visibility::Within(scope) => self.ancestors(viewer).any(|module| module == scope),
        }
    }

    pub fn bind(&mut self, module: ModuleId, name: String, binding: Binding) {
        self[module].names.entry(name).or_default().push(binding);
    }

    /// Adds the items of a module. `#[path]` starts from `base`, and other `mod` lines from `folder`.
    pub fn declare(&mut self, place: Place, items: &[Item], base: &str, folder: &str) {
        self[place.module].is_complete = true;
        for item in items {
            match item {
                Item::Struct(item) => self.declare_type(place, item.clone().into()),
                Item::Enum(item) => self.declare_type(place, item.clone().into()),
                Item::Type(alias) if alias.generics.params.is_empty() => {
                    let meaning = Meaning::Alias(place, Rc::new((*alias.ty).clone()));
                    self.declare_name(place, name(&alias.ident), meaning, &alias.vis, &alias.attrs);
                }
                Item::Type(syn::ItemType { ident, vis, attrs, .. })
                | Item::Trait(syn::ItemTrait { ident, vis, attrs, .. })
                | Item::Union(syn::ItemUnion { ident, vis, attrs, .. }) => {
                    self.declare_name(place, name(ident), Meaning::Other, vis, attrs);
                }
                Item::Const(constant) => {
                    let meaning = Meaning::Constant(place, Rc::new((*constant.expr).clone()));
                    self.declare_name(place, name(&constant.ident), meaning, &constant.vis, &constant.attrs);
                }
                Item::Use(import) => self.import(place, Vec::new(), &import.tree, import),
                Item::Mod(inner) => self.declare_module(place, inner, base, folder),
                Item::Impl(block) => {
                    if let (Some((implemented, ..)), syn::Type::Path(ty)) = (&block.trait_, &*block.self_ty)
                        && ends_with(implemented, "Default")
                    {
                        self.defaults.push((place.module, segments(&ty.path)));
                    }
                }
                Item::Macro(call) if call.ident.is_none() => {
                    self[place.module].is_complete = false;
                    self.includes.extend(ends_with(&call.mac.path, "include_content").then_some(place.module));
                }
                _ => {}
            }
        }
    }

    fn declare_type(&mut self, place: Place, input: DeriveInput) {
        let Some(conditions) = cfg::conditions(place.file, &input.attrs) else { return };
        self.declare_name(place, name(&input.ident), Meaning::Type(self.types.len()), &input.vis, &input.attrs);
        let visibility = self.visibility(place.module, &input.vis);
        self.types.push(Rc::new(Declared { place, input, visibility, conditions }));
    }

    /// Declares a name, or with `*` a glob import.
    fn declare_name(
        &mut self,
        place: Place,
        name: String,
        meaning: Meaning,
        vis: &syn::Visibility,
        attrs: &[Attribute],
    ) {
        let Some(conditions) = cfg::conditions(place.file, attrs) else { return };
        let visibility = self.visibility(place.module, vis);
        let binding = Binding { meaning, visibility, is_conditional: !conditions.is_empty() };
        match name.as_str() {
            "_" => {}
            "*" => self[place.module].globs.push(binding),
            _ => self.bind(place.module, name, binding),
        }
    }

    fn declare_module(&mut self, place: Place, item: &ItemMod, base: &str, folder: &str) {
        let name = name(&item.ident);
        // oracle.toml has said that a listed file is this module.
        let assumed = self.child(place.module, &name).filter(|child| self[*child].visibility == Visibility::Public);
        if assumed.is_some_and(|child| self[child].conditions.is_empty() && !self[child].is_absent)
            && item.content.is_none()
        {
            return;
        }
        let module = self.add(Some(place.module), &name);
        self.declare_name(place, name.clone(), Meaning::Module(module), &item.vis, &item.attrs);
        self[module].visibility = self.visibility(place.module, &item.vis);
        match cfg::conditions(place.file, &item.attrs) {
            Some(conditions) => self[module].conditions = conditions,
            None => self[module].is_absent = true,
        }
        let written = match cfg::attributes_named(&item.attrs, "path").first() {
            None => None,
            Some((Meta::NameValue(pair), false))
                if let Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) = &pair.value =>
            {
                Some(path::typed(&path::join(base, &text.value())))
            }
            // Its file depends on the build.
            Some(_) => return,
        };
        let own = path::join(folder, &name);
        match (&item.content, written) {
            (Some(_), _) if self[module].is_absent => {}
            (Some((_, items)), written) => {
                let folder = written.unwrap_or(own);
                self.declare(Place { module, ..place }, items, &folder, &folder);
            }
            (None, Some(written)) => self[module].unread = vec![ModuleFile::with_siblings(written)],
            (None, None) => {
                let (flat, nested) = (format!("{own}.rs"), format!("{own}/mod.rs"));
                self[module].unread = vec![ModuleFile::with_own_folder(flat), ModuleFile::with_siblings(nested)];
            }
        }
    }

    fn import(&mut self, place: Place, mut prefix: Path, tree: &UseTree, item: &syn::ItemUse) {
        let (ident, alias) = match tree {
            UseTree::Path(step) => {
                prefix.push(name(&step.ident));
                return self.import(place, prefix, &step.tree, item);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.import(place, prefix.clone(), tree, item);
                }
                return;
            }
            UseTree::Glob(_) => (None, Some("*".to_owned())),
            UseTree::Name(leaf) => (Some(&leaf.ident), None),
            UseTree::Rename(leaf) => (Some(&leaf.ident), Some(name(&leaf.rename))),
        };
        prefix.extend(ident.filter(|ident| *ident != "self").map(name));
        if let Some(alias) = alias.or(prefix.last().cloned()) {
            self.declare_name(place, alias, Meaning::Use(prefix), &item.vis, &item.attrs);
        }
    }

    fn visibility(&self, module: ModuleId, written: &syn::Visibility) -> Visibility {
        let restriction = match written {
            syn::Visibility::Public(_) => return Visibility::Public,
            syn::Visibility::Inherited => Vec::new(),
            syn::Visibility::Restricted(restricted) => segments(&restricted.path),
        };
        let mut scope = module;
        for segment in restriction {
            scope = match segment.as_str() {
                "crate" => self.root_of(scope),
                "super" => self[scope].parent.unwrap_or(scope),
                name => self.child(scope, name).unwrap_or(scope),
            };
        }
        Visibility::Within(scope)
    }
}

impl Index<ModuleId> for Modules {
    type Output = Module;

    fn index(&self, id: ModuleId) -> &Module {
        &self.modules[id.0]
    }
}

impl IndexMut<ModuleId> for Modules {
    fn index_mut(&mut self, id: ModuleId) -> &mut Module {
        &mut self.modules[id.0]
    }
}

pub(super) fn name(ident: &Ident) -> String {
    ident.unraw().to_string()
}

pub(super) fn segments(path: &syn::Path) -> Path {
    path.segments.iter().map(|segment| name(&segment.ident)).collect()
}

pub(super) fn ends_with(path: &syn::Path, name: &str) -> bool {
    path.segments.last().is_some_and(|segment| segment.ident == name)
}

pub(super) fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}
