//! A pinned hash over guards, weapons, navigation, cover, flight and a checkpoint.

use crate::*;
use aeolus_sim::Buttons;
use glam::Vec2;
use serde_json::json;

/// It takes the player to the helicopter and back, and in the end kills them, so that no part depends on luck.
const DIRECTOR: &str = "function on_start(self)
    if game.restored then game.state.lives = (game.state.lives or 0) + 1 end
    world.every(0.1, function() world.player.health = if world.player.health > 0 then 300 else 0 end)
    wait(40)
    local helicopter = world.find('Helicopter_Player_0')
    game.set_player(helicopter)
    world.spawn('Gunship', helicopter.position + vector.create(30, 15, 30)):send('activate', true)
    wait(8)
    world.spawn('Launcher', vector.create(20, 0, -20))
    wait(17)
    world.player:damage(9999)
end";

pub fn battlefield() -> Level {
    let walls = [
        ([0.0, 0.55, 7.0], [9.0, 1.1, 0.5]),
        ([-7.0, 1.5, 2.0], [0.6, 3.0, 7.0]),
        ([6.0, 0.55, 16.0], [5.0, 1.1, 0.6]),
    ];
    let fence = [
        ([24.0, 2.0, 0.0], [1.0, 4.0, 49.0]),
        ([-24.0, 2.0, 0.0], [1.0, 4.0, 49.0]),
        ([0.0, 2.0, 24.0], [49.0, 4.0, 1.0]),
        ([0.0, 2.0, -24.0], [49.0, 4.0, 1.0]),
    ];
    let scene = Scene::yard()
        .blocks("Walls", [0.0; 3], &walls)
        .blocks("Fence", [0.0; 3], &fence)
        .locator("Checkpoint_Yard_0", [0.0, 1.0, 3.0])
        .scaled([9.0, 1.0, 1.0])
        .locator("Helicopter_Player_0", [14.0, 0.0, -12.0])
        .locator("Character_Guard_0", [3.0, 0.0, 20.0])
        .turned(180.0)
        .locator("Character_Guard_1", [-15.0, 0.0, 15.0])
        .with(json!({"path": "Round"}))
        .locator("Path_Round_0", [-15.0, 0.0, 15.0])
        .locator("Path_Round_1", [-15.0, 0.0, -10.0])
        .locator("Character_Stalker_0", [-10.0, 0.0, -18.0])
        .locator("Piece_Spawner_0", [15.0, 0.0, 18.0])
        .with(json!({"count": 4, "every": 8, "range": 60, "opens": "Door"}))
        .locator("Piece_Door_0", [-7.0, 0.0, 7.0])
        .locator("Piece_Launcher_0", [-20.0, 0.0, 20.0])
        .locator("Piece_Barrel_0", [2.0, 0.0, 12.0])
        .locator("Piece_Ammo_0", [1.0, 0.0, 4.0])
        .locator("Piece_Lift_0", [10.0, 0.0, 3.0]);
    level(&with_main(scene), &[("resources/Main.lua", DIRECTOR)])
}

/// It changes whenever play does, and is the same on every system.
#[test]
fn four_minutes_of_battle_have_a_pinned_hash() {
    let (mut options, trace) = (SessionOptions::default(), Buffer::default());
    options.trace = Some(("trace".to_owned(), Box::new(trace.clone())));
    let mut session = Session::new(PreparedLevel::new(battlefield()), options).unwrap();
    let (mut random, mut input) = (fastrand::Rng::with_seed(7), Input::default());
    (input.move_stick, input.aim_assist) = (Vec2::Y, 1.0);
    for tick in 0..240 * 60 {
        if tick > 70 && random.u8(..40) == 0 {
            input.move_stick = Vec2::new(random.f32() - 0.5, random.f32() - 0.2) * 1.5;
            input.look_stick = Vec2::new(random.f32() - 0.5, 0.0);
            (input.throttle, input.yaw) = (random.f32() - 0.3, random.f32() - 0.5);
            let held = [Buttons::FIRE, Buttons::AIM, Buttons::SPRINT, Buttons::CROUCH];
            input.held = held.into_iter().filter(|_| random.u8(..3) == 0).collect();
        }
        let taps = [Buttons::COVER, Buttons::COVER, Buttons::JUMP, Buttons::NEXT_WEAPON, Buttons::FIRE, Buttons::FLARE];
        input.pressed = taps.into_iter().filter(|_| random.u8(..150) == 0).collect();
        session.tick(&input).unwrap();
    }
    session.flush().unwrap();
    assert_eq!(session.sim().problems(), []);
    let trace = trace.0.lock().unwrap();
    let text = str::from_utf8(&trace).unwrap();
    let events = ["checkpoint", "restore", "cover", "vault", "take_off", "explosion", "damage", "death", "switch"];
    let seen = events.map(|kind| format!(r#""type":"{kind}""#)).into_iter().chain(
        [r#""body":"Guard","weapon":"Rifle""#, r#""weapon":"Seekers""#, r#""weapon":"Laser""#].map(str::to_owned),
    );
    assert_eq!(seen.filter(|it| !text.contains(it)).collect::<Vec<_>>(), [] as [&str; 0]);
    assert_eq!(format!("{:08x} {:08x}", crc32fast::hash(&trace), session.sim().checksum()), "c444b108 1748c689");
}
