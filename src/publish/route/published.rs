//! Addresses in a part of a site, such as a preview of the changed pages, whose rest is published.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;

use super::SitePath;
use crate::source::SourcePath;

/// The published wiki, which has the files that a preview leaves out.
#[derive(Clone, Copy)]
pub struct Published<'a> {
    /// Ends in a slash.
    pub base_url: &'a str,
    /// The files that the preview has itself.
    pub kept: &'a BTreeSet<SitePath>,
}

impl Published<'_> {
    /// Where an address written on `page` must lead instead, if its file is left out.
    ///
    /// On `kb/sections/1-3.html`, `../../index.html#a` becomes `https://example.org/index.html#a`.
    pub fn url(&self, page: &SitePath, address: &str) -> Option<String> {
        let (file, suffix) = address.split_at(address.find(['#', '?']).unwrap_or(address.len()));
        let is_relative = !file.is_empty() && !file.starts_with('/') && !file.contains(':');
        if !is_relative {
            return None;
        }
        let target = SourcePath::new(page.url().to_string()).follow(file)?;
        let path = SitePath(percent_decode_str(target.as_str()).decode_utf8_lossy().into());
        (!self.kept.contains(&path)).then(|| format!("{}{target}{suffix}", self.base_url))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_relative_addresses_of_files_that_are_left_out_move() {
        let kept = BTreeSet::from([SitePath("kb/缓存.html".into())]);
        let published = Published { base_url: "https://example.org/w/", kept: &kept };
        let page = SitePath("kb/sections/1-3.html".into());
        for (address, moved) in [
            ("../../index.html#a", Some("https://example.org/w/index.html#a")),
            ("1-4.html?q=a:b", Some("https://example.org/w/kb/sections/1-4.html?q=a:b")),
            ("../%E7%BC%93%E5%AD%98.html", None),
            ("#top", None),
            ("https://example.net/a.html", None),
            ("//example.net/a.html", None),
            ("../../../outside.html", None),
        ] {
            assert_eq!(published.url(&page, address).as_deref(), moved, "{address}");
        }
    }
}
