//! The templates and words of a theme, ready to fill.

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::json;
use tera::{Context, Tera, Value};

use crate::base::{Code, Config, Diagnostic, Position};
use crate::model::{DocId, FileRole, Finding, Review};
use crate::publish::route::{Atlas, Page, SitePath, Url};
use crate::publish::view::{self, Viewer, Words};
use crate::source::ThemeFiles;

pub struct Theme {
    pub files: ThemeFiles,
    tera: Tera,
    words: Words,
    /// Built once, and shared by all the pages of a doc.
    navigation: FxHashMap<Option<DocId>, Value>,
    pub indexes: Vec<view::Index>,
}

/// A file for hosts and feed readers, made by the template of its own name.
#[derive(Clone, Copy)]
pub enum Extra {
    NotFound,
    Sitemap,
    Feed,
}

impl Extra {
    /// A sitemap and a feed hold full addresses, so they need `base_url`.
    pub fn all(config: &Config) -> impl Iterator<Item = Self> {
        let addressed = config.base_url.is_some().then_some([Self::Sitemap, Self::Feed]);
        addressed.into_iter().flatten().chain([Self::NotFound])
    }

    pub fn path(self) -> SitePath {
        SitePath(
            match self {
                Self::NotFound => "404.html",
                Self::Sitemap => "sitemap.xml",
                Self::Feed => "feed.xml",
            }
            .into(),
        )
    }
}

impl Theme {
    pub fn new(files: ThemeFiles, config: &Config, atlas: &Atlas) -> Result<Self, Diagnostic> {
        let words = words(&files, config)?;
        let mut tera = Tera::new();
        let templates =
            files.under("templates/").map(|(name, bytes)| (name, String::from_utf8_lossy(bytes)));
        tera.add_raw_templates(templates).map_err(|error| explain(&files, &error))?;
        let site = json!({ "title": config.title, "notice": config.notice, "language": config.language.code(), "base_url": config.base_url });
        tera.global_context().insert("site", &site);
        tera.global_context().insert("words", &words);

        let viewer = Viewer::new(atlas, &words, "");
        let open_docs = atlas.wiki.corpus.doc_ids().map(Some).chain([None]);
        let navigation = open_docs
            .map(|doc| (doc, Value::from_serializable(&view::navigation(&viewer, doc))))
            .collect();
        Ok(Self { indexes: viewer.indexes(), files, tera, words, navigation })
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
    ) -> Result<String, Diagnostic> {
        let path = atlas.path(page);
        let root = path.root();
        let viewer = Viewer::new(atlas, &self.words, &root);
        let index = |page: &Page, number| {
            let index = self.indexes.iter().find(|index| index.page == *page);
            ("index.html", value(index.map(|index| viewer.index(index, number))))
        };
        let (template, view) = match page {
            Page::Home => ("home.html", value(viewer.home())),
            Page::Search => ("search.html", value(viewer.search())),
            Page::Health => ("health.html", value(viewer.health(findings))),
            Page::Preview => ("preview.html", value(review.map(|review| viewer.preview(review)))),

            Page::Paper(id) => ("paper.html", value(viewer.paper(id))),

            Page::File(id) => match &atlas.wiki.corpus[*id].role {
                FileRole::Briefing(doc, outline) => {
                    ("briefing.html", value(viewer.briefing(*id, *doc, outline)))
                }
                _ => ("note.html", value(viewer.note(*id))),
            },
            Page::Doc(doc) => ("doc.html", value(viewer.doc(*doc))),
            Page::Section(doc, key) => ("section.html", value(viewer.section(*doc, key))),

            Page::Version(doc, label) => ("version.html", value(viewer.version(*doc, label))),
            Page::Compare(doc) => ("compare.html", value(viewer.compare(*doc))),
            Page::Pending(doc) => ("pending.html", value(viewer.pending(*doc))),
            Page::Papers
            | Page::Briefings
            | Page::Notes
            | Page::Versions(_)
            | Page::Disputes(_) => index(page, 1),
            Page::Continued(first, number) => index(first, *number),
            Page::Dispute(doc, id) => ("dispute.html", value(viewer.dispute(*doc, id))),
            Page::Mentions(subject, month) => {
                ("mentions.html", value(viewer.mentions(subject, month)))
            }
        };
        let mut context = self.context(&path, atlas.doc_of(page), view);
        context.insert("banner", &review.map(|review| viewer.banner(review, page)));
        let card = viewer.card(page);
        context.insert("name", &card.title);
        context.insert("description", &card.text);
        self.fill(template, &context)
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
        let view = match extra {
            Extra::NotFound => Value::none(),
            Extra::Sitemap => value(json!({ "urls": pages() })),
            Extra::Feed => value(Viewer::new(atlas, &self.words, "").feed()),
        };
        let mut text = self.fill(&extra.path().0, &self.context(&extra.path(), None, view))?;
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

/// A theme's own file need only hold the words that it changes.
fn words(files: &ThemeFiles, config: &Config) -> Result<Words, Diagnostic> {
    let name = format!("words/{}.toml", config.language.code());
    let mut words = Words::new();
    for bytes in [ThemeFiles::built_in(&name), files.get(&name)].into_iter().flatten() {
        let text = String::from_utf8_lossy(bytes);
        words.append(&mut toml::from_str(&text).map_err(|error| {
            let position = Position::of(&text, error.span().unwrap_or_default().start);
            Diagnostic::new(Code::Theme, error.message(), "write each word as `key = \"text\"`")
                .at(format!("{}{name}", files.folder), position)
        })?);
    }
    Ok(words)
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
