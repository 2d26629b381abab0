//! `aeolus playtest`, and its page in a real browser.

use crate::*;

const HOSTILE: &str = "Trigger_<img src=x onerror=\"document.title='run'\"><b>&amp;_0";

/// A floor with no walls, and a trigger high over it.
fn playtested() -> (tempfile::TempDir, Value) {
    let floor =
        Scene::default().block("Floor", [0.0, -0.5, 0.0], [12.0, 1.0, 12.0]).locator("Character_Player_0", [0.0; 3]);
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), [("it's.gltf", floor.locator(HOSTILE, [0.0, 9.0, 0.0]).gltf())]);
    let (status, _, told) = aeolus(folder.path(), "playtest it's.gltf --minutes 1 --seed 3 --out out");
    assert!(status == 1 && told.contains("100%"), "{told}");
    let report = serde_json::from_slice(&std::fs::read(folder.path().join("out/report.json")).unwrap()).unwrap();
    (folder, report)
}

#[test]
fn findings_are_listed_with_replays_that_play() {
    let (folder, report) = playtested();
    let findings = report["findings"].as_array().unwrap();
    let (fall, top) = (&findings[0], findings.last().unwrap());
    assert_eq!(
        (&fall["kind"], &fall["object"], &fall["replay"]),
        (&json!("fell"), &Value::Null, &json!("fell-1.replay"))
    );
    assert_eq!(
        (&top["kind"], &top["object"], &top["position"]),
        (&json!("unreachable"), &json!(HOSTILE), &json!([0.0, 9.0, 0.0]))
    );
    let (status, trace, told) = aeolus(folder.path(), "run it's.gltf --replay out/fell-1.replay --trace -");
    assert!(status == 0 && trace.contains(r#""type":"fall""#) && !told.contains("warning"), "{told}");
}

#[test]
fn wrong_usage_and_an_unwritable_folder_are_refused_at_once() {
    let folder = folder_with_level();
    for minutes in ["0", "-1", "nan", "1e9"] {
        assert_eq!(aeolus(folder.path(), &format!("playtest yard.gltf --minutes={minutes}")).0, 2);
    }
    let (status, _, told) = aeolus(folder.path(), "playtest yard.gltf --minutes 9999 --out walk.jsonl");
    assert!(status == 1 && told.contains("walk.jsonl"), "{told}");
    assert!(aeolus(folder.path(), "playtest empty.fbx").0 == 1 && !folder.path().join("playtest").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn the_page_shows_its_map_in_a_browser_and_names_stay_text() {
    use std::os::unix::fs::MetadataExt;
    let (folder, report) = playtested();
    let browse = |action: &str| {
        let quiet = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
        let mut browser = Command::new(std::env::var("CHROMIUM").unwrap_or("chromium".to_owned()));
        // It refuses to start as root with its sandbox on.
        browser.args(quiet.split(' ')).args((folder.path().metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
        browser
            .args(["--user-data-dir=profile", "--window-size=1200,900", action])
            .arg(format!("file://{}/out/report.html", folder.path().display()));
        String::from_utf8(browser.current_dir(folder.path()).output().expect("install chromium").stdout).unwrap()
    };
    let page = browse("--dump-dom");
    assert!(
        !page.contains("<img")
            && !page.contains("<b>")
            && page.contains("Trigger_&lt;img src=x")
            && page.contains("&amp;amp;_0")
    );
    assert!(page.contains(r"aeolus play 'it'\''s.gltf' --replay out/fell-1.replay") && !page.contains("://"));
    assert_eq!(page.matches("class=\"pin ").count(), report["findings"].as_array().unwrap().len());
    browse("--screenshot=page.png");
    let picture = image::open(folder.path().join("page.png")).unwrap().into_rgb8();
    let count = |color: [u8; 3]| picture.pixels().filter(|pixel| pixel.0 == color).count();
    assert!(count([0x3f, 0x9e, 0x78]) > 20_000 && count([0xe5, 0x48, 0x4d]) > 500);
}

#[test]
fn a_key_behind_its_own_door_is_told_with_its_fix_and_is_on_the_page() {
    let walls = [
        ([3.2, 2.0, 0.0], [0.4, 4.0, 20.0]),
        ([-3.2, 2.0, 0.0], [0.4, 4.0, 20.0]),
        ([0.0, 2.0, 10.0], [6.0, 4.0, 0.4]),
        ([0.0, 2.0, -10.0], [6.0, 4.0, 0.4]),
        ([0.0, -0.5, 0.0], [6.0, 1.0, 20.0]),
    ];
    let scene = Scene::default()
        .blocks("Hall", [0.0; 3], &walls)
        .locator("Character_Player_0", [0.0, 0.0, -6.0])
        .block("Piece_Door_0", [0.0, 2.0, 0.0], [6.0, 4.0, 0.2])
        .with(json!({"key": "Key"}))
        .locator("Piece_Key_0", [0.0, 0.5, 4.0])
        .locator("Trigger_Exit_0", [0.0, 1.0, 8.0]);
    let folder = tempfile::tempdir().unwrap();
    write_files(folder.path(), [("hall.gltf", scene.gltf())]);
    let (status, _, told) = aeolus(folder.path(), "playtest hall.gltf --minutes 1");
    assert!(status == 1 && told.contains("unwinnable: hall, Piece_Key_0") && told.contains("Move it"), "{told}");
    let read = |file: &str| std::fs::read_to_string(folder.path().join("playtest").join(file)).unwrap();
    let report: Value = serde_json::from_str(&read("report.json")).unwrap();
    assert_eq!((&report["version"], &report["findings"][0]["replay"]), (&json!(1), &json!("unwinnable-1.replay")));
    assert!(read("report.html").contains("Cannot be won"));
    let (status, _, told) = aeolus(folder.path(), "run hall.gltf --replay playtest/unwinnable-1.replay");
    assert!(status == 0 && !told.contains("warning"), "{told}");
}
