//! Which of the keys that Astro and Starlight know are the site's here, and which are the game's.

use super::column::{Column, flag};
use super::link::Target;
use super::rows::Rows;
use oracle_core::schema::keys::is_site_key;

/// Whether the column belongs to the site and not to the game. If the records have a `name`, their
/// `title` is the page's.
pub(super) fn owns(column: &Column, rows: &Rows, own: &Target, has_name: bool) -> bool {
    let is_let_through = |row: usize| {
        let entries = rows.all[row].tree.entries().unwrap_or_default();
        rows.all[row].is_frontmatter && entries.iter().any(|entry| entry.key == column.key)
    };
    if column.is_exact || !is_site_key(column.key) || !column.values.iter().all(|value| is_let_through(value.row)) {
        return false;
    }
    let texts = column.values.iter().filter(|value| flag(value.tree).is_none()).filter_map(|value| value.tree.text());
    let mut texts = texts.peekable();
    match column.key {
        "description" | "draft" => false,
        "title" => has_name,
        // Starlight has mappings here, so `head: iron-helm` is a game's.
        "head" | "hero" | "banner" | "sidebar" => texts.next().is_none(),
        "template" => texts.all(|text| ["doc", "splash"].contains(&text)),
        "layout" => texts.all(|text| text.contains(['/', '.'])),
        "prev" | "next" => texts.peek().is_none() || !texts.all(|text| own.ids.contains(text)),
        _ => true,
    }
}
