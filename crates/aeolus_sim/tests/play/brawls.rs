//! Enemies who fight hand to hand.

use crate::arena::{Arena, round};
use crate::*;
use aeolus_core::Portable;
use aeolus_sim::{Auditor, Breaches, Buttons, Frame, Mode, Move, ObjectId};
use glam::Vec2;
use serde_json::json;
use std::collections::VecDeque;

const HARDY: &str = "<player weapons='Sword' health='1e6'/>";
const LATE_TICKS: usize = 15;

fn gang(count: u8) -> Scene {
    let degrees = |index: u8| 20.0 * (f32::from(index) - f32::from(count) / 2.0);
    (0..count).fold(Scene::yard(), |it, index| {
        it.locator(&format!("Character_Brawler_{index}"), round(degrees(index), 8.0)).turned(180.0)
    })
}

fn attackers(frame: &Frame) -> Vec<ObjectId> {
    let others = frame.objects.iter().filter(|it| it.id != frame.player.id);
    others.filter(|it| it.fight.is_some_and(|fight| matches!(fight.kind, Move::Attack(_)))).map(|it| it.id).collect()
}

#[test]
fn eight_spread_round_take_turns_give_warning_and_never_keep_the_player_helpless() {
    for (difficulty, most) in [("easy", 1), ("normal", 2), ("hard", 3)] {
        let mut arena =
            Arena::with(&gang(8), &format!("{HARDY}<level Name='level' difficulty='{difficulty}'/>"), &[], 1);
        let (mut helpless, mut before, mut widest_gaps, mut unseen) = (0, Vec::new(), Vec::new(), 0);
        for tick in 0..3600 {
            helpless = if arena.tick() == Mode::Stagger { helpless + 1 } else { 0 };
            let frame = arena.frame();
            let now = attackers(&frame);
            assert!(helpless <= 60 && now.len() <= most, "{difficulty} at {tick}: {helpless} {now:?}");
            for &id in now.iter().filter(|id| !before.contains(*id)) {
                let seen = frame.camera.take.shot.project(arena.sim.pose(id).unwrap().position + Vec3::Y, 16.0 / 9.0);
                if seen.is_none_or(|it| it.abs().max_element() > 1.0) {
                    let warnings = arena.found("sound", &arena.sim.name(id));
                    assert!(
                        warnings.last().is_some_and(|(at, _)| (30..300).contains(&(arena.sim.ticks() - at))),
                        "{tick}"
                    );
                    unseen += 1;
                }
            }
            before = now;
            let others = frame
                .objects
                .iter()
                .filter(|it| it.id != frame.player.id)
                .map(|it| it.pose.position - frame.player.position);
            let mut bearings: Vec<f32> = others.map(|way| way.x.portable_atan2(way.z).to_degrees()).collect();
            bearings.sort_by(f32::total_cmp);
            let gap =
                bearings.windows(2).map(|pair| pair[1] - pair[0]).fold(bearings[0] + 360.0 - bearings[7], f32::max);
            widest_gaps.extend((tick > 600).then_some(gap));
        }
        let mean_gap = widest_gaps.iter().sum::<f32>() / widest_gaps.len() as f32;
        let swings = (0..8).map(|index| arena.count("swing", &format!("Brawler_{index}"))).collect::<Vec<_>>();
        assert!(mean_gap < 90.0 && swings.iter().all(|&it| it >= 2), "{difficulty}: {mean_gap} {swings:?} {unseen}");
    }
}

