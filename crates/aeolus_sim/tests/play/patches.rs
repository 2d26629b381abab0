//! A saved game goes on in a game that has been edited since.

use crate::*;
use serde_json::json;
use std::path::Path;

/// Says what there is, and where.
const CENSUS: &str = "function on_start() wait(1)
    print('count', game.state.items and game.state.items.gem or 0)
    for _, name in {'Gem', 'Crate', 'Guard', 'Door'} do for _, it in world.find_all(name) do
        print(name, math.round(it.position.x) + 0, math.round(it.position.y) + 0, math.round(it.position.z) + 0)
    end end end";
const GAME: &str = "<game><id>trial</id><title>Trial</title></game>";

struct Sitting {
    trace: Vec<Value>,
    warnings: String,
}

impl Sitting {
    /// Goes on from `file` if it is there.
    fn of(level: Level, file: &Path, input: &str, seconds: f64) -> Self {
        let (mut options, trace) = (SessionOptions::default(), Buffer::default());
        (options.save, options.resumes) = (Some(file.to_owned()), file.exists());
        options.driver = Driver::InputFile(String::new(), input.into());
        options.trace = Some((String::new(), Box::new(trace.clone())));
        let mut session = Session::new(PreparedLevel::new(level), options).unwrap();
        (0..(seconds * 60.0) as u32).for_each(|_| _ = session.tick(&Input::default()).unwrap());
        session.flush().unwrap();
        Self { trace: trace.lines(), warnings: session.take_warnings().iter().map(ToString::to_string).collect() }
    }

    fn census(&self) -> Vec<String> {
        let mut lines: Vec<String> = logs(&self.trace).iter().map(|line| line.replace('\t', " ")).collect();
        lines.sort();
        lines
    }

    fn saved_feet(&self) -> Vec3 {
        feet(at(&self.trace, time_of(&self.trace, "checkpoint").unwrap()))
    }

    fn last_feet(&self) -> Vec3 {
        feet(self.trace.last().unwrap())
    }
}

fn game(scene: Scene) -> Level {
    level(&with_main(scene), &[("resources/Main.lua", CENSUS), ("game.xml", GAME)])
}

/// Walks forward through `before` to its checkpoint, and then goes on in `after` with `input`.
fn patched(before: Level, after: Level, input: &str) -> [Sitting; 2] {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("save.json");
    [Sitting::of(before, &file, FORWARD, 3.0), Sitting::of(after, &file, input, 5.0)]
}

/// A gem on the way to a checkpoint 9 m ahead.
fn path(ground: Scene) -> Scene {
    ground.locator("Piece_Gem_0", [0.0, 0.0, 4.0]).locator("Checkpoint_A_0", [0.0, 1.0, 10.0])
}

#[derive(Clone)]
struct Thing {
    kind: &'static str,
    name: String,
    place: [f32; 3],
    /// Where play leaves it, unless that is where it was put; `Some(None)` if it is gone.
    played: Option<Option<[f32; 3]>>,
    is_grouped: bool,
}

fn export(things: &[Thing], script: &str, game: &str, more: &[(&str, &str)]) -> Level {
    let mut scene = Scene::yard().locator("Group", [0.0; 3]).locator("Checkpoint_A_0", [0.0, 1.0, 12.0]);
    for Thing { kind, name, place, is_grouped, .. } in things {
        scene = match *kind {
            "Crate" => scene.block(name, *place, [2.0; 3]).with(json!({"mass": 9})),
            "Wall" => scene.block(name, *place, [2.0; 3]),
            _ => scene.locator(name, *place),
        };
        scene = if *is_grouped { scene.under("Group") } else { scene };
    }
    let files = [("resources/Main.lua", script), ("game.xml", game), DUMMY_GUARDS];
    level(&with_main(scene), &[&files, more].concat())
}

