//! The only sound device goes, and another comes.

use crate::*;
use aeolus_level::Preferences;
use aeolus_show::{Feed, SoundOutput};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

#[derive(Default)]
struct Socket {
    is_plugged_in: bool,
    feed: Option<Feed>,
}

#[derive(Clone, Default)]
struct Headphones(Arc<Mutex<Socket>>);

impl SoundOutput for Headphones {
    type Stream = ();

    fn open(&mut self, feed: Feed) -> Option<()> {
        let mut socket = self.0.lock().unwrap();
        socket.feed = socket.is_plugged_in.then_some(feed);
        socket.is_plugged_in.then_some(())
    }

    fn is_current(&mut self, (): &()) -> bool {
        self.0.lock().unwrap().is_plugged_in
    }
}

#[test]
fn sound_comes_back_at_the_new_devices_rate_and_subtitles_stand_in_meanwhile() {
    let script = "function on_start() while true do sound.say('Hello', 'Tone') wait(0.5) end end";
    let level = level(&with_main(Scene::yard()), &[("Main.lua", script.as_bytes()), ("Tone.wav", &mix::tone(440.0))]);
    let (mut theatre, headphones, mut preferences) =
        (Theatre::of(level, false), Headphones::default(), Preferences::default());
    theatre.show = Show::new(&theatre.sim, Vec::new(), Some(Speakers::on(headphones.clone())));
    preferences.subtitles = false;
    theatre.show.set_preferences(&preferences);
    for (is_plugged_in, rate_hz) in [(false, 0), (true, 48_000), (false, 0), (true, 24_000)] {
        headphones.0.lock().unwrap().is_plugged_in = is_plugged_in;
        let deadline = Instant::now() + Duration::from_secs(60);
        while headphones.0.lock().unwrap().feed.is_some() != is_plugged_in
            || theatre.show.subtitles().is_empty() != is_plugged_in
        {
            assert!(Instant::now() < deadline, "plugged in: {is_plugged_in}");
            theatre.tick();
            std::thread::sleep(Duration::from_millis(15));
        }
        let Some(feed) = headphones.0.lock().unwrap().feed.clone() else { continue };
        let mut heard = vec![[0.0; 2]; 4 * rate_hz];
        for frames in heard.chunks_mut(rate_hz / 60) {
            theatre.tick();
            feed.fill(frames.as_flattened_mut(), 2, rate_hz as u32);
        }
        heard.retain(|frame| frame[0] != 0.0);
        let pitch_hz = mix::pitch_hz(&heard) * rate_hz as f32 / Recording::RATE_HZ as f32;
        assert!(heard.len() > rate_hz && (pitch_hz - 440.0).abs() < 20.0, "{} frames of {pitch_hz} Hz", heard.len());
    }
}
