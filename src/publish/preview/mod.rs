//! A site for review: the wiki with its changed pages marked, `preview.html` and `summary.md`.

mod relink;
mod summary;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use rayon::prelude::*;
use regex::bytes::Regex;

use crate::base::Diagnostic;

use crate::model::Review;
use crate::publish::route::{Page, SitePath};
use crate::publish::site::{Files, Site};

pub struct PreviewSite<'a> {
    site: &'a Site,
    review: Review,
    /// The pages whose own content differs from the base's.
    changed: BTreeSet<&'a SitePath>,
    paths: BTreeSet<SitePath>,
    /// Where the files that are left out are published.
    elsewhere: Option<&'a str>,
}

impl<'a> PreviewSite<'a> {
    /// With `elsewhere`, only what changed is kept, and links to the rest lead there.
    pub fn new(
        site: &'a Site,
        base: &Site,
        review: Review,
        elsewhere: Option<&'a str>,
    ) -> Result<Self, Diagnostic> {
        let differs = |path: &'a SitePath| -> Result<_, Diagnostic> {
            // A base whose theme is broken has no page to compare with.
            let (old, new) = (base.render(path).unwrap_or_default(), site.render(path)?);
            Ok((old.as_deref().map(content) != new.as_deref().map(content)).then_some(path))
        };
        let candidates: Vec<_> = site.paths_of_content().collect();
        let changed: BTreeSet<_> = candidates
            .into_par_iter()
            .filter_map(|path| differs(path).transpose())
            .collect::<Result<_, _>>()?;
        let mut paths: BTreeSet<_> = match elsewhere {
            Some(_) => changed.iter().copied().chain(site.paths_of_theme()).cloned().collect(),
            None => site.paths().into_iter().cloned().collect(),
        };
        paths.extend([site.atlas.path(&Page::Preview), SitePath::preview_summary()]);
        Ok(Self { site, review, changed, paths, elsewhere })
    }
}

/// A page's `<main>`, without the list of versions and the ages, which any new version touches.
fn content(file: &[u8]) -> Cow<'_, [u8]> {
    static INCIDENTAL: LazyLock<Regex> = LazyLock::new(|| {
        let pattern =
            r#"(?s)\A.*?<main|</main>.*|\s*<label.*?</label>| <span class="age">.*?</span>"#;
        Regex::new(pattern).expect("the pattern is valid")
    });
    INCIDENTAL.replace_all(file, b"")
}

impl Files for PreviewSite<'_> {
    fn paths(&self) -> Vec<&SitePath> {
        self.paths.iter().collect()
    }

    fn render(&self, path: &SitePath) -> Result<Option<Cow<'_, [u8]>>, Diagnostic> {
        if *path == SitePath::preview_summary() {
            return Ok(Some(
                summary::markdown(&self.site.atlas.wiki, &self.review).into_bytes().into(),
            ));
        }
        let is_front = *path == self.site.atlas.path(&Page::Preview);
        let page = if is_front {
            Some(&Page::Preview)
        } else {
            self.site.page_at(path).filter(|_| self.changed.contains(path))
        };
        let Some(page) = page else {
            let is_page = self.elsewhere.is_some() && path.as_str().ends_with(".html");
            let bytes = self.site.render(path)?;
            return Ok(if is_page {
                bytes.map(|html| self.relinked(path, String::from_utf8_lossy(&html).into_owned()))
            } else {
                bytes
            });
        };
        Ok(Some(self.relinked(path, self.site.render_page(page, Some(&self.review))?)))
    }

    fn is_immutable(&self, path: &SitePath) -> bool {
        self.site.is_immutable(path)
    }
}

impl PreviewSite<'_> {
    fn relinked(&self, path: &SitePath, html: String) -> Cow<'_, [u8]> {
        let relink = |elsewhere| {
            relink::to_published(&html, path, elsewhere, |target| self.paths.contains(target))
        };
        self.elsewhere.map_or_else(|| html.clone(), relink).into_bytes().into()
    }
}
