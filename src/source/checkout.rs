//! The project as it stood at a merge base, unpacked beside the user's files and never over them.

use std::fs;

use tempfile::TempDir;

use super::{Project, Repository, SourcePath};
use crate::base::{CONFIG_FILE, Diagnostic, Sink};

/// A temporary copy of a commit. Its files are removed when this is dropped.
pub struct Checkout {
    _folder: TempDir,
}

impl Checkout {
    /// The project at the last commit that `HEAD` shares with `reference`.
    pub fn of_merge_base(branch: &Project, reference: &str) -> Result<(Project, Self), Diagnostic> {
        let (repository, real_root) = (&branch.repository, &branch.worktree.root);
        let base = repository.merge_base(reference)?;
        let unwritable = |error| Diagnostic::unwritable(std::env::temp_dir(), &error);
        let folder = TempDir::new().map_err(unwritable)?;
        let root = folder.path().canonicalize().map_err(unwritable)?;

        let mut reader =
            repository.reader().map_err(|error| Diagnostic::unreadable(real_root, &error))?;
        for (path, blob) in repository
            .files_at(&base)
            .into_iter()
            .filter(|(path, _)| path.may_be_input() && stays_inside(path))
        {
            let bytes =
                reader.bytes(&blob).map_err(|error| Diagnostic::unreadable(&path, &error))?;
            let on_disk = root.join(&path);
            fs::create_dir_all(root.join(path.folder()))
                .and_then(|()| fs::write(on_disk, bytes))
                .map_err(unwritable)?;
        }
        // Where the change itself brings a working site.toml, the base is read through that.
        let mut project = Project::open(&root, &Sink::ignored()).or_else(|_| {
            fs::copy(real_root.join(CONFIG_FILE), root.join(CONFIG_FILE)).map_err(unwritable)?;
            Project::open(&root, &Sink::ignored())
        })?;
        for doc in &mut project.config.docs {
            doc.path.take_if(|path| !root.join(&path.value).is_file());
        }
        _ = fs::create_dir_all(root.join("themes").join(&project.config.theme.value));
        project.repository = Repository { root: real_root.clone(), head: base };
        Ok((project, Self { _folder: folder }))
    }
}

/// A crafted commit can hold a path with `..` in it.
fn stays_inside(path: &SourcePath) -> bool {
    path.as_str().split(['/', '\\']).all(|part| !["", ".."].contains(&part))
}
