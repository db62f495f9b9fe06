//! The top-level keys that a record may have besides its fields.

/// What every table takes at a record's top level, unless its message declares the name.
pub const RECORD_KEYS: [&str; 5] = ["id", "inherits", "abstract", "aliases", "draft"];

/// The frontmatter of Astro and Starlight.
pub const SITE_KEYS: [&str; 16] = [
    "title",
    "description",
    "slug",
    "layout",
    "sidebar",
    "template",
    "head",
    "hero",
    "banner",
    "editUrl",
    "tableOfContents",
    "lastUpdated",
    "prev",
    "next",
    "pagefind",
    "draft",
];

pub fn is_site_key(key: &str) -> bool {
    SITE_KEYS.contains(&key)
}
