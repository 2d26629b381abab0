//! A pack holds what the game can reach, and nothing else.

use crate::*;
use aeolus_level::{Game, LoadOptions, PackList};

fn prop() -> Vec<u8> {
    Scene::default().block("Prop", [0.0; 3], [1.0; 3]).gltf().into()
}

fn picture(format: image::ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(2, 2, [200, 0, 0].into()).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn sound() -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../aeolus_level/defaults/sounds/hit.ogg")).unwrap()
}

/// Writes each file with contents that suit its extension.
fn furnish(folder: &Path, paths: &'static str) {
    let contents = |path: &str| match path.rsplit('.').next().unwrap() {
        "gltf" if path.starts_with("levels/") => Scene::yard().gltf().into(),
        "gltf" => prop(),
        "png" => picture(image::ImageFormat::Png),
        "jpg" => picture(image::ImageFormat::Jpeg),
        "ogg" => sound(),
        "xml" => b"<tax><item name='rent' amount='9'/><item name='rent' amount='8'/></tax>".into(),
        _ => b"return {}".into(),
    };
    write_files(folder, paths.split_whitespace().map(|path| (path, contents(path))));
}

fn packed(path: &Path) -> Vec<String> {
    let list = PackList::of(&Game::open(path).unwrap(), &LoadOptions::default()).unwrap();
    list.files().map(str::to_owned).collect()
}

fn main_level() -> Scene {
    Scene::yard().locator("Main", [0.0; 3]).with(json!({"script": "Main", "kind": "oak", "portrait": "hero"}))
}

#[test]
fn a_lone_level_takes_nothing_from_beside_it_that_it_does_not_use() {
    let folder = tempfile::tempdir().unwrap();
    let script =
        "-- It is me.\nfunction on_start(self) print('me', 'Follow me', require('helper')) hud.image('me', 'logo') end";
    let scene = main_level().locator("Scenery_Crate_0", [3.0; 3]).with(json!({"marker": "me"}));
    write_files(
        folder.path(),
        [
            ("a.gltf", &*scene.gltf()),
            ("Main.lua", script),
            ("Crate.xml", "<mass>5</mass>"),
            ("feed.xml", "<rss>&nbsp;<br>"),
        ],
    );
    furnish(
        folder.path(),
        "tax.xml addon.lua me.jpg logo.png helper.lua Crate.gltf other.gltf song.ogg license_key.txt LICENSE",
    );
    let expected = ["Crate.gltf", "Crate.xml", "LICENSE", "Main.lua", "a.gltf", "helper.lua", "logo.png"];
    assert_eq!(packed(&folder.path().join("a.gltf")), expected);
    let (status, _, told) = aeolus(folder.path(), "pack a.gltf");
    let (inside, outside) = told.split_once("Left out").unwrap();
    assert!(status == 0 && inside.contains("logo.png") && !inside.contains("tax.xml"), "{told}");
    assert!(outside.contains("tax.xml") && outside.contains("<id>"), "{told}");
}

#[test]
fn a_definition_for_one_object_by_its_whole_name_is_packed() {
    let (folder, scene) = (tempfile::tempdir().unwrap(), Scene::yard().locator("Piece_Door_0", [3.0, 0.0, 3.0]));
    write_files(folder.path(), [("a.gltf", &*scene.gltf()), ("one.xml", "<piece Name='Piece_Door_0' seconds='3'/>")]);
    assert_eq!(packed(&folder.path().join("a.gltf")), ["a.gltf", "one.xml"]);
}

