//! Tables that outlive their search: in this process's memory, and in the cache folder.
//!
//! A table is shared only under an identity that tells the rules and the instance. Its file is named
//! for the table alone, so a new identity replaces the old file. The file holds a line with the
//! format's version, the identity's hash, the entries, and a CRC-32 of all that.
//!
//! A file appears whole, by a rename, and one that differs in any way is filled again. So two runs may
//! write at once, and neither damage nor an older format changes an answer.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;

use crate::runtime::{Context, Options, Watch, hash_bytes, identity, lock, zeroed};
use crate::types::Error;

const HEADING: &str = "puzzle-search table format 3\n";
/// The bytes of a file besides its entries.
const OVERHEAD: u64 = HEADING.len() as u64 + 8 + 4;
/// No save takes this long, so a temporary file of this age was left by a run that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);

pub(super) type Bytes = Arc<Vec<u8>>;

/// The tables that this process has used, by name, with their identities. They stay until it ends, so
/// that a batch loads each once.
static LOADED: Mutex<BTreeMap<String, (String, Bytes)>> = Mutex::new(BTreeMap::new());
/// Held while a shared table is loaded or filled, so that searches side by side do not all do that.
static FETCHING: Mutex<()> = Mutex::new(());

/// What a shared table is found by.
pub(crate) struct Key {
    name: String,
    identity: String,
}

impl Key {
    /// With a version of the rules, the name tells the rest. Otherwise only the same executable may use
    /// the table, for the same description. `details` are whatever else is known of the table.
    pub(super) fn new(
        name: &str,
        version: Option<&str>,
        details: &str,
        options: &Options,
    ) -> Option<Self> {
        if options.ignores_cache {
            return None;
        }
        let instance = if version.is_some() { "" } else { options.description.as_deref()? };
        let identity = format!("{:?}", [name, &identity::rules(version)?, details, instance]);
        Some(Self { name: name.to_owned(), identity })
    }

    /// The table, if this process has it.
    pub(super) fn recall(&self) -> Option<Bytes> {
        let loaded = lock(&LOADED);
        let (identity, table) = loaded.get(&self.name)?;
        (*identity == self.identity).then(|| table.clone())
    }

    /// Lets go of the process's table, to make room for a better one.
    pub(super) fn forget(&self) {
        lock(&LOADED).remove(&self.name);
    }

    /// The table from its file, if that is whole, has this identity and at most `most` entries.
    pub(super) fn load(&self, most: u64, context: &Context<'_>) -> Result<Option<Bytes>, Error> {
        let file = self.path(context.options).and_then(|path| open(&path, &self.identity).ok());
        let Some((file, len)) = file.filter(|&(_, len)| len <= most) else { return Ok(None) };
        let mut table = zeroed(len as usize, &context.watch)?;
        Ok(read(file, &self.identity, &mut table).is_ok().then(|| self.remember(table)))
    }

    /// Shares a table with this process and with later runs.
    pub(super) fn keep(&self, table: Vec<u8>, options: &Options) -> Bytes {
        if let Some(path) = self.path(options) {
            // A cache that cannot be written costs the next run some time, and nothing else.
            store(&path, &self.identity, &table).ok();
        }
        self.remember(table)
    }

    pub(super) fn remember(&self, table: Vec<u8>) -> Bytes {
        let table = Arc::new(table);
        lock(&LOADED).insert(self.name.clone(), (self.identity.clone(), table.clone()));
        table
    }

    fn path(&self, options: &Options) -> Option<PathBuf> {
        let chosen = || std::env::var_os("PUZZLE_SEARCH_CACHE").filter(|folder| !folder.is_empty());
        let usual = || {
            chosen().map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("puzzle-search")))
        };
        Some(path(&options.cache.clone().or_else(usual)?, &self.name))
    }
}

/// Waits for the turn to load or fill, within the limits. A rayon worker never waits: the holder may be
/// a search further up its own stack.
pub(super) fn take_turn(watch: &Watch) -> Result<Option<MutexGuard<'static, ()>>, Error> {
    loop {
        match FETCHING.try_lock() {
            Ok(guard) => return Ok(Some(guard)),
            Err(TryLockError::Poisoned(guard)) => return Ok(Some(guard.into_inner())),
            Err(_) if rayon::current_thread_index().is_some() => return Ok(None),
            Err(_) => std::thread::sleep(Duration::from_millis(1)),
        }
        watch.check()?;
    }
}

