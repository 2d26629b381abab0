//! A Rust program's own kinds, rigs and functions.

use crate::*;
use aeolus_camera::{Cue, Rig, Shot};
use aeolus_sim::{Change, Extensions, Sim, SimOptions};
use serde_json::json;

struct SideOn(f32);

impl Rig for SideOn {
    fn place(&mut self, cue: &Cue) -> Shot {
        Shot::new(cue.pivot + Vec3::X * self.0, Vec3::NEG_X, cue.up, cue.settings.fov_degrees)
    }
}

fn extended(scene: &Scene, files: &[(&str, &str)], extensions: &Extensions) -> Level {
    let gltf = scene.gltf();
    let source = MemorySource::from_iter(files.iter().copied().chain([("level.gltf", &*gltf)]));
    Game::from_source(source).load_first_level(&extensions.load_options()).unwrap()
}

#[test]
fn a_kind_of_ones_own_has_a_definition_and_a_script_and_is_told_to_the_program() {
    let (scene, mut options) = (Scene::yard().locator("ns:mine_Big_3.001", [4.0, 0.0, 0.0]), SimOptions::default());
    assert_warns(&level(&scene, &[]), &[&["unknown kind `mine`"]]);
    options.extensions = Extensions::default().with_kind("Mine");
    let level = extended(&scene, &[("a.xml", "<mine Name='Big'><charge>7</charge></mine>")], &options.extensions);
    assert_warns(&level, &[]);
    let mut sim = Sim::new(PreparedLevel::new(level), &options);
    let mine = sim.take_changes().into_iter().find_map(|change| match change {
        Change::Spawned { id, blueprint, .. } if blueprint.custom_kind.as_deref() == Some("Mine") => {
            Some((id, blueprint))
        }
        _ => None,
    });
    let (id, blueprint) = mine.unwrap();
    assert_eq!((blueprint.properties.number("charge"), sim.pose(id).unwrap().position.x), (Some(7.0), 4.0));
    sim.destroy(id);
    assert_eq!(sim.pose(id), None);
}

#[test]
fn a_rig_of_ones_own_is_chosen_by_name_and_kept_out_of_walls() {
    let extensions = Extensions::default().with_rig("side", |it| SideOn(it.properties.number("out").unwrap_or(1.0)));
    let scene = Scene::yard().block("Wall", [3.0, 2.0, 15.0], [0.2, 4.0, 14.0]);
    let scene = scene.locator("Camera_MainCamera_0", [0.0; 3]).with(json!({"rig": "Side", "out": 6, "fov": 40}));
    let level = extended(&scene, &[], &extensions);
    assert_warns(&level, &[]);
    let trace = play_with(level, r#"{"t": 0, "move": [-1, 0]}"#, 4.0, |it| it.sim.extensions = extensions);
    let [first, last] = [0.1, 4.0].map(|t| vector(&at(&trace, t)["camera"]["position"]));
    assert!((first.x - 6.0).abs() < 0.1 && last.x < 2.8 && last.z > 12.0, "{first} {last}");
    assert_eq!(trace[0]["camera"]["fov"], 40.0);
}

#[test]
fn scripts_call_the_programs_functions_also_after_a_death() {
    let calls = Arc::new(Mutex::new(Vec::new()));
    let noted = calls.clone();
    let extensions = Extensions::default().with_function("note", move |arguments| {
        noted.lock().unwrap().push(arguments.iter().map(ToString::to_string).collect::<Vec<_>>().join("|"));
        arguments.first().cloned().map(Some).ok_or("give it something".to_owned())
    });
    let script = "function on_start(self)\n print(program.note(2, 'a', world.player) + 1)\n wait(1) world.player:damage(1e6)\n program.note() end";
    let level = extended(&with_main(Scene::yard()), &[("Main.lua", script)], &extensions);
    let trace = play_with(level, "", 4.5, |it| it.sim.extensions = extensions);
    assert_eq!(*calls.lock().unwrap(), ["2|a|Character_Player_0", "", "2|a|Character_Player_0"]);
    let error = events(&trace, "error")[0];
    assert!(events(&trace, "log")[0]["text"] == "3" && error["line"] == 4, "{error}");
    assert!(error["text"].as_str().unwrap().contains("give it something"));
}
