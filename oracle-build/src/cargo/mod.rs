//! The adapter for build scripts.

mod watch;

use crate::{FieldError, Findings, Model, Project, Report, Severity};
use std::path::PathBuf;

/// Compiles the package's content for `oracle_runtime::include_content!()`. Call it from build.rs:
///
/// ```no_run
/// oracle_build::build();
/// ```
///
/// If the content has errors, this prints them and ends the process, which fails the build.
pub fn build() {
    Build::new().run();
}

/// [`build`], with rules of the game's own.
///
/// ```no_run
/// # fn small_pools(_: &oracle_build::Model, _: &mut oracle_build::Findings) {}
/// oracle_build::Build::new().rule("pool-budget", small_pools).run();
/// ```
#[derive(Debug)]
#[must_use]
pub struct Build {
    project: Project,
}

impl Build {
    /// The build of the package whose build script this is.
    pub fn new() -> Self {
        Self { project: Project::new(folder("CARGO_MANIFEST_DIR")) }
    }

    /// Adds a rule; see [`Project::rule`].
    pub fn rule(self, code: &'static str, rule: impl Fn(&Model, &mut Findings) + Send + Sync + 'static) -> Self {
        Self { project: self.project.rule(code, rule) }
    }

    /// Adds a rule that reads fields with `?`; see [`Project::try_rule`].
    pub fn try_rule(
        self,
        code: &'static str,
        rule: impl Fn(&Model, &mut Findings) -> Result<(), FieldError> + Send + Sync + 'static,
    ) -> Self {
        Self { project: self.project.try_rule(code, rule) }
    }

    /// Builds for this group, whichever oracle.toml sets, so that a Cargo feature can choose it.
    ///
    /// ```no_run
    /// let group = if cfg!(feature = "server") { "server" } else { "client" };
    /// oracle_build::Build::new().group(group).run();
    /// ```
    pub fn group(self, group: &str) -> Self {
        Self { project: self.project.group(group) }
    }

    /// Builds an overlay into the game; see [`Project::overlay`].
    ///
    /// ```no_run
    /// oracle_build::Build::new().overlay("winter").run();
    /// ```
    pub fn overlay(self, overlay: &str) -> Self {
        Self { project: self.project.overlay(overlay) }
    }

    /// Does what [`build`] does.
    pub fn run(self) {
        let compilation = self.project.compile();
        let shown: Vec<_> =
            compilation.diagnostics().iter().filter(|one| one.severity() != Severity::Info).cloned().collect();
        let Some(model) = compilation.model() else { fail(Report::new(&shown)) };

        let (package, out) = (folder("CARGO_MANIFEST_DIR"), folder("OUT_DIR"));
        if let Err(error) = model.generate().write_to(out.join("oracle")) {
            fail(format_args!("error: cannot write to {}: {error}\n", out.display()));
        }
        let glanced_at = &model.inner.catalog.rust.glanced_at;
        let mut watch = watch::plan(&package, &out, compilation.inputs().filter(|input| !glanced_at.contains(input)));
        if !oracle_core::IS_OPTIMISED && model.inner.is_large() {
            watch.warnings.push(advice_to_optimise());
        }
        // Each line is a directive of its own, so that no text from a page can start one.
        for line in Report::new(&shown).to_string().lines().chain(watch.warnings.iter().flat_map(|text| text.lines())) {
            println!("cargo::warning={line}");
        }
        for path in &watch.paths {
            println!("cargo::rerun-if-changed={path}");
        }
        // The process ends here, and freeing a large model would only hold up the build.
        std::mem::forget(compilation);
    }
}

impl Default for Build {
    fn default() -> Self {
        Self::new()
    }
}

fn advice_to_optimise() -> String {
    let mut advice = "this much content compiles several times faster in an optimised build script; \
        run `oracle init`, or add this to the workspace's Cargo.toml, and the same for `release`:\n  \
        [profile.dev.package]"
        .to_owned();
    for package in oracle_core::WORTH_OPTIMISING {
        advice += &format!("\n  {package} = {{ opt-level = 2 }}");
    }
    advice
}

fn folder(variable: &str) -> PathBuf {
    let missing =
        || fail(format_args!("error: {variable} is not set; outside a build script, use `oracle_build::Project`\n"));
    std::env::var_os(variable).map_or_else(missing, PathBuf::from)
}

fn fail(text: impl std::fmt::Display) -> ! {
    eprint!("{text}");
    std::process::exit(1)
}
