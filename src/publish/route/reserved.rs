//! Names that Windows keeps for devices, so that no file there can have them.

use std::collections::BTreeSet;

use super::{Atlas, Page};
use crate::base::{CONFIG_FILE, Code, Diagnostic};

impl Atlas {
    /// One warning for each such page or folder. It keeps its path, since links rely on that.
    pub fn reserved_names(&self) -> Vec<Diagnostic> {
        let (mut seen, mut warnings) = (BTreeSet::new(), Vec::new());
        for page in self.pages_without_periods() {
            let path = self.path(&page);
            let Some(start) = up_to_reserved_name(path.as_str()) else { continue };
            if seen.insert(start.to_owned()) {
                let message =
                    format!("Windows reserves the name of `{start}`, and cannot store it");
                let help =
                    "rename it, if the site is to be built, checked out or unzipped on Windows";
                warnings.push(
                    self.at_source(Diagnostic::new(Code::ReservedName, message, help), &page),
                );
            }
        }
        warnings
    }

    /// Places a problem where the page gets its name.
    fn at_source(&self, problem: Diagnostic, page: &Page) -> Diagnostic {
        let corpus = &self.wiki.corpus;
        match page {
            Page::File(file) => problem.in_file(&corpus[*file].article.path),
            Page::Section(doc, key)
                if let Some((file, text)) = self.wiki.sections(*doc)[key].passages() =>
            {
                corpus[file].place(problem, text.start, "")
            }
            _ => problem.in_file(CONFIG_FILE),
        }
    }
}

/// `notes/aux` for `notes/aux/a.html`.
fn up_to_reserved_name(path: &str) -> Option<&str> {
    let mut end = 0;
    for name in path.split('/') {
        end += name.len();
        if is_reserved(name) {
            return Some(&path[..end]);
        }
        end += 1;
    }
    None
}

/// Whether Windows can give a file or folder this name.
pub fn is_storable(name: &str) -> bool {
    !is_reserved(name)
        && !name.ends_with([' ', '.'])
        && !name.contains(|c: char| c.is_control() || "<>:\"\\|?*".contains(c))
}

/// An extension makes no difference: `con.html` is the console too.
pub(super) fn is_reserved(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end();
    let is_any =
        |stem: &str, names: &[&str]| names.iter().any(|name| stem.eq_ignore_ascii_case(name));
    match stem.strip_suffix(|c| matches!(c, '1'..='9' | '¹' | '²' | '³')) {
        Some(port) => is_any(port, &["com", "lpt"]),
        None => is_any(stem, &["con", "prn", "aux", "nul"]),
    }
}
