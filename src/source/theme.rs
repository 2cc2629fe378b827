//! The theme's files: the built-in ones, and the project's overrides.

use std::borrow::Cow;
use std::collections::BTreeMap;

use include_dir::{Dir, DirEntry, include_dir};

use super::Project;
use super::worktree::is_content;
use crate::base::{CONFIG_FILE, Code, Diagnostic, Sink};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/themes/default");

/// File contents by their path in the theme, such as `templates/base.html`.
#[derive(Clone)]
pub struct ThemeFiles {
    /// Where overrides live, for messages.
    pub folder: String,
    files: BTreeMap<String, Cow<'static, [u8]>>,
}

impl Default for ThemeFiles {
    fn default() -> Self {
        let files = embedded_files(&BUILT_IN).into_iter().map(|(path, bytes)| (path, bytes.into()));
        Self { folder: "themes/default/".into(), files: files.collect() }
    }
}

impl ThemeFiles {
    /// The built-in files, with the project's own in place of those of the same name.
    pub fn read(project: &Project, sink: &Sink) -> Result<Self, Diagnostic> {
        let (name, worktree) = (&project.config.theme, &project.worktree);
        let folder = format!("themes/{}/", name.value);
        if name.value != "default" && !worktree.root.join(&folder).is_dir() {
            let help = "create it, or remove `theme` to use the built-in one";
            let error =
                Diagnostic::new(Code::MissingFile, format!("there is no folder `{folder}`"), help);
            return Err(error.at(CONFIG_FILE, name.position));
        }
        let mut theme = Self { folder, ..Self::default() };
        for path in worktree.walk(&theme.folder, &|path, _| is_content(path), sink) {
            let Some(name) = path.as_str().strip_prefix(&theme.folder) else { continue };
            let bytes = if path.has_extension(&["html", "toml"]) {
                worktree.read(&path, sink)?.text.into_bytes()
            } else {
                worktree.read_bytes(&path)?
            };
            theme.files.insert(name.to_owned(), bytes.into());
        }
        Ok(theme)
    }

    /// The files under `folder`, such as `assets/`, named relative to it.
    pub fn under<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, &'a [u8])> {
        self.files
            .iter()
            .filter_map(move |(path, bytes)| Some((path.strip_prefix(folder)?, &**bytes)))
    }

    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(|bytes| &**bytes)
    }

    pub fn built_in(path: &str) -> Option<&'static [u8]> {
        BUILT_IN.get_file(path).map(include_dir::File::contents)
    }
}

/// The files of an embedded folder, by their path in it.
pub fn embedded_files(folder: &Dir<'static>) -> Vec<(String, &'static [u8])> {
    let files = folder.entries().iter().flat_map(|entry| match entry {
        DirEntry::Dir(folder) => embedded_files(folder),
        DirEntry::File(file) => {
            vec![(file.path().to_string_lossy().replace('\\', "/"), file.contents())]
        }
    });
    files.collect()
}
