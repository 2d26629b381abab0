//! Lists the game's files for `lib.rs` to embed.

use std::path::Path;

fn list(root: &Path, relative: &str, out: &mut Vec<String>) -> std::io::Result<()> {
    let path = root.join(relative);
    if path.is_file() {
        // With no absolute path, since another checkout may use this list through a shared target folder.
        out.push(format!(r#"({relative:?}, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {relative:?})))"#));
        return Ok(());
    }
    std::fs::read_dir(path)?
        .try_for_each(|entry| list(root, &format!("{relative}/{}", entry?.file_name().to_string_lossy()), out))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut entries = Vec::new();
    for top in ["game.xml", "levels", "resources"] {
        println!("cargo::rerun-if-changed={top}");
        list(Path::new(&std::env::var("CARGO_MANIFEST_DIR")?), top, &mut entries)?;
    }
    entries.sort();
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("files.rs"), format!("&[{}]", entries.join(",\n")))?)
}
