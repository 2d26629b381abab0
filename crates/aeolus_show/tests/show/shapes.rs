//! Blend shapes, and scripts that keep time with clips.

use crate::doll::{Data, Doll};
use crate::*;
use serde_json::Value;

const SHAPES: usize = 52;

/// A triangle whose clip `Talk` takes shape n to n hundredths in a second. With bones, it is skinned to one.
fn face(has_bones: bool) -> Vec<u8> {
    let mut data = Data::default();
    let mut attributes = json!({"POSITION": data.add(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0], 3)});
    let targets: Vec<Value> =
        (0..SHAPES).map(|_| json!({"POSITION": data.add(&[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.1, 0.0], 3)})).collect();
    let weights: Vec<f32> = (0..2 * SHAPES).map(|at| at.saturating_sub(SHAPES) as f32 / 100.0).collect();
    let sampler = json!({"input": data.add(&[0.0, 1.0], 1), "output": data.add(&weights, 1)});
    let clip = json!({"name": "Talk", "samplers": [sampler], "channels": [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]});
    let mut node = json!({"name": "Face", "mesh": 0});
    if has_bones {
        (attributes["JOINTS_0"], attributes["WEIGHTS_0"]) =
            (data.add(&[0.0; 12], 4).into(), data.add(&[1.0, 0.0, 0.0, 0.0].repeat(3), 4).into());
        node["skin"] = json!(0);
    }
    let names: Vec<String> = (0..SHAPES).map(|shape| format!("face.Mood{shape}")).collect();
    let mesh =
        json!({"primitives": [{"attributes": attributes, "targets": targets}], "extras": {"targetNames": names}});
    let document = json!({"scenes": [{"nodes": [0, 1]}], "nodes": [node, {"name": "Jaw"}], "skins": [{"joints": [1]}], "meshes": [mesh], "animations": [clip]});
    data.into_document(document).to_string().into_bytes()
}

#[test]
fn all_of_52_shapes_play_from_a_clip_and_a_script_overrules_any() {
    let script = "function on_start(self) wait(0.5) for n = 0, 51 do self:set_shape('mood' .. n, 1 - n / 100) end
        wait(0.1) self:set_shape('Mood51', nil) self:set_shape('Modo3', 1) print(self:clip_length('Talk')) end";
    for has_bones in [false, true] {
        let mut theatre = Theatre::new(
            &Scene::yard().locator("Scenery_Face_0", [0.0, 1.0, 4.0]),
            &[("Face.gltf", &face(has_bones)), ("Face.lua", script.as_bytes())],
        );
        let face = theatre.sim.find("Scenery_Face_0").unwrap();
        let mut assert_weights = |seconds: f32, wanted: &dyn Fn(f32) -> f32| {
            theatre.run(seconds);
            let found = theatre.show.shape_weights(face, 0);
            assert!(
                found.len() == SHAPES && (0..SHAPES).all(|it| (found[it] - wanted(it as f32)).abs() < 0.01),
                "{has_bones}: {found:?}"
            );
        };
        assert_weights(0.4, &|shape| 0.4 * shape / 100.0);
        assert_weights(0.15, &|shape| 1.0 - shape / 100.0);
        assert_weights(0.75, &|shape| if shape == 51.0 { 0.3 * 0.51 } else { 1.0 - shape / 100.0 });
        theatre.assert_complains_of(&["Face.lua:2", "no blend shape `Modo3`", "did you mean"]);
        assert_eq!((theatre.complaints.len(), &theatre.printed[..]), (1, &["1".to_owned()][..]));
    }
}

#[test]
fn a_script_is_called_at_a_time_within_a_clip_at_any_speed_until_another_plays() {
    let script = "function on_start(self)
        local function mark(name, seconds) local from = world.time
            self:at_clip_time(seconds, function() print(name, math.round((world.time - from) * 60)) end) end
        print(self:clip_length('Nod'), self:clip_length('Wave'))
        self:play('Nod', 2) mark('fast', 0.5) mark('end', 9) wait(1)
        self:play('Nod', -1) mark('back', 0.75) mark('never', 0.1) wait(0.5)
        self:loop('Nod') mark('lap', 0.5) wait(1.7) self:stop() mark('timer', 0.1)
    end";
    let doll = Doll { keys: vec![("Nod", "head", vec![0.0, 0.5, 0.0])], ..Doll::new(0.0, 1.0) };
    let mut theatre = Theatre::new(&Scene::yard(), &[("Player.gltf", &doll.gltf()), ("Player.lua", script.as_bytes())]);
    theatre.run(5.0);
    let printed: Vec<String> =
        theatre.printed.iter().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(
        printed,
        ["1 1.5", "fast 15", "end 30", "back 15", "lap 30", "lap 90", "timer 6"],
        "{:?}",
        theatre.complaints
    );
}

#[test]
fn keyframes_have_lengths_and_times_too() {
    let scene = Scene::yard()
        .block("Gate", [0.0, 1.0, 9.0], [1.0; 3])
        .keyed("Open", &[(0.0, [0.0, 1.0, 9.0]), (2.0, [0.0, 3.0, 9.0])]);
    let script = "function on_start(self) self:play() self:at_clip_time(self:clip_length() / 2, function() print(math.round(self.position.y * 10)) end) end";
    let mut theatre =
        Theatre::new(&scene.with(json!({"script": "Gate", "autoplay": false})), &[("Gate.lua", script.as_bytes())]);
    theatre.run(3.0);
    assert_eq!(theatre.printed, ["20"]);
}