#[test]
fn the_turn_passes_on_within_a_second_when_its_holder_dies_or_loses_his_way() {
    let watcher = "local turns = require('aeolus_turns')
        local take, give_up, holder, lost_at = turns.take, turns.give_up, nil, nil
        function turns.take(who, since, now)
            local has_it = take(who, since, now)
            if has_it and lost_at and who ~= holder then print(now - lost_at) lost_at = nil turns.take = take
            elseif has_it and not holder and now > 5 then holder, lost_at = who, now + 0.5 world.after(0.5, function() FATE end) end
            return has_it
        end";
    let scene = with_main(gang(4)).blocks("Cell", [-20.0, 0.0, 0.0], &[([0.0, 3.0, 0.0], [2.0, 6.0, 2.0])]);
    for fate in ["who:kill()", "who:destroy()", "who:teleport(vector.create(-20, 6, 0))"] {
        let xml = format!("{HARDY}<level Name='level' difficulty='easy'/>");
        let mut arena = Arena::with(&scene, &xml, &[("resources/Main.lua", &watcher.replace("FATE", fate))], 2);
        arena.wait(900);
        assert!(arena.printed()[0].parse::<f32>().unwrap() <= 1.0, "{fate}: {:?}", arena.printed());
    }
}

/// Dodges or parries what it saw a quarter of a second ago, and strikes when nothing is coming.
fn fence(arena: &mut Arena, seen: &Frame) {
    let late_s = LATE_TICKS as f32 / 60.0;
    let near = seen
        .objects
        .iter()
        .filter(|it| it.id != seen.player.id && it.pose.position.distance(seen.player.position) < 4.5);
    let blows = near.clone().filter_map(|it| Some((it.fight?.strikes_in_s? - late_s, it.pose.position)));
    let next = blows.filter(|it| it.0 >= 0.0).min_by(|a, b| a.0.total_cmp(&b.0));
    let now = arena.frame().player;
    let is_ahead = |place: Vec3| (place - now.position).normalize().dot(now.facing) > 0.75;
    let target = now.target.and_then(|(id, _)| seen.object(id));
    let is_open = target.is_some_and(|it| {
        it.pose.position.distance(now.position) < 4.0 && it.fight.is_none_or(|it| it.kind != Move::Block)
    });
    arena.input.move_stick.y = f32::from(target.is_some_and(|it| it.pose.position.distance(now.position) > 3.0));
    arena.input.pressed = match next {
        Some((left_s, place)) if (0.1..0.12).contains(&left_s) && now.mode == Mode::Walk && is_ahead(place) => {
            Buttons::AIM
        }
        Some((left_s, _)) if left_s < 0.15 && now.mode != Mode::Block && !(now.mode == Mode::Walk && left_s > 0.09) => {
            Buttons::DODGE
        }
        Some(_) => Buttons::empty(),
        None if now.target.is_none() => Buttons::LOCK_ON,
        None if is_open && now.mode == Mode::Walk => Buttons::FIRE,
        None => Buttons::empty(),
    };
}

/// Runs at whoever was nearest, and presses five times a second.
fn mash(arena: &mut Arena, seen: &Frame) {
    let ways =
        seen.objects.iter().filter(|it| it.id != seen.player.id).map(|it| it.pose.position - seen.player.position);
    let way = ways.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(Vec3::Z).normalize();
    let forward = seen.camera.take.shot.forward.with_y(0.0).normalize();
    arena.input.move_stick = Vec2::new(way.dot(forward.cross(Vec3::Y)), way.dot(forward));
    arena.input.pressed = if arena.sim.ticks().is_multiple_of(12) { Buttons::FIRE } else { Buttons::empty() };
}

#[test]
fn skill_pays() {
    let prepared = PreparedLevel::new(level(&gang(3), &[("resources/a.xml", "<player weapons='Sword'/>")]));
    let [fencer, masher] = [fence, mash].map(|fighter| {
        let (mut wins, mut lost, mut parries, mut dodges) = (0, 0.0, 0, 0);
        for seed in 0..100 {
            let mut arena = Arena::of(prepared.clone(), seed);
            let mut seen = VecDeque::from(vec![arena.frame(); LATE_TICKS]);
            while arena.sim.ticks() < 5400 && arena.frame().objects.len() > 1 && arena.tick() != Mode::Dead {
                seen.push_back(arena.frame());
                fighter(&mut arena, &seen.pop_front().unwrap());
            }
            wins += usize::from(arena.count("death", "Brawler") == 3);
            lost += arena.damage_to("Player").iter().sum::<f64>().min(100.0) / 100.0;
            (parries, dodges) = (parries + arena.count("parry", "Player"), dodges + arena.count("dodge", "Player"));
        }
        println!("{wins} wins, {lost:.1} health lost in each fight, {parries} parries and {dodges} dodges in all");
        (wins, lost)
    });
    assert!(fencer.0 >= 90 && masher.1 >= 3.0 * fencer.1 && masher.1 > 20.0, "{fencer:?} {masher:?}");
}

