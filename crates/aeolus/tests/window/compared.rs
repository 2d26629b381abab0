//! The window beside Cycles. `tools/make_comparisons.py` makes the scenes and the renders.

#![allow(clippy::disallowed_methods, reason = "nothing here affects play")]

use crate::*;

/// Each scene, with the most that it may differ as GLB or as FBX. They are a little over what this test measures.
const SCENES: [(&str, f32); 6] =
    [("sun", 2.6), ("lamps", 5.1), ("sky", 3.5), ("glass", 4.8), ("pixels", 4.2), ("maps", 3.7)];

fn lab(pixel: &image::Rgb<u8>) -> [f32; 3] {
    const TO_XYZ: [[f32; 3]; 3] = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0177, 0.1095, 0.8728]];
    let linear = aeolus_level::linear_color(pixel.0.map(|byte| f32::from(byte) / 255.0).into());
    let curve = |share: f32| if share > 0.008856 { share.cbrt() } else { 7.787 * share + 16.0 / 116.0 };
    let [x, y, z] = TO_XYZ.map(|row| curve(linear.dot(row.into())));
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

/// The mean of CIE's delta E.
fn difference(first: &RgbImage, second: &RgbImage) -> f32 {
    let apart = |(a, b)| lab(a).into_iter().zip(lab(b)).map(|(a, b)| (a - b) * (a - b)).sum::<f32>().sqrt();
    first.pixels().zip(second.pixels()).map(apart).sum::<f32>() / first.pixels().len() as f32
}

#[test]
fn six_scenes_look_as_they_do_in_cycles() {
    let _turn = take_turn();
    let (folder, game) =
        (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/window/comparisons"));
    // A copy, since playing writes material files.
    assert!(Command::new("cp").arg("-r").args([&game, folder.path()]).status().unwrap().success());
    let mut report = Vec::new();
    for (name, most) in SCENES {
        let render = picture(&game.join(format!("renders/{name}.png")));
        for format in ["glb", "fbx"] {
            let flags = "--offscreen --quality high --size 320x180 --screenshot a.png";
            let output = aeolus(folder.path(), &format!("play comparisons/levels/{name}_{format}.{format} {flags}"))
                .output()
                .unwrap();
            assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
            // The last tenth has the list of controls.
            let shot = image::imageops::crop_imm(&picture(&folder.path().join("a.png")), 0, 0, 320, 162).to_image();
            report.push((name, format, difference(&image::imageops::thumbnail(&shot, 160, 81), &render), most));
        }
    }
    assert!(report.iter().all(|(.., found, most)| found <= most), "{report:?}");
}
