//! What the names of bones say of their roles.

use super::bones::Bones;
use super::roles::{ARMS, HEAD, HIPS, LEGS, NECK, Roles, SHOULDERS, TOES};
use crate::base::excerpt;

/// A bone with one of these in its name is an animator's handle.
const HANDLE_WORDS: &str = "ik fk target pole control ctrl ctl mch org twist roll tweak effector vis helper";
/// These say nothing after a bone's own word.
const FILLER_WORDS: &str = "jnt joint bone bn bind skin def j x m c stretch bend";
/// Each role's last words, best first.
const MIDDLE: [(usize, &str); 3] = [(HIPS, "hips pelvis hip"), (NECK, "neck"), (HEAD, "head")];
const SIDED: [([usize; 2], usize, &str); 8] = [
    (SHOULDERS, 0, "clavicle collar shoulder"),
    (ARMS, 0, "upperarm uparm shldr arm"),
    (ARMS, 1, "lowerarm forearm elbow"),
    (ARMS, 2, "hand wrist"),
    (LEGS, 0, "upperleg upleg thigh"),
    (LEGS, 1, "lowerleg shin calf knee leg"),
    (LEGS, 2, "foot ankle"),
    (TOES, 0, "toes toebase toe ball"),
];
const SIDE_WORDS: [[&str; 3]; 2] = [["left", "lf", "l"], ["right", "rt", "r"]];
const FINGER_WORDS: [&str; 5] = ["thumb", "index", "middle mid", "ring", "pinky little"];
const FINGER_JOINTS: usize = 3;
/// With no head, this many bones named `spine` go all the way up, as in Rigify.
const WHOLE_SPINE: usize = 6;

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn is_known(word: &str) -> bool {
    MIDDLE.iter().any(|it| has(it.1, word)) || SIDED.iter().any(|it| has(it.2, word)) || word == "spine"
}

/// The side that a name gives, and its word for a part of the body.
fn parse(words: &[String]) -> Option<(Option<usize>, String)> {
    let side_of = |word: &str| SIDE_WORDS.iter().position(|side| side.contains(&word));
    let side = words.iter().rev().find_map(|word| side_of(word));
    let rest: Vec<&str> =
        words.iter().map(|it| &**it).filter(|it| side_of(it).is_none() && !has(FILLER_WORDS, it)).collect();
    let endings = [2, 1].into_iter().filter_map(|count| Some(rest.get(rest.len().checked_sub(count)?..)?.concat()));
    let parsed = |ending: String| {
        // As in `LHand` and `lefthand`.
        let glued = (0..2).flat_map(|side| SIDE_WORDS[side].map(|word| (side, word))).find_map(|(side, word)| {
            let part = ending.strip_prefix(word).or(ending.strip_suffix(word)).filter(|part| is_known(part))?;
            Some((Some(side), part.to_owned()))
        });
        if is_known(&ending) { Some((side, ending)) } else { glued.filter(|_| side.is_none()) }
    };
    endings.into_iter().find_map(parsed).filter(|_| !words.iter().any(|word| has(HANDLE_WORDS, word)))
}

/// Also returns a message for each role whose name two bones have.
pub(super) fn roles(bones: &Bones) -> (Roles, Vec<String>) {
    let parsed: Vec<_> = bones.usable().filter_map(|joint| Some((joint, parse(&bones.words[joint])?))).collect();
    let joints = &bones.rig.joints;
    // Of a limb in several pieces, such as `thigh.L` and `thigh.L.001`, the first has the shortest name.
    let all = |side: Option<usize>, words: &str| {
        let rank = |(joint, (its_side, word)): &(usize, (Option<usize>, String))| {
            let rank = words.split(' ').position(|known| known == word).filter(|_| *its_side == side)?;
            Some((rank, joints[*joint].name.len(), joints[*joint].skin_weight == 0.0, *joint))
        };
        let mut ranked: Vec<_> = parsed.iter().filter_map(rank).collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(.., joint)| joint).collect::<Vec<_>>()
    };
    let (mut roles, mut faults) = (Roles::default(), Vec::new());
    let sided = SIDED.iter().flat_map(|&(first, step, words)| [0, 1].map(|it| (first[it] + step, Some(it), words)));
    for (role, side, words) in MIDDLE.iter().map(|&(role, words)| (role, None, words)).chain(sided) {
        let found = all(side, words);
        roles[role] = found.first().copied();
        if let [first, second, ..] = found[..]
            && joints[first].name == joints[second].name
        {
            let name = excerpt(&joints[first].name);
            faults.push(format!("two bones are named `{name}`, so the wrong one may move; rename or delete one"));
        }
    }
    let spine = all(None, "spine");
    if roles[HEAD].is_none() && spine.len() >= WHOLE_SPINE {
        roles[HEAD] = spine.into_iter().max_by(|&a, &b| bones.places[a].y.total_cmp(&bones.places[b].y));
    }
    let carries_head = |hips: &usize| roles[HEAD].is_some_and(|head| bones.holds(*hips, head));
    roles[HIPS] = all(None, MIDDLE[0].1).into_iter().find(carries_head).or(roles[HIPS]);
    (roles, faults)
}

pub(super) fn fingers(bones: &Bones, hand: usize) -> [Vec<usize>; 5] {
    let is_finger = |joint: usize, names: &str| {
        let says = |list: &str| bones.words[joint].iter().any(|word| has(list, word));
        says(names) && !says(HANDLE_WORDS) && !says("metacarpal in") && bones.holds(hand, joint)
    };
    FINGER_WORDS.map(|names| bones.usable().filter(|&joint| is_finger(joint, names)).take(FINGER_JOINTS).collect())
}
