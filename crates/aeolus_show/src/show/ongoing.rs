//! All that goes on emitting or sounding: locators, scripts' loops, rotors, beams, shots in flight and music.

use super::Show;
use crate::effects::Effect;
use crate::emitters::EmitterRequest;
use crate::sound::Request;
use crate::source::{Key, Source, pointing};
use aeolus_core::{Filter, Flags, Pose};
use aeolus_level::{Sound, SoundGroup, WeaponKind};
use aeolus_sim::{Dashboard, Frame, ObjectFrame, ShotFrame, Sim, TICK_S};
use glam::{Quat, Vec3};
use std::sync::Arc;

/// A rotor raises dust from ground within this far.
const DOWNWASH_M: f32 = 9.0;
/// Under these shares of its health, the player's helicopter smokes and then burns.
const WRECK_SHARES: [(f32, &str); 2] = [(0.4, "smoke"), (0.0, "fire")];

#[derive(Default)]
pub(super) struct Ongoing {
    pub wanted: Vec<EmitterRequest>,
    pub loops: Vec<Request>,
}

impl Show {
    /// A source's effect and sound, with its own object's properties if `is_own`.
    pub(super) fn media_of(&mut self, source: &Source, is_own: bool) -> (Option<Effect>, Option<Arc<Sound>>) {
        let own =
            source.follows.filter(|_| is_own).and_then(|id| self.objects.get(&id)).map(|it| &it.blueprint.properties);
        if source.is_sound {
            let usual = self.level.sound_in(&source.name, &self.language).ok();
            let tuned =
                usual.as_ref().zip(own).map(|(usual, own)| usual.tuned(own)).filter(|it| Some(it) != usual.as_deref());
            return (None, tuned.map(Arc::new).or(usual));
        }
        let effect = match own {
            Some(own) => self.effects.tuned(&self.level, &source.name, own),
            None => self.effects.named(&self.level, &source.name),
        };
        let sound = effect.as_ref().and_then(|effect| self.level.sound(effect.sound()?).ok());
        (effect, sound)
    }

    pub(super) fn ongoing(&mut self, sim: &Sim, frames: &[&Frame], dt_s: f32) -> Ongoing {
        let mut all = Ongoing::default();
        let mut sources = std::mem::take(&mut self.sources);
        sources.iter_mut().for_each(|(key, source)| self.add_source(key, source, dt_s, &mut all));
        self.sources = sources;
        frames[0].shots.iter().for_each(|shot| self.add_shot(shot, &mut all));
        for object in &frames[0].objects {
            self.add_rotor(object, sim, &mut all);
            self.add_wake(object, &mut all);
        }
        for (view, frame) in frames.iter().filter_map(|frame| Some((sim.view(frame.viewer)?, frame))) {
            self.add_danger(frame, &view.dashboard(), &mut all);
        }
        if sim.has_won().is_none()
            && let Some(music) = self.music.as_ref().and_then(|name| self.level.sound(name).ok())
        {
            let mut music = Arc::unwrap_or_clone(music);
            music.group = SoundGroup::Music;
            all.loops.push(Request { key: Some(Key::Music), ..Request::new(Arc::new(music), None) });
        }
        all
    }

    /// The smoke and fire of a player's damaged helicopter, and its missile alarm.
    fn add_danger(&mut self, frame: &Frame, dashboard: &Dashboard, all: &mut Ongoing) {
        let body = frame.player.id;
        if let Some([now, most]) = dashboard.health
            && frame.object(body).is_some_and(|it| it.rotor.is_some())
        {
            let engine = Pose::new(self.pose_of(body).to_world(Vec3::Y * 1.8), Quat::IDENTITY);
            for (_, name) in WRECK_SHARES.into_iter().filter(|(share, _)| now <= share * most) {
                let effect = self.effects.named(&self.level, name);
                self.add_effect(Key::Own(body, name), effect, (engine, 1.5), all);
            }
        }
        self.add_loop(Key::Own(body, "alarm"), dashboard.threat_m.map(|_| "alarm"), None, all);
    }

