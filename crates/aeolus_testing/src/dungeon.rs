//! A two-room dungeon from KayKit's packs as they are downloaded, with locators and XML alone.

use crate::{Scene, fixture};

const DEFINITIONS: &str = r#"<game>
  <id>aeolus.dungeon</id>
  <player model="Knight" fit="true" weapons="none">
    <part Name="*Sword*, *Shield" visible="false"/>
    <part Name="1H_Sword, Round_Shield" visible="true"/>
  </player>
  <camera distance="6"/>
  <piece Name="Door" model="wall_doorway" swing="100" key="Key"/>
  <piece Name="Chest" holds="Key"/>
  <piece Name="Coin" Extends="Pickup" model="coin"/>
  <objective Name="Collect" target="Coin" text="Find the gold"/>
</game>"#;

/// Each file's path and contents. The player starts in the first room facing a chest, and the door is to their left.
pub fn kit_dungeon() -> Vec<(String, Vec<u8>)> {
    let mut scene = Scene::default().locator("Character_Player_0", [0.0, 0.05, 0.0]);
    let mut count = 0;
    let mut place = |scene: Scene, name: &str, at: [f32; 3], degrees: f32| {
        count += 1;
        scene.locator(&format!("Scenery_{name}_{count}"), at).turned(degrees)
    };
    for x in [-4.0, 0.0, 4.0, 8.0, 12.0] {
        for z in [-4.0, 0.0, 4.0] {
            scene = place(scene, "floor_tile_large", [x, 0.0, z], 0.0);
        }
        scene = place(scene, "wall", [x, 0.0, -6.0], 0.0);
        scene = place(scene, "wall", [x, 0.0, 6.0], 0.0);
    }
    for [x, z] in
        [[-6.0, -4.0], [-6.0, 0.0], [-6.0, 4.0], [6.0, -4.0], [6.0, 4.0], [14.0, -4.0], [14.0, 0.0], [14.0, 4.0]]
    {
        scene = place(scene, "wall", [x, 0.0, z], 90.0);
    }
    scene = place(scene, "torch_mounted", [2.0, 2.4, 5.6], 180.0);
    scene = place(scene, "pillar", [-5.0, 0.0, 5.0], 0.0);
    let scene = (scene.locator("Piece_Chest_0", [0.0, 0.05, 4.0]).turned(180.0))
        .locator("Piece_Door_0", [6.0, 0.0, 0.0])
        .turned(90.0)
        .locator("Piece_Coin_0", [11.0, 0.8, 0.0])
        .locator("Objective_Collect_0", [0.0, 9.0, 0.0]);

    let mut files =
        vec![("levels/dungeon.gltf".to_owned(), scene.gltf().into()), ("game.xml".to_owned(), DEFINITIONS.into())];
    let kit = std::fs::read_dir(fixture("kit")).unwrap().map(|entry| entry.unwrap().path());
    for path in kit.chain([fixture("rigged/Knight.glb")]) {
        let name = path.file_name().unwrap().to_str().unwrap();
        files.push((format!("resources/KayKit/{name}"), std::fs::read(&path).unwrap()));
    }
    files
}
