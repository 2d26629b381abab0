//! All that is one player's: their body, input, cameras, aim, respawn point and display.

pub mod aim;
pub mod boarding;
pub mod controls;
pub mod display;
pub mod fighting;
pub mod placing;
pub mod prompts;
pub mod respawn;
pub mod rivals;
pub mod sharing;
pub mod talk;
pub mod weapons;

use crate::actors::footing::Footing;
use crate::actors::helicopter::Flight;
use crate::actors::{Dead, Possessed};
use crate::base::input::{Buttons, Input};
use crate::base::{ObjectId, PlayerId};
use crate::camera::{Cameras, cutscenes};
use crate::combat::health;
use crate::physics::Physics;
use crate::scene::Scene;
use crate::scene::place::Place;
use aeolus_camera::Subject;
use aeolus_level::{Value, display_color};
use glam::Vec3;
use respawn::RespawnPoint;
use sharing::Sharing;

#[derive(serde::Serialize)]
pub struct Player {
    pub id: PlayerId,
    /// What their controls move. There is none only while a level is being entered.
    body: Option<ObjectId>,
    /// Their character, while their body is a helicopter that it rides in.
    pilot: Option<ObjectId>,
    /// The character that was made for them, unless they are the first.
    pub own_character: Option<ObjectId>,
    pub is_invulnerable: bool,
    /// A script keeps them from coming back after a death.
    pub is_kept_out: bool,
    /// What a script holds down, if they are a bot.
    #[serde(skip)]
    pub bot_input: Option<Input>,
    #[serde(skip)]
    pub input: Input,
    #[serde(skip)]
    pub input_before: Input,
    pub controls: controls::Controls,
    #[serde(skip)]
    pub cameras: Cameras,
    /// How much they want the picture to shake, which never changes play.
    #[serde(skip)]
    pub shake_scale: f32,
    pub aiming: aim::Aiming,
    /// Where they come back after a fall, once they have reached a checkpoint.
    pub respawn_point: Option<RespawnPoint>,
    /// Their own start. The first player's is the scene's.
    pub start: Option<Place>,
    /// What was round that as the level began.
    pub start_footing: Footing,
    /// Where they last stood.
    pub last_floor: Option<Place>,
    /// A checkpoint was made in the leap that they are in.
    pub awaits_landing: bool,
    #[serde(skip)]
    pub display: display::Display,
    #[serde(skip)]
    pub talk: Option<talk::Talk>,
}

impl Player {
    pub fn new(id: PlayerId, cameras: Cameras, is_invulnerable: bool) -> Self {
        Self {
            id,
            body: None,
            pilot: None,
            own_character: None,
            is_invulnerable,
            is_kept_out: false,
            bot_input: None,
            input: Input::default(),
            input_before: Input::default(),
            controls: Default::default(),
            cameras,
            shake_scale: 1.0,
            aiming: Default::default(),
            respawn_point: None,
            start: None,
            start_footing: Footing::default(),
            last_floor: None,
            awaits_landing: false,
            display: Default::default(),
            talk: None,
        }
    }

    /// With no more than it takes to steer their body and their camera.
    pub fn try_copy(&self) -> Option<Self> {
        let (controls, aiming) = (self.controls.clone(), self.aiming.clone());
        Some(Self { body: self.body, controls, aiming, ..Self::new(self.id, self.cameras.try_copy()?, true) })
    }

    pub fn is_bot(&self) -> bool {
        self.bot_input.is_some()
    }

    pub fn start(&self, scene: &Scene) -> Place {
        self.start.unwrap_or(scene.start)
    }

    pub fn team(&self, scene: &Scene) -> Option<String> {
        health::team(scene, self.character()?)
    }

    /// That of a team that is named for one, such as `red`.
    pub fn team_color(&self, scene: &Scene) -> Option<Vec3> {
        let color = Value::Text(self.team(scene)?).as_color()?;
        // A pure colour is hard to read, and leaves a figure no shading.
        let color = display_color(color);
        Some(color.lerp(Vec3::splat(0.85), (0.5 - color.dot(Vec3::new(0.3, 0.6, 0.1)) / 2.0).max(0.2)))
    }