#[test]
fn a_shieldman_stops_light_blows_until_a_heavy_one_breaks_his_block() {
    let scene = Scene::yard().locator("Character_Shieldman_0", [0.0, 0.0, 2.0]).turned(180.0);
    let xml = format!(
        "{HARDY}<weapon Name='Cudgel And Shield' damage='0' wind_up='0' active='0.05' recovery='0.05' reach='0.1'/>"
    );
    let mut arena = Arena::with(&scene, &xml, &[], 3);
    arena.tap(Buttons::LOCK_ON);
    for button in [Buttons::FIRE, Buttons::HEAVY] {
        while arena.frame().object(arena.id("Shieldman")).unwrap().fight.is_none_or(|it| it.kind != Move::Block) {
            assert!(arena.tick() != Mode::Dead && arena.sim.ticks() < 900);
        }
        arena.tap(button);
        arena.wait(40);
    }
    assert_eq!((arena.count("block", "Shieldman"), arena.damage_to("Shieldman")), (1, vec![50.0]));
}

#[test]
fn a_brute_has_a_bar_and_learns_attacks_as_he_is_hurt() {
    let scene = with_main(Scene::yard().locator("Character_Brute_0", [0.0, 0.0, 9.0]).turned(180.0));
    let main = ("resources/Main.lua", "function on_start() wait(25) world.find('Brute'):damage(450) end");
    let mut arena = Arena::with(&scene, HARDY, &[main], 4);
    let [early, late] = [(); 2].map(|()| {
        arena.events.clear();
        arena.wait(1490);
        assert!(arena.frame().widgets.len() == 1 && arena.count("damage", "Player") > 4);
        arena.found("swing", "Brute").into_iter().map(|(_, it)| it["attack"].clone()).collect::<Vec<_>>()
    });
    assert!(
        !early.contains(&json!("Whirl")) && late.contains(&json!("Whirl")) && late.len() > early.len(),
        "{early:?} {late:?}"
    );
}

#[test]
fn guards_can_take_turns_to_shoot() {
    let scene = (0..6).fold(Scene::yard(), |it, n| {
        it.locator(&format!("Character_Guard_{n}"), round(12.0 * n as f32 - 30.0, 10.0)).turned(180.0)
    });
    let [all, by_turns] = [false, true].map(|takes_turns| {
        let mut arena =
            Arena::with(&scene, &format!("{HARDY}<character Name='Guard' takes_turns='{takes_turns}'/>"), &[], 5);
        arena.wait(1800);
        assert!((0..6).all(|n| arena.count("fire", &format!("Guard_{n}")) > 0), "{takes_turns}");
        let shots = arena.found("fire", "Guard");
        let shooters = |from: u64| shots.iter().filter(|it| (from..from + 12).contains(&it.0)).count();
        (0..1800).map(shooters).max().unwrap()
    });
    assert!(all > 3 && by_turns <= 2, "{all} {by_turns}");
}

