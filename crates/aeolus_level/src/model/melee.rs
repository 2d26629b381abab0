//! What a melee weapon can do: its attacks, its block and its dodge.

use super::Motion;
use crate::base::{Origin, Problems, Properties, excerpt, fold, suggest_names};
use crate::schema::{self, PartDefinition, Place, Unknown};

/// A weapon's further ones are left out.
const MOST_ATTACKS: usize = 64;
/// A chain that comes round sooner than this would strike on almost every tick.
const SHORTEST_LOOP_S: f32 = 0.1;
const STYLES: [Motion; schema::STYLES.len()] = [
    Motion::Slash,
    Motion::Backslash,
    Motion::Thrust,
    Motion::Chop,
    Motion::Spin,
    Motion::Punch,
    Motion::Hook,
    Motion::Kick,
];

/// What starts an [`Attack`] from rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub enum Opening {
    /// A press of `fire`.
    Light,
    /// A press of `heavy`.
    Heavy,
    /// Letting go of `fire` after holding it.
    Charged,
    /// A press of `fire` at a sprint.
    Running,
    /// Either press, off the ground.
    Air,
}

const OPENINGS: [(&str, Opening); 5] = [
    ("light", Opening::Light),
    ("heavy", Opening::Heavy),
    ("charged", Opening::Charged),
    ("running", Opening::Running),
    ("air", Opening::Air),
];

impl Opening {
    /// As an attack's `on` has it.
    pub fn name(self) -> &'static str {
        OPENINGS[self as usize].0
    }
}

bitflags::bitflags! {
    /// What may cut a recovery short.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Cancels: u8 {
        /// A dodge.
        const DODGE = 1;
        /// A block.
        const BLOCK = 1 << 1;
        /// The next attack.
        const ATTACK = 1 << 2;
        /// Walking off.
        const MOVE = 1 << 3;
    }
}

/// One swing. Each field is its `<attack>`'s setting of that name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the manual's table of settings has them")]
pub struct Attack {
    pub name: String,
    pub on: Option<Opening>,
    /// Indices in [`Melee::attacks`].
    pub next: Option<usize>,
    pub next_heavy: Option<usize>,
    pub damage: f32,
    pub stagger: f32,
    pub wind_up_s: f32,
    pub active_s: f32,
    pub recovery_s: f32,
    pub reach_m: f32,
    pub arc_degrees: f32,
    pub lunge_m: f32,
    pub knock_back_m: f32,
    pub hit_stop_s: f32,
    pub cost: f32,
    pub cancel_by: Cancels,
    pub knocks_down: bool,
    pub breaks_block: bool,
    pub is_unblockable: bool,
    pub style: Motion,
    pub clip: Option<String>,
}

/// The moves of a melee [`Weapon`](super::Weapon). Each field is its setting of that name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the manual's table of settings has them")]
pub struct Melee {
    /// Never empty.
    pub attacks: Vec<Attack>,
    pub block_arc_degrees: f32,
    pub parry_s: f32,
    pub shield: Option<String>,
    pub dodge_m: f32,
    pub dodge_s: f32,
    pub dodge_unhurt_s: f32,
    pub charge_s: f32,
}

/// How hard fights are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub(crate) fn of(level: &Properties) -> Self {
        [Self::Easy, Self::Hard].into_iter().find(|it| level.text("difficulty") == Some(it.name())).unwrap_or_default()
    }

    /// As a level's settings have it.
    pub fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }

    /// Scales the time in which a player parries, and that in which their dodge keeps them unhurt.
    pub fn window_scale(self) -> f32 {
        [1.5, 1.0, 0.75][self as usize]
    }
}

/// An attack's settings, over its weapon's.
struct Written {
    name: String,
    properties: Properties,
    origin: Origin,
}

impl Written {
    fn warn(&self, setting: &str, message: String, problems: &mut Problems) {
        problems.add(self.properties.origin(setting).unwrap_or(&self.origin).warning(message));
    }

    fn link(&self, setting: &str, all: &[Self], problems: &mut Problems) -> Option<usize> {
        let name = self.properties.text(setting).filter(|name| fold(name) != "none")?;
        let found = all.iter().position(|other| fold(&other.name) == fold(name));
        if found.is_none() {
            let fix = suggest_names(name, all.iter().map(|it| &*it.name), "add an `<attack>` of that name");
            self.warn(
                setting,
                format!("there is no attack `{}`, so the chain ends here; {fix}", excerpt(name)),
                problems,
            );
        }
        found
    }

    fn cancels(&self, problems: &mut Problems) -> Cancels {
        let words = self.properties.names("cancel_by").flat_map(str::split_whitespace);
        let read =
            words.filter(|word| fold(word) != "none").map(|word| Cancels::from_name(&word.to_uppercase()).ok_or(word));
        read.collect::<Result<Cancels, _>>().unwrap_or_else(|word| {
            let message =
                format!("`{}` cannot cancel an attack; list any of dodge, block, attack and move", excerpt(word));
            self.warn("cancel_by", message, problems);
            Cancels::DODGE
        })
    }

