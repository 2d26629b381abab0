//! What is printed on the player's keys.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(all(unix, not(target_os = "macos")), path = "x11.rs")]
#[cfg(not(target_os = "macos"))]
mod layout;

/// The three rows of letters and what is beside the digits, each with the PC scan code of its first key. Linux numbers
/// these keys in the same way.
#[cfg(not(target_os = "macos"))]
const ROWS: [(u32, &str); 4] = [
    (12, "Minus Equal"),
    (16, "Q W E R T Y U I O P BracketLeft BracketRight"),
    (30, "A S D F G H J K L Semicolon Quote Backquote"),
    (43, "Backslash Z X C V B N M Comma Period Slash"),
];

/// What each key types in the layout that is in use, by the name of its place on a US keyboard. It is empty if the
/// system cannot be asked: on macOS, and on Wayland with no XWayland.
pub fn key_marks() -> Vec<(&'static str, char)> {
    #[cfg(not(target_os = "macos"))]
    if let Some(layout) = layout::Layout::in_use() {
        let keys = ROWS.into_iter().flat_map(|(first, names)| names.split(' ').zip(first..));
        return keys.filter_map(|(name, scan_code)| Some((name, layout.typed_by(scan_code)?))).collect();
    }
    Vec::new()
}
