//! Lamps, atmospheres, materials and the overlay, judged by their pictures.

use crate::*;
use serde_json::json;

const NIGHT: &str = "<level sky_color='black' fog='0'/>";
const HIDDEN: &str = "function on_start(self) self.visible = false end";

/// From 6 m behind the player and looking at their middle, so that +X is on the left.
fn yard() -> Scene {
    Scene::yard().locator("Camera_MainCamera_0", [0.0, 3.0, -6.0]).with(json!({"rig": "fixed", "collide": false}))
}

fn shot_with(files: &[(&'static str, &[u8])], flags: &str) -> RgbImage {
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), files.iter().copied());
    let output =
        aeolus(folder.path(), &format!("play {} --offscreen --screenshot shot.png {flags}", files[0].0)).output();
    assert!(output.as_ref().is_ok_and(|it| it.status.success() && it.stderr.is_empty()), "{output:?}");
    picture(&folder.path().join("shot.png"))
}

fn shot(scene: &Scene, xml: &str, script: &str) -> RgbImage {
    shot_with(
        &[("a.gltf", scene.gltf().as_bytes()), ("a.xml", xml.as_bytes()), ("Player.lua", script.as_bytes())],
        "--size 320x180",
    )
}

/// The mean colour round a place, from 0 to 1 across and down.
fn color_at(picture: &RgbImage, x: f32, y: f32) -> [f32; 3] {
    let [left, top] = [x * picture.width() as f32 - 1.0, y * picture.height() as f32 - 1.0].map(|it| it as u32);
    let patch = image::imageops::crop_imm(picture, left, top, 3, 3).to_image();
    [0, 1, 2].map(|channel| patch.pixels().map(|pixel| f32::from(pixel[channel])).sum::<f32>() / 9.0)
}

fn light_at(picture: &RgbImage, x: f32, y: f32) -> f32 {
    color_at(picture, x, y)[1]
}

fn is_suit([r, g, b]: [i32; 3]) -> bool {
    r > g + 50 && g > b + 20
}

#[test]
fn a_lamp_casts_shadows_even_at_low_quality_unless_it_is_told_not_to() {
    let _turn = take_turn();
    let scene = yard().block("Screen", [1.0, 1.0, 0.0], [0.1, 2.0, 4.0]);
    let sides = |light: Value, settings: Value| {
        let lit =
            scene.clone().light("Lamp", [0.0, 2.0, 0.0], light).rotated([-0.5_f32.sqrt(), 0.0, 0.0, 0.5_f32.sqrt()]);
        let picture = shot(&lit.with(settings), NIGHT, HIDDEN);
        [0.33, 0.67].map(|x| light_at(&picture, x, 0.74))
    };
    let point = json!({"type": "point", "intensity": 20_000});
    let spot = json!({"type": "spot", "intensity": 20_000, "spot": {"innerConeAngle": 0.95, "outerConeAngle": 0.99}});
    for (light, settings) in [(&point, json!({})), (&spot, json!({})), (&point, json!({"width": 0.5}))] {
        let [behind, open] = sides(light.clone(), settings);
        assert!(open > 60.0 && behind < 0.4 * open, "{light}: {behind} {open}");
    }
    let [behind, open] = sides(point, json!({"shadows": false}));
    assert!(behind > 0.9 * open, "{behind} {open}");
}

#[test]
fn a_character_has_a_contact_shadow_with_no_light_to_cast_one() {
    let _turn = take_turn();
    let [with, without] = ["", HIDDEN].map(|script| shot(&yard(), "<level sun='0' ambient='2'/>", script));
    let is_shaded =
        |(a, b): (&image::Rgb<u8>, &image::Rgb<u8>)| (0..3).all(|it| (12..70).contains(&b[it].saturating_sub(a[it])));
    let shaded = with.pixels().zip(without.pixels()).filter(|&pair| is_shaded(pair)).count();
    assert!(shaded > 25, "{shaded}");
}

