//! The runner's files, or the driver's own copies of them where it runs on another machine.

use std::fs::{self, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_file as symlink;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use tempfile::TempDir;

use crate::adapter::{Answer, Problem, unsupported};
use crate::request::Request;

pub enum Files {
    Shared { scratch: PathBuf },
    Remote { folder: TempDir },
}

impl Files {
    pub fn new() -> io::Result<Self> {
        let named = std::env::var_os("TFLITE_CONFORMANCE_SCRATCH").map(PathBuf::from);
        Ok(match named.filter(|folder| folder.is_dir()) {
            Some(scratch) => Files::Shared { scratch },
            None => Files::Remote { folder: TempDir::new()? },
        })
    }

    pub fn scratch(&self) -> Option<&Path> {
        match self {
            Files::Shared { scratch } => Some(scratch),
            Files::Remote { .. } => None,
        }
    }

    pub fn model(&self, path: &Path, relative: bool) -> io::Result<PathBuf> {
        let path = self.place(path);
        let from_here = pathdiff::diff_paths(&path, std::env::current_dir()?);
        Ok(from_here.filter(|_| relative).unwrap_or(path))
    }

    pub fn change(&self, request: &Request) -> Answer<()> {
        let path = self.place(&request.path);
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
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
        if let Files::Remote { folder } = self {
            fs::remove_dir_all(folder)?;
            fs::create_dir(folder)?;
        }
        Ok(())
    }

    fn place(&self, path: &Path) -> PathBuf {
        match self {
            Files::Shared { .. } => path.into(),
            Files::Remote { folder } => folder.path().join(path),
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
