//! The spill folder. The manifest is written before any other file, replaced atomically, and deleted
//! last, and it names only synced files. So a search can be killed between any two instructions.
//!
//! A lock holds the folder for one search. The system frees it however the process ends, and leaves no file.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::data_file::{DataFile, failure_at, fault_at};
use super::manifest::{Format, Manifest, Name};
use super::plan::Plan;
use super::run::Set;
use crate::runtime::Watch;
use crate::types::{Error, SpillFault};

pub(super) struct Folder<'a> {
    path: &'a Path,
    watch: &'a Watch<'a>,
    /// As it is on the disk.
    manifest: Manifest,
    lock: Lock,
}

fn file_in(folder: &Path, name: Name) -> PathBuf {
    folder.join(name.to_string())
}

/// Those of a folder's files that a search writes.
fn own_files(folder: &Path) -> Result<BTreeSet<Name>, Error> {
    let name = |entry: fs::DirEntry| Name::parse(entry.file_name().to_str()?);
    fs::read_dir(folder)
        .and_then(|entries| entries.filter_map(|entry| entry.map(name).transpose()).collect())
        .map_err(|error| failure_at(folder, error))
}

/// Accepts the fingerprint of a manifest in this format, or says why not.
type Recognise<'a> = &'a dyn Fn(u64, Format) -> Result<(), SpillFault>;

fn decode_manifest(folder: &Path) -> Result<(Manifest, Format), Error> {
    let path = file_in(folder, Name::Manifest);
    let bytes = fs::read(&path).map_err(|error| failure_at(&path, error))?;
    Manifest::decode(&bytes).map_err(|fault| fault_at(&path, fault))
}

/// Deletes the answer that [`Search::keep_answer`](crate::Search::keep_answer) left in a spill folder.
/// A search that has not finished stays.
pub fn discard_answer(folder: &Path) -> Result<(), Error> {
    let path = file_in(folder, Name::Manifest);
    let Some(_lock) = Lock::take(folder).ok().flatten().filter(|_| path.exists()) else {
        return Ok(());
    };
    if decode_manifest(folder)?.0.path.is_none() {
        return Ok(());
    }
    fs::remove_file(&path).map_err(|error| failure_at(&path, error))
}

/// The folder's manifest, if it is for the same search as `fresh` and all its files are whole.
fn read_manifest(
    folder: &Path,
    fresh: &Manifest,
    recognise: Recognise<'_>,
    watch: &Watch,
) -> Result<Manifest, Error> {
    let (mut manifest, format) = decode_manifest(folder)?;
    recognise(manifest.fingerprint, format)
        .map_err(|fault| watch.poll().err().unwrap_or(fault_at(folder, fault)))?;
    if manifest.question != fresh.question {
        return Err(fault_at(folder, SpillFault::OtherQuestion));
    }
    // The next commit writes it in the present format.
    manifest.fingerprint = fresh.fingerprint;
    for saved in &manifest.files {
        DataFile::open(file_in(folder, saved.name))?.verify(saved.checksum, watch)?;
    }
    Ok(manifest)
}

impl<'a> Folder<'a> {
    /// Takes up the search that the folder holds, or else begins it with the manifest `fresh`.
    pub(super) fn open(
        path: &'a Path,
        fresh: Manifest,
        recognise: Recognise<'_>,
        watch: &'a Watch<'a>,
    ) -> Result<Self, Error> {
        if path.is_file() {
            return Err(failure_at(path, io::ErrorKind::NotADirectory.into()));
        }
        let lock = fs::create_dir_all(path).and_then(|()| Lock::take(path));
        let lock = lock.map_err(|error| failure_at(path, error))?;
        let lock = lock.ok_or_else(|| fault_at(path, SpillFault::InUse))?;
        let files = own_files(path)?;
        let is_resumed = files.contains(&Name::Manifest);
        // The manifest comes before any file of states, so those without one are not safe to sweep.
        if !is_resumed && files.iter().any(|&name| name != Name::NextManifest) {
            return Err(fault_at(&file_in(path, Name::Manifest), SpillFault::Damaged));
        }
        let manifest =
            if is_resumed { read_manifest(path, &fresh, recognise, watch)? } else { fresh };
        let mut folder = Self { path, watch, manifest, lock };
        folder.sweep()?;
        if !is_resumed {
            folder.commit(folder.manifest.clone())?;
        }
        Ok(folder)
    }

    pub(super) fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub(super) fn create(&self, name: Name) -> Result<(Name, DataFile), Error> {
        Ok((name, DataFile::create(file_in(self.path, name))?))
    }

