//! The keyboard's layout, from an X server. XWayland gives that of its desktop.
#![expect(unsafe_code)]

use std::ptr::{NonNull, null_mut};
use x11rb::xcb_ffi::XCBConnection;
use xkbcommon_dl::x11::{xkb_x11_setup_xkb_extension_flags, xkbcommon_x11_option};
use xkbcommon_dl::{XkbCommon, xkb_context_flags, xkb_keymap, xkb_keymap_compile_flags, xkb_state, xkbcommon_option};

/// X numbers keys this much higher than Linux.
const KEY_CODE_OFFSET: u32 = 8;

pub struct Layout {
    library: &'static XkbCommon,
    /// The state holds on to it.
    keymap: NonNull<xkb_keymap>,
    state: NonNull<xkb_state>,
}

impl Layout {
    pub fn in_use() -> Option<Self> {
        let (library, x11) = (xkbcommon_option()?, xkbcommon_x11_option()?);
        let (connection, _) = XCBConnection::connect(None).ok()?;
        let server = connection.get_raw_xcb_connection().cast();
        // SAFETY: the connection outlives these calls, and each pointer is checked before it is used. A state holds on
        // to its keymap, and a keymap to its context, so our own holds on those are given up.
        unsafe {
            let flags = xkb_x11_setup_xkb_extension_flags::XKB_X11_SETUP_XKB_EXTENSION_NO_FLAGS;
            let has_extension =
                (x11.xkb_x11_setup_xkb_extension)(server, 1, 0, flags, null_mut(), null_mut(), null_mut(), null_mut());
            let device = (has_extension != 0)
                .then(|| (x11.xkb_x11_get_core_keyboard_device_id)(server))
                .filter(|&id| id >= 0)?;
            let context =
                NonNull::new((library.xkb_context_new)(xkb_context_flags::XKB_CONTEXT_NO_DEFAULT_INCLUDES))?.as_ptr();
            let flags = xkb_keymap_compile_flags::XKB_KEYMAP_COMPILE_NO_FLAGS;
            let keymap = (x11.xkb_x11_keymap_new_from_device)(context, server, device, flags);
            (library.xkb_context_unref)(context);
            let keymap = NonNull::new(keymap)?;
            let state = (x11.xkb_x11_state_new_from_device)(keymap.as_ptr(), server, device);
            (library.xkb_keymap_unref)(keymap.as_ptr());
            Some(Self { library, keymap, state: NonNull::new(state)? })
        }
    }

    /// With no Shift, whatever is held just now.
    pub fn typed_by(&self, scan_code: u32) -> Option<char> {
        let (Self { library, keymap, state }, key) = (self, scan_code + KEY_CODE_OFFSET);
        let mut symbols = std::ptr::null();
        // SAFETY: the state is live, and `symbols` is read only if there is one.
        unsafe {
            let layout = (library.xkb_state_key_get_layout)(state.as_ptr(), key);
            let count = (library.xkb_keymap_key_get_syms_by_level)(keymap.as_ptr(), key, layout, 0, &mut symbols);
            (count > 0).then(|| char::from_u32((library.xkb_keysym_to_utf32)(*symbols)))?.filter(|&it| it != '\0')
        }
    }
}

impl Drop for Layout {
    fn drop(&mut self) {
        // SAFETY: this is our one hold on it.
        unsafe { (self.library.xkb_state_unref)(self.state.as_ptr()) }
    }
}
