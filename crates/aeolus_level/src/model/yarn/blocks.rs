//! The options and the `if`s that are open in a node, and whether the line that is being read can be reached.
//!
//! An option's body is a function, which returns the node to jump to, if any. Each method returns the Luau that it takes.

use super::Fault;

const DEEPEST: usize = 40;

struct Block {
    kind: Kind,
    /// Whether its start can be reached, and whether the end of any of its branches so far can.
    is_entered: bool,
    is_left: bool,
}

enum Kind {
    Options { indent: usize },
    If { line: u32, has_else: bool },
}

#[derive(Default)]
pub struct Blocks {
    open: Vec<Block>,
    is_cut_off: bool,
    has_stop: bool,
    pub first_unreachable: Option<u32>,
}

impl Blocks {
    pub fn can_end(&self) -> bool {
        self.has_stop || !self.is_cut_off
    }

    /// The way so far jumps, or stops.
    pub fn cut_off(&mut self, stops: bool) {
        self.has_stop |= stops && !self.is_cut_off;
        self.is_cut_off = true;
    }

    fn push(&mut self, kind: Kind) -> Result<(), Fault> {
        self.open.push(Block { kind, is_entered: !self.is_cut_off, is_left: false });
        let fault = || format!("this is over {DEEPEST} options and `if`s deep; `<<jump>>` to a node of its own");
        if self.open.len() == DEEPEST + 1 { Err(fault()) } else { Ok(()) }
    }

    fn next_branch(&mut self) {
        if let Some(block) = self.open.last_mut() {
            block.is_left |= !self.is_cut_off;
            self.is_cut_off = !block.is_entered;
        }
    }

    fn pop(&mut self) {
        self.next_branch();
        if let Some(Block { kind, is_entered, is_left }) = self.open.pop() {
            self.is_cut_off = !(is_left || (is_entered && matches!(kind, Kind::If { has_else: false, .. })));
        }
    }

    fn options_indent(&self) -> Option<usize> {
        if let Kind::Options { indent } = self.open.last()?.kind { Some(indent) } else { None }
    }

    /// Ends the options that are indented this far, or further.
    fn close_options(&mut self, from_indent: usize) -> String {
        let mut luau = String::new();
        while self.options_indent().is_some_and(|indent| indent >= from_indent) {
            self.pop();
            luau += "end) local jump = story.choose(options) if jump then return jump end end ";
        }
        luau
    }

    pub fn begin_statement(&mut self, indent: usize, line: u32) -> String {
        let luau = self.close_options(indent);
        self.first_unreachable = self.first_unreachable.or(self.is_cut_off.then_some(line));
        luau
    }

    pub fn open_option(&mut self, indent: usize) -> Result<String, Fault> {
        let luau = self.close_options(indent + 1);
        if self.options_indent() == Some(indent) {
            self.next_branch();
            return Ok(luau + "end) ");
        }
        self.push(Kind::Options { indent }).map(|()| luau + "do local options = {} ")
    }

    pub fn open_if(&mut self, line: u32) -> Result<(), Fault> {
        self.push(Kind::If { line, has_else: false })
    }

    /// For `elseif`, `else` and `endif`.
    pub fn continue_if(&mut self, word: &str) -> Result<String, Fault> {
        let luau = self.close_options(0);
        match self.open.last_mut().map(|block| &mut block.kind) {
            Some(Kind::If { .. }) if word == "endif" => self.pop(),
            Some(Kind::If { has_else: has_else @ false, .. }) => {
                *has_else = word == "else";
                self.next_branch();
            }
            Some(_) => return Err(format!("`<<{word}>>` comes after `<<else>>`, which must be last; move it up")),
            None => return Err(format!("`<<{word}>>` has no `<<if>>` before it; add one, or delete this")),
        }
        Ok(luau)
    }

    /// Or the line of an `if` that is still open.
    pub fn close_all(&mut self) -> Result<String, u32> {
        let luau = self.close_options(0);
        if let Some(Block { kind: Kind::If { line, .. }, .. }) = self.open.last() { Err(*line) } else { Ok(luau) }
    }
}
