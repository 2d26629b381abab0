//! Builds each of the director's cameras from its objects, and keeps it where they are.

use super::{Cameras, chase};
use crate::actors::{controller, middle};
use crate::assets::Blueprint;
use crate::base::extensions::Extensions;
use crate::base::{ObjectId, yaw_toward};
use crate::scene::Scene;
use crate::scene::settings::{Tuned, read_numbers};
use aeolus_camera::{Camera, CameraId, CameraSettings, Ease, Fixed, Follow, LookAt, Orbit, Rail, RailPoint, Zone};
use aeolus_core::{Pose, Triangle};
use aeolus_level::{CameraPlan, Component, Kind, MAIN_CAMERA, Object, Properties, RailStation, fold};
use glam::{Quat, Vec3};

/// Far enough to show one who creeps up before they can strike.
const RIVALS_OVERVIEW_DISTANCE: f32 = 3.0;

pub(super) struct Mounted {
    pub id: String,
    pub object: Option<ObjectId>,
    /// What its rig was built from. The rig keeps running for as long as this is the same.
    build: Build,
    rail_object: Option<ObjectId>,
    /// The object of each of its zones.
    zones: Vec<ObjectId>,
    looks_at: Option<ObjectId>,
    /// Whether its keyframes are a cutscene.
    pub is_keyed: bool,
}

#[derive(Clone, PartialEq)]
enum Build {
    Orbit,
    Follow(Pose),
    Chase(Pose),
    Fixed,
    Rail(Vec<RailStation>),
    /// The name of one of the program's rigs, and what was said of its locator.
    Custom(String, Pose, String),
}

impl Mounted {
    pub fn chase_offset(&self) -> Option<Pose> {
        if let Build::Chase(offset) = self.build { Some(offset) } else { None }
    }
}

impl Build {
    fn camera(&self, extensions: &Extensions, locator: Option<&Object>) -> Camera {
        match self {
            Self::Custom(rig, ..) => extensions.rigs[rig](locator.unwrap_or(&Object::default())),
            Self::Orbit => Camera::new(Orbit::default()),
            Self::Follow(offset) | Self::Chase(offset) => Camera::new(Follow::new(*offset)),
            Self::Fixed => Camera::new(Fixed::at(Vec3::ZERO)),
            Self::Rail(stations) => Camera::new(Rail::new(stations.iter().map(|station| {
                let mut point = RailPoint::from(station.position);
                point.fov_degrees = station.fov_degrees;
                point.distance_m = station.distance_m;
                point
            }))),
        }
    }
}

fn configure(camera: &mut Camera, usual: CameraSettings, properties: &Properties, scale: f32) {
    camera.settings = usual.scaled(scale);
    let settings = &mut camera.settings;
    let [screen_x, screen_y] = &mut settings.screen;
    let fields = [
        ("priority", &mut settings.priority),
        ("blend", &mut settings.blend_s),
        ("fov", &mut settings.fov_degrees),
        ("distance", &mut settings.distance_m),
        ("shoulder", &mut settings.shoulder_m),
        ("lag", &mut settings.lag_s),
        ("height_lag", &mut settings.height_lag_s),
        ("aim_lag", &mut settings.aim_lag_s),
        ("look_ahead", &mut settings.look_ahead_s),
        ("boom", &mut settings.boom_m),
        ("widen", &mut settings.widen_degrees),
        ("screen_x", screen_x),
        ("screen_y", screen_y),
    ];
    read_numbers(properties, fields);
    for (name, zone) in [("dead_zone", &mut settings.dead_zone), ("soft_zone", &mut settings.soft_zone)] {
        *zone = properties.number(name).map_or(*zone, |share| [share; 2]);
    }
    settings.overview = properties.flag("overview") == Some(true);
    settings.overview_distance = properties.number("overview_distance").unwrap_or(settings.overview_distance);
    settings.collides = properties.flag("collide") != Some(false);
    settings.ease = match properties.text("ease") {
        Some("linear") => Ease::Linear,
        Some("in") => Ease::In,
        Some("out") => Ease::Out,
        _ => Ease::Smooth,
    };
    if properties.text("look_at").is_some_and(|name| fold(name) == "none") {
        settings.look_at = LookAt::Rig;
    }
    if let (Some(follow), Some(lag_s)) = (camera.rig_mut::<Follow>(), properties.number("turn_lag")) {
        follow.turn_lag_s = lag_s;
    }
    if let (Some(rail), Some(distance_m)) = (camera.rig_mut::<Rail>(), properties.number("zoom_from")) {
        rail.zoom_from_m = distance_m;
    }
}

