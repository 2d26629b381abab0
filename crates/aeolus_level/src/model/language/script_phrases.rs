//! Finds the strings in a script that a player sees: those that are given to what shows text, and sentences that are kept for later.

use super::Phrase;
use crate::base::luau;
use full_moon::tokenizer::{InterpolatedStringKind, StringLiteralQuoteType, Token, TokenType};
use regex::{Captures, Regex};
use std::sync::LazyLock;

/// Each function that shows one of its arguments, and which.
const SHOWING: [(&str, usize); 3] = [("text", 1), ("say", 0), ("plural", 1)];
/// Nothing that these are given is shown to a player, but for a `label`.
const SILENT: &str = "print error assert require find find_all spawn send hide bar image marker text say plural match gmatch gsub play loop attach";
/// Stands for a value until the holes are numbered.
const VALUE: &str = "\u{1}";

static ESCAPE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?s)\\(z\s*|.)").expect("the pattern is valid"));
static FORMAT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"%[-+#0-9.]*[a-zA-Z*%]").expect("the pattern is valid"));

struct Word<'a> {
    token: Token,
    spelling: &'a str,
    nesting: i32,
}

fn literal(word: &Word) -> Option<String> {
    match word.token.token_type() {
        TokenType::StringLiteral { literal, quote_type: StringLiteralQuoteType::Brackets, .. } => {
            Some(literal.to_string())
        }
        TokenType::StringLiteral { literal, .. } | TokenType::InterpolatedString { literal, .. } => {
            let plain = |escape: &Captures| match &escape[1] {
                "n" => "\n".to_owned(),
                other => other.trim_start_matches('z').trim_matches([' ', '\t']).to_owned(),
            };
            Some(ESCAPE.replace_all(literal, plain).into_owned())
        }
        _ => None,
    }
}

/// Strings and values that `..` joins, from the first of the strings on.
fn joined(words: &[Word]) -> (String, usize) {
    let (mut text, mut depth) = (String::new(), 0);
    for (index, word) in words.iter().enumerate() {
        let before = index.checked_sub(1).map_or("..", |it| words[it].spelling);
        let goes_on = matches!(before, ".." | "." | ":" | "#" | "+" | "-" | "*" | "/")
            || matches!(word.spelling, ".." | "." | "(" | "[" | "+" | "-" | "*" | "/");
        if depth == 0 && !goes_on {
            return (text, index);
        }
        let is_middle = matches!(
            word.token.token_type(),
            TokenType::InterpolatedString { kind: InterpolatedStringKind::Middle, .. }
        );
        let is_own = depth == 0 || (depth == 1 && (is_middle || word.nesting < 0));
        match literal(word).filter(|_| is_own) {
            Some(piece) => text += &piece,
            None if word.spelling != ".." && !text.ends_with(VALUE) => text += VALUE,
            None => {}
        }
        depth += word.nesting;
    }
    (text, words.len())
}

fn numbered(text: &str) -> String {
    let mut pieces = text.split(VALUE);
    let first = pieces.next().unwrap_or("").to_owned();
    pieces.enumerate().fold(first, |whole, (index, piece)| format!("{whole}{{{index}}}{piece}"))
}

pub fn find(file: &str, source: &str) -> Vec<Phrase> {
    let word =
        |token: Token| Word { spelling: luau::spelling(&token, source), nesting: luau::nesting(&token, source), token };
    let words: Vec<Word> =
        luau::tokens(source).into_iter().filter(|it| !it.token_type().is_trivia()).map(word).collect();
    // Each open bracket: what it calls, and the argument that it has come to.
    let (mut calls, mut phrases, mut index): (Vec<(&str, usize)>, Vec<Phrase>, _) = (Vec::new(), Vec::new(), 0);
    while let Some(word) = words.get(index) {
        let back = |steps: usize| index.checked_sub(steps).map_or("", |it| words[it].spelling);
        if literal(word).is_none() {
            match (word.nesting, word.spelling, calls.last_mut()) {
                (1, opening, _) => calls.push((if opening == "(" { back(1) } else { "" }, 0)),
                (-1, ..) => _ = calls.pop(),
                (_, ",", Some(call)) => call.1 += 1,
                _ => {}
            }
            index += 1;
            continue;
        }
        let (mut text, length) = joined(&words[index..]);
        let is_format = back(2) == "format" || words.get(index + length + 2).is_some_and(|it| it.spelling == "format");
        if is_format {
            text = FORMAT.replace_all(&text, |it: &Captures| if &it[0] == "%%" { "%" } else { VALUE }).into_owned();
        }
        let call = calls
            .iter()
            .rev()
            .take(1 + usize::from(is_format))
            .find(|it| it.0 != "format")
            .copied()
            .unwrap_or_default();
        let is_sentence = text.trim().contains(' ')
            && SILENT.split(' ').all(|name| name != call.0)
            && !matches!(back(1), "==" | "~=" | "[");
        let text = numbered(&(if back(1) == ".." { VALUE.to_owned() } else { String::new() } + &text));
        if let Some(singular) = phrases.last_mut().filter(|_| call == ("plural", 2)) {
            singular.plural = Some(text);
        } else if is_sentence || SHOWING.contains(&call) || (back(1) == "=" && matches!(back(2), "prompt" | "label")) {
            phrases.push(Phrase {
                text,
                plural: None,
                file: file.to_owned(),
                line: Some(word.token.start_position().line() as u32),
            });
        }
        index += length.max(1);
    }
    phrases
}
