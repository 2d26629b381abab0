//! Particles, and what the screen says.

use crate::*;
use aeolus_show::EmitCursor;
use aeolus_sim::PlayerId;
use aeolus_sim::{Content, Restart};

impl Theatre {
    fn shows(&self, name: &str) -> bool {
        let system = self.sim.level().particle_system(name).unwrap();
        self.show
            .emitters()
            .any(|emitter| emitter.system.size_m == system.size_m && emitter.system.life_s == system.life_s)
    }

    /// Those of `names` that show at any time in the next seconds.
    fn seen<'a>(&mut self, names: &[&'a str], seconds: f32) -> Vec<&'a str> {
        let mut seen = Vec::new();
        for _ in 0..(seconds * 60.0) as u32 {
            self.tick();
            seen.extend(names.iter().filter(|name| self.shows(name)));
        }
        names.iter().copied().filter(|name| seen.contains(name)).collect()
    }
}

#[test]
fn the_example_plays_every_effect_with_no_problem() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/examples/levels/effects.glb");
    let mut theatre =
        Theatre::of(Game::open(path.as_ref()).unwrap().load_first_level(&LoadOptions::default()).unwrap(), true);
    let names = [
        "smoke",
        "fire",
        "flare",
        "laser",
        "sparks",
        "explosion",
        "muzzle_flash",
        "rotor_dust",
        "impact",
        "dust",
        "fountain",
    ];
    assert_eq!(theatre.seen(&names, 1.0), names);
    assert!(
        theatre.complaints.is_empty() && theatre.frame.widgets.len() == 4 && theatre.show.subtitles().len() == 1,
        "{:?}",
        theatre.complaints
    );
}

#[test]
fn each_weapon_is_seen_from_muzzle_to_target() {
    let names = ["muzzle_flash", "impact", "laser", "exhaust", "explosion"];
    let mut theatre = Theatre::new(&Scene::yard().block("Wall", [0.0, 5.0, 20.0], [40.0, 10.0, 1.0]), &[]);
    for wanted in [&["muzzle_flash", "impact"][..], &["laser"], &["muzzle_flash", "exhaust", "explosion"]] {
        theatre.input.held = Buttons::FIRE;
        assert_eq!(theatre.seen(&names, 1.0), wanted);
        (theatre.input.held, theatre.input.pressed) = (Buttons::empty(), Buttons::NEXT_WEAPON);
        theatre.run(4.0);
        assert_eq!(theatre.show.emitters().count(), 0);
    }
}

#[test]
fn a_rotor_raises_dust_only_near_the_ground() {
    for (height_m, is_dusty) in [(3.0, true), (30.0, false)] {
        let scene = Scene::default()
            .block("Field", [0.0, -0.5, 0.0], [99.0, 1.0, 99.0])
            .locator("Helicopter_Player_0", [0.0, height_m, 0.0]);
        assert_eq!(!Theatre::new(&scene, &[]).seen(&["rotor_dust"], 2.0).is_empty(), is_dusty);
    }
}

#[test]
fn an_emitter_gives_the_same_particles_at_any_frame_rate() {
    let emitted = |ticks_per_frame: u32| {
        let xml = b"<particleSystem ID='snow' rate='37' burst='5' period='1' life='2'/>";
        let (mut theatre, mut cursor) = (
            Theatre::new(&Scene::yard().locator("Particle_snow_0", [0.0; 3]), &[("a.xml", xml)]),
            EmitCursor::default(),
        );
        theatre.tick();
        let mut emit =
            |theatre: &Theatre| theatre.show.emitters().next().unwrap().emit(&mut cursor, theatre.show.time_s());
        assert!(emit(&theatre).steady >= 73, "it was already snowing");
        let batches =
            (0..300 / ticks_per_frame).map(|_| (theatre.run(ticks_per_frame as f32 / 60.0), emit(&theatre)).1);
        batches.fold([0, 0], |sum, batch| [sum[0] + batch.steady, sum[1] + batch.burst])
    };
    assert_eq!([1, 3, 20].map(emitted), [[185, 25]; 3]);
}