    /// One of the sets that the manifest names.
    pub(super) fn read(&self, name: Name, plan: &Plan<'_>) -> Result<Set, Error> {
        let path = file_in(self.path, name);
        let saved = self.manifest.files.iter().rfind(|saved| saved.name == name);
        let index = saved.ok_or_else(|| fault_at(&path, SpillFault::Damaged))?.index;
        Set::read(DataFile::open(path)?, index, plan)
    }

    pub(super) fn open_file(&self, name: Name) -> Result<DataFile, Error> {
        DataFile::open(file_in(self.path, name))
    }

    pub(super) fn fault(&self, fault: SpillFault) -> Error {
        fault_at(self.path, fault)
    }

    /// Replaces the manifest, and deletes the files that the new one no longer names.
    pub(super) fn commit(&mut self, manifest: Manifest) -> Result<(), Error> {
        let next = file_in(self.path, Name::NextManifest);
        // Every file that the new manifest names is on the disk, by its name too, before the rename.
        let replace = || {
            let mut file = File::create_new(&next)?;
            file.write_all(&manifest.encode())?;
            file.sync_data()?;
            self.lock.sync_names()?;
            fs::rename(&next, file_in(self.path, Name::Manifest))
        };
        replace().map_err(|error| failure_at(&next, error))?;
        // The old files go only once a crash could no longer bring the old manifest back.
        let old = std::mem::replace(&mut self.manifest, manifest);
        self.sync_names()?;
        self.delete_unlisted(old.files.iter().map(|saved| saved.name).collect())
    }

    fn sync_names(&self) -> Result<(), Error> {
        self.lock.sync_names().map_err(|error| failure_at(self.path, error))
    }

    pub(super) fn delete(&self, name: Name) -> Result<(), Error> {
        let path = file_in(self.path, name);
        fs::remove_file(&path).map_err(|error| failure_at(&path, error))
    }

    fn delete_unlisted(&self, mut names: BTreeSet<Name>) -> Result<(), Error> {
        let files = &self.manifest.files;
        names.remove(&Name::Manifest);
        files.iter().for_each(|saved| _ = names.remove(&saved.name));
        self.watch.set_disk_bytes(files.iter().map(|saved| saved.checksum.len).sum());
        names.into_iter().try_for_each(|name| self.delete(name))
    }

    /// Deletes what an unfinished level left behind.
    fn sweep(&self) -> Result<(), Error> {
        self.delete_unlisted(own_files(self.path)?)
    }

    /// Saves the answer, and deletes every file but the manifest.
    pub(super) fn finish(&mut self, path: Vec<Vec<u8>>) -> Result<(), Error> {
        self.commit(Manifest { files: vec![], path: Some(path), ..self.manifest.clone() })?;
        self.sync_names()
    }
}

impl Drop for Folder<'_> {
    fn drop(&mut self) {
        // If this fails, the next search sweeps again and reports it.
        let _ = self.sweep();
    }
}

pub(super) struct Lock(File);

#[cfg(not(windows))]
impl Lock {
    /// `None` if another search holds the folder.
    pub(super) fn take(folder: &Path) -> io::Result<Option<Self>> {
        let folder = File::open(folder)?;
        #[cfg(unix)]
        match rustix::fs::flock(&folder, rustix::fs::FlockOperation::NonBlockingLockExclusive) {
            Err(rustix::io::Errno::WOULDBLOCK) => return Ok(None),
            locked => locked?,
        }
        Ok(Some(Self(folder)))
    }

    /// Waits until the names of the folder's files are on the disk.
    pub(super) fn sync_names(&self) -> io::Result<()> {
        self.0.sync_all()
    }
}

/// Closing is not enough: a child process that is being started shares the descriptor.
#[cfg(unix)]
impl Drop for Lock {
    fn drop(&mut self) {
        let _ = rustix::fs::flock(&self.0, rustix::fs::FlockOperation::Unlock);
    }
}

#[cfg(windows)]
impl Lock {
    /// `None` if another search holds the folder.
    pub(super) fn take(folder: &Path) -> io::Result<Option<Self>> {
        use std::os::windows::fs::OpenOptionsExt;
        const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
        const ERROR_SHARING_VIOLATION: i32 = 32;
        let mut options = File::options();
        options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
        match options.open(folder.join("puzzle-search.lock")) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
            file => file.map(|file| Some(Self(file))),
        }
    }

    /// Windows cannot sync a folder, so this syncs a file in it. NTFS logs changes of names in order.
    pub(super) fn sync_names(&self) -> io::Result<()> {
        self.0.sync_all()
    }
}
