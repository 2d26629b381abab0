//! Which bone is which, and skeletons that are amiss.

use crate::doll::{Doll, NAMINGS, name_of};
use crate::*;

fn load(gltf: &[u8], settings: &str) -> Theatre {
    let xml = format!("<player model='Doll' fit='false' {settings}/>");
    Theatre::new(&Scene::yard(), &[("Doll.gltf", gltf), ("a.xml", xml.as_bytes())])
}

fn roles(theatre: &Theatre) -> Vec<(String, String)> {
    let level = theatre.sim.level();
    level.skeletons[0].rig.roles().map(|(role, bone)| (role.to_owned(), bone.to_owned())).collect()
}

#[track_caller]
fn assert_mapped(doll: &Doll) {
    let theatre = load(&doll.gltf(), "");
    let bare = |role: &str| Some((role.to_owned(), name_of(role, doll.naming)?.rsplit(':').next()?.to_owned()));
    let (mut found, mut wanted): (_, Vec<_>) =
        (roles(&theatre), doll.bones.iter().filter_map(|it| bare(&it.role)).collect());
    found.sort();
    wanted.sort();
    assert_eq!((found, &theatre.complaints), (wanted, &Vec::new()), "{}", doll.naming.0);
}

/// Through a run, a jump and a death.
#[track_caller]
fn assert_stays_whole(theatre: &mut Theatre) {
    theatre.input.move_stick = Vec2::Y;
    for tick in 0..150 {
        theatre.input.pressed = if tick == 40 { Buttons::JUMP } else { Buttons::empty() };
        theatre.tick();
        let is_near = |joint: &glam::Affine3A| {
            joint.is_finite() && theatre.frame.player.position.distance(joint.translation.into()) < 2.5
        };
        assert!(!theatre.player().joints.is_empty() && theatre.player().joints.iter().all(is_near), "at tick {tick}");
    }
}

#[test]
fn every_way_of_naming_bones_gives_the_same_roles_and_so_do_names_that_say_nothing() {
    for naming in NAMINGS {
        for arm_degrees in [0.0, 45.0, 88.0] {
            let doll = Doll { naming, has_odd_axes: true, unit: 100.0, ..Doll::new(arm_degrees, 1.0) };
            assert_mapped(&doll);
            assert_mapped(&doll.clone().with_helpers());
            assert_mapped(&doll.without("neck left_shoulder right_shoulder left_toes right_toes"));
        }
        assert_mapped(&Doll { naming, ..Doll::new(0.0, 0.4) });
    }
}

#[test]
fn a_vrm_says_its_own_roles_and_xml_corrects_one() {
    let doll = Doll { naming: NAMINGS[7], ..Doll::new(0.0, 1.0) };
    let head = |theatre: &Theatre| roles(theatre).into_iter().find(|it| it.0 == "head").unwrap().1;
    let mut vrm = doll.document();
    vrm["extensions"] = json!({"VRMC_vrm": {"humanoid": {"humanBones": {"head": {"node": 3}}}}});
    assert_eq!(head(&load(vrm.to_string().as_bytes(), "")), "b4");
    assert_eq!(head(&load(&doll.gltf(), "bone_roles='Head = B4, left hand: b14'")), "b4");
    assert_eq!(roles(&load(&doll.gltf(), "bone_roles='none'")), []);
    let wrong = load(&doll.gltf(), "bone_roles='haed = b4, head = skull, b4'");
    [["a.xml:1", "did you mean `head`"], ["a.xml:1", "no bone `skull`"], ["`b4`", "head = Skull"]]
        .iter()
        .for_each(|it| wrong.assert_complains_of(it));
    assert_eq!(head(&wrong), "b5");
}

