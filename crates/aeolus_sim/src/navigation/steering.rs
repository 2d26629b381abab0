//! Steers each character along its path, round the others, and out of their way.

use super::Navigation;
use super::avoidance::{BERTH_M, Neighbors};
use super::frame::Frame;
use super::link::{Climber, Link};
use super::passing::{self, Party};
use super::path_following::{CHECK_TICKS, CORNER_M, PathFollower, Progress, set_out};
use super::search::{Path, find_path_for};
use super::tiles::{NavMesh, Tiles};
use super::traversal::{Outcome, QUEUE_M, Traversal};
use crate::actors::character::Character;
use crate::actors::{Dead, Possessed, feet, ground};
use crate::base::{ObjectId, TICK_S};
use crate::physics::Physics;
use crate::scene::Scene;
use aeolus_character::MovementCommand;
use glam::Vec3;
use std::collections::VecDeque;

/// One who is held up this near the end has arrived: someone may be standing on it.
const CROWDED_M: f32 = 1.3;
const MOST_SETBACKS: u8 = 12;
/// One who gives way in a jam backs off by this much, and waits for a time between these.
const BACK_OFF_M: f32 = 1.8;
const BACK_OFF_TICKS: std::ops::Range<u64> = 60..200;
const DODGE_TICKS: u64 = 4;
/// One who lets another by goes on after this long, wherever that one is.
const LONGEST_WAIT_TICKS: u64 = 1200;

