//! Shows how far a long job has got: as a bar in a terminal, and elsewhere as a line now and then.

use crate::tell;
use indicatif::{ProgressBar, ProgressStyle};

const BAR_STEPS: u64 = 1000;

pub struct Progress {
    bar: ProgressBar,
    done: Option<&'static str>,
    told_quarters: u32,
}

impl Progress {
    /// With what it does, and what it has done, such as "Playing" and "Played".
    pub fn new(doing: &str, done: &'static str) -> Self {
        let mut progress = Self::bar(doing);
        progress.done = Some(done);
        progress
    }

    /// One that only a terminal shows, for a command whose other lines a program may read.
    pub fn bar(doing: &str) -> Self {
        let style = ProgressStyle::with_template(&format!("{doing} {{wide_bar}} {{percent}}%, {{eta}} left"));
        let bar = ProgressBar::new(BAR_STEPS).with_style(style.unwrap_or(ProgressStyle::default_bar()));
        bar.tick();
        Self { bar, done: None, told_quarters: 0 }
    }

    /// Writes a line above the bar.
    pub fn tell(&self, message: impl std::fmt::Display) {
        self.bar.suspend(|| tell(message));
    }

    pub fn set(&mut self, share: f32) {
        self.bar.set_position((share * BAR_STEPS as f32) as u64);
        let quarters = (4.0 * share) as u32;
        if let Some(done) = self.done.filter(|_| self.bar.is_hidden())
            && std::mem::replace(&mut self.told_quarters, quarters) != quarters
        {
            tell(format_args!("{done} {}%", 25 * quarters));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
