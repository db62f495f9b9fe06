//! The manual's links.

#[path = "../pages.rs"]
mod pages;

use pulldown_cmark::{Event, Options, Parser, Tag};

/// As GitHub makes them.
fn anchors(text: &str) -> Vec<String> {
    let headings = text.lines().filter_map(|line| line.strip_prefix('#'));
    let anchor = |heading: &str| {
        let kept = heading.chars().filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter));
        kept.collect::<String>().trim().to_lowercase().replace(' ', "-")
    };
    headings.map(anchor).collect()
}

#[test]
fn each_leads_to_a_file_or_a_heading() {
    let mut broken = Vec::new();
    for (path, text) in pages::pages() {
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else { continue };
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor = || anchors(&std::fs::read_to_string(&target).unwrap()).iter().any(|own| own == anchor);
            if !(file.starts_with("https:") || target.exists() && (anchor.is_empty() || has_anchor())) {
                broken.push(format!("{}: {dest_url}", path.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn each_page_is_linked_from_another() {
    let pages = pages::pages();
    let names = pages.iter().map(|(path, _)| path.file_name().unwrap().to_str().unwrap());
    let orphans: Vec<_> =
        names.filter(|name| !pages.iter().any(|(_, text)| text.contains(&format!("{name})")))).collect();
    assert_eq!(orphans, [""; 0]);
}
