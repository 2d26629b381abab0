//! Checks that each conversation leads somewhere, and finds what it sets off.

use super::wires;
use crate::base::{Problem, Problems, excerpt, fold, suggest_fix};
use crate::model::{Level, Node, Reference};
use std::collections::{BTreeMap, BTreeSet};

/// By folded title, each with its file.
type Nodes<'a> = BTreeMap<String, (&'a str, &'a Node)>;

fn missing_node(name: &str, nodes: &Nodes) -> Option<String> {
    let fix = || format!("add one with `title: {}` to a .yarn file under `resources`", excerpt(name));
    let fix = || suggest_fix(name, nodes.values().map(|it| &*it.1.title), &fix());
    (!nodes.contains_key(&fold(name))).then(|| format!("there is no node `{}`; {}", excerpt(name), fix()))
}

fn names(node: &Node, wanted: Reference) -> impl Iterator<Item = &str> {
    node.references.iter().filter(move |it| it.0 == wanted).map(|it| &*it.1)
}

/// The folded titles of all that a conversation can come to from these.
fn reached_from(mut waiting: Vec<String>, nodes: &Nodes) -> BTreeSet<String> {
    let mut reached = BTreeSet::new();
    while let Some(title) = waiting.pop() {
        if let Some((_, node)) = nodes.get(&title).filter(|_| reached.insert(title.clone())) {
            waiting.extend(names(node, Reference::Jump).map(fold));
        }
    }
    reached
}

/// Those from which some way leads to an end. A jump to nowhere has a warning of its own.
fn with_an_end(nodes: &Nodes) -> BTreeSet<String> {
    let (mut sources, mut waiting, mut found) = (BTreeMap::<_, Vec<_>>::new(), Vec::new(), BTreeSet::new());
    for (title, (_, node)) in nodes {
        let targets = || names(node, Reference::Jump).map(fold);
        targets().for_each(|target| sources.entry(target).or_default().push(title.clone()));
        waiting.extend((node.can_end || targets().any(|it| !nodes.contains_key(&it))).then(|| title.clone()));
    }
    while let Some(title) = waiting.pop() {
        waiting.extend(sources.remove(&title).into_iter().flatten());
        found.insert(title);
    }
    found
}

/// Returns the names that the level's conversations and the game's items are wired to. `can_spawn` says whether a name is a
/// resource or a definition.
pub(super) fn check(level: &Level, mut can_spawn: impl FnMut(&str) -> bool, problems: &mut Problems) -> Vec<String> {
    let (yarns, mut nodes): (Vec<_>, _) = (level.yarns().collect(), Nodes::new());
    for (file, yarn) in &yarns {
        // Errors are told of with those of the other scripts, and what follows from one is no news.
        let is_broken = yarn.problems.iter().any(Problem::is_error);
        problems.extend(yarn.problems.iter().filter(|_| !is_broken).cloned());
        for node in &yarn.nodes {
            let &mut (first_file, first) = nodes.entry(fold(&node.title)).or_insert((*file, node));
            let fault = || format!("{first_file} has a node of this title on line {}; rename one of them", first.line);
            problems.extend((!std::ptr::eq(first, node)).then(|| Problem::warning(*file, fault()).on_line(node.line)));
        }
    }
    let is_in_a_script = |word: &str| {
        level.scripts.iter().any(|it| !it.is_built_in() && !it.is_conversation() && it.text.contains(word))
    };
    let mut starts = Vec::new();
    for (object, name) in level.objects.iter().filter_map(|it| Some((it, it.properties.text("talk")?))) {
        problems.extend(missing_node(name, &nodes).map(|fault| object.warning_on("talk", fault)));
        starts.push(fold(name));
    }
    let own = reached_from(starts, &nodes);
    let scripted = nodes.iter().filter(|(_, (_, node))| is_in_a_script(&format!("\"{}\"", node.title)));
    let playable = reached_from(own.iter().chain(scripted.map(|it| it.0)).cloned().collect(), &nodes);
    let ending = with_an_end(&nodes);
    let written: BTreeSet<&str> = nodes.values().flat_map(|it| names(it.1, Reference::Write)).collect();
    for (title, &(file, node)) in &nodes {
        let fault = format!(
            "the node `{}` is a dead end: every way from it goes round for ever; add a way out, such as `-> Goodbye.`",
            excerpt(&node.title)
        );
        problems.extend((!ending.contains(title)).then(|| Problem::warning(file, fault).on_line(node.line)));
        for (reference, name, line) in &node.references {
            let is_item = || {
                level.item(name).is_some()
                    || level.weapon(name).is_ok()
                    || level.objects.iter().any(|it| it.answers_to(name))
            };
            let fault = match reference {
                Reference::Jump | Reference::Visit => missing_node(name, &nodes),
                Reference::Wire if own.contains(title) => wires::missing(level, "activate", name),
                Reference::Object if own.contains(title) => wires::missing(level, "send", name),
                Reference::Item if own.contains(title) && !is_item() && !can_spawn(name) => {
                    let fix = format!("define `<item Name=\"{0}\" label=\"{0}\"/>` in an XML file", excerpt(name));
                    Some(format!(
                        "there is no item `{}`; {}",
                        excerpt(name),
                        suggest_fix(name, level.items.iter().map(|it| &*it.name), &fix)
                    ))
                }
                Reference::Read if !written.contains(&**name) && !is_in_a_script(name) => {
                    let fix = suggest_fix(name, written.iter().copied(), "`<<set>>` or `<<declare>>` it");
                    Some(format!("nothing sets `${}`; {fix}", excerpt(name)))
                }
                _ => None,
            };
            problems.extend(fault.map(|fault| Problem::warning(file, fault).on_line(*line)));
        }
    }
    let of_items = level.items.iter().flat_map(|item| item.settings.names("opens"));
    playable
        .iter()
        .flat_map(|title| names(nodes[title].1, Reference::Wire))
        .chain(of_items)
        .map(str::to_owned)
        .collect()
}
