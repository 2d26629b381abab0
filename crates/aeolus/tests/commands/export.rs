//! `aeolus export`, with small stand-ins for the programs. The window's tests export the real one.

use crate::*;
use object::Object;
use std::collections::BTreeMap;
use std::io::Read;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The headers of an empty 64-bit program for that system.
fn headers(system: &str) -> Vec<u8> {
    let fields: &[(usize, &[u8])] = match system {
        "linux" => &[(0, b"\x7fELF\x02\x01\x01"), (16, &[2, 0, 62, 0, 1]), (52, &[64])],
        "macos" => &[(0, &[0xcf, 0xfa, 0xed, 0xfe, 12, 0, 0, 1]), (12, &[2])],
        _ => &[
            (0, b"MZ"),
            (60, &[64]),
            (64, b"PE\0\0\x64\x86\x01"),
            (84, &[240, 0, 0x22, 0, 0x0b, 0x02]),
            (120, &[0, 0x10, 0, 0, 0, 2]),
            (144, &[0, 0x20, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 3]),
            (196, &[16]),
            (328, b".text\0\0\0\0\x02\0\0\0\x10\0\0\0\x02\0\0\0\x02"),
        ],
    };
    let mut bytes = vec![0; 1024];
    fields.iter().for_each(|&(at, field)| bytes[at..at + field.len()].copy_from_slice(field));
    bytes
}

fn program(system: &str, stamp: &str) -> Vec<u8> {
    let (mut bytes, stamp) = (headers(system), format!("Aeolus program|{stamp}|"));
    bytes[600..600 + stamp.len()].copy_from_slice(stamp.as_bytes());
    bytes
}

fn studio(settings: &str) -> tempfile::TempDir {
    let (folder, stamp) = (tempfile::tempdir().unwrap(), format!("{VERSION}|2|window"));
    write_files(folder.path(), ["linux", "windows", "macos"].map(|system| (system, program(system, &stamp))));
    let files = [
        ("game/levels/a.gltf", &*Scene::yard().gltf()),
        ("game/game.xml", &format!("<game><id>studio.trial</id>{settings}</game>")),
        ("game/credits.txt", "\u{feff}Trees by the nursery\r\n"),
        ("game/resources/diary.txt", "SECRET"),
    ];
    write_files(folder.path(), files);
    image::RgbImage::from_pixel(60, 30, image::Rgb([255, 0, 0])).save(folder.path().join("game/icon.png")).unwrap();
    folder
}

/// Each file, with whether it can be run.
fn unzip(path: &Path) -> BTreeMap<String, (Vec<u8>, bool)> {
    let mut archive = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    let count = archive.len();
    let read = |index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (String::from_utf8(file.name_raw().to_vec()).unwrap(), (bytes, file.unix_mode().unwrap() & 0o111 != 0))
    };
    (0..count).map(read).collect()
}

fn export(folder: &Path, system: &str) -> BTreeMap<String, (Vec<u8>, bool)> {
    let (status, _, told) = aeolus(folder, &format!("export game --for {system} --player {system} -o out/game.zip"));
    assert!(status == 0 && !told.contains("warning"), "{told}");
    unzip(&folder.join("out/game.zip"))
}

/// A wide red picture, fitted into a square.
fn is_the_icon(png: &[u8]) -> bool {
    let icon = image::load_from_memory(png).unwrap().into_rgba8();
    let middle = icon.width() / 2;
    icon.height() == icon.width() && icon[(middle, middle)].0 == [255, 0, 0, 255] && icon[(middle, 0)].0[3] == 0
}

const TRIAL: &str = "<title>Île: A &amp; B</title><release>1.10</release><author>The studio</author>";

#[test]
fn an_archive_holds_the_program_a_pack_that_plays_the_credits_and_the_licences() {
    let folder = studio(TRIAL);
    let files = export(folder.path(), "linux");
    let listed: Vec<(&str, bool)> =
        files.iter().map(|(path, it)| (path.strip_prefix("Île A & B/").unwrap(), it.1)).collect();
    let names = ["CREDITS.txt", "LICENSES.txt", "README.txt", "icon.png", "Île A & B", "Île A & B.aeolus"];
    assert_eq!(listed, names.map(|name| (name, name == "Île A & B")));
    let file = |name: &str| &files[&format!("Île A & B/{name}")].0;
    let has = |name: &str, words: &[&str]| words.iter().all(|it| String::from_utf8_lossy(file(name)).contains(it));
    assert!(has("CREDITS.txt", &["Île: A & B 1.10\nBy The studio", "\nTrees by the nursery\n"]));
    assert!(has("LICENSES.txt", &["Roblox", "rapier3d", "DejaVu", "Piper", "Mozilla Public License", "mingw-w64"]));
    assert!(is_the_icon(file("icon.png")) && !names.iter().any(|name| has(name, &["SECRET"])));
    write_files(folder.path(), [("shipped.aeolus", file("Île A & B.aeolus"))]);
    assert_eq!(aeolus(folder.path(), "run shipped.aeolus --seconds 1").0, 0);

    let (status, ..) = aeolus(folder.path(), "export shipped.aeolus --for Linux --player linux");
    assert!(status == 0 && unzip(&folder.path().join("Île-A-&-B-1.10-linux.zip")) == files, "its pack gives the same");
}

#[test]
fn a_program_for_windows_has_no_console_and_has_the_games_icon_name_and_version() {
    let files = export(studio(TRIAL).path(), "windows");
    let bytes = &files["Île A & B/Île A & B.exe"].0;
    let image = editpe::Image::parse(&**bytes).unwrap();
    let resources = image.resource_directory().unwrap();
    let version = resources.get_version_info().unwrap().unwrap();
    let texts = ["ProductName", "ProductVersion", "CompanyName"].map(|name| &*version.strings[0].strings[name]);
    assert_eq!((texts, { version.info.file_version.major }), (["Île: A & B", "1.10", "The studio"], 0x1_000a));
    assert!(image.subsystem() == 2 && is_the_icon(resources.get_main_icon().unwrap().unwrap()));
    assert!(object::File::parse(&**bytes).unwrap().section_by_name(".text").is_some());
}