#[test]
fn a_cave_is_dark_from_outside_and_its_fog_and_exposure_hold_inside() {
    let _turn = take_turn();
    let with_cave = |at, settings| {
        shot(&yard().locator("Atmosphere_Cave_0", at).with(settings), "<level sun='0' ambient='2'/>", HIDDEN)
    };
    let beside = with_cave([6.0, 0.0, 0.0], json!({"ambient": 0.2, "size": [8, 4, 30], "blend": 1}));
    let [cave, beach] = [0.2, 0.8].map(|x| light_at(&beside, x, 0.6));
    assert!(beach > 120.0 && cave < 0.4 * beach, "{cave} {beach}");
    let inside = with_cave([0.0; 3], json!({"fog": 30, "fog_color": "red", "exposure": -1, "size": 30}));
    let [sky, near] = [color_at(&inside, 0.5, 0.03), color_at(&inside, 0.5, 0.8)];
    assert!(sky[0] > 150.0 && sky[2] < 60.0 && (0.5..0.8).contains(&(near[1] / beach)), "{sky:?} {near:?}");
}

#[test]
fn the_hero_shows_through_a_hedge_whose_ends_stay_whole() {
    let _turn = take_turn();
    let green = json!({"pbrMetallicRoughness": {"baseColorFactor": [0, 0.5, 0, 1], "metallicFactor": 0}});
    let hedge =
        yard().block("Hedge", [0.0, 2.0, -2.5], [20.0, 4.0, 0.3]).painted(green).with(json!({"collide": false}));
    let open = share(&shot(&yard(), "", ""), is_suit);
    for quality in ["low", "high"] {
        let picture = shot_with(&[("a.gltf", hedge.gltf().as_bytes())], &format!("--size 320x180 --quality {quality}"));
        let [red, green, _] = color_at(&picture, 0.1, 0.4);
        assert!(open > 0.001 && share(&picture, is_suit) > 0.4 * open && green > red + 60.0, "{quality}");
    }
}

#[test]
fn a_lightmap_takes_the_place_of_the_lights_and_a_texture_scrolls_by_the_games_clock() {
    let _turn = take_turn();
    let obj = "o Floor\nv -4 0 -9\nv -4 0 9\nv 4 0 9\nv 4 0 -9\nvt 1 0\nvt 1 1\nvt 0 1\nvt 0 0\nf 1/1 2/2 3/3 4/4\no Character_Player_0\nv 0 0 0\np 5\n";
    let mut halves = std::io::Cursor::new(Vec::new());
    let half = |x, _| image::Rgb(if x < 32 { [200, 0, 0] } else { [0, 0, 200] });
    RgbImage::from_fn(64, 2, half).write_to(&mut halves, image::ImageFormat::Png).unwrap();
    let sides = |xml: &str, seconds: f32| {
        let files =
            [("a.obj", obj.as_bytes()), ("halves.png", halves.get_ref()), ("Floor.material.xml", xml.as_bytes())];
        let picture = shot_with(&files, &format!("--size 320x180 --seconds {seconds}"));
        [0.3, 0.7].map(|x| color_at(&picture, x, 0.7))
    };
    let [left, right] = sides("<lightmap>halves.png</lightmap><color>white</color>", 0.1);
    assert!((190.0..215.0).contains(&left[0]) && left[2] < 60.0 && right[2] > 190.0, "{left:?} {right:?}");
    let [left, right] = sides("<texture>halves.png</texture><scroll_u>0.25</scroll_u>", 2.0);
    assert!(left[2] > left[0] + 100.0 && right[0] > right[2] + 100.0, "{left:?} {right:?}");
}

