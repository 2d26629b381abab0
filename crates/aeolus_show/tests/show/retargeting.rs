//! Any clip on any humanoid.

use crate::doll::{Doll, NAMINGS, name_of};
use crate::*;
use aeolus_sim::Hand;
use glam::Quat;
use serde_json::Value;

const HERO: &[u8] = include_bytes!("../../../aeolus_level/defaults/models/Hero.glb");
const MANNEQUIN: &str = "AnimationLibrary_Godot_Standard";

type Models = Vec<(String, Vec<u8>)>;

/// The real rigs, and the mannequin's data.
pub fn real_models() -> Models {
    let files = std::fs::read_dir(aeolus_testing::fixture("rigged")).unwrap().map(|entry| entry.unwrap().path());
    let mut all: Models =
        files.map(|it| (it.file_name().unwrap().to_string_lossy().into(), std::fs::read(it).unwrap())).collect();
    all.retain(|(name, _)| name.contains('.'));
    all.sort();
    all
}

pub fn dolls() -> Models {
    let dolls = [
        Doll::new(0.0, 1.0),
        Doll { naming: NAMINGS[2], has_odd_axes: true, unit: 100.0, ..Doll::new(50.0, 0.5) },
        Doll { naming: NAMINGS[7], has_odd_axes: true, ..Doll::new(20.0, 1.3) }.with_helpers(),
        Doll { naming: NAMINGS[5], ..Doll::new(85.0, 1.0) }.without("neck chest left_shoulder right_shoulder"),
    ];
    dolls.iter().enumerate().map(|(index, doll)| (format!("Doll{index}.gltf"), doll.gltf())).collect()
}

pub fn names(models: &Models) -> Vec<&str> {
    models.iter().filter_map(|(file, _)| file.rsplit_once('.').filter(|it| it.1 != "bin")).map(|it| it.0).collect()
}

impl Theatre {
    pub fn with_models(scene: &Scene, models: &Models, files: Files) -> Self {
        Self::new(
            scene,
            &models.iter().map(|(name, bytes)| (&**name, &**bytes)).chain(files.iter().copied()).collect::<Vec<_>>(),
        )
    }

    pub fn playing_as(model: &str, scene: &Scene, models: &Models, script: &str) -> Self {
        let xml = format!("<player model='{model}' fit='false'/>");
        Self::with_models(scene, models, &[("a.xml", xml.as_bytes()), ("Player.lua", script.as_bytes())])
    }
}

pub fn role(actor: &Actor, name: &str) -> Vec3 {
    actor.roles().find(|(role, _)| *role == name).unwrap().1
}

/// Each of `targets` plays each of the `clips` of `source` beside it. A file's only clip has the file's name.
fn assert_limbs_point_alike(models: &Models, source: &str, clips: &[&str], targets: &[&str]) {
    let cast = || [source].into_iter().chain(targets.iter().copied()).enumerate();
    let place = |index: usize| [2.0 * index as f32 - 9.0, 0.0, 6.0];
    let scene = cast().fold(with_main(Scene::yard()), |it, (index, _)| {
        it.locator(&format!("Character_Actor{index}_0"), place(index))
    });
    let xml: String = cast()
        .map(|(index, model)| format!("<character Name='Actor{index}' model='{model}' clips='{source}' fit='false'/>"))
        .collect();
    let script = format!(
        "function on_start() for _, clip in {{'{}'}} do for index = 0, {} do world.find('Actor' .. index):loop(if index == 0 and clip == '{source}' then 'Take 001' else clip) end wait(1) end end",
        clips.join("', '"),
        targets.len()
    );
    let mut theatre =
        Theatre::with_models(&scene, models, &[("a.xml", xml.as_bytes()), ("Main.lua", script.as_bytes())]);
    let mut worst = std::collections::BTreeMap::<(&str, &str), (f32, String)>::new();
    for tick in 0..60 * clips.len() {
        theatre.tick();
        let actor = |index: usize| theatre.show.actor(theatre.sim.find(&format!("Actor{index}")).unwrap()).unwrap();
        let bones =
            [["upper_arm", "lower_arm"], ["lower_arm", "hand"], ["upper_leg", "lower_leg"], ["lower_leg", "foot"]];
        for ((index, target), side) in
            cast().skip(1).filter(|_| (15..58).contains(&(tick % 60))).flat_map(|it| [(it, "left"), (it, "right")])
        {
            for [from, to] in bones.map(|ends| ends.map(|end| format!("{side}_{end}"))) {
                let [theirs, ours] = [0, index].map(|it| role(actor(it), &to) - role(actor(it), &from));
                let (degrees, known) =
                    (ours.angle_between(theirs).to_degrees(), worst.entry((target, clips[tick / 60])).or_default());
                *known = if degrees <= known.0 { known.clone() } else { (degrees, from) };
            }
            assert!(
                role(actor(index), "hips").with_y(0.0).distance(place(index).into()) < 1.0,
                "{target} in {source}'s {clips:?}"
            );
        }
    }
    worst.retain(|_, (degrees, _)| *degrees >= 5.0 || degrees.is_nan());
    assert!(worst.is_empty() && theatre.complaints.is_empty(), "{source}: {worst:?} {:?}", theatre.complaints);
}