#[test]
fn a_tutorial_teaches_each_move() {
    let steps = ["attack", "heavy", "charge", "dodge", "lock_on", "block", "parry"]
        .map(|it| format!("<step do='{it}'>Do it.</step>"));
    let xml = format!("{HARDY}<tutorial Name='Fence' opens='Main'>{}</tutorial>", steps.concat());
    let scene = with_main(
        Scene::yard()
            .locator("Character_Sparrer_0", [0.0, 0.0, 1.6])
            .locator("Tutorial_Fence_0", [0.0; 3])
            .with(json!({"size": 40})),
    );
    let mut arena =
        Arena::with(&scene, &xml, &[("resources/Main.lua", "function on_message() print('taught') end")], 0);
    for (button, held) in [
        (Buttons::FIRE, 0),
        (Buttons::HEAVY, 0),
        (Buttons::FIRE, 70),
        (Buttons::DODGE, 0),
        (Buttons::LOCK_ON, 0),
        (Buttons::AIM, 40),
    ] {
        arena.wait(200);
        arena.input.held = button;
        arena.tap(button);
        arena.wait(held);
        arena.input.held = Buttons::empty();
    }
    arena.wait(200);
    assert!(arena.printed().is_empty());
    arena.input.move_stick.y = 1.0;
    arena.wait(60);
    arena.tap(Buttons::AIM | Buttons::FLARE);
    arena.wait(300);
    assert_eq!(arena.printed(), ["taught"]);
}

#[test]
fn random_presses_among_random_enemies_and_walls_break_no_rule() {
    let buttons = [
        Buttons::FIRE,
        Buttons::HEAVY,
        Buttons::DODGE,
        Buttons::AIM,
        Buttons::LOCK_ON,
        Buttons::JUMP,
        Buttons::COVER,
        Buttons::SPRINT,
        Buttons::NEXT_WEAPON,
    ];
    let mut blows = 0;
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut spot = || round(360.0 * random.f32(), 3.0 + 8.0 * random.f32());
        let walls: Vec<_> = (0..8).map(|n| (spot(), [[3.0, 2.0, 0.1], [0.1, 6.0, 3.0]][n % 2])).collect();
        let is_clear = |at: &[f32; 3]| walls.iter().all(|wall| Vec3::from(wall.0).distance((*at).into()) > 2.5);
        let places = std::iter::repeat_with(spot).filter(is_clear);
        let kinds =
            ["Brawler", "Shieldman", "Brute", "Guard", "Stalker", "Brawler"].into_iter().zip(places).enumerate();
        let scene = kinds.fold(Scene::yard().blocks("Walls", [0.0; 3], &walls), |it, (n, (kind, at))| {
            it.locator(&format!("Character_{kind}_{n}"), at)
        });
        let xml = "<player weapons='Sword, Fists, Gun' health='1e5' stamina='200' strength='0.5'/>";
        let (mut arena, mut auditor, mut since) =
            (Arena::with(&scene, xml, &[], seed as u32), Auditor::default(), (0, 0));
        for tick in 0..1800 {
            if tick % 30 == 0 {
                arena.input.move_stick = Vec2::from_angle(7.0 * random.f32()) * f32::from(random.bool());
                arena.input.look_stick.x = f32::from(random.i8(-1..=1));
                arena.input.held = buttons.into_iter().filter(|_| random.u8(..8) == 0).collect();
            }
            let mode = arena.tap(buttons.into_iter().filter(|_| random.u8(..45) == 0).collect());
            let frame = arena.frame();
            let fight = frame.object(frame.player.id).unwrap().fight.filter(|it| it.kind != Move::Block);
            since = fight.map_or((0, 0), |it| (it.serial, if it.serial == since.0 { since.1 + 1 } else { 0 }));
            assert!(since.1 < if mode == Mode::Stagger { 60 } else { 90 }, "{seed} at {tick}: {fight:?}");
            assert!(
                frame.objects.iter().all(|it| it.pose.position.is_finite() && it.pose.position.y > -0.05),
                "{seed} at {tick}"
            );
            arena.sim.query(|world| auditor.observe(world, &frame.camera.take, 1.0 / 60.0));
        }
        assert_eq!(auditor.breaches(), Breaches::default(), "{seed}");
        arena.input = Input::default();
        assert!(arena.wait(150).iter().any(|mode| matches!(mode, Mode::Walk | Mode::Cover)), "{seed}");
        blows += arena.count("damage", "");
    }
    assert!(blows > 300, "{blows}");
}
