//! The few things that need Luau's C interface: a cheap work budget, memory by script, and upvalues.
//!
//! The budget counts work and never time, so that it stops a script at the same point in a replay.
#![expect(unsafe_code)]

use mlua::ffi::{self, lua_State};
use mlua::{Lua, Table};
use std::cell::Cell;
use std::ffi::c_int;

/// What one handler may do before it returns or waits. A call or a turn of a loop costs 1.
const BUDGET: i64 = 20_000_000;
/// Allocating this much also costs 1, or a loop that builds huge strings would run for hours.
const BYTES_PER_UNIT: usize = 16;

thread_local! {
    static WORK_LEFT: Cell<i64> = const { Cell::new(BUDGET) };
    static BYTES_SEEN: Cell<usize> = const { Cell::new(0) };
}

/// Counts work that Rust does for the running script.
pub fn charge(units: i64) {
    WORK_LEFT.set(WORK_LEFT.get() - units);
}

/// Sets the budget running, and adds the functions below to `host`.
pub fn install(lua: &Lua, host: &Table) -> mlua::Result<()> {
    let functions: [(&str, mlua::lua_CFunction); 4] =
        [("begin", begin), ("bytes_in", bytes_in), ("get_upvalue", get_upvalue), ("set_upvalue", set_upvalue)];
    // SAFETY: each function keeps to Luau's stack discipline and holds nothing that needs dropping
    // when Luau raises an error. mlua uses the interrupt only when it is asked to, which it never is.
    unsafe {
        lua.exec_raw::<()>((), |state| (*ffi::lua_callbacks(state)).interrupt = Some(interrupt))?;
        functions.into_iter().try_for_each(|(name, function)| host.set(name, lua.create_c_function(function)?))
    }
}

/// Luau calls this at each call, return and turn of a loop, and round each step of its collector. Once the budget is spent it raises
/// every time, so `pcall` cannot hold it. Scripts run in coroutines; the main thread is the runtime's.
unsafe extern "C-unwind" fn interrupt(state: *mut lua_State, gc_state: c_int) {
    // SAFETY: Luau passes a live state, and allows an error here when it is not collecting garbage.
    unsafe {
        if gc_state >= 0 {
            let bytes = ffi::lua_totalbytes(state, -1);
            return charge((bytes.saturating_sub(BYTES_SEEN.replace(bytes)) / BYTES_PER_UNIT) as i64);
        }
        charge(1);
        if WORK_LEFT.get() < 0 && ffi::lua_mainthread(state) != state {
            ffi::lua_rawcheckstack(state, 2);
            ffi::lua_pushliteral(
                state,
                c"the script did too much at once and was stopped; look for an endless loop, or call `wait` in it",
            );
            ffi::lua_error(state);
        }
    }
}

/// `begin(category, thread?)`: a fresh budget, and the category that the thread's memory counts under.
unsafe extern "C-unwind" fn begin(state: *mut lua_State) -> c_int {
    // SAFETY: the category is brought within Luau's 256, and the thread is checked.
    unsafe {
        let thread = ffi::lua_tothread(state, 2);
        ffi::lua_setmemcat(if thread.is_null() { state } else { thread }, ffi::luaL_checkinteger_(state, 1) & 255);
        WORK_LEFT.set(BUDGET);
        BYTES_SEEN.set(ffi::lua_totalbytes(state, -1));
    }
    0
}

/// `bytes_in(category)`.
unsafe extern "C-unwind" fn bytes_in(state: *mut lua_State) -> c_int {
    // SAFETY: as for `begin`.
    unsafe { ffi::lua_pushnumber(state, ffi::lua_totalbytes(state, ffi::luaL_checkinteger_(state, 1) & 255) as f64) };
    1
}

/// `get_upvalue(function, index)`: its value and its name, or nothing past the last.
unsafe extern "C-unwind" fn get_upvalue(state: *mut lua_State) -> c_int {
    // SAFETY: Luau returns null, and pushes nothing, for an index out of range.
    unsafe {
        let name = ffi::lua_getupvalue(state, 1, ffi::luaL_checkinteger_(state, 2));
        if name.is_null() {
            return 0;
        }
        ffi::lua_pushstring(state, name);
    }
    2
}

/// `set_upvalue(function, index, value)`, for functions written in Luau.
unsafe extern "C-unwind" fn set_upvalue(state: *mut lua_State) -> c_int {
    // SAFETY: a C function's upvalues are left alone, and Luau ignores an index out of range.
    unsafe {
        if ffi::lua_iscfunction(state, 1) == 0 {
            ffi::lua_settop(state, 3);
            ffi::lua_setupvalue(state, 1, ffi::luaL_checkinteger_(state, 2));
        }
    }
    0
}
