//! A wall that stands back from the end of a ramp, a flight of stairs or a kerb, swept in steps of 1 cm.

use crate::player::*;
use crate::stage::*;
use aeolus_character::CoverHeight::{self, High, Low};
use glam::{Quat, Vec2, Vec3};
use rapier3d::prelude::{Pose, SharedShape};

const HALF_WIDTH_M: f32 = 3.0;

/// What leads to the wall's floor. It goes down if `degrees` or `rise_m` is negative.
#[derive(Clone, Copy, Debug)]
enum Approach {
    Ramp { degrees: f32, length_m: f32 },
    Steps { count: u32, rise_m: f32, tread_m: f32 },
}
use Approach::{Ramp, Steps};

impl Approach {
    /// From the side, with the level floors before and after it. It ends at the origin.
    fn outline(self) -> Vec<Vec2> {
        let mut outline = match self {
            Ramp { degrees, length_m } => vec![Vec2::from_angle(degrees.to_radians()) * -length_m, Vec2::ZERO],
            Steps { count, rise_m, tread_m } => (0..count)
                .rev()
                .flat_map(|step| [step + 1, step].map(|level| -Vec2::new(step as f32 * tread_m, level as f32 * rise_m)))
                .collect(),
        };
        outline.insert(0, outline[0].with_x(-9.0));
        outline.push(Vec2::X * 3.0);
        outline
    }

    /// The highest floor under a body at `x`.
    fn height_round(self, x: f32) -> f32 {
        let outline = self.outline();
        let height_at = |x: f32| {
            let piece = outline.windows(2).find(|piece| x < piece[1].x).unwrap();
            piece[0].lerp(piece[1], (x - piece[0].x) / (piece[1].x - piece[0].x)).y
        };
        height_at(x - 0.3).max(height_at(x + 0.3))
    }
}

/// The wall's floor is at height 0, and begins at x = 0.
#[derive(Clone, Copy, Debug)]
struct Scene {
    approach: Approach,
    /// From the player to the wall, less the set-back, or as far as is within reach.
    distance_m: f32,
    height_m: f32,
    thickness_m: f32,
    /// How far the wall goes on under its floor.
    sunk_m: f32,
    view_degrees: f32,
    /// The floor is one surface, with no faces buried in it.
    is_sheet: bool,
}

const PLAIN: Scene = Scene {
    approach: Ramp { degrees: 30.0, length_m: 1.5 },
    distance_m: 2.2,
    height_m: 1.1,
    thickness_m: 0.4,
    sunk_m: 0.0,
    view_degrees: 0.0,
    is_sheet: false,
};

impl Scene {
    /// A slot that is too narrow to stand in is not floor, so over one a wall is measured from the last step.
    fn least_set_back_cm(&self) -> u32 {
        match self.approach {
            Steps { rise_m, .. } if self.height_m >= 0.9 && self.height_m + rise_m < 0.9 => 13,
            _ => 0,
        }
    }

    fn floor(&self, variant: Variant) -> Player {
        let (mut player, outline) = (Player::on(Stage::empty(variant)), self.approach.outline());
        if self.is_sheet {
            let corners = outline.iter().flat_map(|it| [-HALF_WIDTH_M, HALF_WIDTH_M].map(|z| it.extend(z)));
            let quads = (0..outline.len() as u32 - 1).map(|quad| quad * 2);
            let indices = quads.flat_map(|i| [[i, i + 1, i + 2], [i + 1, i + 3, i + 2]]);
            player.fixed(SharedShape::trimesh(corners.collect(), indices.collect()).unwrap(), Pose::IDENTITY);
        } else {
            let bottom = outline[0].y.min(0.0) - 0.3;
            for (from, to) in outline.iter().zip(&outline[1..]).filter(|(from, to)| to.x > from.x) {
                if from.y == to.y {
                    player.block(v(from.x, bottom, -HALF_WIDTH_M), to.extend(HALF_WIDTH_M));
                } else {
                    let [mins, maxs] = [v(0.0, -0.3, -HALF_WIDTH_M), v(from.distance(*to), 0.0, HALF_WIDTH_M)];
                    player.turned_block(mins, maxs, from.extend(0.0), Quat::from_rotation_z((to - from).to_angle()));
                }
            }
        }
        player
    }

