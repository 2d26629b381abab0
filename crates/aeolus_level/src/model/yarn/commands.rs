//! What stands between `<<` and `>>`.

use super::{Body, Fault, Reference, expression, quoted};
use crate::base::{excerpt, fold, names_in, suggest_fix};
use regex::Regex;
use std::sync::LazyLock;

const COMMANDS: &str = "if elseif else endif set declare jump stop wait activate deactivate give take send";

static ASSIGNMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^\$(\w+)\s*(to\b|[-+*/%]?=)\s*(.+?)(\s+as\s+\w+)?$").expect("the pattern is valid")
});
static ARGUMENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"\{[^}]*\}|["“][^"”]*["”]|\S+"#).expect("the pattern is valid"));

pub fn translate(body: &mut Body, command: &str, indent: usize) -> Result<String, Fault> {
    let (word, rest) = command.split_at(command.find(|it: char| !it.is_alphanumeric()).unwrap_or(command.len()));
    let (word, rest) = match (fold(word), rest.trim()) {
        (word, rest)
            if word == "else"
                && let Some(rest) = rest.strip_prefix("if") =>
        {
            ("elseif".to_owned(), rest)
        }
        other => other,
    };
    match &*word {
        "elseif" => {
            Ok(body.blocks.continue_if(&word)? + &format!("elseif {} then", expression::condition(body, rest)?))
        }
        "else" => Ok(body.blocks.continue_if(&word)? + "else"),
        "endif" => Ok(body.blocks.continue_if(&word)? + "end"),
        _ => Ok(body.blocks.begin_statement(indent, body.line) + &statement(body, &word, rest)?),
    }
}

fn statement(body: &mut Body, word: &str, rest: &str) -> Result<String, Fault> {
    let arguments: Vec<&str> = ARGUMENT.find_iter(rest).map(|it| it.as_str()).collect();
    let usage = |example: &str| Err(format!("`<<{word}>>` cannot be read; write it like `<<{word} {example}>>`"));
    match (word, &arguments[..]) {
        ("if", _) => {
            body.blocks.open_if(body.line)?;
            Ok(format!("if {} then", expression::condition(body, rest)?))
        }
        ("set" | "declare", _) => assignment(body, word, rest),
        ("stop", []) => {
            body.blocks.cut_off(true);
            Ok("do return \"\" end".to_owned())
        }
        ("stop", _) => usage(""),
        ("jump", [_, ..]) => {
            body.blocks.cut_off(rest.starts_with('{'));
            Ok(format!("do return {} end", argument(body, rest, Some(Reference::Jump))?))
        }
        ("jump", _) => usage("Node"),
        ("wait", [seconds]) => Ok(format!("story.wait({})", amount(body, seconds)?)),
        ("wait", _) => usage("1.5"),
        ("activate" | "deactivate", [_, ..]) => {
            let names = argument(body, rest, None)?;
            names_in(bare(rest)).filter(|_| !rest.starts_with('{')).for_each(|name| body.refer(Reference::Wire, name));
            Ok(format!("story.activate({names}, {})", word == "activate"))
        }
        ("activate" | "deactivate", _) => usage("Gate"),
        ("give" | "take", [item, count @ ..]) if count.len() < 2 => {
            let count = amount(body, count.first().unwrap_or(&"1"))?;
            Ok(format!("story.{word}({}, {count})", argument(body, item, Some(Reference::Item))?))
        }
        ("give" | "take", _) => usage("Gem 2"),
        ("send", [object, others @ ..]) if !others.is_empty() => {
            let others = others.iter().map(|it| argument(body, it, None)).collect::<Result<Vec<_>, _>>()?;
            Ok(format!("story.send({}, {})", argument(body, object, Some(Reference::Object))?, others.join(", ")))
        }
        ("send", _) => usage("Statue wake"),
        _ => {
            let fix = suggest_fix(word, COMMANDS.split(' '), "to call a script, write `<<send Object message>>`");
            Err(format!("there is no command `{}`; {fix}", excerpt(word)))
        }
    }
}

fn assignment(body: &mut Body, word: &str, rest: &str) -> Result<String, Fault> {
    let parts = ASSIGNMENT
        .captures(rest)
        .ok_or(format!("`<<{word}>>` cannot be read; write it like `<<{word} $met = true>>`"))?;
    let (name, operator) = (&parts[1], parts[2].trim_end_matches('='));
    body.refer(Reference::Write, name);
    let whole = if operator.len() == 1 { format!("${name} {operator} ({})", &parts[3]) } else { parts[3].to_owned() };
    let (name, value) = (quoted(name), expression::value(body, &whole)?);
    if word == "set" {
        return Ok(format!("story.set({name}, {value})"));
    }
    body.defaults.push(format!("defaults[{name}] = function(story) return {value} end"));
    Ok(String::new())
}

fn bare(word: &str) -> &str {
    word.trim_matches(['"', '“', '”'])
}

fn amount(body: &mut Body, word: &str) -> Result<String, Fault> {
    expression::value(body, word.trim_matches(['{', '}'])).map(|value| format!("story.number({value})"))
}

/// A name, a number, a switch, or an expression in braces.
fn argument(body: &mut Body, word: &str, reference: Option<Reference>) -> Result<String, Fault> {
    let is_value = word.starts_with(['{', '$']) || matches!(word, "true" | "false") || word.parse::<i32>().is_ok();
    if is_value && (reference.is_none() || word.starts_with(['{', '$'])) {
        return expression::value(body, word.trim_matches(['{', '}']));
    }
    reference.inspect(|&reference| body.refer(reference, bare(word)));
    Ok(quoted(bare(word)))
}
