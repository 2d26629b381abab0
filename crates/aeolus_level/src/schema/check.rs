//! The check that gives each written property its proper name and type.

use super::SettingType::{self, Any, Color, Number, OneOf, Size, Switch, Text, Vector};
use super::{Schema, Setting};
use crate::base::{
    NumberError, Problem, Problems, Properties, Value, excerpt, fold, parse_number, suggest_fix, suggestion,
};

/// Where properties with no line of their own came from.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub file: &'a str,
    pub object: Option<&'a str>,
}

/// Whether names that the schema lacks are a mistake, or are kept for scripts.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unknown {
    Keep,
    /// Kept, unless they look like a slip.
    Suggest,
    Report,
}

/// `written` with each known property under its proper name and type. Bad ones are reported.
pub(crate) fn check(
    written: &Properties,
    schemas: &[Schema],
    unknown: Unknown,
    place: Place,
    problems: &mut Problems,
) -> Properties {
    let known = || schemas.iter().copied().flatten().map(|setting| setting.name);
    let mut checked = Properties::default();
    for (name, value) in written.iter() {
        let origin = written.origin(name);
        let mut report = |message: String| {
            let problem = match origin {
                Some(origin) => origin.warning(message),
                None => Problem { object: place.object.map(str::to_owned), ..Problem::warning(place.file, message) },
            };
            problems.add(problem);
        };
        let as_written = written.as_written(name).unwrap_or(value);
        match find(schemas, name) {
            Some(&Setting { name, kind, .. }) => match convert(as_written, kind) {
                Ok(Some(value)) => checked.set_from(name, value, origin.cloned()),
                Ok(None) => {}
                Err(fix) => report(format!("`{name}` is `{}`, which {fix}", excerpt(&as_written.to_string()))),
            },
            None if unknown == Unknown::Keep
                || (unknown == Unknown::Suggest && suggestion(name, known()).is_none()) =>
            {
                checked.set_from(name, value.clone(), origin.cloned())
            }
            None => {
                let listed = format!("use one of {}", known().collect::<Vec<_>>().join(", "));
                report(format!("unknown setting `{}`; {}", excerpt(name), suggest_fix(name, known(), &listed)))
            }
        }
    }
    checked
}

/// The same against one schema, where any unknown name is a mistake.
pub(crate) fn check_strictly(written: &Properties, schema: Schema, file: &str, problems: &mut Problems) -> Properties {
    check(written, &[schema], Unknown::Report, Place { file, object: None }, problems)
}

/// The setting that `name` means.
pub(crate) fn find(schemas: &[Schema], name: &str) -> Option<&'static Setting> {
    let all = || schemas.iter().copied().flatten();
    all().find(|setting| setting.name == name).or_else(|| {
        let plain = plain_name(name);
        all().find(|setting| setting.name.bytes().filter(|&letter| letter != b'_').eq(plain.bytes()))
    })
}

/// `lookAt`, `Look At` and `look_at` are one name, and so are both spellings of colour.
fn plain_name(name: &str) -> String {
    match name.replace(['_', '-', ' '], "").replace("colour", "color") {
        first_level if first_level == "firstlevel" => "level".to_owned(),
        plain => plain,
    }
}

/// The value in its proper type, nothing if it was left blank, or why it cannot be used.
pub(super) fn convert(value: &Value, expected: SettingType) -> Result<Option<Value>, String> {
    let text = value.to_string();
    let text = text.trim();
    if text.is_empty() {
        return Ok(None);
    }
    Ok(Some(match expected {
        Number(least, most, unit) => {
            let in_unit = || if unit.is_empty() { String::new() } else { format!(" ({unit})") };
            let fix = || format!("write a number from {least} to {most}{}", in_unit());
            let lower = text.to_lowercase();
            let digits =
                [&*unit.to_lowercase(), "°"].iter().fold(&*lower, |rest, unit| rest.strip_suffix(unit).unwrap_or(rest));
            match parse_number(digits) {
                Ok(number) if (least..=most).contains(&number) => Value::Number(number),
                // The usual way of saying "static" or "none" in other tools.
                Ok(0.0) if unit == "kg" && least < 1.0 => Value::Number(0.0),
                Ok(_) => return Err(format!("is out of range; {}", fix())),
                Err(NumberError::NotANumber) if value.as_bool() == Some(false) && least <= 0.0 => Value::Number(0.0),
                Err(NumberError::NotANumber) if value.as_bool() == Some(true) && (least, most) == (0.0, 1.0) => {
                    Value::Number(1.0)
                }
                Err(NumberError::NotANumber) => return Err(format!("is not a number; {}", fix())),
                Err(NumberError::Ambiguous) => {
                    let (large, small) = (digits.replace(',', ""), digits.replace(',', "."));
                    return Err(format!("is ambiguous; write {} or {}", large.trim(), small.trim()));
                }
            }
        }
        Switch => Value::Bool(value.as_bool().ok_or("is not a switch; write true or false")?),
        Text => Value::Text(text.to_owned()),
        Color => {
            value.as_color().ok_or("is not a colour; write it like #ff8800 or 1, 0.5, 0")?;
            Some(Value::guess(text)).filter(|guess| matches!(guess, Value::List(_))).unwrap_or_else(|| value.clone())
        }
        Size => {
            let sides = value.as_vector().or(parse_number(text).ok().map(|side| glam::Vec3::splat(side as f32)));
            let sides = sides.filter(|sides| sides.min_element() >= 0.001 && sides.max_element() <= 1e5);
            let sides = sides.ok_or("is not a size; write one or three lengths in metres, like 2, 1, 0.5")?;
            Value::List(sides.to_array().map(|side| Value::Number(side.into())).to_vec())
        }
        Vector => {
            let axes = value.as_vector().filter(|axes| axes.length() <= 1e4);
            let axes = axes.ok_or("is not a vector; write three numbers of up to 10000, like 0, 5, 0")?;
            Value::List(axes.to_array().map(|axis| Value::Number(axis.into())).to_vec())
        }
        OneOf(choices) if choices.contains(&&*fold(text)) => Value::Text(fold(text)),
        OneOf(choices) => return Err(format!("is not known; write one of {}", choices.join(", "))),
        Any => value.clone(),
    }))
}
