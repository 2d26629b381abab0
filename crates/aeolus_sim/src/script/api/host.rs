//! What the runtime needs of Rust, and scripts never see.

use super::Api;
use crate::base::Handle;
use crate::base::event::Event;
use crate::script::raw;
use crate::script::values::Settings;
use aeolus_level::{Problem, ScriptFile, suggestion};
use mlua::chunk::ChunkMode;
use mlua::{LuaString, Table};

const LONGEST_TEXT_CHARS: usize = 10_000;
/// So that an endless loop prints a thousand lines at most.
const PRINT_COST: i64 = 20_000;

fn cut_to_length(text: &LuaString) -> String {
    text.to_string_lossy().chars().take(LONGEST_TEXT_CHARS).collect()
}

pub(super) fn register(api: &Api) -> mlua::Result<()> {
    api.action("host.log", |world, text: LuaString| {
        raw::charge(PRINT_COST);
        world.scene.emit(Event::Log { text: cut_to_length(&text) });
    })?;
    api.action("host.report", |world, (file, line, text): (String, Option<u32>, LuaString)| {
        world.scene.outbox.report(Problem::error(file, cut_to_length(&text)).on_line(line));
    })?;
    api.function("host.properties", |world, object: Handle| {
        Ok(world.scene.blueprint(super::live(world, &object)?).map(|blueprint| Settings(blueprint.properties.clone())))
    })?;
    // The script's name and file.
    api.function("host.find_script", |world, written: String| {
        let scripts = &world.scene.prepared.scripts;
        let names = [ScriptFile::name_of(&written), ScriptFile::name_of(&written.replace('.', "/"))];
        let found = names.into_iter().find_map(|name| scripts.file_of(&name).cloned().map(|file| (name, file)));
        found.ok_or_else(|| {
            let meant = suggestion(&written, scripts.names()).map(|meant| format!("did you mean `{meant}`?"));
            let fix = meant.as_deref().unwrap_or("add it beside the level or under `resources`");
            format!("there is no module `{written}`; {fix}")
        })
    })?;

    let world = api.world.clone();
    let load = move |lua: &mlua::Lua, (name, environment): (String, Table)| {
        let scripts = world.borrow().scene.prepared.scripts.clone();
        let (Some(file), Some(bytecode)) = (scripts.file_of(&name), scripts.bytecode_of(&name)) else {
            return Ok(None);
        };
        // Lets Luau call its built-in functions directly. The bytecode is our own compiler's.
        environment.set_safeenv(true);
        lua.load(&*bytecode)
            .set_mode(ChunkMode::Binary)
            .set_name(format!("={file}"))
            .set_environment(environment)
            .into_function()
            .map(Some)
    };
    api.functions.set("host.load", api.lua.create_function(load)?)?;
    api.functions.set("host.collect", api.lua.create_function(|lua, ()| lua.gc_collect())?)
}
