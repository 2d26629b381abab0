//! `aeolus export`: a game, its program and its credits, as one archive.

mod archive;
mod file_names;
mod macos;
mod program;
mod texts;
mod windows;

use crate::arguments::{Export, System};
use crate::{Failed, pack, shell, tell};
use aeolus_level::{About, Game, OutputKind, Outputs, Pack, Pixels, Problem, one_line};
use archive::Archive;
use program::Program;
use std::path::PathBuf;

const LINUX_ICON_PIXELS: u32 = 256;

/// What a system's own menus and folders show of a game.
struct Label {
    title: String,
    /// For its files: the title, as far as every system allows it.
    name: String,
    id: Option<String>,
    about: About,
    icon: Pixels,
}

impl Label {
    /// The title and the version.
    fn heading(&self) -> String {
        self.about.release.as_ref().map_or(self.title.clone(), |release| format!("{} {release}", self.title))
    }

    /// The numbers in its version, for the systems that take nothing else.
    fn version_numbers(&self) -> [u16; 3] {
        let runs = self.about.release.as_deref().unwrap_or("1").split(|letter: char| !letter.is_ascii_digit());
        let mut numbers = runs.filter(|run| !run.is_empty()).map(|run| run.parse().unwrap_or(u16::MAX));
        [(); 3].map(|()| numbers.next().unwrap_or(0))
    }

    fn icon_png(&self, side: u32) -> Vec<u8> {
        let (mut png, rgba) = (std::io::Cursor::new(Vec::new()), self.icon.in_square(side).rgba);
        image::write_buffer_with_format(&mut png, &rgba, side, side, image::ColorType::Rgba8, image::ImageFormat::Png)
            .expect("a square of pixels always encodes");
        png.into_inner()
    }
}

pub fn export(arguments: &Export) -> Result<(), Failed> {
    let (game, options, system) = (Game::open(&arguments.path)?, arguments.import.options(), arguments.system);
    let program = Program::find(system, arguments.player.as_deref())?;
    let identity = game.identity();
    let title = identity.title.unwrap_or_else(|| pack::name_of(&arguments.path).to_string_lossy().into_owned());
    let title = one_line(&title);
    let label =
        Label { name: file_names::for_game(&title), title, id: identity.id, about: game.about(), icon: game.icon()? };
    let out = arguments.out.clone().unwrap_or_else(|| usual_path(&label, system));
    let output = Outputs::new(&game, &options, [&arguments.path, &program.path]).claim(&out, OutputKind::Export)?;
    let packed = pack::build(&game, &options)?;
    program.warnings.iter().for_each(tell);

    tell(format_args!("Compressing it with {}...", shell::quote(&program.path)));
    let mut archive = Archive::new(&label.name);
    let written = texts::add(&mut archive, &label, system, &packed.notices)
        .and_then(|()| add_game(&mut archive, &label, system, &program, &packed.bytes))
        .and_then(|()| archive.finish());
    let bytes =
        written.map_err(|error| Problem::error(out.display().to_string(), format!("it cannot be made: {error}")))?;
    output.write(&bytes)?;
    tell(format_args!(
        "Exported {} for {} on {} as {}, of {:.1} MB.",
        label.heading(),
        system.name(),
        program.processor,
        shell::quote(&out),
        bytes.len() as f64 / 1e6
    ));
    Ok(())
}

fn usual_path(label: &Label, system: System) -> PathBuf {
    let release = label.about.release.as_deref().map(file_names::plain);
    let parts: Vec<&str> = [&*label.name].into_iter().chain(release.as_deref()).chain([system.folder()]).collect();
    format!("{}.zip", parts.join("-").replace(' ', "-")).into()
}

fn add_game(
    archive: &mut Archive,
    label: &Label,
    system: System,
    program: &Program,
    pack: &[u8],
) -> std::io::Result<()> {
    let (name, pack_name) = (&label.name, format!("{}.{}", label.name, Pack::EXTENSION));
    match system {
        System::Linux => {
            archive.add_program(name, &program.bytes)?;
            archive.add("icon.png", &label.icon_png(LINUX_ICON_PIXELS))?;
            archive.add(&pack_name, pack)
        }
        System::Windows => {
            archive.add_program(&format!("{name}.exe"), &windows::program_for(label, &program.bytes)?)?;
            archive.add(&pack_name, pack)
        }
        System::Macos => {
            let contents = format!("{name}.app/Contents");
            archive.add(&format!("{contents}/Info.plist"), &macos::property_list(label)?)?;
            archive.add_program(&format!("{contents}/MacOS/{name}"), &program.bytes)?;
            archive.add(&format!("{contents}/Resources/{}", macos::ICON_FILE), &macos::icons(label)?)?;
            archive.add(&format!("{contents}/Resources/{pack_name}"), pack)
        }
    }
}
