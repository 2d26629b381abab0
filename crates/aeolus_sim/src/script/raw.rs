//! The few things that need Luau's C interface: a cheap work budget, memory by script, strong tables, and variables.
//!
//! Luau's collector paces itself by the clock, so nothing here may depend on when it runs. The budget counts work and
//! never time, and memory is weighed only without its garbage, so that a script stops at the same point in a replay.
#![expect(unsafe_code)]

use mlua::ffi::{self, lua_State};
use mlua::{Lua, Table};
use std::cell::Cell;
use std::ffi::{CStr, c_int, c_void};
use std::hash::Hasher;

/// What one handler may do before it returns or waits. A call or a turn of a loop costs 1.
const BUDGET: i64 = 20_000_000;
/// What it may allocate in large blocks, or a loop that builds huge strings would run for hours.
const LARGE_BYTES_BUDGET: usize = 320 << 20;
/// Whether a smaller block is needed at all depends on the collector: a dead string that is still there is used again.
const LARGE_BLOCK_BYTES: usize = 4096;
/// A handler's memory is weighed after this much work, and it is stopped if this much is live.
const WORK_BETWEEN_WEIGHINGS: i64 = 500_000;
const MOST_LIVE_BYTES: usize = 192 << 20;

const TOO_MUCH_WORK: &CStr =
    c"the script did too much at once and was stopped; look for an endless loop, or call `wait` in it";

thread_local! {
    static WORK_LEFT: Cell<i64> = const { Cell::new(BUDGET) };
    /// The [`WORK_LEFT`] below which the handler is next looked at.
    static NEXT_WEIGHING: Cell<i64> = const { Cell::new(0) };
    static LARGE_BYTES: Cell<usize> = const { Cell::new(0) };
}

/// Counts work that Rust does for the running script.
pub fn charge(units: i64) {
    WORK_LEFT.set(WORK_LEFT.get() - units);
}

/// Sets the budget running, and adds the functions below to `host`.
pub fn install(lua: &Lua, host: &Table) -> mlua::Result<()> {
    let functions: [(&str, mlua::lua_CFunction); 7] = [
        ("begin", begin),
        ("bytes_in", bytes_in),
        ("walks_itself", walks_itself),
        ("get_upvalue", get_upvalue),
        ("set_upvalue", set_upvalue),
        ("get_local", get_local),
        ("hash", hash),
    ];
    // SAFETY: each function keeps to Luau's stack discipline and holds nothing that needs dropping
    // when Luau raises an error. mlua uses these callbacks only when it is asked to, which it never is.
    unsafe {
        lua.exec_raw::<()>((), |state| {
            (*ffi::lua_callbacks(state)).interrupt = Some(interrupt);
            (*ffi::lua_callbacks(state)).onallocate = Some(on_allocate);
        })?;
        functions.into_iter().try_for_each(|(name, function)| host.set(name, lua.create_c_function(function)?))
    }
}

/// Makes `__mode` an ordinary key in all code that is loaded from now on, since a weak table would show a script when
/// the collector ran. The collector knows the key by the address of its one interned string, however and whenever a
/// metatable came by it. Once that string is spelt differently, `"__mode"` is another one.
pub fn forbid_weak_tables(lua: &Lua) -> mlua::Result<()> {
    // SAFETY: the string is in this machine's heap and is never freed, and its length stays. Tables find it by its
    // address and by the hash that is stored beside it, and not by its letters.
    unsafe { lua.exec_raw("__mode", |state| ffi::lua_tostring(state, 1).cast_mut().write_bytes(0xff, 2)) }
}

/// Luau calls this at each call, return and turn of a loop, and round each step of its collector. Once the budget is
/// spent it raises every time, so `pcall` cannot hold it. Scripts run in coroutines; the main thread is the runtime's.
unsafe extern "C-unwind" fn interrupt(state: *mut lua_State, gc_state: c_int) {
    if gc_state >= 0 {
        return;
    }
    charge(1);
    // SAFETY: Luau passes a live state, and allows a collection and an error here when it is not collecting garbage.
    unsafe {
        if WORK_LEFT.get() >= NEXT_WEIGHING.get() || ffi::lua_mainthread(state) == state {
            return;
        }
        let is_over = || ffi::lua_totalbytes(state, -1) > MOST_LIVE_BYTES;
        let fault = if WORK_LEFT.get() < 0 {
            TOO_MUCH_WORK
        } else if is_over() && ffi::lua_gc(state, ffi::LUA_GCCOLLECT, 0) >= 0 && is_over() {
            c"not enough memory"
        } else {
            return NEXT_WEIGHING.set((WORK_LEFT.get() - WORK_BETWEEN_WEIGHINGS).max(0));
        };
        ffi::lua_rawcheckstack(state, 2);
        ffi::lua_pushliteral(state, fault);
        ffi::lua_error(state);
    }
}

