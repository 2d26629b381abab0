//! Which lamps shine, what is round them, and the air.

use crate::*;
use aeolus_show::{Lamp, LampBudget, LampId};
use aeolus_sim::{PlayerId, Restart};
use std::collections::BTreeMap;

impl Theatre {
    fn lamp(&self, name: &str) -> Option<Lamp> {
        self.show.lamps().iter().find(|lamp| Some(lamp.id) == self.sim.find(name).map(LampId::Object)).copied()
    }
}

/// Walls and a roof round `middle` of the floor.
pub fn with_room(scene: Scene, middle: [f32; 3], [x, y, z]: [f32; 3]) -> Scene {
    let walls =
        [-0.5, 0.5].map(|side| [([side * x, y / 2.0, 0.0], [0.2, y, z]), ([0.0, y / 2.0, side * z], [x, y, 0.2])]);
    scene.blocks("Room", middle, &[walls.as_flattened(), &[([0.0, y, 0.0], [x, 0.2, z])]].concat())
}

#[test]
fn along_a_thousand_lamps_the_nearest_have_shadows_and_nothing_pops() {
    let place = |index: u16| [f32::from(index % 10) * 8.0 - 37.0, 2.5, f32::from(index / 10) * 3.0 - 50.0];
    let scene = (0..1000).fold(Scene::yard(), |scene, index| scene.lamp(&format!("Lamp{index}"), place(index), 4.0));
    let mut theatre = Theatre::new(&scene, &[]);
    theatre.show.set_lamp_budget(LampBudget::LOW);
    theatre.tick();
    theatre.input.move_stick = Vec2::Y;
    let shares = |theatre: &Theatre| -> BTreeMap<LampId, Vec2> {
        theatre.show.lamps().iter().map(|lamp| (lamp.id, Vec2::new(lamp.brightness, lamp.shadow))).collect()
    };
    let first = shares(&theatre);
    for _ in 0..480 {
        let before = shares(&theatre);
        theatre.tick();
        let now = shares(&theatre);
        assert!(
            now.len() <= LampBudget::LOW.lamps
                && now.values().filter(|it| it.y > 0.0).count() <= LampBudget::LOW.shadows
        );
        for id in before.keys().chain(now.keys()) {
            let [was, is] = [&before, &now].map(|all| all.get(id).copied().unwrap_or_default());
            assert!((was - is).abs().max_element() < 0.04, "{was} {is}");
        }
    }
    theatre.input.move_stick = Vec2::ZERO;
    theatre.run(2.0);
    let player = theatre.frame.player.position;
    let nearest = theatre.show.lamps().iter().min_by_key(|lamp| lamp.pose.position.distance(player).to_bits()).unwrap();
    assert!(nearest.shadow == 1.0 && nearest.brightness == 1.0 && !first.contains_key(&nearest.id));
}

#[test]
fn a_lamp_behind_a_wall_gives_its_shadows_to_one_in_the_room() {
    let scene = with_room(Scene::yard(), [5.0, 0.0, 0.0], [4.0, 3.0, 4.0]).lamp("Inside", [3.6, 2.0, 0.0], 9.0);
    let mut theatre = Theatre::new(&scene.lamp("Outside", [-5.0, 2.0, 0.0], 9.0), &[]);
    theatre.show.set_lamp_budget(LampBudget { lamps: 8, shadows: 1 });
    theatre.run(0.1);
    assert_eq!(["Inside", "Outside"].map(|name| theatre.lamp(name).unwrap().shadow), [0.0, 1.0]);
}

#[test]
fn a_lamp_knows_its_room_however_that_is_turned_and_sees_through_its_own_shade() {
    let red = json!({"pbrMetallicRoughness": {"baseColorFactor": [0.6, 0.1, 0.1, 1]}});
    let scene = with_room(Scene::yard(), [20.0, 0.0, 0.0], [10.0, 3.0, 4.0]).painted(red).turned(30.0);
    let scene = scene.lamp("Lamp", [20.0, 2.0, 0.0], 9.0).block("Shade", [20.0, 2.0, 0.0], [0.3; 3]);
    let mut theatre = Theatre::new(&scene.lamp("Open", [-20.0, 2.0, 0.0], 9.0), &[]);
    theatre.run(0.1);
    let [(room, _), (open, _)] = ["Lamp", "Open"].map(|name| theatre.lamp(name).unwrap().room.unwrap());
    let size_m = room.corners_m[1] - room.corners_m[0];
    assert!(size_m.abs_diff_eq(Vec3::new(9.8, 2.9, 3.8), 0.01), "{size_m}");
    assert!((0.15..0.3).contains(&room.fitting_m) && room.bounce.x > 3.0 * room.bounce.y, "{room:?}");
    assert!(
        open.fitting_m == 0.0 && open.bounce.x / open.radius_m.powi(2) < 0.02 * room.bounce.x / room.radius_m.powi(2)
    );
}

