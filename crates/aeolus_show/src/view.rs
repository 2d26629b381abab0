//! All of the show that is one player's.

use crate::feedback::Feedback;
use crate::lighting::Air;
use crate::rumble::Rumble;
use crate::sight::Sight;
use crate::sound::Listener;
use aeolus_sim::{Event, Frame, ObjectId, PlayerId, Sim, TICK_S};
use glam::{Vec2, Vec3};

/// What one player alone sees, hears and feels.
pub struct View {
    pub(crate) player: PlayerId,
    /// What they controlled in the last frame, and where that was.
    body: Option<ObjectId>,
    position: Vec3,
    pub(crate) listener: Listener,
    pub(crate) feedback: Feedback,
    pub(crate) rumble: Rumble,
    pub(crate) sight: Sight,
    pub(crate) air: Air,
    /// The same, were there no water.
    pub(crate) dry_air: Air,
    /// How many cuts their camera had made by the last frame.
    pub(crate) cuts: Option<u32>,
}

impl View {
    pub(crate) fn new(player: PlayerId) -> Self {
        Self {
            player,
            body: None,
            position: Vec3::ZERO,
            listener: Listener::default(),
            feedback: Feedback::default(),
            rumble: Rumble::default(),
            sight: Sight::default(),
            air: Air::default(),
            dry_air: Air::default(),
            cuts: None,
        }
    }

    pub(crate) fn start_afresh(&mut self) {
        self.feedback = Feedback::default();
        self.cuts = None;
    }

    /// What their camera must show.
    pub fn sight(&self) -> &Sight {
        &self.sight
    }

    /// The air that they look through and listen in.
    pub fn air(&self) -> &Air {
        &self.air
    }

    /// Hits given and taken.
    pub fn feedback(&self) -> &Feedback {
        &self.feedback
    }

    /// How hard their gamepad's strong motor and weak motor run, from 0 to 1.
    pub fn rumble(&self) -> Vec2 {
        self.rumble.levels()
    }

    pub(crate) fn feel(&mut self, sim: &Sim, events: &[Event]) {
        let Some(body) = sim.view(self.player).and_then(|view| view.body()) else { return };
        events.iter().for_each(|event| self.rumble.feel(event, sim, body, self.position));
    }

    pub(crate) fn is_attacker(&self, attacker: Option<ObjectId>, victim: ObjectId) -> bool {
        attacker.is_some() && attacker == self.body && self.body != Some(victim)
    }

    /// Returns the sound that tells the player, if they dealt the damage or took it.
    pub(crate) fn note_damage(
        &mut self,
        victim: ObjectId,
        amount: f32,
        attacker: Option<ObjectId>,
        from: Option<Vec3>,
    ) -> Option<&'static str> {
        if self.body == Some(victim) {
            self.feedback.note_hurt(amount, from);
            Some("hurt")
        } else if self.is_attacker(attacker, victim) {
            self.feedback.hit = 1.0;
            Some("hit")
        } else {
            None
        }
    }

    pub(crate) fn advance(&mut self, frame: &Frame, dt_s: f32) {
        let (shot, player) = (frame.camera.take.shot, frame.player);
        let head = if frame.camera.take.is_cutscene { shot.position } else { player.position + Vec3::Y };
        self.body = Some(player.id);
        self.position = player.position;
        let carried_m = frame.camera.take.subject.carried_m * dt_s / TICK_S;
        self.listener = Listener {
            eye: shot.position,
            forward: shot.forward,
            right: shot.forward.cross(shot.up),
            head,
            carried_m,
            ..self.listener
        };
        self.feedback.attacks.iter_mut().for_each(|(from, _)| *from += carried_m);
        self.feedback.fade(dt_s.min(0.1));
        self.rumble.advance(frame.object(player.id).and_then(|body| body.rotor), dt_s);
    }
}

/// From the nearest camera.
pub(crate) fn distance_m(views: &[View], point: Vec3) -> f32 {
    views.iter().map(|view| view.listener.eye.distance(point)).fold(f32::MAX, f32::min)
}
