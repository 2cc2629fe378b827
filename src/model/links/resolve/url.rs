//! The destinations of links and images. What is neither the web nor a file of the site is text.

use percent_encoding::percent_decode_str;

use super::{Resolver, only};
use crate::model::corpus::FileRole;
use crate::model::links::{Target, Unresolved};
use crate::source::{SourcePath, outside_root, svg_data_url};

/// Whether a URL may be linked as it stands. `javascript:` and `data:` may not.
pub fn is_web_address(url: &str) -> bool {
    has_prefix(url, &["https://", "http://", "//", "mailto:", "ftp://", "tel:"])
}

fn has_scheme(address: &str) -> bool {
    address.split_once(':').is_some_and(|(scheme, _)| {
        // `2026-09-28-17:00.md` is a file.
        scheme.starts_with(|c: char| c.is_ascii_alphabetic())
            && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-".contains(&byte))
    })
}

fn has_prefix(url: &str, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| {
        url.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
    })
}

impl Resolver<'_> {
    pub(super) fn link(&mut self, url: &str, end: usize) -> Option<Target> {
        if is_web_address(url) {
            return Some(Target::External(url.to_owned()));
        }
        let (address, fragment) = url
            .split_once('#')
            .map_or((url, None), |(address, fragment)| (address, Some(decode(fragment))));
        if address.is_empty() {
            let fragment = fragment?;
            return match self.passage_named(self.id, &fragment) {
                Some(passage) => Some(Target::File(self.id, Some(passage))),
                None if means_top(&fragment) => Some(self.top_of_page()),
                None => self.leave_unresolved(Unresolved::Anchor, url),
            };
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
        let target = file.map(|file| self.file_target(file, fragment.as_deref(), url));
        self.remember_file(end, file, target.as_ref());
        let kind = if self.lookup.project.worktree.has(&path) {
            Unresolved::Absent
        } else {
            Unresolved::Link
        };
        let asset = target
            .or_else(|| self.static_file(&path))
            .or_else(|| self.folder(&path))
            .or_else(|| self.attachment(path));
        asset.filter(is_linkable).or_else(|| self.leave_unresolved(kind, url))
    }

    pub(super) fn image(&mut self, url: &str) -> Option<Target> {
        if has_prefix(url, &["https://", "http://", "//", "data:image/"]) {
            return Some(Target::External(url.to_owned()));
        }
        let path = self.local_path(url.split('#').next()?)?;
        self.static_file(&path)
            .or_else(|| self.attachment(path))
            .or_else(|| self.leave_unresolved(Unresolved::Image, url))
    }

    /// Obsidian finds `![[figure.png]]` and `[[talk.pdf#page=3]]` beside the note, or else anywhere
    /// by the name.
    pub(super) fn attachment_named(&mut self, name: &str) -> Option<Target> {
        let named = SourcePath::new(name.split('#').next()?.trim());
        if !named.is_attachable() {
            return None;
        }
        let candidates = self.lookup.attachable_named(named.name());
        let beside =
            self.file.article.path.follow(named.as_str()).filter(|path| candidates.contains(path));
        let ending = format!("/{named}").to_lowercase();
        let anywhere = || {
            only(
                candidates
                    .iter()
                    .filter(|path| format!("/{path}").to_lowercase().ends_with(&ending)),
            )
        };
        self.attachment(beside.or_else(|| anywhere().cloned())?)
    }

    /// A folder's README, or else the folder's own page if it holds notes.
    fn folder(&self, path: &SourcePath) -> Option<Target> {
        let inside = |name| SourcePath::new(format!("{path}/{name}").trim_start_matches('/'));
        let readme = ["README.md", "index.md"]
            .into_iter()
            .find_map(|name| self.lookup.files.at(&inside(name)));
        let page = || {
            self.lookup
                .files
                .has_notes_in(path.as_str())
                .then(|| Target::Folder(path.as_str().to_owned()))
        };
        readme.map(|file| self.whole_file(file)).or_else(page)
    }

    /// A doc's page starts at the heading of the section that it shows.
    fn top_of_page(&self) -> Target {
        let FileRole::Doc(_, outline) = &self.file.role else { return Target::File(self.id, None) };
        let mut above = outline.sections[..=outline.section_at(self.passage)].iter().rev();
        let page = above.find(|section| section.heading.has_page());
        Target::File(self.id, page.map(|section| section.passages.start))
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

    /// An image or another file that is published because this page shows or links it.
    fn attachment(&mut self, path: SourcePath) -> Option<Target> {
        if !path.is_attachable() {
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

        let bytes =
            project.worktree.read_bytes(&path).map_err(|error| self.problems.push(error)).ok()?;
        Some(Target::External(svg_data_url(&bytes)))
    }
}

/// An SVG comes back as a `data:` URL, which is safe only inside an `<img>`.
pub(super) fn is_linkable(attachment: &Target) -> bool {
    !matches!(attachment, Target::External(_))
}

/// `#` and `#top` are the top of any page, as in HTML.
pub(super) fn means_top(fragment: &str) -> bool {
    fragment.is_empty() || fragment.eq_ignore_ascii_case("top")
}

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