#[test]
fn a_script_switches_colours_flickers_and_attaches_lights() {
    let script = "function on_start()
        local lamp = world.find('Lamp')
        wait(1) lamp:attach('light', {on = false})
        wait(1) lamp:attach('light', {on = true, flicker = 0.5, strength = lamp:settings('light').strength * 2})
        lamp.color = 'red'
        wait(2) lamp:detach('light') world.player:attach('light', {cone = 40, offset = vector.create(0, 1.5, 0.5)})
    end";
    let mut theatre = Theatre::scripted(Scene::yard().lamp("Lamp", [0.0, 3.0, 0.0], 4.0), script);
    theatre.run(0.5);
    assert!(theatre.lamp("Lamp").is_some_and(|lamp| lamp.light.is_baked && lamp.brightness == 1.0));
    theatre.run(1.0);
    assert_eq!(theatre.show.lamps(), []);
    theatre.run(0.6);
    let lamps: Vec<Lamp> = (0..90).map(|_| (theatre.tick(), theatre.lamp("Lamp").unwrap()).1).collect();
    let [dimmest, brightest] =
        [f32::min, f32::max].map(|pick| lamps.iter().map(|it| it.brightness).reduce(pick).unwrap());
    assert!((0.5..0.8).contains(&dimmest) && (1.2..1.5).contains(&brightest), "{dimmest} {brightest}");
    let Lamp { light, shadow, .. } = lamps[0];
    assert!(light.color == Vec3::X && (light.strength - 8.0).abs() < 1e-3 && !light.is_baked && shadow == 1.0);
    theatre.run(1.0);
    let [torch] = theatre.show.lamps() else { panic!("{:?}", theatre.show.lamps()) };
    assert!(torch.pose.position.abs_diff_eq(Vec3::new(0.0, 1.5, 0.5), 0.05) && theatre.complaints.is_empty());
}

#[test]
fn a_wire_swaps_two_lamps_and_a_checkpoint_keeps_them_so() {
    let scene = (Scene::yard().locator("Piece_Switch_0", [1.0, 0.0, 0.0]).with(json!({"opens": "White, Alarms"})))
        .lamp("White", [0.0, 3.0, 0.0], 4.0)
        .with(json!({"on": true}))
        .locator("Alarms", [0.0; 3])
        .lamp("Red", [0.0, 3.0, 0.0], 4.0)
        .under("Alarms")
        .locator("Checkpoint_Hall_0", [0.0, 1.0, 4.0]);
    let mut theatre = Theatre::new(&scene, &[]);
    let lit = |theatre: &mut Theatre| {
        theatre.run(1.0);
        ["White", "Red"].map(|name| theatre.lamp(name).is_some())
    };
    assert_eq!(lit(&mut theatre), [true, false]);
    theatre.input.pressed = Buttons::USE;
    assert_eq!(lit(&mut theatre), [false, true]);
    theatre.input.move_stick = Vec2::Y;
    theatre.run(1.2);
    theatre.input.move_stick = Vec2::ZERO;
    theatre.sim.restart(Restart::Checkpoint);
    assert_eq!(lit(&mut theatre), [false, true]);
    theatre.sim.restart(Restart::Level);
    assert!(lit(&mut theatre) == [true, false] && theatre.complaints.is_empty(), "{:?}", theatre.complaints);
}

#[test]
fn a_lamp_that_a_wired_door_carries_stays_lit() {
    let scene = Scene::yard().locator("Piece_Switch_0", [1.0, 0.0, 0.0]).with(json!({"opens": "Door"}));
    let scene =
        scene.locator("Piece_Door_0", [0.0, 0.0, 9.0]).lamp("Lamp", [0.0, 2.0, -1.0], 4.0).under("Piece_Door_0");
    let mut theatre = Theatre::new(&scene, &[]);
    theatre.run(0.5);
    let before = theatre.lamp("Lamp").unwrap().pose.position;
    theatre.input.pressed = Buttons::USE;
    theatre.run(2.0);
    assert!(theatre.lamp("Lamp").unwrap().pose.position.y > before.y + 2.0);
}

#[test]
fn walking_into_a_cave_blends_its_air_in_and_a_smaller_volume_lies_over_it() {
    let cave = json!({"ambient": 0.1, "fog": 20, "exposure": 2, "reverb": 0.8, "size": [10, 6, 20]});
    let scene = Scene::yard().locator("Atmosphere_Nook_0", [0.0, 1.0, 25.0]).with(json!({"ambient": 0.5, "blend": 0}));
    let mut theatre = Theatre::new(&scene.locator("Atmosphere_Cave_0", [0.0, 2.0, 20.0]).with(cave), &[]);
    let air = |theatre: &mut Theatre| *(theatre.tick(), theatre.show.view(PlayerId::FIRST).unwrap()).1.air();
    let outside = air(&mut theatre);
    assert_eq!((outside.exposure_stops, outside.reverb, outside.fog_per_m), (0.0, 0.0, 1.0 / 900.0));
    theatre.input.move_stick = Vec2::Y;
    let way: Vec<_> = (0..240).map(|_| air(&mut theatre)).collect();
    assert!(way.windows(2).all(|pair| (0.0..0.08).contains(&(pair[1].exposure_stops - pair[0].exposure_stops))));
    let inside = way[239];
    assert!(
        inside.exposure_stops > 1.99 && inside.reverb > 0.79 && (inside.fog_per_m - 0.05).abs() < 1e-3,
        "{inside:?}"
    );
    let nook = theatre.show.air_at(Vec3::new(0.0, 1.0, 25.0));
    assert_eq!((nook.ambient, nook.exposure_stops), (Vec3::splat(0.5), 2.0));
    assert!(theatre.complaints.is_empty(), "{:?}", theatre.complaints);
}
