//! The pages of an online game.

use super::pages::Item;
use super::{Choice, Menu, Page, Row};
use aeolus_sim::{PlayerId, Restart};

/// What the menus show of an online game.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lobby {
    /// Whether this machine is the host.
    pub is_host: bool,
    /// Whether it is in the game, and not waiting for that.
    pub is_playing: bool,
    /// Whether its players want to start.
    pub is_ready: bool,
    /// Whether another seat may be on another team.
    pub has_teams: bool,
    /// Over the page.
    pub heading: String,
    /// Everyone, with whether this machine may remove them.
    pub members: Vec<(PlayerId, bool, Row)>,
}

/// What is asked of an online game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnlineChoice {
    /// To host one.
    Host,
    /// To join the one whose invitation has been copied.
    Join,
    /// To type a nickname.
    Rename,
    /// To type a line of chat.
    Chat,
    /// To copy the invitation.
    Invite,
    /// To start it, or with `true` to go on from the saved game.
    Start(bool),
    /// To be ready, or not.
    Ready(bool),
    /// To take the next free seat.
    ChangeTeam,
    /// To take this player out.
    Remove(PlayerId),
    /// To leave it.
    Leave,
}

fn ask(label: &str, choice: OnlineChoice) -> Item {
    Item::Ask(Row { label: label.to_owned(), ..Row::default() }, Some(choice))
}

pub fn first_page(nickname: &str) -> Vec<Item> {
    let name = if nickname.is_empty() { "Choose a name".to_owned() } else { format!("Name: {nickname}") };
    let join = ask("Paste an invitation, and join", OnlineChoice::Join);
    vec![ask("Host a game", OnlineChoice::Host), join, ask(&name, OnlineChoice::Rename), Item::Leave("Back")]
}

/// `None` for a page that is as it is offline.
pub fn items(page: Page, lobby: &Lobby, menu: &Menu) -> Option<Vec<Item>> {
    let (is_host, is_gathering) = (lobby.is_host, !lobby.is_playing && !lobby.members.is_empty());
    let leave = || ask(if is_host { "End the game for everyone" } else { "Leave the game" }, OnlineChoice::Leave);
    let restart = |label, from| is_host.then_some(Item::End(label, Choice::Restart(from)));
    let items = match page {
        Page::Lobby => {
            let ready = if lobby.is_ready { "Not ready after all" } else { "Ready" };
            let member = |(seat, is_removable, row): &(PlayerId, bool, Row)| {
                Some(Item::Ask(row.clone(), is_removable.then_some(OnlineChoice::Remove(*seat))))
            };
            let first = [
                is_host.then(|| ask("Copy the invitation", OnlineChoice::Invite)),
                (is_host && is_gathering && menu.can_continue).then(|| ask("Continue", OnlineChoice::Start(true))),
                (is_host && is_gathering).then(|| ask("Start", OnlineChoice::Start(false))),
                (!is_host && is_gathering).then(|| ask(ready, OnlineChoice::Ready(!lobby.is_ready))),
                (!is_host && is_gathering && lobby.has_teams).then(|| ask("Change team", OnlineChoice::ChangeTeam)),
                (!lobby.members.is_empty()).then(|| ask("Say something", OnlineChoice::Chat)),
            ];
            let last = if lobby.is_playing { Item::Leave("Back") } else { leave() };
            first.into_iter().chain(lobby.members.iter().map(member)).chain([Some(last)]).collect()
        }
        Page::Pause => vec![
            Some(Item::Leave("Back to the game")),
            Some(Item::Open("Players", Page::Lobby)),
            Some(Item::Open("Settings", Page::Settings)),
            menu.journal.entrance(),
            restart("Restart level", Restart::Level),
            Some(leave()),
        ],
        Page::Won => {
            vec![restart("Play again", Restart::Game), Some(Item::Open("Players", Page::Lobby)), Some(leave())]
        }
        Page::Lost => {
            vec![restart("Try again", Restart::Checkpoint), Some(Item::Open("Players", Page::Lobby)), Some(leave())]
        }
        _ => return None,
    };
    Some(items.into_iter().flatten().collect())
}
