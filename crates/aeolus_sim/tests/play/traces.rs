//! Input files and traces.

use crate::*;
use serde_json::json;

#[test]
fn a_line_takes_effect_on_the_first_tick_that_starts_at_or_after_it() {
    for (t, first_moving_line) in [(0.0, 1), (0.05, 4), (0.051, 5), (1.0, 61)] {
        let trace = play(&Scene::yard(), &json!({"t": t, "move": [0, 1]}).to_string(), 1.5);
        assert_eq!(trace.iter().position(|line| feet(line).z > 0.0), Some(first_moving_line - 1), "t = {t}");
    }
}

#[test]
fn any_frame_rate_traces_the_same_game() {
    let input = [FORWARD, r#"{"t": 0.5, "look": [0.4, 0.1], "tap": "jump"}"#].join("\n");
    let scene = Scene::yard().block("Crate", [0.0, 0.5, 2.0], [1.0; 3]).with(json!({"mass": 5}));
    let at_60 = play(&scene, &input, 3.0);
    assert!(["t", "player", "camera", "bodies"].iter().all(|key| !at_60[0][key].is_null()));
    assert_eq!(at_60, play(&scene, &input, 3.0));
    for rate in [12, 30, 144] {
        let trace = play_with(level(&scene, &[]), &input, 3.0, |options| options.trace_frames_per_second = rate as f64);
        assert_eq!((trace.len(), events(&trace, "jump").len()), (3 * rate, 1));
        for twelfth in 1..=36 {
            let (line, reference) = (&trace[twelfth * rate / 12 - 1], &at_60[twelfth * 5 - 1]);
            assert!(
                rate % 12 != 0 || ["t", "player", "camera", "bodies"].iter().all(|key| line[key] == reference[key]),
                "{line}\n{reference}"
            );
        }
    }
}

#[test]
fn frames_between_ticks_are_evenly_spaced() {
    let trace = play_with(level(&Scene::yard(), &[]), FORWARD, 3.0, |options| options.trace_frames_per_second = 144.0);
    for pair in trace[288..].windows(2) {
        let boom = |line: &Value| vector(&line["camera"]["position"]) - feet(line);
        assert!(
            (feet(&pair[1]).z - feet(&pair[0]).z - 5.0 / 144.0).abs() < 1e-4
                && boom(&pair[0]).distance(boom(&pair[1])) < 1e-4
        );
    }
}

#[test]
fn a_bad_input_line_is_named_with_its_fix() {
    for (line, expected) in [
        (r#"{"t": 1, "tap": "jmup"}"#, "did you mean `jump`?"),
        (r#"{"t": 1, "mvoe": [0, 1]}"#, "did you mean `move`?"),
        (r#"{"t": 1, "move": [0, 5]}"#, "from -1 to 1"),
        (r#"{"move": [0, 1]}"#, "no `t`"),
        (r#"{"t": 1, "move""#, "not a JSON object"),
    ] {
        let mut options = SessionOptions::default();
        options.driver = Driver::InputFile("walk.jsonl".to_owned(), format!("\u{feff}{FORWARD}\r\n\r\n{line}").into());
        let problem = Session::new(PreparedLevel::new(level(&Scene::yard(), &[])), options).err().unwrap().to_string();
        assert!(problem.starts_with("error: walk.jsonl:3: ") && problem.contains(expected), "{problem}");
    }
}

#[test]
fn an_input_file_may_be_typed_loosely() {
    let typed = "# Walk.\n\n  {\"T\": \"0\", \"move\": [0, 1], },\n// The end.";
    assert_eq!(play(&Scene::yard(), typed, 0.5), play(&Scene::yard(), FORWARD, 0.5));
}