#[test]
fn after_any_edit_the_player_is_where_they_were_and_nothing_is_doubled_or_lost() {
    // What stands at x = -20 is pushed or killed before the checkpoint.
    let script = CENSUS.replace(
        "wait(1)",
        "if not game.restored then for _, name in {'Crate', 'Guard'} do for _, it in world.find_all(name) do if it.position.x == -20 then
            if name == 'Guard' then it:damage(999) else it:teleport(it.position - vector.create(9, 0, 0)) end
        end end end return end wait(1)",
    );
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        // Each has a number of its own, an editor's number, or none.
        let style = random.u8(..3);
        let name_of = |kind: &str, number: usize| {
            let stem = match kind {
                "Gem" => "Piece_Gem",
                "Guard" => "Character_Guard",
                other => other,
            };
            match style {
                0 if stem != kind => format!("{stem}_{number}"),
                2 => stem.to_owned(),
                _ => format!("{stem}.{number:03}"),
            }
        };
        let mut things: Vec<Thing> = Vec::new();
        for (number, kind) in ["Gem", "Crate", "Guard"].repeat(3).into_iter().enumerate() {
            let (is_met, y, z) = (random.bool(), f32::from(kind == "Crate"), number as f32 * 4.0 - 30.0);
            let (place, played) = match kind {
                _ if !is_met => ([20.0, y, z], None),
                "Gem" => ([0.0, y, 3.0 + number as f32], Some(None)),
                "Guard" => ([-20.0, y, z], Some(None)),
                _ => ([-20.0, y, z], Some(Some([-29.0, y, z]))),
            };
            things.push(Thing { kind, name: name_of(kind, number), place, played, is_grouped: false });
        }
        let taken = things.iter().filter(|it| it.kind == "Gem" && it.played.is_some()).count();
        let before = export(&things, &script, GAME, &[]);

        let (mut script, mut game, mut more) = (script.clone(), GAME.to_owned(), Vec::new());
        let (chosen, free) = (random.usize(..things.len()), [35.0, 0.0, random.i32(-9..9) as f32 * 4.0]);
        match random.u8(..5) {
            0 => _ = things.remove(chosen),
            1 => {
                let thing = &mut things[chosen];
                thing.place = [free[0], thing.place[1], free[2]];
                thing.played = thing.played.filter(Option::is_none);
            }
            2 => {
                let kind = *random.choice(&["Gem", "Crate", "Guard", "Wall"]).unwrap();
                let place = [free[0], f32::from(kind == "Crate"), free[2]];
                things.insert(chosen, Thing { kind, name: name_of(kind, 50), place, played: None, is_grouped: false });
            }
            3 => (script, game) = (format!("-- A note.\n{script}"), game.replace(">Trial<", ">Trial 1.1<")),
            _ => more.push(("resources/unused.xml", "<scenery Name='Unused' mass='3'/>")),
        }
        // The export itself may also reorder, regroup and renumber.
        if random.bool() {
            random.shuffle(&mut things);
            things.iter_mut().for_each(|thing| thing.is_grouped = random.bool());
        }
        let is_moved = things.iter().any(|thing| thing.place[0] == free[0]);
        if random.bool() && !is_moved && (style == 1 || things.len() < 9) {
            things.iter_mut().enumerate().for_each(|(number, it)| it.name = name_of(it.kind, number + 100));
        }

        let [first, second] = patched(before, export(&things, &script, &game, &more), "");
        let line = |thing: &Thing| {
            let [x, y, z] = thing.played.unwrap_or(Some(thing.place)).filter(|_| thing.kind != "Wall")?;
            Some(format!("{} {x} {y} {z}", thing.kind))
        };
        let mut expected: Vec<String> = things.iter().filter_map(line).chain([format!("count {taken}")]).collect();
        expected.sort();
        assert_eq!((second.census(), &*second.warnings), (expected, ""), "seed {seed}");
        assert!(second.last_feet().distance(first.saved_feet()) < 0.1, "seed {seed}");
    }
}

#[test]
fn a_player_whose_place_is_now_a_wall_a_pit_or_a_kill_volume_is_put_on_the_nearest_floor() {
    let player = || Scene::default().locator("Character_Player_0", [0.0; 3]);
    let with_gap = || {
        player().block("Floor", [0.0, -0.5, -3.0], [20.0, 1.0, 20.0]).block("Far", [0.0, -0.5, 30.0], [20.0, 1.0, 20.0])
    };
    for (name, ground, edge_z) in [
        ("a thin wall", Scene::yard().block("Wall", [0.0, 2.0, 9.0], [40.0, 4.0, 1.0]), 8.5),
        ("a thick one", Scene::yard().block("Keep", [0.0, 1.5, 16.0], [40.0, 3.0, 20.0]), 6.0),
        ("a hull", Scene::yard().block("UCX_Keep", [0.0, 4.0, 16.0], [40.0, 8.0, 20.0]), 6.0),
        ("a pit", with_gap(), 7.0),
        ("a deep cellar", with_gap().block("Cellar", [0.0, -9.0, 10.0], [20.0, 1.0, 20.0]), 7.0),
        ("lava", Scene::yard().block("Trigger_Kill_0", [0.0, 0.0, 17.0], [40.0, 1.0, 20.0]), 7.0),
    ] {
        let [_, second] = patched(game(path(Scene::yard())), game(path(ground)), "");
        let feet = second.last_feet();
        assert!(
            feet.y.abs() < 0.01 && (edge_z - 1.1..edge_z).contains(&feet.z) && feet.x.abs() < 1.5,
            "{name}: {feet}"
        );
        assert!(second.census() == ["count 1"] && events(&second.trace, "respawn").is_empty(), "{name}");
    }
}

#[test]
fn a_room_that_is_one_box_is_no_wall() {
    let room = |x: f32| {
        path(Scene::yard().block("Room", [0.0, 1.0, 0.0], [30.0, 9.0, 40.0]).block("Prop", [x, 0.0, 0.0], [1.0; 3]))
    };
    let [first, second] = patched(game(room(5.0)), game(room(6.0)), "");
    assert!(second.last_feet().distance(first.saved_feet()) < 0.1);
}

