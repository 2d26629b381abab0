//! Looking through the level's own cameras.

use crate::playing::Playing;
use aeolus_level::{CameraPlan, Level, Problem, fold, suggestion};
use aeolus_sim::{Shot, Sim};
use glam::Vec3;

pub struct LevelCamera {
    pub id: String,
    /// How far along its zone or its rail the player stands.
    pub share: f32,
    /// What the game's own director makes of that. With none, it is seen from its locator.
    directed: Option<Shot>,
}

/// The ends of the longest way across a camera's first zone.
fn zone_axis(level: &Level, plan: &CameraPlan) -> Option<[Vec3; 2]> {
    let [low, high] = level.bounds_of(&level.objects[*plan.zones.first()?])?;
    let half = (high - low) * 0.45;
    let reach = if half.x > half.z { Vec3::X * half.x } else { Vec3::Z * half.z };
    Some([low.midpoint(high) - reach, low.midpoint(high) + reach])
}

impl LevelCamera {
    /// With a warning if there is none.
    pub fn named(id: &str, game: &mut Playing) -> Option<Self> {
        let level = game.level();
        let Some(plan) = level.cameras.iter().find(|plan| fold(&plan.id) == fold(id)) else {
            let meant = suggestion(id, level.cameras.iter().map(|plan| &*plan.id)).unwrap_or(aeolus_level::MAIN_CAMERA);
            game.warn(Problem::warning(&level.name, format!("there is no camera `{id}`; did you mean `{meant}`?")));
            return None;
        };
        let mut level_camera = Self { id: plan.id.clone(), share: 0.5, directed: None };
        level_camera.aim(game.session.sim_mut());
        Some(level_camera)
    }

    fn plan<'a>(&self, level: &'a Level) -> Option<&'a CameraPlan> {
        level.cameras.iter().find(|plan| plan.id == self.id)
    }

    pub fn can_slide(&self, level: &Level) -> bool {
        self.plan(level).is_some_and(|plan| !plan.zones.is_empty() || !plan.rail.is_empty())
    }

    /// Stands the player where this camera would be live.
    pub fn aim(&mut self, sim: &mut Sim) {
        let level = sim.level();
        let Some(plan) = self.plan(&level) else { return };
        let on_rail =
            || Some(plan.rail.get((self.share * plan.rail.len().saturating_sub(1) as f32).round() as usize)?.position);
        let over = zone_axis(&level, plan).map(|[from, to]| from.lerp(to, self.share)).or_else(on_rail);
        let ground = over.and_then(|over| Some(sim.inspect().strike(over + Vec3::Y * 0.5, Vec3::NEG_Y, 100.0)?.1));
        let feet = ground.or(over).or_else(|| (plan.id == aeolus_level::MAIN_CAMERA).then(|| sim.inspect().homes()[0]));
        self.directed = feet.and_then(|feet| sim.look_through(&self.id, feet)).map(|take| take.shot);
    }

    pub fn shot(&self, sim: &Sim) -> Shot {
        let (level, usual) = (sim.level(), sim.inspect().take().shot);
        let from_locator = || {
            let plan = self.plan(&level)?;
            let place_of = |name: &str| sim.find(name).and_then(|id| sim.inspect().thing(id));
            let pose = place_of(&level.objects[plan.object?].name)?.pose;
            let forward = match plan.properties.text("look_at").map(fold).as_deref() {
                Some("none") => pose.rotation * Vec3::Z,
                name => {
                    name.and_then(place_of).map_or(sim.inspect().player().position + Vec3::Y, |it| it.center())
                        - pose.position
                }
            };
            Some(Shot::new(pose.position, forward, Vec3::Y, plan.properties.number("fov").unwrap_or(usual.fov_degrees)))
        };
        self.directed.or_else(from_locator).unwrap_or(usual)
    }
}
