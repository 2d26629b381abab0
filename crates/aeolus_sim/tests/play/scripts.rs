//! What scripts can do.

use crate::*;
use serde_json::json;

/// What `main` prints in a yard with a crate and a wall.
fn prints(main: &str, others: &[(&str, &str)], input: &str, seconds: f64) -> Vec<String> {
    let scene = Scene::yard().block("Crate.001", [3.0, 0.5, 0.0], [1.0; 3]).with(json!({"mass": 10})).block(
        "Wall",
        [0.0, 1.0, -5.0],
        [4.0, 2.0, 1.0],
    );
    let trace = play_game(&with_main(scene), &[&[("resources/Main.lua", main)], others].concat(), input, seconds);
    logs(&trace).iter().map(|line| line.replace('\t', " ")).collect()
}

fn on_start(body: &str) -> Vec<String> {
    prints(&format!("function on_start(self)\n{body}\nend"), &[], "", 3.0)
}

#[test]
fn each_object_has_its_own_state_and_its_properties() {
    let script =
        "local a = 0 b = 0 function on_tick(self) a += 1 b += self.properties.strength self.c = (self.c or 0) + 1
        if a == 3 then print(self.name, a, b, self.c, self.properties.Push, self.kind, self.id) end end";
    let xml = "<character Name='Imp'><Strength> 5 </Strength></character><character Name='Big' Extends='Imp'><script>imp</script></character>";
    let scene = Scene::yard()
        .locator("Character_Imp_0", [2.0, 0.0, 0.0])
        .locator("Character_Big_0", [4.0, 0.0, 0.0])
        .with(json!({"Strength": 7, "push": 9}));
    let trace = play_game(&scene, &[("resources/IMP.luau", script), ("resources/a.xml", xml)], "", 0.1);
    assert_eq!(
        logs(&trace),
        ["Character_Imp_0\t3\t15\t3\tnil\tcharacter\tImp", "Character_Big_0\t3\t21\t3\t9\tcharacter\tBig"]
    );
}

#[test]
fn an_overlap_can_leave_out_fixed_scenery() {
    let body = "local function names(list) local all = {} for _, it in list do table.insert(all, it.name) end return table.concat(all, ' ') end
        print(names(world.overlap_sphere(vector.zero, 9, true)), #world.overlap_sphere(vector.zero, 9))
        print(names(world.overlap_box(vector.create(3, 0, 0), vector.one, true)))";
    assert_eq!(on_start(body), ["Character_Player_0 Crate.001 4", "Crate.001"]);
}

#[test]
fn a_player_is_found_by_their_number() {
    let body = "print(players.with_number(1) == world.player, players.with_number(2), players.with_number(0.5))
        print(players.add_bot() == players.with_number(2))";
    assert_eq!(on_start(body), ["true nil nil", "true"]);
}

#[test]
fn the_sandbox_has_no_files_clock_or_shared_globals() {
    assert_eq!(
        on_start("print(os, io, debug, loadstring, getfenv, setfenv, gcinfo, collectgarbage, newproxy)"),
        ["nil nil nil nil nil nil nil nil nil"]
    );
    let writes = "for _, write in {function() math.pi = 3 end, function() world.find = nil end, function() getmetatable('').__index = {} end,
        function() table.insert = nil end, function() setmetatable(self, {}) end, function() require('../../etc/passwd') end} do print((pcall(write))) end";
    assert_eq!(on_start(writes), ["false"; 6]);
}