#[test]
fn a_level_with_no_floor_left_near_the_player_starts_over_with_the_state_that_it_began_with() {
    let far = Scene::default()
        .block("Floor", [900.0, -0.5, 0.0], [40.0, 1.0, 40.0])
        .locator("Character_Player_0", [900.0, 0.0, 0.0]);
    let [_, second] = patched(game(path(Scene::yard())), game(far.locator("Piece_Gem_0", [900.0, 0.0, 9.0])), "");
    assert_eq!(second.census(), ["Gem 900 0 9", "count 0"]);
    assert!(second.warnings.contains("starts over") && second.last_feet().x == 900.0, "{}", second.warnings);
}

#[test]
fn restarting_a_level_that_was_continued_does_not_count_its_gem_twice() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("save.json");
    Sitting::of(game(path(Scene::yard())), &file, FORWARD, 3.0);
    let mut options = SessionOptions::default();
    (options.save, options.resumes) = (Some(file), true);
    let mut session = Session::new(PreparedLevel::new(game(path(Scene::yard()))), options).unwrap();
    session.tick(&Input::default()).unwrap();
    session.restart(aeolus_sim::Restart::Level);
    let events: Vec<_> = (0..90).flat_map(|_| session.tick(&Input::default()).unwrap()).collect();
    assert!(events.contains(&aeolus_sim::Event::Log { text: "count\t0".to_owned() }), "{events:?}");
}

#[test]
fn a_door_that_was_moved_is_still_open_and_a_guard_keeps_his_new_post() {
    let version = |x: f32| {
        let scene = path(Scene::yard()).locator("Trigger_Open_0", [0.0, 1.0, 2.0]).with(json!({"opens": "Door"}));
        let scene =
            scene.block("Screen", [0.0, 3.0, 30.0], [99.0, 6.0, 1.0]).locator("Character_Guard_0", [x, 0.0, 45.0]);
        game(scene.locator("Piece_Door_0", [x, 0.0, 0.0]))
    };
    let [_, second] = patched(version(9.0), version(-15.0), "");
    assert_eq!(second.census(), ["Door -15 3 0", "Guard -15 0 45", "count 1"]);
    assert!((body(second.trace.last().unwrap(), "Character_Guard_0").x + 15.0).abs() < 0.5);
}

#[test]
fn an_objective_takes_nothing_that_a_patch_removed_for_collected_or_destroyed() {
    let version = |extra: &str| {
        let scene = path(Scene::yard())
            .locator("Piece_Gem_1", [0.0, 0.0, 18.0])
            .locator(&format!("Piece_Gem_{extra}"), [9.0; 3]);
        let scene = scene.block(&format!("Vase.{extra}"), [20.0; 3], [1.0; 3]).block("Vase", [25.0; 3], [1.0; 3]);
        scene
            .locator("Objective_Collect_1", [9.0; 3])
            .with(json!({"target": "Gem", "count": 2, "pull": 0, "protect": "Vase"}))
    };
    let without = || {
        let scene = path(Scene::yard()).locator("Piece_Gem_1", [0.0, 0.0, 18.0]).block("Vase", [25.0; 3], [1.0; 3]);
        scene
            .locator("Objective_Collect_1", [9.0; 3])
            .with(json!({"target": "Gem", "count": 2, "pull": 0, "protect": "Vase"}))
    };
    for after in [without(), version("7")] {
        let [_, second] = patched(game(version("2")), game(after), r#"{"t": 2, "move": [0, 1]}"#);
        let (won, lost) = (time_of(&second.trace, "won"), time_of(&second.trace, "lost"));
        assert!(won.is_some_and(|t| t > 3.0) && lost.is_none(), "{won:?} {lost:?} {:?}", second.census());
    }
}

#[test]
fn a_helicopter_that_is_now_in_a_wall_is_landed_and_a_pilot_with_none_stands_on_the_ground() {
    let field = || Scene::yard().locator("Checkpoint_Sky_0", [0.0, 9.0, 0.0]).scaled([9.0, 1.0, 9.0]);
    let flying = |scene: Scene| game(scene.locator("Helicopter_Player_0", [2.5, 0.0, 0.0]));
    let tower = field().block("Tower", [0.0, 20.0, 0.0], [14.0, 40.0, 14.0]);
    for (after, mode, is_in_the_air) in [
        (flying(field().locator("Extra", [0.0; 3])), "fly", true),
        (flying(tower), "fly", false),
        (game(field()), "walk", false),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("save.json");
        Sitting::of(flying(field()), &file, r#"{"t": 0, "tap": "use", "throttle": 1}"#, 5.0);
        let second = Sitting::of(after, &file, "", 2.0);
        let feet = second.last_feet();
        assert_eq!((second.trace[119]["player"]["mode"].as_str(), feet.y > 3.0), (Some(mode), is_in_the_air), "{feet}");
        assert!(mode == "walk" || is_in_the_air || feet.abs().max_element() > 9.0, "{feet}");
    }
}
