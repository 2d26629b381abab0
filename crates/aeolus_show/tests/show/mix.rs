//! The mix, captured and measured.

use crate::*;
use aeolus_level::Preferences;
use std::f32::consts::TAU;

/// A second of a sine wave, as a 16-bit WAV file.
pub fn tone(hz: f32) -> Vec<u8> {
    const RATE: u32 = 22_050;
    let sample = |index: u32| (((index as f32 * hz / RATE as f32 * TAU).sin() * 16_000.0) as i16).to_le_bytes();
    let numbers = |all: &[u32]| all.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<u8>>();
    let (format, samples) =
        (numbers(&[16, 0x1_0001, RATE, 2 * RATE, 0x10_0002]), (0..RATE).flat_map(sample).collect::<Vec<_>>());
    [b"RIFF", &*numbers(&[36 + 2 * RATE]), b"WAVEfmt ", &format, b"data", &numbers(&[2 * RATE]), &samples].concat()
}

/// Of the left and of the right.
pub fn loudness(mix: &[[f32; 2]]) -> [f32; 2] {
    [0, 1].map(|side| (mix.iter().map(|frame| frame[side] * frame[side]).sum::<f32>() / mix.len() as f32).sqrt())
}

pub fn pitch_hz(mix: &[[f32; 2]]) -> f32 {
    let rises = mix.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count();
    rises as f32 * Recording::RATE_HZ as f32 / mix.len() as f32
}

/// The player faces +Z, so their left is +X.
fn humming_at(place: [f32; 3]) -> Theatre {
    let mut theatre = Theatre::new(&Scene::yard().locator("Sound_Tone_0", place), &[("Tone.wav", &tone(440.0))]);
    theatre.run(0.5);
    assert_eq!(theatre.complaints, [""; 0]);
    theatre
}

#[test]
fn a_source_is_louder_on_its_own_side_and_quieter_when_far() {
    let heard = |place| loudness(&humming_at(place).run(1.0));
    let ([left, right], mirrored) = (heard([6.0, 1.0, -3.0]), heard([-6.0, 1.0, -3.0]));
    assert!(left > 3.0 * right && mirrored[1] > 3.0 * mirrored[0], "{left} {right} {mirrored:?}");
    let [near, far, beyond] = [3.0, 30.0, 60.0].map(|z| heard([0.0, 1.0, z])[0]);
    assert!(near > 0.2 && far > 0.005 && far < near / 8.0 && beyond == 0.0, "{near} {far} {beyond}");
}

#[test]
fn a_sound_on_a_train_is_not_left_behind() {
    let heard = |speed: f32| {
        let train = Scene::yard().grouped("Train").keyed("Go", &[(0.0, [0.0; 3]), (9.0, [9.0 * speed, 0.0, 0.0])]);
        let script =
            b"function on_start() wait(1) sound.play('Tone', world.player.position + vector.create(0, 1, 9)) end";
        let mut theatre = Theatre::new(&with_main(train), &[("Main.lua", script), ("Tone.wav", &tone(440.0))]);
        theatre.run(1.6);
        loudness(&theatre.run(0.3))
    };
    let (still, moving) = (heard(0.0), heard(30.0));
    assert!(
        still[0] > 0.02 && (0..2).all(|side| (moving[side] / still[side] - 1.0).abs() < 0.1),
        "{still:?} {moving:?}"
    );
}

#[test]
fn a_pause_is_silent_but_for_the_menus() {
    let mut theatre = humming_at([0.0, 1.0, 3.0]);
    let listen = |theatre: &Theatre| loudness(&theatre.recording.take(4800))[0];
    theatre.show.set_paused(true);
    listen(&theatre);
    assert_eq!(listen(&theatre), 0.0);
    theatre.show.click("menu_select", aeolus_level::SoundGroup::Effects);
    assert!(listen(&theatre) > 0.005);
    theatre.show.set_paused(false);
    assert!(loudness(&theatre.run(1.0))[0] > 0.2);
}

