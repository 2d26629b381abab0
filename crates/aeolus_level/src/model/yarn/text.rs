//! A line or an option: its speaker, its words with the values in them, its condition and its tags.

use super::{Body, Fault, expression, quoted};
use crate::model::Phrase;
use regex::Regex;
use std::sync::LazyLock;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

static COMMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(^|\s)//.*"));
static ENDING: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(.*?)\s*(?:<<\s*if\b(.*)>>)?((?:\s+#[^\s\d]\S*)*)$"));
static SPEAKER: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^([^:\\\[]{1,40}):(?:\s+|([^\d/\s]))"#));
static PLURAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[plural\s+value\s*=\s*(\{[^}]*\})([^\]]*)/\s*\]"));
static FORM: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(\w+)\s*=\s*["“]([^"”]*)["”]"#));
static MARKUP: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[/?\w*([= ][^\]]*)?/?\]"));
static PIECE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\(.)|\{([^{}]*)\}|<<|."));

pub fn without_comment(line: &str) -> &str {
    COMMENT.find(line).map_or(line, |comment| &line[..comment.start()])
}

/// The words, Luau for the condition, and the id.
fn split<'a>(body: &mut Body, written: &'a str) -> Result<(&'a str, String, Option<&'a str>), Fault> {
    let Some(parts) = ENDING.captures(written.trim()) else { return Ok((written, "true".to_owned(), None)) };
    let part = |index| parts.get(index).map(|it| it.as_str());
    let condition = part(2).map_or(Ok("true".to_owned()), |it| expression::condition(body, it))?;
    let id = part(3).and_then(|tags| tags.split_whitespace().find_map(|tag| tag.strip_prefix("#line:")));
    Ok((part(1).unwrap_or_default(), condition, id))
}

pub fn line(body: &mut Body, written: &str) -> Result<String, Fault> {
    let (mut said, condition, id) = split(body, written)?;
    let mut speaker = "\"\"".to_owned();
    if let Some(parts) = SPEAKER.captures(said) {
        speaker = words(body, parts[1].trim())?.0;
        said = &said[parts.get(2).map_or(parts[0].len(), |first| first.start())..];
    }
    let (text, plain) = words(body, said)?;
    body.node.speeches.push((id.map(str::to_owned), plain));
    let id = id.map_or_else(|| format!("{}-{}", body.node.title, body.node.speeches.len()), str::to_owned);
    Ok(format!("if {condition} then story.line({speaker}, {text}, {}) end", quoted(&id)))
}

/// Its body follows.
pub fn option(body: &mut Body, written: &str) -> Result<String, Fault> {
    let (said, condition, _) = split(body, written)?;
    if said.is_empty() {
        return Err("the option has no words; write them after the `->`".to_owned());
    }
    Ok(format!("story.offer(options, {condition}, {}, function()", words(body, said)?.0))
}

/// Luau for some words, and the words with a number in braces for each value.
fn words(body: &mut Body, written: &str) -> Result<(String, String), Fault> {
    let mut values = Vec::new();
    let [singular, plural] = match PLURAL.captures(written) {
        Some(parts) => {
            values.push(parts[1].trim_matches(['{', '}']).trim().to_owned());
            let sentence = |name: &str| {
                let fault =
                    "the plural lacks a form; write it like `[plural value={$n} one=\"% gem\" other=\"% gems\"/]`";
                let form = FORM.captures_iter(&parts[2]).find(|it| it[1] == *name).ok_or(fault)?;
                Ok::<_, Fault>(Some(written.replacen(&parts[0], &form[2].replace('%', &parts[1]), 1)))
            };
            [sentence("one")?, sentence("other")?]
        }
        None => [Some(written.to_owned()), None],
    };
    let text = template(&singular.unwrap_or_default(), &mut values)?;
    let plural = plural.map(|it| template(&it, &mut values)).transpose()?;
    let values = values.iter().map(|it| expression::value(body, it).map(|luau| format!(", {luau}")));
    let values = values.collect::<Result<String, _>>()?;
    let luau = format!("story.text({}, {}{values})", quoted(&text), plural.as_deref().map_or("nil".to_owned(), quoted));
    body.node.phrases.push(Phrase { text: text.clone(), plural, file: String::new(), line: Some(body.line) });
    Ok((luau, text))
}

fn template(written: &str, values: &mut Vec<String>) -> Result<String, Fault> {
    // Brackets that close nothing, such as [sighs], are meant to be read.
    let has_markup = written.contains("[/") || written.contains("/]");
    let (written, mut text) =
        (if has_markup { MARKUP.replace_all(written, "") } else { written.into() }, String::new());
    for piece in PIECE.captures_iter(&written) {
        match (piece.get(1), piece.get(2).map(|it| it.as_str().trim()), &piece[0]) {
            (Some(escaped), ..) => text += escaped.as_str(),
            (_, Some(value), _) => {
                let index = values.iter().position(|it| it == value).unwrap_or(values.len());
                values.extend((index == values.len()).then(|| value.to_owned()));
                text += &format!("{{{index}}}");
            }
            (.., "{") => return Err("a brace is not closed; add `}`, or write `\\{` for the sign itself".to_owned()),
            (.., "<<") => return Err("a command follows the words; put it on a line of its own".to_owned()),
            (.., letter) => text += letter,
        }
    }
    Ok(text)
}
