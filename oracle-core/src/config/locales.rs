//! `[locales]`.

use super::Config;
use super::section::{Section, Text};
use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::files::path;
use oracle_schema::translated::MAX_LOCALES;
use oracle_syntax::Tree;
use oxilangtag::LanguageTag;

/// The name of the generated module, and of the folder of PO files in the content and in each overlay.
pub const LOCALES: &str = "locales";
/// A `Locale` at run time holds this many.
const MAX_FALLBACKS: usize = 8;

pub struct Locales {
    /// A locale's number is its position here. The source's is 0.
    pub tags: Vec<String>,
    /// The folder of the game's own PO files.
    pub po: String,
    /// The key under which a record may have its translations.
    pub key: Option<String>,
}

impl Locales {
    pub(super) fn read(tree: &Tree<'static>, content: &str, problems: &mut Problems) -> Self {
        Section::read(tree, problems, |section| {
            if section.lacks("source") {
                section.error(tree.span, "`[locales]` needs `source`, the language that the content is written in");
            }
            let (source, all) = (section.text("source"), section.texts("all").unwrap_or_default());
            let mut tags = Vec::new();
            for written in source.iter().chain(&all) {
                match normalised(written) {
                    Ok(tag) if tags.contains(&tag) => {}
                    Ok(_) if tags.len() > MAX_LOCALES => {
                        section.error(
                            written.span,
                            format!("a game has at most {MAX_LOCALES} locales besides the source"),
                        );
                        break;
                    }
                    Ok(tag) => tags.push(tag),
                    Err(problem) => section.problems.push(problem),
                }
            }
            let po = section.text("po").map_or(path::join(content, LOCALES), |typed| path::typed(&typed.value));
            Self { tags, po, key: section.text("key").map(|key| key.value) }
        })
    }

    /// The locale with this tag, in any case, and with `_` for `-`.
    pub fn find(&self, name: &str) -> Option<usize> {
        let name = name.trim().replace('_', "-");
        self.tags.iter().position(|tag| tag.eq_ignore_ascii_case(&name))
    }

    /// The locale, and then those that it falls back to: `pt` for `pt-BR`. The source ends the list, if it is one of them.
    fn ancestry(&self, locale: usize) -> impl Iterator<Item = usize> {
        let shorter = std::iter::successors(Some(self.tags[locale].as_str()), |tag| Some(tag.rsplit_once('-')?.0));
        shorter.filter_map(|tag| self.tags.iter().position(|own| own == tag))
    }

    /// The locales whose translations `locale` reads, best first.
    pub fn fallbacks(&self, locale: usize) -> impl Iterator<Item = usize> {
        self.ancestry(locale).take_while(|locale| *locale > 0).take(MAX_FALLBACKS)
    }

    /// Whether the source text is in the locale's own language, as `en` is for `en-GB`.
    pub fn shares_source(&self, locale: usize) -> bool {
        self.ancestry(locale).any(|locale| locale == 0)
    }
}

fn normalised(written: &Text) -> Result<String, Problem> {
    let tag = LanguageTag::parse_and_normalize(&written.value.replace('_', "-")).ok();
    // The grammar would take `german` for a language, and `all` is more likely a mistake than a language.
    let is_code = |tag: &LanguageTag<String>| tag.as_str().starts_with("x-") || tag.primary_language().len() <= 3;
    tag.filter(|tag| is_code(tag) && tag.as_str() != "all").map(LanguageTag::into_inner).ok_or_else(|| {
        let problem =
            Problem::new(Code::Config, written.span, format!("{} is no language tag", quoted(&written.value)));
        problem.help("write one such as `de`, `pt-BR` or `zh-Hant`")
    })
}

impl Config {
    /// The folder of a layer's PO files.
    pub fn po_folder(&self, layer: usize) -> Option<String> {
        let own = &self.locales.as_ref()?.po;
        Some(if layer == 0 { own.clone() } else { path::join(self.folder_of(layer), LOCALES) })
    }

    /// The tags of all locales by their numbers, or none.
    pub fn locale_tags(&self) -> &[String] {
        self.locales.as_ref().map_or(&[], |locales| &locales.tags)
    }
}
