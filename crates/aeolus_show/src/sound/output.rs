//! Keeps the mix going to a sound device, while devices come and go.
//!
//! Kira's own backend stays silent for good once the only device has been unplugged. While there is none, this one
//! mixes into nothing, so that what is heard afterwards is what is happening then.

use kira::backend::{Backend, Renderer};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak, mpsc};
use std::time::{Duration, Instant};

const FIRST_RATE_HZ: u32 = 48_000;
const NAP: Duration = Duration::from_millis(20);
const LOOK_EVERY: Duration = Duration::from_millis(500);
/// A device that has taken nothing for this many looks is gone, whatever it says.
const MOST_IDLE_LOOKS: u32 = 4;

/// Where sound can go, such as the system's default device.
pub trait SoundOutput: Send + 'static {
    /// It plays until it is dropped.
    type Stream;

    /// Starts to play what `feed` gives, if there is a device.
    fn open(&mut self, feed: Feed) -> Option<Self::Stream>;

    /// Whether the stream still works, and its device is still the one to use.
    fn is_current(&mut self, stream: &Self::Stream) -> bool;
}

/// The mix, for a [`SoundOutput`] to take.
#[derive(Clone)]
pub struct Feed(Arc<Mix>);

struct Mix {
    /// With its rate in Hz.
    renderer: Mutex<(Renderer, u32)>,
    fills: AtomicU64,
}

impl Feed {
    /// Fills `samples` with what comes next, a frame of `channels` at a time.
    pub fn fill(&self, samples: &mut [f32], channels: u16, rate_hz: u32) {
        // A device and the thread that stands in for one never ask at the same time, so this does not wait.
        let (renderer, known_rate_hz) = &mut *self.0.renderer.lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::replace(known_rate_hz, rate_hz) != rate_hz {
            renderer.on_change_sample_rate(rate_hz);
        }
        renderer.on_start_processing();
        renderer.process(samples, channels);
        self.0.fills.fetch_add(1, Ordering::Relaxed);
    }

    fn skip(&self, time: Duration) {
        let rate_hz = self.0.renderer.lock().unwrap_or_else(PoisonError::into_inner).1;
        self.fill(&mut vec![0.0; (time.min(LOOK_EVERY).as_secs_f64() * f64::from(rate_hz)) as usize], 1, rate_hz);
    }
}

/// Kira's backend for an output. Its thread ends once nobody holds `is_connected`.
pub(super) struct Reopening<O> {
    pub output: Option<O>,
    pub is_connected: Weak<AtomicBool>,
}

impl<O: SoundOutput> Backend for Reopening<O> {
    type Settings = Self;
    type Error = ();

    fn setup(backend: Self, _: usize) -> Result<(Self, u32), ()> {
        Ok((backend, FIRST_RATE_HZ))
    }

    /// Returns when it is known whether there is a device.
    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        let feed = Feed(Arc::new(Mix { renderer: Mutex::new((renderer, FIRST_RATE_HZ)), fills: AtomicU64::new(0) }));
        let (output, is_connected) = (self.output.take().ok_or(())?, self.is_connected.clone());
        let (tried, has_tried) = mpsc::sync_channel(1);
        std::thread::spawn(move || keep_playing(output, &feed, &is_connected, || _ = tried.try_send(())));
        _ = has_tried.recv_timeout(LOOK_EVERY * MOST_IDLE_LOOKS);
        Ok(())
    }
}

fn keep_playing(mut output: impl SoundOutput, feed: &Feed, is_connected: &Weak<AtomicBool>, note_try: impl Fn()) {
    let mut mixed_until = Instant::now();
    while let Some(flag) = is_connected.upgrade() {
        let (stream, tried_at) = (output.open(feed.clone()), Instant::now());
        flag.store(stream.is_some(), Ordering::Relaxed);
        drop(flag);
        note_try();
        if let Some(stream) = stream {
            let (mut fills, mut idle_looks) = (0, 0);
            while idle_looks < MOST_IDLE_LOOKS && is_connected.strong_count() > 0 {
                std::thread::sleep(LOOK_EVERY);
                let now = feed.0.fills.load(Ordering::Relaxed);
                idle_looks = if std::mem::replace(&mut fills, now) == now { idle_looks + 1 } else { 0 };
                if !output.is_current(&stream) {
                    break;
                }
            }
            mixed_until = Instant::now();
        }
        while tried_at.elapsed() < LOOK_EVERY {
            std::thread::sleep(NAP);
            feed.skip(std::mem::replace(&mut mixed_until, Instant::now()).elapsed());
        }
    }
}
