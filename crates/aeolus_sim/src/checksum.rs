//! One number for all the state that matters to play, by which two runs of a game are compared.
//!
//! State is serialised whole, so a new field counts unless it says `#[serde(skip)]`. That is for settings from files,
//! for caches and for what is only shown. A new kind of component has to be listed here.

use crate::actors::character::Character;
use crate::actors::drive::Drive;
use crate::actors::ground::Riding;
use crate::actors::helicopter::Flight;
use crate::actors::keyframes::{Animator, Playing};
use crate::actors::{Dead, Home, Mobile, Possessed};
use crate::base::ObjectId;
use crate::camera::targets::Weight;
use crate::combat::arsenal::Arsenal;
use crate::combat::health::Health;
use crate::combat::lag::Lag;
use crate::combat::melee::Fighter;
use crate::combat::melee::blows::LateBlows;
use crate::navigation::Passable;
use crate::navigation::path_following::PathFollower;
use crate::navigation::traversal::Traversal;
use crate::perception::awareness::Awareness;
use crate::physics::Body;
use crate::player::Player;
use crate::player::prompts::Prompt;
use crate::rules::essentials::Essential;
use crate::scene::Scripted;
use crate::scene::appearance::look;
use crate::scene::parts::{Parted, Stretch};
use crate::scene::settings::Overrides;
use crate::scene::transforms::Hung;
use crate::world::World;
use postcard::ser_flavors::Flavor;
use serde::Serialize;

/// Count up when what is summed changes, or a stored replay would seem to have ended differently.
pub const LAYOUT: u8 = 3;

/// `scripts` is the checksum of all that they hold.
pub fn of(world: &World, scripts: u32) -> u32 {
    let (World { scene, players, .. }, mut sum) = (world, Sum::default());
    sum.add((&scene.level().name, scene.tick, scene.start, scripts));
    add_the_rest(&mut sum, world);
    players.iter().for_each(|player| add_player(&mut sum, player));
    for &id in scene.live.values() {
        if scene.is_resting(id) {
            sum.add(look(scene, id).is_hidden);
        } else {
            add_object(&mut sum, world, id);
        }
    }
    sum.0.finalize()
}

/// A checksum for each part that is likely to differ, by its name.
pub fn parts(world: &World) -> Vec<(String, u32)> {
    let (scene, mut parts) = (&world.scene, Vec::new());
    let mut add = |name: String, fill: &dyn Fn(&mut Sum)| {
        let mut sum = Sum::default();
        fill(&mut sum);
        parts.push((name, sum.0.finalize()));
    };
    let mut lively = [scene.all::<Mobile>(), scene.all::<Health>(), scene.all::<Scripted>()].concat();
    lively.sort_unstable();
    lively.dedup();
    lively.into_iter().for_each(|id| add(scene.name(id), &|sum| add_object(sum, world, id)));
    for player in &world.players {
        add(format!("the controls or the camera of player {}", player.id.number()), &|sum| add_player(sum, player));
    }
    add("shots, noises, triggers or what has been spawned".to_owned(), &|sum| add_the_rest(sum, world));
    parts
}

fn add_the_rest(sum: &mut Sum, World { scene, physics, noises, shots, sharing, progress, .. }: &World) {
    sum.add((sharing, progress, noises, shots, &physics.triggers, &scene.name_uses, &scene.tunings));
}

fn add_player(sum: &mut Sum, player: &Player) {
    let shot = player.cameras.director.steady_shot();
    sum.add((player, player.input.held.bits(), player.cameras.live_id(), &player.cameras.cutscenes));
    sum.add((shot.position, shot.forward, shot.up, shot.fov_degrees, player.cameras.director.aim_heading()));
    player.talk.iter().for_each(|talk| sum.add(talk));
}

fn add_object(sum: &mut Sum, World { scene, physics, .. }: &World, id: ObjectId) {
    macro_rules! add_components {
        ($($kind:ty),+) => { $(sum.add(scene.get::<$kind>(id).as_deref());)+ };
    }
    sum.add((id, scene.pose(id), scene.parent(id), scene.leader(id)));
    sum.add((scene.has::<Playing>(id), scene.has::<Passable>(id), scene.has::<Body>(id)));
    // Scripts can read these back.
    sum.add((look(scene, id).color, look(scene, id).is_hidden));
    let body = scene.get::<Body>(id).and_then(|body| physics.world.bodies.get(body.handle?));
    sum.add(body.map(|body| (body.linvel(), body.angvel(), body.is_sleeping())));
    add_components!(Character, PathFollower, Riding, Flight, Animator, Health, Arsenal, Dead, Home, Possessed);
    add_components!(Scripted, Overrides, Prompt, Weight, Essential);
    // Few objects have these, and the rest add nothing for them.
    scene.get::<Hung>(id).inspect(|it| sum.add(&**it));
    scene.get::<Fighter>(id).inspect(|it| sum.add((&**it, scene.get::<Drive>(id).as_deref())));
    scene.get::<Awareness>(id).inspect(|it| sum.add(&**it));
    scene.get::<Lag>(id).inspect(|it| sum.add(&**it));
    scene.get::<LateBlows>(id).inspect(|it| sum.add(&**it));
    scene.get::<Traversal>(id).inspect(|it| sum.add(**it));
    scene.get::<Parted>(id).inspect(|it| sum.add(&**it));
    scene.get::<Stretch>(id).inspect(|it| sum.add(**it));
}

#[derive(Default)]
struct Sum(crc32fast::Hasher);

impl Sum {
    fn add(&mut self, state: impl Serialize) {
        postcard::serialize_with_flavor(&state, self).expect("plain numbers and text always encode")
    }
}

impl Flavor for &mut Sum {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    /// A float comes in one piece. Processors differ on the sign of the zero that `min` and `max` give.
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        let is_negative_zero = bytes == (-0_f32).to_le_bytes() || bytes == (-0_f64).to_le_bytes();
        self.0.update(if is_negative_zero { &[0; 8][..bytes.len()] } else { bytes });
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
