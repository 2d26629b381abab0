//! The designer's tools: the preview's free camera, the layers over a level, and the panels.

mod details;
mod drawing;
mod free_camera;
mod keys;
mod layers;
mod level_camera;
mod notes;
mod panel;
mod picking;
mod sliders;
mod tuning_file;

pub use layers::Layer;

use crate::playing::Playing;
use crate::schedule::{Started, Step};
use aeolus_playtest::Finding;
use aeolus_sim::{ObjectId, Sim, Take};
use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};
use free_camera::FreeCamera;
use std::collections::{BTreeMap, BTreeSet};

/// How the designer's tools start.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ToolOptions {
    /// Whether the level is looked over, and not played.
    pub is_preview: bool,
    /// `None` is the usual ones in a preview, and none in play.
    pub layers: Option<BTreeSet<Layer>>,
    /// Of a playtest.
    pub findings: Vec<Finding>,
    /// Where the free camera is.
    pub eye: Option<glam::Vec3>,
    /// What it looks at.
    pub focus: Option<glam::Vec3>,
    /// The id of a camera to look through.
    pub camera: Option<String>,
}

/// What the designer has chosen. The default is a game with no tools.
#[derive(Resource, Default)]
pub struct EditorState {
    /// It began as a preview, which has no menus.
    pub is_preview: bool,
    /// The game stands still under the free camera.
    pub is_inspecting: bool,
    pub runs_physics: bool,
    pub body_colors: BTreeMap<ObjectId, [u8; 3]>,
    is_panel_open: bool,
    layers: BTreeSet<Layer>,
    /// Inspecting and playing each have their own.
    other_layers: BTreeSet<Layer>,
    findings: Vec<Finding>,
    selected: Option<ObjectId>,
    camera: FreeCamera,
    /// The level's camera that is looked through.
    level_camera: Option<level_camera::LevelCamera>,
}

impl EditorState {
    pub fn needs_cursor(&self) -> bool {
        self.is_inspecting || self.is_panel_open
    }

    /// The picture while inspecting.
    pub fn take(&self, sim: &Sim) -> Take {
        let mut take = sim.inspect().take();
        take.shot =
            self.level_camera.as_ref().map_or_else(|| self.camera.shot(), |level_camera| level_camera.shot(sim));
        take.subject_opacity = 1.0;
        take.is_cutscene = false;
        take
    }

    fn toggle(&mut self, layer: Layer) {
        if !self.layers.remove(&layer) {
            self.layers.insert(layer);
        }
    }

    fn select(&mut self, object: Option<ObjectId>) {
        self.selected = object;
        self.level_camera = None;
    }

    /// With the level as it was loaded.
    fn inspect(&mut self, game: &mut Playing) {
        game.session.sim_mut().restart_at(None);
        self.runs_physics = false;
        self.set_inspecting(true);
    }

    fn play_from(&mut self, feet: Option<glam::Vec3>, game: &mut Playing) {
        game.session.sim_mut().restart_at(feet);
        self.set_inspecting(false);
    }

    fn set_inspecting(&mut self, is_inspecting: bool) {
        if is_inspecting != self.is_inspecting {
            std::mem::swap(&mut self.layers, &mut self.other_layers);
        }
        self.is_inspecting = is_inspecting;
        self.is_panel_open = is_inspecting;
        self.level_camera = None;
    }
}

pub fn add(app: &mut App, options: &ToolOptions) {
    let ToolOptions { is_preview, layers, findings, eye, focus, camera } = options.clone();
    let usual = Layer::ALL.into_iter().filter(|layer| is_preview && layer.is_usual()).collect();
    let (layers, is_inspecting, is_panel_open) = (layers.unwrap_or(usual), is_preview, is_preview);
    let begin = move |mut game: NonSendMut<Playing>, mut editor: ResMut<EditorState>| {
        editor.runs_physics = game.session.ticks_left().is_some_and(|left| left > 0);
        editor.camera = FreeCamera::over(game.sim(), eye, focus);
        editor.level_camera = camera.as_ref().and_then(|id| level_camera::LevelCamera::named(id, &mut game));
    };
    let begin = begin.run_if(resource_added::<Started>.and_then(move || is_preview));
    let line = GizmoLineConfig { width: 3.0, joints: GizmoLineJoint::Round(4), ..default() };
    app.insert_gizmo_config(DefaultGizmoConfigGroup, GizmoConfig { line, depth_bias: -0.02, ..default() })
        .add_plugins(EguiPlugin::default())
        .insert_resource(EditorState { is_preview, is_inspecting, is_panel_open, layers, findings, ..default() })
        .init_resource::<drawing::Drawn>()
        .init_resource::<notes::Notes>()
        .add_systems(
            Update,
            (begin, keys::handle_input, free_camera::steer, picking::click).chain().in_set(Step::ToolInput),
        )
        .add_systems(Update, (drawing::redraw, notes::gather).in_set(Step::ToolLayers))
        .add_systems(Update, (drawing::follow, drawing::hide_fog).in_set(Step::Effects))
        .add_systems(
            EguiPrimaryContextPass,
            (drawing::write_labels, panel::show).chain().run_if(resource_exists::<Started>),
        );
}