fn zone_of(blueprint: &Blueprint) -> Zone {
    if blueprint.parts.is_empty() {
        return Zone::unit_box(blueprint.transform);
    }
    Zone::mesh(blueprint.parts.iter().flat_map(|part| {
        let mesh = &blueprint.level().meshes[part.mesh];
        let corner = move |index: u32| part.transform.transform_point3(mesh.positions[index as usize]);
        mesh.triangles.iter().map(move |corners| Triangle(corners.map(corner)))
    }))
}

/// Builds, changes and takes away the cameras that are stale.
pub(super) fn mount_stale(cameras: &mut Cameras, scene: &Scene) {
    let stale = std::mem::take(&mut cameras.stale);
    let main_plan = scene.level().cameras.first();
    let main_object = main_plan.and_then(|plan| scene.loaded_object(plan.object?));
    for object in stale.iter().flatten().copied().filter(|&object| Some(object) != main_object) {
        let known = cameras.by_object.get(&object).copied();
        if let Some(settings) = scene.settings(object, Component::Camera) {
            mount(cameras, scene, known.filter(|&id| id != CameraId::MAIN), Some(object), settings);
        } else if let Some(id) = known {
            unmount(cameras, id, object);
        }
    }
    if stale.contains(&None) || stale.contains(&main_object) {
        let own = main_object.and_then(|object| scene.settings(object, Component::Camera));
        let settings = own.or(main_plan.map(|plan| plan.properties.clone())).unwrap_or_default();
        mount(cameras, scene, Some(CameraId::MAIN), main_object, settings);
    }
}

fn unmount(cameras: &mut Cameras, id: CameraId, object: ObjectId) {
    cameras.by_object.remove(&object);
    cameras.attached.retain(|&attached| attached != object);
    if cameras.director.remove(id).is_some() {
        cameras.mounted.remove(&id);
        cameras.parts.retain(|&(_, camera)| camera != id);
    }
}

fn mount(
    cameras: &mut Cameras,
    scene: &Scene,
    known: Option<CameraId>,
    object: Option<ObjectId>,
    mut settings: Properties,
) {
    let blueprint = object.and_then(|id| scene.blueprint(id));
    let is_main = known == Some(CameraId::MAIN);
    let plan =
        if is_main { scene.level().cameras.first() } else { blueprint.as_ref().and_then(Blueprint::camera_plan) };
    let place = blueprint.as_ref().filter(|blueprint| plan.is_some() || blueprint.kind == Kind::Camera);
    let locator = place.filter(|place| place.kind == Kind::Camera).map(|place| place.pose());
    let chase = cameras.vehicle.filter(|_| is_main).and_then(|vehicle| chase::offset(scene, vehicle, locator));
    let build = chase.map_or_else(|| build_of(scene, cameras, &settings, place, plan), Build::Chase);
    let name = place.and_then(|place| place.id.clone()).or(object.map(|id| scene.name(id)));
    let name = name.filter(|_| !is_main).unwrap_or(MAIN_CAMERA.to_owned());
    if let Some(tuned) = scene.tunings.get(&Tuned::Camera(name.clone())) {
        settings.overlay(tuned);
    }
    let looks_at = settings.text("look_at").filter(|name| !matches!(&*fold(name), "none" | "player"));
    let plays_once = place.is_some_and(|it| !it.clips.is_empty() && it.properties.flag("loop") != Some(true));
    let mounted = Mounted {
        id: name,
        object,
        rail_object: plan.and_then(|plan| scene.loaded_object(plan.rail_object?)),
        zones: plan.into_iter().flat_map(|plan| &plan.zones).filter_map(|&zone| scene.loaded_object(zone)).collect(),
        looks_at: looks_at.and_then(|name| scene.find(name)).filter(|&id| controller(scene, id).is_none()),
        is_keyed: build == Build::Fixed && !is_main && plays_once,
        build,
    };

    let mut fresh = mounted.build.camera(&cameras.extensions, place.map(|place| &**place));
    let (usual, scale) = (fresh.settings, cameras.scale());
    let usual_zoom_from_m = fresh.rig_mut::<Rail>().map(|rail| rail.zoom_from_m);
    let id = match known {
        Some(id) if cameras.mounted.get(&id).is_some_and(|old| old.build == mounted.build) => id,
        Some(id) => {
            cameras.director.replace(id, fresh);
            id
        }
        None => cameras.director.add(fresh),
    };
    if let Some(camera) = cameras.director.camera_mut(id) {
        if let (Some(rail), Some(usual_m)) = (camera.rig_mut::<Rail>(), usual_zoom_from_m) {
            rail.zoom_from_m = usual_m * scale;
        }
        configure(camera, usual, &settings, scale);
        // It is the counter to a rival who creeps up.
        if is_main && cameras.is_versus {
            camera.settings.overview |= settings.flag("overview").is_none();
            camera.settings.overview_distance =
                settings.number("overview_distance").unwrap_or(RIVALS_OVERVIEW_DISTANCE);
        }
        if chase.is_some() {
            chase::adapt(camera, &settings);
        }
        camera.zones = mounted.zones.iter().filter_map(|&zone| Some(zone_of(&scene.blueprint(zone)?))).collect();
    }
    cameras.by_object.extend(object.map(|object| (object, id)));
    cameras.attached.extend(object.filter(|_| known.is_none() && place.is_none()));
    if known.is_some() {
        cameras.parts.retain(|&(_, camera)| camera != id);
    }
    let parts = [place.and(object), mounted.rail_object, mounted.looks_at].into_iter().flatten();
    cameras.parts.extend(parts.chain(mounted.zones.iter().copied()).map(|part| (part, id)));
    cameras.disturbed.insert(id);
    cameras.mounted.insert(id, mounted);
}

