//! The value of a property, and the ways in which people type one.

use super::fold;
use aeolus_core::Portable;
use glam::Vec3;
use std::collections::BTreeMap;
use std::fmt;

/// The value of a property.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// On or off.
    Bool(bool),
    /// A number.
    Number(f64),
    /// Any other text.
    Text(String),
    /// A vector, a colour, or an element that is given several times.
    List(Vec<Value>),
    /// An element with elements inside, by their names in lower case.
    Table(BTreeMap<String, Value>),
}

impl Value {
    /// What a piece of XML text means: a number, a switch, three or four numbers, or just text.
    pub(crate) fn guess(text: &str) -> Self {
        let text = text.trim();
        let as_text = Self::Text(text.to_owned());
        // A name such as `007` would lose its zeros.
        let is_padded = text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit());
        if let Some(number) = parse_number(text).ok().filter(|_| !is_padded) {
            Self::Number(number)
        } else if let Some(numbers) = as_text.numbers().filter(|numbers| matches!(numbers.len(), 3 | 4)) {
            Self::List(numbers.into_iter().map(Self::Number).collect())
        } else if ["true", "false", "on", "off"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
            Self::Bool(as_text.as_bool() == Some(true))
        } else {
            as_text
        }
    }

    pub(crate) fn from_json(json: &serde_json::Value) -> Option<Self> {
        use serde_json::Value as Json;
        Some(match json {
            Json::Null => return None,
            Json::Bool(on) => Self::Bool(*on),
            Json::Number(number) => Self::Number(number.as_f64()?),
            Json::String(text) => Self::Text(text.clone()),
            Json::Array(items) => Self::List(items.iter().filter_map(Self::from_json).collect()),
            Json::Object(fields) => Self::Table(
                fields.iter().filter_map(|(name, field)| Some((fold(name), Self::from_json(field)?))).collect(),
            ),
        })
    }

    /// As a switch: `true`, `1`, `"on"` and `"yes"` are the same.
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(on) => Some(*on),
            Self::Number(number) => Some(*number != 0.0),
            Self::Text(text) => match text.trim().to_lowercase().as_str() {
                "true" | "on" | "yes" => Some(true),
                "false" | "off" | "no" => Some(false),
                other => parse_number(other).ok().map(|number| number != 0.0),
            },
            _ => None,
        }
    }

    /// As three numbers: a list, `0, 5, 0` or `0 5 0`.
    pub fn as_vector(&self) -> Option<Vec3> {
        let [x, y, z] = self.numbers()?.try_into().ok()?;
        Some(Vec3::new(x as f32, y as f32, z as f32)).filter(|vector| vector.is_finite())
    }

    /// As a colour in linear light. It is written as a colour picker shows it: `#ff8800`,
    /// `1, 0.5, 0`, `255, 128, 0` or a plain name such as `red`.
    pub fn as_color(&self) -> Option<Vec3> {
        const NAMED: [(&str, &str); 11] = [
            ("black", "000000"),
            ("white", "ffffff"),
            ("grey", "808080"),
            ("gray", "808080"),
            ("red", "ff0000"),
            ("green", "00ff00"),
            ("blue", "0000ff"),
            ("yellow", "ffff00"),
            ("orange", "ff8800"),
            ("purple", "8800cc"),
            ("brown", "7a4a21"),
        ];
        let from_hex = || {
            let text = self.to_string().trim().to_lowercase();
            let digits =
                NAMED.iter().find(|named| named.0 == text).map_or(text.trim_start_matches('#'), |named| named.1);
            let packed = u32::from_str_radix(digits, 16).ok()?;
            match digits.len() {
                3 => Some(Vec3::from_array([8, 4, 0].map(|shift| (packed >> shift & 15) as f32 / 15.0))),
                6 => Some(Vec3::from_array([16, 8, 0].map(|shift| (packed >> shift & 255) as f32 / 255.0))),
                _ => None,
            }
        };
        let from_numbers = || {
            let (&[r, g, b] | &[r, g, b, _]) = self.numbers()?.as_slice() else { return None };
            let color = Vec3::new(r as f32, g as f32, b as f32);
            let color = if color.max_element() > 1.0 { color / 255.0 } else { color };
            (color.min_element() >= 0.0 && color.max_element() <= 1.0).then_some(color)
        };
        from_numbers().or_else(from_hex).map(linear_color)
    }

    fn numbers(&self) -> Option<Vec<f64>> {
        match self {
            Self::List(items) => {
                items.iter().map(|item| if let Self::Number(number) = item { Some(*number) } else { None }).collect()
            }
            Self::Text(text) => {
                let text = text.trim().trim_matches(['(', ')', '[', ']']);
                // With semicolons or spaces between the numbers, a comma may be a decimal point.
                let split = |separator: fn(char) -> bool| {
                    let parts = text.split(separator).filter(|part| !part.trim().is_empty());
                    let numbers: Option<Vec<f64>> = parts.map(|part| parse_number(part).ok()).collect();
                    numbers.filter(|numbers| numbers.len() >= 3)
                };
                split(|c| c == ';')
                    .or_else(|| split(char::is_whitespace))
                    .or_else(|| split(|c| c == ',' || c.is_whitespace()))
            }
            _ => None,
        }
    }
}

/// A colour in linear light, as a colour picker shows it.
pub fn display_color(linear: Vec3) -> Vec3 {
    linear.map(|c| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * c.portable_powf(1.0 / 2.4) - 0.055 })
}

/// The reverse of [`display_color`].
pub fn linear_color(shown: Vec3) -> Vec3 {
    shown.map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).portable_powf(2.4) })
}

/// A colour in linear light, as `#rrggbb`.
pub(crate) fn color_to_hex(linear: Vec3) -> String {
    let [r, g, b] = display_color(linear).to_array().map(|c| (c * 255.0).round() as u8);
    format!("#{r:02x}{g:02x}{b:02x}")
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(on) => write!(out, "{on}"),
            Self::Number(number) => write!(out, "{number}"),
            Self::Text(text) => write!(out, "{text}"),
            Self::List(items) => write!(out, "{}", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")),
            Self::Table(fields) => fields.iter().try_for_each(|(name, field)| write!(out, "<{name}>{field}</{name}>")),
        }
    }
}

#[derive(Debug, PartialEq)]
pub(crate) enum NumberError {
    NotANumber,
    /// Such as `1,500`, which is 1.5 in much of the world.
    Ambiguous,
}

/// Reads a finite number, with a point or a comma before its decimals.
pub(crate) fn parse_number(text: &str) -> Result<f64, NumberError> {
    let text = text.trim().replace('\u{2212}', "-");
    if let Some((whole, decimals)) = text.split_once(',') {
        let whole = whole.trim_start_matches(['-', '+']);
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        if !(is_digits(whole) && is_digits(decimals)) {
            return Err(NumberError::NotANumber);
        }
        if decimals.len() == 3 && whole.len() <= 3 && !whole.starts_with('0') {
            return Err(NumberError::Ambiguous);
        }
    }
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite()).ok_or(NumberError::NotANumber)
}
