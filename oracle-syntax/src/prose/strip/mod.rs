//! Rewrites a body as plain Markdown: no statements, tags, expressions or aside markers.

mod inline;

use super::blocks::{self, CODE_INDENT, Containers, Fence, Line};
use super::elements::{Context, Elements};
use super::frontmatter::Frontmatter;
use super::scanner::Scanner;
use super::stripped::Stripped;
use super::{Body, Dialect};
use oracle_schema::model::Span;

const ASIDE: &str = ":::";

pub(super) fn strip(page: &Body) -> Stripped {
    // The parser also ends lines at a carriage return, and both must see the same lines.
    let body = &page.text.replace("\r\n", "\n").replace('\r', "\n");
    let mut stripper = Stripper {
        body,
        span: page.span,
        dialect: page.dialect,
        frontmatter: Frontmatter::new(&page.frontmatter),
        scanner: Scanner::new(body),
        output: Stripped::default(),
        containers: Containers::default(),
        elements: Elements::default(),
        fence: None,
        previous: Previous::Boundary,
        verbatim_until: 0,
        address_until: 0,
    };
    while stripper.scanner.position < body.len() {
        stripper.line();
        stripper.scanner.eat("\n");
        stripper.write("\n");
    }
    stripper.output
}

/// What the line before held.
#[derive(Clone, Copy, PartialEq)]
enum Previous {
    Boundary,
    Paragraph,
    Markup,
}

struct Stripper<'a> {
    body: &'a str,
    span: Span,
    dialect: Dialect,
    frontmatter: Frontmatter<'a>,
    scanner: Scanner<'a>,
    output: Stripped,
    containers: Containers,
    elements: Elements<'a>,
    fence: Option<Fence<'a>>,
    previous: Previous,
    /// The end of the current code span or link target, which may be on a later line.
    verbatim_until: usize,
    /// The end of the current bare web address.
    address_until: usize,
}

impl<'a> Stripper<'a> {
    fn line(&mut self) {
        let rest = &self.body[self.scanner.position..];
        let mut line = Line::new(rest.split('\n').next().unwrap_or(rest));
        let end = self.scanner.position + line.text.len();
        self.scanner.position = end;
        let resumed = self.containers.resume(&mut line, &mut self.output.markdown);
        if resumed < self.containers.depth() {
            self.fence = None;
        }
        if let Some(fence) = self.fence {
            return self.fenced_line(fence, line);
        }
        let opened = self.open_containers(resumed, &mut line);
        let previous = std::mem::replace(&mut self.previous, Previous::Boundary);
        let text = line.content();
        if text.is_empty() {
            return self.elements.end_paragraph();
        }
        if self.keeps_indent(line, previous) {
            if previous == Previous::Boundary {
                return line.copy_to(&mut self.output.markdown);
            }
            self.write(&" ".repeat(CODE_INDENT));
        } else if let Some(fence) = Fence::opened_by(text, line.skip_indent(usize::MAX)) {
            self.fence = Some(fence);
            return self.write(text);
        } else if blocks::is_rule(text) {
            return self.write(text);
        } else if self.aside_marker(text) {
            return;
        }
        self.scanner.position = end - text.len();
        let dialect = self.dialect;
        let statement = |scanner: &mut Scanner| scanner.statement(dialect);
        let may_be_statement = previous != Previous::Paragraph && self.containers.depth() == 0;
        if !(may_be_statement && self.scanner.attempt(statement).is_some()) {
            self.inline(text, previous == Previous::Paragraph, opened);
        }
    }

    fn keeps_indent(&self, line: Line, previous: Previous) -> bool {
        matches!(self.dialect, Dialect::Markdown) && previous != Previous::Markup && line.is_indented()
    }

    fn open_containers(&mut self, resumed: usize, line: &mut Line) -> bool {
        let mut depth = resumed;
        while !self.keeps_indent(*line, self.previous)
            && (self.previous != Previous::Paragraph
                || depth < self.containers.depth()
                || blocks::may_interrupt_paragraph(line.content()))
            && self.containers.open(depth, line, &mut self.output.markdown)
        {
            depth += 1;
            self.previous = Previous::Boundary;
        }
        // A wrapped line stays in its containers even without their prefix.
        if self.previous != Previous::Paragraph || !line.content().starts_with(char::is_alphabetic) {
            self.containers.truncate(depth);
        }
        depth > resumed
    }

    fn fenced_line(&mut self, fence: Fence, mut line: Line) {
        line.skip_indent(fence.indent);
        if fence.is_closed_by(line.content()) && !self.keeps_indent(line, Previous::Boundary) {
            self.fence = None;
            line.skip_indent(usize::MAX);
        }
        line.copy_to(&mut self.output.markdown);
    }

    fn aside_marker(&mut self, text: &str) -> bool {
        if !text.starts_with(ASIDE) {
            return false;
        }
        self.elements.end_paragraph();
        if text.trim_start_matches(':').trim_ascii().is_empty() {
            self.elements.close(ASIDE);
        } else {
            self.elements.open_block(ASIDE, Context::Hidden);
        }
        true
    }

    fn write(&mut self, markup: &str) {
        self.output.markdown.push_str(markup);
    }
}