    fn add_source(&mut self, key: &Key, source: &mut Source, dt_s: f32, all: &mut Ongoing) {
        let tracked = source.follows.and_then(|id| self.objects.get(&id));
        if tracked.is_some_and(|tracked| tracked.look.is_hidden) {
            return;
        }
        let pose = tracked.map(|tracked| tracked.pose).or(source.position.map(|at| Pose::new(at, Quat::IDENTITY)));
        let (effect, sound) =
            source.media.take().unwrap_or_else(|| self.media_of(source, matches!(key, Key::Object(_))));
        if let Some(sound) = sound.clone() {
            let volume = if source.is_sound { source.scale } else { 1.0 };
            let request =
                Request { key: Some(key.clone()), volume, ..Request::new(sound, pose.map(|pose| pose.position)) };
            let period_s = effect.as_ref().filter(|it| !it.is_continuous()).map(|it| f64::from(it.0[0].period_s));
            let bursts_by = |time_s: f64, period_s: f64| ((time_s - source.start_s) / period_s).ceil();
            match period_s {
                None => all.loops.push(request),
                Some(it) if bursts_by(self.now_s, it) > bursts_by(self.now_s - f64::from(dt_s), it) => {
                    self.mixer.play(request, self.now_s)
                }
                Some(_) => {}
            }
        }
        if let Some((effect, pose)) = effect.clone().zip(pose) {
            // What was there when the level began has been burning for a while.
            let is_old = source.start_s <= self.level_start_s && effect.is_continuous();
            let start_s = source.start_s - if is_old { effect.life_s() } else { 0.0 };
            all.wanted.push(EmitterRequest { key: key.clone(), effect, pose, scale: source.scale, start_s });
        }
        source.media = Some((effect, sound));
    }

    pub(super) fn add_effect(&self, key: Key, effect: Option<Effect>, (pose, scale): (Pose, f32), all: &mut Ongoing) {
        let Some(effect) = effect else { return };
        self.add_loop(key.clone(), effect.sound().filter(|_| effect.is_continuous()), Some(pose.position), all);
        all.wanted.push(EmitterRequest { key, effect, pose, scale, start_s: self.now_s - f64::from(TICK_S) });
    }

    fn add_loop(&self, key: Key, name: Option<&str>, position: Option<Vec3>, all: &mut Ongoing) {
        let sound = name.and_then(|name| self.level.sound(name).ok());
        all.loops.extend(sound.map(|sound| Request { key: Some(key), ..Request::new(sound, position) }));
    }

    fn add_shot(&mut self, shot: &ShotFrame, all: &mut Ongoing) {
        let (look, back) = (&shot.weapon.look, shot.from - shot.to);
        if let Some(serial) = shot.serial {
            let effect = look.trail.as_ref().and_then(|name| self.effects.named(&self.level, name));
            let tail = shot.to + back.normalize_or_zero() * if look.shot_model.is_some() { 0.35 } else { 0.0 };
            return self.add_effect(Key::Shot(serial), effect, (pointing(tail, back), 1.0), all);
        }
        let is_on = shot.weapon.kind == WeaponKind::Laser && shot.ended_s.is_some_and(|it| it <= TICK_S * 1.001);
        let Some(shooter) = shot.shooter.filter(|_| is_on && back != Vec3::ZERO) else { return };
        let muzzle = self.muzzle(shooter).unwrap_or(shot.from);
        self.add_loop(Key::Own(shooter, "beam"), look.sound.as_deref(), Some(muzzle), all);
        let ends = [
            (Key::Muzzle(shooter), &look.flash, pointing(muzzle, -back), 0.5),
            (Key::Beam(shooter), &look.impact, pointing(shot.to, back), 1.0),
        ];
        for (key, name, pose, scale) in ends.into_iter().take(1 + usize::from(shot.has_struck)) {
            // The built-in ones take the beam's colour.
            let tint = |name: &str| name.starts_with("laser").then_some(shot.weapon.color);
            let effect = name.as_ref().and_then(|name| self.effects.tinted(&self.level, name, tint(name)));
            self.add_effect(key, effect, (pose, scale), all);
        }
    }

    fn add_rotor(&mut self, object: &ObjectFrame, sim: &Sim, all: &mut Ongoing) {
        let Some(rotor) = object.rotor.filter(|rotor| rotor.speed > 0.0) else { return };
        let position = object.pose.position;
        all.loops.extend(self.level.sound("rotor").ok().map(|sound| Request {
            key: Some(Key::Own(object.id, "rotor")),
            volume: rotor.speed * (0.6 + 0.25 * rotor.load.min(2.0)),
            pitch: (0.3 + 0.7 * rotor.speed) * (0.84 + 0.16 * rotor.load.min(2.5)),
            ..Request::new(sound, Some(position))
        }));
        // From under its own skids.
        let below = position - Vec3::Y * 0.2;
        let ground = sim.query(|world| world.cast_ray(below, Vec3::NEG_Y, DOWNWASH_M, Filter::new(Flags::SOLID)));
        if let Some(ground) = ground.filter(|_| rotor.speed > 0.6 && rotor.load > 0.2) {
            let effect = self.effects.named(&self.level, "rotor_dust");
            let normal = if ground.normal.y > 0.5 { ground.normal } else { Vec3::Y };
            let pose = pointing(ground.point + normal * 0.4, normal);
            self.add_effect(Key::Own(object.id, "dust"), effect, (pose, 1.0), all);
        }
    }
}
