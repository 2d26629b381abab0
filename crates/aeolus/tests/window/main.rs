//! The real window, on a virtual display, with real keys.
#![cfg(target_os = "linux")]

mod compared;
mod looks;
mod online;
mod playing;
mod shipping;
mod talking;
mod tools;

use aeolus_testing::{Scene, write_files};
use image::RgbImage;
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(180);

/// A software renderer uses every core, so each test here holds this while it runs.
fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends its process even if the test fails.
struct Running(Child);

impl Running {
    fn succeeds(&mut self) -> bool {
        let deadline = Instant::now() + PATIENCE;
        while self.0.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "it never ended");
            std::thread::sleep(Duration::from_millis(50));
        }
        self.0.wait().unwrap().success()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Display {
    name: String,
    _server: Running,
}

impl Display {
    fn start() -> Self {
        Self::of_size("480x270x24")
    }

    fn of_size(size: &str) -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", size, "-nolisten", "tcp", "-noreset"];
        let mut server = Running(
            Command::new("Xvfb")
                .args(arguments)
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("install xvfb"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { name: format!(":{number}"), _server: server }
    }

    fn xdotool(&self, arguments: &str) {
        assert!(
            Command::new("xdotool")
                .args(arguments.split(' '))
                .env("DISPLAY", &self.name)
                .status()
                .expect("install xdotool")
                .success()
        );
    }
}

fn aeolus(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aeolus"));
    command.args(arguments.split(' ')).current_dir(folder);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("XDG_CONFIG_HOME", folder.join(".config"));
    command
}

fn play(folder: &Path, arguments: &str) -> Command {
    aeolus(folder, &format!("play --size 480x270 {arguments}"))
}

/// Waits on the game and not on the clock, since a software renderer runs at any speed.
fn wait_for_line(trace: &Path, what: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
    wait_for(trace, what, |text| text.lines().filter_map(|line| serde_json::from_str(line).ok()).find(&is_wanted))
}

/// Until a whole frame has run since now. The trace is written at the end of a frame.
fn wait_for_frames(trace: &Path) {
    let mut length = std::fs::read(trace).unwrap().len();
    for _ in 0..3 {
        length = wait_for(trace, "another frame", |text| (text.len() > length).then_some(text.len()));
    }
}

fn wait_for<T>(file: &Path, what: &str, find: impl Fn(&str) -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let text = std::fs::read_to_string(file).unwrap_or_default();
        if let Some(found) = find(&text) {
            return found;
        }
        assert!(Instant::now() < deadline, "never saw {what}; the file ends with {:?}", text.lines().last());
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// The share of the picture's pixels that pass `test`.
fn share(picture: &RgbImage, test: impl Fn([i32; 3]) -> bool) -> f32 {
    picture.pixels().filter(|pixel| test(pixel.0.map(i32::from))).count() as f32 / picture.pixels().len() as f32
}

fn picture(path: &Path) -> RgbImage {
    image::open(path).unwrap().into_rgb8()
}
