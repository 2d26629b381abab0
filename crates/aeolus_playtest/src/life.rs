//! One game from its start, recorded, and watched for faults.

use crate::changes::Changes;
use crate::companions::Companion;
use crate::finding::{Fault, Symptom};
use crate::input_writer::InputWriter;
use crate::intent::{Intent, Moment};
use crate::level_info::LevelInfo;
use aeolus_level::Bounds;
use aeolus_sim::inspect::{Aboard, Inspector, Recorder, Saved};
use aeolus_sim::{Auditor, Event, Input, Mode, PlayerFrame, PlayerId, Sim, SimOptions, TICK_S};
use glam::{Vec2, Vec3};

/// What sends the player back.
#[derive(Clone, Debug, PartialEq)]
pub enum Setback {
    /// With who killed them, if anyone did.
    Death(Option<String>),
    Fall,
    /// A `Trigger_Kill` or a script did it. With the trigger that they entered in that tick.
    SentBack(Option<String>),
    Loss,
}

/// All that it takes to live a life again.
#[derive(Clone)]
pub struct History {
    pub options: SimOptions,
    pub saved: Option<Saved>,
    pub intents: Vec<Intent>,
}

impl History {
    /// One that has only just begun.
    pub fn new(saved: Option<Saved>, is_invulnerable: bool) -> Self {
        let mut options = SimOptions::default();
        options.is_invulnerable = is_invulnerable;
        Self { options, saved, intents: Vec::new() }
    }

    /// Its first `ticks`, or all of it if it is shorter.
    pub fn relive<'a>(&self, info: &'a LevelInfo, ticks: u64) -> Life<'a> {
        let mut life = Life::new(info, self.options.clone(), self.saved.as_ref());
        for &intent in self.intents.iter().take(ticks as usize) {
            life.tick(intent);
        }
        life
    }
}

/// What came of a tick.
#[derive(Clone, Default)]
pub struct TickReport {
    pub symptoms: Vec<Symptom>,
    /// Volumes, by their places among the level's objects.
    pub entered: Vec<usize>,
    pub has_saved: bool,
    pub has_respawned: bool,
    /// Everything went back to a checkpoint, so every object has a new id.
    pub is_restored: bool,
    /// They were put somewhere else.
    pub is_break: bool,
    /// The game was won or lost, or went on to another level.
    pub is_over: bool,
    pub setback: Option<Setback>,
    /// Where each of the level's objects is that was seen to have moved.
    pub moved: Vec<(usize, Bounds)>,
    pub input: Input,
    pub events: Vec<Event>,
    has_picked_up: bool,
}

impl TickReport {
    /// Whether the game was won, or went on to another level.
    pub fn has_won(&self) -> bool {
        self.is_over && self.setback != Some(Setback::Loss)
    }
}

/// What has happened since the player last stood.
#[derive(Default)]
struct Fall {
    /// They passed where a drop is meant.
    is_meant: bool,
    /// Their first place well below.
    in_the_air: Option<Vec3>,
}

pub struct Life<'a> {
    pub info: &'a LevelInfo,
    pub sim: Sim,
    pub options: SimOptions,
    pub player: PlayerFrame,
    pub trail: Vec<Moment>,
    /// Where they last stood.
    pub stood: Vec3,
    /// If the life is being written as an input file.
    pub input_writer: Option<InputWriter>,
    /// Only a level that has an end is watched for them.
    pub changes: Changes,
    /// The ticks on which the game was saved.
    pub saved_on: Vec<u64>,
    began_from: Option<Saved>,
    recorder: Recorder,
    companions: Vec<Companion>,
    /// One for each player's camera.
    auditors: Vec<Auditor>,
    player_name: String,
    fall: Fall,
    /// The last ledge that they got up, until they are back down.
    climbed_to: Option<Vec3>,
}

