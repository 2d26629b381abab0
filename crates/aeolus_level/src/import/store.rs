//! Where importers put meshes, materials and textures, so that each is kept once.

use super::baked::{Image, Reads};
use crate::base::{Problem, Problems, cannot_read, limits};
use crate::files::{Catalog, LoadOptions, OTHER_IMAGE_EXTENSIONS, Source, TrackedSource, extension, file_name, stem};
use crate::model::{Material, Mesh, Pixels, Texture, Wrap};
use std::collections::BTreeMap;

pub(crate) struct Store<'a> {
    pub source: &'a TrackedSource,
    pub catalog: &'a Catalog,
    pub options: &'a LoadOptions,
    pub problems: Problems,
    pub meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    pub textures: Vec<Texture>,
    /// The stretch of the whole load's progress that the file being read stands for.
    pub progress_span: std::ops::Range<f32>,
    texture_pixels: u64,
    /// Kept while an import is being baked.
    pub(super) reads: Option<Reads>,
    /// `None` for an image that was reported as broken.
    texture_by_key: BTreeMap<(String, [Wrap; 2]), Option<usize>>,
}

impl<'a> Store<'a> {
    /// The material of a mesh that was given none.
    pub const DEFAULT_MATERIAL: usize = 0;

    pub fn new(source: &'a TrackedSource, catalog: &'a Catalog, options: &'a LoadOptions, problems: Problems) -> Self {
        Self {
            source,
            catalog,
            options,
            problems,
            meshes: Vec::new(),
            materials: vec![Material::default()],
            textures: Vec::new(),
            progress_span: 0.0..0.0,
            texture_pixels: 0,
            reads: None,
            texture_by_key: BTreeMap::new(),
        }
    }

    /// Reports that this share of the current file is done.
    pub fn report_progress(&self, share: f32) {
        if let Some(on_progress) = &self.options.on_progress {
            let span = &self.progress_span;
            on_progress(span.start + (span.end - span.start) * share);
        }
    }

    /// A file that the one being imported refers to.
    pub fn read(&mut self, path: &str) -> std::io::Result<Vec<u8>> {
        if let Some(reads) = &mut self.reads {
            reads.files.push(path.to_owned());
        }
        self.source.read(path)
    }

    /// Adds an image of a baked import. One that can no longer be read still takes its place.
    pub(super) fn add_baked_image(&mut self, Image { key, file, name, wrap, bytes }: Image) {
        let (source, count) = (self.source, self.textures.len());
        let read = || bytes.map_or_else(|| source.read(&file).map_err(|error| error.to_string()), Ok);
        self.texture(&key, &file, &name, wrap, read);
        self.textures.resize(count + 1, Texture { name, wrap, pixels: None });
    }

    pub fn add_mesh(&mut self, mesh: Mesh) -> usize {
        self.meshes.push(mesh);
        self.meshes.len() - 1
    }

    pub fn add_material(&mut self, mut material: Material) -> usize {
        material.make_sane();
        self.materials.push(material);
        self.materials.len() - 1
    }

    /// The path in the game of what `from_file` refers to as `written`.
    pub fn find_file(&self, from_file: &str, written: &str) -> Option<String> {
        let decoded = percent_encoding::percent_decode_str(written).decode_utf8_lossy();
        let find = |path| self.catalog.resolve(self.source, from_file, path);
        find(&decoded).or_else(|| (decoded != written).then(|| find(written))?)
    }

    /// The texture in the file that `from_file` refers to. One that is missing is reported.
    pub fn texture_file(&mut self, from_file: &str, written: &str, wrap: [Wrap; 2]) -> Option<usize> {
        let written_name = file_name(&written.replace('\\', "/")).to_owned();
        // Artists often keep a PSD or a TIFF with layers in the editor, and a PNG of it beside the export.
        let is_for_games =
            |path: &String| matches!(&*extension(path), "png" | "jpg" | "jpeg" | "tga" | "webp" | "ktx2");
        let exact = self.find_file(from_file, written);
        let twin = self.catalog.find(stem(&written_name), Texture::EXTENSIONS).map(str::to_owned);
        let is_readable = |path: &String| Texture::EXTENSIONS.contains(&&*extension(path));
        let choices = [exact.clone().filter(is_for_games), twin.clone().filter(is_for_games)];
        let Some(path) = choices.into_iter().chain([exact.clone().filter(is_readable), twin, exact]).flatten().next()
        else {
            let message =
                format!("the texture `{written_name}` is missing; put it beside this file or under `resources`");
            self.problems.add(Problem::warning(from_file, message));
            return None;
        };
        let source = self.source;
        let read = || match OTHER_IMAGE_EXTENSIONS.contains(&&*extension(&path)) {
            true => Err("Aeolus does not read this kind of image".to_owned()),
            false => source.read(&path).map_err(|error| error.to_string()),
        };
        self.texture(&path, &path, &path, wrap, read)
    }

    /// The texture that is image `index` inside `file`.
    pub fn texture_inside(
        &mut self,
        file: &str,
        index: usize,
        name: &str,
        wrap: [Wrap; 2],
        bytes: impl FnOnce() -> Result<Vec<u8>, String>,
    ) -> Option<usize> {
        self.texture(&format!("{file}#{index}"), file, file_name(&name.replace('\\', "/")), wrap, bytes)
    }

    fn texture(
        &mut self,
        key: &str,
        file: &str,
        name: &str,
        wrap: [Wrap; 2],
        bytes: impl FnOnce() -> Result<Vec<u8>, String>,
    ) -> Option<usize> {
        *self.texture_by_key.entry((key.to_owned(), wrap)).or_insert_with(|| {
            let bytes = bytes();
            let pixels = bytes.as_ref().ok().and_then(|bytes| Pixels::size(bytes, name).ok());
            let pixels = pixels.map_or(0, |[width, height]| u64::from(width) * u64::from(height));
            if self.texture_pixels + pixels > limits::MOST_TEXTURE_PIXELS {
                let limit = "the limit of 64 of 4096 by 4096; make some smaller";
                let message = format!("the texture `{}` takes the level's over {limit}", file_name(name));
                self.problems.add(Problem::warning(file, message));
                return None;
            }
            self.texture_pixels += pixels;
            match bytes.and_then(|bytes| Ok((Pixels::read(&bytes, name, self.options.decode_textures)?, bytes))) {
                Ok((pixels, bytes)) => {
                    if let Some(reads) = &mut self.reads {
                        let bytes = (key != file).then_some(bytes);
                        let [key, file, name] = [key, file, name].map(str::to_owned);
                        reads.images.push(Image { key, file, name, wrap, bytes });
                    }
                    self.textures.push(Texture { name: name.to_owned(), wrap, pixels });
                    Some(self.textures.len() - 1)
                }
                Err(why) => {
                    let message = cannot_read(&format!("the texture `{}`", file_name(name)), &why, Texture::FIX);
                    self.problems.add(Problem::warning(file, message));
                    None
                }
            }
        })
    }
}
