//! The entry that needs no Cargo: a project in, a compilation out.

use crate::{Diagnostic, FieldError, Findings, Model};
use std::fmt;
use std::path::PathBuf;

/// A folder with content, schemas and perhaps an oracle.toml.
///
/// ```
/// use oracle_build::Project;
///
/// let page = "---\npoolSize: many\n---\n";
/// let compilation = Project::in_memory([("content/prefabs/slime.mdx", page)]).compile();
/// assert_eq!(compilation.diagnostics()[0].code(), "type");
/// assert!(compilation.model().is_none());
/// ```
pub struct Project {
    inner: oracle_core::Project,
}

impl Project {
    /// The project in `folder`. Nothing is read until it is compiled.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { inner: oracle_core::Project::new(folder) }
    }

    /// A project of these paths and contents, with no disk behind it.
    pub fn in_memory<P: AsRef<str>, B: Into<Vec<u8>>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        Self { inner: oracle_core::Project::in_memory(files) }
    }

    /// Adds a rule of the game's own. It runs once the content has no other errors, and what it
    /// finds is reported under `code`. See [`Findings`].
    ///
    /// ```
    /// use oracle_build::{Findings, Model, Project};
    ///
    /// fn small_pools(model: &Model, findings: &mut Findings) {
    ///     for prefab in model.table("prefabs").into_iter().flat_map(|table| table.records()) {
    ///         if prefab.to_json()["poolSize"].as_u64() > Some(100) {
    ///             findings.error(prefab, "/poolSize", "this pool is too large").help("keep it to 100");
    ///         }
    ///     }
    /// }
    ///
    /// let project = Project::in_memory([("content/prefabs/bat.yaml", "tags: []\npoolSize: 500")]);
    /// let compilation = project.rule("pool-budget", small_pools).compile();
    /// assert_eq!(
    ///     format!("{:?}", compilation.diagnostics()),
    ///     "[content/prefabs/bat.yaml:2:11: error[pool-budget]: this pool is too large]",
    /// );
    /// ```
    #[must_use]
    pub fn rule(self, code: &'static str, rule: impl Fn(&Model, &mut Findings) + Send + Sync + 'static) -> Self {
        Self { inner: self.inner.rule(code, move |model, findings| rule(&Model { inner: model.clone() }, findings)) }
    }

    /// As [`rule`](Self::rule), for a rule that reads fields with [`Record::get`](crate::Record::get) and `?`.
    /// An error that it returns, such as a misspelt path, fails the build.
    ///
    /// ```
    /// use oracle_build::{FieldError, Findings, Model, Project};
    ///
    /// fn small_pools(model: &Model, findings: &mut Findings) -> Result<(), FieldError> {
    ///     for prefab in model.table("prefabs").into_iter().flat_map(|table| table.records()) {
    ///         let size = prefab.field("pool_szie")?;
    ///         if size.read::<u32>()? > 100 {
    ///             findings.error(prefab, size.pointer(), "this pool is too large");
    ///         }
    ///     }
    ///     Ok(())
    /// }
    ///
    /// let project = Project::in_memory([("content/prefabs/bat.yaml", "poolSize: 500")]);
    /// let compilation = project.try_rule("pool-budget", small_pools).compile();
    /// assert!(compilation.diagnostics()[0].message().ends_with("did you mean `pool_size`?"));
    /// ```
    #[must_use]
    pub fn try_rule(
        self,
        code: &'static str,
        rule: impl Fn(&Model, &mut Findings) -> Result<(), FieldError> + Send + Sync + 'static,
    ) -> Self {
        self.rule(code, move |model, findings| {
            if let Err(error) = rule(model, findings) {
                findings.fail(&error);
            }
        })
    }

    /// Generates code and rows for this group, whichever oracle.toml sets under `group`.
    #[must_use]
    pub fn group(self, group: &str) -> Self {
        Self { inner: self.inner.group(group) }
    }

    /// Lays an overlay over the content, and over the overlays before it. It is a name under `[overlays]` in oracle.toml, or
    /// a folder's path from the project's.
    #[must_use]
    pub fn overlay(self, overlay: &str) -> Self {
        Self { inner: self.inner.overlay(overlay) }
    }

    /// Reads and checks everything. Wrong content gives diagnostics, never a panic.
    pub fn compile(&self) -> Compilation {
        let inner = self.inner.compile();
        let model = inner.model().and(inner.model.clone()).map(|inner| Model { inner });
        Compilation { inner, model }
    }
}

impl fmt::Debug for Project {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Project").finish_non_exhaustive()
    }
}

/// What came of compiling a [`Project`].
#[must_use]
pub struct Compilation {
    inner: oracle_core::Compilation,
    model: Option<Model>,
}

impl Compilation {
    /// Every problem, once, sorted by place.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.inner.diagnostics()
    }

    /// The content, unless there are errors.
    pub fn model(&self) -> Option<&Model> {
        self.model.as_ref()
    }

    /// The files and folders that the result depends on, relative to the project and sorted.
    /// Some may not exist: it would matter if they did. A folder stands for all that is in it.
    pub fn inputs(&self) -> impl Iterator<Item = &str> {
        self.inner.inputs()
    }
}

impl fmt::Debug for Compilation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.fmt(f)
    }
}
