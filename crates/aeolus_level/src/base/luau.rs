//! Luau source as tokens, for the compiler's rewriting of loops and for the packer's search for names.

use full_moon::LuaVersion;
use full_moon::tokenizer::{InterpolatedStringKind, Lexer, LexerResult, Token, TokenType};

/// All of them, with white space and comments. Whatever cannot be read is left out.
pub fn tokens(source: &str) -> Vec<Token> {
    let mut lexer = Lexer::new_lazy(source, LuaVersion::luau());
    let tokens = std::iter::from_fn(|| lexer.process_next()).filter_map(|result| match result {
        LexerResult::Ok(token) | LexerResult::Recovered(token, _) => Some(token),
        LexerResult::Fatal(_) => None,
    });
    tokens.take_while(|token| *token.token_type() != TokenType::Eof).collect()
}

/// A keyword, an operator or an identifier as it is spelt. Nothing for any other token.
pub fn spelling<'a>(token: &Token, source: &'a str) -> &'a str {
    match token.token_type() {
        TokenType::Identifier { .. } | TokenType::Symbol { .. } => &source[span(token)],
        _ => "",
    }
}

/// Its bytes in the source.
pub fn span(token: &Token) -> std::ops::Range<usize> {
    token.start_position().bytes()..token.end_position().bytes()
}

/// 1 if it opens a bracket or an interpolated string, and -1 if it closes one.
pub fn nesting(token: &Token, source: &str) -> i32 {
    match (token.token_type(), spelling(token, source)) {
        (TokenType::InterpolatedString { kind: InterpolatedStringKind::Begin, .. }, _) | (_, "(" | "[" | "{") => 1,
        (TokenType::InterpolatedString { kind: InterpolatedStringKind::End, .. }, _) | (_, ")" | "]" | "}") => -1,
        _ => 0,
    }
}
