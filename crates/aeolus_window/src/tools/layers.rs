//! What each layer shows, as lines and labels.

use super::notes::{mass_fault, mass_text};
use aeolus_level::{BodyKind, Kind, Level};
use aeolus_playtest::Finding;
use aeolus_sim::inspect::{Across, Inspector, Thing, creases};
use aeolus_sim::{Blueprint, CoverHeight, ObjectId};
use glam::{Affine3A, Quat, Vec3};

pub type Rgb = [u8; 3];

pub const STATIC: Rgb = [128, 146, 170];
pub const DYNAMIC: Rgb = [245, 140, 30];
pub const KINEMATIC: Rgb = [70, 185, 110];
pub const UNSOLID: Rgb = [215, 205, 225];
pub const ALARM: Rgb = [255, 125, 115];
const HIGH_COVER: Rgb = [40, 110, 255];
const LEDGE: Rgb = [190, 255, 40];
const PATH: Rgb = [255, 255, 255];
/// About 150 m by 150 m of the navigation mesh are shown.
const MOST_TILES: usize = 256;
/// Off the floor, so that a line is not lost in it.
const LIFT: Vec3 = Vec3::new(0.0, 0.06, 0.0);

/// Something that can be drawn over a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "each is named for what it shows")]
pub enum Layer {
    Bodies,
    Collision,
    Locators,
    Triggers,
    Zones,
    Rails,
    Weights,
    Cover,
    Navigation,
    Findings,
}

/// Lines and a label, which go with an object if they are in its axes.
#[derive(Default)]
pub struct Mark {
    pub object: Option<ObjectId>,
    pub color: Rgb,
    pub lines: Vec<[Vec3; 2]>,
    pub label: Option<(Vec3, String)>,
}

impl Layer {
    /// In the order of their keys.
    pub const ALL: [Self; 10] = {
        use Layer::*;
        [Bodies, Collision, Locators, Triggers, Zones, Rails, Weights, Cover, Navigation, Findings]
    };

