//! The order of a tick.

use super::Sim;
use crate::actors::{
    character_step, controller, crushing, floating, giving_way, helicopter, keyframes, marks, motion, riding,
};
use crate::base::TICK_S;
use crate::base::input::Input;
use crate::combat::melee::{acts, blows};
use crate::combat::{Battle, drowning, health, lag, shots};
use crate::navigation::steering;
use crate::physics::triggers::{self, Crossing};
use crate::player::respawn::{self, Spot};
use crate::player::{aim, boarding, controls, fighting, rivals};
use crate::rules::{deaths, essentials, transitions};
use crate::world::{Transition, World};

impl Sim {
    /// Advances the game by a sixtieth of a second, with the first player's input. Any others touch nothing.
    pub fn tick(&mut self, input: &Input) {
        self.tick_all(std::slice::from_ref(input));
    }

    /// The same with an input for each [`PlayerId`](crate::PlayerId). Those for bots and for empty seats are ignored.
    pub fn tick_all(&mut self, inputs: &[Input]) {
        take_input(&mut self.world.borrow_mut(), inputs);
        self.runtime.tick();
        let crossings = move_everything(&mut self.world.borrow_mut());
        for crossing in crossings {
            cross(&mut self.world.borrow_mut(), crossing);
            self.runtime.flush();
        }
        self.runtime.flush();
        deaths::bury_the_dead(&mut self.world.borrow_mut());
        self.runtime.flush();
        look(&mut self.world.borrow_mut());
        self.make_transition();
    }

    /// A tick of the bodies and the keyframes alone, for a preview.
    pub fn tick_bodies(&mut self) {
        self.change(|world| {
            world.scene.tick += 1;
            keyframes::step_all(&mut world.scene, &mut world.physics);
            riding::step_all(&mut world.scene, &mut world.physics);
            step_bodies(world);
        });
    }
}

fn take_input(World { scene, physics, noises, shots, players, .. }: &mut World, inputs: &[Input]) {
    scene.tick += 1;
    scene.is_before_step = true;
    for player in players.iter_mut() {
        let pressing = |it: Input| Input { pressed: it.held.difference(player.input.held), ..it };
        let input = player.bot_input.map(pressing).or(inputs.get(player.id.0).copied()).unwrap_or_default();
        player.input_before = std::mem::replace(&mut player.input, input.quantised());
    }
    controls::steer_all(players, &mut Battle { scene, physics, noises, shots });
}

/// Returns what went into triggers and out of them on the way.
fn move_everything(world: &mut World) -> Vec<Crossing> {
    let World { scene, physics, navigation, .. } = world;
    steering::step_all(scene, physics, navigation);
    acts::step_all(scene, physics);
    keyframes::step_all(scene, physics);
    // Bodies go first, so that a rider ends the tick where its platform does.
    riding::step_all(scene, physics);
    helicopter::push_all(scene, physics);
    step_bodies(world);

    let World { scene, physics, crowd, players, .. } = world;
    giving_way::stop_for_the_squeezed(scene, physics);
    health::damage_crashes(scene, physics);
    for player in players {
        boarding::carry_pilot(player, scene, physics);
    }
    let mut crushed = character_step::step_all(scene, physics, crowd);
    crushed.extend(crushing::swallowed(scene, physics));
    crushed.extend(crushing::flattened(scene, physics));
    for id in crushed {
        deaths::crush(world, id);
    }
    essentials::free_the_swallowed(world);
    for player in &mut world.players {
        if let Some(feet) = respawn::note_floor(player, &world.scene, &world.physics) {
            transitions::request(&mut world.progress, Transition::Checkpoint(player.id, Spot::Landing(feet)));
        }
    }
    drowning::step_all(&mut world.scene, &world.physics);
    blows::land_all(&mut world.battle());
    shots::step_all(&mut world.battle());
    deaths::catch_the_fallen(world);
    triggers::find_crossings(&world.scene, &mut world.physics)
}

fn step_bodies(world: &mut World) {
    world.scene.is_before_step = false;
    marks::place_all(&world.scene, &mut world.physics);
    floating::lift_all(&mut world.scene, &mut world.physics);
    let low = motion::step_bodies(&mut world.scene, &mut world.physics);
    deaths::catch_lost_bodies(world, low);
}

fn cross(World { scene, physics, .. }: &mut World, crossing: Crossing) {
    let has_crossed = triggers::cross(scene, &mut physics.triggers, crossing);
    if has_crossed && crossing.enters && controller(scene, crossing.body).is_some() {
        keyframes::play_from_trigger(scene, physics, crossing.trigger);
    }
}

fn look(world: &mut World) {
    let World { scene, physics, players, .. } = world;
    for player in players.iter_mut() {
        fighting::keep_lock(player, scene, physics);
    }
    lag::note_places(scene);
    rivals::step_all(players, scene, physics);
    world.step_cameras(TICK_S);
    for player in &mut world.players {
        aim::refresh(player, &world.scene, &world.physics);
    }
}
