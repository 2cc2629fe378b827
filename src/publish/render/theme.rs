//! The templates and words of a theme, ready to fill.

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::json;
use tera::{Context, Kwargs, State, Tera, Value};

use crate::base::{Code, Config, Diagnostic, Position};
use crate::model::{DocId, Finding, Review};
use crate::publish::Words;
use crate::publish::markup::escape_markdown;
use crate::publish::route::{Atlas, Page, SitePath, Url};
use crate::publish::view::{
    self, Banner, FeedView, HoverCard, Navigation, SiteData, SiteUrls, View,
};
use crate::source::ThemeFiles;

/// The templates and words, and the views that many pages share.
pub struct Theme {
    pub files: ThemeFiles,
    tera: Tera,
    words: Words,
    /// Built once, and shared by all the pages of a doc.
    navigation: FxHashMap<Option<DocId>, Value>,
    pub indexes: Vec<view::Index>,
}

/// What the sitemaps protocol allows in one file.
const URLS_PER_SITEMAP: usize = 50_000;

/// A file for hosts and feed readers.
#[derive(Clone, Copy)]
pub enum Extra {
    NotFound,
    Sitemap,
    /// In place of a sitemap that would be too long, a list of so many parts.
    SitemapIndex(usize),
    /// They count from 1.
    SitemapPart(usize),
    Feed,
}

impl Extra {
    /// A sitemap and a feed hold full addresses, so they need `base_url`.
    pub fn all(config: &Config, pages: usize) -> impl Iterator<Item = Self> {
        let sitemaps = match pages.div_ceil(URLS_PER_SITEMAP) {
            ..=1 => vec![Self::Sitemap],
            parts => {
                (1..=parts).map(Self::SitemapPart).chain([Self::SitemapIndex(parts)]).collect()
            }
        };
        let addressed =
            sitemaps.into_iter().chain([Self::Feed]).filter(|_| config.base_url.is_some());
        addressed.chain([Self::NotFound])
    }

    pub fn path(self) -> SitePath {
        match self {
            Self::NotFound => SitePath::not_found(),
            Self::Sitemap | Self::SitemapIndex(_) => SitePath::sitemap(),
            Self::SitemapPart(number) => SitePath::sitemap_part(number),
            Self::Feed => SitePath::feed(),
        }
    }
}

impl Theme {
    pub fn new(files: ThemeFiles, config: &Config, atlas: &Atlas) -> Result<Self, Diagnostic> {
        let words = Words::new(&files, config)?;
        let mut tera = Tera::new();
        tera.register_filter("md", |text: &str, _: Kwargs, _: &State| escape_markdown(text));
        let templates =
            files.under("templates/").map(|(name, bytes)| (name, String::from_utf8_lossy(bytes)));
        tera.add_raw_templates(templates).map_err(|error| explain(&files, &error))?;
        let partial = atlas.wiki.since.map(|day| words.say("partial", &[("date", &day)]));
        // As part of the notice, it shows in a theme that knows nothing of partial exports.
        let notice = [partial.clone(), config.notice.clone()]
            .into_iter()
            .flatten()
            .reduce(|first, second| format!("{first} {second}"));
        let site = json!({ "title": config.title, "notice": notice, "partial": partial, "language": config.language.code(), "base_url": config.base_url });
        tera.global_context().insert("site", &site);
        tera.global_context().insert("words", &words);
        tera.global_context().insert("urls", &SiteUrls::new(atlas));

        let cx = view::Context::new(atlas, &words, "");
        let open_docs = atlas.wiki.corpus.doc_ids().map(Some).chain([None]);
        let navigation = open_docs.map(|doc| (doc, value(Navigation::new(cx, doc)))).collect();
        Ok(Self { indexes: Vec::new(), files, tera, words, navigation })
    }

    /// Only pages need these, and one of them needs every topic's mentions.
    pub fn add_indexes(&mut self, atlas: &Atlas) {
        self.indexes = view::Index::all(view::Context::new(atlas, &self.words, ""));
        // A template looks up every column's heading among the words, a card's field too.
        let columns = self.indexes.iter().flat_map(|index| &index.table.columns);
        self.words.extend(
            columns.filter_map(|column| Some((column.word.clone(), column.label.clone()?))),
        );
        self.tera.global_context().insert("words", &self.words);
    }

