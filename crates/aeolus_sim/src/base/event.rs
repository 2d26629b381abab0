use aeolus_level::{Problem, Translation};

/// Something that happened during a tick.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A character jumped.
    Jump {
        /// Its name.
        body: String,
    },
    /// A character landed from a jump or a fall, or a helicopter touched down.
    Land {
        /// Its name.
        body: String,
        /// How fast it was falling, in m/s.
        speed: f32,
    },
    /// A character took cover.
    Cover {
        /// Its name.
        body: String,
    },
    /// A character began to vault.
    Vault {
        /// Its name.
        body: String,
    },
    /// A character began a move on a ledge or a ladder.
    Climb {
        /// Its name.
        body: String,
        /// `mantle`, `hang`, `leap`, `lower`, `ladder` or `slide`.
        #[serde(rename = "move")]
        action: &'static str,
    },
    /// Something fell into water.
    Splash {
        /// Its name.
        body: String,
        /// Where, on the surface.
        position: [f32; 3],
        /// How fast it was falling, in m/s.
        speed: f32,
    },
    /// The player boarded a helicopter.
    Board {
        /// Its name.
        body: String,
    },
    /// The player left a helicopter.
    Alight {
        /// Its name.
        body: String,
    },
    /// A helicopter left the ground.
    TakeOff {
        /// Its name.
        body: String,
    },
    /// A helicopter hit something hard enough to be damaged.
    Crash {
        /// Its name.
        body: String,
        /// The speed that the blow took, in m/s.
        speed: f32,
    },
    /// Something took up another weapon.
    Switch {
        /// Its name.
        body: String,
        /// The weapon's name.
        weapon: String,
    },
    /// Something fired. A laser does so `rate` times a second while it is on.
    Fire {
        /// Its name.
        body: String,
        /// The weapon's name.
        weapon: String,
        /// Where.
        position: [f32; 3],
        /// Which way.
        direction: [f32; 3],
    },
    /// A character's attack became able to hit.
    Swing {
        /// Its name.
        body: String,
        /// The weapon's name.
        weapon: String,
        /// The attack's name.
        attack: String,
    },
    /// A character blocked a blow.
    Block {
        /// Its name.
        body: String,
        /// Whose blow it was.
        attacker: String,
    },
    /// A character parried a blow.
    Parry {
        /// Its name.
        body: String,
        /// Whose blow it was.
        attacker: String,
    },
    /// A character began to dodge.
    Dodge {
        /// Its name.
        body: String,
    },
    /// A character was staggered or knocked down.
    Stagger {
        /// Its name.
        body: String,
    },
    /// A shot or a blow struck something.
    Impact {
        /// What it struck.
        body: Option<String>,
        /// The weapon's name.
        weapon: String,
        /// Where.
        position: [f32; 3],
        /// Out of the surface.
        normal: [f32; 3],
    },
    /// A blast went off.
    Explosion {
        /// The weapon's name.
        weapon: String,
        /// Where.
        position: [f32; 3],
        /// How far it reaches, in metres.
        radius: f32,
    },
    /// Something lost health.
    Damage {
        /// Its name.
        body: String,
        /// How much it was dealt.
        amount: f32,
        /// What it has left.
        health: f32,
        /// Who did it, if anyone.
        attacker: Option<String>,
    },
    /// Something lost the last of its health.
    Death {
        /// Its name.
        body: String,
        /// Who did it, if anyone.
        attacker: Option<String>,
    },
    /// A character fell out of the level.
    Fall {
        /// Its name.
        body: String,
    },
    /// Something that moves left a character no room.
    Crush {
        /// Its name.
        body: String,
    },
    /// A player came into the game.
    Join {
        /// Their character's name.
        body: String,
        /// Their number, from 1.
        player: usize,
    },
    /// A player went out of it.
    Quit {
        /// Their character's name.
        body: String,
        /// Their number, from 1.
        player: usize,
    },
    /// A player was struck from behind by one of whom they were unaware.
    Takedown {
        /// Their name.
        body: String,
        /// The other's.
        attacker: String,
    },
    /// The first player died or fell out of the level, and is back.
    Respawn,
    /// Another player did.
    Rejoin {
        /// Their number, from 1.
        player: usize,
    },
    /// A body entered a trigger.
    Enter {
        /// The trigger's name.
        trigger: String,
        /// The body's name.
        body: String,
    },
    /// A body left a trigger, or one of the two was destroyed.
    Leave {
        /// The trigger's name.
        trigger: String,
        /// The body's name.
        body: String,
    },
    /// A script printed.
    Log {
        /// What.
        text: String,
    },
    /// A file has an error, or a script has stopped on one.
    Error {
        /// Which file.
        file: String,
        /// Which line.
        line: Option<u32>,
        /// What is wrong.
        text: String,
    },
    /// A script named a sound, a clip or the like that is not there, and went on.
    Warning {
        /// Which file.
        file: String,
        /// Which line.
        line: Option<u32>,
        /// What is wrong.
        text: String,
    },
    /// A script started or stopped a particle system.
    Particles(Emission),
    /// A script started or stopped a sound.
    Sound(Emission),
    /// A script changed the music.
    Music {
        /// The sound's name, or none for silence.
        name: Option<String>,
    },
    /// A script had a line spoken.
    Say {
        /// Its subtitle.
        text: String,
        /// The name of its sound.
        sound: Option<String>,
        /// Whether it gets a subtitle.
        is_shown: bool,
    },
    /// A line of a conversation began.
    Line {
        /// Who says it, or nothing for a narrator.
        speaker: String,
        /// Its `#line:` tag, or else its node's title and its number there.
        id: String,
        /// Its words.
        text: String,
        /// The number of the player whose conversation it is.
        player: usize,
    },
    /// A conversation offered a choice.
    Choice {
        /// The words of each.
        options: Vec<String>,
        /// The number of the player who is to choose.
        player: usize,
    },
    /// The player used something.
    Use {
        /// Its name.
        body: String,
    },
    /// The game was saved, to come back to after a death.
    Checkpoint,
    /// Everything went back to how it was at the last checkpoint, or at the start.
    Restore,
    /// A script changed an object's colour.
    Color {
        /// Its name.
        body: String,
        /// Red, green and blue, from 0 to 1.
        color: [f32; 3],
    },
    /// Another level began, or the player started one again.
    Level {
        /// Its name.
        name: String,
    },
    /// Saved files took effect.
    Reload,
    /// The game was won.
    Won,
    /// The game was lost.
    Lost,
}

