//! Just enough block structure to recognise code, and to drop the indentation that MDX ignores.

pub(super) const CODE_INDENT: usize = 4;

/// Deeper markers become text: the parser revisits every open container on every line.
const MAX_DEPTH: usize = 16;

/// The unread part of a line.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    column: usize,
    /// Columns left over from a tab that was only partly skipped.
    spare: usize,
}

impl<'a> Line<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, column: 0, spare: 0 }
    }

    /// Skips at most `limit` columns of indentation, and returns how many there were.
    pub(super) fn skip_indent(&mut self, limit: usize) -> usize {
        for skipped in 0..limit {
            if self.spare == 0 {
                self.spare = match self.text.bytes().next() {
                    Some(b' ') => 1,
                    Some(b'\t') => 4 - self.column % 4,
                    _ => return skipped,
                };
                self.text = &self.text[1..];
            }
            self.spare -= 1;
            self.column += 1;
        }
        limit
    }

    pub(super) fn is_indented(mut self) -> bool {
        self.skip_indent(CODE_INDENT) == CODE_INDENT
    }

    pub(super) fn content(self) -> &'a str {
        self.text.trim_start_matches([' ', '\t'])
    }

    pub(super) fn copy_to(self, output: &mut String) {
        output.extend(std::iter::repeat_n(' ', self.spare));
        output.push_str(self.text);
    }

    fn skip_marker(&mut self, marker: &str) {
        self.skip_indent(usize::MAX);
        self.text = &self.text[marker.len()..];
        self.column += marker.len();
        self.skip_indent(1);
    }
}

enum Container {
    Quote,
    Item { source_width: usize, width: usize },
}

/// The open quotes, list items and footnotes. Their markers are rewritten without needless indentation.
#[derive(Default)]
pub(super) struct Containers(Vec<Container>);

impl Containers {
    pub(super) fn depth(&self) -> usize {
        self.0.len()
    }

    pub(super) fn truncate(&mut self, depth: usize) {
        self.0.truncate(depth);
    }

    /// Copies the prefix by which `line` continues open containers, and returns how many it does.
    pub(super) fn resume(&self, line: &mut Line, output: &mut String) -> usize {
        for (depth, container) in self.0.iter().enumerate() {
            let mut rest = *line;
            match *container {
                Container::Quote if line.content().starts_with('>') => {
                    rest.skip_marker(">");
                    output.push_str("> ");
                }
                Container::Item { .. } if line.text.is_empty() => {}
                Container::Item { source_width, width }
                    if rest.skip_indent(source_width) == source_width || rest.text.is_empty() =>
                {
                    output.extend(std::iter::repeat_n(' ', width));
                }
                _ => return depth,
            }
            *line = rest;
        }
        self.depth()
    }

    /// Opens a container at `depth` if `line` starts with a marker, and copies the marker.
    pub(super) fn open(&mut self, depth: usize, line: &mut Line, output: &mut String) -> bool {
        let Some(marker) = marker(line.content()) else {
            return false;
        };
        let start = line.column;
        line.skip_marker(marker);
        if depth == MAX_DEPTH {
            let (number, sign) = marker.split_at(marker.len() - 1);
            output.extend([number, "\\", sign, " "]);
            return false;
        }
        output.extend([marker, " "]);
        self.truncate(depth);
        self.0.push(if marker == ">" {
            Container::Quote
        } else if marker.starts_with('[') {
            // A footnote goes on as a list item does, but its indent is fixed.
            line.skip_indent(usize::MAX);
            Container::Item { source_width: CODE_INDENT, width: CODE_INDENT }
        } else {
            if !line.is_indented() {
                line.skip_indent(CODE_INDENT);
            }
            Container::Item { source_width: line.column - start, width: marker.len() + 1 }
        });
        true
    }
}

fn marker(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix("[^") {
        let label = rest.find(['[', ']', ' ', '\t']).filter(|length| *length > 0)?;
        return rest[label..].starts_with("]:").then(|| &text[.."[^]:".len() + label]);
    }
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let spaced = matches!(text.as_bytes().get(digits + 1), None | Some(b' ' | b'\t'));
    let found = match (digits, text.as_bytes().get(digits)?) {
        (0, b'>') => true,
        (0, b'-' | b'+' | b'*') | (1..=9, b'.' | b')') => spaced && !is_rule(text),
        _ => false,
    };
    found.then(|| &text[..=digits])
}

/// A wrapped sentence may start with a number; only a list that starts at one interrupts it.
pub(super) fn may_interrupt_paragraph(text: &str) -> bool {
    !text.starts_with(|first: char| first.is_ascii_digit()) || matches!(marker(text), Some("1." | "1)"))
}

/// A thematic break, or the line under a heading.
pub(super) fn is_rule(text: &str) -> bool {
    ['-', '*', '_', '=']
        .into_iter()
        .any(|sign| text.trim_start_matches([sign, ' ', '\t']).is_empty() && text.matches(sign).count() >= 3)
}

pub(super) fn is_heading(text: &str) -> bool {
    text.starts_with('#') && text.trim_start_matches('#').starts_with([' ', '\t'])
}

#[derive(Clone, Copy)]
pub(super) struct Fence<'a> {
    signs: &'a str,
    pub(super) indent: usize,
}

impl<'a> Fence<'a> {
    pub(super) fn opened_by(text: &'a str, indent: usize) -> Option<Self> {
        let sign = text.chars().next().filter(|sign| matches!(sign, '`' | '~'))?;
        let info = text.trim_start_matches(sign);
        let signs = &text[..text.len() - info.len()];
        (signs.len() >= 3 && !(sign == '`' && info.contains('`'))).then_some(Self { signs, indent })
    }

    pub(super) fn is_closed_by(self, text: &str) -> bool {
        text.starts_with(self.signs) && text.trim_start_matches(&self.signs[..1]).trim_ascii().is_empty()
    }
}
