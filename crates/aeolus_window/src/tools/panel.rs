//! The panels, and what is chosen in them.

use super::layers::{ALARM, DYNAMIC, KINEMATIC, Rgb, STATIC, UNSOLID};
use super::level_camera::LevelCamera;
use super::notes::Notes;
use super::{EditorState, Layer, details, picking, sliders};
use crate::playing::Playing;
use bevy::prelude::{Local, NonSendMut, Res, ResMut, Result};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, CollapsingHeader, Color32, RichText, Ui};

const WIDTH: f32 = 250.0;
const MARGIN: f32 = 8.0;
const MOST_NOTES: usize = 200;
const WARNING: Rgb = [255, 215, 130];
const CONTROLS: [(&str, &str); 8] = [
    ("Turn", "Alt + left, or middle"),
    ("Pan", "Alt + middle, or Shift + middle"),
    ("Zoom", "wheel, Alt + right, or Ctrl + middle"),
    ("Fly", "hold right; WASD, Q, E, Shift"),
    ("Frame one; all", "F or numpad point; A or Home"),
    ("Front, side, top", "numpad 1, 3, 7"),
    ("Layers", "1 to 0"),
    ("Hide the panels", "F2"),
];

fn tinted(text: impl Into<String>, [red, green, blue]: Rgb) -> RichText {
    RichText::new(text).color(Color32::from_rgb(red, green, blue))
}

/// `saved` says how the last saving of the sliders went.
pub fn show(
    mut game: NonSendMut<Playing>,
    mut editor: ResMut<EditorState>,
    notes: Res<Notes>,
    mut contexts: EguiContexts,
    mut saved: Local<String>,
) -> Result {
    let (context, editor, game) = (contexts.ctx_mut()?, &mut *editor, &mut *game);
    context.all_styles_mut(|style| style.animation_time = 0.0);
    let screen = context.content_rect();
    let window = |title: &str, id: &str, corner: Align2| {
        let window = egui::Window::new(RichText::new(title).size(14.0))
            .id(egui::Id::new(id))
            .anchor(corner, -corner.to_sign() * MARGIN);
        window.resizable(false).min_width(WIDTH).max_width(WIDTH.min(screen.width() / 2.0))
    };
    let scrolled = |share: f32| egui::ScrollArea::vertical().max_height(share * screen.height() - 60.0);
    if !editor.is_panel_open {
        return Ok(());
    }
    window(&game.level().name, "tools", Align2::LEFT_TOP).show(context, |ui| {
        scrolled(1.0).show(ui, |ui| {
            actions(ui, editor, game);
            CollapsingHeader::new("Layers").default_open(true).show(ui, |ui| layers(ui, editor));
            if editor.is_inspecting {
                CollapsingHeader::new("Cameras")
                    .default_open(editor.level_camera.is_some())
                    .show(ui, |ui| cameras(ui, editor, game));
                CollapsingHeader::new("Controls")
                    .show(ui, |ui| CONTROLS.map(|(verb, how)| ui.label(format!("{verb}: {how}"))));
            } else if !game.session.is_scripted() {
                sliders::show(ui, game, &mut saved);
            }
        });
    });
    if let Some(thing) = editor.selected.and_then(|id| game.sim().inspect().thing(id)) {
        window(&thing.blueprint.name, "object", Align2::RIGHT_TOP)
            .show(context, |ui| scrolled(0.6).show(ui, |ui| details::show(ui, &thing)));
    }
    if !notes.list.is_empty() {
        let title = format!("Problems: {}", notes.list.len());
        window(&title, "problems", Align2::RIGHT_BOTTOM)
            .show(context, |ui| scrolled(0.4).show(ui, |ui| problems(ui, editor, &notes)));
    }
    Ok(())
}

fn actions(ui: &mut Ui, editor: &mut EditorState, game: &mut Playing) {
    ui.horizontal_wrapped(|ui| {
        if !editor.is_inspecting {
            ui.label("F2 hides this, and takes the mouse.");
            if editor.is_preview && ui.button("Back to the preview (Esc)").clicked() {
                editor.inspect(game);
            }
            return;
        }
        if ui.button("Play from here (P)").on_hover_text("From the ground in the middle of the picture").clicked() {
            editor.play_from(picking::ground_in_view(game), game);
        }
        if ui.button("From the start (F5)").clicked() {
            editor.play_from(None, game);
        }
        ui.checkbox(&mut editor.runs_physics, "Physics (Space)");
        if ui.button("Reset (Backspace)").clicked() {
            editor.inspect(game);
        }
    });
}

fn layers(ui: &mut Ui, editor: &mut EditorState) {
    ui.columns(2, |columns| {
        for (index, layer) in Layer::ALL.into_iter().enumerate() {
            let name = tinted(layer.name(), layer.color());
            if columns[index / 5].checkbox(&mut editor.layers.contains(&layer), name).changed() {
                editor.toggle(layer);
            }
        }
    });
    if editor.layers.contains(&Layer::Bodies) {
        let key = [("static", STATIC), ("dynamic", DYNAMIC), ("moved", KINEMATIC), ("not solid", UNSOLID)];
        ui.horizontal_wrapped(|ui| key.map(|(name, color)| ui.label(tinted(name, color))));
    }
}

fn cameras(ui: &mut Ui, editor: &mut EditorState, game: &mut Playing) {
    let level = game.level();
    if let Some(camera) = editor.level_camera.as_mut().filter(|camera| camera.can_slide(&level))
        && ui
            .add(egui::Slider::new(&mut camera.share, 0.0..=1.0).show_value(false).text("the player's place"))
            .changed()
    {
        camera.aim(game.session.sim_mut());
    }
    if ui.selectable_label(editor.level_camera.is_none(), "Free").clicked() {
        editor.level_camera = None;
    }
    for plan in &level.cameras {
        if ui
            .selectable_label(editor.level_camera.as_ref().is_some_and(|camera| camera.id == plan.id), &plan.id)
            .clicked()
        {
            editor.level_camera = LevelCamera::named(&plan.id, game);
        }
    }
}

fn problems(ui: &mut Ui, editor: &mut EditorState, notes: &Notes) {
    for note in notes.list.iter().take(MOST_NOTES) {
        let button = egui::Button::new(tinted(&note.text, if note.is_serious { ALARM } else { WARNING })).wrap();
        if ui.add(button.frame(note.place.is_some())).clicked() {
            editor.select(note.object);
            if let Some(place) = note.place {
                editor.camera.frame(place);
            }
        }
    }
    if notes.list.len() > MOST_NOTES {
        ui.label("`aeolus check` lists the rest.");
    }
}
