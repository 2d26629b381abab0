//! What is round the players: the lights, the air, what is in the way, and the floor underfoot.

use super::Show;
use crate::lighting::{Air, AirVolume, Lamp, LampBudget, LampId, LampRequest, ground};
use crate::sight::{Cast, Obstacle, Opening, Outline};
use crate::sound::Request;
use aeolus_core::Pose;
use aeolus_level::{Kind, Light, Rig, linear_color};
use aeolus_sim::{Change, Frame, ObjectFrame, ObjectId, Sim};
use glam::{Quat, Vec3, Vec4};

/// A person's, as a share of their height. It takes in their arms.
const RADIUS_SHARE: f32 = 0.24;
const HELICOPTER_HEIGHT_M: f32 = 3.0;
const HELICOPTER_RADIUS_M: f32 = 2.5;
/// A floor that is drawn this far over or under the feet, such as a rug or a puddle, is the one that is heard.
const ANKLE_M: f32 = 0.35;
const CROUCHED_STEP_VOLUME: f32 = 0.45;
/// The picture's width over its height is not known here, and few screens are wider.
const WIDEST_ASPECT: f32 = 2.4;

impl Show {
    pub(super) fn track_surroundings(&mut self, change: &Change) {
        match *change {
            Change::Spawned { id, ref blueprint, pose } => {
                self.surfaces.add(id, blueprint, pose);
                self.atmospheres.add(id, blueprint);
                self.set_light(id, blueprint.light);
            }
            Change::Removed(id) => {
                self.surfaces.remove(id);
                self.atmospheres.remove(id);
                self.set_light(id, None);
            }
            Change::Relit(id, light) => self.set_light(id, light),
            Change::Restyled(id, look) => self.surfaces.set_hidden(id, look.is_hidden),
            Change::MeshesShown { id, ref meshes, is_shown } => self.surfaces.set_drawn(id, meshes.clone(), is_shown),
            _ => {}
        }
    }

    fn set_light(&mut self, id: ObjectId, light: Option<Light>) {
        match light {
            Some(light) => self.lights.insert(id, light),
            None => self.lights.remove(&id),
        };
    }

    pub(super) fn advance_surroundings(&mut self, sim: &Sim, frames: &[&Frame], dt_s: f32) {
        for object in &frames[0].objects {
            self.surfaces.place(object.id, self.pose_of(object.id), object.scale);
        }
        let objects = &self.objects;
        self.atmospheres.place(|id| objects.get(&id).filter(|it| !it.look.is_hidden).map(|it| it.pose));
        self.figures = frames[0].objects.iter().filter_map(|it| Some((it.id, self.outline_of_figure(it)?))).collect();
        let mut is_cut = false;
        for (index, frame) in frames.iter().enumerate() {
            let (shot, cast) = (frame.camera.take.shot, self.cast_of(frame));
            let cast = Cast { player: cast[0], target: cast[1], figures: &self.figures };
            let water = self.water_color_at(sim, shot.position);
            let view = &mut self.views[index];
            view.sight = self.obstacles.find(sim, &self.surfaces, (shot, WIDEST_ASPECT), &cast);
            let air = self.atmospheres.air_at(&[view.listener.eye, view.listener.head], &self.level.environment);
            let is_new_shot = view.cuts.replace(frame.camera.take.cuts) != Some(frame.camera.take.cuts);
            view.dry_air = if is_new_shot { air } else { view.dry_air.settled(air, dt_s) };
            view.air = water.map_or(view.dry_air, |color| view.dry_air.flooded(color));
            view.listener.is_under_water = water.is_some();
            is_cut |= is_new_shot;
        }
        self.obstacles.fade(dt_s, is_cut);

        let requests = self.lamp_requests();
        let watchers: Vec<Vec3> = self.views.iter().flat_map(|it| [it.listener.eye, it.listener.head]).collect();
        let daylight = self.views.iter().map(|view| view.air.ambient.max_element()).fold(f32::MAX, f32::min);
        self.lamps.advance(requests, &self.surfaces, (&watchers, daylight), (self.now_s, dt_s));
    }

