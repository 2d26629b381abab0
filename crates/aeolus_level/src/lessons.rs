//! A tutorial's steps, and the lines that are spoken.

use crate::problem::{Problems, suggestion};
use crate::schema::{self, Place, Unknown};
use crate::text::{excerpt, fold};
use crate::xml::Element;
use crate::{Kind, Level, Object, Value};
use std::collections::BTreeMap;

/// What `aeolus_deeds.luau` can wait for, besides an action.
const DEEDS: &str = "move look jump sprint crouch cover slide peek vault aim fire hit next_weapon board climb fly turn land reach destroy";
const BUTTONS: &str = "use recenter shoulder previous_weapon flare";
const LONGEST_NAME_BYTES: usize = 100;

type Step = BTreeMap<String, Value>;

/// The `<step>`s of a tutorial, if it has any.
pub(crate) fn steps_of(tutorial: &Element, problems: &mut Problems) -> Option<Value> {
    let mut steps = Vec::new();
    for element in tutorial.children.iter().filter(|child| child.tag == "step") {
        // A child is one of the step's settings, or else a part of its sentence.
        let (mut settings, mut sentence) = (element.clone(), element.clone());
        let is_setting = |child: &Element| schema::find(&[schema::STEP], &child.tag).is_some();
        let has_sentence = element.attribute("text").is_none() && element.children.iter().all(|it| it.tag != "text");
        settings.children.retain(|child| is_setting(child) || !has_sentence);
        sentence.children.retain(|child| !is_setting(child) && has_sentence);
        let (mut written, place) = (settings.properties(), Place { file: &element.origin.file, object: None });
        let words = sentence.inner_text().split_whitespace().collect::<Vec<_>>().join(" ");
        if !words.is_empty() {
            written.set("text", Value::Text(words));
        }
        let mut step = schema::check(&written, &[schema::STEP], Unknown::Report, place, problems);
        let Some(deed) =
            step.text("do").filter(|_| step.text("text").is_some()).map(|deed| fold(deed).replace([' ', '-'], "_"))
        else {
            problems.add(
                element.warning("the step is left out; write it like `<step do=\"jump\">Jump.</step>`".to_owned()),
            );
            continue;
        };
        step.set("do", Value::Text(deed));
        step.set("line", Value::Number(element.origin.line.into()));
        steps.push(Value::Table(step.iter().map(|(name, value)| (name.to_owned(), value.clone())).collect()));
    }
    tutorial.children.iter().any(|child| child.tag == "step").then_some(Value::List(steps))
}

fn steps(object: &Object) -> Vec<Step> {
    let Some(Value::List(steps)) = object.properties.get("steps").filter(|_| object.kind == Kind::Tutorial) else {
        return Vec::new();
    };
    steps.iter().filter_map(|step| if let Value::Table(fields) = step { Some(fields.clone()) } else { None }).collect()
}

fn field(step: &Step, name: &str) -> Option<String> {
    step.get(name).map(ToString::to_string)
}

/// Leaves out, with a warning, each step that could never be done.
pub(crate) fn check(level: &mut Level, problems: &mut Problems) {
    for index in
        (0..level.objects.len()).filter(|&index| level.objects[index].kind == Kind::Tutorial).collect::<Vec<_>>()
    {
        let object = &level.objects[index];
        let known =
            || DEEDS.split(' ').chain(BUTTONS.split(' ')).chain(level.actions.iter().map(|action| &*action.name));
        let fault = |step: &Step| {
            let (deed, target) = (field(step, "do")?, field(step, "target"));
            if known().all(|name| name != deed) {
                let fix = suggestion(&deed, known())
                    .map_or(format!("write an action, or one of {}", DEEDS.replace(' ', ", ")), |it| {
                        format!("did you mean `{it}`?")
                    });
                return Some(format!("a step cannot wait for `{}`; {fix}", excerpt(&deed)));
            }
            let missing = crate::text::names_in(target.as_deref().unwrap_or(""))
                .find_map(|name| crate::wires::missing(level, "target", name));
            let needs_target = target.is_none() && matches!(&*deed, "reach" | "destroy");
            missing.or(needs_target.then(|| format!("the step does not say what to {deed}; add `target=\"Name\"`")))
        };
        let mut kept = steps(object);
        kept.retain(|step| {
            let line = field(step, "line").and_then(|line| line.parse().ok());
            fault(step).map(|message| problems.add(object.warning_on("steps", message).on_line(line))).is_none()
        });
        level.objects[index].properties.set("steps", Value::List(kept.into_iter().map(Value::Table).collect()));
    }
}

/// The name of the sound that speaks `text`, so that a line that is edited is not spoken in its old words.
pub fn voice_of(text: &str) -> String {
    let words = fold(text)
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("_");
    match words.char_indices().find(|it| it.0 >= LONGEST_NAME_BYTES) {
        Some((end, _)) => format!("say_{}_{:08x}", &words[..end], crc32fast::hash(words.as_bytes())),
        None => format!("say_{words}"),
    }
}

impl Level {
    /// The words of each line of a tutorial, an objective or a `<sound>` that has no recording, by the name that one would need.
    pub fn unvoiced(&self) -> BTreeMap<String, String> {
        let mut lines = Vec::new();
        for object in &self.objects {
            let own = |name| object.properties.text(name).filter(|_| object.kind == Kind::Objective).map(str::to_owned);
            lines.push((own("sound"), own("text")));
            lines.extend(
                steps(object)
                    .iter()
                    .flat_map(|it| [(field(it, "sound"), field(it, "text")), (None, field(it, "hint"))]),
            );
        }
        lines.extend(self.media.sounds.iter().map(|(name, sound)| (Some(name.clone()), sound.subtitle.clone())));
        let named =
            lines.into_iter().filter_map(|(name, text)| Some((name.or_else(|| text.as_deref().map(voice_of))?, text?)));
        named.filter(|(name, _)| self.sound(name).ok().is_none_or(|sound| sound.files.is_empty())).collect()
    }
}
