//! Luau scripts.
//!
//! The scheduling is itself written in Luau, under `luau/`, so that a tick crosses into the
//! virtual machine once however many objects have scripts. Rust supplies the functions in [`api`].

mod api;
mod handles;
pub mod kept;
mod places;
mod raw;
#[cfg(test)]
mod tests;
mod values;

use crate::assets::bytecode;
use crate::base::TICKS_PER_SECOND;
use crate::base::input::Buttons;
use crate::base::outbox::Call;
use crate::player::Player;
use crate::world::World;
use aeolus_level::Problem;
use kept::{Kept, Legacy};
use mlua::chunk::ChunkMode;
use mlua::{Function, IntoLuaMulti, Lua, Table};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Past this much live memory, the script that holds most is stopped.
const MEMORY_BYTES: usize = 128 << 20;
/// No allocation succeeds past this. It is well above the other, so that it only ever stops a
/// script that took it all at once, and never the next one to ask for a little.
const HARD_MEMORY_BYTES: usize = 384 << 20;
/// Scripts that keep spawning or destroying each other go on in the next tick after this many rounds.
const MOST_ROUNDS: usize = 8;

/// The virtual machine, which is only made once a game has a script to run.
pub struct Runtime {
    world: Rc<RefCell<World>>,
    seed: u32,
    machine: Option<Machine>,
    /// Ticks are being skipped, so the machine does not know the time.
    is_asleep: Cell<bool>,
    /// What the machine is to start with.
    legacy: Legacy,
}

struct Machine {
    /// What `runtime.luau` returns.
    entry_points: Table,
    tick: Function,
    lua: Lua,
}

impl Runtime {
    pub fn new(world: Rc<RefCell<World>>, seed: u32) -> Self {
        Self { world, seed, machine: None, is_asleep: Cell::new(true), legacy: Default::default() }
    }

    /// Forgets every script, and starts again from what a checkpoint kept.
    pub fn reset(&mut self, legacy: Legacy) {
        *self = Self { legacy, ..Self::new(self.world.clone(), self.seed) };
    }

    /// `game.state`, and each object's `kept` by its place in the spawn order.
    pub fn kept(&self) -> (Kept, BTreeMap<u64, Kept>) {
        let Some(machine) = &self.machine else { return (self.legacy.state.clone(), BTreeMap::new()) };
        let tables = machine
            .entry_points
            .get::<Function>("kept")
            .and_then(|function| function.call::<(mlua::Value, BTreeMap<u64, mlua::Value>)>(()));
        let (state, objects) = tables.unwrap_or_default();
        let mut packer = kept::Packer::new(&machine.lua, &self.world);
        let all = (packer.pack(state), objects.into_iter().map(|(order, kept)| (order, packer.pack(kept))).collect());
        if packer.is_cut_short {
            let fault = "a table in `game.state` or a `kept` is inside itself, over 16 deep or past 200,000 values, and is not saved; keep plain data there";
            self.world.borrow_mut().scene.outbox.warn(Problem::warning("scripts", fault));
        }
        all
    }

    /// What `game.state.items` has under this name.
    pub fn item_count(&self, name: &str) -> u32 {
        let count = match &self.machine {
            Some(machine) => machine.entry_points.get::<Function>("item_count").and_then(|it| it.call(name)).ok(),
            None => self.legacy.state.field("items").and_then(|items| items.field(name)?.number()),
        };
        count.unwrap_or(0.0) as u32
    }

    /// Of all that scripts hold. It is 0 before there are any, and if they have left no memory to work it out in.
    pub fn checksum(&self) -> u32 {
        let of = |machine: &Machine| machine.entry_points.get::<Function>("checksum")?.call(());
        self.machine.as_ref().and_then(|machine| of(machine).ok()).unwrap_or(0)
    }

    /// Makes the machine, and hands it what a checkpoint kept.
    fn start(&mut self) -> mlua::Result<()> {
        let machine = self.machine.insert(Machine::new(&self.world, self.seed)?);
        let Legacy { state, heirs } = std::mem::take(&mut self.legacy);
        let mut unpacker = kept::Unpacker::new(&machine.lua, &self.world, &heirs);
        let inherit: Function = machine.entry_points.get("inherit")?;
        inherit.call::<()>((mlua::Nil, unpacker.unpack(&state)?))?;
        for heir in heirs.values().filter(|heir| !heir.kept.is_nil() || heir.shift.is_some()) {
            let Some(object) = heir.id.and_then(|id| self.world.borrow().scene.handle(id)) else { continue };
            inherit.call::<()>((object, unpacker.unpack(&heir.kept)?, heir.shift.map(values::Vector)))?;
        }
        Ok(())
    }

    /// Runs this tick's button handlers, messages, timers and `on_tick`s.
    pub fn tick(&mut self) {
        let Some(machine) = &self.machine else { return };
        let world = self.world.borrow();
        let (tick, level) = (world.scene.tick, world.scene.level().clone());
        let is_busy = |it: &&Player| !(it.input.pressed | it.released()).is_empty();
        let bodies = || world.players.iter().filter_map(|it| Some((it.character()?.order, it.id.number()))).collect();
        let presses: Vec<_> =
            world.players.iter().filter(is_busy).map(|it| (it.id.number(), it.input.pressed, it.released())).collect();
        let owners: BTreeMap<u64, usize> = if presses.is_empty() { BTreeMap::new() } else { bodies() };
        drop(world);
        if !self.is_asleep.get() {
            self.absorb(machine.tick.call(tick).map(|is_idle| self.is_asleep.set(is_idle)));
        }
        for (number, pressed, released) in presses {
            for (name, button) in Buttons::named(&level) {
                for (handler, buttons) in [("on_release", released), ("on_press", pressed)] {
                    if buttons.contains(button) {
                        self.call("broadcast", (handler, &*name, number, owners.clone()));
                    }
                }
            }
        }
        self.flush();
    }