#[test]
fn a_games_own_values_replace_ours_and_reload_live() {
    let scene = Scene::yard().locator("Particle_fire_0", [0.0; 3]).with(json!({"rate": 7}));
    let with_force = |y: u32| {
        level(
            &scene,
            &[("a.xml", format!("<particleSystem ID='fire'><force>0,{y},0</force></particleSystem>").as_bytes())],
        )
    };
    let mut theatre = Theatre::of(with_force(5), true);
    for y in [5, 9] {
        theatre.run(4.0);
        let fire = &theatre.show.emitters().next().unwrap().system;
        assert!(
            fire.force_m_per_s2.y == y as f32
                && fire.rate_per_s == 7.0
                && fire.glow > 0.0
                && theatre.show.emitters().count() == 3
        );
        theatre.sim.reload(PreparedLevel::new(with_force(9)));
    }
}

#[test]
fn triggers_and_scripts_start_and_stop_emitters() {
    let scene = Scene::yard()
        .locator("Particle_smoke_0", [0.0; 3])
        .locator("Trigger_Start_0", [0.0, 1.0, 4.0])
        .with(json!({"play": "smoke"}));
    let script =
        "function on_start() particles.loop('sparks', world.player) wait(1) particles.stop('sparks', world.player) end";
    let (mut theatre, names) = (Theatre::scripted(scene, script), ["smoke", "sparks"]);
    assert_eq!(theatre.seen(&names, 2.0), ["sparks"]);
    theatre.input.move_stick = Vec2::Y;
    assert_eq!(theatre.seen(&names, 2.0), ["smoke"]);
    theatre.sim.restart(Restart::Level);
    theatre.input.move_stick = Vec2::ZERO;
    assert_eq!(theatre.seen(&names, 0.5), ["sparks"]);
}

#[test]
fn past_the_caps_the_furthest_are_dropped() {
    let scene = (0..400).fold(Scene::yard(), |scene, index| {
        scene.locator(&format!("Particle_smoke_{index}"), [0.0, 0.0, (400 - index) as f32])
    });
    let script = "function on_tick() for i = 1, 50 do particles.play('explosion', vector.create(i, 0, 0)) end end";
    let mut theatre = Theatre::scripted(scene, script);
    theatre.run(1.0);
    let smoke: Vec<f32> = theatre.show.emitters().map(|emitter| emitter.pose.position.z).filter(|&z| z > 0.0).collect();
    assert!(smoke.len() == 256 && smoke.iter().all(|&z| z <= 256.0));
    assert!(
        theatre.show.emitters().count() <= 256 + 64 * 4
            && (1..=64).contains(&theatre.show.lamps().len())
            && theatre.complaints.is_empty()
    );
}

#[test]
fn an_effect_that_is_missing_or_broken_is_a_warning_with_its_fix() {
    let xml = b"<definitions>\n<particleSystem ID='a' rate='lots' texture='leaf' with='b, smok'/>\n<particleSystem ID='b' with='a' texture='torn'/>\n</definitions>";
    let scene = with_main(Scene::yard().locator("Particle_a_0", [0.0; 3]).locator("Particle_frie_0", [0.0; 3]));
    let script = b"function on_start() particles.play('sparkle', world.player) hud.image('a', 'logo') hud.text('b', 'Alive') end";
    let mut theatre = Theatre::new(&scene, &[("a.xml", xml), ("Main.lua", script), ("torn.png", b"\x89PNG")]);
    theatre.run(0.2);
    let complaints = [
        ["a.xml:2", "`rate`"],
        ["a.xml:2", "no image `leaf`"],
        ["a.xml:2", "mean `smoke`"],
        ["a.xml:3", "torn.png"],
        ["frie", "mean `fire`"],
        ["Main.lua:1", "sparkle"],
        ["Main.lua:1", "logo"],
    ];
    complaints.iter().for_each(|words| theatre.assert_complains_of(words));
    assert!(theatre.complaints.iter().all(|line| line.contains("warning")) && theatre.show.emitters().count() == 2);
    assert!(theatre.frame.widgets.iter().any(|widget| widget.content == Content::Text("Alive".to_owned())));
}