#[test]
fn random_numbers_and_table_order_are_the_same_in_every_run() {
    let body = "local set = {z = 1, a = 2, [5] = 3} for i = 1, 40 do set[{id = i}] = i end for _, o in world.overlap_sphere(vector.zero, 9) do set[o] = o.name end
        local seen = {} for _, v in set do table.insert(seen, v) end for _, v in pairs(set) do table.insert(seen, v) end for _, v in next, set do table.insert(seen, v) end
        print(math.random(1000000), #seen, table.concat(seen, ' '), {})";
    let first = on_start(body);
    // Both machines are alive at once, so that their tables have other addresses.
    let _other = aeolus_sim::Sim::new(
        PreparedLevel::new(level(&with_main(Scene::yard()), &[("resources/Main.lua", "x = table.create(999, {})")])),
        &Default::default(),
    );
    assert!(first == on_start(body) && first[0].contains(" 141 3 2 1 "), "{first:?}");
    let seeded = |seed| {
        play_with(
            level(&with_main(Scene::yard()), &[("resources/Main.lua", "print(math.random())")]),
            "",
            0.1,
            |options| options.sim.seed = seed,
        )
    };
    assert_ne!(logs(&seeded(1)), logs(&seeded(2)));
}

#[test]
fn nothing_that_a_script_sees_depends_on_the_allocator() {
    let weak = "local before, after, raw = setmetatable({}, {__mode = 'v'}), {}, {}
        local lists = {before, setmetatable({}, after), setmetatable({}, raw)} after['__mo' .. 'de'] = 'kv' rawset(raw, '__mode', 'v')
        for i = 1, 2000 do for _, list in lists do list[i] = {} end end for _ = 1, 2000 do table.create(1000, 0) end
        for _, list in lists do local count = 0 for _ in list do count += 1 end print(count, getmetatable(list).__mode) end";
    assert_eq!(on_start(weak), ["2000 v", "2000 kv", "2000 v"]);

    let shown = "local a, b = {}, {} print(tostring(a), `{b}`, string.format('%*', a), ('%d%*'):format(1, print), coroutine.running(), buffer.create(1))
        print(self, setmetatable({}, {__tostring = function() return 'mine' end}), 'id: 0x0123456789abcdef', select(2, pcall(error, b)))";
    let expected =
        ["table: 1 table: 2 table: 1 1function: 3 thread: 4 buffer: 5", "Main mine id: 0x0123456789abcdef table: 2"];
    assert_eq!(on_start(shown), expected);

    let walks = "local set = setmetatable({}, {__metatable = {__iter = true}}) for i = 1, 9 do set[{i}] = i end
        local seen, own_next = '', pairs({}) for _, i in set do seen ..= i end
        local key, i = own_next(set) while key do seen ..= i key, i = own_next(set, key) end print(seen)";
    assert_eq!(on_start(walks), ["123456789123456789"]);
}

#[test]
fn a_runaway_script_is_stopped_at_the_same_point_in_every_run() {
    for body in [
        "while true do self.count += 1 local _ = {`{self.count % 900}`, string.rep('x', 200)} end",
        "local all = {} while true do self.count += 1 all = {all, `{self.count % 900}`} end",
        "local all = {} while true do for _ = 1, 9000 do all = {all, table.create(20, 0)} local _ = {} end self.count += 1 game.state.count = self.count wait() end",
    ] {
        let files = [
            ("resources/Main.lua", &*format!("function on_start(self) self.count = 0 {body} end")),
            (
                "resources/Player.lua",
                "function on_start() wait(1.9) print(world.find('Main').count or game.state.count) end",
            ),
        ];
        let run = || play_game(&with_main(Scene::yard()), &files, "", 2.0);
        let (first, second) = (run(), run());
        assert!(first == second && events(&first, "error").len() == 1 && events(&first, "log").len() == 1, "{body}");
    }
}

#[test]
fn waits_and_timers_keep_game_time() {
    let body = "local every = world.every(0.4, function() print('every', world.time) end) world.after(0.5, function() print('after', world.time) end)
        wait(1) print('woke', world.time) every:cancel() wait() print(world.time * 60)";
    assert_eq!(on_start(body), ["every 0.4", "after 0.5", "every 0.8", "woke 1", "61"]);
    assert_eq!(
        prints("function on_tick() print(math.round(world.time * 60)) wait(0.5) end", &[], "", 1.1),
        ["1", "31", "61"]
    );
}

#[test]
fn rays_and_overlaps_find_objects() {
    let body = "local hit = world.raycast(vector.create(0, 1, 0), vector.create(0, 0, -2), 20, world.player)
        print(hit.object.name, hit.distance, hit.position, hit.normal, world.raycast(vector.create(0, 5, 0), vector.create(0, 1, 0)))
        for _, o in world.overlap_box(vector.create(2, 1, 0), vector.create(4, 1, 1)) do print(o.name) end
        print(world.find('crate') == world.find('Crate.001'), world.find('nothing'), #world.find_all('Wall'))";
    assert_eq!(on_start(body), ["Wall 4.5 0, 1, -4.5 0, 0, 1 nil", "Character_Player_0", "Crate.001", "true nil 1"]);
}

#[test]
fn impulses_and_velocities_move_bodies_and_characters() {
    let body = "local crate, player = world.find('Crate'), world.player crate:impulse(vector.create(0, 50, 0)) print(math.round(crate.velocity.y))
        wait(0.1) player:impulse(vector.create(0, 800, 0)) wait(0.5) print(math.round(player.position.y * 10), player.grounded)";
    assert_eq!(on_start(body), ["5", "25 false"]);
}

#[test]
fn messages_and_modules_connect_scripts() {
    let main = "local util = require('lib/Util') function on_start(self) local crate = world.find('Crate') crate:attach('script', {script = 'Echo'})
        crate:send('ping', self, util.double(2)) end function on_message(self, name, n) print(name, n, util.calls) end";
    let echo = "function on_message(self, name, sender, n) sender:send('pong', require('./util').double(n)) end";
    let util = "local M = {calls = 0} function M.double(n) M.calls += 1 return 2 * n end return M";
    assert_eq!(prints(main, &[("resources/Echo.lua", echo), ("resources/lib/util.luau", util)], "", 0.1), ["pong 8 2"]);
}

#[test]
fn a_game_defines_its_own_actions() {
    let main = "function on_press(self, action) print('+' .. action) end function on_release(self, action) print('-' .. action) end
        function on_tick() if input.pressed('Dash') then print(input.held('dash'), input.held('fire'), input.move) end end";
    let input = [
        r#"{"t": 0.1, "press": "dash", "move": [0, 1]}"#,
        r#"{"t": 0.2, "release": "dash"}"#,
        r#"{"t": 0.3, "tap": "use"}"#,
    ]
    .join("\n");
    let lines = prints(main, &[("game.xml", "<game><action Name='Dash'><key>F</key></action></game>")], &input, 0.5);
    assert_eq!(lines, ["true false 0, 1, 0", "+dash", "-dash", "+use", "-use"]);
}

#[test]
fn state_crosses_a_change_of_level_and_objects_do_not() {
    let main = "function on_start() game.state.visits = (game.state.visits or 0) + 1 print(game.level, game.state.visits, game.state.crate and game.state.crate.exists)
        if game.level == 'level' then game.state.crate = world.find('Crate') world.after(1, function() print('never') end) wait(0.5) game.load_level('two') end end";
    let two = with_main(Scene::yard()).gltf();
    assert_eq!(prints(main, &[("levels/two.gltf", &two)], "", 2.0), ["level 1 nil", "two 2 false"]);
}

#[test]
fn resources_and_definitions_are_spawned_by_name() {
    let main = "function on_start() for i, name in {'Rock', 'Heavy', 'Guard', 'Character_Guard', 'Kill'} do
        local it = world.spawn(name, vector.create(3 * i, 2, 9)) wait(0.1) print(it.name, it.kind, it.position.y < 2) end end";
    let rock = Scene::default().block("Stone", [0.0; 3], [1.0; 3]).gltf();
    let others = [
        ("resources/Rock.gltf", &*rock),
        ("resources/a.xml", "<scenery Name='Heavy'><model>Rock</model><mass>9</mass></scenery>"),
    ];
    let expected = [
        "Rock scenery false",
        "Heavy scenery true",
        "Guard character true",
        "Character_Guard character true",
        "Kill trigger false",
    ];
    assert_eq!(prints(main, &others, "", 1.0), expected);
}

#[test]
fn a_scripted_platform_carries_its_rider_from_its_first_move() {
    let ride = "function on_tick(self, dt) if world.time > 1 then local it = world.find('Deck')
        it.position += vector.create(3, 1, 0) * dt it.rotation += vector.create(0, 40 * dt, 0) end end";
    let scene = Scene::default()
        .block("Deck", [0.0, -0.1, 0.0], [6.0, 0.2, 6.0])
        .locator("Character_Player_0", [0.0, 0.0, 2.0]);
    let trace = play_game(&with_main(scene), &[("resources/Main.lua", ride)], "", 5.5);
    assert!(logs(&trace).is_empty() && trace.iter().all(|line| line["player"]["grounded"] == true));
    let last = trace.last().unwrap();
    assert!(
        feet(last).distance(Vec3::new(13.5, 4.5, -2.0)) < 0.01 && vector(&last["player"]["facing"]).z < -0.999,
        "{last}"
    );
}

#[test]
fn every_spawn_of_one_name_gives_the_same_thing() {
    let scene = with_main(Scene::yard().locator("Sound_Bell_0", [0.0; 3]).with(json!({"note": "own"})));
    let main = "for _ = 1, 2 do print(world.spawn('Sound_Bell_0', vector.zero).properties.note) end";
    assert_eq!(logs(&play_game(&scene, &[("resources/Main.lua", main)], "", 0.1)), ["own", "own"]);
}

#[test]
fn a_misspelt_handler_is_a_warning_and_a_function_of_the_scripts_own_is_not() {
    let script = "function on_start() on_lock() end\nfunction on_lock() end\nfunction on_entre() end -- on_entre
function OnTick() end\nfunction on_victory() end\n--[[\nfunction on_tik() end\n]]";
    let problems =
        PreparedLevel::check_scripts(&level(&with_main(Scene::yard()), &[("resources/Main.lua", script)]).scripts);
    let found: Vec<_> = problems.iter().map(|it| (it.line, it.is_error(), it.message.rsplit(' ').next())).collect();
    assert_eq!(found, [(Some(3), false, Some("`on_enter`?")), (Some(4), false, Some("`on_tick`?"))]);
}

#[test]
fn a_definition_with_an_objects_whole_name_changes_that_one_alone() {
    let scene = Scene::yard().locator("Piece_Door_0", [5.0, 0.0, 5.0]).locator("Piece_Door_1", [-5.0, 0.0, 5.0]);
    let xml = "<piece Name='Door' seconds='2' text='Shut'/><piece Name='Piece_Door_1' seconds='3'/>";
    let script = "function on_start() for _, it in world.find_all('Door') do
        print(it.properties.seconds + 1, it.properties.text) end end";
    let trace = play_game(&with_main(scene), &[("resources/a.xml", xml), ("resources/Main.lua", script)], "", 0.1);
    assert_eq!(logs(&trace), ["3\tShut", "4\tShut"]);
}
