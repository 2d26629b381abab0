//! Tutorials.

use crate::decks::play_game;
use crate::*;

/// Each line that was spoken, with the whole second in which it was.
fn lines(trace: &[Value]) -> Vec<(u32, &str)> {
    logs(trace);
    let of = |line: &Value| line["t"].as_f64().unwrap() as u32;
    trace
        .iter()
        .flat_map(|line| {
            events(std::slice::from_ref(line), "say")
                .into_iter()
                .map(move |it| (of(line), it["text"].as_str().unwrap()))
        })
        .collect()
}

fn school(lesson: &str) -> Scene {
    let scene = match lesson {
        "Fly" => Scene::yard().locator("Helicopter_Player_0", [2.5, 0.0, 0.0]),
        _ => Scene::yard().block("Wall", [0.0, 0.5, 1.2], [8.0, 1.0, 0.4]),
    };
    scene
        .block("Target", [0.0, 2.0, 5.0], [9.0, 4.0, 1.0])
        .with(serde_json::json!({"health": 9000}))
        .locator(&format!("Tutorial_{lesson}_0"), [0.0, 1.0, 0.0])
}

#[test]
fn a_step_does_not_advance_by_itself_but_hints_and_can_be_skipped() {
    for lesson in ["Walk", "Cover", "Climb", "Swim", "Shoot", "Fight", "Fly"] {
        let level = level(&school(lesson), &[]);
        let aeolus_level::Value::List(steps) = level.objects.last().unwrap().properties.get("steps").unwrap().clone()
        else {
            panic!()
        };
        assert!(level.problems.is_empty() && level.unvoiced().is_empty(), "{lesson}");
        let skips: Vec<_> = (1..=steps.len()).map(|step| (step as f32 * 20.0, r#""tap": "skip""#)).collect();
        let trace =
            play_with(level, &timed(&skips), steps.len() as f64 * 20.0 + 15.0, |it| it.trace_frames_per_second = 4.0);
        let times: Vec<u32> = lines(&trace).iter().map(|line| line.0).collect();
        assert_eq!(times, (0..2 * steps.len() as u32).map(|line| 10 * line).collect::<Vec<_>>(), "{lesson}");
    }
}

#[test]
fn each_lesson_ends_once_all_of_it_is_done() {
    let (still, fire) = (r#""move": [0, 0], "look": [0, 0], "throttle": 0, "yaw": 0"#, r#""tap": "fire""#);
    let lessons: [(&str, &[&str], usize); 4] = [
        (
            "Walk",
            &[
                r#""move": [0, -1]"#,
                r#""look": [1, 0], "move": [0, 0]"#,
                r#""tap": "jump", "look": [0, 0]"#,
                r#""press": "sprint", "move": [0, 1]"#,
                r#""press": "crouch""#,
            ],
            5,
        ),
        (
            "Cover",
            &[
                r#""tap": "cover""#,
                r#""move": [1, 0]"#,
                r#""press": "aim", "move": [0, 0]"#,
                r#""release": "aim", "tap": "jump""#,
            ],
            4,
        ),
        ("Shoot", &[r#""press": "aim""#, fire, fire, r#""tap": "next_weapon""#], 4),
        (
            "Fly",
            &[
                r#""tap": "use""#,
                r#""throttle": 0.4"#,
                r#""move": [0, -0.4], "throttle": 0"#,
                r#""yaw": 1, "move": [0, 0]"#,
                fire,
                still,
                r#""throttle": -1"#,
            ],
            6,
        ),
    ];
    for (lesson, deeds, steps) in lessons {
        let scene = school(lesson).with(serde_json::json!({"opens": "Main"}));
        let input: Vec<_> = deeds.iter().enumerate().map(|(index, &deed)| (1.0 + 3.0 * index as f32, deed)).collect();
        let trace = play_game(
            &with_main(scene),
            &[("resources/Main.lua", "function on_message() print('done') end")],
            &timed(&input),
            28.0,
        );
        assert!(lines(&trace).len() == steps && logs(&trace) == ["done"], "{lesson}: {:?}", lines(&trace));
    }
}

#[test]
fn a_games_own_lesson_is_checked_and_its_lines_are_listed_for_voicing() {
    let xml = "<action Name='wave'><key>G</key></action><tutorial Name='Own'>
        <step do='wave' hint='Say hello!'>Wave, <![CDATA[<please>]]>.</step>
        <step do='jmup'>Jump.</step>
        <step do='reach'>Go.</step>
        <step>Nothing.</step>
        <step do='Reach' target='Wall' sound='wind'>Go to the wall.</step></tutorial>";
    let own = || level(&school("Own"), &[("resources/a.xml", xml)]);
    assert_warns(&own(), &[&["a.xml:3", "did you mean `jump`"], &["a.xml:4", "target="], &["a.xml:5", "<step do="]]);
    assert_eq!(Vec::from_iter(own().unvoiced().into_keys()), ["say_say_hello", "say_wave_please"]);
    let trace = play_with(own(), r#"{"t": 2, "tap": "wave"}"#, 5.0, |_| {});
    assert_eq!(lines(&trace), [(0, "Wave, <please>."), (2, "Go to the wall.")]);
}

#[test]
fn a_lesson_is_not_shown_during_a_cutscene() {
    let main =
        ("resources/Main.lua", "function on_start() wait(1) camera.cutscene({{camera = 'Far', seconds = 1}}) end");
    let scene = with_main(school("Walk")).locator("Camera_Far_0", [9.0, 5.0, 9.0]);
    let mut sim = aeolus_sim::Sim::new(PreparedLevel::new(level(&scene, &[main])), &Default::default());
    let shown = [30, 60, 120].map(|ticks| {
        (0..ticks).for_each(|_| sim.tick(&Input::default()));
        sim.frame(1.0, Default::default()).widgets.iter().any(|it| it.id == "lesson")
    });
    assert_eq!(shown, [true, false, true]);
}
