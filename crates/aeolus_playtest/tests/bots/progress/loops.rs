//! Loops of deaths and of losses.

use super::*;

#[test]
fn a_script_that_sends_the_player_back_or_drops_them_at_a_checkpoint_is_a_loop() {
    let scene = across(exit(hall(0.0)), "Checkpoint_Mid_0", 14.0);
    let scene = scene.locator("Trigger_Trap_0", [0.0, 1.0, 14.0]).scaled([8.0, 2.0, 4.0]);
    // It is armed by one who has got past.
    let trap = |deed: &str| {
        format!(
            "function on_tick(self) game.state.is_armed = game.state.is_armed or world.player.position.z > 20
            if game.state.is_armed and table.find(self.inside, world.player) then wait(0.2) {deed} end end"
        )
    };
    for (deed, words) in
        [("world.player:destroy()", "sent back"), ("world.player.position -= vector.create(0, 9, 0)", "falls")]
    {
        let found = assert_found(
            &scene,
            &[("resources/Trap.lua", &trap(deed))],
            Fault::DeathLoop,
            Some("Checkpoint_Mid_0"),
            &[words],
        );
        assert!((found.position[2] - 14.0).abs() < 1.5, "{:?}", found.position);
    }
}

#[test]
fn a_checkpoint_next_to_a_pit_is_no_loop_however_often_bots_fall() {
    let ledge = exit(floorless(0.0).block("Far", [0.0, -0.5, 31.0], [16.0, 1.0, 22.0]));
    let ledge =
        ledge.block("Ledge", [7.0, -0.5, 16.0], [2.0, 1.0, 8.0]).locator("Checkpoint_Ledge_0", [7.0, 1.0, 16.0]);
    assert_innocent(&ledge, &[]);
}

#[test]
fn harm_that_nobody_escapes_after_a_checkpoint_is_a_loop_of_deaths() {
    let scene = across(exit(hall(0.0)), "Checkpoint_Mid_0", 14.0);
    let gas = |damage: u32| {
        format!("function on_tick(self, dt) for _, it in self.inside do it:damage({damage} * dt) end end")
    };
    let cloud = |half_m: f32| scene.clone().locator("Trigger_Gas_0", [0.0, 2.0, 14.0]).scaled([8.0, 2.0, half_m]);
    assert_innocent(&cloud(2.0), &[("resources/Gas.lua", &gas(80))]);
    let poison = "function on_enter(self) game.state.is_poisoned = true end
        function on_tick(self, dt) if game.state.is_poisoned then world.player:damage(50 * dt) end end";
    let poisoned = across(scene.clone(), "Trigger_Poison_0", 12.0);
    assert_found(
        &poisoned,
        &[("resources/Poison.lua", poison)],
        Fault::DeathLoop,
        Some("Checkpoint_Mid_0"),
        &["dies within 2.0 s"],
    );
    let cure = "function on_enter(self) game.state.is_poisoned = false end";
    assert_innocent(
        &across(poisoned, "Trigger_Cure_0", 20.0),
        &[("resources/Poison.lua", poison), ("resources/Cure.lua", cure)],
    );
}

#[test]
fn a_fight_after_a_checkpoint_is_a_loop_only_if_nobody_lasts_a_moment() {
    let scene = across(exit(hall(0.0)), "Checkpoint_Mid_0", 14.0);
    let guards = (0..5_u8).fold(scene.clone(), |scene, number| {
        scene.locator(&format!("Character_Guard_{number}"), [f32::from(number) * 3.0 - 6.0, 0.0, 28.0]).turned(180.0)
    });
    assert_innocent(&guards, &[]);
    // It misses one who runs.
    let turret = json!({"strength": 200, "health": 100_000, "view": 360, "sight": 60, "turn": 720, "pause": 0});
    assert_innocent(&scene.clone().locator("Piece_Turret_0", [5.0, 0.0, 20.0]).with(turret), &[]);
    let sniper =
        "function on_tick(self) if world.player.position.z > 12 then wait(1) world.player:damage(500, self) end end";
    let scene = scene
        .block("Sniper", [5.0, 1.0, 30.0], [1.0; 3])
        .with(json!({"script": "Sniper", "health": 9000, "team": "enemy"}));
    assert_found(
        &scene,
        &[("resources/Sniper.lua", sniper)],
        Fault::DeathLoop,
        Some("Checkpoint_Mid_0"),
        &["killed by `Sniper`"],
    );
}

#[test]
fn a_checkpoint_with_too_little_time_left_is_a_loop_of_losses() {
    let scene = across(across(exit(hall(0.0)), "Trigger_Fuse_0", 12.0), "Checkpoint_Mid_0", 14.0);
    let fuse = |seconds: u32| {
        format!(
            "function on_enter(self) self.kept.left = self.kept.left or {seconds} end
            function on_tick(self, dt) if self.kept.left then self.kept.left -= dt if self.kept.left < 0 then game.lose() end end end"
        )
    };
    assert_found(
        &scene,
        &[("resources/Fuse.lua", &fuse(2))],
        Fault::DeathLoop,
        Some("Checkpoint_Mid_0"),
        &["loses the game"],
    );
    assert_innocent(&scene, &[("resources/Fuse.lua", &fuse(60))]);
}