#[test]
fn a_name_that_a_script_builds_brings_the_files_that_it_could_mean() {
    const ALL: &str = "resources/tree_oak.gltf resources/tree_pine.gltf resources/rock.gltf resources/rock2.gltf resources/Wolf.gltf
        resources/Wolf.lua resources/lib/maths.lua resources/hero.png resources/private/passport.jpg resources/private/20240101_1.jpg
        resources/step_1.ogg resources/step_2.ogg resources/bell.ogg resources/say_hello_there.ogg resources/say_old_line.ogg
        levels/b1.gltf levels/b2.gltf levels/secret.gltf";
    for (code, expected) in [
        ("world.spawn('tree_' .. kind, at)", "tree_oak.gltf tree_pine.gltf"),
        ("world.spawn(`tree_{kind}`, at)", "tree_oak.gltf tree_pine.gltf"),
        ("world.spawn(string.format('tree_%s', kind), at)", "tree_oak.gltf tree_pine.gltf"),
        ("world.spawn(('rock%d'):format(n), at)", "rock.gltf rock2.gltf"),
        ("local name = 'tree_' .. kind world.spawn(name, at)", "tree_oak.gltf tree_pine.gltf"),
        ("world.spawn(table.concat({'tree', self.properties.kind}, '_'), at)", "tree_oak.gltf"),
        ("world.spawn('Scenery_tree_' .. kind .. '_0', at)", "tree_oak.gltf tree_pine.gltf"),
        ("world.spawn(if x then 'rock' else 'Character_Wolf_3', at) print('tree_oak')", "Wolf.gltf Wolf.lua rock.gltf"),
        ("for name in {tree_pine = 1} do pcall(world.spawn, name, at) end", "tree_pine.gltf"),
        ("local w = world w.spawn('tree_oak', at)", "tree_oak.gltf"),
        (
            "for name in ('tree_oak tree_pine'):gmatch('%S+') do world.spawn(name, at) end",
            "tree_oak.gltf tree_pine.gltf",
        ),
        ("hud.image('face', self.properties.portrait) print('1', 'Your passport')", "hero.png"),
        ("sound.play('step') sound.say('Hello there!')", "say_hello_there.ogg step_1.ogg step_2.ogg"),
        ("sound.play(x and 'sounds/bell.ogg' or nil)", "bell.ogg"),
        ("require('lib.maths') self:attach('script', {script = 'Wolf'})", "Wolf.lua maths.lua"),
        ("game.load_level('b' .. n)", "b1.gltf b2.gltf"),
        ("-- world.spawn('rock')\nprint('rock', [[world.spawn('rock')]])", ""),
    ] {
        let folder = tempfile::tempdir().unwrap();
        furnish(folder.path(), ALL);
        write_files(folder.path(), [("levels/a.gltf", &*main_level().gltf()), ("resources/Main.lua", code)]);
        let files = packed(folder.path());
        let mut names: Vec<&str> = files.iter().map(|path| path.rsplit('/').next().unwrap()).collect();
        names.retain(|name| !["a.gltf", "Main.lua"].contains(name));
        names.sort();
        assert_eq!(names.join(" "), expected, "{code}");
    }
}

#[test]
fn a_lone_level_spawns_from_its_pack_and_the_guess_is_listed() {
    let folder = tempfile::tempdir().unwrap();
    let script = "function on_start(self)\nprint(world.spawn('tree_' .. self.properties.kind, vector.one).name) end";
    write_files(folder.path(), [("a.gltf", &*main_level().gltf()), ("Main.lua", script)]);
    furnish(folder.path(), "tree_oak.gltf tree_pine.gltf");
    let told = aeolus(folder.path(), "pack a.gltf").2;
    assert!(
        told.contains("Main.lua:2 builds the name `tree_*`, which could mean:\n  tree_oak.gltf, tree_pine.gltf"),
        "{told}"
    );
    let (status, _, told) = aeolus(folder.path(), "run a.aeolus --seconds 1");
    assert!(status == 0 && told.contains("tree_oak\n"), "{told}");
}

