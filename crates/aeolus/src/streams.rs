//! The files that flags name, which may be pipes.

use aeolus_level::Problem;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

/// It may be a pipe, which has no size to ask for.
pub fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    const LARGEST_BYTES: u64 = 256 << 20;
    let (mut bytes, fail) = (Vec::new(), |message| Problem::error(path.display().to_string(), message));
    let read = std::fs::File::open(path).and_then(|file| file.take(LARGEST_BYTES + 1).read_to_end(&mut bytes));
    match read.map_err(|error| fail(format!("the file cannot be read ({error}); check the path")))? {
        count if count as u64 > LARGEST_BYTES => {
            Err(fail("the file is over the limit of 256 MiB; check that it is the right one".to_owned()))
        }
        _ => Ok(bytes),
    }
}

/// A file that is created when it is first written to, so that a game that fails to load leaves
/// the output of an earlier run alone.
pub struct LateFile {
    path: PathBuf,
    file: Option<Box<dyn Write + Send>>,
}

impl LateFile {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), file: None }
    }

    fn open(&mut self) -> std::io::Result<&mut Box<dyn Write + Send>> {
        Ok(match &mut self.file {
            Some(file) => file,
            none if self.path == Path::new("-") => none.insert(Box::new(std::io::stdout())),
            none => none.insert(Box::new(std::fs::File::create(&self.path)?)),
        })
    }
}

impl Write for LateFile {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.open()?.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.open()?.flush()
    }
}