    pub fn words(&self) -> &Words {
        &self.words
    }

    /// With a `review`, the page is one that a change under review has altered.
    pub fn page(
        &self,
        atlas: &Atlas,
        findings: &[Finding],
        page: &Page,
        review: Option<&Review>,
    ) -> Result<Vec<u8>, Diagnostic> {
        let path = atlas.path(page);
        let root = path.root();
        let cx = view::Context::new(atlas, &self.words, &root);
        let view = View::of(cx, page, SiteData { indexes: &self.indexes, findings, review });
        let mut context = self.context(&path, atlas.doc_of(page), view.fields);
        context.insert("banner", &review.map(|review| Banner::new(cx, review, page)));
        let card = HoverCard::of(cx, page);
        context.insert("name", &card.title);
        context.insert("description", &card.text);
        // As bytes, since checking that a page is UTF-8 takes a tenth as long as filling it.
        let mut html = Vec::new();
        let filled = self.tera.render_to(view.template, &context, &mut html);
        filled.map(|()| html).map_err(|error| explain(&self.files, &error))
    }

    /// Fills `markdown/NAME.md`, whose links start with `root`.
    pub fn markdown(
        &self,
        name: &str,
        root: &str,
        view: impl Serialize,
    ) -> Result<String, Diagnostic> {
        let mut context = Context::new();
        context.insert("root", root);
        context.insert_value("page", value(view));
        Ok(self.fill(&format!("markdown/{name}.md"), &context)?.trim_end().to_owned() + "\n")
    }

    pub fn redirect(&self, path: &SitePath, to: &Url) -> Result<String, Diagnostic> {
        self.fill("redirect.html", &self.context(path, None, value(json!({ "url": to }))))
    }

    /// `pages` gives the URL of every page.
    pub fn extra(
        &self,
        atlas: &Atlas,
        extra: Extra,
        pages: impl FnOnce() -> Vec<Url>,
    ) -> Result<String, Diagnostic> {
        let listing = |urls: &[Url]| value(json!({ "urls": urls }));
        let (template, view) = match extra {
            Extra::NotFound => ("404.html", Value::none()),
            Extra::Sitemap => ("sitemap.xml", listing(&pages())),
            Extra::SitemapIndex(parts) => {
                let urls =
                    Vec::from_iter((1..=parts).map(|number| SitePath::sitemap_part(number).url()));
                ("sitemap-index.xml", listing(&urls))
            }
            Extra::SitemapPart(number) => (
                "sitemap.xml",
                listing(pages().chunks(URLS_PER_SITEMAP).nth(number - 1).unwrap_or_default()),
            ),
            Extra::Feed => {
                ("feed.xml", value(FeedView::new(view::Context::new(atlas, &self.words, ""))))
            }
        };
        let mut text = self.fill(template, &self.context(&extra.path(), None, view))?;
        // XML has no way to write these at all.
        text.retain(|c| !matches!(c, '\0'..='\x08' | '\x0b'..='\x1f' | '\u{fffe}' | '\u{ffff}'));
        Ok(text)
    }

    fn context(&self, path: &SitePath, doc: Option<DocId>, view: Value) -> Context {
        let mut context = Context::new();
        context.insert("root", &path.root());
        context.insert("url", &path.url());
        context.insert_value("navigation", self.navigation[&doc].clone());
        context.insert_value("page", view);
        context
    }

    fn fill(&self, template: &str, context: &Context) -> Result<String, Diagnostic> {
        self.tera.render(template, context).map_err(|error| explain(&self.files, &error))
    }
}

fn value(view: impl Serialize) -> Value {
    Value::from_serializable(&view)
}

fn explain(files: &ThemeFiles, error: &tera::Error) -> Diagnostic {
    let help = "mend the template, or remove it to use the built-in one";
    match error.kind() {
        tera::ErrorKind::SyntaxError(report) | tera::ErrorKind::RenderingError(report) => {
            let position =
                Position { line: report.span().start_line, column: report.span().start_col + 1 };
            Diagnostic::new(Code::Theme, report.message(), help)
                .at(format!("{}templates/{}", files.folder, report.filename()), position)
        }
        _ => Diagnostic::new(Code::Theme, error.to_string(), help)
            .in_file(format!("{}templates", files.folder)),
    }
}
