//! A dungeon from real asset packs, with no file changed and no script.

use crate::*;
use aeolus_sim::{Buttons, Change, Event, Sim, SimOptions};
use aeolus_testing::kit_dungeon;
use glam::Vec2;

fn dungeon(edit: impl Fn(String) -> String) -> Level {
    let with_edit = |(path, bytes): (String, Vec<u8>)| match &*path {
        "game.xml" => (path, edit(String::from_utf8(bytes).unwrap()).into_bytes()),
        _ => (path, bytes),
    };
    let source = MemorySource::from_iter(kit_dungeon().into_iter().map(with_edit));
    Game::from_source(source).load_first_level(&LoadOptions::default()).unwrap()
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn the_knight_opens_the_chest_takes_its_key_and_goes_through_the_swinging_door_to_the_gold() {
    let level = dungeon(|xml| xml);
    assert_warns(&level, &[]);
    let mut sim = Sim::new(PreparedLevel::new(level), &SimOptions::default());
    let [lid, leaf] = ["chest_lid", "wall_doorway_door"].map(|name| sim.find(name).unwrap());
    let shut = [lid, leaf].map(|id| sim.pose(id).unwrap());
    let turns = |sim: &Sim| {
        let now = [lid, leaf].map(|id| sim.pose(id).unwrap());
        assert!((0..2).all(|it| now[it].position.distance(shut[it].position) < 1e-3), "each stays on its hinge");
        [0, 1].map(|it| now[it].rotation.angle_between(shut[it].rotation).to_degrees().round())
    };
    let door = Vec3::new(6.0, 0.0, 0.0);
    assert!(walk(&mut sim, door).x < 5.2 && turns(&sim) == [0.0, 0.0], "it is locked");
    walk(&mut sim, Vec3::ZERO);
    assert!(walk(&mut sim, Vec3::Z * 4.0).z < 3.0 && sim.find("Key").is_some(), "the key is shut in");
    let mut using = Input::default();
    using.pressed = Buttons::USE;
    sim.tick(&using);
    walk(&mut sim, Vec3::Z * 4.0);
    assert!(turns(&sim) == [105.0, 0.0] && sim.find("Key").is_none(), "{:?}", turns(&sim));
    walk(&mut sim, Vec3::ZERO);
    assert!(walk(&mut sim, door + Vec3::X * 2.0).x > 7.5);
    assert_eq!(turns(&sim), [105.0, 100.0]);
    sim.take_events();
    walk(&mut sim, Vec3::X * 11.0);
    assert!(sim.take_events().iter().any(|event| matches!(event, Event::Won)));
}

/// For three seconds. Returns where the player gets to.
fn walk(sim: &mut Sim, to: Vec3) -> Vec3 {
    for _ in 0..180 {
        let frame = sim.frame(1.0, Vec2::ZERO);
        let ahead = frame.camera.take.shot.forward.with_y(0.0).normalize();
        let (way, mut input) = (to - frame.player.position, Input::default());
        input.move_stick = Vec2::new(way.dot(ahead.cross(Vec3::Y)), way.dot(ahead)).clamp_length_max(1.0);
        sim.tick(&input);
    }
    sim.frame(1.0, Vec2::ZERO).player.position
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn the_knight_holds_one_sword_and_one_shield_and_has_a_capsule_of_his_size() {
    let level = Arc::new(dungeon(|xml| xml));
    let knight = level.find(aeolus_level::Kind::Character, "Player").unwrap();
    let size = ["width", "height"].map(|name| knight.properties.number(name).unwrap());
    assert!((1.1..1.35).contains(&size[0]) && (2.4..2.5).contains(&size[1]), "{size:?}");

    let changes = Sim::new(PreparedLevel::new(level.clone()), &SimOptions::default()).take_changes();
    let is_left_out = |part: &&aeolus_level::Object| {
        let is_it = |change: &Change| matches!(change, Change::MeshesShown { meshes, is_shown: false, .. } if *meshes == part.part_of.as_ref().unwrap().meshes);
        changes.iter().any(is_it)
    };
    let arms = level.objects.iter().filter(|it| it.name.contains("Sword") || it.name.contains("Shield"));
    let held: Vec<&str> = arms.filter(|part| !is_left_out(part)).map(|part| &*part.name).collect();
    assert_eq!(held, ["Round_Shield", "1H_Sword"]);

    let unfitted = dungeon(|xml| xml.replace("fit=\"true\"", ""));
    assert_warns(&unfitted, &[&["`Player`", "2.4", "capsule 0.60 by 1.80", "`fit`"]]);
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn a_spawned_key_is_a_key_with_the_pack_s_model_and_counts_once() {
    let script = "function on_start() local key = world.spawn('Key', world.player.position + vector.create(0, 1, 3))
        print(key.kind, math.round(key.own_extent.x * 100)) key.position = world.player.middle wait(0.2) print(game.state.items.key) end";
    let key = std::fs::read(aeolus_testing::fixture("kit/key.gltf.glb")).unwrap();
    let files = [
        ("levels/a.gltf", with_main(Scene::yard()).gltf().into_bytes()),
        ("resources/Main.lua", script.into()),
        ("resources/key.gltf.glb", key),
    ];
    let level = Game::from_source(MemorySource::from_iter(files)).load_first_level(&LoadOptions::default()).unwrap();
    assert_eq!(logs(&play_with(level, "", 0.5, |_| {})), ["piece\t90", "1"]);
}
