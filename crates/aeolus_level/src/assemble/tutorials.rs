//! Checks that each step of a tutorial can be done.

use crate::base::{Kind, Problems, Value, excerpt, names_in, suggest_fix};
use crate::model::{Level, Step, step_field, steps_of};

/// What `aeolus_deeds.luau` can wait for, besides an action.
const DEEDS: &str = "move look jump sprint crouch cover slide peek vault aim fire hit next_weapon board climb fly turn land reach destroy \
    attack heavy charge block parry dodge lock_on mantle hang shimmy pull_up leap lower let_go ladder swim dive surface";
const BUTTONS: &str = "use recenter shoulder previous_weapon flare";

/// Leaves out, with a warning, each step that could never be done.
pub(super) fn check(level: &mut Level, problems: &mut Problems) {
    for index in 0..level.objects.len() {
        let object = &level.objects[index];
        if object.kind != Kind::Tutorial {
            continue;
        }
        let mut kept = Vec::new();
        for step in steps_of(object) {
            let line = step_field(&step, "line").and_then(|line| line.parse().ok());
            match fault(&step, level) {
                Some(message) => problems.add(object.warning_on("steps", message).on_line(line)),
                None => kept.push(Value::Table(step)),
            }
        }
        level.objects[index].properties.set("steps", Value::List(kept));
    }
}

fn fault(step: &Step, level: &Level) -> Option<String> {
    let deed = step_field(step, "do")?;
    let known = || DEEDS.split(' ').chain(BUTTONS.split(' ')).chain(level.actions.iter().map(|action| &*action.name));
    if known().all(|name| name != deed) {
        let fix = suggest_fix(&deed, known(), &format!("write an action, or one of {}", DEEDS.replace(' ', ", ")));
        return Some(format!("a step cannot wait for `{}`; {fix}", excerpt(&deed)));
    }
    match (step_field(step, "target"), &*deed) {
        (Some(target), _) => names_in(&target).find_map(|name| super::wires::missing(level, "target", name)),
        (None, "reach" | "destroy") => Some(format!("the step does not say what to {deed}; add `target=\"Name\"`")),
        (None, _) => None,
    }
}
