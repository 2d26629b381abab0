//! One run of a game, from its first tick to its last, the same with or without a window.

use crate::trace::Trace;
use crate::{Event, Input, InputFile, Sim, SimOptions, Stage, TICKS_PER_SECOND};
use std::io::{self, Write};

/// What drives a [`Session`], and what it writes.
#[non_exhaustive]
pub struct SessionOptions {
    /// How the game starts.
    pub sim: SimOptions,
    /// Plays the game instead of the devices.
    pub input: Option<InputFile>,
    /// The game time after which the session is over.
    pub seconds: Option<f64>,
    /// Takes the trace.
    pub trace: Option<Box<dyn Write + Send>>,
    /// The rate of the traced frames.
    pub trace_frames_per_second: f64,
}

impl Default for SessionOptions {
    fn default() -> Self {
        Self {
            sim: SimOptions::default(),
            input: None,
            seconds: None,
            trace: None,
            trace_frames_per_second: f64::from(TICKS_PER_SECOND),
        }
    }
}

/// A [`Sim`] with its source of input, its trace and its end.
pub struct Session {
    sim: Sim,
    input: Option<InputFile>,
    last_tick: Option<u64>,
    trace: Option<Trace>,
}

impl Session {
    /// The session before its first tick.
    pub fn new(stage: Stage, options: SessionOptions) -> io::Result<Self> {
        let sim = Sim::new(stage, &options.sim);
        let end_s = options.seconds.unwrap_or(f64::INFINITY);
        let mut trace = options.trace.map(|out| Trace::new(out, options.trace_frames_per_second, end_s));
        trace.iter_mut().try_for_each(|trace| trace.write(&sim, &[]))?;
        let last_tick = options.seconds.map(|seconds| (seconds * f64::from(TICKS_PER_SECOND) - 1e-6).ceil() as u64);
        Ok(Self { sim, input: options.input, last_tick, trace })
    }

    /// The game.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// The game, to take its changes from.
    pub fn sim_mut(&mut self) -> &mut Sim {
        &mut self.sim
    }

    /// Whether the devices are ignored.
    pub fn is_scripted(&self) -> bool {
        self.input.is_some()
    }

    /// How many ticks are still to come, if there is an end.
    pub fn ticks_left(&self) -> Option<u64> {
        self.last_tick.map(|last| last.saturating_sub(self.sim.ticks()))
    }

    /// Runs one tick, on `devices` unless it is scripted, and returns what happened in it.
    /// It fails only if the trace cannot be written.
    pub fn tick(&mut self, devices: &Input) -> io::Result<Vec<Event>> {
        let input = self.input.as_mut().map_or(*devices, |file| file.input_for(self.sim.ticks()));
        self.sim.tick(&input);
        let events = self.sim.take_events();
        self.trace.iter_mut().try_for_each(|trace| trace.write(&self.sim, &events))?;
        Ok(events)
    }

    /// Writes out what is buffered.
    pub fn flush(&mut self) -> io::Result<()> {
        self.trace.iter_mut().try_for_each(Trace::flush)
    }
}
