//! The order of a frame.

use bevy::prelude::*;

/// Says that the game has loaded. A run condition may run on any thread, so it cannot look at the game itself.
#[derive(Resource)]
pub struct Started;

/// The steps of `Update`, in order. Only the first runs until the game has [`Started`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Load,
    ToolInput,
    Input,
    Online,
    Ticks,
    Layout,
    Cameras,
    ToolLayers,
    World,
    Effects,
    Overlay,
}

pub fn plugin(app: &mut App) {
    use Step::*;
    let playing = (ToolInput, Input, Online, Ticks, Layout, Cameras, ToolLayers, World, Effects, Overlay);
    app.configure_sets(Update, playing.chain().after(Load).run_if(resource_exists::<Started>));
}