#[test]
fn fifty_explosions_at_once_are_loud_and_do_not_clip() {
    let peak_and_loudness = |count: u32| {
        let script = format!(
            "function on_start() wait(0.1) for i = 1, {count} do sound.play('explosion', vector.create(0, 1, 2)) end end"
        );
        let mix = Theatre::scripted(Scene::yard(), &script).run(1.0);
        (mix.as_flattened().iter().fold(0.0_f32, |most, sample| most.max(sample.abs())), loudness(&mix)[0])
    };
    let (one, fifty) = (peak_and_loudness(1), peak_and_loudness(50));
    assert!(one.1 > 0.03 && fifty.1 > one.1 && fifty.0 < 0.91, "{one:?} {fifty:?}");
}

#[test]
fn each_group_has_its_own_volume() {
    for (call, setting) in
        [("sound.loop('Tone')", "effects"), ("sound.music('Tone')", "music"), ("sound.say('Hello', 'Tone')", "speech")]
    {
        let heard = |muted: &str| {
            let script = format!("function on_start() {call} end");
            let mut theatre =
                Theatre::new(&with_main(Scene::yard()), &[("Main.lua", script.as_bytes()), ("Tone.wav", &tone(440.0))]);
            let mut preferences = Preferences::default();
            preferences.set(muted, "0").unwrap();
            theatre.show.set_preferences(&preferences);
            loudness(&theatre.run(1.0))[0] > 0.01
        };
        for muted in ["volume", "effects_volume", "music_volume", "speech_volume"] {
            assert_eq!(heard(muted), muted != "volume" && !muted.starts_with(setting), "{call} with no {muted}");
        }
    }
}

#[test]
fn the_rotors_pitch_follows_its_load() {
    let scene = Scene::default()
        .block("Field", [0.0, -0.5, 0.0], [99.0, 1.0, 99.0])
        .locator("Helicopter_Player_0", [0.0, 60.0, 0.0]);
    let pitch_at = |throttle: f32| {
        let mut theatre = Theatre::new(&scene, &[("rotor.wav", &tone(1000.0))]);
        theatre.run(3.0);
        theatre.input.throttle = throttle;
        pitch_hz(&theatre.run(0.3)[4800..])
    };
    let [sinking, hovering, climbing] = [-1.0, 0.0, 1.0].map(pitch_at);
    assert!(
        (hovering - 1000.0).abs() < 20.0 && sinking < 950.0 && climbing > 1050.0,
        "{sinking} {hovering} {climbing}"
    );
}

#[test]
fn every_action_is_heard() {
    let acts: [(f32, Buttons); 5] = [
        (1.0, Buttons::empty()),
        (0.0, Buttons::JUMP),
        (0.0, Buttons::FIRE),
        (0.0, Buttons::NEXT_WEAPON),
        (0.0, Buttons::COVER),
    ];
    for (pace, button) in acts {
        let mut theatre = Theatre::new(&Scene::yard().block("Wall", [0.0, 0.5, 1.5], [0.9, 1.0, 0.4]), &[]);
        assert_eq!(loudness(&theatre.run(0.5)), [0.0; 2]);
        (theatre.input.move_stick.x, theatre.input.pressed) = (pace, button);
        let level = loudness(&theatre.run(1.0))[0];
        assert!(level > 0.002, "{button:?}: {level}");
    }
}

#[test]
fn lines_take_turns_and_with_no_speakers_always_have_subtitles() {
    let script = "function on_start() sound.say('One', 'Tone') sound.say('<b>Two</b>') end";
    for (has_speakers, first) in [(true, &[][..]), (false, &["One"])] {
        let level = level(&with_main(Scene::yard()), &[("Main.lua", script.as_bytes()), ("Tone.wav", &tone(440.0))]);
        let (mut theatre, mut preferences) = (Theatre::of(level, has_speakers), Preferences::default());
        preferences.subtitles = false;
        theatre.show.set_preferences(&preferences);
        theatre.run(0.5);
        assert_eq!(theatre.show.subtitles(), first);
        theatre.run(1.0);
        assert_eq!(theatre.show.subtitles(), ["<b>Two</b>"]);
        theatre.run(3.0);
        assert!(theatre.show.subtitles().is_empty());
    }
}

