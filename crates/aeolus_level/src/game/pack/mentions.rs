//! Finds the names that a script gives to the functions that load something.
//!
//! It reads tokens and follows no variable. A name that is not built in the call itself is unknown, and may then be
//! anything that the game's [`Vocabulary`] can spell.

use super::vocabulary::{Template, Vocabulary};
use crate::base::luau;
use full_moon::tokenizer::{InterpolatedStringKind, StringLiteralQuoteType, Token, TokenType};
use regex::Regex;
use std::sync::LazyLock;

/// What a name is given for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Usage {
    Spawn,
    Level,
    Script,
    Sound,
    /// It is the text of a line, whose recording is named after it.
    Speech,
    Image,
}

/// A library, its function, and which argument is a name.
const LOADERS: &[(&str, &str, usize, Usage)] = &[
    ("world", "spawn", 0, Usage::Spawn),
    ("game", "load_level", 0, Usage::Level),
    ("hud", "image", 1, Usage::Image),
    ("sound", "play", 0, Usage::Sound),
    ("sound", "loop", 0, Usage::Sound),
    ("sound", "music", 0, Usage::Sound),
    ("sound", "say", 0, Usage::Speech),
    ("sound", "say", 1, Usage::Sound),
];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mention {
    pub usage: Usage,
    pub name: Template,
    /// The file and the line, if it is in a script.
    pub place: Option<(String, u32)>,
}

/// A token that is not white space or a comment.
struct Word<'a> {
    token: Token,
    spelling: &'a str,
    /// How many brackets are open round it. A bracket is outside itself.
    depth: i32,
}

/// Also adds the script's strings to `vocabulary`.
pub(super) fn in_script(file: &str, source: &str, vocabulary: &mut Vocabulary) -> Vec<Mention> {
    let (mut words, mut depth) = (Vec::new(), 0);
    for token in luau::tokens(source).into_iter().filter(|token| !token.token_type().is_trivia()) {
        let before = depth;
        depth += luau::nesting(&token, source);
        words.push(Word { spelling: luau::spelling(&token, source), depth: depth.min(before), token });
    }
    gather_strings(&words, vocabulary);
    let mut mentions = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let place = Some((file.to_owned(), word.token.start_position().line() as u32));
        let is_field = index > 0 && matches!(words[index - 1].spelling, "." | ":");
        let names = loaded_at(&words[index..], is_field).into_iter();
        mentions.extend(names.map(|(usage, name)| Mention { usage, name, place: place.clone() }));
    }
    mentions
}

/// What the call that `words` starts with loads.
fn loaded_at(words: &[Word], is_field: bool) -> Vec<(Usage, Template)> {
    let spelling = |index: usize| words.get(index).map_or("", |word| word.spelling);
    let given = |usage: Usage, names: Vec<Template>| names.into_iter().map(move |name| (usage, name));
    match spelling(0) {
        "require" => given(Usage::Script, argument(&words[1..], 0)).collect(),
        "replace_with" => given(Usage::Spawn, argument(&words[1..], 0)).collect(),
        "attach" if argument(&words[1..], 0).iter().any(|component| component.matches("script")) => {
            given(Usage::Script, vec![Template::unknown()]).collect()
        }
        library => {
            // The library itself is handed on, so any of its functions may be called.
            let escapes = !is_field && !matches!(spelling(1), "." | "=" | ":");
            let loaders = LOADERS.iter().filter(|loader| loader.0 == library);
            let names = |&(_, function, index, usage): &(&str, &str, usize, Usage)| match spelling(1) {
                "." if spelling(2) == function => given(usage, argument(&words[3..], index)),
                _ => given(usage, Vec::from_iter(escapes.then(Template::unknown))),
            };
            loaders.flat_map(names).collect()
        }
    }
}

/// What an argument may be, for a function that is followed by `words`.
fn argument(words: &[Word], index: usize) -> Vec<Template> {
    match words {
        [opening, rest @ ..] if opening.spelling == "(" => {
            let inside = &rest[..rest.iter().take_while(|word| word.depth > opening.depth).count()];
            let arguments = split(inside, |spelling| spelling == ",");
            // A last argument such as `...` or `unpack(list)` may stand for several.
            let spreads = inside.last().is_some_and(|last| last.spelling == "...")
                || inside.iter().any(|word| word.spelling == "unpack");
            arguments.get(index).map_or(Vec::from_iter(spreads.then(Template::unknown)), |it| alternatives(it))
        }
        [only, ..] if let Some(text) = string_of(only) => vec![Template::new(text)],
        // The function is handed on, as to `pcall`.
        _ => vec![Template::unknown()],
    }
}

/// Splits at the words that are outside all of its brackets.
fn split<'a, 'b>(words: &'a [Word<'b>], is_joint: impl Fn(&str) -> bool) -> Vec<&'a [Word<'b>]> {
    let depth = words.first().map_or(0, |first| first.depth);
    words.split(|word| word.depth == depth && is_joint(word.spelling)).filter(|part| !part.is_empty()).collect()
}

