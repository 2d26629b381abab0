//! The sounds and models that every game has.

use super::stem;

/// The folder that they seem to be in.
pub(crate) const FOLDER: &str = "(built in)/";

macro_rules! embed {
    ($folder:literal, $extension:literal: $($stem:ident)*) => {
        &[$((
            concat!(stringify!($stem), $extension),
            include_bytes!(concat!("../../defaults/", $folder, "/", stringify!($stem), $extension)),
        )),*]
    };
}

static SOUNDS: &[(&str, &[u8])] = embed!("sounds", ".ogg":
    alarm cover crash death door explosion_1 explosion_2 fire flare footstep_1 footstep_2 footstep_3 footstep_4 gun_1
    gun_2 gun_3 hit hum hurt impact_1 impact_2 impact_3 jump kill land laser lose menu_back menu_move menu_select
    missile music pickup rocket rotor switch thrust vault water win wind
);

pub(crate) static MODELS: &[(&str, &[u8])] = embed!("models", ".glb": Gun Helicopter Hero Laser Launcher Rocket);

static PIECES: &[(&str, &[u8])] = embed!("pieces", ".glb": Ammo Barrel Battery Door Gem Health Key Lift Switch Turret);

static VOICE: &[(&str, &[u8])] = embed!("voice", ".ogg":
    aim_to_look_over_it aim_until_the_circle_turns_red_then_fire crouch_to_move_quietly
    find_level_ground_and_keep_sinking fire fly_forward get_close_to_a_wall_until_you_see_the_mark
    get_into_the_helicopter hold_the_button_down jump keep_going_for_a_few_steps keep_going_let_go_to_stop
    keep_moving_while_you_press_it keep_turning move_along_the_wall move_around now_hit_a_target now_look_around_you
    now_sink_and_land press_the_button_on_the_screen raise_your_weapon sprint_to_go_faster switch_to_another_weapon
    take_cover_behind_a_low_wall take_cover_behind_a_low_wall_first take_cover_then_hold_the_button_down
    take_cover_then_move_left_or_right take_off_and_climb_let_go_to_hover turn_around
    turn_the_camera_a_little_further vault_over_the_wall walk_right_up_to_it you_can_fire_while_you_fly
);

/// The path of each sound's file.
pub(crate) fn sound_files() -> impl Iterator<Item = String> {
    let sounds = SOUNDS.iter().map(|(name, _)| format!("{FOLDER}{name}"));
    sounds.chain(VOICE.iter().map(|(name, _)| format!("{FOLDER}say_{name}")))
}

pub(crate) fn piece_file(model: &str) -> Option<String> {
    let (name, _) = PIECES.iter().find(|(name, _)| stem(name).eq_ignore_ascii_case(model))?;
    Some(format!("{FOLDER}{name}"))
}

/// A sound's or a piece's file.
pub(crate) fn read(path: &str) -> Option<&'static [u8]> {
    let name = path.strip_prefix(FOLDER)?;
    let (name, files) = name.strip_prefix("say_").map_or((name, [SOUNDS, PIECES]), |line| (line, [VOICE, &[]]));
    files.into_iter().flatten().find(|file| file.0 == name).map(|file| file.1)
}

pub(crate) fn model_names() -> impl Iterator<Item = &'static str> {
    MODELS.iter().map(|model| stem(model.0))
}
