//! The values of flags, each with what to write instead of a wrong one.

use aeolus_level::MOST_LOCAL_PLAYERS;
use glam::Vec3;

pub fn number(text: &str, least: f64, most: f64) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number| (least..=most).contains(number))
        .ok_or_else(|| format!("write a number from {least} to {most}"))
}

pub fn players(text: &str) -> Result<usize, String> {
    count(text, 1, MOST_LOCAL_PLAYERS)
}

pub fn count(text: &str, least: usize, most: usize) -> Result<usize, String> {
    let count = text.trim().parse().ok().filter(|count| (least..=most).contains(count));
    count.ok_or_else(|| format!("write a whole number from {least} to {most}"))
}

pub fn position(text: &str) -> Result<Vec3, String> {
    let numbers: Option<Vec<f32>> =
        text.split(',').map(|part| number(part, -1e7, 1e7).ok().map(|number| number as f32)).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .map(Vec3::from_array)
        .ok_or_else(|| "write three numbers in metres, like --spawn=0,1.5,-3".to_owned())
}

pub fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|pixels| (64..=8192).contains(pixels));
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| "write a width and a height from 64 to 8192, like 1280x720".to_owned())
}

/// A language's code, as a file can be named for it.
pub fn language(text: &str) -> Result<String, String> {
    let mut parts = text.trim().split(['-', '_']);
    let is_language =
        parts.next().is_some_and(|it| (2..=3).contains(&it.len()) && it.chars().all(|it| it.is_ascii_alphabetic()));
    let is_code =
        is_language && parts.all(|it| (2..=8).contains(&it.len()) && it.chars().all(|it| it.is_ascii_alphanumeric()));
    is_code.then(|| text.trim().to_owned()).ok_or_else(|| "write a language's code, such as `de` or `pt-BR`".to_owned())
}
