//! The runner's files, or the driver's own copies of them where it runs on another machine.

use std::fs::{self, OpenOptions};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Seek, SeekFrom, Write};
#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_file as symlink;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::adapter::{Answer, Problem, unsupported};
use crate::request::Request;

pub struct Files {
    scratch: Option<PathBuf>,
    /// Where there is no scratch folder. It exists from a case's first `file` to its end.
    own: OnceLock<PathBuf>,
    is_used: AtomicBool,
}

impl Files {
    pub fn new() -> Self {
        let named = std::env::var_os("TFLITE_CONFORMANCE_SCRATCH").map(PathBuf::from);
        let scratch = named.filter(|folder| folder.is_dir());
        Files { scratch, own: OnceLock::new(), is_used: false.into() }
    }

    pub fn scratch(&self) -> Option<&Path> {
        self.scratch.as_deref()
    }

    /// The first call names it. By that name the runner has the folder of a driver that crashed
    /// removed by the next one.
    pub fn own(&self, name: Option<&str>) -> &Path {
        let random = || format!("tflite-conformance-{}", RandomState::new().hash_one(0));
        self.own.get_or_init(|| std::env::temp_dir().join(name.map_or_else(random, String::from)))
    }

    pub fn model(&self, path: &Path, relative: bool) -> io::Result<PathBuf> {
        let path = self.place(path);
        let from_here = pathdiff::diff_paths(&path, std::env::current_dir()?);
        Ok(from_here.filter(|_| relative).unwrap_or(path))
    }

    pub fn change(&self, request: &Request) -> Answer<()> {
        let path = self.place(&request.path);
        let folder = path.parent().unwrap_or(&path);
        self.is_used.store(true, Relaxed);
        let mut folders = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        folders.recursive(true).create(folder)?;
        let changed = match request.change.as_str() {
            "write" => write_at(&path, request.offset, &BASE64_STANDARD.decode(&request.data)?),
            "truncate" => fs::write(&path, []),
            "remove" if path.symlink_metadata().is_err() => Ok(()),
            "remove" => fs::remove_file(&path).or_else(|_| fs::remove_dir(&path)),
            "folder" => fs::create_dir_all(&path),
            "link" => symlink(&request.to, &path),
            "hard-link" => fs::hard_link(folder.join(&request.to), &path),
            "readonly" => make_readonly(&path),
            other => return unsupported(format!("cannot do {other} to a file")),
        };
        changed.map_err(|error| Problem::Refused(error.to_string()))
    }

    pub fn clear(&self) -> Answer<()> {
        self.is_used.store(false, Relaxed);
        if self.scratch.is_none() && self.own(None).exists() {
            fs::remove_dir_all(self.own(None))?;
        }
        Ok(())
    }

    fn place(&self, path: &Path) -> PathBuf {
        if self.scratch.is_some() { path.into() } else { self.own(None).join(path) }
    }
}

impl Drop for Files {
    /// A spare driver has a folder of the same name as the one at work.
    fn drop(&mut self) {
        if self.is_used.load(Relaxed) {
            self.clear().ok();
        }
    }
}

fn write_at(path: &Path, offset: u64, data: &[u8]) -> io::Result<()> {
    let mut file = OpenOptions::new().write(true).create(true).truncate(false).open(path)?;
    file.seek(SeekFrom::Start(offset))?;
    file.write_all(data)
}

fn make_readonly(path: &Path) -> io::Result<()> {
    let mut permissions = path.metadata()?.permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions)
}
