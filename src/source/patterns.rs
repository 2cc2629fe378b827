//! The folders, files and globs that `site.toml` names, as tests on paths.

use globset::{Glob, GlobBuilder, GlobSet};

use crate::base::{CONFIG_FILE, Code, Diagnostic, Setting};

/// Folders, files and globs, as one test on paths.
#[derive(Clone)]
pub(super) struct Patterns(GlobSet);

impl Patterns {
    pub fn new(settings: &[Setting]) -> Result<Self, Diagnostic> {
        let globs = settings.iter().map(glob).collect::<Result<Vec<_>, _>>()?;
        let set = GlobSet::new(globs).map_err(|error| bad_glob(&error).in_file(CONFIG_FILE))?;
        Ok(Self(set))
    }

    /// For `exclude`. As in .gitignore, a bare name matches at any depth: excluding too much is
    /// the safer mistake. For the same reason, `[私] 日记.md` is both a glob and a file's own name.
    pub fn at_any_depth(settings: &[Setting]) -> Result<Self, Diagnostic> {
        let readings = |Setting { value, position }: &Setting| {
            let depth = if value.contains('/') { "" } else { "**/" };
            [value, &globset::escape(value)]
                .map(|glob| Setting { value: format!("{depth}{glob}"), position: *position })
        };
        Self::new(&settings.iter().flat_map(readings).collect::<Vec<_>>())
    }

    /// Whether a pattern matches `path` or a folder above it.
    pub fn covers(&self, path: &str) -> bool {
        self.0.is_match(path)
            || path.match_indices('/').any(|(end, _)| self.0.is_match(&path[..end]))
    }
}

fn glob(setting: &Setting) -> Result<Glob, Diagnostic> {
    let glob = GlobBuilder::new(&setting.value).literal_separator(true).build();
    glob.map_err(|error| bad_glob(&error).at(CONFIG_FILE, setting.position))
}

fn bad_glob(error: &globset::Error) -> Diagnostic {
    Diagnostic::new(
        Code::Config,
        error.to_string(),
        "a glob may use `*`, `**`, `?`, `[ab]` and `{a,b}`",
    )
}
