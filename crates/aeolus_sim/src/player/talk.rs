//! A player's side of a conversation: what they are shown, and their answer. A script says what comes next.

use super::Player;
use crate::base::input::{Buttons, Input};
use crate::base::{ObjectId, TICKS_PER_SECOND};
use crate::camera::cutscenes;
use crate::camera::staging::{self, Pair, Setup, Staging};
use crate::physics::Physics;
use crate::scene::Scene;

/// A line lasts as long as it takes to say in the game's own language, so a translation changes no timing.
const LINE_START_S: f32 = 1.1;
const LETTERS_PER_S: f32 = 14.0;
/// So that the press that skipped one line does not skip the next.
const LEAST_TICKS: u32 = 8;
/// A conversation whose script has not asked for so long is over, as when that has stopped on an error.
const FORGOTTEN_TICKS: u64 = 3;

/// What a player is shown of their conversation.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct TalkFrame {
    /// Who speaks. It is empty for a narrator.
    pub speaker: String,
    /// The last line, which stays while they choose.
    pub text: String,
    /// What they can choose from, if they are to.
    pub options: Vec<String>,
    /// Counts the lines and the choices.
    pub serial: u32,
}

#[derive(Default, serde::Serialize)]
pub struct Talk {
    pub shown: TalkFrame,
    partner: Option<ObjectId>,
    age_ticks: u32,
    ticks: u32,
    /// One that was made before its options were there.
    early_choice: u8,
    /// The option's number, or 0 for a line that is over.
    answer: Option<u8>,
    asked_on: u64,
    #[serde(skip)]
    wanted: Option<Setup>,
    #[serde(skip)]
    staging: Option<Staging>,
}

pub enum Beat {
    Line { speaker: String, text: String, is_own: bool },
    Options(Vec<String>),
    Pause { seconds: f32 },
}

/// Starts a conversation, or goes on with it.
pub fn begin(player: &mut Player, scene: &Scene, partner: Option<ObjectId>, beat: Beat) {
    let talk = player.talk.get_or_insert_default();
    let is_first = talk.shown.serial == 0 || talk.partner != partner;
    let mut shown = TalkFrame { serial: talk.shown.serial + 1, ..TalkFrame::default() };
    let (seconds, wanted) = match beat {
        Beat::Line { speaker, text, is_own } => {
            let wanted = if is_own {
                Setup::OnPlayer
            } else if speaker.is_empty() {
                Setup::Both
            } else {
                Setup::OnPartner
            };
            let seconds = LINE_START_S + text.chars().count() as f32 / LETTERS_PER_S;
            shown = TalkFrame { speaker, text, ..shown };
            (seconds, Some(wanted))
        }
        Beat::Options(options) => {
            shown = TalkFrame { options, serial: shown.serial, ..talk.shown.clone() };
            (0.0, None)
        }
        Beat::Pause { seconds } => (seconds, None),
    };
    let wanted = if partner.is_none() { Some(Setup::OnPartner) } else { is_first.then_some(Setup::Both).or(wanted) };
    let ticks = (seconds * TICKS_PER_SECOND as f32) as u32;
    *talk = Talk { shown, partner, age_ticks: 0, ticks, answer: None, asked_on: scene.tick, wanted, ..*talk };
}

impl Talk {
    pub fn take_answer(&mut self, scene: &Scene) -> Option<u8> {
        self.asked_on = scene.tick;
        self.answer.take()
    }

    fn listen(&mut self, input: &Input, is_bot: bool) {
        self.age_ticks = self.age_ticks.saturating_add(1);
        self.early_choice = if input.choice > 0 { input.choice } else { self.early_choice.max(is_bot.into()) };
        let skips = input.pressed.intersects(Buttons::USE | Buttons::JUMP | Buttons::SKIP | Buttons::FIRE);
        self.answer = self.answer.or(match self.shown.options.len() {
            0 => (self.age_ticks >= self.ticks || (skips && self.age_ticks >= LEAST_TICKS)).then_some(0),
            count => Some(std::mem::take(&mut self.early_choice)).filter(|&it| (1..=count).contains(&it.into())),
        });
    }
}

/// Takes this tick's input. The conversation waits while a cutscene plays.
pub fn step(player: &mut Player, scene: &Scene) {
    let (is_bot, waits) = (player.is_bot(), player.is_watching());
    let is_over = player.living_body(scene).is_none();
    match &mut player.talk {
        Some(talk) if is_over || scene.tick > talk.asked_on + FORGOTTEN_TICKS => finish(player),
        Some(talk) if !waits => talk.listen(&player.input, is_bot),
        _ => {}
    }
}

pub fn finish(player: &mut Player) {
    if player.talk.take().is_some() && cutscenes::is_staged(&player.cameras) {
        player.cameras.director.play([]);
    }
}

/// Call it before the cameras are updated.
pub fn direct(player: &mut Player, scene: &Scene, physics: &Physics) {
    let Some((talk, body)) = player.talk.as_mut().zip(player.body) else { return };
    let Some(pair) = Pair::of(scene, body, talk.partner) else { return };
    let (before, eye) = (talk.staging, player.cameras.director.steady_shot().position);
    talk.staging = talk.wanted.take().map(|wanted| pair.stage(wanted, before, eye, physics)).or(before);
    talk.staging.inspect(|&now| staging::film(&mut player.cameras, &pair, (now, before), physics));
}
