//! The system's default sound device.

use super::output::{Feed, SoundOutput};
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, DeviceId, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) struct SystemOutput;

pub(super) struct Stream {
    _playing: cpal::Stream,
    device: Option<DeviceId>,
    has_failed: Arc<AtomicBool>,
}

impl SoundOutput for SystemOutput {
    type Stream = Stream;

    fn open(&mut self, feed: Feed) -> Option<Stream> {
        // With no device, ALSA would fill the terminal with complaints.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let device = cpal::default_host().default_output_device()?;
        let config = device.default_output_config().ok()?.config();
        let has_failed = Arc::new(AtomicBool::new(false));
        let flag = has_failed.clone();
        let on_error = move |error: cpal::Error| {
            let goes_on =
                matches!(error.kind(), ErrorKind::Xrun | ErrorKind::RealtimeDenied | ErrorKind::DeviceChanged);
            flag.fetch_or(!goes_on, Ordering::Relaxed);
        };
        let fill = move |samples: &mut [f32], _: &_| feed.fill(samples, config.channels, config.sample_rate);
        let playing = device.build_output_stream(config, fill, on_error, None).ok()?;
        playing.play().ok()?;
        Some(Stream { _playing: playing, device: device.id().ok(), has_failed })
    }

    fn is_current(&mut self, stream: &Stream) -> bool {
        // On macOS a stream follows the default by itself, and asking makes it crackle.
        let default = || cpal::default_host().default_output_device().and_then(|device| device.id().ok());
        !stream.has_failed.load(Ordering::Relaxed) && (cfg!(target_os = "macos") || default() == stream.device)
    }
}