/// One for each branch of `a or b`, `c and a or b` and `if c then a else b`.
fn alternatives(expression: &[Word]) -> Vec<Template> {
    let branches = split(expression, |spelling| matches!(spelling, "or" | "else" | "elseif"));
    let values = branches.into_iter().filter_map(|it| split(it, |spelling| matches!(spelling, "and" | "then")).pop());
    values.filter(|value| !matches!(value, [only] if only.spelling == "nil")).map(template).collect()
}

fn template(expression: &[Word]) -> Template {
    let mut pieces = vec![String::new()];
    for operand in split(expression, |spelling| spelling == "..") {
        let mut own = pieces_of(operand).unwrap_or_else(|| vec![String::new(); 2]).into_iter();
        if let Some((last, first)) = pieces.last_mut().zip(own.next()) {
            last.push_str(&first);
        }
        pieces.extend(own);
    }
    Template::new(pieces)
}

/// Of a string, a string in backticks or a call of `format`. `None` for anything else.
fn pieces_of(operand: &[Word]) -> Option<Vec<String>> {
    let spellings: Vec<&str> = operand.iter().take(6).map(|word| word.spelling).collect();
    let is_one_call =
        |opening: usize| operand.iter().skip(opening + 1).filter(|it| it.depth == operand[0].depth).count() == 1;
    match spellings[..] {
        [_] => string_of(&operand[0]),
        ["string", ".", "format", "(", "", "," | ")"] if is_one_call(3) => string_of(&operand[4]).map(format_pieces),
        ["(", "", ")", ":", "format", "("] if is_one_call(5) => string_of(&operand[1]).map(format_pieces),
        _ if operand.iter().filter(|word| word.depth == operand[0].depth).all(|word| string_of(word).is_some()) => {
            let is_own = |word: &&Word| match word.token.token_type() {
                TokenType::InterpolatedString { kind: InterpolatedStringKind::Middle, .. } => {
                    word.depth == operand[0].depth + 1
                }
                _ => word.depth == operand[0].depth,
            };
            Some(operand.iter().filter(is_own).filter_map(string_of).flatten().collect())
        }
        _ => None,
    }
}

/// The text of a string. An escape other than a quote or a backslash cuts it into pieces, as a variable would.
fn string_of(word: &Word) -> Option<Vec<String>> {
    static ESCAPE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?s)\\(u\{\w*\}|x\w\w|\d{1,3}|z\s*|.)").expect("the pattern is valid"));
    match word.token.token_type() {
        TokenType::StringLiteral { literal, quote_type: StringLiteralQuoteType::Brackets, .. } => {
            Some(vec![literal.to_string()])
        }
        TokenType::StringLiteral { literal, .. } | TokenType::InterpolatedString { literal, .. } => {
            let plain = literal.replace(r"\\", "/").replace(r"\'", "'").replace("\\\"", "\"");
            Some(ESCAPE.split(&plain).map(str::to_owned).collect())
        }
        _ => None,
    }
}

fn format_pieces(pieces: Vec<String>) -> Vec<String> {
    static PLACEHOLDER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"%[-+ #\d.]*[a-zA-Z*]").expect("the pattern is valid"));
    pieces.iter().flat_map(|piece| PLACEHOLDER.split(piece)).map(str::to_owned).collect()
}

fn gather_strings(words: &[Word], vocabulary: &mut Vocabulary) {
    let splits_text = words.iter().any(|word| matches!(word.spelling, "gmatch" | "split"));
    for (index, word) in words.iter().enumerate() {
        let neighbor = |index: usize| words.get(index).map_or("", |word| word.spelling);
        // A table's keys are strings too.
        if neighbor(index + 1) == "=" && matches!(neighbor(index.wrapping_sub(1)), "{" | "," | ";" | ".") {
            vocabulary.add_text(word.spelling);
        }
        let Some(pieces) = string_of(word).map(format_pieces) else { continue };
        for piece in &pieces {
            vocabulary.add_text(piece);
            piece.split_whitespace().filter(|_| splits_text).for_each(|part| vocabulary.add_text(part));
        }
        use InterpolatedStringKind::{Begin, End, Middle};
        let (follows, precedes) = match word.token.token_type() {
            TokenType::InterpolatedString { kind, .. } => {
                (matches!(kind, Middle | End), matches!(kind, Begin | Middle))
            }
            _ => (neighbor(index.wrapping_sub(1)) == "..", neighbor(index + 1) == ".."),
        };
        let hole = |is_there: bool| is_there.then(String::new);
        // What has something on both sides is taken for a start, since that may be a folder.
        let open = hole(follows && !precedes).into_iter().chain(pieces).chain(hole(precedes));
        vocabulary.add_affix(&Template::new(open));
    }
}
