//! What each of the game's events sets off.

use super::Show;
use crate::actors::ActorEvent;
use crate::sound::Request;
use crate::source::{Key, Source, pointing};
use aeolus_core::Pose;
use aeolus_level::{Kind, SoundGroup, WeaponKind, fold};
use aeolus_sim::{Emission, Event, ObjectId, Phase};
use glam::{Quat, Vec3};
use std::sync::Arc;

/// An explosion's particles are drawn for a blast of this radius.
const USUAL_BLAST_M: f32 = 5.0;
/// For how long what has a rate emits when it is played once, and when it is a weapon's.
const ONCE_S: f64 = 1.0;
const PUFF_S: f64 = 0.12;
const DUSTY_LANDING_M_PER_S: f32 = 5.0;
/// Hits come faster than they can be told apart.
const HIT_SOUND_GAP_S: f64 = 0.09;
/// How far ahead and how high a block is held.
const GUARD_M: [f32; 2] = [0.5, 1.3];
const MOST_SCRIPT_LOOPS: usize = 4096;

impl Show {
    pub(super) fn react(&mut self, event: &Event) {
        let id = |body: &String| self.ids.get(body).copied();
        match event {
            Event::Jump { body } => self.act(id(body), Some(ActorEvent::Jump), "jump", 1.0),
            Event::Land { body, speed } => self.land(id(body), *speed),
            Event::Cover { body } => self.act(id(body), None, "cover", 1.0),
            Event::Vault { body } => self.act(id(body), None, "vault", 1.0),
            Event::Climb { body, action: "hang" | "ladder" } => self.act(id(body), None, "grab", 2.0),
            Event::Climb { body, .. } => self.act(id(body), None, "vault", 0.8),
            Event::Splash { position, speed, .. } => self.splash((*position).into(), *speed),
            Event::Swing { body, weapon, .. } => {
                let sound = self.level.weapon(weapon).ok().and_then(|weapon| weapon.look.sound.clone());
                sound.inspect(|sound| self.act(self.ids.get(body).copied(), None, sound, 1.0));
            }
            Event::Dodge { body } => self.act(id(body), None, "vault", 1.0),
            Event::Block { body, attacker } => self.clash([id(body), id(attacker)], "block", 1.0),
            Event::Parry { body, attacker } => self.clash([id(body), id(attacker)], "parry", 1.7),
            Event::Board { body } | Event::Alight { body } => self.act(id(body), None, "door", 1.0),
            Event::Switch { body, .. } => self.act(id(body), None, "switch", 1.0),
            Event::Crash { body, speed } => self.crash(id(body), *speed),
            Event::Fire { body, weapon, position, direction } => {
                self.fire(id(body), weapon, (*position).into(), (*direction).into())
            }
            Event::Impact { weapon, position, normal, .. } => {
                let weapon = self.level.weapon(weapon).ok().filter(|weapon| weapon.kind != WeaponKind::Laser);
                let pose = pointing((*position).into(), (*normal).into());
                self.burst(weapon.as_ref().and_then(|it| it.look.impact.as_deref()), (pose, 1.0), None);
            }
            Event::Explosion { weapon, position, radius } => {
                let weapon = self.level.weapon(weapon).ok();
                let pose = Pose::new((*position).into(), Quat::IDENTITY);
                let scale = (radius / USUAL_BLAST_M).max(0.2);
                self.last_blast = Some((pose.position, self.event_s));
                self.actors.blast(pose.position, *radius);
                self.burst(weapon.as_ref().and_then(|it| it.look.blast.as_deref()), (pose, scale), None);
            }
            Event::Damage { body, amount, attacker, .. } => {
                self.damage(id(body), *amount, attacker.as_ref().and_then(id))
            }
            Event::Death { body, attacker } => self.die(id(body), attacker.as_ref().and_then(id)),
            Event::Particles(emission) => self.apply_emission(emission, false),
            Event::Sound(emission) => self.apply_emission(emission, true),
            Event::Music { name } => self.music.clone_from(name),
            Event::Say { text, sound, is_shown } => self.say(text, sound.as_deref(), *is_shown),
            Event::Line { text, id, .. } => {
                self.mixer.hush();
                self.say(text, Some(id).filter(|id| self.level.sound(id).is_ok()).map(String::as_str), true);
            }
            Event::Won => self.sound("win", None, 1.0),
            Event::Lost => self.sound("lose", None, 1.0),
            _ => {}
        }
    }

