//! Conversations in Yarn, turned into Luau line for line.
//!
//! As a script, a conversation is deterministic, summed, saved and reloaded like any other, and its errors name the writer's own
//! lines. `aeolus_story.luau` has the functions of the `story` that each node is given.

mod blocks;
mod commands;
mod expression;
mod text;

use crate::base::{Problem, excerpt, fold};
use crate::model::Phrase;
use blocks::Blocks;

/// What is wrong, and then the fix.
type Fault = String;

/// One `.yarn` file.
#[derive(Debug, Default)]
pub(crate) struct Yarn {
    pub luau: String,
    pub nodes: Vec<Node>,
    pub problems: Vec<Problem>,
}

#[derive(Debug, Default)]
pub(crate) struct Node {
    pub title: String,
    pub line: u32,
    /// Whether some way through it ends the conversation.
    pub can_end: bool,
    /// Each with its line.
    pub references: Vec<(Reference, String, u32)>,
    /// All that is shown of it.
    pub phrases: Vec<Phrase>,
    /// The lines that are said: the id that the writer gave, and the words.
    pub speeches: Vec<(Option<String>, String)>,
}

/// What a name in a conversation stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reference {
    Jump,
    Visit,
    Wire,
    Object,
    Item,
    Read,
    Write,
}

/// The node that is being read.
struct Body {
    node: Node,
    blocks: Blocks,
    line: u32,
    /// Luau for the variables that it declares.
    defaults: Vec<String>,
    has_content: bool,
}

impl Body {
    fn refer(&mut self, reference: Reference, name: &str) {
        self.node.references.push((reference, name.to_owned(), self.line));
    }

    fn statement(&mut self, written: &str) -> Result<String, Fault> {
        let content = text::without_comment(written).trim();
        if content.is_empty() {
            return Ok(String::new());
        }
        self.has_content = true;
        let blanks = written.chars().take_while(|letter| letter.is_whitespace());
        let indent = blanks.map(|blank| if blank == '\t' { 8 } else { 1 }).sum();
        if let Some(option) = content.strip_prefix("->").or(content.strip_prefix('→')) {
            let opening = self.blocks.open_option(indent)?;
            return Ok(opening + &text::option(self, option)?);
        }
        let command = content.strip_prefix("<<").map(|rest| {
            let (command, after) = rest.rsplit_once(">>").ok_or("the command has no end; add `>>`")?;
            let is_alone = !command.contains(">>") && (after.is_empty() || after.trim_start().starts_with('#'));
            is_alone.then_some(command.trim()).ok_or("something follows the command; put that on a line of its own")
        });
        match command.transpose()? {
            Some(command) => commands::translate(self, command, indent),
            None => Ok(self.blocks.begin_statement(indent, self.line) + &text::line(self, content)?),
        }
    }
}

impl Yarn {
    pub fn parse(file: &str, source: &str) -> Self {
        let mut yarn = Self { luau: "local nodes, defaults = {}, {} ".to_owned(), ..Self::default() };
        let (mut title, mut body, mut defaults): (Option<(String, u32)>, Option<Body>, _) = (None, None, Vec::new());
        let last_line = source.lines().count() as u32;
        // The last node's `===` is often left out.
        for (written, line) in source.lines().chain(["==="]).zip(1..) {
            let (content, line) = (text::without_comment(written).trim(), line.min(last_line));
            let is_rule = |mark: char| content.len() >= 3 && content.chars().all(|it| it == mark);
            let header = content.split_once(':').map(|(key, value)| (fold(key), value.trim()));
            let luau = match (&mut body, header) {
                (Some(_), _) if is_rule('=') => Ok(body.take().map_or_else(String::new, |mut it| {
                    defaults.append(&mut it.defaults);
                    yarn.finish(file, it)
                })),
                (Some(_), _) if is_rule('-') => {
                    Err("the node before has no end; put `===` above this one's title".to_owned())
                }
                (Some(body), _) => {
                    body.line = line;
                    body.statement(written)
                }
                (None, _) if is_rule('-') || content == "—" => {
                    let named =
                        title.take().ok_or("the node has no title; put `title: Name` above this line".to_owned());
                    let (title, line) = named.clone().unwrap_or_default();
                    let luau = format!("nodes[{}] = function(story) ", quoted(&fold(&title)));
                    let (node, blocks) = (Node { title, line, ..Node::default() }, Blocks::default());
                    body = Some(Body { node, blocks, line, defaults: Vec::new(), has_content: false });
                    named.map(|_| luau)
                }
                (None, Some((key, value))) if key == "title" && !value.is_empty() && title.is_none() => {
                    title = Some((value.to_owned(), line));
                    Ok(String::new())
                }
                (None, _) if let Some((title, line)) = title.take_if(|_| is_rule('=')) => {
                    let message = format!("the node `{}` never begins; put `---` under its title", excerpt(&title));
                    yarn.problems.push(Problem::error(file, message).on_line(line));
                    Ok(String::new())
                }
                (None, Some(_)) => Ok(String::new()),
                (None, None) if content.is_empty() || content.starts_with('#') || is_rule('=') => Ok(String::new()),
                (None, None) => Err("this is outside any node; start one with `title: Name` and then `---`".to_owned()),
            };
            match luau {
                Ok(luau) => yarn.luau += &luau,
                Err(fault) => yarn.problems.push(Problem::error(file, fault).on_line(line)),
            }
            yarn.luau.push('\n');
        }
        if yarn.nodes.is_empty() && yarn.problems.is_empty() && source.contains(':') {
            let message = "there is no node in it; start one with `title: Name` and then `---`";
            yarn.problems.push(Problem::error(file, message).on_line(1));
        }
        yarn.luau += &(defaults.join(" ") + " return { nodes = nodes, defaults = defaults }");
        yarn
    }

    fn finish(&mut self, file: &str, Body { mut node, mut blocks, has_content, .. }: Body) -> String {
        let luau = blocks.close_all().unwrap_or_else(|line| {
            self.problems.push(Problem::error(file, "this `<<if>>` has no end; add `<<endif>>`").on_line(line));
            String::new()
        });
        node.can_end = blocks.can_end();
        let unreachable = "nothing leads here, since every way before it jumps or stops; move it up, or delete it";
        self.problems.extend(blocks.first_unreachable.map(|line| Problem::warning(file, unreachable).on_line(line)));
        let empty = format!("the node `{}` is a dead end, with nothing in it; add a line", excerpt(&node.title));
        self.problems.extend((!has_content).then(|| Problem::warning(file, empty).on_line(node.line)));
        self.nodes.push(node);
        luau + " end"
    }
}

/// As a Luau string.
fn quoted(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => " ".to_owned(),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}
