//! The game knows its players only by their numbers, so that a name can never change play. It is put in as a text is shown.

/// `text` with each of the labels, such as "Player 2", replaced by the name beside it. Names are never read as labels.
pub fn with_nicknames(mut text: &str, names: &[(String, String)]) -> String {
    let mut named = String::new();
    while let Some(letter) = text.chars().next() {
        let replaced = names.iter().filter(|(label, _)| !label.is_empty()).find_map(|(label, name)| {
            Some((name, text.strip_prefix(label).filter(|rest| !rest.starts_with(|it: char| it.is_ascii_digit()))?))
        });
        if let Some((name, rest)) = replaced {
            named.push_str(name);
            text = rest;
        } else {
            named.push(letter);
            text = &text[letter.len_utf8()..];
        }
    }
    named
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_whole_labels_are_replaced_and_only_once() {
        let names = [("Spieler 1", "Spieler 2"), ("Spieler 2", "Zoë")].map(|(a, b)| (a.to_owned(), b.to_owned()));
        let named = super::with_nicknames("Spieler 1 schlägt Spieler 2, Spieler 12 und Bot 3", &names);
        assert_eq!(named, "Spieler 2 schlägt Zoë, Spieler 12 und Bot 3");
    }
}
