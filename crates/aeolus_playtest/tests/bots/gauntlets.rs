//! Bots die and come back in generated levels, and every tick is checked. `AEOLUS_SOAK` multiplies the levels, and
//! `AEOLUS_GAUNTLET` picks one by its seed.
//!
//! The checks go by the generator's own list of boxes and pickups, and share no code with the mover.

use crate::*;
use aeolus_core::Pose;
use aeolus_level::BodyKind;
use aeolus_playtest::{Next, Played, watch};
use aeolus_sim::{Content, Frame, Mode, ObjectId, Sim};
use aeolus_testing::Gauntlet;
use rayon::prelude::*;
use std::collections::BTreeMap;

const LEVELS: u64 = 5;
const LEVEL_TICKS: u64 = 90 * 60;
const RADIUS_M: f32 = 0.3;
const HEIGHT_M: f32 = 1.8;
/// A body may be this far into a solid.
const SKIN_M: f32 = 0.1;
/// After coming back the player touches nothing for this long, so a fall then is not their own doing.
const HANDS_OFF_TICKS: u64 = 90;
/// A count may be this late: an objective looks ten times a second.
const LATE_TICKS: u64 = 8;

/// What has been played, so that a run which meets nothing does not pass.
type Tally = BTreeMap<&'static str, u64>;

struct Solid {
    name: String,
    id: ObjectId,
    half: Vec3,
    before: Option<Pose>,
}

struct Referee<'a> {
    level: &'a Gauntlet,
    solids: Vec<Solid>,
    /// Each living character's waist in the last tick.
    waists: BTreeMap<ObjectId, Vec3>,
    /// The tick on which the player came back, until they have stood and been given the controls.
    back_on: Option<u64>,
    items: BTreeMap<String, u64>,
    /// The pickups that are gone, and the tick on which that last changed.
    taken: (Vec<&'a String>, u64),
    auditor: Auditor,
    tally: Tally,
    /// The first that each check has found.
    faults: BTreeMap<&'static str, String>,
    forced_cuts: Vec<String>,
}