#[test]
fn limbs_that_hang_from_the_root_and_a_model_that_faces_backward_run_like_any_other() {
    let plain = Doll { naming: NAMINGS[3], ..Doll::new(30.0, 1.0) };
    let (mut flat, mut backward) = (plain.clone(), plain.clone());
    for role in ["left_upper_leg", "right_upper_leg", "left_shoulder", "right_upper_arm", "left_foot"] {
        flat.bone(role).parent.clear();
    }
    let about = |it: Vec3| it * Vec3::new(-1.0, 1.0, -1.0);
    backward.bones.iter_mut().for_each(|it| (it.place, it.tip) = (about(it.place), it.tip.map(about)));
    let [plain, flat, backward] = [plain, flat, backward].map(|doll| {
        let mut theatre = load(&doll.gltf(), "");
        theatre.input.move_stick = Vec2::Y;
        theatre.run(1.0);
        theatre.player().roles().collect::<Vec<_>>()
    });
    for other in [flat, backward] {
        assert!(
            other.len() == plain.len() && plain.iter().zip(&other).all(|(a, b)| a.1.distance(b.1) < 0.01),
            "{plain:?} {other:?}"
        );
    }
}

#[test]
fn what_is_no_humanoid_plays_its_own_clips_with_no_warning() {
    let mut dog = Doll { keys: vec![("Idle", "neck", vec![0.0, 1.0, 0.0])], ..Doll::new(90.0, 0.6) };
    let hips = dog.bone("hips").place;
    for bone in dog.bones.iter_mut().filter(|it| !["leg", "foot", "toes"].iter().any(|part| it.role.contains(part))) {
        let is_arm = bone.role.contains('_');
        bone.place =
            if is_arm { bone.place + Vec3::new(0.0, -0.5, 0.5) } else { hips + Vec3::Z * (bone.place.y - hips.y) };
    }
    let mut snake = Doll { naming: NAMINGS[7], keys: dog.keys.clone(), ..Doll::new(0.0, 1.0) };
    snake.bones.truncate(5);
    for creature in [dog, snake] {
        let mut theatre = load(&creature.gltf(), "");
        let head = |theatre: &mut Theatre| (theatre.run(0.25), theatre.player().joints[6].translation).1;
        assert!(head(&mut theatre).distance(head(&mut theatre)) > 0.02 && theatre.player().clip() == Some("Idle"));
        assert_eq!((roles(&theatre), &theatre.complaints), (vec![], &vec![]));
    }
}

#[test]
fn a_faulty_skeleton_or_clip_is_a_warning_that_names_the_bone_and_nothing_explodes() {
    let whole = Doll { keys: vec![("Run", "spine", vec![0.0, 0.3, 0.0])], ..Doll::new(0.0, 1.0) };
    let (mut stunted, mut doubled, mut broken) = (whole.clone(), whole.clone(), whole.clone());
    stunted.bone("left_lower_leg").place = stunted.bone("left_upper_leg").place;
    doubled.bones.push(doll::Bone { role: "LeftHand".into(), ..whole.clone().bone("left_hand").clone() });
    broken.keys[0].2[1] = f32::NAN;
    let cases = [
        (whole.without("left_lower_arm left_hand"), ["`LeftArm`", "left_lower_arm, left_hand", "`bone_roles`"]),
        (stunted, ["`LeftUpLeg`", "no length", "move `LeftLeg`"]),
        (doubled, ["two bones", "`LeftHand`", "rename"]),
        (broken, ["`Spine`", "`Run` is not a number", "export again"]),
    ];
    for (doll, words) in cases {
        let mut theatre = load(&doll.gltf(), "");
        assert_stays_whole(&mut theatre);
        theatre.assert_complains_of(&[&words[..], &["warning", "Doll.gltf"]].concat());
        assert_eq!(theatre.complaints.len(), 1, "{:?}", theatre.complaints);
    }
    let mut tail = Doll { naming: NAMINGS[7], keys: vec![("Wag", "spine", vec![0.0, 1.0])], ..Doll::new(0.0, 1.0) };
    tail.bones.truncate(3);
    let mut theatre =
        Theatre::new(&Scene::yard(), &[("Tail.gltf", &tail.gltf()), ("a.xml", b"<player clips='Tail'/>")]);
    assert_stays_whole(&mut theatre);
    theatre.assert_complains_of(&["Tail.gltf", "lacks `b2`", "same bone names"]);
}