    /// Tells scripts all that has happened to their objects.
    pub fn flush(&mut self) {
        for _ in 0..MOST_ROUNDS {
            let calls = std::mem::take(&mut self.world.borrow_mut().scene.outbox.calls);
            let silenced = std::mem::take(&mut self.world.borrow_mut().scene.outbox.silenced);
            if calls.is_empty() {
                return;
            }
            if self.machine.is_none()
                && calls.iter().any(|call| matches!(call, Call::Run(..) | Call::Talk(..) | Call::UseItem(..)))
            {
                let started = self.start();
                self.absorb(started);
            }
            self.call("silence", silenced);
            for call in calls {
                match call {
                    Call::Run(object, script) => self.call("run", (object, script)),
                    Call::Talk(object, talks) => self.call("set_talker", (object, talks)),
                    Call::UseItem(player, name) => self.call("use_item", (player, name)),
                    Call::Touch(order, handler, other) => self.call("touch", (order, handler, other)),
                    Call::Damage(order, amount, attacker) => self.call("touch", (order, "on_damage", amount, attacker)),
                    Call::Handler(order, handler) => self.call("touch", (order, handler)),
                    Call::Swing(order, attack) => self.call("touch", (order, "on_swing", attack)),
                    Call::Vet(object, amount, attacker) => self.call("vet", (object, amount, attacker)),
                    Call::Death(order, attacker) => self.call("touch", (order, "on_death", attacker)),
                    Call::RefreshProperties(order) => self.call("refresh_properties", order),
                    Call::Forget(order) => self.forget(order),
                }
            }
            // Last, so that every new script has been loaded before any of them starts.
            self.call("start", ());
        }
    }

    /// Runs the new text of the `changed` scripts. With `retries_all`, those that had stopped on an
    /// error get another try too, since the fault may have been in the level.
    pub fn reload(&mut self, changed: &[String], retries_all: bool) {
        self.flush();
        self.call("reload", (changed.to_vec(), retries_all));
        self.flush();
    }

    fn forget(&self, order: u64) {
        self.call("forget", order);
        if let Some(machine) = &self.machine {
            handles::forget(&machine.lua, order);
        }
    }

    fn call(&self, entry_point: &str, arguments: impl IntoLuaMulti) {
        if let Some(machine) = &self.machine {
            if self.is_asleep.replace(false) {
                let tick = self.world.borrow().scene.tick;
                self.call("set_time", tick);
            }
            self.absorb(
                machine.entry_points.get::<Function>(entry_point).and_then(|function| function.call(arguments)),
            );
        }
    }

    /// The runtime catches scripts' errors itself, so one that gets here is its own, such as for lack of memory.
    fn absorb(&self, result: mlua::Result<()>) {
        if let Err(error) = result {
            let message = format!("the script runtime failed: {}", error.to_string().lines().next().unwrap_or(""));
            self.world.borrow_mut().scene.outbox.report(Problem::error("scripts", message));
        }
    }
}

impl Machine {
    fn new(world: &Rc<RefCell<World>>, seed: u32) -> mlua::Result<Self> {
        world.borrow().scene.prepared.scripts.warm_up();
        let lua = Lua::new();
        let host = lua.create_table()?;
        host.set("seed", seed)?;
        host.set("ticks_per_second", TICKS_PER_SECOND)?;
        host.set("memory_bytes", MEMORY_BYTES)?;
        lua.set_app_data(world.clone());
        raw::install(&lua, &host)?;
        api::install(&lua, &host, world)?;
        // The runtime keeps Luau's own globals for itself.
        let own_globals = lua.create_table_from(lua.globals().pairs::<mlua::Value, mlua::Value>().flatten())?;
        own_globals.set_safeenv(true);
        lua.globals().set_safeenv(true);
        let load = |name: &'static str, source: &str| {
            let chunk = lua.load(bytecode::of_runtime(name, source)?.to_vec()).set_mode(ChunkMode::Binary);
            chunk.set_name(format!("=[{name}]")).set_environment(own_globals.clone()).into_function()
        };
        let ordered: Table = load("ordered", include_str!("../../luau/ordered.luau"))?.call(&host)?;
        let labels: Table = load("labels", include_str!("../../luau/labels.luau"))?.call(())?;
        let keep: Table = load("keep", include_str!("../../luau/keep.luau"))?.call((&host, &ordered))?;
        let objects: Table = load("objects", include_str!("../../luau/objects.luau"))?.call((&host, &ordered))?;
        handles::install(&lua, &objects)?;
        let scheduler: Table = load("scheduler", include_str!("../../luau/scheduler.luau"))?.call((&host, &labels))?;
        let checksum: Table = load("checksum", include_str!("../../luau/checksum.luau"))?.call((&host, &objects))?;
        let entry_points: Table = load("runtime", include_str!("../../luau/runtime.luau"))?
            .call((&host, ordered, labels, keep, objects, scheduler, checksum))?;
        raw::forbid_weak_tables(&lua)?;
        lua.set_app_data(api::Silencer(entry_points.get("silence")?));
        // Luau looks a script's globals up in the machine's own table when it loads it, whatever its
        // environment, so that table must hold just what scripts may see.
        lua.globals().clear()?;
        entry_points
            .get::<Table>("globals")?
            .for_each(|name: String, value: mlua::Value| lua.globals().set(name, value))?;
        lua.sandbox(true)?;
        lua.set_memory_limit(HARD_MEMORY_BYTES)?;
        Ok(Self { tick: entry_points.get("tick")?, entry_points, lua })
    }
}
