//! Lookahead with a budget, and the Markdown spans that must be copied untouched.

/// How often the whole body may be read. Real pages need about one pass.
const PASSES: usize = 16;

/// All lookahead in a body shares one budget, so unclosed openers cannot make it quadratic.
/// Once the budget is spent, every scan fails and openers are text.
pub(super) struct Scanner<'a> {
    source: &'a str,
    pub(super) position: usize,
    budget: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self { source, position: 0, budget: source.len().saturating_add(1024).saturating_mul(PASSES) }
    }

    /// Runs `scan`, and steps back if it fails.
    pub(super) fn attempt<T>(&mut self, scan: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.position;
        let found = scan(self);
        if found.is_none() {
            self.position = start;
        }
        found
    }

    pub(super) fn before(&self) -> &'a [u8] {
        &self.source.as_bytes()[..self.position]
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        &self.source.as_bytes()[self.position..]
    }

    pub(super) fn peek(&self) -> Option<u8> {
        self.rest().first().copied()
    }

    pub(super) fn bump(&mut self) -> Option<u8> {
        let byte = self.peek()?;
        self.budget = self.budget.checked_sub(1)?;
        self.position += 1;
        Some(byte)
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text.as_bytes());
        if found {
            self.position += text.len();
        }
        found
    }

    pub(super) fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    /// Fails only when the budget runs out. `wanted` must treat all non-ASCII bytes alike.
    pub(super) fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> Option<&'a str> {
        let start = self.position;
        while self.peek().is_some_and(&wanted) {
            self.bump()?;
        }
        self.source.get(start..self.position)
    }

    pub(super) fn whitespace(&mut self) -> Option<&'a str> {
        self.take_while(|byte| byte.is_ascii_whitespace())
    }

    pub(super) fn spaces(&mut self) -> Option<&'a str> {
        self.take_while(|byte| matches!(byte, b' ' | b'\t'))
    }

    pub(super) fn rest_of_line(&mut self) -> Option<&'a str> {
        self.take_while(|byte| byte != b'\n')
    }

    pub(super) fn at_line_end(&self) -> bool {
        matches!(self.peek(), None | Some(b'\n'))
    }

    pub(super) fn skip_past(&mut self, end: &str) -> Option<()> {
        while !self.eat(end) {
            self.bump()?;
        }
        Some(())
    }

    pub(super) fn code_span(&mut self) -> Option<()> {
        let opener = self.take_while(|byte| byte == b'`')?;
        loop {
            self.take_while(|byte| !matches!(byte, b'`' | b'\n'))?;
            if self.eat("\n") {
                self.take_while(|byte| matches!(byte, b' ' | b'\t' | b'>'))?;
                let block_starts = ["\n", "```", "~~~", "# ", "##", "- ", "* ", ":::"];
                if block_starts.iter().any(|start| self.eat(start)) {
                    return None;
                }
            } else {
                self.peek()?;
                if self.take_while(|byte| byte == b'`')? == opener {
                    return Some(());
                }
            }
        }
    }

    pub(super) fn autolink(&mut self) -> Option<()> {
        self.expect("<")?;
        let head = self.take_while(|byte| byte.is_ascii_alphanumeric() || b"+-._".contains(&byte))?;
        if head.is_empty() || !(self.eat(":") || self.eat("@")) {
            return None;
        }
        self.take_while(|byte| byte > b' ' && !b"<>".contains(&byte))?;
        self.expect(">")
    }

    /// The `](target "title")` that ends a link.
    pub(super) fn link_target(&mut self) -> Option<()> {
        self.expect("](")?;
        self.take_while(|byte| !matches!(byte, b')' | b'\n'))?;
        self.expect(")")
    }

    /// The `[label]: target` that starts a link definition.
    pub(super) fn link_definition(&mut self) -> Option<()> {
        self.expect("[")?;
        self.take_while(|byte| !matches!(byte, b']' | b'\n'))?;
        self.expect("]:")?;
        self.spaces()?;
        self.take_while(|byte| byte > b' ')?;
        self.spaces()?;
        matches!(self.peek(), None | Some(b'\n' | b'"')).then_some(())
    }
}