/// Whether a line meets a box round the origin.
fn meets(from: Vec3, to: Vec3, half: Vec3) -> bool {
    let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
    for axis in 0..3 {
        let way = to[axis] - from[axis];
        if way == 0.0 && from[axis].abs() > half[axis] {
            return false;
        } else if way != 0.0 {
            let [a, b] = [-half[axis], half[axis]].map(|face| (face - from[axis]) / way);
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
    }
    enters <= leaves
}

fn check(is_so: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if is_so { Ok(()) } else { Err(fault()) }
}

impl<'a> Referee<'a> {
    fn new(level: &'a Gauntlet) -> Self {
        let (solids, waists, items, taken, auditor, tally, faults, forced_cuts) = Default::default();
        Self { level, solids, waists, back_on: None, items, taken, auditor, tally, faults, forced_cuts }
    }

    fn judge(&mut self, Played { sim, input, events, .. }: &Played) {
        let frame = sim.frame(1.0, Vec2::ZERO);
        if self.solids.is_empty() || events.contains(&Event::Restore) {
            let solid = |(name, size): &(String, [f32; 3])| Solid {
                name: name.clone(),
                id: sim.find(name).unwrap(),
                half: Vec3::from(*size) / 2.0,
                before: None,
            };
            self.solids = self.level.solids.iter().map(solid).collect();
            self.taken.1 = sim.ticks();
        }
        if events.contains(&Event::Respawn) {
            self.waists.remove(&frame.player.id);
        }
        if input.mouse != Vec2::ZERO {
            self.auditor.note_mouse();
        }
        let found = sim.query(|world| self.auditor.observe(world, &frame.camera.take, TICK_S));
        let verdicts = [
            ("scripts", self.count(sim, events)),
            ("solids", self.check_solids(sim, &frame)),
            ("falls", self.check_falls(sim, &frame, events)),
            ("counts", self.check_counts(sim, &frame, events)),
            ("camera", check(found.faults() == 0, || format!("{found:?}"))),
        ];
        let moment = || {
            let deck = sim.find(Gauntlet::DECK).and_then(|deck| sim.pose(deck)).unwrap_or_default();
            let (mode, feet) = (frame.player.mode, deck.to_local(frame.player.position));
            format!("tick {}, with the player ({mode:?}) at {feet:.2}", sim.ticks())
        };
        self.forced_cuts.extend((found.forced_cuts > 0).then(moment));
        for (kind, verdict) in verdicts {
            if let Err(text) = verdict {
                self.faults.entry(kind).or_insert_with(|| format!("{}: {text}", moment()));
            }
        }
    }

    fn count(&mut self, sim: &Sim, events: &[Event]) -> Result<(), String> {
        *self.tally.entry("ticks").or_default() += 1;
        for event in events {
            let kind = match event {
                Event::Error { .. } => return Err(format!("{event:?}")),
                Event::Checkpoint => "checkpoints",
                Event::Restore => "restores",
                Event::Respawn if !events.contains(&Event::Restore) => "falls",
                Event::Death { body, .. } if sim.find(body) != sim.player() => "enemies killed",
                Event::Sound(sound) if sound.name == "pickup" => "pickups",
                Event::Won => "wins",
                Event::Crush { .. } => "crushes",
                _ => continue,
            };
            *self.tally.entry(kind).or_default() += 1;
        }
        Ok(())
    }

    /// Nobody living is inside a solid, or has gone through one since the last tick.
    fn check_solids(&mut self, sim: &Sim, frame: &Frame) -> Result<(), String> {
        let is_a_character = |id: ObjectId| sim.name(id).starts_with("Character_");
        let living: Vec<_> = frame.objects.iter().filter(|it| !it.is_dead && is_a_character(it.id)).collect();
        let waist_of = |feet: Vec3| feet + Vec3::Y * 0.5;
        for solid in &mut self.solids {
            let pose = sim.pose(solid.id).ok_or_else(|| format!("{} is gone", solid.name))?;
            let before = solid.before.replace(pose);
            for it in &living {
                // Everything here is upright, so a body's axis is a line along Y in the box's own axes.
                let (feet, top_m) = (pose.to_local(it.pose.position), HEIGHT_M * it.stature - RADIUS_M);
                let nearest = feet.with_y(0.0_f32.clamp(feet.y + RADIUS_M, feet.y + top_m));
                let depth_m = RADIUS_M - nearest.distance(nearest.clamp(-solid.half, solid.half));
                let from = before.zip(self.waists.get(&it.id)).map(|(before, &waist)| before.to_local(waist));
                let is_through = from.is_some_and(|from| meets(from, waist_of(feet), solid.half));
                // A door that has gone up into the floor above is no longer solid.
                let is_solid = || sim.inspect().thing(solid.id).is_some_and(|it| it.body != BodyKind::None);
                check(!(is_through || depth_m > SKIN_M) || !is_solid(), || {
                    let how = if is_through { "went through".to_owned() } else { format!("is {depth_m:.2} m into") };
                    format!(
                        "{} {how} {} of size {}, at {feet:.2} in its axes",
                        sim.name(it.id),
                        solid.name,
                        2.0 * solid.half
                    )
                })?;
            }
        }
        self.waists = living.iter().map(|it| (it.id, waist_of(it.pose.position))).collect();
        Ok(())
    }

    /// Whoever comes back stands, and does not fall again until they have moved off by themselves.
    fn check_falls(&mut self, sim: &Sim, frame: &Frame, events: &[Event]) -> Result<(), String> {
        let has_respawned = events.contains(&Event::Respawn);
        let has_fallen = has_respawned && !events.contains(&Event::Restore);
        let since = self.back_on.map(|back_on| sim.ticks() - back_on);
        check(!has_fallen || since.is_none(), || format!("the player fell again {since:?} ticks after coming back"))?;
        if has_respawned {
            self.back_on = Some(sim.ticks());
        } else if frame.player.mode == Mode::Dead || (frame.player.grounded && since >= Some(HANDS_OFF_TICKS)) {
            self.back_on = None;
        }
        Ok(())
    }

    /// Each pickup that is gone is counted once, in `game.state.items` and by the objective, and no other is.
    fn check_counts(&mut self, sim: &Sim, frame: &Frame, events: &[Event]) -> Result<(), String> {
        if events.contains(&Event::Restore) {
            self.items.clear();
        }
        for event in events {
            if let Event::Log { text } = event {
                let counts = text.split(' ').filter_map(|it| it.split_once('='));
                self.items = counts.map(|(name, count)| (name.to_owned(), count.parse().unwrap())).collect();
            }
        }
        let taken: Vec<&String> = self.level.pickups.iter().filter(|name| sim.find(name).is_none()).collect();
        if taken != self.taken.0 {
            self.taken = (taken, sim.ticks());
        }
        let mut due = BTreeMap::<String, u64>::new();
        for name in self.taken.0.iter().map(|name| name.to_lowercase()) {
            *due.entry(name.split('_').nth(1).unwrap().to_owned()).or_default() += 1;
            due.insert(name, 1);
        }
        let is_late = sim.ticks() > self.taken.1 + LATE_TICKS;
        let is_doubled = self.items.iter().any(|(name, count)| Some(count) > due.get(name));
        check(!is_doubled && (!is_late || self.items == due), || {
            format!("the items are {:?}, not {due:?}", self.items)
        })?;

        let [gems, all] = [
            due.get("gem").map_or(0, |&it| it as usize),
            self.level.pickups.iter().filter(|it| it.contains("Gem")).count(),
        ];
        let texts =
            frame.widgets.iter().filter_map(|it| if let Content::Text(text) = &it.content { Some(text) } else { None });
        for shown in texts.filter_map(|text| text.strip_prefix("Gems")).map(str::trim) {
            let counts = shown.split_once('/').map_or([all; 2], |(done, of)| [done, of].map(|it| it.parse().unwrap()));
            let may_lag = !is_late || frame.player.mode == Mode::Dead;
            check(counts == [gems, all] || (may_lag && counts[0] < gems && counts[1] == all), || {
                format!("the objective shows {shown} with {gems} of {all} taken")
            })?;
        }
        Ok(())
    }
}

fn play_one(level: &Gauntlet, seed: u64) -> Referee<'_> {
    let (stage, mut referee) = (stage(&level.scene, &Gauntlet::SCRIPTS), Referee::new(level));
    assert_eq!(stage.level().problems, [], "seed {seed}");
    watch(&stage, seed as u32, |played| {
        referee.judge(&played);
        match referee.back_on {
            _ if played.sim.ticks() >= LEVEL_TICKS => Next::Stop,
            Some(_) => Next::LetGo,
            None => Next::Play,
        }
    });
    referee
}