/// The other followers who are on their way: those before this one, and those after.
struct Others<'a, 'b>([&'a [(&'b ObjectId, &'b mut PathFollower)]; 2]);

impl Others<'_, '_> {
    fn get(&self, id: ObjectId) -> Option<&PathFollower> {
        self.0.iter().find_map(|side| Some(&*side[side.binary_search_by_key(&id, |(id, _)| **id).ok()?].1))
    }

    /// Whom each of those who are backing off gives way to, and where it will wait.
    fn yielding(&self) -> impl Iterator<Item = (ObjectId, Vec3)> {
        self.0.iter().flat_map(|side| side.iter()).filter_map(|(_, it)| Some((it.yields_to?.0, *it.corners.back()?)))
    }
}

/// One who stands in a `walker`'s way, and is to step aside along `corners` and then go back.
struct Bystander {
    id: ObjectId,
    walker: ObjectId,
    frame: Frame,
    corners: VecDeque<Vec3>,
    speed_m_per_s: f32,
}

/// One follower, in one tick.
struct Walker<'a, 'b> {
    id: ObjectId,
    feet: Vec3,
    radius_m: f32,
    follower: &'a mut PathFollower,
    others: Others<'a, 'b>,
    mesh: NavMesh<'a>,
    neighbors: &'a mut Neighbors,
    /// All who are taking links, and those who start to in this tick.
    traversals: &'a mut Vec<(ObjectId, Traversal)>,
}

/// Tells each follower's mover what to do in this tick.
pub fn step_all(scene: &mut Scene, physics: &Physics, Navigation { tiles, neighbors, .. }: &mut Navigation) {
    let mut traversals = take_links(scene, physics, tiles);
    let under_way = traversals.len();
    let mut query =
        scene.entities.query::<hecs::Without<hecs::With<(&ObjectId, &mut PathFollower), &Character>, &Traversal>>();
    let mut moving: Vec<_> = query.iter().filter(|(_, follower)| follower.progress == Progress::Moving).collect();
    moving.sort_unstable_by_key(|(id, _)| id.order);
    let mut bystanders = Vec::new();
    for index in 0..moving.len() {
        let (earlier, [(id, follower), later @ ..]) = moving.split_at_mut(index) else { continue };
        let (id, frame) = (**id, Frame::under(scene, physics, **id));
        let Some(character) = scene.get::<Character>(id) else { continue };
        let (feet, radius_m) = (frame.to_local(character.mover.position()), character.settings.mover.radius_m);
        drop(character);
        let (mesh, others) = (NavMesh { scene, physics, frame, tiles }, Others([earlier, later]));
        bystanders.extend(
            Walker { id, feet, radius_m, follower, others, mesh, neighbors, traversals: &mut traversals }.step(),
        );
    }
    drop(query);
    for (id, traversal) in traversals.drain(under_way..) {
        scene.insert(id, traversal);
    }
    for Bystander { id, walker, frame, corners, speed_m_per_s } in bystanders {
        let (post, until) = (ground::place_of(scene, physics, id), scene.tick + LONGEST_WAIT_TICKS);
        set_out(scene, id, post, speed_m_per_s, (frame, Path { corners, is_whole: true, ..Path::default() }), None);
        if let Some(follower) = scene.get_mut::<PathFollower>(id) {
            follower.yields_to = Some((walker, until));
        }
    }
}

/// Does the same for those who are taking links, and returns them.
fn take_links(scene: &mut Scene, physics: &Physics, tiles: &mut Tiles) -> Vec<(ObjectId, Traversal)> {
    let ids = scene.all::<Traversal>();
    let mut all: Vec<Traversal> = ids.iter().filter_map(|&id| Some(*scene.get::<Traversal>(id)?)).collect();
    for (index, &id) in ids.iter().enumerate() {
        let (mut own, frame) = (all[index], Frame::of(scene, all[index].carrier));
        let is_wanted = |it: &PathFollower| it.link.is_some_and(|link| link.is_like(&own.link));
        let goes_on = !scene.teleported.contains(&id)
            && (own.is_committed() || scene.get::<PathFollower>(id).is_some_and(|it| is_wanted(&it)));
        let mesh = NavMesh { scene, physics, frame, tiles };
        let outcome = scene.get::<Character>(id).filter(|_| goes_on).map(|it| own.step(&mesh, &it, &all));
        all[index] = own;
        if let Some(Outcome::Goes(mut command)) = outcome {
            command.stick = frame.direction_to_world(command.stick);
            command.walk.velocity = frame.direction_to_world(command.walk.velocity);
            if let Some((character, traversal)) = scene.query::<(&mut Character, &mut Traversal)>(id) {
                character.takeover.get_or_insert(command);
                *traversal = own;
            }
            continue;
        } else if matches!(outcome, Some(Outcome::Failed)) {
            tiles.links.shun(own.link, scene.tick);
        }
        scene.take::<Traversal>(id);
        if let Some(follower) = scene.get_mut::<PathFollower>(id).filter(|_| goes_on) {
            follower.is_stale = true;
        }
    }
    ids.into_iter().zip(all).filter(|&(id, _)| scene.has::<Traversal>(id)).collect()
}

impl Walker<'_, '_> {
    fn step(&mut self) -> Option<Bystander> {
        let (scene, frame) = (self.mesh.scene, self.mesh.frame);
        if frame.carrier != self.follower.carrier {
            let old = Frame::of(scene, std::mem::replace(&mut self.follower.carrier, frame.carrier));
            self.follower.cover = self.follower.cover.map(|spot| frame.spot_to_local(old.spot_to_world(spot)));
            self.find_path_again(None);
        } else if self.follower.is_stale {
            self.find_path_again(None);
        }
        if let Some((place, until)) = self.follower.lay_by {
            let offset = (place - self.feet).with_y(0.0);
            self.walk(if offset.length() > CORNER_M {
                offset.normalize() * self.follower.speed_m_per_s
            } else {
                Vec3::ZERO
            });
            if scene.tick >= until {
                self.find_path_again(None);
            }
        } else if let Some((other, until)) = self.follower.yields_to {
            self.back_off(other, until);
        } else if let Some(link) = self.link_at_hand() {
            self.queue_for(link);
        } else if let Some(leg) = self.follower.next_leg(self.feet, self.radius_m) {
            return self.go_along(leg);
        } else {
            self.arrive();
        }
        None
    }

    fn walk(&self, velocity: Vec3) {
        if let Ok(mut character) = self.mesh.scene.entities.get::<&mut Character>(self.id.entity) {
            character.walk(self.mesh.frame.direction_to_world(velocity));
            // It climbs only by a link, and not by brushing against a ladder. Water it gets out of anywhere.
            character.command.lets_go =
                character.movement.swim_state().is_none() && character.movement.climb_state().is_none();
        }
    }

    fn link_at_hand(&self) -> Option<Link> {
        self.follower
            .link
            .filter(|link| self.follower.corners.len() <= 2 && (link.start - self.feet).with_y(0.0).length() < QUEUE_M)
    }

    /// Goes up to a link if nobody is there or nearer, and else waits.
    fn queue_for(&mut self, link: Link) {
        let own_m = self.feet.distance(link.start);
        let is_before = |(id, other): &(&ObjectId, &mut PathFollower)| {
            let is_waiting = other.corners.len() <= 2 && other.yields_to.is_none() && other.lay_by.is_none();
            is_waiting
                && other.link.is_some_and(|it| it.is_like(&link))
                && self.feet_of(**id).distance(link.start) < own_m
        };
        let is_taken = self.traversals.iter().any(|(_, it)| it.bars_the_start_of(&link));
        if !is_taken && !self.others.0.iter().flat_map(|side| side.iter()).any(is_before) {
            self.traversals.push((self.id, Traversal::new(link, self.follower.carrier, self.follower.speed_m_per_s)));
            if let Ok(mut character) = self.mesh.scene.entities.get::<&mut Character>(self.id.entity) {
                let way = (link.start - self.feet).with_y(0.0).clamp_length_max(self.follower.speed_m_per_s * TICK_S);
                let mut command = MovementCommand::default();
                command.walk.velocity = self.mesh.frame.direction_to_world(way) / TICK_S;
                character.takeover.get_or_insert(command);
            }
        }
        self.walk(Vec3::ZERO);
        self.follower.checked_m = f32::MAX;
    }

    fn is_dodge_due(&self) -> bool {
        (self.mesh.scene.tick + self.id.order).is_multiple_of(DODGE_TICKS)
    }

    fn feet_of(&self, id: ObjectId) -> Vec3 {
        self.mesh.frame.to_local(feet(self.mesh.scene, id))
    }

    fn go_along(&mut self, leg: Vec3) -> Option<Bystander> {
        let (ahead, speed_m_per_s) = (leg.normalize(), self.follower.speed_m_per_s);
        let is_last_leg = self.follower.corners.len() == 2;
        let pace_m_per_s = if is_last_leg { speed_m_per_s.min(leg.length() / (3.0 * TICK_S)) } else { speed_m_per_s };
        self.walk((ahead + self.follower.dodge).normalize_or(ahead) * pace_m_per_s);
        let is_first_check = self.follower.checked_m == f32::MAX;
        match self.follower.check_progress(self.feet, self.mesh.scene.tick) {
            Some(true) => self.follower.setbacks = self.follower.setbacks.saturating_sub(u8::from(!is_first_check)),
            Some(false) => return self.deal_with_hold_up(ahead),
            None if self.is_dodge_due() => {
                self.follower.dodge = self.neighbors.dodge(&mut self.mesh, self.id, self.feet, leg);
                for (other, _) in self.in_front(ahead) {
                    self.give_way(other);
                }
            }
            None => {}
        }
        None
    }

    fn in_front(&mut self, ahead: Vec3) -> Vec<(ObjectId, Vec3)> {
        let near = self.neighbors.of(&self.mesh, self.id, self.feet);
        near.filter(|(_, offset)| offset.dot(ahead) > 0.7 * offset.length()).collect()
    }

    fn deal_with_hold_up(&mut self, ahead: Vec3) -> Option<Bystander> {
        let (left_m, others) = (self.follower.checked_m, &self.others);
        let is_backing_off =
            |(other, _)| others.get(other).is_some_and(|it| it.yields_to.is_some() && it.corners.len() > 1);
        if self.neighbors.of(&self.mesh, self.id, self.feet).any(is_backing_off) {
            return None;
        }
        // It is at the back of a queue.
        if self.follower.link.is_some_and(|link| self.traversals.iter().any(|(_, it)| it.link.is_like(&link)))
            && left_m < 3.0 * QUEUE_M
        {
            return None;
        }
        if left_m < CROWDED_M || self.follower.setbacks >= MOST_SETBACKS {
            self.follower.is_whole &= left_m < CROWDED_M;
            self.arrive();
            return None;
        }
        let is_in_the_way = |(_, offset): &(ObjectId, Vec3)| offset.dot(ahead) > 0.0 && offset.length() < BERTH_M;
        let touching: Vec<_> = self.neighbors.of(&self.mesh, self.id, self.feet).filter(is_in_the_way).collect();
        let bystander = touching.into_iter().find_map(|(other, _)| self.ask_aside(other));
        if bystander.is_none() {
            self.try_again(ahead);
        }
        bystander
    }

    fn party(&self, id: ObjectId, way: Vec<Vec3>) -> Party {
        let radius_m = self.mesh.scene.get::<Character>(id).map_or(0.0, |it| it.settings.mover.radius_m);
        Party {
            id,
            way,
            radius_m,
            is_walking: self.others.get(id).is_some() || id == self.id,
            has_right_of_way: self.others.yielding().any(|(leader, _)| leader == id),
        }
    }

    fn taken_places(&self) -> Vec<Vec3> {
        self.others.yielding().map(|(_, place)| place).collect()
    }

    /// Starts to back off, if `other` is coming the other way, they cannot pass, and it is this one's turn.
    fn give_way(&mut self, other: ObjectId) -> Option<()> {
        // One who has been held up is in a crowd, which only chance will sort out.
        let is_free = self.follower.yields_to.is_none() && self.follower.setbacks == 0;
        let ahead = self.others.get(other).filter(|it| it.lay_by.is_none() && is_free)?;
        let there = self.feet_of(other);
        if (*ahead.corners.get(1)? - there).dot(self.feet - there) <= 0.0 {
            return None;
        }
        // One who backs off takes those behind along.
        let leader = ahead.yields_to.map_or(other, |(leader, _)| leader);
        let coming =
            self.others.get(leader).filter(|it| it.carrier == self.follower.carrier && it.yields_to.is_none())?;
        let coming = self.party(leader, coming.way_from(self.feet_of(leader)));
        let (own, taken) = (self.party(self.id, self.follower.way_from(self.feet)), self.taken_places());
        self.follower.corners = passing::way_back(&mut self.mesh, &own, there, &coming, &taken)?;
        self.follower.yields_to = Some((leader, self.mesh.scene.tick + LONGEST_WAIT_TICKS));
        self.follower.checked_m = f32::MAX;
        Some(())
    }

    /// An enemy who stands idle, such as a sentry in a doorway, makes way. Anyone else may be meant to block it.
    fn ask_aside(&mut self, id: ObjectId) -> Option<Bystander> {
        let scene = self.mesh.scene;
        let is_enemy = scene.blueprint(id)?.properties.get("sight").is_some() && !scene.has::<Possessed>(id);
        let is_idle =
            |it: &Character| it.command.walk.velocity == Vec3::ZERO && it.aim.is_none() && it.posture().is_none();
        if !is_enemy
            || scene.has::<Dead>(id)
            || self.others.get(id).is_some()
            || !is_idle(&*scene.get::<Character>(id)?)
        {
            return None;
        }
        let coming = Party { has_right_of_way: true, ..self.party(self.id, self.follower.way_from(self.feet)) };
        let (standing, taken) = (self.party(id, vec![self.feet_of(id), self.feet]), self.taken_places());
        let corners = passing::way_back(&mut self.mesh, &standing, self.feet, &coming, &taken)?;
        let speed_m_per_s = self.follower.speed_m_per_s;
        Some(Bystander { id, walker: self.id, frame: self.mesh.frame, corners, speed_m_per_s })
    }

    fn back_off(&mut self, other: ObjectId, until: u64) {
        let (leg, tick) = (self.follower.next_leg(self.feet, self.radius_m), self.mesh.scene.tick);
        self.walk(leg.map_or(Vec3::ZERO, |leg| leg.normalize() * self.follower.speed_m_per_s));
        let is_stuck = leg.is_some() && self.follower.check_progress(self.feet, tick) == Some(false);
        let is_coming = |it: &PathFollower| passing::is_yet_to_pass(&it.way_from(self.feet_of(other)), self.feet);
        let has_passed = || !self.others.get(other).is_some_and(|it| it.yields_to.is_none() && is_coming(it));
        if is_stuck || tick >= until || (self.is_dodge_due() && has_passed()) {
            self.follower.setbacks += u8::from(is_stuck);
            self.find_path_again(None);
        }
    }

    /// A jam clears as some of those in it, by chance, back off for a while. Anything else is stepped round.
    fn try_again(&mut self, ahead: Vec3) {
        let is_jammed = self.follower.setbacks > 0 && self.neighbors.is_jammed(&self.mesh, self.id, self.feet);
        let (tick, feet) = (self.mesh.scene.tick, self.feet);
        let mut luck = fastrand::Rng::with_seed(tick << 20 ^ self.id.order);
        let side = ahead.cross(Vec3::Y) * if luck.bool() { 0.7 } else { -0.7 };
        let gives_way = is_jammed && luck.bool();
        let wanted = if gives_way { feet + 2.0 * side - ahead * BACK_OFF_M } else { feet + side - ahead * 0.3 };
        let aside = self.mesh.locate(wanted, 1.4).map(|found| found.point);
        self.follower.setbacks += 1;
        self.follower.lay_by = aside.filter(|_| gives_way).map(|place| (place, tick + luck.u64(BACK_OFF_TICKS)));
        if self.follower.lay_by.is_none() {
            let has_failed_before = self.follower.setbacks > 1;
            self.find_path_again(aside.filter(|_| has_failed_before));
        }
    }

    fn find_path_again(&mut self, first: Option<Vec3>) {
        let Self { id, feet, follower, mesh, .. } = self;
        let goal = mesh.frame.to_local(follower.goal.position(mesh.scene));
        let path = find_path_for(mesh, Climber::of(mesh.scene, *id).as_ref(), [first.unwrap_or(*feet), goal], None)
            .unwrap_or_default();
        follower.link = path.link;
        follower.is_stale = false;
        follower.corners = path.corners;
        follower.corners.push_front(*feet);
        follower.is_whole = path.is_whole;
        follower.checked_m = follower.left_m(*feet);
        follower.next_check = mesh.scene.tick + CHECK_TICKS;
        follower.lay_by = None;
        follower.yields_to = None;
    }

    fn arrive(&mut self) {
        let Self { id, follower, mesh, .. } = self;
        let Ok(mut character) = mesh.scene.entities.get::<&mut Character>(id.entity) else { return };
        follower.progress =
            if follower.is_whole && follower.link.is_none() { Progress::Arrived } else { Progress::Blocked };
        character.walk(Vec3::ZERO);
        if let Some(cover) = follower.cover.filter(|_| follower.is_whole) {
            character.command.view = -mesh.frame.direction_to_world(cover.normal);
            character.want_cover(true);
        }
    }
}