    /// With a capital.
    pub fn name(self) -> &'static str {
        ["Bodies", "Collision", "Locators", "Triggers", "Zones", "Rails", "Weights", "Cover", "Navigation", "Findings"]
            [self as usize]
    }

    pub(super) fn color(self) -> Rgb {
        match self {
            Self::Bodies => DYNAMIC,
            Self::Collision => [60, 255, 120],
            Self::Locators => [255, 255, 255],
            Self::Triggers => [255, 225, 50],
            Self::Zones => [200, 120, 255],
            Self::Rails => [255, 90, 200],
            Self::Weights => [255, 170, 120],
            Self::Cover => [30, 230, 255],
            Self::Navigation => [20, 200, 170],
            Self::Findings => ALARM,
        }
    }

    /// Whether a preview starts with it.
    pub(super) fn is_usual(self) -> bool {
        !matches!(self, Self::Collision | Self::Navigation)
    }

    /// Whether it is drawn through walls.
    pub(super) fn is_on_top(self) -> bool {
        matches!(self, Self::Locators | Self::Rails | Self::Findings)
    }

    pub(super) fn marks(self, world: &mut Inspector, level: &Level, findings: &[Finding], focus: Vec3) -> Vec<Mark> {
        let in_world = |color, lines| Mark { color, lines, ..Mark::default() };
        match self {
            Self::Cover => {
                let spans = world.list_cover().spans;
                let fence = |height: CoverHeight, top_m: f32| {
                    let sides = spans.iter().filter(|span| span.height == height).flat_map(|span| {
                        let ([a, b], top) = (span.ends.map(|end| end + span.normal * 0.05 + LIFT), Vec3::Y * top_m);
                        let middle = a.midpoint(b);
                        [[a, b], [a, a + top], [b, b + top], [a + top, b + top], [middle, middle + span.normal * 0.4]]
                    });
                    sides.collect()
                };
                vec![
                    in_world(self.color(), fence(CoverHeight::Low, 0.7)),
                    in_world(HIGH_COVER, fence(CoverHeight::High, 1.5)),
                    in_world(LEDGE, climbs(world)),
                ]
            }
            Self::Navigation => {
                let tiles = world.bake_round(focus, MOST_TILES);
                let edges = || tiles.iter().flat_map(|tile| tile.iter()).flat_map(|polygon| &polygon.edges);
                let lines = |is_wall| {
                    let chosen = edges().filter(|(_, across)| (*across == Across::Wall) == is_wall);
                    chosen.map(|(ends, _)| ends.map(|end| end + LIFT)).collect()
                };
                vec![in_world(self.color(), lines(true)), in_world(self.color().map(|part| part / 2), lines(false))]
            }
            Self::Findings => {
                let pin = |finding: &Finding| {
                    let (foot, head) = (Vec3::from(finding.position), Vec3::from(finding.position) + Vec3::Y * 2.5);
                    let lines = ring(foot + LIFT, 0.7, Quat::IDENTITY).chain([[foot, head]]).collect();
                    Mark { label: Some((head, finding.kind.name().replace('_', " "))), ..in_world(ALARM, lines) }
                };
                findings.iter().filter(|it| it.level == level.name).map(pin).collect()
            }
            Self::Rails => rails(level).chain(world.things().iter().filter_map(|it| self.mark_of(it, world))).collect(),
            _ => world.things().iter().filter_map(|thing| self.mark_of(thing, world)).collect(),
        }
    }

    fn mark_of(self, thing: &Thing, world: &Inspector) -> Option<Mark> {
        let blueprint = &thing.blueprint;
        let middle = thing.pose.rotation.inverse() * (thing.center() - thing.pose.position);
        let (name, kind, mut color) = (blueprint.name.clone(), blueprint.kind, self.color());
        let is_locator = !thing.is_volume
            && !matches!(
                kind,
                Kind::Mesh | Kind::Collision | Kind::Zone | Kind::Atmosphere | Kind::Camera | Kind::Rail | Kind::Path
            );
        let (lines, label) = match self {
            Self::Bodies => {
                color = if mass_fault(thing).is_some() { ALARM } else { [255; 3] };
                (Vec::new(), Some((middle, mass_text(thing.bulk?.0) + if color == ALARM { " ?!" } else { "" })))
            }
            Self::Collision if !thing.is_volume && thing.body != BodyKind::None => (world.outline(thing.id), None),
            Self::Triggers if thing.is_volume => (world.outline(thing.id), Some((middle, name))),
            Self::Zones if matches!(kind, Kind::Zone | Kind::Atmosphere) => (zone(blueprint), Some((middle, name))),
            Self::Rails if kind == Kind::Camera => (frustum(), Some((Vec3::ZERO, name))),
            Self::Locators if is_locator => {
                let tip = Vec3::Z * 0.9;
                let arrow = [[Vec3::ZERO, tip], [tip, Vec3::new(0.15, 0.0, 0.65)], [tip, Vec3::new(-0.15, 0.0, 0.65)]];
                let cross = [Vec3::X, Vec3::Y].map(|axis| [axis * -0.25, axis * 0.25]);
                let lines = arrow.into_iter().chain(cross).map(|line| line.map(|end| end + LIFT));
                (lines.chain(limbs(blueprint)).chain(reaches(blueprint)).collect(), Some((Vec3::ZERO, name)))
            }
            Self::Weights if world.weight(thing.id) != 0.0 => {
                let radius_m = blueprint.properties.number("radius").unwrap_or(0.5);
                let range_m = blueprint.properties.number("range").unwrap_or(20.0);
                let ball = [Quat::IDENTITY, Quat::from_rotation_x(1.57), Quat::from_rotation_z(1.57)]
                    .map(|turn| ring(middle, radius_m, turn));
                let reach = ring(middle, range_m, thing.pose.rotation.inverse()).step_by(2);
                let label = (middle + Vec3::Y * radius_m, format!("weight {}", world.weight(thing.id)));
                (ball.into_iter().flatten().chain(reach).collect(), Some(label))
            }
            _ => return None,
        };
        Some(Mark { object: Some(thing.id), color, lines, label })
    }
}

pub fn body_color(thing: &Thing) -> Option<Rgb> {
    Some(match thing.body {
        _ if thing.is_character => return None,
        _ if thing.blueprint.attached_to.is_some() => DYNAMIC,
        BodyKind::Static => STATIC,
        BodyKind::Dynamic => DYNAMIC,
        BodyKind::Kinematic => KINEMATIC,
        BodyKind::None => UNSOLID,
    })
}

/// Of its meshes, in its own axes.
pub fn triangles_of(blueprint: &Blueprint) -> impl Iterator<Item = [Vec3; 3]> {
    blueprint.parts.iter().flat_map(|part| {
        let (mesh, placement) = (&blueprint.level().meshes[part.mesh], blueprint.relative(part.transform));
        mesh.triangles
            .iter()
            .map(move |corners| corners.map(|it| placement.transform_point3(mesh.positions[it as usize])))
    })
}

/// The edges of the box from -1 to 1.
pub fn cube(placement: Affine3A) -> Vec<[Vec3; 2]> {
    let corner = |bits: u8| {
        placement.transform_point3(Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 })))
    };
    (0..8)
        .flat_map(|bits| [1, 2, 4].into_iter().filter(move |bit| bits & bit == 0).map(move |bit| [bits, bits | bit]))
        .map(|it| it.map(corner))
        .collect()
}

