//! Finds limbs by the shape of the hierarchy. Lengths are shares of the skeleton's height.

use super::bones::Bones;
use super::roles::{ARMS, HEAD, HIPS, LEGS, Roles, SHOULDERS, TOES};

/// A bone that is nearer to the middle than this is on neither side.
const MIDDLE: f32 = 0.008;
const SHORTEST_LEG: f32 = 0.12;
const SHORTEST_ARM_BONE: f32 = 0.04;
const USUAL_ARM_BONE: f32 = 0.16;
/// Of the upper arm.
const FOREARM_SHARE: f32 = 0.93;
/// The cosines from straight down of a thigh, and of what is still a shin and no foot.
const THIGH_DROP: f32 = 0.7;
const SHIN_DROP: f32 = 0.88;
/// No limb has more bones before its end, and trying every three of them is soon done.
const LONGEST_CHAIN: usize = 12;

/// Fills in what names have left out.
pub(super) fn complete(bones: &Bones, mut roles: Roles) -> Roles {
    for (limbs, find) in [(LEGS, leg as fn(&Bones, &Roles, f32) -> Option<[usize; 3]>), (ARMS, arm)] {
        // The names may have the left at -X.
        let first_named = |side: usize| (0..3).find_map(|step| roles[limbs[side] + step]);
        let sign_of = |side: usize| first_named(side).map(|joint| bones.places[joint].x.signum());
        let left = sign_of(0).or(sign_of(1).map(|right| -right));
        let left = left.or(roles[LEGS[0]].map(|joint| bones.places[joint].x.signum())).unwrap_or(1.0);
        let found = [0, 1].map(|side| roles.limb(limbs[side]).or_else(|| find(bones, &roles, [left, -left][side])));
        let lengths = found.map(|limb| limb.map(|[a, b, c]| bones.distance(a, b) + bones.distance(b, c)));
        if let ([Some(left), Some(right)], [Some(a), Some(b)]) = (found, lengths)
            && a.min(b) > 0.8 * a.max(b)
        {
            roles.set_limb(limbs[0], left);
            roles.set_limb(limbs[1], right);
        }
    }
    roles[HEAD] = roles[HEAD].or_else(|| head(bones, &roles));
    roles[HIPS] = roles[HIPS].or_else(|| hips(bones, &roles));
    for side in 0..2 {
        let above_arm = roles[ARMS[side]].and_then(|arm| bones.rig.joints[arm].parent);
        let is_collar =
            |&joint: &usize| bones.is_usable[joint] && roles[HEAD].is_some_and(|it| !bones.holds(joint, it));
        let named = roles[SHOULDERS[side]].filter(|&joint| Some(joint) != roles[ARMS[side]]);
        roles[SHOULDERS[side]] = named.or(above_arm.filter(is_collar));
        let foot = roles[LEGS[side] + 2];
        let ahead =
            |foot| bones.children(foot).max_by(|&a, &b| reach(bones, foot, a).total_cmp(&reach(bones, foot, b)));
        roles[TOES[side]] = roles[TOES[side]].filter(|&joint| Some(joint) != foot).or_else(|| ahead(foot?));
    }
    roles
}

fn reach(bones: &Bones, from: usize, to: usize) -> f32 {
    (bones.places[to] - bones.places[from]).with_y(0.0).length()
}

/// The cosine of a bone from straight down.
fn drop(bones: &Bones, from: usize, to: usize) -> f32 {
    (bones.places[from] - bones.places[to]).normalize_or_zero().y
}

/// Each run of bones that leaves the middle for one side and goes on to a tip. Of two at one place, the first stands for both.
fn chains<'a>(bones: &'a Bones, side: f32) -> impl Iterator<Item = Vec<usize>> + 'a {
    let is_aside =
        move |joint: &usize| bones.is_usable[*joint] && bones.places[*joint].x * side > MIDDLE * bones.height;
    bones.usable().filter(is_aside).filter(|&joint| bones.children(joint).next().is_none()).map(move |tip| {
        let mut chain: Vec<usize> = bones.rig.lineage(tip).take_while(is_aside).collect();
        chain.reverse();
        chain.dedup_by(|next, last| bones.distance(*last, *next) < 1e-3 * bones.height);
        chain.truncate(LONGEST_CHAIN);
        chain
    })
}

fn best(scored: impl Iterator<Item = (f32, [usize; 3])>) -> Option<(f32, [usize; 3])> {
    scored.max_by(|a, b| a.0.total_cmp(&b.0))
}

/// A skirt ends higher, a cape hangs behind, and neither has toes.
fn leg(bones: &Bones, _: &Roles, side: f32) -> Option<[usize; 3]> {
    let scored = |chain: Vec<usize>| {
        let chain = &chain[chain.windows(2).position(|bone| drop(bones, bone[0], bone[1]) > THIGH_DROP)?..];
        let before_toes = chain.windows(2).skip(2).position(|bone| drop(bones, bone[0], bone[1]) < SHIN_DROP);
        let ankle = before_toes.map_or(chain.len() - 1, |at| at + 2);
        let (hip, foot) = (chain[0], chain[ankle]);
        let lopsided = |knee: &&usize| (bones.distance(hip, **knee) - bones.distance(**knee, foot)).abs();
        let knee = *chain[1..ankle].iter().min_by(|a, b| lopsided(a).total_cmp(&lopsided(b)))?;
        let [top, bottom] = [hip, foot].map(|joint| bones.places[joint] / bones.height);
        let score = 0.1 * f32::from(before_toes.is_some()) + 0.05 * top.y - bottom.y - 0.5 * top.z.abs();
        (top.y - bottom.y > SHORTEST_LEG && bottom.y < 0.25).then_some((score, [hip, knee, foot]))
    };
    Some(best(chains(bones, side).filter_map(scored))?.1)
}

