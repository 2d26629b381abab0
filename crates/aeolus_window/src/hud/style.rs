//! The game's font and colours, and the pieces that the overlay is made of.
//!
//! Every length is a share of the window's shorter side, so one layout serves every resolution.

use crate::convert;
use crate::devices::PlayerSettings;
use crate::playing::Playing;
use aeolus_level::Theme;
use bevy::prelude::*;

pub const ALARM: Color = Color::srgb(1.0, 0.22, 0.18);
const PANEL_OPACITY: f32 = 0.9;
/// In a window that is lower than this, the smallest text is made larger: 10 pixels at 640 by 360.
const SMALL_WINDOW_PIXELS: f32 = 480.0;
const SMALL_WINDOWS_TEXT: f32 = 2.8;
/// What belongs in a corner goes no further out than on a screen this wide, in shares of its height.
const WIDEST_CORNERS: f32 = 240.0;

#[derive(Resource, Default)]
pub struct Style {
    pub text: Color,
    pub accent: Color,
    pub panel: Color,
    /// Plain and bold.
    fonts: [Handle<Font>; 2],
    theme: Option<Theme>,
    /// The player's setting for the size of text.
    pub scale: f32,
    /// No text is smaller.
    least_size: f32,
    /// The camera of each view, and whether that has a display of its own.
    views: Vec<(Entity, bool)>,
}

/// Despawned when the style or the division of the screen changes, and made again.
#[derive(Component, Default)]
pub struct Styled;

pub fn follow_theme(
    game: NonSend<Playing>,
    (old, windows): (Query<Entity, With<Styled>>, Query<&Window>),
    (mut style, settings): (ResMut<Style>, Res<PlayerSettings>),
    mut fonts: ResMut<Assets<Font>>,
    mut commands: Commands,
) {
    let theme = &game.level().theme;
    let scale = windows.iter().next().map_or(1.0, Window::scale_factor);
    let is_small = game.first_view().placement.screen.size().min_element() < SMALL_WINDOW_PIXELS * scale;
    let is_halved = game.views.iter().any(|it| it.placement.surface().height() < it.placement.screen.height());
    let least_size = if is_small || is_halved { SMALL_WINDOWS_TEXT } else { 0.0 };
    let views: Vec<_> = game.views.iter().map(|view| (view.camera, view.placement.is_apart())).collect();
    let has_same_theme = style.theme.as_ref() == Some(theme);
    let text_size = settings.first().text_size;
    if has_same_theme && (style.least_size, style.scale) == (least_size, text_size) && style.views == views {
        // Fonts at one address compare at once, and this one may have been loaded again.
        style.bypass_change_detection().theme = Some(theme.clone());
        return;
    }
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    if has_same_theme {
        style.least_size = least_size;
        style.scale = text_size;
        style.views = views;
        return;
    }
    let mut load = |bytes: &[u8]| fonts.add(Font::from_bytes(bytes.to_vec()));
    let own = theme.font.as_deref().map(&mut load);
    *style = Style {
        text: convert::color(theme.text),
        accent: convert::color(theme.accent),
        panel: convert::color(theme.panel).with_alpha(PANEL_OPACITY),
        fonts: [dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold()]
            .map(|usual| own.clone().unwrap_or_else(|| load(usual))),
        theme: Some(theme.clone()),
        scale: text_size,
        least_size,
        views,
    };
}

/// Text, and how it looks.
pub type Label = (Text, TextFont, TextColor);

impl Style {
    pub fn label(&self, text: impl Into<String>, size: f32, color: Color) -> Label {
        let font = TextFont {
            font: self.fonts[0].clone().into(),
            font_size: FontSize::VMin(size.max(self.least_size) * self.scale),
            ..default()
        };
        (Text::new(text), font, TextColor(color))
    }

    pub fn bold(&self, text: impl Into<String>, size: f32, color: Color) -> Label {
        let (text, font, color) = self.label(text, size, color);
        (text, TextFont { font: self.fonts[1].clone().into(), ..font }, color)
    }

    /// `node` with a backing that text can be read on. Text goes in a child, since rounding the padding could
    /// leave it a pixel short, and wrap it.
    pub fn backed(&self, node: Node) -> (Node, BackgroundColor) {
        let (padding, border_radius) = (UiRect::axes(vmin(1.4), vmin(0.8)), BorderRadius::all(vmin(0.8)));
        (Node { padding, border_radius, ..node }, BackgroundColor(self.panel))
    }

    /// A track that is `share` full. `filling` goes on the part that is.
    pub fn bar<B: Bundle>(
        &self,
        width: Val,
        height: f32,
        (share, color): (f32, Color),
        filling: B,
    ) -> impl Bundle + use<B> {
        let border_radius = BorderRadius::all(vmin(height / 2.0));
        (
            Node { width, height: vmin(height), border_radius, ..default() },
            BackgroundColor(self.text.with_alpha(0.18)),
            children![(
                Node { width: percent(100.0 * share), border_radius, ..default() },
                BackgroundColor(color),
                filling
            )],
        )
    }
}

pub fn whole_screen() -> Node {
    Node { position_type: PositionType::Absolute, width: percent(100), height: percent(100), ..default() }
}

/// The same, but for the far ends of a very wide screen, where nobody looks. It is centred only inside another node.
pub fn safe_area() -> Node {
    let (max_width, margin) = (vh(WIDEST_CORNERS), UiRect::horizontal(auto()));
    Node { left: px(0), right: px(0), max_width, margin, ..whole_screen() }
}

/// For text that wraps, even in the middle of a word that is longer than a line.
pub fn wrapping(justify: Justify) -> (TextLayout, Node) {
    (TextLayout::new(justify, LineBreak::WordOrCharacter), Node { overflow: Overflow::hidden_x(), ..default() })
}

/// A square whose middle is at its `left` and `top`.
pub fn spot(side: f32) -> Node {
    let margin = UiRect { left: vmin(-side / 2.0), top: vmin(-side / 2.0), ..default() };
    Node { position_type: PositionType::Absolute, width: vmin(side), height: vmin(side), margin, ..default() }
}

/// Moves a [`spot`] to a point of the screen, from -1 to 1 with +Y up.
pub fn put(node: &mut Mut<Node>, place: glam::Vec2) {
    let wanted = (percent(50.0 + 50.0 * place.x), percent(50.0 - 50.0 * place.y));
    if (node.left, node.top) != wanted {
        (node.left, node.top) = wanted;
    }
}

pub fn visible_if(is_shown: bool) -> Visibility {
    if is_shown { Visibility::Inherited } else { Visibility::Hidden }
}
