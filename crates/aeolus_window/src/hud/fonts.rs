//! Finds a font for any letter that the theme's lacks: ours, then the game's others, and then the system's.

use crate::playing::Playing;
use aeolus_level::Problem;
use bevy::prelude::*;
use bevy::text::FontCx;
use fontique::{Blob, Script, ScriptExt};
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Default)]
pub struct Fallbacks {
    fonts: Vec<Blob<u8>>,
    /// Those that have been looked for, whether or not they were found.
    letters: BTreeSet<char>,
    system: Option<fontdb::Database>,
    has_warned: bool,
}

fn has(font: &[u8], letter: char) -> bool {
    ttf_parser::Face::parse(font, 0).is_ok_and(|face| face.glyph_index(letter).is_some())
}

impl Fallbacks {
    fn of_the_system(&mut self, letter: char) -> Option<Vec<u8>> {
        let system = self.system.get_or_insert_with(|| {
            let mut system = fontdb::Database::new();
            system.load_system_fonts();
            system
        });
        let mut faces: Vec<_> =
            system.faces().filter(|face| face.index == 0 && face.style == fontdb::Style::Normal).collect();
        let is_plain = |name: &str| ["Sans", "Gothic", "UI"].iter().any(|word| name.contains(word));
        faces.sort_by_key(|face| (!is_plain(&face.post_script_name), face.monospaced, face.weight.0.abs_diff(400)));
        faces
            .into_iter()
            .find_map(|face| system.with_face_data(face.id, |bytes, _| has(bytes, letter).then(|| bytes.to_vec()))?)
    }

    fn find(&mut self, letter: char, game: &Playing) {
        let level = game.level();
        let own = level.font_files().filter_map(|file| level.read_file(file).ok()).find(|font| has(font, letter));
        match own.map(|font| font.into_owned()).or_else(|| self.of_the_system(letter)) {
            Some(font) => self.fonts.push(font.into()),
            None if letter.is_alphabetic() && !std::mem::replace(&mut self.has_warned, true) => {
                let message = format!(
                    "no font has the letter {letter}; add one that does under `resources`, or install one such as Noto Sans"
                );
                game.warn(Problem::warning("fonts", message));
            }
            None => {}
        }
    }
}

pub fn cover_new_letters(
    game: NonSend<Playing>,
    (texts, mut styles): (Query<&Text, Changed<Text>>, Query<&mut TextFont>),
    mut context: ResMut<FontCx>,
    mut known: Local<Fallbacks>,
) {
    let count = known.fonts.len();
    if count == 0 {
        known.fonts.push(Blob::new(Arc::new(dejavu::sans_condensed::regular())));
    }
    for letter in texts.iter().flat_map(|text| text.chars()).filter(|it| !it.is_ascii() && !it.is_whitespace()) {
        if known.letters.insert(letter) && !known.fonts.iter().any(|font| has(font.data(), letter)) {
            known.find(letter, &game);
        }
    }
    // Bevy forgets them all whenever a font of its own goes.
    let collection = &mut context.collection;
    let is_forgotten = collection.fallback_families(Script::COMMON).next().is_none();
    if known.fonts.len() > count || is_forgotten {
        let families: Vec<_> = known
            .fonts
            .iter()
            .filter_map(|font| Some(collection.register_fonts(font.clone(), None).first()?.0))
            .collect();
        for script in Script::all_samples().iter().map(|it| it.0).chain([Script::COMMON]) {
            collection.set_fallbacks(script, families.iter().copied());
        }
        styles.iter_mut().for_each(|mut style| style.set_changed());
    }
}