    fn build(&self, variant: Variant, set_back_m: f32) -> Player {
        let mut player = self.floor(variant);
        player.block(
            v(set_back_m, -self.sunk_m, -HALF_WIDTH_M),
            v(set_back_m + self.thickness_m, self.height_m, HALF_WIDTH_M),
        );
        let x = (-self.distance_m).max(set_back_m - 2.45);
        player.view = heading(self.view_degrees);
        player.stand_at(v(x, self.approach.height_round(x) + 0.05, 0.0));
        player
    }

    /// What goes wrong with taking cover there, if anything does.
    fn fault(&self, variant: Variant, set_back_m: f32, expected: Option<CoverHeight>) -> Option<&'static str> {
        let mut player = self.build(variant, set_back_m);
        let (offer, listed) = (player.offer(Vec3::ZERO), listed(&mut player, set_back_m));
        let Some(spot) = offer else {
            return if expected.is_some() { Some("missed") } else { listed.map(|_| "listed") };
        };
        if Some(spot.height) != expected {
            return Some("wrong height");
        }
        if spot.normal.x > -0.999 {
            return Some("askew");
        }
        player.step(Vec3::ZERO, |command| command.toggle_cover = true);
        player.push(Vec3::ZERO, 0.6);
        let is_snug = |player: &Player| player.is_hidden() && (player.feet() - spot.feet).x.abs() < 0.03;
        if !is_snug(&player) {
            return Some("not reached");
        }
        let (from, along) = (player.feet(), Vec3::Z * -player.feet().z.signum());
        player.view = Vec3::X;
        for _ in player.ticks(0.4) {
            player.step(along, |_| {});
            if !is_snug(&player) || player.state().is_some_and(|state| state.spot.height != spot.height) {
                return Some("let go");
            }
            if player.is_open(player.feet() + Vec3::Y * player.height(), Vec3::X, 1.0) {
                return Some("head shows");
            }
        }
        if (player.feet() - from).dot(along) < 0.7 {
            return Some("stalled");
        }
        (listed != expected).then_some("not listed")
    }
}

/// The height of the span that the listing has along the whole front of the wall.
fn listed(player: &mut Player, set_back_m: f32) -> Option<CoverHeight> {
    let (stage, frame) = (&player.stage, player.stage.variant.frame);
    let bounds = [frame.translation - 4.0, frame.translation + 4.0];
    let list = player.finder.list(&stage.world, (&stage.settings, &player.rules), bounds, Some(stage.mover.position()));
    let is_the_wall = |span: &&aeolus_character::CoverSpan| {
        let [a, b] = span.ends.map(|end| frame.inverse_transform_point(end));
        (frame.rotation.inverse() * span.normal).x < -0.99
            && (set_back_m - 0.65..set_back_m + 0.02).contains(&a.x)
            && a.y > -0.85
            && a.distance(b) > 2.0 * HALF_WIDTH_M - 0.2
    };
    list.spans.iter().find(is_the_wall).map(|span| span.height)
}

/// Tries each scene at every set-back up to 0.7 m, with the variants in turn.
#[track_caller]
fn sweep(scenes: impl IntoIterator<Item = (Scene, Option<CoverHeight>)>) {
    let (variants, mut report, mut cases, mut faults) = (variants(), String::new(), 0, 0);
    for (scene, expected) in scenes {
        let mut found = std::collections::BTreeMap::<_, Vec<_>>::new();
        for set_back_cm in scene.least_set_back_cm()..=70 {
            cases += 1;
            if let Some(fault) = scene.fault(variants[cases % variants.len()], set_back_cm as f32 / 100.0, expected) {
                found.entry(fault).or_default().push(set_back_cm);
                faults += 1;
            }
        }
        if !found.is_empty() {
            report += &format!("{scene:?}\n    {found:?}\n");
        }
    }
    assert!(faults == 0, "{faults} of {cases} set-backs fail. In centimetres:\n{report}");
}

fn ramps() -> impl Iterator<Item = Approach> {
    let up = [(30.0, 1.5), (10.0, 1.5), (20.0, 4.0), (30.0, 0.4), (45.0, 1.0), (49.0, 2.0)];
    up.into_iter().flat_map(|(degrees, length_m)| [degrees, -degrees].map(|degrees| Ramp { degrees, length_m }))
}

