use aeolus_level::{Game, LoadOptions, MemorySource};

fn main() {
    let floor = "o Floor\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";
    let game = Game::from_source(MemorySource::from_iter([("room.obj", floor)]));
    let mut session = aeolus_sim::SessionOptions::default();
    let mut window = aeolus_window::WindowOptions::default();
    // Without these three lines it opens a window, and plays until that is closed.
    session.seconds = Some(0.1);
    window.offscreen = true;
    window.size = Some([160, 90]);
    aeolus_window::play(game, LoadOptions::default(), session, &window, |line| eprintln!("{line}")).unwrap();
}