/// A table's name can be any text, so only its plain characters go into the file's.
fn path(folder: &Path, name: &str) -> PathBuf {
    let plain = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' });
    let plain: String = plain.take(64).collect();
    folder.join(format!("{plain}-{:08x}.table", crc32fast::hash(name.as_bytes())))
}

fn header(identity: &str) -> Vec<u8> {
    [HEADING.as_bytes(), &hash_bytes(identity.as_bytes()).to_le_bytes()].concat()
}

fn checksum(identity: &str, table: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&header(identity));
    hasher.update(table);
    hasher.finalize().to_le_bytes()
}

/// The file, read up to its entries, and how many those are.
fn open(path: &Path, identity: &str) -> io::Result<(File, u64)> {
    let mut file = File::open(path)?;
    let mut found = [0; HEADING.len() + 8];
    file.read_exact(&mut found)?;
    let len =
        file.metadata()?.len().checked_sub(OVERHEAD).filter(|_| found[..] == header(identity));
    Ok((file, len.ok_or(io::ErrorKind::InvalidData)?))
}

fn read(mut file: File, identity: &str, table: &mut [u8]) -> io::Result<()> {
    let mut stored = [0; 4];
    file.read_exact(table)?;
    file.read_exact(&mut stored)?;
    let is_whole = stored == checksum(identity, table);
    if is_whole { Ok(()) } else { Err(io::ErrorKind::InvalidData.into()) }
}

fn store(path: &Path, identity: &str, table: &[u8]) -> io::Result<()> {
    // A write past `ulimit -f` would not fail: its signal would kill the process.
    #[cfg(unix)]
    if rustix::process::getrlimit(rustix::process::Resource::Fsize)
        .current
        .is_some_and(|most| most < table.len() as u64 + OVERHEAD)
    {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    remove_abandoned(folder).ok();
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(&header(identity))?;
    file.write_all(table)?;
    file.write_all(&checksum(identity, table))?;
    file.commit()
}

/// On Linux a temporary file has no name. Elsewhere it is `.NAME.table.XXXXXX`.
fn remove_abandoned(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let is_ours = |stem: &str| stem.starts_with('.') && stem.ends_with(".table");
        if entry.path().file_stem().and_then(|stem| stem.to_str()).is_some_and(is_ours)
            && entry.metadata()?.modified()?.elapsed().is_ok_and(|age| age > ABANDONED_AFTER)
        {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_table_that_was_stored_loads() {
        let folder = tempfile::tempdir().unwrap();
        let path = path(&folder.path().join("new"), "../a/b");
        assert_eq!(path.parent().unwrap(), folder.path().join("new"));
        let load = |identity| {
            let (file, len) = open(&path, identity)?;
            let mut table = vec![0; len as usize];
            read(file, identity, &mut table).map(|()| table)
        };
        store(&path, "rules", &[1, 2, 3]).unwrap();
        assert_eq!(load("rules").unwrap(), [1, 2, 3]);
        assert!(load("other rules").is_err());

        let whole = fs::read(&path).unwrap();
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 1;
            for damaged in [&flipped[..], &whole[..at]] {
                fs::write(&path, damaged).unwrap();
                assert!(load("rules").is_err());
            }
        }
    }

    #[test]
    fn a_save_removes_only_abandoned_temporary_tables() {
        let folder = tempfile::tempdir().unwrap();
        let long_ago = std::time::SystemTime::now() - 2 * ABANDONED_AFTER;
        let files = [
            (".a-1.table.Xy12ab", true, false),
            (".b-2.table.Xy12ab", false, true),
            ("c-3.table", true, true),
            (".notes.txt", true, true),
        ];
        for (name, is_old, _) in files {
            let file = File::create(folder.path().join(name)).unwrap();
            if is_old {
                file.set_modified(long_ago).unwrap();
            }
        }
        store(&path(folder.path(), "new"), "rules", &[1]).unwrap();
        for (name, _, stays) in files {
            assert_eq!(folder.path().join(name).exists(), stays, "{name}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_table_has_the_permissions_of_any_new_file() {
        let folder = tempfile::tempdir().unwrap();
        let (table, plain) = (path(folder.path(), "a"), folder.path().join("plain"));
        store(&table, "a", &[1]).unwrap();
        fs::write(&plain, "").unwrap();
        assert_eq!(
            table.metadata().unwrap().permissions(),
            plain.metadata().unwrap().permissions()
        );
    }
}
