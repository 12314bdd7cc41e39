//! Pattern tables on disk: the entries, then a little-endian CRC-32 of the table's name and entries.
//!
//! A file appears whole, by a rename, and one that fails its checksum is filled again. So two runs
//! may write at once, and no damage changes an answer.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

pub(crate) fn default_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("PUZZLE_SEARCH_CACHE").filter(|folder| !folder.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("puzzle-search")))
}

/// A pattern's name is anybody's text, so only its plain characters go into the file's.
pub(crate) fn file(folder: &Path, name: &str) -> PathBuf {
    let plain = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '-' });
    let plain: String = plain.take(64).collect();
    folder.join(format!("{plain}-{:08x}.table", crc32fast::hash(name.as_bytes())))
}

fn checksum(name: &str, table: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(name.as_bytes());
    hasher.update(table);
    hasher.finalize().to_le_bytes()
}

pub(crate) fn load(file: &Path, name: &str, table: &mut [u8]) -> io::Result<()> {
    let (mut file, mut stored) = (File::open(file)?, [0; 4]);
    file.read_exact(table)?;
    file.read_exact(&mut stored)?;
    if stored == checksum(name, table) { Ok(()) } else { Err(io::ErrorKind::InvalidData.into()) }
}

pub(crate) fn store(file: &Path, name: &str, table: &[u8]) -> io::Result<()> {
    let folder = file.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(table)?;
    draft.write_all(&checksum(name, table))?;
    draft.persist(file)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_table_that_was_stored_loads() {
        let folder = tempfile::tempdir().unwrap();
        let path = file(&folder.path().join("new"), "../a/b");
        assert_eq!(path.parent().unwrap(), folder.path().join("new"));
        store(&path, "../a/b", &[1, 2, 3]).unwrap();
        let mut table = [0; 3];
        load(&path, "../a/b", &mut table).unwrap();
        assert_eq!(table, [1, 2, 3]);
        assert!(load(&path, "another", &mut table).is_err());

        let whole = fs::read(&path).unwrap();
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 1;
            for damaged in [&flipped[..], &whole[..at]] {
                fs::write(&path, damaged).unwrap();
                assert!(load(&path, "../a/b", &mut table).is_err());
            }
        }
    }
}
