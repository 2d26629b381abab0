//! What a game tells a [`Director`], and what it asks of one. `update.rs` has the rest.

mod blend;
mod cutscene;
mod duel;
mod selector;
mod steering;
mod take;
mod update;

pub use cutscene::CutsceneShot;
pub use steering::Heading;
pub use take::Take;

use crate::carry::Carry;
use crate::clearance::Clearance;
use crate::composition::DesiredView;
use crate::settings::within;
use crate::shake::Shake;
use crate::view::{Horizon, View};
use crate::weights::Weights;
use crate::world::{Radii, WorldQuery};
use crate::{Camera, CameraId, DirectorSettings, Mount, Orbit, Subject};
use aeolus_core::{Filter, Flags, Geometry, Portable, Pose, smooth_step};
use blend::{Blend, MovingView};
use glam::{Quat, Vec2, Vec3};

/// An orbit is never turned so fast that its far end outruns this.
const FASTEST_SWING_M_PER_S: f32 = 24.0;

/// All the cameras of one viewer. An arena game runs one for each player.
///
/// On each step of the game:
///
/// 1. Pass on the player's [`look`](Self::look), and move them by the [`heading`](Self::heading).
/// 2. Call [`update`](Self::update), once bodies have moved. It chooses a camera, runs its rig,
///    frames the targets, blends, keeps clear of geometry and adds shake.
/// 3. Draw what that returns or, between two steps, what [`frame`](Self::frame) does.
#[derive(Debug)]
pub struct Director {
    /// What holds for all its cameras.
    pub settings: DirectorSettings,
    selector: selector::Selector,
    steering: steering::Steering,
    /// The id of the target that the subject has locked on to.
    opponent: Option<u64>,
    duel: Option<duel::Duel>,
    cutscene: cutscene::Cutscene,
    weights: Weights,
    shake: Shake,
    clearance: Clearance,
    live: CameraId,
    blend: Option<Blend>,
    /// What clearance was last asked for.
    motion: MovingView,
    /// As of the last update, and of the one before.
    now: take::Snapshot,
    before: take::Snapshot,
    /// What carried the camera in the last update: the subject's ground, unless it stays in the world.
    ground: Carry,
    /// Where the last updates left the camera on that ground, newest first.
    path: [Vec3; 8],
    request: Request,
    /// Where the orbit should look on the next update.
    facing: Option<Vec3>,
    is_started: bool,
    has_just_cut: bool,
    /// A blend is under way, or the camera is still flying round something to finish one.
    is_arriving: bool,
    is_in_cutscene: bool,
    /// Counts updates, and skips one to make every rig start afresh.
    update: u64,
    time_s: f64,
    last_dt_s: f32,
    cuts: u32,
    forced_cuts: u32,
}

/// What the game has asked of the next update. A later one includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Request {
    None,
    /// Blend to the live camera from the picture as it is.
    Reblend,
    /// The same, with rigs that start afresh.
    NewSubject,
    Cut,
}

impl Default for Director {
    /// With an [`Orbit`] for its main camera.
    fn default() -> Self {
        Self::new(Camera::new(Orbit::default()))
    }
}

impl Director {
    /// A copy to step ahead of the game, as online play does. `None` if one of its rigs has no [`Rig::copy`](crate::Rig::copy).
    pub fn try_clone(&self) -> Option<Self> {
        Some(Self {
            selector: self.selector.try_clone()?,
            cutscene: self.cutscene.clone(),
            weights: self.weights.clone(),
            clearance: self.clearance.clone(),
            ..*self
        })
    }

    /// With `main`, which is live when no other camera is. An orbit starts behind the subject.
    pub fn new(main: Camera) -> Self {
        let view = View::level(Horizon { axes: Quat::IDENTITY, aspect: 16.0 / 9.0 }, Vec3::ZERO, 0.0);
        let now = take::Snapshot {
            view,
            subject: Subject::standing(Vec3::ZERO, 1.8),
            shake: Vec3::ZERO,
            marker: Pose::default(),
        };
        Self {
            settings: DirectorSettings::default(),
            selector: selector::Selector::new(main),
            steering: steering::Steering::new(),
            opponent: None,
            duel: None,
            cutscene: cutscene::Cutscene::default(),
            weights: Weights::new(),
            shake: Shake::default(),
            clearance: Clearance::new(view),
            live: CameraId::MAIN,
            blend: None,
            motion: MovingView::at_rest(DesiredView { view, pivot: Vec3::ZERO, pan_radians: 0.0 }),
            now,
            before: now,
            ground: Carry::STILL,
            path: [Vec3::ZERO; 8],
            request: Request::Cut,
            facing: None,
            is_started: false,
            has_just_cut: false,
            is_arriving: false,
            is_in_cutscene: false,
            update: 0,
            time_s: 0.0,
            last_dt_s: 1.0 / 60.0,
            cuts: 0,
            forced_cuts: 0,
        }
    }