/// `place` is the camera's own locator, if it has one.
fn build_of(
    scene: &Scene,
    cameras: &Cameras,
    settings: &Properties,
    place: Option<&Blueprint>,
    plan: Option<&CameraPlan>,
) -> Build {
    let rail = plan.map(|plan| &plan.rail).filter(|rail| !rail.is_empty());
    match settings.text("rig") {
        Some(rig) if cameras.extensions.rigs.contains_key(rig) => {
            let properties = place.iter().flat_map(|it| it.properties.iter());
            let said = properties.map(|(name, value)| format!("{name}={value};")).collect();
            Build::Custom(rig.to_owned(), place.map(Blueprint::pose).unwrap_or_default(), said)
        }
        Some("rail") if let Some(rail) = rail => Build::Rail(rail.clone()),
        Some("follow") => {
            let start = scene.level().find(Kind::Character, "Player");
            let start = start.map_or(scene.start.noted, |start| Pose::new(start.position(), start.rotation()));
            let start = Pose::new(start.position, yaw_toward(start.rotation * Vec3::Z));
            let offset = place.map(|place| place.pose().relative_to(start)).filter(|it| it.position.length() > 0.3);
            let distance_m =
                settings.number("distance").unwrap_or(CameraSettings::default().distance_m * cameras.scale());
            let usual =
                Pose::new(Vec3::new(0.0, 1.5 * cameras.scale() + distance_m / 4.0, -distance_m), Quat::IDENTITY);
            Build::Follow(offset.unwrap_or(usual))
        }
        rig if rig == Some("orbit") || place.is_none() => Build::Orbit,
        _ => Build::Fixed,
    }
}

/// Takes the cameras along with their parts.
pub(super) fn move_disturbed(cameras: &mut Cameras, scene: &Scene) {
    let frame_of = |id: ObjectId| scene.exists(id).then(|| scene.displacement(id).unwrap_or_default());
    while let Some(id) = cameras.disturbed.pop_first() {
        let (Some(mounted), Some(camera)) = (cameras.mounted.get(&id), cameras.director.camera_mut(id)) else {
            continue;
        };
        for (zone, &object) in camera.zones.iter_mut().zip(&mounted.zones) {
            match frame_of(object) {
                Some(frame) => zone.frame = frame,
                None => *zone = Zone::mesh([]),
            }
        }
        if let (Some(fixed), Some(object)) = (camera.rig_mut::<Fixed>(), mounted.object.filter(|&it| scene.exists(it)))
        {
            fixed.pose = scene.pose(object);
        }
        if let (Some(rail), Some(frame)) = (camera.rig_mut::<Rail>(), mounted.rail_object.and_then(frame_of)) {
            rail.frame = frame;
        }
        if let Some(object) = mounted.looks_at {
            camera.settings.look_at = middle(scene, object).map_or(LookAt::Subject, |it| LookAt::Point(it.into()));
        }
    }
}