#[test]
fn a_game_for_macos_is_an_app_with_its_program_untouched() {
    let folder = studio(TRIAL);
    let files = export(folder.path(), "macos");
    let file = |name: &str| &files[&format!("Île A & B/Île A & B.app/Contents/{name}")];
    let info = plist::Value::from_reader_xml(&*file("Info.plist").0).unwrap().into_dictionary().unwrap();
    let text = |name: &str| info[&format!("CFBundle{name}")].as_string().unwrap();
    assert_eq!(["Name", "Identifier", "ShortVersionString"].map(text), ["Île: A & B", "studio.trial", "1.10.0"]);
    assert!(
        *file(&format!("MacOS/{}", text("Executable"))) == (std::fs::read(folder.path().join("macos")).unwrap(), true)
    );
    let icons = icns::IconFamily::read(&*file(&format!("Resources/{}", text("IconFile"))).0).unwrap();
    assert!(icons.elements.len() > 1 && icons.elements.iter().all(|icon| is_the_icon(&icon.data)));
    assert!(file("Resources/Île A & B.aeolus").0.starts_with(b"AEOLUS-PACK"));
}

#[test]
fn any_title_gives_names_that_every_system_allows() {
    let long = "界".repeat(300);
    for (title, name) in [
        ("../..\\etc/x", "etc x"),
        ("CON", "_CON"),
        ("Mr. Robot?", "Mr Robot"),
        ("Aeolus", "Aeolus game"),
        ("***", "Game"),
        (&long, &long[..180]),
    ] {
        let files = export(studio(&format!("<title>{title}</title>")).path(), "linux");
        assert!(files[&format!("{name}/{name}")].1, "{title}");
    }
}

#[test]
fn a_player_for_another_system_of_another_version_or_of_no_aeolus_is_refused_by_name() {
    let folder = studio("");
    let whole = program("windows", &format!("{VERSION}|2|window"));
    for (bytes, reason) in [
        (program("linux", &format!("{VERSION}|2|window")), "is for Linux, and not for Windows"),
        (program("windows", "0.0.9|2|window"), "this is Aeolus 0.0.9"),
        (program("windows", &format!("{VERSION}|1|window")), "another format of pack"),
        (program("windows", &format!("{VERSION}|2|headless")), "without a window"),
        (headers("windows"), "this is not Aeolus"),
        (whole[..700].to_vec(), "cut off"),
        (b"#!/bin/sh".to_vec(), "this is no program"),
        (Vec::new(), "this is no program"),
    ] {
        write_files(folder.path(), [("other.exe", bytes)]);
        let (status, _, told) = aeolus(folder.path(), "export game --for windows --player other.exe -o a.zip");
        assert!(status == 1 && told.starts_with("error: other.exe: ") && told.contains(reason), "{reason}: {told}");
    }
    for player in ["game", "gone.exe"] {
        let (status, _, told) = aeolus(folder.path(), &format!("export game --for windows --player {player} -o a.zip"));
        assert!(status == 1 && told.starts_with(&format!("error: {player}: ")), "{told}");
    }
    assert!(!folder.path().join("a.zip").exists());
}

#[test]
fn a_missing_program_is_asked_for_and_then_found_beside_this_one() {
    let (folder, home) = (studio(""), tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let own = home.path().join("aeolus").with_extension(std::env::consts::EXE_EXTENSION);
    std::fs::hard_link(env!("CARGO_BIN_EXE_aeolus"), &own).unwrap();
    let (system, file) =
        if cfg!(target_os = "macos") { ("linux", "players/linux/aeolus") } else { ("macos", "players/macos/aeolus") };
    let export =
        || Command::new(&own).args(["export", "game", "--for", system]).current_dir(folder.path()).output().unwrap();
    let told = String::from_utf8(export().stderr).unwrap().replace('\\', "/");
    assert!(told.contains(&format!("release {VERSION}")) && told.contains(file) && told.contains("--player"), "{told}");
    write_files(home.path(), [(file, std::fs::read(folder.path().join(system)).unwrap())]);
    assert!(export().status.success() && folder.path().join(format!("game-{system}.zip")).is_file());
}

#[test]
fn only_an_earlier_export_is_replaced_and_a_fault_is_told_first() {
    let folder = studio("");
    let run = |out: &str| aeolus(folder.path(), &format!("export game --for linux --player linux -o {out}"));
    write_files(folder.path(), [("photos.zip", "PK\x03\x04 holiday")]);
    assert!(run("a.zip").0 == 0 && run("a.zip").0 == 0 && run("photos.zip").2.contains("is not an export"));
    assert!(run("linux").0 == 1 && std::fs::read(folder.path().join("photos.zip")).unwrap().ends_with(b"holiday"));
    let before = std::fs::read(folder.path().join("a.zip")).unwrap();
    for (settings, fix) in
        [("<icon>logo</icon>", "game.xml:1: there is no icon `logo`"), ("<version>1.2</version>", "<release>")]
    {
        write_files(folder.path(), [("game/game.xml", format!("<game>{settings}</game>"))]);
        assert!(
            run("a.zip").2.contains(fix) && aeolus(folder.path(), "check game").2.contains(fix),
            "{}",
            run("a.zip").2
        );
    }
    assert!(std::fs::read(folder.path().join("a.zip")).unwrap() == before);
}
