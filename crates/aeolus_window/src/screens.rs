//! Gives each view a camera and a part of the screen.
//!
//! One picture is drawn straight to the screen. Several are each drawn to an image, and a last camera puts those together:
//! Bevy's viewports would have every view's post-processing run over the whole screen.

use crate::display::view_camera;
use crate::layout::Placement;
use crate::platform::{Canvas, ScreenSize};
use crate::playing::Playing;
use crate::schedule::Step;
use crate::tools::EditorState;
use bevy::camera::RenderTarget;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;

const DIVIDER_VMIN: f32 = 0.4;

/// What is drawn for the view at this index alone.
pub fn own_layer(index: usize) -> usize {
    1 + index
}

/// What was last set up.
#[derive(Default)]
struct Arrangement {
    /// Each view's camera, and the size of its image. With one picture there are no images.
    targets: Vec<(Entity, Option<UVec2>)>,
    compositor: Option<Entity>,
    panes: Vec<Entity>,
}

/// Views are laid out before the ticks, for their cameras to compose by, and after them, for whoever joined.
pub fn layout_plugin(app: &mut App) {
    app.add_systems(Update, (lay_out.in_set(Step::ToolInput), lay_out.in_set(Step::Layout)));
}

pub fn plugin(app: &mut App) {
    app.add_plugins(layout_plugin).add_systems(Update, arrange_cameras.in_set(Step::Cameras));
}

fn lay_out(
    mut game: NonSendMut<Playing>,
    (editor, mut size): (Res<EditorState>, ResMut<ScreenSize>),
    windows: Query<&Window>,
) {
    // A minimised window has no size.
    if let Some(pixels) = windows.iter().map(Window::physical_size).find(|it| it.min_element() >= 16) {
        size.0 = pixels.as_vec2();
    }
    // The designer's tools work in the first view, on the whole screen.
    let split = if editor.needs_cursor() { 0.0 } else { game.sim().split() };
    let placements = Placement::all(game.views.len(), size.0, split);
    game.views.iter_mut().zip(placements).for_each(|(view, placement)| view.placement = placement);
}

fn arrange_cameras(
    (mut game, canvas): (NonSendMut<Playing>, Res<Canvas>),
    mut images: ResMut<Assets<Image>>,
    mut panes: Query<(&mut ImageNode, &mut Node, &mut Outline)>,
    mut known: Local<Arrangement>,
    mut commands: Commands,
) {
    for view in game.views.iter_mut().filter(|view| view.camera == Entity::PLACEHOLDER) {
        view.camera = commands.spawn(view_camera(&canvas)).id();
    }
    let is_one = game.views.iter().all(|view| view.placement.picture == view.placement.screen);
    let image_size = |placement: Placement| (!is_one).then(|| placement.surface().size().as_uvec2());
    let targets: Vec<_> = game.views.iter().map(|view| (view.camera, image_size(view.placement))).collect();
    let split = game.sim().split();
    if targets == known.targets {
        for (view, &pane) in game.views.iter().zip(&known.panes) {
            let Ok((mut image, mut node, mut outline)) = panes.get_mut(pane) else { continue };
            let wanted = pane_of(view.placement, image.image.clone(), split);
            (*image, *outline) = (wanted.0, wanted.2);
            node.set_if_neq(wanted.1);
        }
        return;
    }
    let old = std::mem::take(&mut *known);
    let unused = old.targets.iter().map(|it| it.0).filter(|camera| targets.iter().all(|it| it.0 != *camera));
    unused.chain(old.compositor).chain(old.panes).for_each(|entity| commands.entity(entity).despawn());
    for (index, (view, &(camera, size))) in game.views.iter().zip(&targets).enumerate() {
        let image =
            size.map(|it| images.add(Image::new_target_texture(it.x, it.y, TextureFormat::Rgba8UnormSrgb, None)));
        known.panes.extend(image.clone().map(|image| commands.spawn(pane_of(view.placement, image, split)).id()));
        let shown = if is_one { 0..targets.len() } else { index..index + 1 };
        let layers: RenderLayers = shown.map(own_layer).chain([0]).collect();
        let mut camera = commands.entity(camera);
        camera.insert((image.map_or(canvas.target.clone(), RenderTarget::from), layers));
        camera.entry::<Camera>().and_modify(move |mut it| it.is_active = index == 0 || !is_one);
        camera.remove::<IsDefaultUiCamera>().insert_if(IsDefaultUiCamera, || is_one && index == 0);
    }
    let compositor = (Camera2d, canvas.target.clone(), IsDefaultUiCamera, Msaa::Off, RenderLayers::none());
    known.compositor = (!is_one).then(|| commands.spawn(compositor).id());
    known.targets = targets;
}

/// Shows a view's cell. Its picture is in the middle of its image.
fn pane_of(placement: Placement, image: Handle<Image>, split: f32) -> (ImageNode, Node, Outline, GlobalZIndex) {
    let Placement { screen, cell, picture } = placement;
    let shift = placement.surface().half_size() - picture.center();
    let rect = Some(Rect { min: cell.min + shift, max: cell.max + shift });
    let (corner, size) = (100.0 * cell.min / screen.size(), 100.0 * cell.size() / screen.size());
    let node = Node {
        position_type: PositionType::Absolute,
        left: percent(corner.x),
        top: percent(corner.y),
        width: percent(size.x),
        height: percent(size.y),
        ..default()
    };
    let divider = Outline::new(vmin(DIVIDER_VMIN), px(0), Color::BLACK.with_alpha(split));
    (ImageNode { rect, ..ImageNode::new(image).with_mode(NodeImageMode::Stretch) }, node, divider, GlobalZIndex(-10))
}