/// Each ledge, with a tick that points out from it, and the way up each ladder.
fn climbs(world: &Inspector) -> Vec<[Vec3; 2]> {
    let ledges = world.list_ledges().into_iter().flatten().flat_map(|ledge| {
        let [a, b] = ledge.ends.map(|end| end + ledge.normal * 0.02 + LIFT / 2.0);
        [[a, b], [a.midpoint(b), a.midpoint(b) + ledge.normal * 0.25]]
    });
    let ladders = world.ladders().into_iter().flat_map(|(ladder, [foot, top])| {
        let [low, high] = ladder.ends.map(|end| end + ladder.normal * 0.15);
        [[foot.unwrap_or(low) + LIFT, low], [low, high], [high, top.unwrap_or(high) + LIFT]]
    });
    ledges.chain(ladders).collect()
}

/// The bones that have been taken for a humanoid's, as it was modelled.
fn limbs(blueprint: &Blueprint) -> Vec<[Vec3; 2]> {
    let Some((rig, roles)) = blueprint.rig.as_ref().and_then(|rig| Some((rig, rig.humanoid.as_ref()?))) else {
        return Vec::new();
    };
    let placement = blueprint.relative(blueprint.transform) * Affine3A::from_quat(roles.turn);
    let at = |joint: usize| placement.transform_point3(rig.rest_matrix(joint).translation.into());
    roles.links().into_iter().map(|(joint, carrier)| [at(joint), at(carrier)]).collect()
}

/// What each attack of its first melee weapon sweeps.
fn reaches(blueprint: &Blueprint) -> Vec<[Vec3; 2]> {
    const PIECES: u8 = 24;
    let carried = blueprint.level().weapons_carried(&blueprint.properties);
    let attacks = carried.iter().find_map(|weapon| weapon.melee.as_ref()).into_iter().flat_map(|moves| &moves.attacks);
    let outline = |attack: &aeolus_level::Attack| {
        let turn = |piece: u8| {
            Quat::from_rotation_y((f32::from(piece) / f32::from(PIECES) - 0.5) * attack.arc_degrees.to_radians())
        };
        let rim = (0..=PIECES).map(|piece| turn(piece) * Vec3::Z * attack.reach_m);
        let corners: Vec<Vec3> = [Vec3::ZERO].into_iter().chain(rim).chain([Vec3::ZERO]).map(|it| it + LIFT).collect();
        corners.windows(2).map(|pair| [pair[0], pair[1]]).collect::<Vec<_>>()
    };
    attacks.flat_map(outline).collect()
}

fn zone(blueprint: &Blueprint) -> Vec<[Vec3; 2]> {
    if blueprint.parts.is_empty() {
        cube(blueprint.relative(blueprint.transform))
    } else {
        creases(triangles_of(blueprint))
    }
}

fn ring(center: Vec3, radius_m: f32, turn: Quat) -> impl Iterator<Item = [Vec3; 2]> {
    let point = move |step: u8| {
        center + turn * Quat::from_rotation_y(f32::from(step) * std::f32::consts::TAU / 48.0) * Vec3::Z * radius_m
    };
    (0..48).map(move |step| [point(step), point(step + 1)])
}

fn frustum() -> Vec<[Vec3; 2]> {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| Vec3::new(0.45 * x, 0.25 * y, 0.7));
    (0..4).flat_map(|it| [[Vec3::ZERO, corners[it]], [corners[it], corners[(it + 1) % 4]]]).collect()
}

/// Cameras' rails, and the paths of patrols and lifts.
fn rails(level: &Level) -> impl Iterator<Item = Mark> {
    let line = |color, points: Vec<Vec3>, name: String| {
        let lines = points.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        Some(Mark { object: None, color, lines, label: Some((*points.get(points.len() / 2)?, name)) })
    };
    let rails = level.cameras.iter().filter(|plan| !plan.rail.is_empty()).filter_map(move |plan| {
        let spline =
            aeolus_core::Spline::through(&plan.rail.iter().map(|station| station.position).collect::<Vec<_>>());
        let points = (0..=128).map(|step| spline.point_at(spline.length_m() * step as f32 / 128.0));
        line(Layer::Rails.color(), points.collect(), format!("Rail {}", plan.id))
    });
    let ids: std::collections::BTreeSet<&String> =
        level.objects.iter().filter(|it| it.kind == Kind::Path).filter_map(|it| it.id.as_ref()).collect();
    let path =
        move |id: &String| line(PATH, level.route(id).iter().map(|it| it + LIFT).collect(), format!("Path {id}"));
    rails.chain(ids.into_iter().filter_map(path))
}