    fn say(&mut self, text: &str, sound: Option<&str>, is_shown: bool) {
        let voice =
            self.level.sound_in(&sound.map_or_else(|| aeolus_level::voice_of(text), str::to_owned), &self.language);
        let mut line = voice.map(Arc::unwrap_or_clone).unwrap_or_default();
        let subtitle = Some(text.to_owned()).filter(|it| !it.is_empty()).or(line.subtitle);
        line.group = SoundGroup::Speech;
        line.subtitle = subtitle.filter(|_| is_shown);
        self.mixer.say(Request::new(Arc::new(line), None));
    }

    pub(super) fn sound(&mut self, name: &str, position: Option<Vec3>, volume: f32) {
        if let Ok(sound) = self.level.sound(name) {
            self.mixer.play(Request { volume, ..Request::new(sound, position) }, self.event_s);
        }
    }

    pub(super) fn burst(&mut self, name: Option<&str>, placing: (Pose, f32), follows: Option<Key>) {
        let Some(effect) = name.and_then(|name| self.effects.named(&self.level, name)) else { return };
        if let Some(sound) = effect.sound() {
            self.sound(sound, Some(placing.0.position), 1.0);
        }
        self.emitters.burst(effect, placing, [self.event_s, PUFF_S], follows);
    }

    fn act(&mut self, id: Option<ObjectId>, event: Option<ActorEvent>, sound: &str, volume: f32) {
        let Some(id) = id else { return };
        if let Some(event) = event {
            self.actors.note(id, event);
        }
        self.sound(sound, Some(self.pose_of(id).position), volume);
    }

    fn land(&mut self, id: Option<ObjectId>, speed_m_per_s: f32) {
        self.act(id, Some(ActorEvent::Landing), "land", (speed_m_per_s / 7.0).clamp(0.4, 1.5));
        if let Some(id) = id.filter(|_| speed_m_per_s > DUSTY_LANDING_M_PER_S) {
            self.burst(Some("dust"), (pointing(self.pose_of(id).position + Vec3::Y * 0.1, Vec3::Y), 1.0), None);
        }
    }

    /// The first of the two has stopped the other's blow.
    fn clash(&mut self, fighters: [Option<ObjectId>; 2], sound: &str, scale: f32) {
        let [Some(own), Some(other)] = fighters.map(|id| Some(self.pose_of(id?).position + Vec3::Y * GUARD_M[1]))
        else {
            return;
        };
        self.act(fighters[0], None, sound, 1.0);
        self.burst(Some("clash"), (pointing(own.move_towards(other, GUARD_M[0]), other - own), scale), None);
    }

    fn crash(&mut self, id: Option<ObjectId>, speed_m_per_s: f32) {
        self.act(id, None, "crash", (speed_m_per_s / 12.0).clamp(0.4, 1.3));
        let Some(middle) = id.map(|id| self.pose_of(id).to_world(Vec3::Y)) else { return };
        self.burst(Some("sparks"), (pointing(middle, Vec3::Y), 2.5), None);
    }

    fn fire(&mut self, id: Option<ObjectId>, weapon: &str, position: Vec3, direction: Vec3) {
        let Ok(weapon) = self.level.weapon(weapon) else { return };
        if let Some(id) = id
            && weapon.kind != WeaponKind::Flare
        {
            self.actors.note(id, ActorEvent::Shot { direction, kicks: weapon.kind != WeaponKind::Laser });
        }
        if weapon.kind == WeaponKind::Laser {
            return;
        }
        if let Some(sound) = &weapon.look.sound {
            self.sound(sound, Some(position), 1.0);
        }
        let pose = pointing(position, direction);
        let mut scale = 1.0;
        if let Some(shooter) = id.and_then(|id| self.objects.get_mut(&id)) {
            shooter.muzzle = pose.relative_to(shooter.pose);
            scale = if shooter.blueprint.kind == Kind::Helicopter { 2.0 } else { 1.0 };
        }
        self.burst(weapon.look.flash.as_deref(), (pose, scale), id.map(Key::Muzzle));
    }

