//! What a character's clips are for, and which clip serves each purpose.

use super::{Rig, RigClip, words_of};
use crate::base::{Properties, fold};

/// Something that a character is shown doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum Motion {
    Idle,
    Walk,
    Run,
    Sprint,
    Crouch,
    CrouchWalk,
    Jump,
    Fall,
    Land,
    CoverLow,
    CoverHigh,
    Vault,
    Aim,
    AimUp,
    AimDown,
    Hit,
    Death,
    WalkBack,
    WalkLeft,
    WalkRight,
    RunBack,
    RunLeft,
    RunRight,
    Slash,
    Backslash,
    Thrust,
    Chop,
    Spin,
    Punch,
    Hook,
    Kick,
    Block,
    Dodge,
    DodgeBack,
    Stagger,
    KnockDown,
    Mantle,
    Hang,
    Ladder,
    Swim,
    TreadWater,
}
use Motion::*;

/// Each with its property, the sets of words that name it (best first), and the nearest others.
const MOTIONS: [(Motion, &str, &str, &[Motion]); 41] = [
    (Idle, "clip_idle", "idle, stand, standing, survey, rest", &[]),
    (Walk, "clip_walk", "walk", &[Run, Sprint]),
    (Run, "clip_run", "run, jog", &[Sprint, Walk]),
    (Sprint, "clip_sprint", "sprint, run fast", &[Run, Walk]),
    (Crouch, "clip_crouch", "crouch idle, crouch, duck", &[CoverLow, Idle]),
    (CrouchWalk, "clip_crouch_walk", "crouch walk, crouch fwd, crouch forward, crouch run, sneak", &[Walk]),
    (Jump, "clip_jump", "jump, jump up, jump start", &[Fall]),
    (Fall, "clip_fall", "fall, jump loop, jump idle, fall idle, air", &[Jump]),
    (Land, "clip_land", "land, jump land, jump end", &[]),
    (CoverLow, "clip_cover_low", "cover low, cover crouch", &[Crouch]),
    (CoverHigh, "clip_cover_high", "cover high, cover stand, cover, cover idle", &[Idle]),
    (Vault, "clip_vault", "vault, hurdle, mantle", &[Fall, Jump]),
    (Aim, "clip_aim", "aim, aim neutral, aim idle, shoot, fire", &[]),
    (AimUp, "clip_aim_up", "aim up", &[]),
    (AimDown, "clip_aim_down", "aim down", &[]),
    (Hit, "clip_hit", "hit, hurt, flinch", &[]),
    (Death, "clip_death", "death, die, dead", &[]),
    (WalkBack, "clip_walk_back", "walk back", &[]),
    (WalkLeft, "clip_walk_left", "walk strafe left, walk left", &[]),
    (WalkRight, "clip_walk_right", "walk strafe right, walk right", &[]),
    (RunBack, "clip_run_back", "run back, jog back", &[]),
    (RunLeft, "clip_run_left", "run strafe left, jog strafe left, run left, jog left, strafe left", &[]),
    (RunRight, "clip_run_right", "run strafe right, jog strafe right, run right, jog right, strafe right", &[]),
    (Slash, "clip_slash", "attack slice diagonal, slash, sword attack, attack 1, attack", &[Backslash, Chop, Punch]),
    (Backslash, "clip_backslash", "attack slice horizontal, backslash, slash 2, attack 2", &[Slash]),
    (Thrust, "clip_thrust", "attack stab, thrust, stab, attack 3", &[Slash]),
    (Chop, "clip_chop", "attack chop, chop, heavy attack, smash", &[Slash]),
    (Spin, "clip_spin", "attack spin, spin", &[Backslash]),
    (Punch, "clip_punch", "punch jab, punch", &[Hook, Slash]),
    (Hook, "clip_hook", "punch cross, hook, punch b", &[Punch]),
    (Kick, "clip_kick", "kick", &[Punch]),
    (Block, "clip_block", "block idle, block, guard", &[]),
    (Dodge, "clip_dodge", "dodge forward, roll, dodge", &[]),
    (DodgeBack, "clip_dodge_back", "dodge back, step back, roll back", &[]),
    (Stagger, "clip_stagger", "stagger, hit b, hit head, stun", &[Hit]),
    (KnockDown, "clip_knock_down", "knock down, knockdown", &[Stagger]),
    (Mantle, "clip_mantle", "mantle, climb up, pull up, ledge climb", &[Vault, Fall]),
    (Hang, "clip_hang", "hang idle, hang, ledge idle", &[Fall]),
    (Ladder, "clip_ladder", "ladder climb, ladder, climb", &[Hang, Fall]),
    (Swim, "clip_swim", "swim fwd, swim forward, swim", &[TreadWater, Run]),
    (TreadWater, "clip_tread_water", "swim idle, tread water, tread", &[Swim, Idle]),
];
/// A clip with one of these in its name is for something else, unless the motion's own words have it.
const TELLING_WORDS: &str = "back left right strafe turn swim sit crouch crawl jump fall land aim \
    cover up down stop start enter exit to climb push pose hang ladder";

