//! Saving files under a running game.

use crate::*;
use aeolus_sim::Event;
use aeolus_testing::write_files;
use glam::Vec2;
use serde_json::json;
use std::time::{Duration, Instant};

const SCRIPT: &str = "local count, step = 0, 1\nlocal seen = {}\ntotal = 0
    function on_start(self) print('start') self.own = 'kept' end
    function on_tick(self) count += 1 total += 1 table.insert(seen, count)
        print('old', count == total and count == #seen and count == math.round(world.time * 60), self.own, self.properties.note, step) end";

fn scene(wall_z: f32) -> Scene {
    with_main(
        Scene::yard()
            .block("Wall", [0.0, 1.0, wall_z], [9.0, 2.0, 1.0])
            .block("Crate", [5.0, 3.0, 0.0], [1.0; 3])
            .with(json!({"mass": 1})),
    )
}

struct Live {
    folder: tempfile::TempDir,
    session: Session,
    input: Input,
}

impl Live {
    fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        write_files(
            folder.path(),
            [
                ("levels/a.gltf", &*scene(3.0).gltf()),
                ("resources/Main.lua", SCRIPT),
                ("resources/a.xml", "<x Name='Main'><note>a</note></x>"),
            ],
        );
        let mut load = LoadOptions::default();
        load.decode_textures = true;
        let level = Game::open(folder.path()).unwrap().load_first_level(&load).unwrap();
        let (mut options, mut input) = (SessionOptions::default(), Input::default());
        (options.reloads, input.move_stick) = (true, Vec2::Y);
        let mut live = Self { session: Session::new(PreparedLevel::new(level), options).unwrap(), folder, input };
        live.run(120);
        live
    }

    fn run(&mut self, ticks: u32) -> Vec<Event> {
        (0..ticks).flat_map(|_| self.session.tick(&self.input).unwrap()).collect()
    }

    /// Saves a file, and plays until that has had an effect.
    fn save(&mut self, path: &'static str, contents: &str) -> Event {
        write_files(self.folder.path(), [(path, contents)]);
        let deadline = Instant::now() + Duration::from_secs(30);
        loop {
            let events = self.run(1);
            assert!(!events.contains(&Event::Log { text: "start".to_owned() }));
            if let Some(effect) = events.into_iter().find(|event| matches!(event, Event::Reload | Event::Error { .. }))
            {
                return effect;
            }
            assert!(Instant::now() < deadline, "saving {path} had no effect");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    fn says(&mut self) -> String {
        self.run(1).iter().filter_map(Event::message).collect::<String>().replace('\t', " ")
    }

    fn place_of(&self, name: &str) -> Vec3 {
        let (sim, id) = (self.session.sim(), self.session.sim().find(name));
        sim.frame(1.0, Vec2::ZERO).objects.iter().find(|object| Some(object.id) == id).unwrap().pose.position
    }
}

#[test]
fn a_saved_script_xml_file_and_level_each_take_effect() {
    let mut live = Live::start();
    assert_eq!(live.says(), "old true kept a 1");
    assert_eq!(
        live.save("resources/Main.lua", &SCRIPT.replace("'old'", "'new'").replace("0, 1", "0, 2")),
        Event::Reload
    );
    assert_eq!(live.says(), "new true kept a 2");

    live.save("resources/a.xml", "<x Name='Main'><note>b</note></x><player><speed>1</speed></player>");
    assert_eq!(live.says(), "new true kept b 2");

    live.save("levels/a.gltf", &scene(9.0).block("New", [9.0, 0.5, 0.0], [1.0; 3]).with(json!({"mass": 1})).gltf());
    assert!(
        (live.place_of("Player").z - 2.2).abs() < 0.03
            && (live.place_of("Crate").y - 0.5).abs() < 0.01
            && live.place_of("New").x > 8.9
    );
    live.run(60);
    assert!((live.place_of("Player").z - 3.2).abs() < 0.03, "the wall has moved, and the player is slower");
    assert_eq!((live.says(), live.session.sim().problems()), ("new true kept b 2".to_owned(), vec![]));
}

#[test]
fn a_broken_save_is_reported_and_the_last_good_version_plays_on() {
    let mut live = Live::start();
    let level = scene(3.0).gltf();
    for (path, broken, line, good) in [
        ("resources/Main.lua", "\n\nfunction on_tick(", Some(3), SCRIPT),
        ("resources/Main.lua", "\nerror('at the top')", Some(2), SCRIPT),
        ("resources/a.xml", "<x Name='Main'>\n<note>b</x>", Some(2), "<x Name='Main'><note>a</note></x>"),
        ("levels/a.gltf", &level[..level.len() / 2], None, &level),
    ] {
        live.save(path, broken);
        let problems = live.session.sim().problems();
        assert_eq!((problems.len(), &*problems[0].file, problems[0].line), (1, path, line));
        assert_eq!(live.says(), "old true kept a 1");

        write_files(live.folder.path(), [(path, good)]);
        let deadline = Instant::now() + Duration::from_secs(30);
        while !live.session.sim().problems().is_empty() {
            assert!(Instant::now() < deadline && live.says().contains("old true kept a 1"), "{path}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

#[test]
fn a_script_that_had_stopped_or_was_missing_runs_once_it_is_saved() {
    let mut live = Live::start();
    live.save("resources/Main.lua", "function on_tick() error('oops') end");
    assert_eq!((live.says(), live.session.sim().problems().len()), (String::new(), 1));
    live.save("resources/Main.lua", "function on_tick(self) print(self.own) end");
    assert_eq!((live.says(), live.session.sim().problems().len()), ("kept".to_owned(), 0));
    live.save("resources/new/Player.lua", "function on_tick() print('!') end");
    assert_eq!(live.says(), "!kept");
}

#[test]
fn a_saved_texture_takes_effect_unless_it_is_broken() {
    // One pixel of TGA, whose three bytes are blue, green and red.
    let picture = |red: &str| format!("\0\0\x02\0\0\0\0\0\0\0\0\0\x01\0\x01\0\x18\0\0\0{red}");
    let red = |live: &Live| live.session.sim().level().textures[0].pixels.as_ref().unwrap().rgba[0];
    let mut live = Live::start();
    write_files(live.folder.path(), [("resources/brick.tga", picture("A"))]);
    live.save("resources/Wall.material.xml", "<texture>brick.tga</texture>");
    assert_eq!(red(&live), b'A');
    live.save("resources/brick.tga", &picture("B"));
    assert!(
        red(&live) == b'B'
            && matches!(live.save("resources/brick.tga", "oops"), Event::Error { .. })
            && red(&live) == b'B'
    );
}

#[test]
fn a_saved_level_keeps_its_decoded_textures_and_collides_as_its_new_meshes_do() {
    let pixels = |live: &Live| live.session.sim().level().textures[0].pixels.clone().unwrap();
    let mut live = Live::start();
    write_files(live.folder.path(), [("resources/brick.tga", "\0\0\x02\0\0\0\0\0\0\0\0\0\x01\0\x01\0\x18\0\0\0C")]);
    live.save("resources/Wall.material.xml", "<texture>brick.tga</texture>");
    let before = pixels(&live);
    // The wall's mesh is thinner, and the post's is new and takes its number.
    let walled = Scene::yard().block("Post", [9.0, 1.0, 0.0], [1.0; 3]).block("Wall", [0.0, 1.0, 3.0], [9.0, 2.0, 0.2]);
    live.save("levels/a.gltf", &with_main(walled).gltf());
    live.run(60);
    assert!((live.place_of("Player").z - 2.6).abs() < 0.03, "{}", live.place_of("Player"));
    assert!(std::sync::Arc::ptr_eq(&before, &pixels(&live)));
}