impl<'a> Life<'a> {
    pub fn new(info: &'a LevelInfo, options: SimOptions, saved: Option<&Saved>) -> Self {
        let mut sim = Sim::new(info.prepared.clone(), &options);
        let mut recorder = Recorder::new(info.prepared.level(), info.is_first, &options);
        if let Some(saved) = saved {
            sim.go_on_from(saved, &mut recorder);
            sim.take_events();
        }
        let player = sim.inspect_aboard(info.deck).player();
        let (player_name, stood) = (sim.name(player.id), player.position);
        let (trail, fall) = (Vec::new(), Fall::default());
        let companions = (1..options.players).map(|seat| Companion::new(PlayerId(seat))).collect();
        let auditors = (0..options.players.max(1)).map(|_| Auditor::default()).collect();
        let (changes, began_from) = (Changes::at_start(info, &sim.inspect_aboard(info.deck)), saved.cloned());
        Self {
            info,
            sim,
            options,
            player,
            trail,
            stood,
            input_writer: None,
            changes,
            saved_on: Vec::new(),
            began_from,
            recorder,
            companions,
            auditors,
            player_name,
            fall,
            climbed_to: None,
        }
    }

    pub fn world(&self) -> Aboard<'_> {
        self.sim.inspect_aboard(self.info.deck)
    }

    pub fn history(&self) -> History {
        let intents = self.trail.iter().map(|moment| moment.intent).collect();
        History { options: self.options.clone(), saved: self.began_from.clone(), intents }
    }

    pub fn is_from_the_start(&self) -> bool {
        self.began_from.is_none()
    }

    /// Whether it is played from a checkpoint.
    pub fn has_checkpoint(&self) -> bool {
        self.began_from.is_some() || !self.saved_on.is_empty()
    }

    pub fn ticks(&self) -> u64 {
        self.trail.len() as u64
    }

    /// The file of all of it so far, and how many ticks that is.
    pub fn replay(&self) -> (Vec<u8>, u64) {
        (self.recorder.to_bytes(&self.sim), self.ticks())
    }

    pub fn tick(&mut self, intent: Intent) -> TickReport {
        let (input, before) = (intent.input(&self.world()), self.player);
        let input = self
            .input_writer
            .as_mut()
            .map_or(input, |input_writer| input_writer.take(input, self.info.prepared.level()));
        let mut inputs = vec![input];
        for companion in &mut self.companions {
            let world = self.sim.inspect_aboard(self.info.deck).about(companion.player);
            let mut input = companion.follow(&world.player(), &self.trail).input(&world);
            input.choice = world.options().unwrap_or(0) as u8;
            inputs.push(input);
        }
        self.sim.tick_all(&inputs);
        self.sim.take_changes();
        self.recorder.record(&inputs);
        let player = self.world().player();
        self.player = player;
        let mut news = TickReport { input, ..self.read_events(before.position) };
        if self.player.id != before.id {
            self.player_name = self.sim.name(self.player.id);
        }
        news.is_break |= self.player.position.distance(before.position) > 2.0;
        if !news.is_over {
            if input.mouse != Vec2::ZERO && self.input_writer.is_none() {
                self.auditors[0].note_mouse();
            }
            (0..self.auditors.len()).for_each(|seat| self.audit_camera(PlayerId(seat), &mut news.symptoms));
        }
        let feet = self.player.position;
        if self.player.grounded || matches!(self.player.mode, Mode::Fly | Mode::Swim) || news.is_break {
            self.stood = feet;
            self.fall = Fall::default();
        }
        self.fall.is_meant |= self.info.is_drop_meant(feet);
        self.fall.in_the_air = self.fall.in_the_air.or((feet.y < self.stood.y - 2.0).then_some(feet));
        let is_walking = before.mode == Mode::Walk && !before.crouched;
        let is_on_a_ledge = matches!(before.mode, Mode::Hang | Mode::Mantle) && self.world().gait().climb.climbs;
        self.climbed_to = match self.climbed_to {
            _ if is_on_a_ledge && self.player.grounded => Some(feet),
            known => known.filter(|top| !news.is_break && self.stood.y > top.y - 1.0),
        };
        self.trail.push(Moment { intent, feet: before.position, is_walking, is_on_a_ledge, is_break: news.is_break });
        self.saved_on.extend(news.has_saved.then_some(self.ticks()));
        if self.info.has_an_end && !news.is_over {
            self.note_changes(&mut news);
        }
        news
    }

    fn note_changes(&mut self, news: &mut TickReport) {
        if news.is_restored {
            self.changes.go_back(self.info, &self.sim.inspect_aboard(self.info.deck));
        }
        self.changes.entered.extend(&news.entered);
        news.moved = self.changes.note_tick(self.info, &self.sim, self.trail.len() as u64, news.has_picked_up);
    }

    fn read_events(&mut self, feet: Vec3) -> TickReport {
        let (mut news, mut trigger) = (TickReport::default(), None);
        let events = self.sim.take_events();
        for event in events.iter().cloned() {
            match event {
                Event::Enter { trigger: name, body } if body == self.player_name && !news.is_over => {
                    news.entered.extend(self.info.volumes.get(&name));
                    trigger = Some(name);
                }
                Event::Death { body, attacker } if body == self.player_name => {
                    news.setback = Some(Setback::Death(attacker.filter(|attacker| *attacker != body)));
                }
                Event::Fall { body } if body == self.player_name && self.fall.is_meant => {
                    news.setback = Some(Setback::Fall)
                }
                Event::Fall { body } if body == self.player_name => {
                    news.setback = Some(Setback::Fall);
                    let text = match self.climbed_to {
                        None => "The player fell out of the level from here. Close the gap, or mark the drop as meant.",
                        Some(_) => {
                            "The player climbed up here, and fell out of the level. Raise the wall, set its `climbable` \
                             to false, or mark the drop as meant."
                        }
                    };
                    let extent = [self.fall.in_the_air.unwrap_or(feet); 2];
                    news.symptoms.push(Symptom { extent, ..Symptom::new(Fault::Fell, self.stood, None, text) });
                }
                Event::Error { file, line, text } if file.to_lowercase().trim_end_matches('u').ends_with(".lua") => {
                    let line = line.map(|line| format!(":{line}")).unwrap_or_default();
                    news.symptoms.push(Symptom::new(
                        Fault::ScriptError,
                        feet,
                        trigger.clone(),
                        format!("{file}{line}: {text}"),
                    ));
                }
                Event::Checkpoint => news.has_saved = true,
                Event::Respawn => {
                    (news.has_respawned, news.is_break) = (true, true);
                    if !news.is_restored {
                        news.setback.get_or_insert(Setback::SentBack(trigger.clone()));
                    }
                }
                Event::Sound(sound) => news.has_picked_up |= sound.name == "pickup",
                Event::Restore => news.is_restored = true,
                Event::Won | Event::Level { .. } => news.is_over = true,
                Event::Lost => (news.is_over, news.setback) = (true, Some(Setback::Loss)),
                _ => {}
            }
        }
        TickReport { events, ..news }
    }

    fn audit_camera(&mut self, player: PlayerId, symptoms: &mut Vec<Symptom>) {
        let world = self.sim.inspect_aboard(None).about(player);
        let found = self.auditors[player.0].observe(&Inspector::geometry(&world), &Inspector::take(&world), TICK_S);
        drop(world);
        let faults = [
            (
                found.too_near + found.crossings,
                Fault::CameraInside,
                "The camera went into the scenery. Give it more room.",
            ),
            (found.pops, Fault::CameraPop, "The camera jumped. Lengthen its blend, or slow its keyframes."),
            (found.hidden, Fault::PlayerHidden, "The camera lost sight of the player. Move it, or shrink its zone."),
        ];
        for (_, kind, text) in faults.into_iter().filter(|it| it.0 > 0) {
            let feet = self.world().about(player).player().position;
            let camera = self.sim.view(player).map(|view| view.frame(None, 1.0, Vec2::ZERO).camera.id);
            symptoms.push(Symptom::new(kind, feet, camera, text));
        }
    }
}
