//! How large a level may be. Each limit is checked before the work that it bounds.

pub const MOST_OBJECTS: usize = 500_000;
/// Past this many parts, scenery that no XML defines stays in one piece.
pub const MOST_PLAIN_PARTS: usize = 50_000;
/// Over every instance.
pub const MOST_TRIANGLES: usize = 30_000_000;
/// Of all a level's textures, which is 4 GiB once they are decoded.
pub const MOST_TEXTURE_PIXELS: u64 = 1 << 30;

/// The message with the fix, if a level or a file is over a limit.
pub fn check(objects: usize, triangles: usize) -> Result<(), String> {
    if objects > MOST_OBJECTS {
        return Err("there are more objects than the limit of 500,000; join some, or split the level".to_owned());
    }
    if triangles > MOST_TRIANGLES {
        let fix = "simplify the meshes, or split the level";
        return Err(format!("there are more triangles than the limit of 30 million, counting every instance; {fix}"));
    }
    Ok(())
}
