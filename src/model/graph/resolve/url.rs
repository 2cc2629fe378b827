//! The destinations of links and images. What is neither the web nor a file of the site is text.

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;

use super::qualifier::Qualifier;
use super::{Resolver, only};
use crate::model::graph::{Target, Unresolved};
use crate::source::{SourcePath, outside_root};

/// Whether a URL may be linked as it stands. `javascript:` and `data:` may not.
pub fn is_web_address(url: &str) -> bool {
    has_prefix(url, &["https://", "http://", "//", "mailto:", "ftp://", "tel:"])
}

fn has_scheme(address: &str) -> bool {
    address.split_once(':').is_some_and(|(scheme, _)| {
        scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-".contains(&byte))
    })
}

fn has_prefix(url: &str, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| {
        url.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    })
}

/// `//host/a` would mean `file://host/a` on a page opened from disk.
fn external(url: &str) -> Target {
    Target::External(if url.starts_with("//") { format!("https:{url}") } else { url.to_owned() })
}

impl Resolver<'_> {
    pub(super) fn link(&mut self, url: &str, end: usize) -> Option<Target> {
        if is_web_address(url) {
            return Some(external(url));
        }
        let (address, fragment) = url
            .split_once('#')
            .map_or((url, None), |(address, fragment)| (address, Some(decode(fragment))));
        if address.is_empty() {
            let fragment = fragment.filter(|fragment| !fragment.is_empty())?;
            let passage = self.file.anchors.find(&fragment);
            return passage
                .map(|passage| Target::File(self.id, Some(passage)))
                .or_else(|| self.leave_unresolved(Unresolved::Anchor, url));
        }
        if has_scheme(address) {
            return None;
        }
        let path = self.local_path(address)?;
        // A name may itself hold `#`, `?` or `%`, written as it is on disk.
        let literal = || self.lookup.files.at(&self.file.article.path.follow(url)?);
        let by_name = || {
            self.lookup
                .files
                .named(decode(address).trim_start_matches('/'), &self.file.article.path)
        };
        let file = self.lookup.files.at(&path).or_else(literal).or_else(by_name);
        let target = file.map(|file| self.file_target(file, fragment.as_deref()));
        self.remember(
            end,
            if let Some(Target::Doc(doc)) = target {
                Qualifier::Doc(doc, None)
            } else {
                Qualifier::File(file)
            },
        );
        if file.zip(fragment).is_some_and(|(file, fragment)| {
            !fragment.is_empty() && self.lookup.corpus[file].anchors.find(&fragment).is_none()
        }) {
            self.leave_unresolved(Unresolved::Anchor, url);
        }
        let kind = if self.lookup.project.worktree.has(&path) {
            Unresolved::Absent
        } else {
            Unresolved::Link
        };
        let asset = target.or_else(|| self.static_file(&path)).or_else(|| self.local_image(path));
        // An SVG comes back as a `data:` URL, which is safe only inside an `<img>`.
        asset
            .filter(|found| !matches!(found, Target::External(_)))
            .or_else(|| self.leave_unresolved(kind, url))
    }

    pub(super) fn image(&mut self, url: &str) -> Option<Target> {
        if has_prefix(url, &["https://", "http://", "//", "data:image/"]) {
            return Some(external(url));
        }
        let path = self.local_path(url.split('#').next()?)?;
        self.static_file(&path)
            .or_else(|| self.local_image(path))
            .or_else(|| self.leave_unresolved(Unresolved::Image, url))
    }

    /// Obsidian finds `![[figure.png]]` beside the note, or else anywhere by its name.
    pub(super) fn embedded_image(&mut self, name: &str) -> Option<Target> {
        let named = SourcePath::new(name.trim());
        if !named.is_image() {
            return None;
        }
        let images = self.lookup.images.get_or_init(|| self.lookup.project.worktree.images());
        let beside =
            self.file.article.path.follow(named.as_str()).filter(|path| images.contains(path));
        let anywhere = || {
            only(images.iter().filter(|path| format!("/{path}").ends_with(&format!("/{named}"))))
        };
        self.local_image(beside.or_else(|| anywhere().cloned())?)
    }

    fn local_path(&mut self, address: &str) -> Option<SourcePath> {
        let path = self.file.article.path.follow(&decode(address.split('?').next()?));
        if path.is_none() {
            self.warn(address, outside_root(address));
        }
        path
    }

    /// `/logo.png` and `static/logo.png` both mean the file under `static/`.
    fn static_file(&self, path: &SourcePath) -> Option<Target> {
        let candidates = [SourcePath::new(format!("static/{path}")), path.clone()];
        candidates
            .into_iter()
            .find(|path| self.lookup.inventory.statics.binary_search(path).is_ok())
            .map(Target::Asset)
    }

    fn local_image(&mut self, path: SourcePath) -> Option<Target> {
        if !path.is_image() {
            return None;
        }
        let project = self.lookup.project;
        project
            .worktree
            .may_publish(&path)
            .map_err(|warning| self.warn(path.name(), warning))
            .ok()?
            .then_some(())?;
        if !path.has_extension(&["svg"]) {
            return Some(Target::Asset(path));
        }
        // As a file of the site, an SVG could run scripts when opened. Inside an `<img>` it cannot.
        let bytes =
            project.worktree.read_bytes(&path).map_err(|error| self.problems.push(error)).ok()?;
        Some(Target::External(format!(
            "data:image/svg+xml;base64,{}",
            BASE64_STANDARD.encode(bytes)
        )))
    }
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