#[test]
fn long_text_wraps_and_an_unarmed_heros_health_shows_on_any_screen() {
    let _turn = take_turn();
    let script = "function on_start(self) self:detach('weapons') self.visible = false
        hud.text('a', string.rep('Long words ', 14), {color = '#ff00ff'})
        hud.text('b', string.rep('W', 150), {color = '#ff00ff', y = 0.5, x = 1})
    end";
    for size in ["640x360", "480x360", "1280x360"] {
        let picture = shot_with(
            &[("a.gltf", yard().gltf().as_bytes()), ("Player.lua", script.as_bytes())],
            &format!("--size {size}"),
        );
        let letters = picture.enumerate_pixels().filter(|(.., it)| it[0] > 200 && it[2] > 200 && it[1] < 80);
        let (columns, rows): (Vec<u32>, std::collections::BTreeSet<u32>) = letters.map(|(x, y, _)| (x, y)).unzip();
        assert!(
            columns.iter().all(|x| (5..picture.width() - 5).contains(x)) && rows.len() > 35,
            "{size} {}",
            rows.len()
        );
        assert!(share(&picture, |it| it == [255, 138, 30]) > 0.0003, "{size}");
    }
}

#[test]
fn a_hit_leaves_an_enemy_recognisable_and_the_theme_can_restyle_it() {
    let _turn = take_turn();
    let script = "function on_tick(self) if world.time > 0.9 then self:damage(0.01, world.find('Thug')) end end";
    let scene = yard().locator("Character_Thug_0", [0.0, 0.0, 30.0]);
    let hit = |theme: &str| shot(&scene, &format!("<character Name='Thug'/><theme {theme}/>"), script);
    let (usual, loud) = (hit(""), hit("flash_strength='1' flash_color='#00ff00' arc_color='#00ffff' arc_radius='0.7'"));
    let is_green = |[r, g, b]: [i32; 3]| g > r + 100 && g > b + 100;
    assert!(
        share(&usual, is_suit) > 0.2 * share(&shot(&scene, "<character Name='Thug'/>", ""), is_suit)
            && share(&loud, is_green) > 0.003
    );
    let arc = loud.enumerate_pixels().filter(|(.., it)| it[1] > 220 && it[2] > 220 && it[0] < 120);
    let rows: Vec<u32> = arc.map(|(_, y, _)| y).collect();
    assert!(!rows.is_empty() && rows.iter().all(|y| (26..34).contains(y)), "{rows:?}");
}

#[test]
fn a_blend_shape_is_drawn_at_its_weight() {
    let _turn = take_turn();
    let red = json!({"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0}});
    let mut model: Value =
        serde_json::from_str(&Scene::default().block("Box", [0.0; 3], [1.0; 3]).painted(red).gltf()).unwrap();
    // Its own positions are its offsets, so it grows.
    let mesh = &mut model["meshes"][0];
    mesh["primitives"][0]["targets"] = json!([{"POSITION": mesh["primitives"][0]["attributes"]["POSITION"]}]);
    mesh["extras"] = json!({"targetNames": ["Grow"]});
    let (level, model) = (yard().locator("Scenery_Box_0", [0.0, 1.5, 2.0]).gltf(), model.to_string());
    let [small, large] = [0, 1].map(|weight| {
        let script =
            format!("function on_start(self) world.player.visible = false self:set_shape('Grow', {weight}) end");
        let files =
            [("a.gltf", &level), ("Box.gltf", &model), ("Box.lua", &script)].map(|(name, it)| (name, it.as_bytes()));
        let is_red = |pixel: &&image::Rgb<u8>| pixel[0] / 2 > pixel[1].max(pixel[2]);
        shot_with(&files, "--size 320x180").pixels().filter(is_red).count() as f32
    });
    assert!(small > 100.0 && (3.6..5.2).contains(&(large / small)), "{small} {large}");
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn a_town_whose_textures_repeat_for_kilometres_is_drawn_in_software() {
    let _turn = take_turn();
    let (folder, town) = (tempfile::tempdir().unwrap(), aeolus_testing::fixture("town"));
    let copied =
        Command::new("cp").args(["-r", "--no-preserve=mode"]).args([&town, &folder.path().join("town")]).status();
    assert!(copied.unwrap().success());
    let game =
        play(folder.path(), "town/town_model.gltf --offscreen --screenshot shot.png").stderr(Stdio::null()).spawn();
    assert!(Running(game.unwrap()).succeeds());
    let picture = picture(&folder.path().join("shot.png"));
    assert!(picture.pixels().collect::<std::collections::HashSet<_>>().len() > 500);
}
