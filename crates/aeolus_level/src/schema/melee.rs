//! The settings of hand-to-hand fights.

use super::SettingType::{self, Number, OneOf, Switch, Text};
use super::{Schema, row};

const MOMENT: SettingType = Number(0.0, 10.0, "s");
const ARC: SettingType = Number(1.0, 360.0, "degrees");
const STRIDE: SettingType = Number(0.0, 50.0, "m");
const POINTS: SettingType = Number(0.0, 1e9, "");

pub(crate) const FIGHTER: Schema = &[
    row("poise", POINTS, "0", "The damage in quick succession that it takes to stagger it"),
    row("stamina", POINTS, "0", "What its attacks, dodges and blocks use up. With 0 they are free"),
    row("parries", Switch, "true", "Whether the start of its block parries"),
    row("takes_turns", Switch, "false", "Whether a guard waits his turn to shoot, as brawlers do to strike"),
];
/// A weapon's own values of these are what its attacks start from.
pub(crate) const BLOW: Schema = &[
    row("wind_up", MOMENT, "0.15", "From the press until it can hit"),
    row("active", Number(0.01, 10.0, "s"), "0.1", "How long it can hit"),
    row("recovery", MOMENT, "0.3", "From then until its owner is free"),
    row("reach", Number(0.1, 50.0, "m"), "2", "From its owner's middle"),
    row("arc", ARC, "120", "The width of the swing"),
    row("lunge", STRIDE, "2.5", "How far it may carry its owner to a target"),
    row("knock_back", STRIDE, "0.3", "How far it sends whoever it staggers"),
    row("hit_stop", Number(0.0, 0.3, "s"), "0.06", "How long both freeze on a hit"),
    row("cost", POINTS, "15", "The stamina that it takes"),
    row("cancel_by", Text, "dodge", "What may cut its recovery short: any of dodge, block, attack and move; or none"),
];
pub(crate) const ATTACK: Schema = &[
    row("on", OneOf(&["light", "heavy", "charged", "running", "air", "none"]), "", "What starts it from rest"),
    row("next", Text, "", "The attack that a light press leads on to"),
    row("next_heavy", Text, "", "The attack that a heavy press leads on to"),
    row("damage", POINTS, "", "In place of its share of the weapon's"),
    row("power", Number(0.0, 1e3, ""), "1", "Its damage, as a multiple of the weapon's"),
    row("stagger", POINTS, "", "What it takes from poise, in place of its damage"),
    row("knock_down", Switch, "false", "Whether it floors whoever it staggers"),
    row("breaks_block", Switch, "false", "Whether only a parry stops it"),
    row("unblockable", Switch, "false", "Whether only a dodge avoids it"),
    row("style", OneOf(&STYLES), "slash", "The kind of clip that shows it"),
    row("clip", Text, "", "The clip that shows it, on any model that has one of this name"),
];
pub(crate) const STYLES: [&str; 8] = ["slash", "backslash", "thrust", "chop", "spin", "punch", "hook", "kick"];
pub(crate) const DEFENCE: Schema = &[
    row("block_arc", Number(0.0, 360.0, "degrees"), "120", "The width of its block. With 0 it cannot block"),
    row("parry", Number(0.0, 1.0, "s"), "0.2", "How long the start of a block parries"),
    row("shield", Text, "", "The mesh that the other hand holds. With one, a block also stops shots"),
    row("dodge", STRIDE, "3.5", "How far a dodge goes"),
    row("dodge_time", Number(0.05, 2.0, "s"), "0.6", "How long that takes"),
    row("dodge_unhurt", Number(0.0, 2.0, "s"), "0.35", "For how much of it nothing hurts"),
    row("charge", Number(0.2, 10.0, "s"), "1", "How long the light attack's button is held for a charged one"),
];
