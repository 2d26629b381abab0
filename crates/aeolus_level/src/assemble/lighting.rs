//! A level's sky, and the checks of its lights and atmospheres.

use crate::base::{Decoded, Kind, Origin, Problem, Problems, Properties, Value, cannot_read};
use crate::files::{IMAGE_EXTENSIONS, Source};
use crate::import::Store;
use crate::model::{Atmosphere, Level, Light, LightKind, Object, Pixels, Radiance, Sky, no_image_in};
use crate::schema::{self, Place, Unknown};
use glam::Vec3;
use std::sync::Arc;

/// The name of the locator that carries the editor's world.
const WORLD: &str = "World";
/// A light that is weaker than this leaves a white wall black.
const FAINTEST_SEEN: f32 = 0.005;
const PAINTED_SKY: [&str; 3] = ["sky", "horizon", "ground"];

/// Fills in what the game's XML has left unsaid, from the level's `World`.
pub(super) fn add_world(settings: &mut Properties, objects: &[Object], problems: &mut Problems) {
    let is_said = |settings: &Properties, name: &str| settings.origin(name).is_some_and(|it| !it.is_built_in());
    let has_sky = |it: &Object| it.properties.get("sky_image").or(it.properties.get("sky_color")).is_some();
    let is_world = |it: &&Object| it.kind == Kind::Locator && it.clean_name == WORLD && has_sky(it);
    let is_painted = PAINTED_SKY.iter().any(|name| is_said(settings, name));
    if let Some(world) = objects.iter().find(is_world).filter(|_| !is_painted) {
        let place = Place { file: &world.file, object: Some(&world.name) };
        let own = schema::check(&world.properties, &[schema::WORLD], Unknown::Keep, place, problems);
        let has_own_sky = is_said(settings, "sky_image") || is_said(settings, "sky_color");
        for name in schema::WORLD.iter().map(|it| it.name).filter(|it| !(has_own_sky && it.starts_with("sky_"))) {
            if let Some(value) = own.get(name).filter(|_| !is_said(settings, name)) {
                settings.set(name, value.clone());
            }
        }
    }
    if settings.text("sky_image").is_some_and(|name| name.eq_ignore_ascii_case("none")) {
        settings.remove("sky_image");
    }
}

/// `None` for the painted sky, which also stands in for an image that cannot be read.
pub(super) fn sky(settings: &mut Properties, level_file: &str, store: &mut Store) -> Option<Arc<Sky>> {
    let (name, tint) = (settings.text("sky_image"), settings.color("sky_color"));
    let image = match name.map(|name| read_panorama(name, store)) {
        None if tint.is_none() => return None,
        None => None,
        Some(Ok(image)) => image,
        Some(Err(message)) => {
            let origin = settings.origin("sky_image");
            store.problems.add(origin.map_or(Problem::warning(level_file, &message), |it| it.warning(&message)));
            return None;
        }
    };
    // Such a sky is all the light that the editor has from outside.
    if settings.origin("sun").is_none_or(Origin::is_built_in) {
        settings.set("sun", Value::Number(0.0));
    }
    let color = tint.unwrap_or(Vec3::ONE) * settings.number("sky_strength").unwrap_or(1.0);
    Some(Arc::new(Sky { image, color, heading_radians: settings.number("sky_heading").unwrap_or(0.0).to_radians() }))
}

fn read_panorama(name: &str, store: &mut Store) -> Result<Option<Arc<Radiance>>, String> {
    static PANORAMAS: Decoded<Radiance> = Decoded::new();
    let file = store
        .catalog
        .find_written(name, IMAGE_EXTENSIONS)
        .ok_or_else(|| no_image_in(store.catalog, name, "an HDR, an EXR or a PNG"))?;
    let fail = |why: String| cannot_read(&format!("the sky {file}"), &why, "save it again as HDR, EXR or PNG");
    let bytes = store.source.read(file).map_err(|error| fail(error.to_string()))?;
    let [width, height] = Pixels::size(&bytes, file).map_err(fail)?;
    if width > Sky::WIDEST_PIXELS {
        let cut = format!("the sky is {width} pixels wide, and is cut back to at most {}", Sky::WIDEST_PIXELS);
        store.problems.add(Problem::warning(file, format!("{cut}; scale it down, and the level loads sooner")));
    }
    if width < height + height / 2 {
        let fault = format!("the sky is {width} by {height} pixels, so it is no panorama and looks stretched");
        store.problems.add(Problem::warning(file, format!("{fault}; use one that is twice as wide as it is high")));
    }
    let decode = || PANORAMAS.get((&bytes, file), || Radiance::read(&bytes, file, Sky::WIDEST_PIXELS).map_err(fail));
    store.options.decode_textures.then(decode).transpose()
}

/// Says what will be cut back, and what will not be seen.
pub(super) fn check(level: &Level, problems: &mut Problems) {
    let lights = || level.objects.iter().filter_map(|object| Some((object, object.light?)));
    let suns = lights().filter(|(_, light)| light.kind == LightKind::Sun).count();
    let lamps = lights().count() - suns;
    let mut warn = |message: String| problems.add(Problem::warning(&level.files[0], message));
    if lamps > Light::MOST_LAMPS {
        let cut = format!("only the {} that matter most to the player shine at once", Light::MOST_LAMPS);
        warn(format!("there are {lamps} lamps, so {cut}; bake the rest into lightmaps, or use glowing materials"));
    }
    if suns > Light::MOST_SUNS {
        warn(format!("there are {suns} suns, so only the {} strongest shine; delete the rest", Light::MOST_SUNS));
    }
    let brightest = lights().map(|(_, light)| light.strength).fold(0.0, f32::max);
    let is_faint = brightest > 0.0 && brightest < FAINTEST_SEEN && level.environment.exposure_stops < 2.0;
    if let Some((object, _)) = lights().find(|(_, light)| is_faint && light.strength == brightest) {
        let fix = "glTF counts in lux and candelas, where daylight is 2000; export it so, or give it a `strength`";
        problems.add(object.warning(format!("the level's brightest light is too faint to see; {fix}")));
    }
    for object in level.objects.iter().filter(|object| object.kind == Kind::Atmosphere) {
        if !Atmosphere::is_set_in(&object.properties) && object.script.is_none() {
            problems.add(object.warning("it changes nothing; give it an `ambient`, `fog`, `exposure` or `reverb`"));
        }
    }
}
