//! Where the game gets Pool Oracle's crates from, since they are on no registry.

use crate::failure::{Failure, Outcome};
use crate::paths;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, InlineTable, Item};

#[derive(clap::Args)]
pub struct Choice {
    /// Depend on this checkout of Pool Oracle [default: what this program was built from]
    #[arg(long, value_name = "CHECKOUT", conflicts_with = "git")]
    path: Option<PathBuf>,
    /// Depend on this Git repository of Pool Oracle
    #[arg(long, value_name = "URL", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    git: Option<String>,
    /// The commit or tag to take from it
    #[arg(long, requires = "git")]
    rev: Option<String>,
}

#[derive(Clone)]
pub enum Source {
    /// A checkout, as an absolute path or one from the package.
    Path(PathBuf),
    /// `git`, and the keys that choose a commit.
    Git(InlineTable),
}

impl Choice {
    pub fn source(&self, package: &Path) -> Outcome<Option<Source>> {
        let Some(typed) = &self.path else {
            return Ok(self.git.as_deref().map(|url| Source::git(url, self.rev.as_deref())));
        };
        let checkout = paths::resolved(typed)?;
        if !is_checkout(&checkout) {
            let message = format!("`{}` is no checkout of Pool Oracle: it has no oracle-build folder", typed.display());
            return Err(Failure::WrongCall(message));
        }
        Ok(Some(Source::Path(if typed.is_relative() { paths::relative(&checkout, package).into() } else { checkout })))
    }
}

impl Source {
    /// The very code that this program was built from, so that `oracle check` and the build agree.
    pub fn own() -> Outcome<Self> {
        let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().filter(|folder| is_checkout(folder));
        Self::installed_from_git().or_else(|| Some(Self::Path(checkout?.to_owned()))).ok_or_else(|| {
            Failure::WrongCall(
                "the checkout that this program was built from is gone; \
                 say where Pool Oracle is, with `--git URL` or `--path CHECKOUT`"
                    .to_owned(),
            )
        })
    }

    /// The source of a dependency that the package has already.
    pub fn of(dependency: &Item) -> Option<Self> {
        if let Some(path) = dependency.get("path").and_then(Item::as_str) {
            return Some(Self::Path(Path::new(path).parent()?.to_owned()));
        }
        let keys = ["git", "branch", "tag", "rev"].into_iter();
        let keys: InlineTable = keys.filter_map(|key| Some((key, dependency.get(key)?.as_str()?))).collect();
        keys.contains_key("git").then_some(Self::Git(keys))
    }

    /// Whether the two, as the manifest in `folder` would say them, are one source to Cargo.
    pub fn is(&self, other: &Self, folder: &Path) -> bool {
        let full = |checkout| paths::resolved(&folder.join(checkout)).ok();
        match (self, other) {
            (Self::Path(own), Self::Path(other)) => full(own) == full(other),
            (Self::Git(own), Self::Git(other)) => own.to_string() == other.to_string(),
            _ => false,
        }
    }

    /// What a manifest in `from` says, as one in `to` must say it.
    pub fn moved(self, from: &Path, to: &Path) -> Outcome<Self> {
        Ok(match self {
            Self::Path(checkout) if checkout.is_relative() => {
                Self::Path(paths::relative(&paths::resolved(&from.join(checkout))?, to).into())
            }
            same => same,
        })
    }

    pub fn dependency(&self, name: &str) -> InlineTable {
        match self {
            Self::Path(checkout) => InlineTable::from_iter([("path", paths::slashed(&checkout.join(name)))]),
            Self::Git(keys) => keys.clone(),
        }
    }

    fn git(url: &str, rev: Option<&str>) -> Self {
        Self::Git([("git", url)].into_iter().chain(rev.map(|rev| ("rev", rev))).collect())
    }

    /// `cargo install --git` builds in a cache that Cargo cleans out, but it lists what it installed
    /// beside the `bin` folder, as `NAME VERSION (git+URL?QUERY#COMMIT)`.
    fn installed_from_git() -> Option<Self> {
        let program = dunce::canonicalize(std::env::current_exe().ok()?).ok()?;
        let list = std::fs::read_to_string(program.parent()?.parent()?.join(".crates.toml")).ok()?;
        let list: DocumentMut = list.parse().ok()?;
        let own = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"), " (git+");
        let source = list.get("v1")?.as_table()?.iter().find_map(|(package, _)| package.strip_prefix(own))?;
        let (url, commit) = source.strip_suffix(')')?.rsplit_once('#')?;
        Some(Self::git(url.split('?').next()?, Some(commit)))
    }
}

pub fn is_checkout(folder: &Path) -> bool {
    folder.join("oracle-build/Cargo.toml").is_file()
}
