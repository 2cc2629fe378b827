//! Where a reference in a passage leads, and how its link is dressed.

use std::ops::Range;

use crate::base::ArxivId;
use crate::model::{Link, NameTarget, SectionState, Target};
use crate::parse::Attributes;
use crate::publish::markup::Href;
use crate::publish::route::{Page, SitePath};
use crate::publish::view::Context;
use crate::source::SourcePath;

pub fn href(cx: Context, link: &Link) -> Href {
    let url = cx.atlas.target_url(&link.target).map_or_else(str::to_owned, |url| cx.relative(&url));
    let paper_page = link
        .paper
        .as_ref()
        .filter(|_| !matches!(link.target, Target::Paper(_)))
        .map(|id| paper_page(cx, id));
    Href {
        range: link.range.clone(),
        shown: link.shown.clone(),
        url,
        class: class(cx, &link.target),
        is_image: link.is_image,
        sizes: link
            .asset()
            .filter(|_| link.is_image)
            .map(|path| image_sizes(cx, path))
            .unwrap_or_default(),
        paper_page,
    }
}

/// The link on a topic's name, or on a paper's short name.
pub fn name_href(cx: Context, range: Range<usize>, target: NameTarget) -> Href {
    let (page, class) = match target {
        NameTarget::Topic(id) => (Page::Topic(id), "topic name"),
        NameTarget::Paper(id) => (Page::Paper(id.clone()), "paper name"),
    };
    Href::new(range, cx.relative(&cx.atlas.url(&page)), class)
}

fn image_sizes(cx: Context, path: &SourcePath) -> Attributes {
    let Some(picture) = cx.wiki.pictures.get(path) else { return Vec::new() };
    let variants = picture
        .variant_widths()
        .map(|width| (SitePath::image_variant(path, picture, width), width));
    let sources = variants.chain([(cx.atlas.copy_of(path), picture.width)]);
    let sources: Vec<_> =
        sources.map(|(path, width)| format!("{} {width}w", cx.relative(&path.url()))).collect();
    let mut sizes =
        vec![("width", picture.width.to_string()), ("height", picture.height.to_string())];
    if sources.len() > 1 {
        sizes.extend([
            ("srcset", sources.join(", ")),
            ("sizes", "(max-width: 46rem) 100vw, 46rem".into()),
        ]);
    }
    sizes
}

pub fn paper_page(cx: Context, id: &ArxivId) -> (String, String) {
    (cx.relative(&cx.atlas.url(&Page::Paper(id.clone()))), id.to_string())
}

fn class(cx: Context, target: &Target) -> &'static str {
    match target {
        Target::Paper(_) => "paper",
        Target::Section(doc, key)
            if matches!(cx.wiki.sections(*doc)[key].state, SectionState::Live(..)) =>
        {
            "section"
        }
        Target::Section(..) => "section stub",
        Target::Dispute(doc, id) if cx.wiki.disputes(*doc)[id].is_stub() => "dispute stub",
        Target::Dispute(..) => "dispute",
        Target::Version(doc, label) if cx.wiki.corpus[*doc].history.find(label).is_none() => {
            "version stub"
        }
        Target::Version(..) => "version",
        Target::Doc(_)
        | Target::File(..)
        | Target::DisputeRange(..)
        | Target::Folder(_)
        | Target::Asset(_) => "internal",
        Target::External(_) => "",
        Target::Nowhere => "absent",
    }
}
