//! The keyboard's layout, from Windows.
#![expect(unsafe_code)]

use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetKeyboardLayout, HKL, MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyExW,
};

/// The other bits say whether it is a dead key.
const CHARACTER_BITS: u32 = 0xffff;

pub struct Layout(HKL);

impl Layout {
    /// That of the calling thread, which should be the window's.
    pub fn in_use() -> Option<Self> {
        // SAFETY: it takes no pointer.
        let layout = unsafe { GetKeyboardLayout(0) };
        (!layout.is_null()).then_some(Self(layout))
    }

    pub fn typed_by(&self, scan_code: u32) -> Option<char> {
        // SAFETY: the handle is one that Windows gave, and it answers 0 to a code that it does not know.
        let map = |code, kind| unsafe { MapVirtualKeyExW(code, kind, self.0) };
        char::from_u32(map(map(scan_code, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) & CHARACTER_BITS).filter(|&it| it != '\0')
    }
}