#[test]
fn limbs_point_as_the_sources_do_whatever_the_rest_pose_the_axes_and_the_scale() {
    let models = dolls();
    assert_limbs_point_alike(&models, "Hero", &["Run", "Cover_Low", "Vault", "Wave", "Aim_Up"], &names(&models));
    let kick = Doll {
        keys: vec![("Kick", "left_upper_leg", vec![0.0, -1.5, 0.0]), ("Bow", "spine", vec![0.0, 1.0])],
        unit: 100.0,
        ..Doll::new(60.0, 0.6)
    };
    let models = [models, vec![("Moves.gltf".into(), kick.gltf())]].concat();
    assert_limbs_point_alike(&models, "Moves", &["Kick", "Bow"], &["Hero", "Doll1", "Doll2"]);
}

/// A GLB or glTF file with no clips, its bones renamed, its arms lowered and its size changed.
fn disguised(models: &Models, model: &str, naming: doll::Naming, scale: f32) -> Vec<u8> {
    let bytes = models.iter().find(|it| it.0.starts_with(model) && !it.0.ends_with("bin")).map_or(HERO, |it| &it.1);
    let length = bytes.starts_with(b"glTF").then(|| u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize);
    let mut document: Value = serde_json::from_slice(length.map_or(bytes, |length| &bytes[20..20 + length])).unwrap();
    let mut theatre = Theatre::playing_as(model, &Scene::yard(), models, "");
    theatre.tick();
    let rig = theatre.player().rig().unwrap();
    for (index, node) in document["nodes"].as_array_mut().unwrap().iter_mut().enumerate() {
        let role = rig.roles().find(|(_, bone)| node["name"] == *bone).map(|it| it.0);
        if role.is_some_and(|role| role.ends_with("upper_arm")) {
            let joint = rig.joint(node["name"].as_str().unwrap()).unwrap();
            let (_, turn, place) = rig.rest_matrix(joint).to_scale_rotation_translation();
            let lowered = rig.joints[joint].rest.rotation
                * turn.inverse()
                * Quat::from_rotation_z(0.6 * place.x.signum() * if model == "Hero" { 1.0 } else { -1.0 })
                * turn;
            node["rotation"] = json!(lowered.to_array());
        }
        node["name"] = json!(role.and_then(|role| name_of(role, naming)).unwrap_or(format!("node {index}")));
    }
    let (roots, nodes) = (document["scenes"][0]["nodes"].take(), document["nodes"].as_array_mut().unwrap());
    nodes.push(json!({"scale": [scale, scale, scale], "children": roots}));
    document["scenes"][0]["nodes"] = json!([nodes.len() - 1]);
    document["animations"] = json!([]);
    let mut text = document.to_string().into_bytes();
    let Some(length) = length else { return text };
    text.resize(text.len().next_multiple_of(4), b' ');
    let sizes = [20 + text.len() + bytes.len() - 20 - length, text.len()].map(|it| (it as u32).to_le_bytes());
    [&bytes[..8], &sizes[0], &sizes[1], b"JSON", &text, &bytes[20 + length..]].concat()
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn every_real_rig_plays_the_clips_of_every_other() {
    let models = real_models();
    let sets: [(&str, &[&str]); 5] = [
        ("Hero", &["Sprint", "Crouch_Walk", "Wave"]),
        (MANNEQUIN, &["Dance_Loop", "Punch_Cross", "Walk_Formal_Loop", "Roll_RM"]),
        ("Knight", &["Cheer", "2H_Melee_Attack_Chop", "Running_B"]),
        ("maya_human_ik_7400_binary", &[]),
        ("maya_kenney_character_7700_binary", &["maya_kenney_character_7700_binary"]),
    ];
    for (source, clips) in sets.into_iter().filter(|it| !it.1.is_empty()) {
        assert_limbs_point_alike(
            &models,
            source,
            clips,
            &sets.map(|it| it.0).into_iter().filter(|it| *it != source).collect::<Vec<_>>(),
        );
    }
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn so_do_copies_that_are_renamed_posed_and_scaled() {
    let real = real_models();
    for (model, suffix, source, clip) in [
        ("Knight", "glb", MANNEQUIN, "Dance_Loop"),
        (MANNEQUIN, "gltf", "Knight", "Cheer"),
        ("Hero", "glb", "Knight", "Throw"),
    ] {
        let copy = |(index, naming)| {
            (format!("Copy{index}.{suffix}"), disguised(&real, model, naming, 0.5 + 0.2 * index as f32))
        };
        let copies: Models = NAMINGS.into_iter().enumerate().map(copy).collect();
        let models = [&real[..], &copies].concat();
        assert_limbs_point_alike(&models, source, &[clip], &names(&copies));
        let mut nameless = Theatre::playing_as("Copy7", &Scene::yard(), &models, "");
        nameless.tick();
        for (role, bone) in nameless.player().rig().unwrap().roles() {
            assert_eq!(name_of(role, NAMINGS[7]).unwrap(), bone, "{model}");
        }
    }
}

#[test]
fn a_humanoid_with_no_clips_has_all_the_heros_and_holds_a_long_weapon_in_both_hands() {
    let models = dolls();
    for model in names(&models).into_iter().chain(["Hero"]) {
        let mut theatre =
            Theatre::playing_as(model, &Scene::yard().block("Wall", [0.0, 0.5, 12.5], [4.0, 1.0, 0.4]), &models, "");
        let mut clips = Vec::new();
        for (stick, pressed, seconds) in [
            (0.0, Buttons::empty(), 0.5),
            (0.0, Buttons::JUMP, 0.2),
            (1.0, Buttons::empty(), 3.0),
            (0.0, Buttons::COVER, 1.0),
        ] {
            (theatre.input.move_stick.y, theatre.input.pressed) = (stick, pressed);
            theatre.run(seconds);
            clips.push(theatre.player().clip().unwrap().to_owned());
        }
        assert!(
            clips[..2] == ["Idle", "Jump"] && clips[3] == "Cover_Low" && theatre.complaints.is_empty(),
            "{clips:?} {:?}",
            theatre.complaints
        );
        assert_holds_its_weapon(&mut theatre, model);
    }
}

fn assert_holds_its_weapon(theatre: &mut Theatre, model: &str) {
    theatre.input.held = Buttons::AIM;
    for look in [0.0, 0.6, -1.0] {
        theatre.input.look_stick.y = look;
        theatre.run(0.6);
        let (actor, (gun, held)) = (theatre.player(), theatre.player().weapon.clone().unwrap());
        let foregrip =
            held.transform_point3(gun.objects().iter().find(|it| it.answers_to("Foregrip")).unwrap().position());
        let gap_m = actor.palm(Hand::Left).unwrap().distance(foregrip);
        assert!(gap_m < 0.05, "{model} looking {look}: {gap_m}");
    }
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn real_rigs_use_both_hands_and_their_own_clips_for_strafing_and_stay_with_their_capsules() {
    let models = real_models();
    for model in names(&models) {
        assert_holds_its_weapon(&mut Theatre::playing_as(model, &Scene::yard(), &models, ""), model);
    }
    let mut knight = Theatre::playing_as("Knight", &Scene::yard(), &models, "");
    knight.input.held = Buttons::AIM;
    for (stick, clip) in
        [(Vec2::X, "Running_Strafe_Right"), (Vec2::NEG_X, "Running_Strafe_Left"), (Vec2::NEG_Y, "Walking_Backwards")]
    {
        knight.input.move_stick = stick;
        knight.run(1.0);
        assert_eq!(knight.player().clip(), Some(clip));
    }
    let mut roller =
        Theatre::playing_as(MANNEQUIN, &Scene::yard(), &models, "function on_start(self) self:play('Roll_RM') end");
    assert!((0..120).all(|_| (roller.tick(), role(roller.player(), "hips")).1.with_y(0.0).length() < 0.3));
}

#[test]
fn a_script_has_a_figure_reach_and_look_and_it_notices_others_by_itself() {
    let (models, scene) = (dolls(), Scene::yard().locator("Marker_Rung_0", [0.25, 1.3, 0.3]));
    let script = "function on_start(self) self:reach_for('left', world.find('Rung')) self:reach_for('right', vector.create(-0.3, 1.1, 0.3))
        self:look_toward(vector.create(-9, 1.5, 9)) wait(1) self:look_toward(nil) self:reach_for('left', nil)
        wait(1) world.spawn('Character_Friend', vector.create(3, 0, 3)) end";
    for model in ["Hero", "Doll1", "Doll2"] {
        let xml = format!("<player model='{model}' fit='false'/><character Name='Friend'/>");
        let mut theatre =
            Theatre::with_models(&scene, &models, &[("a.xml", xml.as_bytes()), ("Player.lua", script.as_bytes())]);
        let heading = |theatre: &Theatre| {
            let (actor, rig) = (theatre.player(), theatre.player().rig().unwrap());
            let head = rig.humanoid.as_ref().unwrap().head;
            let ahead = (actor.joints[head] * rig.rest_matrix(head).inverse()).z_axis;
            ahead.x.atan2(ahead.z).to_degrees()
        };
        let gap_m =
            |theatre: &Theatre, hand, place: [f32; 3]| theatre.player().palm(hand).unwrap().distance(place.into());
        theatre.run(0.9);
        assert!(
            gap_m(&theatre, Hand::Left, [0.25, 1.3, 0.3]) < 0.05 && (heading(&theatre) + 45.0).abs() < 4.0,
            "{model}"
        );
        assert!(model == "Doll2" || gap_m(&theatre, Hand::Right, [-0.3, 1.1, 0.3]) < 0.05, "{model}");
        theatre.run(1.0);
        assert!(gap_m(&theatre, Hand::Left, [0.25, 1.3, 0.3]) > 0.3 && heading(&theatre).abs() < 8.0, "{model}");
        theatre.run(1.2);
        assert!(
            (heading(&theatre) - 45.0).abs() < 4.0 && theatre.complaints.is_empty(),
            "{model} {:?}",
            theatre.complaints
        );
    }
}

#[test]
fn a_prop_on_a_bone_of_a_scaled_rig_keeps_its_size_and_its_angle() {
    let (models, stick) = (dolls(), Scene::default().block("Stick", [0.0; 3], [0.1, 0.5, 0.1]).gltf());
    let xml = b"<player model='Doll1' fit='false'><part Name='Wand' model='Stick' bone='hand_l'/></player>";
    let mut theatre =
        Theatre::with_models(&Scene::yard(), &models, &[("a.xml", xml), ("Stick.gltf", stick.as_bytes())]);
    theatre.input.move_stick = Vec2::Y;
    theatre.run(0.7);
    let (level, actor) = (theatre.sim.level(), theatre.player());
    let (_, turn, _) = actor.joints[actor.rig().unwrap().joint("hand_l").unwrap()].to_scale_rotation_translation();
    assert!(theatre.show.mounted().next().unwrap().2.rotation.angle_between(turn) < 1.0_f32.to_radians());
    let wand = level.objects.iter().find(|it| it.answers_to("Wand")).unwrap().parts[0].transform;
    for held in [wand, actor.weapon.as_ref().unwrap().1] {
        assert!(held.to_scale_rotation_translation().0.abs_diff_eq(Vec3::ONE, 0.01), "{held}");
    }
}

#[test]
fn the_far_and_the_unseen_are_posed_less_often_and_never_left_behind() {
    let places = [("Near", [1.0, 0.0, 4.0]), ("Far", [0.0, 0.0, 48.0]), ("Behind", [0.0, 0.0, -30.0])];
    let scene = places.iter().fold(Scene::yard(), |it, (name, at)| it.locator(&format!("Character_{name}_0"), *at));
    let xml = places.map(|(name, _)| format!("<character Name='{name}' script='Pace'/>")).concat();
    let mut theatre = Theatre::new(
        &scene,
        &[("a.xml", xml.as_bytes()), ("Pace.lua", b"function on_tick(self) self:walk(vector.create(0.5, 0, 0)) end")],
    );
    theatre.run(0.5);
    let mut hands = [(); 3].map(|()| Vec::new());
    for _ in 0..60 {
        theatre.tick();
        for (hands, id) in hands.iter_mut().zip(places.map(|it| theatre.sim.find(it.0).unwrap())) {
            hands.push(theatre.sim.pose(id).unwrap().to_local(role(theatre.show.actor(id).unwrap(), "left_hand")));
        }
    }
    assert!(hands.iter().flatten().all(|hand| hand.with_y(0.0).length() < 0.7));
    let poses = hands.map(|hands| hands.windows(2).filter(|pair| pair[0].distance(pair[1]) > 1e-4).count());
    assert!(poses[0] == 59 && (12..18).contains(&poses[1]) && (5..10).contains(&poses[2]), "{poses:?}");
}