#[test]
fn past_the_cap_the_faintest_voices_go_and_speech_stays() {
    let script = "function on_start() sound.say('Listen', 'Tone') end";
    let scene = (0..200).fold(with_main(Scene::yard()), |scene, index| {
        scene.locator(&format!("Sound_Tone_{index}"), if index < 150 { [-30.0, 1.0, -4.0] } else { [6.0, 1.0, -4.0] })
    });
    let mut theatre = Theatre::new(&scene, &[("Main.lua", script.as_bytes()), ("Tone.wav", &tone(440.0))]);
    let [left, right] = loudness(&theatre.run(0.8));
    assert!(
        left > 1.5 * right && theatre.show.voice_count() == 48 && theatre.show.subtitles() == ["Listen"],
        "{left} {right}"
    );
}

#[test]
fn a_sound_that_is_missing_or_broken_is_a_warning_and_the_rest_play() {
    let (wav, ogg) = (tone(440.0), include_bytes!("../../../aeolus_level/defaults/sounds/gun_1.ogg"));
    let mut random = fastrand::Rng::with_seed(1);
    let scrambled = |whole: &[u8], random: &mut fastrand::Rng| {
        let mut bytes = whole[..random.usize(..whole.len())].to_vec();
        bytes.iter_mut().take(120).for_each(|byte| *byte = if random.u8(..40) == 0 { random.u8(..) } else { *byte });
        bytes
    };
    let scene = with_main(
        Scene::yard()
            .locator("Sound_Bad_0", [0.0; 3])
            .locator("Sound_hum_0", [0.0; 3])
            .locator("Sound_wnid_0", [0.0; 3]),
    );
    let script = b"function on_start() sound.play('nothing') end";
    let mut theatre = Theatre::new(&scene, &[("Main.lua", script), ("Bad.wav", b"RIFF and no more")]);
    assert!(loudness(&theatre.run(0.5))[0] > 0.01 && !theatre.sim.level().has_errors());
    theatre.assert_complains_of(&["warning", "Bad.wav", "WAV, Ogg Vorbis, FLAC or MP3"]);
    theatre.assert_complains_of(&["warning", "did you mean `wind`"]);
    theatre.assert_complains_of(&["warning", "Main.lua:1", "no sound `nothing`"]);
    assert_eq!(aeolus_show::check_sounds(&theatre.sim.level()).len(), 1);
    for round in 0..60 {
        let bytes = scrambled(if round % 2 == 0 { &wav } else { ogg }, &mut random);
        let mix = Theatre::new(&scene, &[("Main.lua", b""), ("Bad.ogg", &bytes)]).run(0.1);
        assert!(
            mix.as_flattened().iter().all(|sample| sample.abs() < 0.91) && loudness(&mix)[0] > 0.001,
            "round {round}"
        );
    }
}

#[test]
fn a_saved_sound_is_heard_at_once() {
    let mut theatre = humming_at([0.0, 1.0, 3.0]);
    assert!((pitch_hz(&theatre.run(1.0)) - 440.0).abs() < 3.0);
    theatre.sim.reload(PreparedLevel::new(level(
        &Scene::yard().locator("Sound_Tone_0", [0.0, 1.0, 3.0]),
        &[("Tone.wav", &tone(660.0))],
    )));
    theatre.run(0.2);
    assert!((pitch_hz(&theatre.run(1.0)) - 660.0).abs() < 3.0);
}

#[test]
fn mp3_flac_and_adpcm_are_heard() {
    for file in ["tone_a.mp3", "tone_b.flac", "tone_ima.wav", "tone_ms.wav"] {
        let bytes = std::fs::read(format!("{}/../aeolus_level/tests/downloads/{file}", env!("CARGO_MANIFEST_DIR")));
        let name = file.split('.').next().unwrap();
        let scene = Scene::yard().locator(&format!("Sound_{name}_0"), [0.0, 1.0, 2.0]);
        let mut theatre = Theatre::new(&scene, &[(file, &bytes.unwrap())]);
        theatre.run(0.2);
        let mix = theatre.run(0.25);
        assert_eq!(theatre.complaints, [""; 0]);
        assert!((pitch_hz(&mix) - 440.0).abs() < 10.0 && loudness(&mix)[0] > 0.1, "{file}: {}", pitch_hz(&mix));
    }
}
