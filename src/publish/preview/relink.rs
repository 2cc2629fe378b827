//! Points a page's links at the published site, where the preview leaves their targets out.

use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex::{Captures, Regex};

use crate::publish::markup::escape;
use crate::publish::route::SitePath;
use crate::source::SourcePath;

/// Users' text has its quotes escaped, so only the wiki's own attributes match.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"( (?:href|src|srcset|action|data-to)="|content="0; url=)([^"]*)""#)
        .expect("the pattern is valid")
});

pub fn to_published(
    html: &str,
    page: &SitePath,
    base_url: &str,
    is_kept: impl Fn(&SitePath) -> bool,
) -> String {
    let mut base = String::new();
    escape(&mut base, base_url);
    let from = SourcePath::new(page.url().to_string());
    let relink = |address: &str| {
        let (file, rest) = address.split_at(address.find(['#', '?', ' ']).unwrap_or(address.len()));
        let target = from.follow(file).filter(|_| !file.is_empty() && !file.contains(':'));
        let is_left_out = |target: &SourcePath| {
            !is_kept(&SitePath::requested(percent_decode_str(target.as_str()).decode_utf8_lossy()))
        };
        target
            .filter(is_left_out)
            .map_or_else(|| address.to_owned(), |target| format!("{base}{target}{rest}"))
    };
    let relinked = ADDRESS.replace_all(html, |found: &Captures| {
        let addresses = if found[1].contains("srcset") {
            found[2].split(", ").collect()
        } else {
            vec![&found[2]]
        };
        format!(
            "{}{}\"",
            &found[1],
            addresses.into_iter().map(relink).collect::<Vec<_>>().join(", ")
        )
    });
    // The theme's scripts then search the published site, and load its cards and history.
    relinked.replacen(" data-root=", &format!(" data-published=\"{base}\" data-root="), 1)
}