/// Its two bones are about as long as each other, and longer than a collar bone or a hand.
fn arm(bones: &Bones, roles: &Roles, side: f32) -> Option<[usize; 3]> {
    let hip = bones.places[roles[LEGS[0]].or(roles[LEGS[1]])?];
    let scored = |mut chain: Vec<usize>| {
        let is_palm =
            |&joint: &usize| bones.children(joint).filter(|&it| bones.children(it).next().is_some()).count() > 1;
        chain.truncate(chain.iter().skip(2).position(is_palm).map_or(chain.len(), |at| at + 3));
        let starts = (0..chain.len()).filter(|&at| {
            let shoulder = bones.places[chain[at]];
            shoulder.y > hip.y + 0.1 * bones.height && shoulder.x.abs() > 0.7 * hip.x.abs()
        });
        let count = chain.len();
        let triples = starts.flat_map(|a| (a + 1..count).flat_map(move |b| (b + 1..count).map(move |c| [a, b, c])));
        let (score, [shoulder, elbow, wrist]) = best(triples.map(|triple| {
            let [a, b, c] = triple.map(|at| chain[at]);
            let (upper, lower) = (bones.distance(a, b), bones.distance(b, c));
            let misfit = (lower / (FOREARM_SHARE * upper)).max(FOREARM_SHARE * upper / lower) - 1.0;
            (upper / bones.height * (1.0 - misfit), [a, b, c])
        }))?;
        // A cape, a wing or a plait may be longer, but hangs behind.
        let (out, behind) =
            (bones.places[wrist].x.abs() / bones.height, (bones.places[shoulder].z - hip.z).abs() / bones.height);
        let arm = [shoulder, elbow, past_wrist(bones, elbow, wrist)];
        (score > SHORTEST_ARM_BONE).then_some((score.min(USUAL_ARM_BONE) + 0.3 * out - behind, arm))
    };
    Some(best(chains(bones, side).filter_map(scored))?.1)
}

/// Some rigs have a short bone for the wrist, and then the hand.
fn past_wrist(bones: &Bones, elbow: usize, wrist: usize) -> usize {
    let bends_skin = |joint: usize| bones.rig.joints[joint].skin_weight > 0.0;
    let [hand] = bones.children(wrist).collect::<Vec<_>>()[..] else { return wrist };
    let is_last = bones.children(hand).next().is_some() && !bones.children(hand).any(bends_skin);
    if is_last && bends_skin(hand) && bones.distance(wrist, hand) < 0.3 * bones.distance(elbow, wrist) {
        hand
    } else {
        wrist
    }
}

fn head(bones: &Bones, roles: &Roles) -> Option<usize> {
    let chest = bones.fork(roles[ARMS[0]]?, roles[ARMS[1]]?);
    let is_in_middle = |joint: usize| bones.places[joint].x.abs() < 0.03 * bones.height;
    let is_of_arm = |joint: usize| ARMS.iter().any(|&arm| roles[arm].is_some_and(|arm| bones.holds(joint, arm)));
    let above = bones.usable().filter(|&it| is_in_middle(it) && !is_of_arm(it) && bones.holds(chest, it));
    let top = above.max_by(|&a, &b| bones.places[a].y.total_cmp(&bones.places[b].y))?;
    let mut chain: Vec<usize> = bones.rig.lineage(top).take_while(|&it| it != chest).collect();
    chain.reverse();
    let weight = |joint: usize| bones.rig.joints[joint].skin_weight;
    let heaviest =
        chain.iter().copied().filter(|&it| weight(it) > 0.0).max_by(|&a, &b| weight(a).total_cmp(&weight(b)));
    // With no skin to go by, a third bone marks the top of the head.
    let head = heaviest.or(chain.get(chain.len().saturating_sub(if chain.len() > 2 { 2 } else { 1 })).copied())?;
    (bones.places[head].y >= bones.places[roles[ARMS[0]]?].y - 0.05 * bones.height).then_some(head)
}

/// Where the legs and the back meet, or the back's first bone if that is on the floor.
fn hips(bones: &Bones, roles: &Roles) -> Option<usize> {
    let (left, head) = (roles[LEGS[0]]?, roles[HEAD]?);
    let fork = bones.fork(bones.fork(left, roles[LEGS[1]]?), head);
    let is_high = |joint: &usize| bones.is_usable[*joint] && bones.places[*joint].y > 0.5 * bones.places[left].y;
    Some(fork).filter(is_high).or_else(|| bones.rig.lineage(head).skip(1).filter(is_high).last())
}
