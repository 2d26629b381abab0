//! Yarn's expressions. A variable that was never set counts as false, 0 or no text, so each operator is a call.

use super::{Body, Fault, Reference, quoted};
use crate::base::{excerpt, fold, suggest_fix};
use regex::Regex;
use std::iter::Peekable;
use std::sync::LazyLock;

const MOST_TOKENS: usize = 120;
/// Loosest first: each operator's spellings, and its Luau.
const OPERATORS: [&[(&str, &str)]; 6] = [
    &[("or ||", "(story.is(A) or story.is(B))"), ("xor ^", "(story.is(A) ~= story.is(B))")],
    &[("and &&", "(story.is(A) and story.is(B))")],
    &[("== is eq", "story.equal(A, B)"), ("!= neq", "(not story.equal(A, B))")],
    &[("< lt", "<"), ("<= lte", "<="), ("> gt", ">"), (">= gte", ">=")],
    &[("+", "story.add(A, B)"), ("-", "-")],
    &[("*", "*"), ("/", "/"), ("%", "%")],
];
/// Each with how many arguments it takes, and what the first names.
const FUNCTIONS: [(&str, usize, Option<Reference>); 12] = [
    ("has", 1, Some(Reference::Item)),
    ("count", 1, Some(Reference::Item)),
    ("visited", 1, Some(Reference::Visit)),
    ("visited_count", 1, Some(Reference::Visit)),
    ("random", 0, None),
    ("random_range", 2, None),
    ("dice", 1, None),
    ("round", 1, None),
    ("floor", 1, None),
    ("ceil", 1, None),
    ("min", 2, None),
    ("max", 2, None),
];

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"["“][^"”]*["”]|[0-9]*\.[0-9]+|\$?\w+|[<>=!]=|&&|\|\||\S"#).expect("the pattern is valid")
});

struct Parser<'a> {
    body: &'a mut Body,
    tokens: Peekable<std::vec::IntoIter<&'a str>>,
}

pub fn condition(body: &mut Body, written: &str) -> Result<String, Fault> {
    value(body, written).map(|value| format!("story.is({value})"))
}

pub fn value(body: &mut Body, written: &str) -> Result<String, Fault> {
    let tokens: Vec<&str> = TOKEN.find_iter(written).map(|it| it.as_str()).collect();
    if tokens.len() > MOST_TOKENS {
        return Err("the expression is too long; `<<set>>` a variable to part of it".to_owned());
    }
    let mut parser = Parser { body, tokens: tokens.into_iter().peekable() };
    let luau = parser.binary(0)?;
    match parser.tokens.next() {
        None => Ok(luau),
        Some("=") => Err("`=` does not compare; write `==`".to_owned()),
        Some(extra) => {
            Err(format!("`{}` is out of place; join the parts with `and`, `or`, `==` or the like", excerpt(extra)))
        }
    }
}

fn text_of(token: &str) -> Option<&str> {
    token.strip_prefix(['"', '“'])?.strip_suffix(['"', '”'])
}

impl Parser<'_> {
    fn binary(&mut self, rank: usize) -> Result<String, Fault> {
        let Some(operators) = OPERATORS.get(rank) else { return self.operand() };
        let mut left = self.binary(rank + 1)?;
        let find = |token: &&str| operators.iter().find(|it| it.0.split(' ').any(|it| it.eq_ignore_ascii_case(token)));
        while let Some((_, luau)) = self.tokens.peek().and_then(find) {
            self.tokens.next();
            let right = self.binary(rank + 1)?;
            left = match luau.split(['A', 'B']).collect::<Vec<_>>()[..] {
                [before, between, after] => format!("{before}{left}{between}{right}{after}"),
                _ => format!("(story.number({left}) {luau} story.number({right}))"),
            };
        }
        Ok(left)
    }

    fn close(&mut self) -> Result<(), Fault> {
        self.tokens.next_if_eq(&")").map(drop).ok_or_else(|| "a bracket is not closed; add `)`".to_owned())
    }

    fn operand(&mut self) -> Result<String, Fault> {
        let token = self.tokens.next().ok_or("a value is missing; write one like `$met`, `3` or `has(\"Key\")`")?;
        Ok(match &*fold(token) {
            "not" | "!" => format!("(not story.is({}))", self.operand()?),
            "-" => format!("(-story.number({}))", self.operand()?),
            "(" => self.binary(0).and_then(|inner| self.close().map(|()| inner))?,
            word @ ("true" | "false") => word.to_owned(),
            _ if let Some(text) = text_of(token) => quoted(text),
            _ if let Some(name) = token.strip_prefix('$').filter(|name| !name.is_empty()) => {
                self.body.refer(Reference::Read, name);
                format!("story.get({})", quoted(name))
            }
            word if let Some(number) = word.parse::<f64>().ok().filter(|it| it.is_finite()) => number.to_string(),
            word if self.tokens.next_if_eq(&"(").is_some() => self.call(word)?,
            _ => {
                let word = excerpt(token);
                return Err(format!(
                    "`{word}` is no value; write a variable like `${word}`, or text like `\"{word}\"`"
                ));
            }
        })
    }

    fn call(&mut self, name: &str) -> Result<String, Fault> {
        let &(_, count, reference) = FUNCTIONS.iter().find(|it| it.0 == name).ok_or_else(|| {
            let fix = suggest_fix(name, FUNCTIONS.map(|it| it.0), "have a script set a variable in `game.state.story`");
            format!("there is no function `{}`; {fix}", excerpt(name))
        })?;
        if let Some((reference, named)) = reference.zip(self.tokens.peek().copied().and_then(text_of)) {
            self.body.refer(reference, named);
        }
        let mut arguments = Vec::new();
        while self.tokens.peek() != Some(&")") && (arguments.is_empty() || self.tokens.next_if_eq(&",").is_some()) {
            let value = self.binary(0)?;
            arguments.push(if reference.is_some() {
                format!("tostring({value})")
            } else {
                format!("story.number({value})")
            });
        }
        self.close()?;
        if arguments.len() != count {
            return Err(format!("`{name}` is given {} values; give it {count}", arguments.len()));
        }
        Ok(format!("story.{name}({})", arguments.join(", ")))
    }
}