#[test]
fn hits_given_and_taken_are_shown() {
    let scene = Scene::yard().block("Crate", [0.0, 2.0, 3.0], [9.0, 4.0, 1.0]).with(json!({"health": 30}));
    let scene = scene.locator("Character_Guard_0", [8.0, 0.0, 0.0]).with(json!({"weapons": "Gun", "script": "none"}));
    let mut theatre =
        Theatre::scripted(scene, "function on_start() wait(3) world.find('Guard'):fire(world.player) end");
    theatre.input.held = Buttons::FIRE;
    fn feedback(show: &Show) -> &aeolus_show::Feedback {
        show.view(PlayerId::FIRST).unwrap().feedback()
    }
    let mut until = |is_it: fn(&Show) -> bool| (0..200).any(|_| (theatre.tick(), is_it(&theatre.show)).1);
    assert!(until(|show| feedback(show).hit > 0.5 && feedback(show).kill == 0.0 && show.flashes().count() == 1));
    assert!(until(|show| feedback(show).kill > 0.5));
    assert!(until(|show| feedback(show).hurt > 0.3 && feedback(show).attacks[0].0.x > 7.0));
    assert!(until(|show| *feedback(show) == Default::default()));
}

#[test]
fn on_a_train_the_mark_of_a_hit_keeps_pointing_at_who_fired() {
    let scene =
        Scene::yard().locator("Character_Guard_0", [0.0, 0.0, 8.0]).with(json!({"weapons": "Gun", "script": "none"}));
    let train = scene.grouped("Train").keyed("Go", &[(0.0, [0.0; 3]), (9.0, [270.0, 0.0, 0.0])]);
    let mut theatre =
        Theatre::scripted(train, "function on_start() wait(1) world.find('Guard'):fire(world.player) end");
    theatre.run(2.0);
    let (from, _) = theatre.show.view(PlayerId::FIRST).unwrap().feedback().attacks[0];
    assert!((from - theatre.frame.player.position).distance(Vec3::Z * 8.0) < 0.6, "{from}");
}

#[test]
fn widgets_come_and_go_as_scripts_and_properties_say() {
    let scene = Scene::yard().block("Tank", [5.0, 1.0, 9.0], [2.0; 3]).with(json!({"marker": "Fuel"}));
    let script = "function on_start() hud.text('a', 'Go', {seconds = 1}) hud.bar('b', 0.2) hud.bar('B', 7, {x = 1})
        wait(2) world.find('Tank'):destroy() hud.hide('b') end";
    let mut theatre = Theatre::scripted(scene, script);
    let mut after = |seconds| {
        (theatre.run(seconds), theatre.frame.widgets.iter().map(|it| it.content.clone()).collect::<Vec<_>>()).1
    };
    let (marker, bar) = (Content::Marker(Vec3::new(5.0, 1.5, 9.0)), Content::Bar(1.0));
    assert_eq!(after(0.5), [marker.clone(), Content::Text("Go".to_owned()), bar.clone()]);
    assert_eq!((after(1.0), after(1.0)), (vec![marker, bar], vec![]));
}

#[test]
fn the_show_never_affects_play() {
    let scene = Scene::yard()
        .block("Crate", [0.0, 1.0, 9.0], [2.0; 3])
        .with(json!({"mass": 30}))
        .locator("Particle_fire_0", [0.0; 3]);
    let (mut theatre, mut bare) =
        (Theatre::new(&scene, &[]), Sim::new(PreparedLevel::new(level(&scene, &[])), &SimOptions::default()));
    (theatre.input.move_stick, theatre.input.held) = (Vec2::Y, Buttons::FIRE);
    for _ in 0..240 {
        bare.tick(&theatre.input);
        theatre.tick();
        assert_eq!(theatre.frame.objects, bare.frame(1.0, Vec2::ZERO).objects);
    }
}

#[test]
fn a_shot_jolts_the_players_gamepad_until_that_fades_or_is_stopped() {
    let mut theatre = Theatre::new(&Scene::yard(), &[]);
    let rumble = |theatre: &Theatre| theatre.show.view(PlayerId::FIRST).unwrap().rumble();
    let stops: [fn(&mut Theatre); 2] = [|it| _ = it.run(0.3), |it| it.show.stop_rumble(PlayerId::FIRST)];
    for stop in stops {
        theatre.run(1.0);
        assert_eq!(rumble(&theatre), Vec2::ZERO);
        theatre.input.pressed = Buttons::FIRE;
        theatre.tick();
        assert!(rumble(&theatre).y > 0.3, "{}", rumble(&theatre));
        stop(&mut theatre);
        assert_eq!(rumble(&theatre), Vec2::ZERO);
    }
    assert!(theatre.show.view(PlayerId(1)).is_none());
}
