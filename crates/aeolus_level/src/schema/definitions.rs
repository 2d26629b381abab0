//! Named sets of properties from XML: the built-in ones, and a game's own over them.

use crate::base::{Kind, Origin, Problem, Problems, Properties, Value, fold, suggest_fix};
use crate::files::{Document, Element, stem, xml};
use crate::schema;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

/// The name under which values for every level, and the controls, are kept.
pub(crate) const DEFAULT_NAME: &str = "default";

/// What a definition is of, by its tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Subject {
    Kind(Kind),
    Level,
    Controls,
    Theme,
    Action,
    Weapon,
    Item,
    /// Any other tag, which serves an object of any kind.
    Anything,
}

impl Subject {
    fn of_tag(tag: &str) -> Self {
        match tag {
            "level" | "environment" => Self::Level,
            "controls" => Self::Controls,
            "theme" => Self::Theme,
            "action" => Self::Action,
            "weapon" => Self::Weapon,
            "particlesystem" => Self::Kind(Kind::Particle),
            "scenery" => Self::Anything,
            _ => Kind::from_word(tag).map_or(Self::Anything, Self::Kind),
        }
    }

    /// Whether it matters only where an object has its name.
    fn is_of_objects(self) -> bool {
        matches!(self, Self::Kind(_) | Self::Anything) && !matches!(self, Self::Kind(Kind::Particle | Kind::Sound))
    }

    /// Whether a definition with no kind counts for it. A prop named `Laser` has nothing to do with the weapon.
    fn takes_any_kind(self) -> bool {
        !matches!(self, Self::Action | Self::Weapon | Self::Item | Self::Theme)
    }
}

#[derive(Clone, Debug)]
struct Definition {
    name: String,
    /// Lowest first. They are checked one by one, so that a bad value uncovers the one beneath.
    layers: Vec<Properties>,
    /// Those that have a say in it.
    files: Vec<Arc<str>>,
    origin: Origin,
    parts: Vec<PartDefinition>,
}

/// A `<part>` in a definition, or an `<attack>` in a weapon's.
#[derive(Clone, Debug)]
pub(crate) struct PartDefinition {
    /// With commas between, and `*` for any letters.
    pub names: String,
    pub properties: Properties,
    pub origin: Origin,
}