#[test]
fn names_properties_and_xml_are_followed_and_game_xml_has_the_last_word() {
    let folder = tempfile::tempdir().unwrap();
    let scene = Scene::yard().locator("Trigger_Exit_0", [9.0; 3]).with(json!({"level": "b"}));
    let scene =
        scene.locator("Piece_Spawner_0", [5.0; 3]).with(json!({"spawns": "Heavy"})).locator("Sound_bell_0", [1.0; 3]);
    let scene = scene.locator("Objective_Reach_1", [20.0; 3]).with(json!({"text": "Go on."}));
    let game = "<game><id>a</id><level>a</level><level Name='b' music='song'/>
        <include>resources/extra, *.md</include><include>gone.png</include><exclude>WIP*</exclude></game>";
    write_files(
        folder.path(),
        [
            ("levels/a.gltf", &*scene.gltf()),
            ("game.xml", game),
            ("resources/heavy.xml", "<scenery Name='Heavy' Extends='Base' mass='9'/>"),
            ("resources/base.xml", "<scenery Name='Base' model='barrel'/>"),
            ("resources/unused.xml", "<scenery Name='Unused' model='chair'/>"),
            ("resources/extra/wip.lua", "not Luau"),
        ],
    );
    furnish(
        folder.path(),
        "levels/b.gltf levels/c.gltf resources/kit/barrel.gltf resources/kit/chair.gltf resources/kit/License.txt resources/other/sofa.gltf
        resources/other/License.txt resources/bell.ogg resources/song.ogg resources/jump.ogg resources/say_go_on.ogg resources/noise.ogg
        resources/extra/key.png CREDITS.txt licenses/font.txt docs/manual.md source/art.png",
    );
    let expected = "CREDITS.txt docs/manual.md game.xml levels/a.gltf levels/b.gltf licenses/font.txt resources/base.xml resources/bell.ogg \
        resources/extra/key.png resources/heavy.xml resources/jump.ogg resources/kit/License.txt resources/kit/barrel.gltf \
        resources/say_go_on.ogg resources/song.ogg";
    assert_eq!(packed(folder.path()).join(" "), expected);
    let (status, _, told) = aeolus(folder.path(), "pack . -o out.aeolus");
    assert!(status == 0 && told.contains("game.xml:2: `include` lists `gone.png`") && !told.contains("<id>"), "{told}");
    assert_eq!(aeolus(folder.path(), "check out.aeolus").2, "No problems.\n");
    aeolus(folder.path(), "run . --seconds 1 --record a.replay");
    assert!(!aeolus(folder.path(), "run out.aeolus --replay a.replay").2.contains("warning"));
}

/// Also fails unless the pack's textures are those of the folder.
#[track_caller]
fn assert_ships_none_of(game: &Path, secrets: &[&str]) {
    let out = tempfile::tempdir().unwrap();
    let (status, _, told) = aeolus(out.path(), &format!("pack {} -o a.aeolus", game.display()));
    assert_eq!(status, 0, "{told}");
    let text = String::from_utf8_lossy(&std::fs::read(out.path().join("a.aeolus")).unwrap()).into_owned();
    assert_eq!(secrets.iter().find(|secret| text.contains(**secret)), None, "{}", game.display());
    let mut options = LoadOptions::default();
    options.decode_textures = true;
    let [loose, shipped] =
        [game, &out.path().join("a.aeolus")].map(|path| Game::open(path).unwrap().load_first_level(&options).unwrap());
    let pixels = |level: &aeolus_level::Level| level.textures.iter().map(|it| it.pixels.clone()).collect::<Vec<_>>();
    assert!(
        pixels(&loose) == pixels(&shipped) && loose.materials == shipped.materials && loose.meshes == shipped.meshes
    );
    assert_eq!(aeolus_show::check_sounds(&shipped), []);
}

