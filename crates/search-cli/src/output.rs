//! Stdout, output files and Ctrl-C. A file is replaced whole or not at all.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::Mutex;
use std::{fs, process};

use atomic_write_file::AtomicWriteFile;

use crate::{Error, meter};

const INTERRUPTED: i32 = 130;

/// Held while a temporary file exists, so that Ctrl-C never leaves one behind.
static WRITING: Mutex<()> = Mutex::new(());

pub(crate) fn exit_on_interrupt() {
    // This fails only if the program has a handler of its own, which is then left in charge.
    let _ = ctrlc::set_handler(|| {
        let _no_write_under_way = WRITING.lock();
        meter::switch_off();
        process::exit(INTERRUPTED);
    });
}

/// Stdout, which takes the place of the progress bar where they share a terminal.
struct Screen {
    terminal: bool,
}

impl Write for Screen {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.terminal {
            meter::switch_off();
        }
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

pub(crate) fn stdout() -> impl Write {
    BufWriter::with_capacity(1 << 15, Screen { terminal: io::stdout().is_terminal() })
}

fn unwritable(path: &Path, why: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write {}: {why}", path.display()))
}

/// Refuses a path that is bound to fail, before the work is done.
pub(crate) fn check_folder(path: &Path) -> Result<(), Error> {
    match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        Some(folder) => Err(unwritable(path, format!("there is no folder {}", folder.display()))),
        None => Ok(()),
    }
}

pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let replace = || {
        // A link keeps pointing at its file, and a device or a pipe stays one.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if target.exists() && !target.is_file() {
            return fs::write(target, bytes);
        }
        let _writing = WRITING.lock();
        let mut file = AtomicWriteFile::open(target)?;
        file.write_all(bytes)?;
        file.commit()
    };
    replace().map_err(|error| unwritable(path, error))
}
