//! Puts in a chest what it `holds`. Those are there from the start, so objectives and locks know of them.

use super::Assembler;
use crate::base::{Kind, excerpt, suggest_fix};
use crate::import::Node;
use crate::model::Object;
use crate::schema::Subject;
use glam::Affine3A;

const MOST_HELD: usize = 50;

impl Assembler<'_> {
    pub(super) fn fill_chest(&mut self, chest: usize, objects: &mut Vec<Object>) {
        if objects[chest].script.as_deref() != Some("chest") {
            return;
        }
        let names: Vec<String> = objects[chest].properties.names("holds").map(str::to_owned).collect();
        if names.len() > MOST_HELD {
            let message = format!("it holds over {MOST_HELD} things, and gets the first {MOST_HELD}; list fewer");
            self.store.problems.add(objects[chest].warning_on("holds", message));
        }
        for name in names.into_iter().take(MOST_HELD) {
            let defined = self.defined_properties(Kind::Piece, &name);
            if defined.flag("collide") != Some(false) || defined.get("holds").is_some() {
                let name = excerpt(&name);
                let usual = format!("define `<piece Name=\"{name}\" Extends=\"Pickup\" model=\"{name}\"/>`");
                let others =
                    self.definitions.names(Subject::Kind(Kind::Piece)).filter(|it| !it.eq_ignore_ascii_case(&name));
                let message =
                    format!("`holds` names `{name}`, which is no pickup; {}", suggest_fix(&name, others, &usual));
                self.store.problems.add(objects[chest].warning_on("holds", message));
                continue;
            }
            let transform = Affine3A::from_rotation_translation(objects[chest].rotation(), objects[chest].position());
            let (first, file) = (objects.len(), objects[chest].file.clone());
            self.add_objects(
                &file,
                vec![Node { name: format!("Piece_{name}"), transform, ..Node::default() }],
                objects,
            );
            objects[first].parent = Some(chest);
        }
    }
}
