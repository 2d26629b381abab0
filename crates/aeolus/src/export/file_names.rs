//! Names that every system allows for a file.

/// Windows takes these for devices, whatever follows a dot. So it does with `com` and `lpt` before a digit.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
/// Room for 255 bytes of any script, with an extension.
const LONGEST_CHARS: usize = 60;

/// `text` without what a file's name cannot hold, and never empty.
pub fn plain(text: &str) -> String {
    let is_allowed = |letter: char| letter.is_alphanumeric() || "-_.,'()&+".contains(letter) || is_accent(letter);
    let spaced: String = text.chars().map(|letter| if is_allowed(letter) { letter } else { ' ' }).collect();
    let joined: String = spaced.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LONGEST_CHARS).collect();
    let name = joined.trim_matches(['.', ' ', '-']);
    let stem = name.split('.').next().unwrap_or(name).trim_end().trim_end_matches(char::is_numeric);
    match name {
        "" => "Game".to_owned(),
        _ if DEVICES.iter().any(|device| stem.eq_ignore_ascii_case(device)) => format!("_{name}"),
        _ => name.to_owned(),
    }
}

fn is_accent(letter: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&letter)
}

/// A program finds its pack by what comes before the dot, and one that is called `aeolus` is taken for the designer's.
pub fn for_game(title: &str) -> String {
    let name = plain(&title.replace('.', " "));
    if ["aeolus", "credits"].iter().any(|taken| name.eq_ignore_ascii_case(taken)) { name + " game" } else { name }
}
