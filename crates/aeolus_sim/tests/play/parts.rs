//! The parts of a resource, as scripts and XML reach them, and keyed scale.

use crate::*;
use aeolus_sim::{Change, Sim, SimOptions};
use serde_json::json;

/// A bed with a barrel on it, and a lamp and a marker on that.
fn cart() -> String {
    let cart = Scene::default().block("Cart", [0.0, 0.25, 0.0], [2.0, 0.5, 2.0]);
    let cart = cart.block("Cart_Barrel", [0.0, 0.75, 0.0], [1.0; 3]).under("Cart");
    let cart = cart.block("Lamp", [0.0, 0.6, 0.0], [0.2; 3]).under("Cart_Barrel");
    cart.locator("Marker_Top_0", [0.0, 1.0, 0.0]).under("Cart_Barrel").gltf()
}

fn with_carts() -> Scene {
    with_main(Scene::yard().locator("Scenery_Cart_0", [0.0, 0.0, 9.0]).locator("Scenery_Cart_1", [5.0, 0.0, 9.0]))
}

const LOOK: &str = "local V = vector.create
    local function hit(x, y) local it = world.raycast(V(x, y, 5), V(0, 0, 1), 9) return it and it.object.name end
    local function at(it) return `{math.round(it.position.x * 100)},{math.round(it.position.y * 100)}` end";

fn carts(scene: &Scene, xml: &str, script: &str) -> Level {
    let (cart, script) = (cart(), format!("{LOOK}\n{script}"));
    let keg = Scene::default().block("Keg", [0.0; 3], [0.5, 2.0, 0.5]).gltf();
    level(
        scene,
        &[
            ("resources/Cart.gltf", &cart),
            ("resources/Keg.gltf", &keg),
            ("resources/Main.lua", &script),
            ("resources/a.xml", xml),
        ],
    )
}

fn printed(xml: &str, script: &str) -> Vec<String> {
    let level = carts(&with_carts(), xml, &format!("function on_start(self) {script} end"));
    assert_warns(&level, &[]);
    logs(&play_with(level, "", 1.0, |_| {})).into_iter().map(str::to_owned).collect()
}

#[test]
fn a_part_is_found_and_goes_with_its_whole_which_is_hit_as_one_until_the_part_is_moved() {
    let script = "local cart = world.find('Scenery_Cart_0') local barrel = cart:find_part('barrel')
        print(barrel == world.find('Cart_Barrel'), barrel.parent == cart, barrel.children[1].name, barrel.extent, hit(0, 1))
        cart.position += V(-2, 0, 0) wait() print(at(barrel), hit(-2, 1))
        barrel.position += V(0, 2, 0) wait(0.1)
        print(hit(-2, 1), hit(-2, 3), hit(-2, 0.25), at(cart:find_part('Lamp')), at(cart:find_part('Marker_Top_0')), hit(5, 1))
        cart.position += V(1, 0, 0) wait(0.1) print(at(barrel), hit(-1, 3))
        barrel:destroy() wait() print(hit(-1, 3), hit(-1, 1), cart:find_part('Lamp'))";
    let expected = [
        "true\ttrue\tLamp\t1, 1, 1\tScenery_Cart_0",
        "-200,100\tScenery_Cart_0",
        "nil\tCart_Barrel\tScenery_Cart_0\t-200,360\t-200,400\tScenery_Cart_1",
        "-100,300\tCart_Barrel",
        "nil\tnil\tnil",
    ];
    assert_eq!(printed("<definitions/>", script), expected);
}

/// Whether each object is shown, and each of its meshes, as a renderer is told.
#[derive(Default)]
struct Drawn(std::collections::BTreeMap<aeolus_sim::ObjectId, (bool, Vec<bool>)>);

impl Drawn {
    fn count(&mut self, sim: &mut Sim) -> usize {
        let drawn = &mut self.0;
        for change in sim.take_changes() {
            match change {
                Change::Spawned { id, blueprint, .. } => {
                    _ = drawn.insert(id, (true, vec![true; blueprint.meshes().len()]))
                }
                Change::Removed(id) => _ = drawn.remove(&id),
                Change::Restyled(id, look) => drawn.get_mut(&id).unwrap().0 = !look.is_hidden,
                Change::MeshesShown { id, meshes, is_shown } => drawn.get_mut(&id).unwrap().1[meshes].fill(is_shown),
                _ => {}
            }
        }
        drawn.values().filter(|it| it.0).flat_map(|it| &it.1).filter(|&&is_shown| is_shown).count()
    }
}

