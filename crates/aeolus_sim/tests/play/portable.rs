//! What each system would otherwise work out in its own way. `scripts/check-systems` runs these on all of them.

use crate::*;
use aeolus_sim::{Sim, SimOptions};
use std::path::Path;

const MATHS: &str = r#"
local sums = {}
local function add(name, ...)
    for _, value in { ... } do
        local text = if type(value) == 'number' then string.format('%.17g', value + 0) else tostring(value)
        local sum = sums[name] or 0
        for at = 1, #text do sum = (sum * 31 + string.byte(text, at)) % 4294967291 end
        sums[name] = sum
    end
end
function on_start()
    for step = 1, 3000 do
        local x, y = (math.random() - 0.5) * 2 ^ (step % 40 - 12), math.random() * 7
        for _, name in string.split('sin cos tan asin acos atan sinh cosh tanh exp log log10 sqrt round deg rad', ' ') do
            add(name, math[name](x))
        end
        add('fast calls', math.sin(x), math.cos(x), math.tan(x), math.exp(y), math.log(y), math.log(y, 2), math.log(y, 7))
        add('two', math.atan2(x, y), math.pow(y, x), y ^ x, y ^ 0.5, y ^ 3, math.fmod(x, y), x % y, x // y)
        add('parts', math.ldexp(x, step % 90), math.frexp(x)) add('parts', math.modf(x))
        add('fused', math.lerp(x, y, 0.3), math.map(x, -y, 9, 2, y), math.noise(x, y, 0.5), math.random(step))
        local a, b = vector.create(x, y, 0.3), vector.create(y, 0.7, x)
        add('vectors', vector.dot(a, b), vector.cross(a, b), vector.magnitude(a), vector.normalize(b), vector.angle(a, b))
        add('text', tostring(x), string.format('%e %g %8.3f %x', x, y, x, step), tonumber(string.format('%.12g', x)))
        add('bits', bit32.bxor(x * 1e4, step), bit32.lrotate(-step, 3), tonumber('0xFFFFFFFFFF'), tonumber('zzzzzzzz', 36))
        if step % 100 == 0 then wait() end
    end
    add('folded', math.sin(1e22), math.exp(0.7), 1.1 ^ 33.3, math.log(0.9), math.tanh(0.2))
    add('odd', 0 / 0, -(0 / 0), string.format('%f %g', 0 / 0, 1 / 0), 1e-320, 2 ^ 63, string.upper('é'))
    for name, sum in sums do print(name, string.format('%08x', sum)) end
end"#;

#[test]
fn scripts_maths_has_a_pinned_hash() {
    let trace = play_game(&with_main(Scene::yard()), &[("resources/Main.lua", MATHS)], "", 1.0);
    let sums = logs(&trace).join("\n");
    assert_eq!(
        (sums.lines().count(), format!("{:08x}", crc32fast::hash(sums.as_bytes()))),
        (25, "e5b03189".to_owned()),
        "{sums}"
    );
}

#[test]
fn imported_files_have_a_pinned_hash() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../aeolus_level/tests/exports");
    let sums = ["scene.fbx", "scene_on_its_side.fbx", "scene_x_forward.fbx", "Figure.fbx", "scene.glb", "scene.obj"]
        .map(|file| {
            let level = Game::open(&folder.join(file)).unwrap().load_first_level(&LoadOptions::default()).unwrap();
            let mut numbers: Vec<f32> = level.objects.iter().flat_map(|it| it.transform.to_cols_array()).collect();
            numbers.extend(level.meshes.iter().flat_map(|mesh| &mesh.positions).flat_map(Vec3::to_array));
            let fingerprint = level.fingerprint;
            let mut sim = Sim::new(PreparedLevel::new(level), &SimOptions::default());
            (0..200).for_each(|_| sim.tick(&Input::default()));
            let bytes: Vec<u8> = numbers.iter().flat_map(|it| (it + 0.0).to_le_bytes()).collect();
            format!("{:08x}", crc32fast::hash(&bytes) ^ sim.checksum() ^ fingerprint)
        });
    assert_eq!(sums.join(" "), "f8298b9f 3673968c c7625eb6 f9b78077 fca7c81e 90e9e4a0");
}
