//! What resolving a path finds, and what is remembered between two paths.

use super::modules::{ModuleId, Path, Place};
use foldhash::{HashMap, HashSet};
use std::rc::Rc;

#[derive(Clone)]
pub(super) enum Target {
    Module(ModuleId),
    Type(usize),
    Alias(Place, Rc<syn::Type>),
    Constant(Place, Rc<syn::Expr>),
    /// A path that leads out of the files that were read.
    Outside(Path),
}

/// Whether resolving may read the files of more modules.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Reach {
    #[default]
    Read,
    Unread,
}

#[derive(Default)]
pub(super) struct Lookups {
    pub reach: Reach,
    pub steps: usize,
    /// The names being resolved, since imports can form loops.
    pub open: Vec<(ModuleId, String)>,
    /// What each glob import of a module leads to.
    pub globs: HashMap<(ModuleId, usize, Reach), Vec<Target>>,
    pub open_globs: HashSet<(ModuleId, usize)>,
}

impl Lookups {
    /// Call this when a file has been read.
    pub fn forget(&mut self) {
        self.globs.clear();
    }
}