extern "C-unwind" fn on_allocate(_: *mut lua_State, _: *mut c_void, _: usize, bytes: usize, _: u8, _: c_int, _: c_int) {
    if bytes >= LARGE_BLOCK_BYTES {
        LARGE_BYTES.set(LARGE_BYTES.get().saturating_add(bytes));
        if LARGE_BYTES.get() > LARGE_BYTES_BUDGET {
            WORK_LEFT.set(-1);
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
        NEXT_WEIGHING.set(BUDGET - WORK_BETWEEN_WEIGHINGS);
        LARGE_BYTES.set(0);
    }
    0
}

/// `bytes_in(category)`.
unsafe extern "C-unwind" fn bytes_in(state: *mut lua_State) -> c_int {
    // SAFETY: as for `begin`.
    unsafe { ffi::lua_pushnumber(state, ffi::lua_totalbytes(state, ffi::luaL_checkinteger_(state, 1) & 255) as f64) };
    1
}

/// `walks_itself(table)`: whether it has `__iter` or `__call`, whatever its `__metatable` claims.
unsafe extern "C-unwind" fn walks_itself(state: *mut lua_State) -> c_int {
    // SAFETY: a C function has room for the field that is pushed if there is one, and for the answer.
    unsafe {
        let has = |field: &CStr| ffi::luaL_getmetafield_(state, 1, field.as_ptr()) != 0;
        ffi::lua_pushboolean(state, (has(c"__iter") || has(c"__call")).into());
    }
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

/// `get_local(thread, level, index)`: the value and the name of a variable in a waiting thread, or nothing past the last.
unsafe extern "C-unwind" fn get_local(state: *mut lua_State) -> c_int {
    // SAFETY: the thread is checked and given room. Luau returns null, and pushes nothing, for what is out of range.
    unsafe {
        let thread = ffi::lua_tothread(state, 1);
        if thread.is_null() || thread == state || ffi::lua_checkstack(thread, 1) == 0 {
            return 0;
        }
        let name = ffi::lua_getlocal(thread, ffi::luaL_checkinteger_(state, 2), ffi::luaL_checkinteger_(state, 3));
        if name.is_null() {
            return 0;
        }
        ffi::lua_xmove(thread, state, 1);
        ffi::lua_pushstring(state, name);
    }
    2
}

/// `hash(...)`: 32 bits of its arguments. What has an address counts by its type alone. All zeros are alike, and so
/// are all NaNs, since their signs depend on the processor.
unsafe extern "C-unwind" fn hash(state: *mut lua_State) -> c_int {
    let mut hasher = rustc_hash::FxHasher::default();
    let bits = |number: f64| if number.is_nan() { u64::MAX } else { (number + 0.0).to_bits() };
    // SAFETY: each argument is read as the type that Luau says it is, and nothing is allocated while it is borrowed.
    unsafe {
        for index in 1..=ffi::lua_gettop(state) {
            let (kind, mut length) = (ffi::lua_type(state, index), 0);
            hasher.write_i32(kind);
            match kind {
                ffi::LUA_TBOOLEAN => hasher.write_i32(ffi::lua_toboolean(state, index)),
                ffi::LUA_TNUMBER => hasher.write_u64(bits(ffi::lua_tonumber(state, index))),
                ffi::LUA_TVECTOR => {
                    let axes = std::slice::from_raw_parts(ffi::lua_tovector(state, index), 3);
                    axes.iter().for_each(|&axis| hasher.write_u64(bits(axis.into())));
                }
                ffi::LUA_TSTRING => {
                    let start = ffi::lua_tolstring(state, index, &mut length);
                    hasher.write(std::slice::from_raw_parts(start.cast(), length));
                }
                ffi::LUA_TBUFFER => {
                    let start = ffi::lua_tobuffer(state, index, &mut length);
                    hasher.write(std::slice::from_raw_parts(start.cast(), length));
                }
                _ => {}
            }
        }
        // Hashes are added up, so each bit has to depend on all the others.
        ffi::lua_pushnumber(state, f64::from(crc32fast::hash(&hasher.finish().to_le_bytes())));
    }
    1
}
