//! A zip file with everything in one folder. It has no dates, so one game always gives the same bytes.

use std::io::{self, Cursor, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

pub struct Archive {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    folder: String,
}

impl Archive {
    pub fn new(folder: &str) -> Self {
        Self { zip: ZipWriter::new(Cursor::default()), folder: folder.to_owned() }
    }

    pub fn add(&mut self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.write(path, bytes, CompressionMethod::Deflated, 0o644)
    }

    /// So that it can be read in the archive's own bytes.
    pub fn add_uncompressed(&mut self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.write(path, bytes, CompressionMethod::Stored, 0o644)
    }

    pub fn add_program(&mut self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.write(path, bytes, CompressionMethod::Deflated, 0o755)
    }

    fn write(&mut self, path: &str, bytes: &[u8], method: CompressionMethod, mode: u32) -> io::Result<()> {
        // The mode counts only in an archive that says it is from Unix.
        let options =
            SimpleFileOptions::DEFAULT.compression_method(method).system(zip::System::Unix).unix_permissions(mode);
        self.zip.start_file(format!("{}/{path}", self.folder), options.large_file(bytes.len() > i32::MAX as usize))?;
        self.zip.write_all(bytes)
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        Ok(self.zip.finish()?.into_inner())
    }
}
