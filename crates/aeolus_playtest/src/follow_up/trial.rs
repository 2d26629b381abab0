//! Tries to prove that a game which looks lost is not.

use super::Case;
use super::onset::LOOK_TICKS;
use crate::bot::{Bot, GoalCache, Obstacle, Outlook, Search, Trust, Why, last_outlook, outlook};
use crate::life::Life;
use crate::own_scripts::OwnScript;
use aeolus_sim::TICKS_PER_SECOND;
use aeolus_sim::inspect::Thing;

/// A bot goes on for at least this long after a script's longest delay, and one that is still busy after the second
/// proves nothing.
const PATIENCE_S: [f32; 2] = [25.0, 240.0];

/// Whether the outlook stays blocked for a bot that takes over and tries everything.
pub(super) fn is_hopeless(case: Case, life: Life, trust: Trust, attempt: u32, cache: &mut GoalCache) -> bool {
    let [least_ticks, most_ticks] = PATIENCE_S.map(|seconds| {
        life.ticks() + ((seconds + case.info.scripts.longest_delay_s()) as u32 * TICKS_PER_SECOND) as u64
    });
    let (began_on, mut search) = (life.ticks(), Search::default());
    let mut bot = Bot::take_over(life, case.knowledge.clone(), case.seed.wrapping_add(attempt));
    while bot.life.ticks() < most_ticks && !bot.step_thoroughly(&mut search).is_over {
        let tick = bot.life.ticks();
        if tick.is_multiple_of(LOOK_TICKS[0]) {
            let moving = bot.life.changes.moved_since(began_on);
            match outlook(&bot.life, &bot.knowledge, cache, trust, &moving) {
                Outlook::Open => return false,
                Outlook::Blocked(obstacle) if search.rounds >= 2 && tick >= least_ticks => {
                    return !may_be_a_puzzle(case, &bot.life, &obstacle, trust)
                        && matches!(
                            last_outlook(&bot.life, &bot.knowledge, cache, trust, &moving),
                            Outlook::Blocked(_)
                        );
                }
                _ => {}
            }
        }
    }
    false
}

/// Whether the game's own scripts may offer a way on that takes more than a bot has.
fn may_be_a_puzzle(Case { info, .. }: Case, life: &Life, obstacle: &Obstacle, trust: Trust) -> bool {
    let mut things = life.world().things();
    things.retain(|it| it.index.is_some_and(|index| obstacle.in_reach.contains(&index)));
    let scripted = || things.iter().filter_map(|it| Some((it, info.scripts.run_by(&it.blueprint)?)));
    // A bot that takes no damage lives on where a player would die and go back.
    let is_deadly = obstacle.why == Why::CutOff && scripted().any(|(it, script)| it.is_volume && script.hurts());
    let has_levers = scripted().filter(|(it, _)| it.is_usable).count() > 1
        || scripted().filter(|(it, script)| it.is_volume && script.changes_things()).count() > 2;
    let feels = |plate: &Thing, script: &OwnScript, load: &Thing| {
        !script.says(&["player"])
            || script.says(&["inside", "mass"])
            || info.scripts.mentions(&plate.blueprint, &load.blueprint)
    };
    let mut loose = things.iter().filter(|it| it.bulk.is_some());
    let has_a_plate = loose.any(|load| scripted().any(|(it, script)| it.is_volume && feels(it, script, load)));
    let has_a_fight = things.iter().any(|it| it.is_hostile == Some(true));
    let takes_buttons = info.scripts.any(|it| it.changes_things() && it.says(&["on_press", "input"]));
    is_deadly || (trust != Trust::Scripts && (has_levers || has_a_plate || has_a_fight || takes_buttons))
}
