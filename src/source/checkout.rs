//! The project as it stood at a merge base, unpacked beside the user's files and never over them.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::git::{SUBMODULE_MODE, SYMLINK_MODE};
use super::{LfsPointer, Project, Repository, Scratch, SourcePath};
use crate::base::{CONFIG_FILE, Diagnostic, Sink};

/// As many paths as fit any system's command line.
const PATHS_PER_COMMAND: usize = 100;

/// A temporary copy of a commit. Its files are removed when this is dropped.
pub struct Checkout {
    _folder: Scratch,
    /// Whether the commit has a working `site.toml`. Without one, it publishes nothing.
    pub has_wiki: bool,
}

/// A file of a commit.
struct CommittedFile {
    path: SourcePath,
    /// For a submodule, its commit.
    blob: String,
    is_symlink: bool,
    is_submodule: bool,
}

impl Checkout {
    /// The project at the last commit that `HEAD` shares with `reference`.
    pub fn of_merge_base(branch: &Project, reference: &str) -> Result<(Project, Self), Diagnostic> {
        Self::of_commit(branch, branch.repository.merge_base(reference)?)
    }

    /// The project at `reference` itself, if that has moved on from the merge base.
    pub fn of_tip(
        branch: &Project,
        reference: &str,
    ) -> Result<Option<(Project, Self)>, Diagnostic> {
        let base = branch.repository.merge_base(reference)?;
        let tip = branch.repository.resolve(reference).filter(|tip| *tip != base);
        tip.map(|tip| Self::of_commit(branch, tip)).transpose()
    }

    fn of_commit(branch: &Project, commit: String) -> Result<(Project, Self), Diagnostic> {
        let real_root = &branch.worktree.root;
        let repository = Repository { root: real_root.clone(), head: commit, ..branch.repository };
        let folder = Scratch::new_in(&std::env::temp_dir()).map_err(unwritable)?;
        let root = folder.path.clone();
        unpack(&repository, &root)?;

        let opened = Project::open(&root, &Sink::ignored());
        let has_wiki = opened.is_ok();
        // Where the change itself brings a working site.toml, the base is read through that.
        let mut project = opened.or_else(|_| {
            // The copy must not go through a symlink that stands there.
            _ = fs::remove_file(root.join(CONFIG_FILE));
            fs::copy(real_root.join(CONFIG_FILE), root.join(CONFIG_FILE)).map_err(unwritable)?;
            Project::open(&root, &Sink::ignored())
        })?;
        for doc in &mut project.config.docs {
            doc.path.take_if(|path| !root.join(&path.value).is_file());
        }
        if !root.join("themes").is_symlink() {
            _ = fs::create_dir_all(root.join("themes").join(&project.config.theme.value));
        }
        project.repository = repository;
        project.cache.read_from(&branch.cache);
        project.worktree.gate.is_of_past_commit = true;
        Ok((project, Self { _folder: folder, has_wiki }))
    }
}

/// Writes the files of the repository's head into `root`, as a checkout would have them.
fn unpack(repository: &Repository, root: &Path) -> Result<(), Diagnostic> {
    let unreadable = |error| Diagnostic::unreadable(&repository.root, &error);
    let mut entries = entries(repository).map_err(unreadable)?;
    for submodule in entries.extract_if(.., |entry| entry.is_submodule) {
        let folder = repository.root.join(&submodule.path);
        let inner = Repository { root: folder, head: submodule.blob, ..*repository };
        // Where this clone lacks that commit, the submodule's files read as added.
        if inner.root.join(".git").exists() && inner.resolve(&inner.head).is_some() {
            unpack(&inner, &root.join(&submodule.path))?;
        }
    }
    let (symlinks, mut files): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|entry| entry.is_symlink);
    // A symlink can make an input of any file.
    files.retain(|file| file.path.may_be_input() || !symlinks.is_empty());
    for entry in files.iter().chain(&symlinks) {
        fs::create_dir_all(root.join(entry.path.folder())).map_err(unwritable)?;
    }

    let mut reader = repository.reader();
    let mut read = |entry: &CommittedFile| {
        reader.bytes(&entry.blob).map_err(|error| Diagnostic::unreadable(&entry.path, &error))
    };
    let mut differing = Vec::new();
    for file in &files {
        let bytes = read(file)?;
        let today = repository.root.join(&file.path);
        if today.is_file() && fs::read(today).is_ok_and(|today| today != bytes) {
            differing.push(file);
        }
        let bytes = LfsPointer::followed(bytes, repository);
        fs::write(root.join(&file.path), bytes).map_err(unwritable)?;
    }
    for file in only_converted(repository, &differing).map_err(unreadable)? {
        let today = fs::read(repository.root.join(&file.path)).map_err(unreadable)?;
        fs::write(root.join(&file.path), today).map_err(unwritable)?;
    }

    // Symlinks come last, so that nothing is written through one.
    for link in &symlinks {
        let target = PathBuf::from(String::from_utf8_lossy(&read(link)?).as_ref());
        let in_copy = target.strip_prefix(&repository.root).map(|inside| root.join(inside));
        // Where the system allows no symlink, what lies behind it reads as added.
        _ = symlink(&in_copy.unwrap_or(target), &root.join(&link.path));
    }
    Ok(())
}

/// The files, symlinks and submodules below the root.
fn entries(repository: &Repository) -> io::Result<Vec<CommittedFile>> {
    let listing = repository.pipe(&["ls-tree", "-r", "-z", &repository.head], "")?;
    let entry = |line: &str| {
        let (about, path) = line.split_once('\t')?;
        let (mode, blob) = (about.split(' ').next()?, about.rsplit(' ').next()?);
        Some(CommittedFile {
            path: SourcePath::new(path),
            blob: blob.into(),
            is_symlink: mode == SYMLINK_MODE,
            is_submodule: mode == SUBMODULE_MODE,
        })
    };
    Ok(listing.split('\0').filter_map(entry).filter(|entry| entry.path.stays_inside()).collect())
}

/// Those of `files` that differ today only by what a checkout does to them, as `autocrlf` and LFS do.
fn only_converted<'a>(
    repository: &Repository,
    files: &[&'a CommittedFile],
) -> io::Result<Vec<&'a CommittedFile>> {
    let mut converted = Vec::new();
    for files in files.chunks(PATHS_PER_COMMAND) {
        let mut arguments = vec!["hash-object", "--"];
        arguments.extend(files.iter().map(|file| file.path.as_str()));
        let blobs = repository.pipe(&arguments, "")?;
        let unchanged = files.iter().zip(blobs.lines()).filter(|(file, blob)| file.blob == *blob);
        converted.extend(unchanged.map(|(&file, _)| file));
    }
    Ok(converted)
}

#[cfg(unix)]
fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

#[cfg(windows)]
fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    let target = link.parent().unwrap_or(link).join(target);
    if target.is_dir() { symlink_dir(target, link) } else { symlink_file(target, link) }
}

fn unwritable(error: io::Error) -> Diagnostic {
    Diagnostic::unwritable(std::env::temp_dir(), &error)
}
