//! What an Aeolus window asks of the operating system, and Bevy does not offer.
//!
//! It is a crate of its own so that it can be checked for Windows without building Bevy.

mod keyboard;

pub use keyboard::key_marks;

/// Shows a message in a box, and waits until that is closed. On Linux it needs `zenity`, and does nothing without.
pub fn show_error(title: &str, text: &str) {
    rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title(title).set_description(text).show();
}
