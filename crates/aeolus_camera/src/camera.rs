use crate::composition::{Composition, Context, DesiredView};
use crate::{CameraSettings, Rig, Zone};
use std::any::Any;

/// Names one camera of a [`Director`](crate::Director). An id is never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CameraId(pub(crate) u64);

impl CameraId {
    /// The camera that is live when no other is.
    pub const MAIN: Self = Self(0);
}

/// A rig, its settings, and where it is a candidate.
pub struct Camera {
    /// How it is chosen, reached and framed.
    pub settings: CameraSettings,
    /// It is a candidate while the subject is in any of these.
    pub zones: Vec<Zone>,
    rig: Box<dyn Rig>,
    composition: Composition,
    last_desired: Option<DesiredView>,
    last_update: u64,
}

impl Camera {
    /// With the settings that suit `rig`, and no zone.
    pub fn new(rig: impl Rig) -> Self {
        let settings = rig.usual_settings();
        Self {
            settings,
            zones: Vec::new(),
            rig: Box::new(rig),
            composition: Composition::default(),
            last_desired: None,
            last_update: 0,
        }
    }

    /// Adds a zone.
    pub fn in_zone(mut self, zone: Zone) -> Self {
        self.zones.push(zone);
        self
    }

    /// Changes its settings.
    pub fn with(mut self, change: impl FnOnce(&mut CameraSettings)) -> Self {
        change(&mut self.settings);
        self
    }

    /// Its rig, if that is of this type.
    pub fn rig_mut<R: Rig>(&mut self) -> Option<&mut R> {
        (&mut *self.rig as &mut dyn Any).downcast_mut()
    }

    pub(crate) fn try_clone(&self) -> Option<Self> {
        Some(Self { zones: self.zones.clone(), rig: self.rig.copy()?, composition: self.composition.clone(), ..*self })
    }

    pub(crate) fn mount(&self) -> crate::Mount {
        self.rig.mount()
    }

    /// Runs it, once for each `update`. It starts afresh if it missed the one before.
    pub(crate) fn desired_view(&mut self, update: u64, context: &Context) -> DesiredView {
        if let Some(desired) = self.last_desired.filter(|_| self.last_update == update) {
            return desired;
        }
        let is_first = self.last_desired.is_none() || self.last_update + 1 != update;
        let desired = self.composition.compose(&mut *self.rig, &self.settings.in_range(), context, is_first);
        self.last_desired = Some(desired);
        self.last_update = update;
        desired
    }
}

impl std::fmt::Debug for Camera {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Camera")
            .field("mount", &self.mount())
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
