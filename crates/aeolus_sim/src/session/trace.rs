//! Writes frames as JSON Lines.

use crate::actors::Mode;
use crate::base::event::Event;
use crate::base::{PlayerId, TICKS_PER_SECOND};
use crate::scene::appearance::Change;
use crate::sim::Sim;
use crate::view::View;
use crate::view::frame::Frame;
use aeolus_camera::Take;
use aeolus_level::Translation;
use glam::{Vec2, Vec3};
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

/// Says where the player's joints are drawn, which the game itself does not know.
pub trait JointSource {
    /// It is called before the first tick and after each, and takes the game's changes.
    fn apply_tick(&mut self, sim: &Sim, changes: Vec<Change>, events: &[Event]);

    /// Each by its role, for a `frame` that is `fraction` of the way through the last tick.
    fn joints(&mut self, sim: &Sim, frame: &Frame, fraction: f32) -> Vec<(&'static str, Vec3)>;
}

#[derive(Serialize)]
struct Line<'a> {
    t: f64,
    player: &'a Player,
    camera: &'a Camera,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<&'a [Seated]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    split: Option<f32>,
    bodies: BTreeMap<String, [f32; 3]>,
    events: &'a [Event],
}

/// One of several players.
#[derive(Serialize)]
struct Seated {
    name: String,
    number: usize,
    team: Option<String>,
    bot: bool,
    #[serde(flatten)]
    player: Player,
    camera: Camera,
}

#[derive(Serialize)]
struct Player {
    position: [f32; 3],
    velocity: [f32; 3],
    facing: [f32; 3],
    grounded: bool,
    crouched: bool,
    mode: Mode,
    cover: Option<Cover>,
    health: Option<f32>,
    weapon: Option<String>,
    target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    joints: Option<BTreeMap<&'static str, [f32; 3]>>,
}

#[derive(Serialize)]
struct Cover {
    height: &'static str,
    normal: [f32; 3],
    at_edge: bool,
}

#[derive(Serialize)]
struct Camera {
    id: String,
    position: [f32; 3],
    forward: [f32; 3],
    up: [f32; 3],
    fov: f32,
    cut: bool,
    cutscene: bool,
}

pub(crate) struct Trace {
    out: BufWriter<Box<dyn Write + Send>>,
    frames_per_second: f64,
    /// No frame after this time is written.
    end_s: f64,
    written: u64,
    /// The most that the game has run.
    ticks: u64,
    /// Each player's camera in the last line, or before their first.
    last: BTreeMap<PlayerId, Take>,
    /// Those that no line has shown yet.
    events: Vec<Event>,
    joints: Option<Box<dyn JointSource>>,
    translation: Translation,
}

impl Trace {
    pub fn new(
        out: Box<dyn Write + Send>,
        frames_per_second: f64,
        end_s: f64,
        joints: Option<Box<dyn JointSource>>,
        translation: Translation,
    ) -> Self {
        Self {
            out: BufWriter::new(out),
            frames_per_second,
            end_s,
            written: 0,
            ticks: 0,
            last: BTreeMap::new(),
            events: Vec::new(),
            joints,
            translation,
        }
    }

    /// Writes every frame that falls within the tick that just ran.
    pub fn write(&mut self, sim: &mut Sim, events: &[Event]) -> io::Result<()> {
        const SLACK: f64 = 1e-6;
        // A game that has started over is not told of again.
        let news = events.iter().filter(|_| sim.ticks() > self.ticks);
        self.events.extend(news.map(|event| event.clone().translated(&self.translation)));
        self.ticks = self.ticks.max(sim.ticks());
        if sim.ticks() == 0 {
            self.last.clear();
        }
        if let Some(source) = &mut self.joints {
            let changes = sim.take_changes();
            source.apply_tick(sim, changes, events);
        }
        self.last.retain(|&player, _| sim.view(player).is_some());
        for view in sim.views() {
            self.last.entry(view.player()).or_insert_with(|| view.frame(None, 1.0, Vec2::ZERO).camera.take);
        }
        loop {
            let t = (self.written + 1) as f64 / self.frames_per_second;
            let fraction = t * f64::from(TICKS_PER_SECOND) - (sim.ticks() as f64 - 1.0);
            if fraction > 1.0 + SLACK || t > self.end_s + SLACK {
                // A figure moves on between two lines, however far apart they are.
                if let Some(source) = self.joints.as_mut().filter(|_| sim.ticks() > 0) {
                    source.joints(sim, &sim.frame(1.0, Vec2::ZERO), 1.0);
                }
                return Ok(());
            }
            self.write_line(sim, t, if fraction > 1.0 - SLACK { 1.0 } else { fraction as f32 })?;
        }
    }

    fn describe(&mut self, sim: &Sim, view: View, frame: &Frame) -> Seated {
        let (player, take, dashboard) = (frame.player, frame.camera.take, view.dashboard());
        Seated {
            name: sim.name(player.id),
            number: view.player().number(),
            team: view.team(),
            bot: view.is_bot(),
            player: Player {
                position: plain(player.position),
                velocity: plain(player.velocity),
                facing: plain(player.facing),
                grounded: player.grounded,
                crouched: player.crouched,
                mode: player.mode,
                cover: player.cover.filter(|_| player.mode == Mode::Cover).map(|cover| Cover {
                    height: cover.spot.height.name(),
                    normal: plain(cover.spot.normal),
                    at_edge: cover.edge.is_some(),
                }),
                health: dashboard.health.map(|health| health[0]),
                weapon: dashboard.weapon.map(|weapon| weapon.0.name.clone()),
                target: player.target.map(|(id, _)| sim.name(id)),
                joints: None,
            },
            camera: Camera {
                id: frame.camera.id.clone(),
                position: plain(take.shot.position),
                forward: plain(take.shot.forward),
                up: plain(take.shot.up),
                fov: take.shot.fov_degrees,
                cut: self.last.insert(view.player(), take).is_some_and(|last| last.cuts != take.cuts),
                cutscene: take.is_cutscene,
            },
        }
    }

    fn write_line(&mut self, sim: &Sim, t: f64, fraction: f32) -> io::Result<()> {
        let frames: Vec<Frame> =
            sim.views().map(|it| it.frame(self.last.get(&it.player()), fraction, Vec2::ZERO)).collect();
        let mut all: Vec<Seated> =
            sim.views().zip(&frames).map(|(view, frame)| self.describe(sim, view, frame)).collect();
        let joints = self.joints.as_mut().map(|source| source.joints(sim, &frames[0], fraction));
        all[0].player.joints =
            joints.map(|joints| joints.into_iter().map(|(role, joint)| (role, plain(joint))).collect());
        let others = frames[0].objects.iter().filter(|object| object.id != frames[0].player.id);
        let line = Line {
            t,
            player: &all[0].player,
            camera: &all[0].camera,
            players: (all.len() > 1).then_some(&all),
            split: (all.len() > 1).then(|| sim.split()),
            bodies: others.map(|object| (sim.name(object.id), plain(object.pose.position))).collect(),
            events: &self.events,
        };
        serde_json::to_writer(&mut self.out, &line)?;
        self.out.write_all(b"\n")?;
        self.events.clear();
        self.written += 1;
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Adding zero turns -0 into 0.
fn plain(vector: Vec3) -> [f32; 3] {
    (vector + 0.0).to_array()
}
