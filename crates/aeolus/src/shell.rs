//! Paths, as they are typed in a command.

use std::path::Path;

/// In quotes if it needs them.
pub fn quote(path: &Path) -> String {
    let text = path.display().to_string().replace(char::is_control, "?");
    let text = if text.starts_with('-') { format!("./{text}") } else { text };
    let is_plain =
        |letter: char| letter.is_alphanumeric() || "/._-+:".contains(letter) || (cfg!(windows) && letter == '\\');
    if text.chars().all(is_plain) {
        text
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
