//! Short replays: a fault is played again, in a new game that starts a few seconds before it.

use crate::finding::{Fault, Finding, MOST_OF_A_KIND, Symptom};
use crate::intent::Intent;
use crate::knowledge::{Fact, Knowledge};
use crate::level_info::{LevelInfo, flat, is_destination};
use crate::life::Life;
use aeolus_sim::{Buttons, Mode, SimOptions};
use glam::Vec3;

/// How long before the fault each try starts.
const RUN_UPS_TICKS: [usize; 3] = [90, 300, 720];
/// A rerun may be this much slower than what it follows.
const GRACE_TICKS: usize = 120;
/// What is shown after the fault, and of trying to get out of a pit.
const TAIL_TICKS: usize = 45;
const STRUGGLE_TICKS: usize = 420;
const REACHING_TICKS: u64 = 240;

/// The fault with a short replay, or else with all of `life`. It began on the tick `onset` of that.
pub fn replay_of(life: &Life, symptom: &Symptom, onset: usize) -> Finding {
    let end =
        if symptom.kind == Fault::Stuck { life.trail.len().min(onset + STRUGGLE_TICKS) } else { life.trail.len() };
    let earliest = life.trail[..onset].iter().rposition(|moment| moment.is_break).map_or(0, |it| it + 1);
    let mut starts: Vec<usize> = RUN_UPS_TICKS
        .iter()
        .map(|run_up| onset.saturating_sub(*run_up).max(earliest))
        .filter_map(|from| (from..=onset).find(|&tick| life.trail.get(tick).is_some_and(|it| it.is_walking)))
        .collect();
    starts.dedup();
    let is_short = life.trail.len() < end - starts.first().unwrap_or(&0) + GRACE_TICKS;
    let shorter = starts.into_iter().filter(|_| !is_short).find_map(|start| rerun(life, symptom, start..end));
    shorter.unwrap_or_else(|| symptom.with_replay(life.replay()))
}

fn rerun(original: &Life, symptom: &Symptom, ticks: std::ops::Range<usize>) -> Option<Finding> {
    let (moments, mut options) = (&original.trail[ticks], original.options.clone());
    options.spawn = Some(moments.first()?.feet);
    let mut life = Life::new(original.info, options, None);
    let is_the_pit = |life: &Life| {
        symptom.kind == Fault::Stuck
            && (life.player.grounded || life.player.mode == Mode::Swim)
            && symptom.holds(life.player.position)
    };
    let mut next = 0;
    for _ in 0..moments.len() + GRACE_TICKS {
        let (moment, feet) = (moments[next.min(moments.len() - 1)], life.player.position);
        let lag = flat(moment.feet - feet);
        let mut intent = Intent { way: (moment.intent.way + 2.0 * lag).clamp_length_max(1.0), ..moment.intent };
        // It starts from rest, so at first it waits for itself to catch up.
        if lag.length() < 0.25 || !life.player.grounded || life.ticks() > 60 {
            next += 1;
        } else {
            intent.input.pressed = Buttons::empty();
        }
        let news = life.tick(intent);
        if let Some(again) = news.symptoms.iter().find(|again| again.is_like(symptom)) {
            // It may start after the climb that led there.
            let again = if again.kind == Fault::Fell {
                &Symptom { text: symptom.text.clone(), ..again.clone() }
            } else {
                again
            };
            for _ in (0..TAIL_TICKS).filter(|_| symptom.kind != Fault::Fell) {
                life.tick(Intent::default());
            }
            return Some(again.with_replay(life.replay()));
        } else if next >= moments.len() && is_the_pit(&life) {
            return Some(Symptom { position: life.player.position, ..symptom.clone() }.with_replay(life.replay()));
        }
    }
    None
}

/// A finding for each volume that nobody entered. Its replay is one more try, from the nearest place that a bot stood.
pub fn unreachable(info: &LevelInfo, knowledge: &mut Knowledge) -> Vec<Finding> {
    let (places, mut findings) = (knowledge.places(), Vec::new());
    let mut missed: Vec<_> = info
        .volumes
        .iter()
        .filter(|it| !knowledge.entered.contains(it.1) && is_destination(info.object(*it.1)))
        .collect();
    missed.sort_by_key(|it| it.1);
    for (name, &index) in missed.into_iter().take(MOST_OF_A_KIND) {
        let object = info.object(index);
        let [low, high] = info.prepared.level().bounds_of(object).unwrap_or([object.position(); 2]);
        let gap_m = |feet: &Vec3| (feet + Vec3::Y).clamp(low, high).distance(feet + Vec3::Y);
        let nearest = places.iter().copied().filter(|it| gap_m(it) > 1.0).min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)));
        // Those who began in a checkpoint stood nearer to it than anyone who walked.
        let (center, mut options) = (low.midpoint(high), SimOptions::default());
        let walked = || Some(*Life::new(info, options.clone(), None).world().find_way(info.start, center)?.back()?);
        let nearest = if knowledge.begun.contains(&index) { walked() } else { nearest };
        options.spawn = nearest;
        let mut life = Life::new(info, options, None);
        let mut has_entered = false;
        while life.ticks() < REACHING_TICKS && life.player.position.y > nearest.unwrap_or(info.start).y - 8.0 {
            let intent = Intent::toward(center - life.player.position).pressing(Buttons::JUMP, life.ticks() % 60 == 40);
            has_entered |= life.tick(intent).entered.contains(&index);
        }
        if has_entered {
            knowledge.hear(&Fact::Entered(index));
            continue;
        }
        let gap_m = life.trail.iter().map(|moment| gap_m(&moment.feet)).fold(gap_m(&info.start), f32::min);
        let text = format!(
            "No bot entered it; the nearest came within {gap_m:.1} m. Make a way to it, or set its `playtest` to false if it takes a trick."
        );
        findings.push(Symptom::new(Fault::Unreachable, center, Some(name.clone()), text).with_replay(life.replay()));
    }
    findings
}
