//! A file's passages as HTML, with their links.

use super::{Content, Viewer};
use crate::base::ArxivId;
use crate::model::{FileId, Link, SectionState, Target, VersionId};
use crate::parse::{Attributes, Kind, PassageId, Passages, one_line};
use crate::publish::markup::{self, Decor, Href};
use crate::publish::route::{self, Page, Url};
use crate::source::SourcePath;

/// The page's heading, which keeps its passage's anchor so that backlinks land on it.
#[derive(serde::Serialize)]
pub struct Title {
    text: String,
    html: String,
    anchor: Option<String>,
}

impl Title {
    pub fn plain(text: String) -> Self {
        let mut html = String::new();
        markup::escape(&mut html, &text);
        Self { text, html, anchor: None }
    }

    /// Completes `(3) KV Cache` to `§1.(3) KV Cache`.
    pub fn completed(mut self, written: &str) -> Self {
        self.html.insert_str(
            0,
            self.text
                .strip_suffix(&one_line(written))
                .filter(|missing| missing.starts_with('§'))
                .unwrap_or_default(),
        );
        self
    }
}

impl Viewer<'_> {
    pub(super) fn passages(
        &self,
        file: FileId,
        passages: impl IntoIterator<Item = PassageId>,
    ) -> String {
        markup::blocks(&self.wiki.corpus[file].article.tree, passages, |passage| {
            self.decor(file, passage)
        })
    }

    /// Passages shown away from their own page, and so without their anchors.
    pub(super) fn excerpt(
        &self,
        file: FileId,
        passages: impl Iterator<Item = PassageId>,
    ) -> String {
        markup::blocks(&self.wiki.corpus[file].article.tree, passages, |passage| Decor {
            id: None,
            ..self.decor(file, passage)
        })
    }

    /// Today's text of a doc, with each passage's age beside it.
    pub(super) fn dated_passages(
        &self,
        file: FileId,
        passages: impl IntoIterator<Item = PassageId>,
    ) -> String {
        let decor = |passage| Decor {
            note: self.age(file, passage).unwrap_or_default(),
            ..self.decor(file, passage)
        };
        markup::blocks(&self.wiki.corpus[file].article.tree, passages, decor)
    }

    pub(super) fn title(&self, file: FileId, passage: PassageId, text: String) -> Title {
        let Decor { id, hrefs, .. } = self.decor(file, passage);
        Title {
            text,
            html: markup::inline(self.wiki.corpus[file].article.tree.leaf(passage), &hrefs),
            anchor: id.map(str::to_owned),
        }
    }

    /// A file's title, and the passage that it takes out of the body. A first heading that differs
    /// from the front matter's title stays in the body.
    pub(super) fn file_title(&self, file: FileId) -> (Title, Option<PassageId>) {
        let article = &self.wiki.corpus[file].article;
        let passage = article
            .title_passage
            .filter(|&passage| one_line(article.tree.text(passage)) == article.title);
        let text = article.title.clone();
        (
            passage.map_or_else(
                || Title::plain(text.clone()),
                |passage| self.title(file, passage, text.clone()),
            ),
            passage,
        )
    }

    /// The two outermost levels of headings among `passages`.
    pub(super) fn contents(
        &self,
        file: FileId,
        passages: impl Iterator<Item = PassageId>,
    ) -> Vec<Content> {
        let file = &self.wiki.corpus[file];
        let tree = &file.article.tree;
        let headings: Vec<_> =
            passages.filter_map(|passage| Some((passage, tree.leaf(passage).level()?))).collect();
        let outermost = headings.iter().map(|&(_, level)| level).min().unwrap_or(1);
        let listed = headings
            .into_iter()
            .filter(|&(passage, level)| level <= outermost + 1 && !tree.text(passage).is_empty());
        let content = |(passage, level): (PassageId, u8)| Content {
            text: one_line(tree.text(passage)),
            anchor: file.anchors.get(passage).to_owned(),
            depth: level - outermost + 1,
        };
        listed.map(content).collect()
    }

    fn decor(&self, file: FileId, passage: PassageId) -> Decor<'_> {
        let links = self.wiki.links.within(file, passage.alone());
        Decor {
            id: Some(self.wiki.corpus[file].anchors.get(passage)),
            hrefs: links.iter().map(|link| self.href(link)).collect(),
            ..Decor::default()
        }
    }

    fn href(&self, link: &Link) -> Href {
        let url = self
            .atlas
            .target_url(&link.target)
            .map_or_else(str::to_owned, |url| self.relative(&url));
        let paper_page = link
            .paper
            .as_ref()
            .filter(|_| !matches!(link.target, Target::Paper(_)))
            .map(|id| self.paper_page(id));
        Href {
            range: link.range.clone(),
            shown: link.shown.clone(),
            url,
            class: self.class(&link.target),
            is_image: link.is_image,
            sizes: link
                .asset()
                .filter(|_| link.is_image)
                .map(|path| self.sizes(path))
                .unwrap_or_default(),
            paper_page,
        }
    }

    fn sizes(&self, path: &SourcePath) -> Attributes {
        let Some(picture) = self.wiki.pictures.get(path) else { return Vec::new() };
        let variants = picture
            .variant_widths()
            .map(|width| (route::variant_path(path, picture, width), width));
        let sources = variants.chain([(route::asset_path(path), picture.width)]);
        let sources: Vec<_> = sources
            .map(|(path, width)| format!("{} {width}w", self.relative(&path.url())))
            .collect();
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

    pub(super) fn paper_page(&self, id: &ArxivId) -> (String, String) {
        (self.relative(&self.atlas.url(&Page::Paper(id.clone()))), id.to_string())
    }

    pub(super) fn relative(&self, url: &Url) -> String {
        format!("{}{url}", self.root)
    }

    fn class(&self, target: &Target) -> &'static str {
        match target {
            Target::Paper(_) => "paper",
            Target::Section(doc, key)
                if matches!(self.wiki.sections(*doc)[key].state, SectionState::Live(..)) =>
            {
                "section"
            }
            Target::Section(..) => "section stub",
            Target::Dispute(doc, id) if self.wiki.disputes(*doc)[id].is_stub() => "dispute stub",
            Target::Dispute(..) => "dispute",
            Target::Version(doc, label) if self.wiki.corpus[*doc].history.find(label).is_none() => {
                "version stub"
            }
            Target::Version(..) => "version",
            Target::Doc(_) | Target::File(..) | Target::DisputeRange(..) | Target::Asset(_) => {
                "internal"
            }
            Target::External(_) => "",
        }
    }

    /// Nothing where there is one version, or nothing to read.
    fn age(&self, file: FileId, passage: PassageId) -> Option<String> {
        let (doc, section) = self.wiki.corpus.section_at(file, passage)?;
        let (history, leaf) =
            (&self.wiki.corpus[doc].history, self.wiki.corpus[file].article.tree.leaf(passage));
        let is_dated = history.versions.len() > 1
            && !leaf.text.is_empty()
            && !matches!(leaf.kind, Kind::Heading(_) | Kind::Summary);
        let age = history.ages.get(passage.index()).filter(|_| is_dated)?;
        let added =
            (if age.added == VersionId::OLDEST { "age_present" } else { "age_added" }, age.added);
        let mut html = String::from(" <span class=\"age\">");
        for (word, version) in
            [Some(added), age.changed.map(|version| ("age_changed", version))].into_iter().flatten()
        {
            let url = self.relative(&self.atlas.change_url(doc, version, section));
            markup::start_tag(
                &mut html,
                "a",
                [("class", word.replace('_', "-").as_str()), ("href", &url)],
            );
            markup::escape(
                &mut html,
                &self.word(word).replace("{version}", history[version].label.as_str()),
            );
            html.push_str("</a> ");
        }
        Some(html.trim_end().to_owned() + "</span>")
    }
}

/// `passages` without one of them.
pub fn without(
    passages: Passages,
    left_out: Option<PassageId>,
) -> impl Iterator<Item = PassageId> + Clone {
    passages.iter().filter(move |&passage| Some(passage) != left_out)
}