#[test]
fn a_part_that_was_moved_or_hidden_stays_so_through_a_reload() {
    let script = "function on_start() world.find('Scenery_Cart_0'):find_part('barrel').position += V(0, 2, 0)
        world.find('Scenery_Cart_1'):find_part('Lamp').visible = false end
        function on_tick() print(hit(0, 1), hit(0, 3), hit(5, 1)) end";
    let prepared = |scene: Scene| PreparedLevel::new(carts(&scene, "<definitions/>", script));
    let (mut sim, mut drawn) = (Sim::new(prepared(with_carts()), &SimOptions::default()), Drawn::default());
    let mut look = |sim: &mut Sim| {
        (0..3).for_each(|_| sim.tick(&Input::default()));
        (drawn.count(sim), sim.take_events().iter().rev().find_map(aeolus_sim::Event::message).unwrap().to_string())
    };
    let hits = "nil\tCart_Barrel\tScenery_Cart_1".to_owned();
    assert_eq!(look(&mut sim), (6, hits.clone()));
    sim.reload(prepared(with_carts().locator("Scenery_Cart_2", [-9.0, 0.0, 9.0])));
    assert_eq!(look(&mut sim), (9, hits));
}

#[test]
fn instances_share_meshes_and_each_mesh_is_drawn_once_whatever_happens_to_its_part() {
    let script = "function on_start() local cart = world.find('Cart') local barrel = cart:find_part('barrel')
        wait(0.1) barrel.visible = false wait(0.1) barrel.visible = true wait(0.1) barrel.position += V(0, 1, 0)
        wait(0.1) cart.visible = false wait(0.1) cart.visible = true barrel:destroy() end";
    let level = Arc::new(carts(&with_carts(), "<definitions/>", script));
    assert_eq!((level.meshes.len(), level.triangle_count()), (4, 7 * 12));
    let mut sim = Sim::new(PreparedLevel::new(level), &SimOptions::default());
    let (mut drawn, mut counts) = (Drawn::default(), Vec::new());
    for _ in 0..40 {
        counts.push(drawn.count(&mut sim));
        sim.tick(&Input::default());
    }
    counts.dedup();
    assert_eq!(counts, [7, 5, 7, 4, 5]);
}

#[test]
fn xml_gives_a_part_health_a_mass_or_another_model_or_leaves_it_out() {
    let with = |part: &str, script: &str| printed(&format!("<scenery Name='Cart'>{part}</scenery>"), script);
    let shoot = "print(hit(0, 1)) world.find('Cart_Barrel'):damage(9) wait(0.1) print(hit(0, 1), hit(0, 0.25))";
    assert_eq!(with("<part Name='barrel' health='5'/>", shoot), ["Cart_Barrel", "nil\tScenery_Cart_0"]);
    let knock = "local it = world.find('Cart_Barrel') it.velocity = V(-6, 2, 0) wait(0.9) print(it.position.x < -2, at(world.find('Cart')))";
    assert_eq!(with("<part Name='barrel' mass='5'/>", knock), ["true\t0,0"]);
    assert_eq!(with("<part Name='barrel' model='Keg'/>", "print(hit(0, 1.9), hit(0.4, 1))"), ["Cart_Barrel\tnil"]);
    assert_eq!(
        with("<part Name='*' visible='false'/>", "print(hit(0, 1), world.find('Lamp').visible)"),
        ["nil\tfalse"]
    );
    assert_eq!(printed("<scenery Name='Cart_Barrel' health='5'/>", shoot)[1], "nil\tScenery_Cart_0");

    let level = carts(&with_carts(), "<scenery Name='Cart'>\n<part Name='Lmap' visible='no'/></scenery>", "");
    assert_warns(&level, &[&["a.xml:2", "`Cart` has no part `Lmap`", "`Lamp`"]]);
}

