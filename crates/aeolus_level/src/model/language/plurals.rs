//! A PO file's `Plural-Forms`, which is an expression in C for the form that a count takes.

use regex::Regex;
use std::sync::{Arc, LazyLock};

const MOST_TOKENS: usize = 200;
const OPERATORS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<", "<=", ">", ">="], &["+", "-"], &["*", "/", "%"]];
const SLAVIC_FEW: &str = "n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2";

static TOKEN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[0-9]+|[<>=!]=|&&|\|\||\S").expect("the pattern is valid"));

#[derive(Clone, Debug, Default)]
pub struct PluralRule(Arc<[String]>);

/// The header that a new file starts with. A translator's editor knows those of other languages.
pub fn usual_header(code: &str) -> String {
    let (count, rule) = match code.split('-').next().unwrap_or("") {
        "ja" | "ko" | "zh" | "th" | "vi" | "id" => (1, "0".to_owned()),
        "fr" | "pt" | "hi" | "fa" => (2, "n > 1".to_owned()),
        "ru" | "uk" | "be" | "hr" | "sr" | "bs" => (3, format!("n%10==1 && n%100!=11 ? 0 : {SLAVIC_FEW}")),
        "pl" => (3, format!("n==1 ? 0 : {SLAVIC_FEW}")),
        "cs" | "sk" => (3, "n==1 ? 0 : n>=2 && n<=4 ? 1 : 2".to_owned()),
        _ => (2, "n != 1".to_owned()),
    };
    format!("nplurals={count}; plural=({rule});")
}

impl PluralRule {
    /// With how many forms there are. `None` if it cannot be read.
    pub fn parse(header: &str) -> Option<(Self, usize)> {
        let field = |name: &str| {
            header.split(';').find_map(|it| it.split_once('=').filter(|it| it.0.trim() == name)).map(|it| it.1)
        };
        let rule = Self(TOKEN.find_iter(field("plural")?).map(|it| it.as_str().to_owned()).collect());
        let count = field("nplurals")?.trim().parse().ok().filter(|count| (1..=8).contains(count))?;
        (rule.0.len() <= MOST_TOKENS && rule.evaluate(1).is_some()).then_some((rule, count))
    }

    pub fn form(&self, count: u64) -> usize {
        self.evaluate(count).unwrap_or(0) as usize
    }

    fn evaluate(&self, count: u64) -> Option<u64> {
        let mut tokens = &self.0[..];
        choice(&mut tokens, count).filter(|_| tokens.is_empty())
    }
}

fn take(tokens: &mut &[String], wanted: &str) -> Option<()> {
    tokens.first().filter(|it| *it == wanted)?;
    tokens.split_off_first().map(drop)
}

fn choice(tokens: &mut &[String], count: u64) -> Option<u64> {
    let condition = binary(tokens, count, 0)?;
    if take(tokens, "?").is_none() {
        return Some(condition);
    }
    let (then, (), otherwise) = (choice(tokens, count)?, take(tokens, ":")?, choice(tokens, count)?);
    Some(if condition != 0 { then } else { otherwise })
}

fn binary(tokens: &mut &[String], count: u64, rank: usize) -> Option<u64> {
    let Some(operators) = OPERATORS.get(rank) else {
        return match &**tokens.split_off_first()? {
            "n" => Some(count),
            "!" => Some(u64::from(binary(tokens, count, rank)? == 0)),
            "(" => choice(tokens, count).filter(|_| take(tokens, ")").is_some()),
            number => number.parse().ok(),
        };
    };
    let mut left = binary(tokens, count, rank + 1)?;
    while let Some(&operator) = operators.iter().find(|it| take(tokens, it).is_some()) {
        let right = binary(tokens, count, rank + 1)?;
        left = match operator {
            "||" => (left != 0 || right != 0).into(),
            "&&" => (left != 0 && right != 0).into(),
            "==" => (left == right).into(),
            "!=" => (left != right).into(),
            "<" => (left < right).into(),
            "<=" => (left <= right).into(),
            ">" => (left > right).into(),
            ">=" => (left >= right).into(),
            "+" => left.wrapping_add(right),
            "-" => left.wrapping_sub(right),
            "*" => left.wrapping_mul(right),
            "/" => left.checked_div(right)?,
            _ => left.checked_rem(right)?,
        };
    }
    Some(left)
}
