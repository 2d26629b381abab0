//! Hosting and joining from the menus, the lobby, and chat.

use crate::devices::{Devices, Menus, PlayerSettings, Purpose, Typing};
use crate::platform::Canvas;
use crate::playing::Playing;
use crate::schedule::Step;
use crate::tools::EditorState;
use aeolus_level::{Game, Kind, Level, LoadOptions, Problem};
use aeolus_net::{
    Ending, Hosting, Invitation, LONGEST_CHAT_CHARS, LONGEST_NAME_CHARS, MachineOptions, Online, Plan, Status, Version,
};
use aeolus_show::{Lobby, OnlineChoice, Page, Row};
use aeolus_sim::PlayerId;
use arboard::Clipboard;
use bevy::prelude::*;
use std::path::PathBuf;

/// What it takes to go online.
pub struct Network {
    pub game: Game,
    pub load: LoadOptions,
    /// What the command line asked for, until the first frames have been drawn.
    pub plan: Option<Plan>,
    /// In place of the one in the settings.
    pub nickname: Option<String>,
    pub replay_folder: Option<PathBuf>,
    /// On Linux, what has been copied lasts only as long as this does.
    pub clipboard: Option<Clipboard>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (obey, chat, follow).chain().in_set(Step::Online));
}

impl Network {
    fn open(&mut self, plan: &Plan, game: &mut Playing, settings: &PlayerSettings, now_s: f64) -> Result<(), Problem> {
        let mut own = MachineOptions::new(Version::of(&self.game, &self.load, &game.level()));
        own.name = self.nickname.clone().unwrap_or(settings.first().nickname.clone());
        own.players = game.views.len();
        own.is_ready = game.session.is_scripted() || game.session.ticks_left().is_some();
        own.replay_folder = self.replay_folder.clone();
        game.online = Some(plan.open(&mut game.session, own, now_s)?);
        Ok(())
    }

    fn clipboard(&mut self) -> Result<&mut Clipboard, String> {
        self.clipboard = self.clipboard.take().or_else(|| Clipboard::new().ok());
        self.clipboard.as_mut().ok_or_else(|| "The clipboard cannot be used here.".to_owned())
    }
}

fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn obey(
    (mut game, mut network): (NonSendMut<Playing>, NonSendMut<Network>),
    (mut menus, mut typing): (ResMut<Menus>, ResMut<Typing>),
    (settings, time): (Res<PlayerSettings>, Res<Time<Real>>),
    mut commands: Commands,
) {
    let now_s = time.elapsed_secs_f64();
    if let Some(plan) = network.plan.take_if(|_| !game.is_warming_up())
        && let Err(problem) = network.open(&plan, &mut game, &settings, now_s)
    {
        game.tell(&problem);
        commands.write_message(AppExit::Success);
    }
    for choice in std::mem::take(&mut menus.online_choices) {
        let Playing { online, session, .. } = &mut *game;
        let outcome = match (choice, online) {
            (OnlineChoice::Host, None) => {
                let plan = Plan::Host(Hosting::default());
                network.open(&plan, &mut game, &settings, now_s).map_err(|problem| sentence(&problem.message))
            }
            (OnlineChoice::Join, None) => {
                let copied = network.clipboard().map(|it| it.get_text().unwrap_or_default());
                let plan =
                    copied.and_then(|text| text.parse::<Invitation>().map(Plan::Join).map_err(|fix| sentence(&fix)));
                plan.and_then(|plan| {
                    network.open(&plan, &mut game, &settings, now_s).map_err(|it| sentence(&it.message))
                })
            }
            (OnlineChoice::Rename, _) => {
                typing.begin(Purpose::Nickname, settings.first().nickname.clone(), LONGEST_NAME_CHARS);
                Ok(())
            }
            (OnlineChoice::Chat, _) => {
                typing.begin(Purpose::Chat, String::new(), LONGEST_CHAT_CHARS);
                Ok(())
            }
            (OnlineChoice::Invite, Some(online)) => Err(copy_invitation(online, &mut network)),
            (OnlineChoice::Start(resumes), Some(online)) => online.start(session, resumes).inspect(|()| {
                let empty = session.saved_games().iter().position(Option::is_none);
                empty.filter(|_| !resumes).inspect(|&slot| session.choose_save_slot(slot));
            }),
            (OnlineChoice::Leave, Some(_)) => {
                game.leave_online();
                menus.menu.lobby = None;
                menus.menu.open(Page::Title, "");
                Ok(())
            }
            (choice, Some(online)) => {
                match choice {
                    OnlineChoice::Ready(is_ready) => online.set_ready(is_ready),
                    OnlineChoice::ChangeTeam => online.change_seat(),
                    OnlineChoice::Remove(seat) => online.remove(seat),
                    _ => {}
                }
                Ok(())
            }
            (_, None) => Ok(()),
        };
        menus.menu.note = outcome.err().unwrap_or_default();
    }
}

