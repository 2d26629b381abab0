//! Sliders for movement, flight and the live camera.

use super::tuning_file;
use crate::playing::Playing;
use aeolus_sim::inspect::{Dial, Tuned, Tuning};
use bevy_egui::egui::{Button, CollapsingHeader, Slider, SliderClamping, Ui};

/// `saved` says how the last saving went.
pub fn show(ui: &mut Ui, game: &mut Playing, saved: &mut String) {
    let (dials, tunings) = {
        let mut world = game.sim().inspect();
        (world.dials(), world.tunings())
    };
    let is_tuned = tunings.values().any(|tuned| tuned.iter().next().is_some());
    ui.horizontal_wrapped(|ui| {
        if ui.add_enabled(is_tuned, Button::new("Save as XML")).clicked() {
            *saved = tuning_file::save(&game.level(), &tunings);
        }
        if ui.add_enabled(is_tuned, Button::new("Back to the files")).clicked() {
            for (subject, tuned) in &tunings {
                tuned.iter().for_each(|(name, _)| {
                    game.session.tune(Tuning { subject: subject.clone(), name: name.to_owned(), value: None })
                });
            }
        }
    });
    if !saved.is_empty() {
        ui.label(&*saved);
    }
    for group in dials.chunk_by(|a, b| a.subject == b.subject) {
        let title = match &group[0].subject {
            Tuned::Player => "Movement".to_owned(),
            Tuned::Helicopter => "Flight".to_owned(),
            Tuned::Camera(id) => format!("Camera: {id}"),
        };
        CollapsingHeader::new(title).default_open(group[0].subject == dials[0].subject).show(ui, |ui| {
            for Dial { subject, name, mut value, range: [least, most], unit } in group.iter().cloned() {
                let slider = Slider::new(&mut value, least..=most).clamping(SliderClamping::Never).max_decimals(2);
                ui.spacing_mut().slider_width = 70.0;
                if ui.add(slider.text(name)).on_hover_text(format!("{name} {unit}")).changed() {
                    game.session.tune(Tuning { subject, name: name.to_owned(), value: Some(value) });
                }
            }
        });
    }
}