#[test]
fn a_part_is_not_mistaken_for_the_level_s_own_object_of_its_name() {
    let scene = with_carts().block("Lamp", [9.0; 3], [1.0; 3]).with(json!({"health": 1}));
    let scene = scene.locator("Objective_Destroy_0", [20.0; 3]).with(json!({"target": "Lamp"}));
    let script = "function on_start() world.spawn('Cart', V(-5, 0, 9)) wait(0.3)
        print(#world.find_all('Lamp'), world.find('Cart'):find_part('Lamp').name) world.find('Lamp'):kill() end";
    let trace = play_with(carts(&scene, "<definitions/>", script), "", 1.0, |_| {});
    assert!(logs(&trace) == ["1\tCart/Lamp"] && time_of(&trace, "won").is_some(), "{:?}", logs(&trace));
}

#[test]
fn what_was_moved_replaced_destroyed_or_hung_is_so_again_after_a_death() {
    let script = "function on_start(self) local kept = self.kept
        if not game.restored then
            kept.own, kept.other = world.find('Scenery_Cart_0'), world.spawn('Cart', V(-5, 0, 9))
            kept.own:find_part('barrel'):replace_with('Keg')
            world.find('Scenery_Cart_1'):find_part('Lamp'):hang_from(world.player, 'hand.R')
            kept.other:find_part('Lamp'):destroy()
            kept.other:find_part('barrel').position += V(0, 2, 0)
            wait(0.1) game.checkpoint() wait(0.1)
        end
        wait(0.1) kept.own.position += V(1, 0, 0) wait(0.1)
        print(hit(1, 1.9), hit(1.4, 1), hit(-5, 1), hit(-5, 3) ~= nil, kept.other:find_part('Lamp'), at(world.player:find_part('Lamp')))
        if not game.restored then world.player:damage(999) end end";
    let trace = play_with(carts(&with_carts(), "<definitions/>", script), "", 5.0, |_| {});
    let logs = logs(&trace);
    assert!(logs.len() == 2 && logs[0] == logs[1] && logs[0].starts_with("Keg\tnil\tnil\ttrue\tnil\t-2"), "{logs:?}");
}

#[test]
fn what_cannot_be_hung_says_why() {
    let script = "local cart = world.find('Cart') local function try(...) print((select(2, pcall(cart.hang_from, ...)))) end
        try(cart, cart:find_part('Lamp')) try(cart, world.player, 'haed') try(world.player, cart) try(self, cart, 'hand')";
    let told = printed("<definitions/>", script);
    let wanted = ["would hang from itself", "did you mean `head`?", "moves by itself", "has no bones"];
    assert!(told.len() == 4 && told.iter().zip(wanted).all(|(line, words)| line.contains(words)), "{told:#?}");
}

#[test]
fn a_pillar_that_grows_lifts_its_rider_and_what_hangs_from_it() {
    let scene = Scene::default().block("Floor", [0.0, -0.5, 0.0], [40.0, 1.0, 40.0]);
    let scene = scene.blocks("Pillar", [0.0; 3], &[([0.0, 0.5, 0.0], [3.0, 1.0, 3.0])]).with(json!({"loop": false}));
    let scene = scene.scale_keyed("Grow", &[(0.0, [1.0; 3]), (0.5, [1.0; 3]), (2.5, [1.0, 4.0, 1.0])]);
    let scene =
        scene.block("Flag", [1.0, 1.0, 1.0], [0.2; 3]).under("Pillar").locator("Character_Player_0", [0.0, 1.0, 0.0]);
    let script = "function on_start() wait(2.8) local flag = world.find('Flag')
        print(flag.position, math.round(100 * world.raycast(flag.position + vector.create(0, 5, 0), vector.create(0, -1, 0)).distance)) end";
    let trace = play_game(&with_main(scene), &[("resources/Main.lua", script)], "", 3.0);
    for seconds in [1.0, 1.5, 2.0, 2.9] {
        let (line, top_m) = (at(&trace, seconds), (1.0 + 1.5 * (seconds as f32 - 0.5)).min(4.0));
        assert!(
            (feet(line).y - top_m).abs() < 0.06 && line["player"]["grounded"] == true,
            "{seconds}: {}",
            line["player"]
        );
    }
    assert!(
        logs(&trace)[0].ends_with("\t460") && (body(at(&trace, 2.9), "Flag").y - 4.0).abs() < 1e-3,
        "{:?}",
        logs(&trace)
    );
}

#[test]
fn a_wall_that_grows_from_nothing_is_in_the_way_only_once_it_is_there() {
    let walled = |start_s: f32| {
        let scene =
            Scene::yard().block("Wall", [0.0, 1.0, 6.0], [9.0, 2.0, 1.0]).scaled([0.0; 3]).with(json!({"loop": false}));
        let scene = scene.scale_keyed("Pop", &[(0.0, [0.0; 3]), (start_s, [0.0; 3]), (start_s + 0.2, [1.0; 3])]);
        feet(at(&play(&scene, FORWARD, 3.0), 3.0)).z
    };
    assert!((walled(0.1) - 5.2).abs() < 0.05 && walled(2.5) > 12.0, "{} {}", walled(0.1), walled(2.5));
}
