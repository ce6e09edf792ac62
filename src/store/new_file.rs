//! Writes a file that the user has asked for, without replacing any.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Makes a file that does not exist yet, and lets `fill` write it. If that fails, no part of it is left.
pub fn write_new_file(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let file = File::create_new(path).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            io::Error::new(error.kind(), "it exists already; choose another name")
        }
        _ => error,
    })?;
    let mut file = BufWriter::new(file);
    let written = fill(&mut file).and_then(|()| file.flush());
    drop(file);
    if written.is_err() {
        // The failed write is the error to report, whether or not this works.
        let _ = fs::remove_file(path);
    }
    written
}