impl Definition {
    fn new(name: &str, origin: Origin) -> Self {
        Self { name: name.to_owned(), layers: Vec::new(), files: Vec::new(), origin, parts: Vec::new() }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Definitions {
    by_name: BTreeMap<(String, Subject), Definition>,
    /// The title and first level.
    pub game: Properties,
    /// The files that may be another program's.
    unclaimed: Vec<UnclaimedFile>,
}

/// A file beside a level in which no tag is ours. What is wrong with it matters only if the game has one of its names.
#[derive(Clone, Debug)]
struct UnclaimedFile {
    names: BTreeSet<String>,
    problems: Vec<Problem>,
}

impl Definitions {
    pub fn built_in() -> Self {
        static BUILT_IN: LazyLock<Definitions> = LazyLock::new(Definitions::read_built_in);
        BUILT_IN.clone()
    }

    fn read_built_in() -> Self {
        let mut definitions = Self::default();
        let files = [
            include_str!("../../defaults/definitions.xml"),
            include_str!("../../defaults/actions.xml"),
            include_str!("../../defaults/weapons.xml"),
            include_str!("../../defaults/melee.xml"),
            include_str!("../../defaults/particles.xml"),
            include_str!("../../defaults/sounds.xml"),
            include_str!("../../defaults/gameplay.xml"),
            include_str!("../../defaults/tutorials.xml"),
        ];
        for file in files {
            definitions.read(Origin::BUILT_IN_FILE, file.as_bytes(), &mut Problems::default());
        }
        let tables =
            [(Subject::Controls, schema::CONTROLS), (Subject::Theme, schema::THEME), (Subject::Level, schema::LEVEL)];
        for (subject, table) in tables {
            let layers = vec![schema::defaults(table)];
            let definition = Definition { layers, ..Definition::new(DEFAULT_NAME, Origin::built_in()) };
            definitions.by_name.insert((DEFAULT_NAME.to_owned(), subject), definition);
        }
        definitions
    }

    pub fn read(&mut self, file: &str, bytes: &[u8], problems: &mut Problems) {
        let elements = xml::parse(file, bytes, problems);
        self.add_file(file, elements, problems);
    }

    /// The same for a file beside a level, where people also keep files that have nothing to do with the game.
    pub fn read_neighbor(&mut self, file: &str, bytes: &[u8], problems: &mut Problems) {
        let Document { mut elements, warnings, error } = xml::read(file, bytes);
        elements.retain(|element| is_ours(element) || !element.has_namespace());
        let mut near_top = elements.iter().chain(elements.iter().flat_map(|element| &element.children));
        let names = near_top.clone().filter_map(Element::name).chain([stem(file)]).map(fold).collect();
        let has_our_tag = elements.iter().any(is_ours) || near_top.any(|it| is_ours(it) && it.name().is_some());

        let mut found = Problems::default();
        found.extend(warnings);
        match error {
            Some(error) => found.add(error),
            None => self.add_file(file, elements, &mut found),
        }
        match found.into_vec() {
            found if has_our_tag || found.is_empty() || fold(stem(file)) == "game" => problems.extend(found),
            found => self.unclaimed.push(UnclaimedFile { names, problems: found }),
        }
    }

    /// Notes a file beside a level that cannot be read.
    pub fn skip_neighbor(&mut self, problem: Problem) {
        self.unclaimed.push(UnclaimedFile { names: [fold(stem(&problem.file))].into(), problems: vec![problem] });
    }

    /// What is wrong with the neighbours that turn out to be the game's, since it has one of their folded names.
    pub fn problems_of_neighbors(&self, has_name: impl Fn(&BTreeSet<String>) -> bool) -> Vec<Problem> {
        let ours = self.unclaimed.iter().filter(|file| has_name(&file.names));
        ours.flat_map(|file| file.problems.clone()).collect()
    }

    fn add_file(&mut self, file: &str, elements: Vec<Element>, problems: &mut Problems) {
        if fold(stem(file)) == "game" && elements.iter().all(|element| element.tag != "game") {
            // A `game.xml` with no wrapper, or with one of another name.
            let is_wrapper = matches!(&elements[..], [only] if only.tag == "definitions");
            let children = if is_wrapper { elements[0].children.clone() } else { elements };
            return self.add_game(&Element::wrapping(children, file), problems);
        }
        self.add_all(elements, file, problems);
    }

    fn add_all(&mut self, elements: Vec<Element>, file: &str, problems: &mut Problems) {
        let mut loose = Vec::new();
        for element in elements {
            // Many other programs' files have `<item>`s too.
            let is_item = element.tag == "item"
                && ["label", "icon", "about", "heals", "extends"]
                    .iter()
                    .any(|it| element.properties().get(it).is_some());
            let subject = if is_item { Subject::Item } else { Subject::of_tag(&element.tag) };
            let is_sentence =
                element.tag == "text" || (element.has_text() && !is_ours(&element) && element.attributes.is_empty());
            let is_definition = |it: &Element| it.name().is_some() && (it.tag != "part" || element.tag != "scenery");
            let is_wrapper = element.tag == "definitions"
                || (subject == Subject::Anything && element.children.iter().any(is_definition));
            match element.name() {
                _ if element.tag == "game" => self.add_game(&element, problems),
                _ if matches!(subject, Subject::Controls | Subject::Theme) => {
                    self.add(subject, DEFAULT_NAME, &element, problems)
                }
                Some(name) => self.add(subject, name, &element, problems),
                None if element.tag == "player" => {
                    self.add(Subject::Kind(Kind::Character), "Player", &element, problems)
                }
                None if is_wrapper => self.add_all(element.children, file, problems),
                None if is_sentence || (element.children.is_empty() && element.attributes.is_empty()) => {
                    loose.push(element)
                }
                None => self.add(subject, stem(file), &element, problems),
            }
        }
        if !loose.is_empty() {
            self.add(Subject::Anything, stem(file), &Element::wrapping(loose, file), problems);
        }
    }

    /// In `<game>`, an element with no name tunes the player, the main camera or every level.
    fn add_game(&mut self, game: &Element, problems: &mut Problems) {
        let mut own = game.clone();
        own.children.clear();
        for child in &game.children {
            let is_plain = child.children.is_empty() && child.attributes.is_empty();
            match (&*child.tag, child.name()) {
                ("camera", None) => self.add(Subject::Kind(Kind::Camera), "MainCamera", child, problems),
                ("level" | "environment", None) if !is_plain => self.add(Subject::Level, DEFAULT_NAME, child, problems),
                ("tuning" | "actions" | "bindings", None) => self.add_game(child, problems),
                ("helicopter", None) => self.add(Subject::Kind(Kind::Helicopter), "Player", child, problems),
                ("weapons", None) => self.add_game(child, problems),
                ("player" | "controls" | "theme" | "definitions", _) | (_, Some(_)) => {
                    self.add_all(vec![child.clone()], &game.origin.file, problems)
                }
                _ => own.children.push(child.clone()),
            }
        }
        if let Some(id) = own.attribute("id").filter(|_| own.tag == "game") {
            self.game.set_from_text("id", id, Some(own.origin.clone()));
        }
        self.game.overlay(&own.properties());
    }

    fn add(&mut self, subject: Subject, name: &str, element: &Element, problems: &mut Problems) {
        let new = || Definition::new(name, element.origin.clone());
        let definition = self.by_name.entry((fold(name), subject)).or_insert_with(new);
        let part_tag = if subject == Subject::Weapon { "attack" } else { "part" };
        for (index, part) in element.children.iter().filter(|child| child.tag == part_tag).enumerate() {
            let (properties, origin) = (part.properties(), part.origin.clone());
            let numbered = || (subject == Subject::Weapon).then(|| format!("Attack{}", index + 1));
            let names = part.name().map(str::to_owned).or_else(numbered);
            definition.parts.extend(names.map(|names| PartDefinition { names, properties, origin }));
        }
        let mut properties = element.properties();
        if subject == Subject::Weapon {
            properties.remove(part_tag);
        }
        if element.tag == "tutorial"
            && let Some(steps) = read_steps(element, problems)
        {
            properties.remove("step");
            properties.set_from("steps", steps, Some(element.origin.clone()));
        }
        let own_layers = definition.layers.iter().skip(usize::from(definition.origin.is_built_in()));
        let keys = || properties.iter().map(|(key, _)| key).filter(|&key| key != "part");
        let earlier = own_layers.rev().find_map(|layer| keys().find_map(|key| Some((key, layer.origin(key)?))));
        if let Some((key, Origin { file, line })) = earlier {
            problems.add(element.warning(format!(
                "`{key}` of `{name}` is also set in {file} on line {line}, and this one wins; remove one of them"
            )));
        }
        if !element.origin.is_built_in() && (is_ours(element) || !properties.is_empty()) {
            definition.files.push(element.origin.file.clone());
        }
        definition.layers.push(properties);
    }

    fn find(&self, subject: Subject, name: &str) -> Option<&Definition> {
        let name = fold(name);
        let general = self.by_name.get(&(name.clone(), Subject::Anything)).filter(|_| subject.takes_any_kind());
        self.by_name.get(&(name, subject)).or(general)
    }

    /// What is built in of a definition, if anything.
    pub fn built_in_layer(&self, subject: Subject, name: &str) -> &[Properties] {
        self.find(subject, name).filter(|found| found.origin.is_built_in()).map_or(&[], |found| &found.layers[..1])
    }

    pub fn contains(&self, subject: Subject, name: &str) -> bool {
        self.find(subject, name).is_some()
    }

    pub fn names(&self, subject: Subject) -> impl Iterator<Item = &str> {
        self.origins(subject).map(|(name, _)| name)
    }

    /// Each name, with where it was first defined.
    pub fn origins(&self, subject: Subject) -> impl Iterator<Item = (&str, &Origin)> {
        let of_subject = self.by_name.iter().filter(move |((_, own), _)| *own == subject);
        of_subject.map(|(_, definition)| (&*definition.name, &definition.origin))
    }

    /// The names of the weapons and the actions, as a player sees them.
    pub fn shown_names(&self) -> impl Iterator<Item = (String, &Origin)> {
        let actions = self.origins(Subject::Action).map(|(name, origin)| (fold(name), origin));
        self.origins(Subject::Weapon).map(|(name, origin)| (name.to_owned(), origin)).chain(actions)
    }

    /// What every definition of an object says, also one that is only spawned in play.
    pub fn layers_of_objects(&self) -> impl Iterator<Item = &Properties> {
        self.by_name.iter().filter(|((_, subject), _)| subject.is_of_objects()).flat_map(|(_, it)| &it.layers)
    }

    /// The folded names of all that could be spawned, each with the game's files that define it.
    pub fn spawnable(&self) -> impl Iterator<Item = (&str, &[Arc<str>])> {
        let objects = self.by_name.iter().filter(|((_, subject), _)| subject.is_of_objects());
        objects.map(|((name, _), definition)| (&**name, &*definition.files))
    }

    /// The game's files that matter if it has objects or levels of these folded names.
    pub fn files_for(&self, names: &BTreeSet<String>) -> BTreeSet<&str> {
        let for_all =
            self.by_name.iter().filter(|((_, subject), _)| !subject.is_of_objects() && *subject != Subject::Level);
        let mut waiting: Vec<&Definition> = for_all.map(|(_, definition)| definition).collect();
        let named = |name: &str| {
            let from = (name.to_owned(), Subject::Kind(Kind::Mesh));
            self.by_name.range(from..=(name.to_owned(), Subject::Anything)).map(|(_, definition)| definition)
        };
        waiting.extend(names.iter().flat_map(|name| named(name)));
        let mut files: BTreeSet<&str> = self.game.iter().filter_map(|(name, _)| self.game.file_of(name)).collect();
        let mut bases = BTreeSet::new();
        while let Some(definition) = waiting.pop() {
            files.extend(definition.files.iter().map(|file| &**file));
            for base in definition.layers.iter().filter_map(|layer| layer.as_written("extends")) {
                let base = fold(&base.to_string());
                waiting.extend(named(&base).filter(|_| !bases.contains(&base)));
                bases.insert(base);
            }
        }
        files
    }

    /// Its own layers, and over those a file that is named for the object and has no kind of its own.
    pub fn layers(&self, subject: Subject, name: &str, problems: &mut Problems) -> Vec<Properties> {
        let mut layers = self.own_layers(subject, name, problems);
        if let Some(general) = self.by_name.get(&(fold(name), Subject::Anything))
            && subject.takes_any_kind()
            && self.find(subject, name).is_some_and(|own| !std::ptr::eq(own, general))
        {
            layers.extend(general.layers.iter().cloned());
            layers.iter_mut().for_each(|layer| layer.remove("extends"));
        }
        layers
    }

    /// In the order of its [`layers`](Self::layers).
    pub fn parts(&self, subject: Subject, name: &str) -> Vec<&PartDefinition> {
        let chain = self.chain(subject, name, &mut Problems::default());
        let is_other = |general: &&Definition| chain.first().is_some_and(|own| !std::ptr::eq(*own, *general));
        let general = self.find(Subject::Anything, name).filter(is_other);
        chain.iter().rev().copied().chain(general).flat_map(|definition| &definition.parts).collect()
    }

    /// The layers of a definition, lowest first, after those of the definitions that it extends.
    pub fn own_layers(&self, subject: Subject, name: &str, problems: &mut Problems) -> Vec<Properties> {
        let chain = self.chain(subject, name, problems);
        let mut layers: Vec<Properties> = chain.iter().rev().flat_map(|definition| definition.layers.clone()).collect();
        layers.iter_mut().for_each(|layer| layer.remove("extends"));
        layers
    }

    /// A definition, and then each that it extends.
    fn chain(&self, subject: Subject, name: &str, problems: &mut Problems) -> Vec<&Definition> {
        let mut chain: Vec<&Definition> = self.find(subject, name).into_iter().collect();
        while let Some(last) = chain.last()
            && let Some(layer) = last.layers.iter().rev().find(|layer| layer.get("extends").is_some())
            && let (Some(base), Some(origin)) =
                (layer.as_written("extends").map(ToString::to_string), layer.origin("extends"))
        {
            let message = match self.find(subject, &base) {
                Some(found) if chain.iter().any(|known| std::ptr::eq(*known, found)) => {
                    format!("`{}` extends `{base}`, which leads back to it; remove one `Extends`", last.name)
                }
                Some(found) => {
                    chain.push(found);
                    continue;
                }
                None => {
                    let known = self.names(subject).chain(self.names(Subject::Anything));
                    let fix = suggest_fix(&base, known, "define it, or remove `Extends`");
                    format!("`{}` extends `{base}`, which is not defined; {fix}", last.name)
                }
            };
            problems.add(Problem::error(&*origin.file, message).on_line(origin.line));
            break;
        }
        chain
    }
}

/// Whether its tag is one that the manual gives a meaning.
fn is_ours(element: &Element) -> bool {
    Subject::of_tag(&element.tag) != Subject::Anything
        || matches!(&*element.tag, "definitions" | "game" | "player" | "scenery")
}

/// The `<step>`s of a tutorial, if it has any.
fn read_steps(tutorial: &Element, problems: &mut Problems) -> Option<Value> {
    let mut steps = Vec::new();
    for element in tutorial.children.iter().filter(|child| child.tag == "step") {
        // A child is one of the step's settings, or else a part of its sentence.
        let (mut settings, mut sentence) = (element.clone(), element.clone());
        let is_setting = |child: &Element| schema::find(&[schema::STEP], &child.tag).is_some();
        let has_sentence = element.attribute("text").is_none() && element.children.iter().all(|it| it.tag != "text");
        settings.children.retain(|child| is_setting(child) || !has_sentence);
        sentence.children.retain(|child| !is_setting(child) && has_sentence);
        let mut written = settings.properties();
        let words = sentence.inner_text().split_whitespace().collect::<Vec<_>>().join(" ");
        if !words.is_empty() {
            written.set("text", Value::Text(words));
        }
        let mut step = schema::check_strictly(&written, schema::STEP, &element.origin.file, problems);
        let (Some(deed), Some(_)) = (step.text("do"), step.text("text")) else {
            let message = "the step is left out; write it like `<step do=\"jump\">Jump.</step>`";
            problems.add(element.warning(message));
            continue;
        };
        step.set("do", Value::Text(fold(deed).replace([' ', '-'], "_")));
        step.set("line", Value::Number(element.origin.line.into()));
        steps.push(Value::Table(step.iter().map(|(name, value)| (name.to_owned(), value.clone())).collect()));
    }
    tutorial.children.iter().any(|child| child.tag == "step").then_some(Value::List(steps))
}