    fn lamp_requests(&self) -> Vec<LampRequest> {
        let of_objects = self.lights.iter().filter(|(_, light)| light.is_on).filter_map(|(&id, &(mut light))| {
            let tracked = self.objects.get(&id).filter(|it| !it.look.is_hidden)?;
            // An object's colour is that of its meshes, if it has any.
            let is_bare = tracked.blueprint.light.is_some() && tracked.blueprint.meshes().is_empty();
            light.color = tracked.look.color.filter(|_| is_bare).map_or(light.color, linear_color);
            let pose = Pose::new(tracked.pose.to_world(light.offset_m), tracked.pose.rotation);
            Some(LampRequest { id: LampId::Object(id), pose, light, is_flash: false })
        });
        let of_emitters = self.emitters().filter_map(|emitter| {
            let (position, light, is_flash) = emitter.light(self.now_s)?;
            let pose = Pose::new(position, Quat::IDENTITY);
            Some(LampRequest { id: LampId::Emitter(emitter.id), pose, light, is_flash })
        });
        of_objects.chain(of_emitters).filter(|it| it.light.strength > 0.0).collect()
    }

    /// Of a character or a helicopter that is drawn.
    fn outline_of_figure(&self, object: &ObjectFrame) -> Option<Outline> {
        let tracked = self.objects.get(&object.id).filter(|it| !it.look.is_hidden)?;
        match tracked.blueprint.kind {
            Kind::Character => {
                let height_m = tracked.blueprint.properties.number("height").unwrap_or(Rig::HERO_HEIGHT_M);
                Some(Outline::standing(tracked.pose.position, height_m * object.stature, RADIUS_SHARE * height_m))
            }
            Kind::Helicopter => {
                Some(Outline::standing(tracked.pose.position, HELICOPTER_HEIGHT_M, HELICOPTER_RADIUS_M))
            }
            _ => None,
        }
    }

    fn outline_of(&self, id: ObjectId) -> Option<Outline> {
        self.figures.iter().find(|(figure, _)| *figure == id).map(|(_, outline)| *outline).or_else(|| {
            let [low, high] = self.surfaces.bounds_of(id)?;
            let radius_m = (high - low).with_y(0.0).max_element() / 2.0;
            Some(Outline::standing(low.midpoint(high).with_y(low.y), high.y - low.y, radius_m.min(HELICOPTER_RADIUS_M)))
        })
    }

    /// The player and their target. A cutscene is framed as its maker wanted it.
    fn cast_of(&self, frame: &Frame) -> [Option<(ObjectId, Outline)>; 2] {
        let ids = [frame.camera.subject, frame.reticle.and_then(|reticle| reticle.target)];
        ids.map(|id| id.filter(|_| !frame.camera.take.is_cutscene).and_then(|id| Some((id, self.outline_of(id)?))))
    }

    pub(super) fn footstep(&mut self, sim: &Sim, id: ObjectId, is_crouched: bool) {
        let feet = self.pose_of(id).position;
        let volume = if is_crouched { CROUCHED_STEP_VOLUME } else { 1.0 };
        if self.wade(sim, feet, volume) {
            return;
        }
        let floors = self.surfaces.crossings(feet + Vec3::Y * ANKLE_M, Vec3::NEG_Y, 2.0 * ANKLE_M);
        let sound = match floors.iter().find(|floor| !sim.belongs_to(floor.object(), id)) {
            Some(floor) => self.level.footstep_on(floor.material(), floor.blueprint().level()),
            None => self.level.sound("footstep").ok(),
        };
        if let Some(sound) = sound {
            self.mixer.play(Request { volume, ..Request::new(sound, Some(feet)) }, self.event_s);
        }
    }

    /// The lights that shine just now, those of emitters too. Suns come first.
    pub fn lamps(&self) -> &[Lamp] {
        &self.lamps.shining
    }

    /// Says how many of those the renderer can afford. It starts as [`LampBudget::HIGH`].
    pub fn set_lamp_budget(&mut self, budget: LampBudget) {
        if std::mem::replace(&mut self.lamps.budget, budget) != budget {
            self.lamps.start_afresh();
        }
    }

    /// The level's atmospheres, each lying over those before it.
    pub fn atmospheres(&self) -> &[AirVolume] {
        &self.atmospheres.placed
    }

    /// What they add up to at a point.
    pub fn air_at(&self, point: Vec3) -> Air {
        self.atmospheres.air_at(&[point], &self.level.environment)
    }

    /// The mean colour of the ground round a point, multiplied by how much ground there is, and then that, from 0 to 1.
    pub fn ground_round(&self, point: Vec3) -> Vec4 {
        ground::albedo_round(&self.surfaces, point)
    }

    /// The characters and helicopters that are drawn.
    pub fn figures(&self) -> &[(ObjectId, Outline)] {
        &self.figures
    }

    /// What is in the way of some camera or was a moment ago, where it opens, and how far that is open, from 0 to 1.
    pub fn obstacles(&self) -> impl Iterator<Item = (Obstacle, Opening, f32)> {
        self.obstacles.all()
    }
}