#[test]
fn no_path_of_the_authors_machine_is_shipped() {
    const HOME: &str = r"C:\Users\Jo Ann\art";
    let folder = tempfile::tempdir().unwrap();
    let with_note = |kind: &[u8; 4], png: Vec<u8>| {
        let chunk = [kind, format!("File\0{HOME}\\wall.blend").as_bytes()].concat();
        let length = (chunk.len() as u32 - 4).to_be_bytes();
        [&png[..33], &length, &chunk, &crc32fast::hash(&chunk).to_be_bytes(), &png[33..]].concat()
    };
    let mut blue = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(2, 2, [0, 0, 200].into()).write_to(&mut blue, image::ImageFormat::Png).unwrap();
    let fbx =
        std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../aeolus_level/tests/exports/scene.fbx")).unwrap();
    let at = fbx.windows(11).position(|bytes| bytes == b"/foobar.fbx").unwrap();
    let fbx = [&fbx[..at], b"/home/jo/ab", &fbx[at + 11..]].concat();
    let obj = format!(
        "# from {HOME}\\room.max\nmtllib {HOME}\\room.mtl\nv 0 0 0\nv 9 0 0\nv 0 0 9\nusemtl a\nf 1 3 2\nusemtl b\nf 1 2 3\n\
        o Scenery_Shed_0\np 1\no Scenery_Prop_0\np 2\no Scenery_Sign_0\np 3\no Sound_bell_0\np 3\n"
    );
    let mtl = format!(
        "newmtl a\nmap_Kd {HOME}\\red\\wall.png\nnewmtl b\nmap_Kd -s 2 2 2 ..\\..\\..\\Users\\Jo Ann\\blue\\wall.png\n"
    );
    let extras =
        json!({"source": format!("{HOME}\\prop.blend"), "uri": "file:///C:/Users/Jo%20Ann/a.png", "home": "/home/jo"});
    let note = format!("{HOME}\\bell.sesx\0");
    let list = [
        b"LIST",
        &(note.len() as u32 + 12).to_le_bytes()[..],
        b"INFOICMT",
        &(note.len() as u32).to_le_bytes(),
        note.as_bytes(),
    ]
    .concat();
    let wave = [
        b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0",
        &list[..],
        b"data\x04\0\0\0\0\x10\0\x20",
    ]
    .concat();
    write_files(
        folder.path(),
        [
            ("levels/room.obj", obj.into_bytes()),
            ("levels/room.mtl", mtl.into()),
            ("levels/red/wall.png", with_note(b"tEXt", picture(image::ImageFormat::Png))),
            ("levels/blue/wall.png", blue.into_inner()),
            ("resources/Shed.fbx", fbx),
            ("resources/Prop.gltf", Scene::default().block("Prop", [0.0; 3], [1.0; 3]).with(extras).gltf().into()),
            ("resources/Sign.gltf", prop()),
            (
                "resources/Sign.material.xml",
                format!("<!-- {HOME} --><texture>{HOME}\\levels\\blue\\wall.png</texture>").into(),
            ),
            (
                "resources/Sign.lua",
                format!("-- {HOME}\\Sign.lua\nprint([[Look in C:\\Secret\\plans.txt, and/or ask]])").into(),
            ),
            ("resources/bell.wav", [b"RIFF", &(wave.len() as u32).to_le_bytes()[..], &wave].concat()),
        ],
    );
    assert_ships_none_of(folder.path(), &["Jo Ann", "Jo%20Ann", "Users", "/home/"]);
    aeolus(folder.path(), "pack . -o a.aeolus");
    assert!(aeolus(folder.path(), "run a.aeolus --seconds 1").2.contains(r"Look in C:\Secret\plans.txt, and/or ask"));
}

#[test]
#[ignore = "needs AEOLUS_FIXTURES"]
fn nor_is_one_from_a_real_export() {
    let exports =
        ["fbx", "props/fbx"].into_iter().flat_map(|it| std::fs::read_dir(aeolus_testing::fixture(it)).unwrap());
    let exports: Vec<_> =
        exports.map(|it| it.unwrap().path()).filter(|it| it.extension() == Some("fbx".as_ref())).collect();
    assert!(exports.len() > 20);
    for export in exports {
        assert_ships_none_of(&export, &[r"\Users\", "/Users/", r":\Dev", ":/Dev", "Lousberg", "Datacube"]);
    }
}