    fn damage(&mut self, id: Option<ObjectId>, amount: f32, attacker: Option<ObjectId>) {
        let Some(id) = id else { return };
        self.flashes.insert(id, self.event_s);
        let from = match self.last_blast {
            Some((blast, blast_s)) if blast_s == self.event_s => Some(blast),
            _ => attacker.filter(|&attacker| attacker != id).map(|attacker| self.pose_of(attacker).position),
        };
        self.actors.note(id, ActorEvent::Hit { from });
        let sounds: Vec<_> =
            self.views.iter_mut().filter_map(|view| view.note_damage(id, amount, attacker, from)).collect();
        for sound in sounds {
            if self.hit_sounds_s.get(sound).is_none_or(|&last_s| self.event_s >= last_s + HIT_SOUND_GAP_S) {
                self.hit_sounds_s.insert(sound, self.event_s);
                self.sound(sound, None, 1.0);
            }
        }
    }

    fn die(&mut self, id: Option<ObjectId>, attacker: Option<ObjectId>) {
        let Some((id, tracked)) = id.and_then(|id| Some((id, self.objects.get(&id)?))) else { return };
        if tracked.blueprint.kind == Kind::Character {
            self.act(Some(id), Some(ActorEvent::Death), "death", 1.0);
        } else {
            let (blueprint, origin) = (&tracked.blueprint, tracked.blueprint.position());
            let [low, high] = blueprint.level().bounds_of(blueprint).unwrap_or([origin; 2]);
            let middle = tracked.pose.to_world(blueprint.rotation().inverse() * (low.midpoint(high) - origin));
            let scale = (low.distance(high) / 1.8).clamp(0.5, 4.0);
            self.burst(Some("debris"), (pointing(middle, Vec3::Y), scale * 0.7), None);
            self.burst(Some("dust"), (pointing(middle, Vec3::Y), scale * 2.0), None);
            self.sound("crash", Some(middle), 0.4);
        }
        if let Some(killer) = self.views.iter_mut().find(|view| view.is_attacker(attacker, id)) {
            killer.feedback.kill = 1.0;
            self.sound("kill", None, 1.0);
        }
    }

    fn apply_emission(&mut self, Emission { name, phase, body, position, scale, .. }: &Emission, is_sound: bool) {
        let follows = body.as_ref().and_then(|body| self.ids.get(body).copied());
        let position = position.map(Vec3::from);
        let spot = position.filter(|_| follows.is_none()).unwrap_or_default();
        let position_bits = spot.to_array().map(f32::to_bits);
        let key = Key::Script { is_sound, folded_name: fold(name), follows, position_bits };
        let (name, start_s) = (name.clone(), self.event_s);
        let source = Source { name, is_sound, follows, position, scale: *scale, start_s, media: None };
        let has_room = self.sources.len() < self.objects.len() + MOST_SCRIPT_LOOPS;
        match phase {
            Phase::Play => self.play_once(&source, false),
            Phase::Loop if has_room && (body.is_none() || follows.is_some()) => {
                self.sources.entry(key).or_insert(source).scale = *scale
            }
            _ => _ = self.sources.remove(&key),
        }
    }

    pub(super) fn play_once(&mut self, source: &Source, is_own: bool) {
        let (effect, sound) = self.media_of(source, is_own);
        let pose =
            source.follows.map(|id| self.pose_of(id)).or(source.position.map(|at| Pose::new(at, Quat::IDENTITY)));
        let (key, volume) = (source.follows.map(Key::Object), if source.is_sound { source.scale } else { 1.0 });
        if let Some(sound) = sound.filter(|_| !effect.as_ref().is_some_and(|effect| effect.is_continuous())) {
            let request = Request::new(sound, pose.map(|it| it.position));
            self.mixer.play(Request { key: key.clone(), volume, ..request }, self.event_s);
        }
        if let Some((effect, pose)) = effect.zip(pose) {
            self.emitters.burst(effect, (pose, source.scale), [self.event_s, ONCE_S], key);
        }
    }
}