fn stemmed(word: String) -> String {
    match &*word {
        "running" => "run".to_owned(),
        "jogging" => "jog".to_owned(),
        "dying" => "die".to_owned(),
        "firing" => "fire".to_owned(),
        "swimming" => "swim".to_owned(),
        "sitting" => "sit".to_owned(),
        "strafing" => "strafe".to_owned(),
        "backward" | "backwards" | "bwd" => "back".to_owned(),
        _ => word.trim_end_matches("ing").trim_end_matches("ed").to_owned(),
    }
}

impl Motion {
    /// Every one.
    pub fn all() -> impl Iterator<Item = Self> {
        MOTIONS.iter().map(|&(motion, ..)| motion)
    }

    /// The property that names its clip.
    pub fn property(self) -> &'static str {
        let (_, property, ..) = MOTIONS[self as usize];
        property
    }

    /// What stands in for it, nearest first.
    pub fn nearest(self) -> &'static [Self] {
        let (.., nearest) = MOTIONS[self as usize];
        nearest
    }
}

impl Rig {
    /// The index of the clip that `properties` give for a motion, or else of the one whose name fits best.
    pub fn clip_for(&self, motion: Motion, properties: &Properties) -> Option<usize> {
        let named = properties.text(motion.property());
        if named.is_some_and(|name| fold(name) == "none") {
            return None;
        }
        let (_, _, wordings, _) = MOTIONS[motion as usize];
        let misfit = |name: &str| {
            let words: Vec<String> = words_of(name).into_iter().map(stemmed).collect();
            let fits = wordings.split(", ").enumerate().filter_map(|(rank, wanted)| {
                let wanted: Vec<String> = wanted.split(' ').map(|word| stemmed(word.to_owned())).collect();
                let extra: Vec<&String> = words.iter().filter(|word| !wanted.contains(word)).collect();
                let is_other = extra.iter().any(|word| TELLING_WORDS.split(' ').any(|telling| telling == *word));
                let is_filler =
                    |word: &str| matches!(word, "loop" | "fwd" | "forward" | "a" | "armature" | "1" | "h" | "melee");
                // `Jump_Loop` is the time in the air.
                let has = |wanted: &str| words.iter().any(|word| word == wanted);
                let is_loop = (motion == Jump && (has("loop") || has("idle"))) || (motion == Swim && has("idle"));
                let mismatch = extra.iter().filter(|word| !is_filler(word)).count();
                (wanted.iter().all(|word| words.contains(word)) && !is_other && !is_loop).then_some((mismatch, rank))
            });
            fits.min()
        };
        let ranked = |(index, clip): (usize, &RigClip)| Some(((clip.is_borrowed, misfit(&clip.name)?), index));
        let fitting = self.clips.iter().enumerate().filter_map(ranked);
        named.and_then(|name| self.clip(name)).or_else(|| Some(fitting.min()?.1))
    }
}
