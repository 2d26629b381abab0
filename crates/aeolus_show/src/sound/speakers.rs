//! Where the mix goes: to the sound device, or into memory to be measured.

use super::limiter::Limiter;
use super::output::{Reopening, SoundOutput};
use super::voice::over;
use kira::backend::{Backend, Renderer};
use kira::effect::reverb::{ReverbBuilder, ReverbHandle};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Mix};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Room for voices that are fading out too.
const TRACK_CAPACITY: usize = 256;
const REVERB_DAMPING: f64 = 0.35;
const REVERB_GLIDE_S: f32 = 0.1;

/// Where a [`Show`](crate::Show)'s sound goes.
pub struct Speakers {
    /// It stops on a pause.
    pub(super) game: TrackHandle,
    /// The part of that which is somewhere in the level, and so echoes.
    pub(super) placed: TrackHandle,
    reverb: ReverbHandle,
    pub(super) menus: TrackHandle,
    is_connected: Arc<AtomicBool>,
    _manager: Box<dyn std::any::Any>,
}

/// The other end of [`Speakers::recorded`].
#[derive(Clone, Default)]
pub struct Recording(Rc<RefCell<Option<Renderer>>>);

impl Speakers {
    /// The system's default sound device, whichever that is from one moment to the next.
    #[cfg(feature = "speakers")]
    pub fn of_system() -> Self {
        Self::on(super::system_output::SystemOutput)
    }

    /// Speakers that open `output` again whenever it has failed or gone.
    pub fn on<O: SoundOutput>(output: O) -> Self {
        let is_connected = Arc::new(AtomicBool::new(false));
        let backend = Reopening { output: Some(output), is_connected: Arc::downgrade(&is_connected) };
        Self::new::<Reopening<O>>(backend, is_connected).expect("it starts with no device too")
    }

    /// Whether there is a device just now.
    pub fn is_connected(&self) -> bool {
        self.is_connected.load(Ordering::Relaxed)
    }

    /// Speakers that play only as the recording is read.
    pub fn recorded() -> (Self, Recording) {
        let recording = Recording::default();
        (
            Self::new::<Recording>(recording.clone(), Arc::new(true.into())).expect("a recording needs no device"),
            recording,
        )
    }

    fn new<B: Backend + 'static>(backend_settings: B::Settings, is_connected: Arc<AtomicBool>) -> Option<Self> {
        let main_track_builder = MainTrackBuilder::new().with_built_effect(Box::new(Limiter::default()));
        let settings = AudioManagerSettings {
            capacities: Default::default(),
            main_track_builder,
            internal_buffer_size: 128,
            backend_settings,
        };
        let mut manager = AudioManager::<B>::new(settings).ok()?;
        let mut track = || manager.add_sub_track(TrackBuilder::new().sound_capacity(TRACK_CAPACITY)).ok();
        let (mut game, menus) = (track()?, track()?);
        let mut placed = TrackBuilder::new().sub_track_capacity(TRACK_CAPACITY);
        let reverb = placed.add_effect(ReverbBuilder::new().damping(REVERB_DAMPING).mix(Mix::DRY));
        let placed = game.add_sub_track(placed).ok()?;
        Some(Self { game, placed, reverb, menus, is_connected, _manager: Box::new(manager) })
    }

    /// From 0 for none to 1, at which a sound rings on for over three seconds.
    pub(super) fn set_reverb(&mut self, amount: f32) {
        self.reverb.set_feedback(f64::from(0.6 + 0.34 * amount), over(REVERB_GLIDE_S));
        self.reverb.set_mix(Mix(0.3 * amount), over(REVERB_GLIDE_S));
    }
}

impl Recording {
    /// Its frames in a second.
    pub const RATE_HZ: u32 = 48_000;

    /// The next stretch of the mix, as left and right samples.
    pub fn take(&self, frames: usize) -> Vec<[f32; 2]> {
        let mut samples = vec![[0.0; 2]; frames];
        if let Some(renderer) = &mut *self.0.borrow_mut() {
            renderer.on_start_processing();
            renderer.process(samples.as_flattened_mut(), 2);
        }
        samples
    }
}

impl Backend for Recording {
    type Settings = Self;
    type Error = ();

    fn setup(recording: Self, _: usize) -> Result<(Self, u32), ()> {
        Ok((recording, Self::RATE_HZ))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        *self.0.borrow_mut() = Some(renderer);
        Ok(())
    }
}