fn steps() -> impl Iterator<Item = Approach> {
    let up =
        [(1, 0.1, 0.0), (1, 0.2, 0.0), (1, 0.35, 0.0), (6, 0.1, 0.15), (4, 0.15, 0.3), (4, 0.18, 0.28), (3, 0.2, 0.45)];
    up.into_iter().flat_map(|(count, rise_m, tread_m)| [rise_m, -rise_m].map(|rise_m| Steps { count, rise_m, tread_m }))
}

#[test]
fn a_wall_is_cover_at_every_set_back_from_a_ramp() {
    sweep(ramps().map(|approach| (Scene { approach, height_m: 1.2, ..PLAIN }, Some(Low))).chain([(PLAIN, Some(Low))]));
}

#[test]
fn a_wall_is_cover_at_every_set_back_from_stairs_or_a_kerb() {
    sweep(steps().map(|approach| (Scene { approach, ..PLAIN }, Some(Low))));
}

#[test]
fn at_the_top_of_a_ramp_height_is_measured_from_the_foot_of_the_wall() {
    let heights = [(0.88, None), (0.91, Some(Low)), (1.78, Some(Low)), (1.81, Some(High))];
    sweep(heights.map(|(height_m, expected)| (Scene { height_m, ..PLAIN }, expected)));
}

#[test]
fn no_approach_makes_cover_of_a_wall_that_is_too_low() {
    sweep(ramps().chain(steps()).map(|approach| (Scene { approach, height_m: 0.5, ..PLAIN }, None)));
}

#[test]
fn a_wall_that_runs_askew_is_followed_through_every_set_back() {
    let (variants, mut faults) = (variants(), Vec::new());
    for (case, (approach, side)) in ramps().chain(steps()).flat_map(|it| [(it, 1.0_f32), (it, -1.0)]).enumerate() {
        // From 0.05 m back at one end to 0.75 m at the other.
        let (mut player, turn) =
            (Scene { approach, ..PLAIN }.floor(variants[case % variants.len()]), Quat::from_rotation_y(0.117));
        player.turned_block(v(0.0, 0.0, -HALF_WIDTH_M), v(0.4, 1.3, HALF_WIDTH_M), Vec3::X * 0.4, turn);
        player.take_cover_from(v(-0.8, approach.height_round(-0.8) + 0.05, -2.4 * side));
        for _ in player.ticks(3.0) {
            player.step(Vec3::Z * side, |_| {});
            if !player.is_hidden() || player.is_open(player.feet() + Vec3::Y * player.height(), Vec3::X, 1.2) {
                faults.push(format!("{approach:?} {side}: in the open at {} {}", player.feet(), player.is_hidden()));
                break;
            }
        }
        if player.is_hidden() && player.feet().z * side < 2.5 {
            faults.push(format!("{approach:?} {side}: stalled at {}", player.feet()));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn random_scenes(count: usize) -> impl Iterator<Item = (Scene, Option<CoverHeight>)> {
    let mut random = fastrand::Rng::with_seed(3);
    (0..count).map(move |_| {
        let mut between = |least: f32, most: f32| ((least + random.f32() * (most - least)) * 100.0).round() / 100.0;
        let sign = if between(0.0, 1.0) < 0.6 { 1.0 } else { -1.0 };
        let approach = match between(0.0, 1.0) {
            ..0.45 => Ramp { degrees: sign * between(5.0, 48.0), length_m: between(0.3, 3.0) },
            ..0.6 => Steps { count: 1, rise_m: sign * between(0.05, 0.39), tread_m: 0.0 },
            _ => Steps {
                count: between(2.0, 7.0) as u32,
                rise_m: sign * between(0.08, 0.25),
                tread_m: between(0.22, 0.5),
            },
        };
        // Clear of the heights at which the step that is stood on decides.
        let (height_m, expected) = match (between(0.0, 1.0) < 0.7, sign > 0.0) {
            (true, true) => (between(0.92, 1.28), Low),
            (true, false) => (between(1.2, 1.75), Low),
            (false, _) => (between(2.35, 3.0), High),
        };
        let scene = Scene {
            approach,
            distance_m: between(0.7, 2.45),
            height_m,
            thickness_m: between(0.03, 0.8),
            sunk_m: between(-1.0, 1.0).max(0.0),
            view_degrees: between(-70.0, 70.0),
            is_sheet: between(0.0, 1.0) < 0.4,
        };
        (scene, Some(expected))
    })
}

#[test]
fn a_wall_is_cover_at_every_set_back_from_a_random_approach() {
    sweep(random_scenes(20));
}