/// Returns what came of it.
fn copy_invitation(online: &Online, network: &mut Network) -> String {
    let Some(invitation) = online.invitation() else {
        return "The invitation is not ready yet; try again in a moment.".to_owned();
    };
    let copied =
        network.clipboard().and_then(|it| it.set_text(invitation).map_err(|error| sentence(&error.to_string())));
    copied.err().unwrap_or_else(|| "Copied. Send it only to those whom you want in the game.".to_owned())
}

fn chat(
    mut game: NonSendMut<Playing>,
    (mut typing, mut settings): (ResMut<Typing>, ResMut<PlayerSettings>),
    (keys, devices, menus): (Res<ButtonInput<KeyCode>>, Res<Devices>, Res<Menus>),
) {
    let wants_to_talk = keys.just_pressed(KeyCode::KeyT) && !typing.has_keys && !menus.menu.awaits_press();
    match (typing.finished.take(), &mut game.online) {
        (Some((Purpose::Chat, text)), Some(online)) => online.chat(&text),
        (Some((Purpose::Nickname, text)), _) => {
            let mut preferences = settings.first().clone();
            preferences.nickname = text.trim().to_owned();
            settings.change(PlayerId::FIRST, preferences, &mut game);
        }
        // It yields to an action that has its key.
        (None, Some(_)) if wants_to_talk && !devices.seat(devices.typist).bindings.has_key("T") => {
            typing.begin(Purpose::Chat, String::new(), LONGEST_CHAT_CHARS);
        }
        _ => {}
    }
}

fn follow(
    (mut game, canvas): (NonSendMut<Playing>, Res<Canvas>),
    (mut menus, mut editor): (ResMut<Menus>, ResMut<EditorState>),
    mut commands: Commands,
) {
    let (level, menu) = (game.level(), &mut menus.menu);
    menu.offers_online = level.multiplayer.most_players > 1;
    let Some(online) = &game.online else { return };
    // The free camera stops the game, and this one is not this machine's to stop.
    editor.is_inspecting = false;
    if let Status::Ended(ending) = online.status() {
        let is_unattended = canvas.is_offscreen || game.session.ticks_left().is_some() || online.is_scripted();
        match &ending {
            Ending::Failed(reason) if is_unattended => game.tell(&Problem::error("online", reason)),
            _ => game.say(format!("note: {ending}")),
        }
        if is_unattended {
            commands.write_message(AppExit::Success);
            return game.close_online();
        }
        game.leave_online();
        menu.lobby = None;
        return menu.open(Page::Title, &sentence(&ending.to_string()));
    }
    let lobby = lobby(online, &level);
    if menu.lobby.as_ref().map(|it| it.is_playing) != Some(lobby.is_playing) {
        if lobby.is_playing { menu.close() } else { menu.open(Page::Lobby, "") }
    }
    menu.lobby = Some(lobby);
}

fn lobby(online: &Online, level: &Level) -> Lobby {
    let (mut lobby, status, starts) = (Lobby::default(), online.status(), level.starts(Kind::Character));
    let team =
        |seat: usize| starts.get(seat).or(starts.first()).and_then(|&it| level.objects[it].properties.text("team"));
    let is_own = |seat: u8| online.seats().contains(&PlayerId(seat.into()));
    lobby.is_host = online.is_host();
    lobby.is_playing = status == Status::Playing;
    lobby.is_ready = online.members().iter().any(|it| is_own(it.seat) && it.is_ready);
    lobby.has_teams = (0..starts.len()).any(|seat| team(seat) != team(0));
    lobby.heading = match status {
        Status::Connecting => "Connecting".to_owned(),
        Status::CatchingUp(share) => format!("Catching up: {:.0}%", 100.0 * share),
        Status::Playing => "Players".to_owned(),
        _ => "Lobby".to_owned(),
    };
    for member in online.members().iter().filter(|_| !matches!(status, Status::CatchingUp(_))) {
        let readiness = (!lobby.is_playing).then_some(if member.is_ready { "ready" } else { "not ready" });
        let about: Vec<&str> =
            team(member.seat.into()).filter(|_| lobby.has_teams).into_iter().chain(readiness).collect();
        let mut row = Row::default();
        row.label = format!("{}  {}", member.seat + 1, member.name);
        row.values = vec![about.join(", "), member.delay_ms.map_or("host".to_owned(), |it| format!("{it} ms"))];
        lobby.members.push((PlayerId(member.seat.into()), lobby.is_host && !is_own(member.seat), row));
    }
    lobby
}