/// A particle system or a sound that a script asked for.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Emission {
    /// As the script wrote it.
    pub name: String,
    /// What it is to do.
    pub phase: Phase,
    /// The name of the object that it follows.
    pub body: Option<String>,
    /// Where it starts. A sound with none is heard everywhere.
    pub position: Option<[f32; 3]>,
    /// Of its size, or of its volume.
    pub scale: f32,
}

/// What an [`Emission`] is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// Play once.
    Play,
    /// Go on until it is stopped.
    Loop,
    /// End a loop of the same name and place.
    Stop,
}

impl Event {
    pub(crate) fn error(problem: &Problem) -> Self {
        Self::Error { file: problem.file.clone(), line: problem.line, text: problem.message.clone() }
    }

    /// With the words that a player sees in another language.
    pub(crate) fn translated(mut self, translation: &Translation) -> Self {
        match &mut self {
            Self::Line { text, .. } | Self::Say { text, .. } => *text = translation.text(text),
            Self::Choice { options, .. } => options.iter_mut().for_each(|it| *it = translation.text(it)),
            _ => {}
        }
        self
    }

    /// The line that a terminal should show for it, if any. Control characters are escaped.
    pub fn message(&self) -> Option<String> {
        let printable = |c: char| if c.is_control() && !matches!(c, '\n' | '\t') { '?' } else { c };
        match self {
            Self::Log { text } => Some(text.chars().map(printable).collect()),
            Self::Error { file, line, text } => Some(Problem::error(file, text).on_line(*line).to_string()),
            Self::Warning { file, line, text } => Some(Problem::warning(file, text).on_line(*line).to_string()),
            Self::Reload => Some("Reloaded.".to_owned()),
            Self::Won => Some("The game was won.".to_owned()),
            Self::Lost => Some("The game was lost.".to_owned()),
            _ => None,
        }
    }
}
