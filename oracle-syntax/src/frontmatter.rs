//! Splitting a page into its frontmatter and its body.

use crate::problem::{Code, Problem};
use gray_matter::{Matter, ParsedEntity, Pod, engine::Engine};
use oracle_schema::model::Span;
use std::ops::Range;

/// An engine that parses nothing. gray_matter is used only to find the block, because its values
/// keep neither positions nor key order.
struct PassThrough;

impl Engine for PassThrough {
    fn parse(_: &str) -> gray_matter::Result<Pod> {
        Ok(Pod::Null)
    }
}

/// The range of the text between the fences, and the text after them.
pub fn split(file: u32, text: &str) -> Result<(Range<usize>, &str), Problem> {
    let line_at = |start: usize| text[start..].split_inclusive('\n').next().unwrap_or_default();
    let next_line_with_text = |from: usize| {
        let blank = &text[from..text.len() - text[from..].trim_start().len()];
        from + blank.rfind('\n').map_or(0, |last_break| last_break + 1)
    };
    let opening = next_line_with_text(0);
    let fence = line_at(opening).trim_end();
    let fence_span = Span::new(file, opening..opening + fence.len());
    if fence != "---" {
        return Err(no_fence(fence, fence_span));
    }

    let start = opening + line_at(opening).len();
    let parsed: Option<ParsedEntity<()>> = Matter::<PassThrough>::new().parse(&text[opening..]).ok();
    // The block comes back trimmed, and empty if it is never closed.
    let trimmed = parsed.map(|parsed| parsed.matter.len()).filter(|length| *length > 0);
    let block_end = trimmed.map_or(start, |length| text.len() - text[start..].trim_start().len() + length);
    let closing = next_line_with_text(block_end);
    if line_at(closing).trim_end() != "---" {
        return Err(Problem::new(Code::Syntax, fence_span, "this frontmatter is never closed")
            .help("end it with a line that holds only `---`"));
    }
    Ok((start..closing, &text[closing + line_at(closing).len()..]))
}

fn no_fence(first_line: &str, span: Span) -> Problem {
    match first_line.trim_start() {
        "+++" | "---toml" => Problem::new(Code::Syntax, span, "TOML frontmatter is not supported")
            .help("write the frontmatter as YAML, between two `---` lines"),
        line if line.starts_with(['—', '–']) || line.starts_with("--") => {
            Problem::new(Code::MissingFrontmatter, span, "this line does not open frontmatter")
                .help("the fence is exactly three hyphens, `---`, at the start of a line of their own")
        }
        _ => Problem::new(Code::MissingFrontmatter, span, "this page has no frontmatter").help(
            "start it with a block between two `---` lines; if it is no record, list it under `exclude` \
             or start its name with `_`",
        ),
    }
}
