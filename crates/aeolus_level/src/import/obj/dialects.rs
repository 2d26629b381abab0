//! Rewrites OBJ and MTL text from the ways in which exporters write it to the one that ufbx reads.

use crate::base::excerpt;
use crate::import::{Failure, damaged};
use std::fmt::Write;

/// The text with plain numbers, no comments and only indices that lead somewhere, or what is wrong on which line.
pub(super) fn standard_obj(text: &str) -> Result<String, Failure> {
    let count_of = |keyword| statements(text).filter(|(_, words)| keyword_of(words) == keyword).count();
    let totals = ["v", "vt", "vn"].map(count_of);
    let (mut standard, mut so_far) = (String::with_capacity(text.len()), [0; 3]);
    for (line, statement) in statements(text) {
        let keyword = keyword_of(&statement);
        let arguments = statement[keyword.len()..].trim();
        let fault = |what: String| format!("on line {line}, `{}`, {what}", excerpt(&statement));
        let rest = match &*keyword {
            "v" | "vt" | "vn" => {
                let list = ["v", "vt", "vn"].iter().position(|known| *known == keyword).unwrap_or(0);
                so_far[list] += 1;
                vertex(&keyword, arguments).map_err(fault)?
            }
            "f" | "fo" | "l" | "p" => corners(arguments, so_far, totals).map_err(|it| damaged("OBJ", fault(it)))?,
            "o" | "g" | "s" | "usemtl" | "mtllib" if !arguments.is_empty() => arguments.to_owned(),
            _ => continue,
        };
        _ = writeln!(standard, "{} {rest}", if keyword == "fo" { "f" } else { &keyword });
    }
    Ok(standard)
}

/// The text with decimal points, and no comments.
pub(super) fn standard_mtl(text: &str) -> String {
    let mut standard = String::new();
    for (_, statement) in statements(text) {
        let keyword = keyword_of(&statement);
        let (written_keyword, arguments) = statement.split_at(keyword.len());
        let arguments = match numbers(arguments) {
            _ if keyword == "newmtl" => arguments.to_owned(),
            Ok(numbers) => numbers.iter().map(|number| format!(" {}", finite_or_zero(*number))).collect(),
            // A map's options, and then its file.
            Err(_) => {
                let plain = |word: &str| number(word).map_or(word.to_owned(), |_| word.replace(',', "."));
                arguments.split(' ').map(plain).collect::<Vec<_>>().join(" ")
            }
        };
        _ = writeln!(standard, "{written_keyword}{arguments}");
    }
    standard
}

/// Each line that is not blank or a comment, with its number, and with those that a backslash joins to it.
fn statements(text: &str) -> impl Iterator<Item = (usize, String)> {
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    std::iter::from_fn(move || {
        let (first, number) = lines.next()?;
        let mut statement = first.to_owned();
        while statement.ends_with('\\') {
            statement.pop();
            statement.extend([" ", lines.next().map_or("", |(line, _)| line)]);
        }
        Some((number, statement))
    })
}

fn keyword_of(statement: &str) -> String {
    statement.split_whitespace().next().unwrap_or("").to_ascii_lowercase()
}

fn vertex(keyword: &str, arguments: &str) -> Result<String, String> {
    let mut numbers = numbers(arguments)?;
    if keyword == "v" && !numbers.iter().take(3).all(|number| number.is_finite()) {
        return Err("a position is not a number; mend or delete that vertex, and export again".to_owned());
    }
    if numbers.len() < if keyword == "vt" { 1 } else { 3 } {
        return Err("a number is missing; write x, y and z with spaces between, or export it again".to_owned());
    }
    numbers.resize(numbers.len().max(2), 0.0);
    Ok(numbers.iter().map(|number| format!("{} ", finite_or_zero(*number))).collect())
}

fn finite_or_zero(number: f64) -> f64 {
    if number.is_finite() { number } else { 0.0 }
}

/// Between spaces a comma is a decimal point. With no spaces, commas stand between the numbers.
fn numbers(arguments: &str) -> Result<Vec<f64>, String> {
    let words = arguments.split_whitespace().take_while(|word| !word.starts_with('#'));
    let mut words: Vec<&str> = words.map(|word| word.trim_end_matches([',', ';'])).collect();
    if let [only] = words[..]
        && only.matches(',').count() == 2
    {
        words = only.split(',').collect();
    }
    let fix = "export it again with a point before the decimals, and nothing between the thousands";
    words.iter().map(|word| number(word).ok_or_else(|| format!("`{}` is not a number; {fix}", excerpt(word)))).collect()
}

fn number(word: &str) -> Option<f64> {
    // How Microsoft's C library prints NaN and infinity.
    if ["#QNAN", "#SNAN", "#IND", "#INF", "nan(", "\u{221e}"].iter().any(|mark| word.contains(mark)) {
        return Some(f64::NAN);
    }
    word.replace(',', ".").replace('\u{2212}', "-").replace(['d', 'D'], "e").parse().ok()
}

/// `so_far` and `totals` count the positions, the texture coordinates and the normals.
fn corners(arguments: &str, so_far: [usize; 3], totals: [usize; 3]) -> Result<String, String> {
    let mut standard = String::new();
    for corner in arguments.split_whitespace().take_while(|word| !word.starts_with('#')) {
        let mut indices = [const { String::new() }; 3];
        for (list, written) in corner.split('/').take(3).enumerate() {
            // Some exporters number what they do not write.
            if list > 0 && (matches!(written, "" | "0") || totals[list] == 0) {
                continue;
            }
            let index: i64 = written.parse().map_err(|_| format!("`{}` is not a whole number", excerpt(written)))?;
            if !(1..=if index < 0 { so_far[list] } else { totals[list] } as u64).contains(&index.unsigned_abs()) {
                let what = ["vertex", "texture coordinate", "normal"][list];
                return Err(format!("a face uses a {what} that is not there"));
            }
            indices[list] = index.to_string();
        }
        standard.extend([indices.join("/").trim_end_matches('/'), " "]);
    }
    Ok(standard)
}