    /// Adds a camera. It is a candidate in its zones, and while it is turned on.
    pub fn add(&mut self, camera: Camera) -> CameraId {
        self.selector.add(camera)
    }

    /// Takes a camera away, blending on from the picture if it was live. The main one stays.
    pub fn remove(&mut self, id: CameraId) -> Option<Camera> {
        self.selector.remove(id)
    }

    /// Puts another camera in the place of one, blending to it if that was live.
    pub fn replace(&mut self, id: CameraId, camera: Camera) {
        if let Some(old) = self.camera_mut(id) {
            *old = camera;
        }
        self.request = self.request.max(if id == self.live { Request::Reblend } else { Request::None });
        if let Some(blend) = &mut self.blend {
            blend.from.take_if(|from| *from == id);
        }
    }

    /// One of its cameras.
    pub fn camera_mut(&mut self, id: CameraId) -> Option<&mut Camera> {
        Some(&mut self.selector.get_mut(id)?.camera)
    }

    /// Makes a camera the newest candidate, wherever the subject is.
    pub fn turn_on(&mut self, id: CameraId) {
        self.selector.turn(id, true);
    }

    /// Undoes [`turn_on`](Self::turn_on). Its zones still count.
    pub fn turn_off(&mut self, id: CameraId) {
        self.selector.turn(id, false);
    }

    /// Whether a camera is turned on.
    pub fn is_on(&self, id: CameraId) -> bool {
        self.selector.get(id).is_some_and(|entry| entry.is_on)
    }

    /// Makes the next update jump, as after a teleport. A very long one is noticed without this.
    pub fn cut(&mut self) {
        self.request = Request::Cut;
    }

    /// Says that the next update's subject is another one, such as a vehicle that was boarded. The
    /// picture blends over if it shows them, and cuts if not.
    pub fn change_subject(&mut self) {
        self.request = self.request.max(Request::NewSubject);
    }

    /// Cuts, with the orbit looking along `direction`, as after a respawn.
    pub fn face(&mut self, direction: Vec3) {
        self.turn_to(direction);
        self.cut();
    }

    /// The same with no cut, for an orbit that is about to be blended to.
    pub fn turn_to(&mut self, direction: Vec3) {
        self.facing = Some(direction);
    }

    /// Plays `shots` in place of any cutscene that is running. They need not show the subject.
    pub fn play(&mut self, shots: impl IntoIterator<Item = CutsceneShot>) {
        self.cutscene.shots.clear();
        self.cutscene.shots.extend(shots);
        self.cutscene.elapsed_s = 0.0;
    }

    /// Ends the cutscene, if one is running, with a cut.
    pub fn skip(&mut self) {
        if self.is_in_cutscene() {
            self.cutscene.shots.clear();
            self.cut();
        }
    }

    /// Whether a cutscene is running, or starts with the next update.
    pub fn is_in_cutscene(&self) -> bool {
        !self.cutscene.shots.is_empty()
    }

    /// Shakes the picture: 1 is an explosion. From an `origin`, it fades with distance from the subject.
    pub fn shake(&mut self, strength: f32, origin: Option<Vec3>) {
        self.shake.add(strength, origin.map_or(0.0, |origin| origin.distance(self.now.subject.feet)));
    }

    /// Gives a target another weight for this viewer alone, or with `None` its own again.
    pub fn set_weight(&mut self, target: u64, weight: Option<f32>) {
        self.weights.set_own(target, weight);
    }

    /// Turns an orbit right by `radians.x` and up by `radians.y`, no faster than is smooth. Other
    /// cameras ignore it. Call it once for each update.
    pub fn look(&mut self, radians: Vec2) {
        if self.is_steered() {
            let change = self.steering.allowed(radians, &self.settings);
            self.steering.turn(change.clamp_length_max(self.fastest_turn_radians(self.last_dt_s)));
        }
    }

    /// The same for a mouse, which outside a blend turns the picture at once, as fast as it likes.
    pub fn look_directly(&mut self, geometry: &dyn Geometry, radians: Vec2) {
        if self.blend.is_some() {
            self.look(radians);
        } else if self.is_steered() && radians != Vec2::ZERO {
            if let Some(view) = self.swung(geometry, self.now.view, radians) {
                self.clearance.take_swing(view);
                self.now.view = view;
            }
            self.steering.turn(self.steering.allowed(radians, &self.settings));
        }
    }

