//! Files of each stored format, as the version that brought it in wrote them. Every later version must open them.

use crate::*;

/// A copy of the samples of one format.
fn samples(format: u32) -> tempfile::TempDir {
    fn copy(from: &Path, to: &Path) {
        std::fs::create_dir_all(to).unwrap();
        for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
            let (from, to) = (entry.path(), to.join(entry.file_name()));
            if from.is_dir() { copy(&from, &to) } else { _ = std::fs::copy(from, to).unwrap() }
        }
    }
    let folder = tempfile::tempdir().unwrap();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/commands/format-{format}")), folder.path());
    folder
}

fn with_format_1(arguments: &str) -> (i32, String, String) {
    let folder = samples(1);
    write_files(folder.path(), [("aeolus/settings.xml", std::fs::read(folder.path().join("settings.xml")).unwrap())]);
    aeolus(folder.path(), arguments)
}

#[test]
fn a_pack_plays_its_script_and_its_bodies() {
    let (status, _, told) = with_format_1("run game.aeolus --seconds 2");
    assert!(status == 0 && told.contains("The crate rests at 0.5"), "{told}");
}

#[test]
fn a_replay_plays_as_the_input_that_it_was_recorded_from() {
    let replayed = with_format_1("run game.aeolus --replay walk.replay --trace -");
    assert!(
        replayed.0 == 0 && replayed.1 == with_format_1("run game.aeolus --input walk.jsonl --seconds 3 --trace -").1
    );
}

#[test]
fn a_saved_game_goes_on_from_its_checkpoint() {
    let (status, _, told) = with_format_1("run game.aeolus --seconds 1 --save save.json --continue");
    assert!(status == 0 && told.contains("at 0.00, 0.00, 2.76") && !told.contains("warning"), "{told}");
}

#[cfg(target_os = "linux")]
#[test]
fn settings_keep_their_values_and_bindings() {
    let (_, listed, told) = with_format_1("settings");
    let words = listed.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(told.is_empty() && words.contains("invert_y true") && words.contains("jump J"), "{listed}{told}");
}

/// One of the two gems has been taken, and walking on takes the other and wins.
const CONTINUE: &str = "--seconds 3 --input forward.jsonl --save gems.json --continue";

#[test]
fn a_save_of_format_1_goes_on_in_a_patched_game_and_not_in_another() {
    let folder = samples(1);
    let level = folder.path().join("gems/levels/yard.obj");
    let old = std::fs::read_to_string(&level).unwrap();
    std::fs::write(&level, format!("o Marker_New_0\nv 5 0 5\np -1\n{}", old.replace("f 1 2 3 4", "f 2 3 4 5")))
        .unwrap();
    let (status, trace, told) = aeolus(folder.path(), &format!("run gems {CONTINUE} --trace -"));
    let first: Value = serde_json::from_str(trace.lines().next().unwrap()).unwrap();
    assert!(status == 0 && told.contains("was won") && !told.contains("warning"), "{told}");
    assert!(first["player"]["position"][2].as_f64().unwrap() > 5.7 && first["bodies"]["Piece_Gem_0"].is_null());

    std::fs::write(&level, old.split("o Piece_Gem_0").next().unwrap()).unwrap();
    assert!(aeolus(folder.path(), &format!("run gems {CONTINUE}")).2.contains("is of another game"));
}

#[test]
fn a_replay_that_holds_a_save_of_format_1_plays_to_the_same_end() {
    let (status, _, told) = with_format_1("run gems --replay continued.replay");
    assert!(status == 0 && told.contains("was won") && !told.contains("warning"), "{told}");
}

#[test]
fn a_walkthrough_and_a_report_of_format_1_are_written_again() {
    assert_eq!(with_format_1("walkthrough gems").0, 0);
    assert!(with_format_1("playtest gems --minutes 0.05").2.contains("The report is"));
    assert!(aeolus_playtest::Report::from_json(include_bytes!("format-1/playtest/report.json")).is_ok());
}

#[test]
fn a_pack_and_a_save_of_format_2_go_on_to_the_win() {
    let (status, _, told) = aeolus(samples(2).path(), &format!("run gems.aeolus {CONTINUE}"));
    assert!(status == 0 && told.contains("was won") && told.contains("20.35") && !told.contains("warning"), "{told}");
}

#[test]
fn a_save_of_format_3_goes_on_with_its_places_and_the_weapon_from_an_earlier_level() {
    let (status, _, told) = aeolus(samples(3).path(), "run lift --seconds 3 --save lift.json --continue");
    assert!(status == 0 && told.contains("Piece_Lift_0 0 Missiles") && !told.contains("warning"), "{told}");
}

#[test]
fn a_save_of_format_4_goes_on_with_a_moved_part_and_a_thing_on_a_bone() {
    let (status, _, told) = aeolus(samples(4).path(), "run hoard --seconds 1 --save hoard.json --continue");
    assert!(status == 0 && told.contains("2 Character_Player_0 2") && !told.contains("warning"), "{told}");
}

/// It is stored beside the save of format 4.
#[test]
fn a_replay_of_format_2_plays_as_the_input_that_it_was_recorded_from() {
    let folder = samples(4);
    let replayed = aeolus(folder.path(), "run hoard --replay walk.replay --trace -");
    let played = aeolus(folder.path(), "run hoard --input forward.jsonl --seconds 2 --trace -");
    assert!(replayed.0 == 0 && replayed.1.lines().count() >= 120 && replayed.1 == played.1, "{}", replayed.2);
}

#[test]
fn a_save_of_format_5_goes_on_with_a_light_that_a_script_gave() {
    let (status, _, told) = aeolus(samples(5).path(), "run lantern --seconds 1 --save lantern.json --continue");
    assert!(status == 0 && told.contains("The lantern has strength 7") && !told.contains("warning"), "{told}");
}

#[test]
fn a_save_of_format_6_goes_on_with_the_second_players_weapon() {
    let (status, trace, told) =
        aeolus(samples(6).path(), "run pair --players 2 --seconds 0.02 --save pair.json --continue --trace -");
    let line: Value = serde_json::from_str(trace.lines().next().unwrap()).unwrap();
    assert!(status == 0 && !told.contains("warning") && line["players"][1]["weapon"] == "Rockets", "{told}");
}

/// It is stored beside the save of format 6.
#[test]
fn a_replay_of_format_3_plays_as_the_inputs_that_it_was_recorded_from() {
    let folder = samples(6);
    let replayed = aeolus(folder.path(), "run pair --replay walk.replay --trace -");
    let played = aeolus(folder.path(), "run pair --players 2 --input walk.jsonl --seconds 3 --trace -");
    assert!(replayed.0 == 0 && replayed.1.lines().count() == 180 && replayed.1 == played.1, "{}", replayed.2);
}