    /// As it is on the screen.
    pub fn color(&self, scene: &Scene) -> Vec3 {
        self.team_color(scene).unwrap_or(self.id.color())
    }

    pub fn body(&self) -> Option<ObjectId> {
        self.body
    }

    pub fn living_body(&self, scene: &Scene) -> Option<ObjectId> {
        self.body.filter(|&id| !scene.has::<Dead>(id))
    }

    /// Their body on foot, also while it rides.
    pub fn character(&self) -> Option<ObjectId> {
        self.pilot.or(self.body)
    }

    /// The helicopter that they are flying.
    pub fn flown(&self, scene: &Scene) -> Option<ObjectId> {
        self.body.filter(|&id| scene.has::<Flight>(id))
    }

    /// The buttons that they let go of in this tick.
    pub fn released(&self) -> Buttons {
        self.input_before.held.difference(self.input.held)
    }

    pub fn is_in_cutscene(&self) -> bool {
        self.cameras.director.is_in_cutscene()
    }

    /// Whether they watch a cutscene other than that of their own conversation.
    pub fn is_watching(&self) -> bool {
        self.is_in_cutscene() && !cutscenes::is_staged(&self.cameras)
    }

    /// The only way to change whose they are, so that the lower layers can tell by [`Possessed`].
    pub fn possess(&mut self, scene: &mut Scene, body: Option<ObjectId>, pilot: Option<ObjectId>) {
        for old in [self.body, self.pilot].into_iter().flatten() {
            scene.take::<Possessed>(old);
        }
        self.body = body;
        self.pilot = pilot;
        let mark = Possessed { player: self.id, vehicle: None, is_invulnerable: self.is_invulnerable };
        if let Some(pilot) = pilot {
            scene.insert(pilot, Possessed { vehicle: body, ..mark });
        }
        if let Some(body) = body {
            scene.insert(body, mark);
        }
    }

    /// Starts afresh with whatever their body now is.
    pub fn take_the_controls(&mut self, scene: &Scene) {
        self.controls.let_go();
        self.aiming = Default::default();
        self.cameras.note_vehicle(self.flown(scene));
    }

    /// Takes the level's settings for their sticks and their mouse.
    pub fn configure(&mut self, scene: &Scene) {
        let properties = &scene.level().controls;
        self.controls.configure(properties);
        let settings = &mut self.cameras.director.settings;
        settings.sideways_scale = self.controls.feel.sideways_scale;
        settings.shake = properties.number("shake").unwrap_or(1.0) * self.shake_scale;
    }
}

/// Brings each player's picture up to date by `dt_s`, or with 0 by any cut that is due.
pub fn step_cameras(
    players: &mut [Player],
    sharing: &mut Sharing,
    scene: &mut Scene,
    physics: &mut Physics,
    dt_s: f32,
) {
    pass_on_news(players, scene);
    players.iter_mut().for_each(|it| talk::direct(it, scene, physics));
    let subjects: Vec<Option<Subject>> =
        players.iter_mut().map(|it| it.cameras.prepare(scene, physics, it.body)).collect();
    // A cutscene that a later player has walked into starts in the same tick for those before.
    for (player, subject) in players.iter_mut().zip(&subjects).take(subjects.len() - 1) {
        subject.inspect(|subject| cutscenes::cue(&mut player.cameras, scene, physics, subject));
    }
    sharing.gather(players, scene, physics, dt_s);
    for (index, subject) in subjects.into_iter().enumerate() {
        pass_on_news(players, scene);
        let player = &mut players[index];
        if let Some(subject) = subject {
            player.cameras.update(scene, physics, subject, player.controls.gun_pitch_radians, dt_s);
        }
        if index == 0 {
            sharing.lead(players, scene, physics, dt_s);
        }
    }
    sharing.merge(players, dt_s);
}

fn pass_on_news(players: &mut [Player], scene: &mut Scene) {
    for player in players {
        player.cameras.note_moves(scene);
        for shake in scene.outbox.shakes.iter().filter(|shake| shake.felt_by.is_none_or(|id| id == player.id)) {
            player.cameras.director.shake(shake.strength, shake.origin);
        }
    }
    scene.moved.clear();
    scene.teleported.clear();
    scene.outbox.shakes.clear();
}