    /// Swings an orbit round to behind the subject.
    pub fn recenter(&mut self) {
        if self.is_steered() {
            self.steering.recenter(self.now.view.horizon.yaw_of(self.now.subject.facing));
            self.steering.hold();
        }
    }

    /// Has an orbit show the subject and the target of this id side by side, until it is given `None`. Give that target a
    /// weight too, so that other cameras frame it and an orbit backs off for it.
    pub fn lock_on(&mut self, target: Option<u64>) {
        self.opponent = target;
    }

    /// Looks over the other shoulder.
    pub fn swap_shoulder(&mut self) {
        self.steering.shoulder = -self.steering.shoulder;
    }

    /// What `move_stick` (x right, y forward) means. Through a cut or a blend it keeps leading the
    /// same way in the world, until it turns by 15 degrees or is released. Call it once for each update.
    pub fn heading(&mut self, move_stick: Vec2) -> Heading {
        let (view, is_steered) = (self.now.view, self.is_steered());
        let sideways_scale = if is_steered { within(self.settings.sideways_scale, 1e-3, 1e3, 1.0) } else { 1.0 };
        let yaw = self.steering.heading(move_stick, self.yaw(), sideways_scale, self.blend.is_none());
        Heading { forward: view.horizon.level_direction(yaw), is_steered }
    }

    /// The level direction in which the picture looks, with any turn since the last update.
    pub fn aim_heading(&self) -> Vec3 {
        self.now.view.horizon.level_direction(self.yaw())
    }

    fn yaw(&self) -> f32 {
        let is_direct = self.is_steered() && self.blend.is_none();
        if is_direct { self.steering.angles.x + self.motion.desired.pan_radians } else { self.now.view.yaw }
    }

    /// The target that aiming should lock softly on to under a camera that the player does not turn:
    /// of the positive ones in sight and within 45 degrees of `facing`, the most squarely faced.
    pub fn soft_lock(&self, geometry: &dyn Geometry, facing: Vec3) -> Option<Vec3> {
        let up = self.now.view.horizon.up();
        let [_, chest] = self.now.subject.landmarks(up);
        let level = |it: Vec3| it.reject_from_normalized(up).normalize_or_zero();
        let score = |pull: &crate::weights::ActiveTarget| {
            let (direction, distance_m) = (pull.position - chest).normalize_and_length();
            let squareness = smooth_step(45_f32.to_radians().portable_cos(), 1.0, level(direction).dot(level(facing)));
            let is_in_sight = || {
                geometry
                    .cast_ray(chest, direction, (distance_m - 2.0 * pull.radius_m).max(0.0), self.filter())
                    .is_none()
            };
            (pull.wanted > 0.0 && squareness > 0.0 && is_in_sight())
                .then(|| (squareness / (20.0 + distance_m), pull.position))
        };
        self.weights.active.iter().filter_map(score).max_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, place)| place)
    }

    /// Whether the live camera is one that the player turns.
    pub fn is_steered(&self) -> bool {
        !self.is_in_cutscene && self.selector.get(self.live).is_some_and(|entry| entry.camera.mount() == Mount::Steered)
    }

    fn collides(&self) -> bool {
        self.selector.get(self.live).is_none_or(|entry| entry.camera.settings.collides)
    }

    fn filter(&self) -> Filter {
        Filter::new(Flags::BLOCKS_CAMERA).ignoring(self.now.subject.body)
    }

    fn world<'a>(&self, geometry: &'a dyn Geometry, ground: &'a Carry) -> WorldQuery<'a> {
        let radii = Radii::for_scale(self.now.subject.scale);
        WorldQuery { geometry, filter: self.filter(), ground, radii, only: None }
    }

    fn fastest_turn_radians(&self, dt_s: f32) -> f32 {
        let radius_m = self.now.view.position.distance(self.motion.desired.pivot);
        (FASTEST_SWING_M_PER_S / radius_m).min((crate::clearance::TURN_DEGREES_PER_S * 0.95).to_radians()) * dt_s
    }

    /// `view` after the mouse has moved. In a blend the turn waits for the next update.
    fn swung(&self, geometry: &dyn Geometry, view: View, radians: Vec2) -> Option<View> {
        let angles = self.steering.allowed(radians, &self.settings).extend(0.0);
        let is_direct = angles != Vec3::ZERO && self.is_steered() && self.blend.is_none();
        is_direct.then(|| self.clearance.swung(view, angles, self.collides(), self.world(geometry, &self.ground)))
    }
}
