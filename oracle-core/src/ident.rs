//! Every name that comes from content or a schema becomes a Rust identifier here.

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false final fn \
                        for gen if impl in let loop macro match mod move mut override priv pub ref return static struct \
                        trait true try type typeof unsafe unsized use virtual where while yield";

/// A module or method.
pub fn snake(name: &str) -> String {
    valid(name.to_snake_case())
}

/// A type or variant.
pub fn camel(name: &str) -> String {
    valid(name.to_upper_camel_case())
}

/// `3rd-age:axe` is `_3RD_AGE_AXE`. Each mark gives its own `_`, so `dagger(p+)` and `dagger(p++)` differ.
pub fn constant(id: &str) -> String {
    if id.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return valid(
            id.chars()
                .map(|letter| if letter.is_ascii_alphanumeric() { letter.to_ascii_uppercase() } else { '_' })
                .collect(),
        );
    }
    let is_letter = |letter: char| letter.is_alphanumeric() && unicode_ident::is_xid_continue(letter);
    valid(id.split(|letter| !is_letter(letter)).map(str::to_shouty_snake_case).collect::<Vec<_>>().join("_"))
}

/// An id as the variant of an enum. A mark that parts no two words gives a `_`, so `dagger(p+)` and `dagger(p++)` differ.
pub fn variant(id: &str) -> String {
    let constant = constant(id);
    let mut name = String::new();
    for word in constant.strip_prefix('_').unwrap_or(&constant).split('_') {
        let is_digit = |letter: char| letter.is_ascii_digit();
        // Otherwise `1-12` and `11-2` would be one name.
        if word.is_empty() || name.ends_with(is_digit) && word.starts_with(is_digit) {
            name.push('_');
        }
        name += &word.to_upper_camel_case();
    }
    valid(name)
}

/// The modules and the name of the type that a proto's full name gives.
pub fn type_path(full_name: &str) -> Vec<String> {
    let (modules, name) = full_name.rsplit_once('.').unwrap_or(("", full_name));
    modules.split('.').filter(|module| !module.is_empty()).map(snake).chain([camel(name)]).collect()
}

/// One of this module's names as a token, raw if it is a keyword.
pub fn token(name: &str) -> Ident {
    if is_keyword(name) { Ident::new_raw(name, Span::call_site()) } else { Ident::new(name, Span::call_site()) }
}

pub fn is_keyword(name: &str) -> bool {
    name.len() <= 8 && KEYWORDS.split(' ').any(|keyword| keyword == name)
}

/// Hands out names that are not yet taken.
#[derive(Default)]
pub struct Namer(foldhash::HashSet<String>);

impl Namer {
    /// The first of `choices` that is free, or else the last with a number.
    pub fn take(&mut self, choices: &[String]) -> String {
        let last = &choices[choices.len() - 1];
        let mut candidates = choices.iter().cloned().chain((2..).map(|number| format!("{last}{number}")));
        candidates.find(|name| self.0.insert(name.clone())).unwrap_or_default()
    }
}

fn valid(name: String) -> String {
    match name.as_str() {
        "" | "_" => "__".to_owned(),
        // These cannot be raw.
        "self" | "Self" | "super" | "crate" => name + "_",
        _ if name.starts_with(|first: char| first != '_' && !unicode_ident::is_xid_start(first)) => format!("_{name}"),
        _ => name,
    }
}

/// Whether Rust code can write `name` as it is, and not as a raw identifier.
pub fn is_plain(name: &str) -> bool {
    syn::parse_str::<syn::Ident>(name).is_ok() && !is_keyword(name)
}

#[cfg(test)]
mod tests {
    #[test]
    fn constants_are_screaming_snake_case() {
        let cases = [
            ("iron-sword", "IRON_SWORD"),
            ("3rd-age:axe", "_3RD_AGE_AXE"),
            ("ironSword", "IRON_SWORD"),
            ("dagger(p++)", "DAGGER_P___"),
            ("Café au lait", "CAFÉ_AU_LAIT"),
            ("龍", "龍"),
            ("🔥", "__"),
            ("-", "__"),
            ("01KPICK0X1", "_01KPICK0X1"),
            ("self", "SELF"),
            ("x²", "X_"),
        ];
        for (id, expected) in cases {
            assert_eq!(super::constant(id), expected);
        }
    }
}
