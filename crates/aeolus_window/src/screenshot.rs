//! Ends a session that has run its time, saving its last picture if that was asked for.

use crate::Outcome;
use crate::particles::Particles;
use crate::platform::Canvas;
use crate::playing::Playing;
use aeolus_level::{Output, OutputKind, Problem};
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use std::path::{Path, PathBuf};

/// The game time before the picture, if none was given.
pub const USUAL_WAIT_S: f64 = 1.0;
/// The renderer runs behind the game, and new meshes take a frame or two to reach it.
const SETTLING_FRAMES: u32 = 4;

#[derive(Resource)]
pub struct ScreenshotPath(pub Option<PathBuf>);

pub fn finish(
    game: NonSend<Playing>,
    wanted: Res<ScreenshotPath>,
    (canvas, particles): (Res<Canvas>, Res<Particles>),
    mut cameras: Query<&mut Camera>,
    mut frames_over: Local<u32>,
    mut commands: Commands,
) {
    if !game.is_over() {
        return;
    }
    *frames_over += u32::from(*frames_over == 0 || *frames_over >= SETTLING_FRAMES || particles.is_ready);
    match wanted.0.clone() {
        None => _ = commands.write_message(AppExit::Success),
        Some(path) if *frames_over == SETTLING_FRAMES => {
            let on_captured = move |captured: On<ScreenshotCaptured>, outcome: Res<Outcome>, mut commands: Commands| {
                outcome.report(&save(&captured.image, &path).err());
                commands.write_message(AppExit::Success);
            };
            commands.spawn(Screenshot(canvas.target.clone())).observe(on_captured);
        }
        // A software renderer would spend seconds on frames that nobody sees.
        Some(_) => {
            for mut camera in &mut cameras {
                camera.is_active &= *frames_over < SETTLING_FRAMES || !canvas.is_offscreen;
            }
        }
    }
}

fn save(picture: &Image, path: &Path) -> Result<(), Problem> {
    let encode = || -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let format = image::ImageFormat::from_path(path).unwrap_or(image::ImageFormat::Png);
        let mut encoded = std::io::Cursor::new(Vec::new());
        picture.clone().try_into_dynamic()?.to_rgb8().write_to(&mut encoded, format)?;
        Ok(encoded.into_inner())
    };
    let message = |error| format!("the screenshot cannot be saved ({error}); name a .png or .jpg file");
    let encoded = encode().map_err(|error| Problem::error(path.display().to_string(), message(error)))?;
    Output::claim(path, OutputKind::Screenshot)?.write(&encoded)
}