fn soak(generate: fn(u64) -> Gauntlet, first_seed: u64) {
    let number = |name: &str| std::env::var(name).ok().map(|it| it.parse::<u64>().unwrap());
    let seeds = first_seed..first_seed + LEVELS * number("AEOLUS_SOAK").unwrap_or(1);
    let seeds = number("AEOLUS_GAUNTLET").map_or(seeds, |seed| seed..seed + 1);
    let levels: Vec<(u64, Gauntlet)> = seeds.map(|seed| (seed, generate(seed))).collect();
    let games: Vec<_> = levels.par_iter().map(|(seed, level)| (seed, play_one(level, *seed))).collect();
    let (mut tally, mut faults, mut forced_cuts) = (Tally::new(), Vec::new(), Vec::new());
    for (seed, referee) in games {
        referee.tally.into_iter().for_each(|(kind, count)| *tally.entry(kind).or_default() += count);
        faults.extend(referee.faults.iter().map(|(kind, text)| format!("{kind}: seed {seed}, {text}")));
        forced_cuts.extend(referee.forced_cuts.iter().map(|text| format!("seed {seed}, {text}")));
    }
    let minutes = tally["ticks"] as f32 / 3600.0;
    println!("{} levels, {minutes:.1} minutes: {tally:?}; forced cuts: {forced_cuts:#?}", levels.len());
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(forced_cuts.len() as f32 <= (minutes / 10.0).ceil(), "one forced cut in ten minutes is allowed");
    for kind in ["checkpoints", "restores", "falls", "pickups", "enemies killed"] {
        assert!(tally.contains_key(kind), "there were no {kind}");
    }
}

#[test]
fn on_still_ground() {
    soak(Gauntlet::new, 0);
}

#[test]
fn on_moving_decks() {
    soak(Gauntlet::on_a_deck, 1000);
}