    fn attack(&self, weapon_damage: f32, all: &[Self], problems: &mut Problems) -> Attack {
        let it = &self.properties;
        let (number, is_on) = (|name| it.number(name).unwrap_or(0.0), |name| it.flag(name) == Some(true));
        let damage = it.number("damage").unwrap_or(weapon_damage * number("power"));
        Attack {
            name: self.name.clone(),
            on: OPENINGS.into_iter().find(|(name, _)| it.text("on") == Some(name)).map(|(_, opening)| opening),
            next: self.link("next", all, problems),
            next_heavy: self.link("next_heavy", all, problems),
            damage,
            stagger: it.number("stagger").unwrap_or(damage),
            wind_up_s: number("wind_up"),
            active_s: number("active"),
            recovery_s: number("recovery"),
            reach_m: number("reach"),
            arc_degrees: number("arc"),
            lunge_m: number("lunge"),
            knock_back_m: number("knock_back"),
            hit_stop_s: number("hit_stop"),
            cost: number("cost"),
            cancel_by: self.cancels(problems),
            knocks_down: is_on("knock_down"),
            breaks_block: is_on("breaks_block"),
            is_unblockable: is_on("unblockable"),
            style: STYLES[schema::STYLES.iter().position(|&style| it.text("style") == Some(style)).unwrap_or(0)],
            clip: it.text("clip").map(str::to_owned),
        }
    }
}

impl Melee {
    /// `weapon` has been checked. A later one of `listed` changes an earlier one of its name.
    pub(super) fn read(weapon: &Properties, listed: &[&PartDefinition], problems: &mut Problems) -> Self {
        let mut usual = schema::defaults(schema::ATTACK);
        for table in [schema::BLOW, schema::DEFENCE] {
            usual.overlay(&schema::defaults(table));
        }
        usual.overlay(weapon);
        usual.remove("damage");
        let mut all: Vec<Written> = Vec::new();
        for PartDefinition { names: name, properties, origin } in listed {
            let place = Place { file: &origin.file, object: None };
            let own = schema::check(properties, &[schema::ATTACK, schema::BLOW], Unknown::Report, place, problems);
            let index = all.iter().position(|known| fold(&known.name) == fold(name)).unwrap_or(all.len());
            if index == MOST_ATTACKS {
                problems.add(origin.warning(format!("a weapon has at most {MOST_ATTACKS} attacks; remove the rest")));
                break;
            } else if index == all.len() {
                all.push(Written { name: name.clone(), properties: usual.clone(), origin: origin.clone() });
            }
            all[index].properties.overlay(&own);
        }
        let damage = weapon.number("damage").unwrap_or(0.0);
        let mut attacks: Vec<Attack> = all.iter().map(|it| it.attack(damage, &all, problems)).collect();
        mend_loops(&mut attacks, &all, problems);
        let unsaid = all.iter().position(|it| it.properties.get("on").is_none());
        if let Some(first) = unsaid.filter(|_| attacks.iter().all(|it| it.on != Some(Opening::Light))) {
            attacks[first].on = Some(Opening::Light);
        }
        let number = |name| usual.number(name).unwrap_or(0.0);
        Self {
            attacks,
            block_arc_degrees: number("block_arc"),
            parry_s: number("parry"),
            shield: usual.text("shield").filter(|name| fold(name) != "none").map(str::to_owned),
            dodge_m: number("dodge"),
            dodge_s: number("dodge_time"),
            dodge_unhurt_s: number("dodge_unhurt"),
            charge_s: number("charge"),
        }
    }

    /// The attack that this starts from rest: the last that says so. With none, an attack in the air or at a run is a light one.
    pub fn opening(&self, opening: Opening) -> Option<usize> {
        let find = |wanted| self.attacks.iter().rposition(|attack| attack.on == Some(wanted));
        find(opening).or_else(|| find(Opening::Light).filter(|_| matches!(opening, Opening::Air | Opening::Running)))
    }

    /// The attack of this name in any letter case, or that which an `on` of this name starts.
    pub fn attack(&self, name: &str) -> Option<usize> {
        let opening = || self.opening(OPENINGS.into_iter().find(|it| it.0 == fold(name))?.1);
        self.attacks.iter().position(|attack| fold(&attack.name) == fold(name)).or_else(opening)
    }
}

/// Gives the usual times to an attack that leads back to itself in almost none.
fn mend_loops(attacks: &mut [Attack], written: &[Written], problems: &mut Problems) {
    let least_s = |it: &Attack| {
        it.wind_up_s + it.active_s + if it.cancel_by.contains(Cancels::ATTACK) { 0.0 } else { it.recovery_s }
    };
    for start in 0..attacks.len() {
        let mut soonest_s = vec![SHORTEST_LOOP_S; attacks.len()];
        let mut waiting = vec![(start, 0.0)];
        while let Some((from, since_s)) = waiting.pop() {
            let until_s = since_s + least_s(&attacks[from]);
            for next in [attacks[from].next, attacks[from].next_heavy].into_iter().flatten() {
                if until_s < soonest_s[next] {
                    soonest_s[next] = until_s;
                    waiting.push((next, until_s));
                }
            }
        }
        if soonest_s[start] < SHORTEST_LOOP_S {
            let (attack, usual) = (&mut attacks[start], schema::defaults(schema::BLOW));
            let message = format!(
                "`{}` leads back to itself in under {SHORTEST_LOOP_S} s, so it has the usual times; give it a `wind_up` or a `recovery`",
                excerpt(&attack.name)
            );
            written[start].warn("next", message, problems);
            [attack.wind_up_s, attack.active_s, attack.recovery_s] =
                ["wind_up", "active", "recovery"].map(|name| usual.number(name).unwrap_or(0.0));
        }
    }
}
