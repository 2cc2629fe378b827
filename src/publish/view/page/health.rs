//! The health page.

use serde::Serialize;

use crate::base::{Code, Diagnostic, Position};
use crate::model::{FileId, Finding, absent_files};
use crate::parse::{Break, PassageId, piece_around, whole_words};
use crate::publish::route::Url;
use crate::publish::view::{Context, Quoter, Ref};

/// `livingwiki check` lists the rest.
const FINDINGS_SHOWN: usize = 500;
const ABSENT_FILES_SHOWN: usize = 500;

/// How much of a passage is quoted on each side of its fault.
const QUOTE_REACH_BYTES: usize = 120;

/// What `check` finds.
#[derive(Serialize)]
pub struct HealthView {
    findings: Vec<FindingView>,
    unlisted: usize,
    absent_file_count: usize,
    /// Each leads to a passage that cites it.
    absent_files: Vec<Ref>,
    absent_disputes: Vec<Ref>,
    absent_versions: Vec<Ref>,
}

#[derive(Serialize)]
struct FindingView {
    #[serde(flatten)]
    diagnostic: Diagnostic,
    url: Option<Url>,
    /// The words at fault, marked, in their clause.
    quote_html: Option<String>,
    counterpart: Option<String>,
}

impl HealthView {
    pub fn new(cx: Context, findings: &[Finding]) -> Self {
        let (absent, findings): (Vec<_>, Vec<_>) =
            findings.iter().partition(|finding| finding.diagnostic.code == Code::Absent);
        let mut view = Self {
            findings: findings
                .iter()
                .take(FINDINGS_SHOWN)
                .map(|one| FindingView::new(cx, one))
                .collect(),
            unlisted: findings.len().saturating_sub(FINDINGS_SHOWN),
            absent_file_count: 0,
            absent_files: Vec::new(),
            absent_disputes: Vec::new(),
            absent_versions: Vec::new(),
        };
        if !absent.is_empty() {
            view.name_what_is_absent(cx);
        }
        view
    }

    fn name_what_is_absent(&mut self, cx: Context) {
        let files = absent_files(cx.wiki);
        let citation =
            |(name, (file, passage))| Ref::new(name, cx.atlas.passage_url(file, passage));
        self.absent_file_count = files.len();
        self.absent_files.extend(files.into_iter().take(ABSENT_FILES_SHOWN).map(citation));
        for doc in cx.wiki.corpus.doc_ids() {
            let stubs = cx.wiki.disputes(doc).iter().filter(|(_, dispute)| dispute.is_stub());
            self.absent_disputes.extend(stubs.map(|(id, _)| Ref::dispute(cx, doc, id)));
            let stubs = cx.wiki.versions(doc).into_iter().filter(|(_, at_hand)| at_hand.is_none());
            self.absent_versions.extend(stubs.map(|(label, _)| Ref::version(cx, doc, label)));
        }
    }
}

impl FindingView {
    fn new(cx: Context, finding: &Finding) -> Self {
        let diagnostic = &finding.diagnostic;
        let place = finding
            .passage
            .or_else(|| passage_at(cx, diagnostic.quoted_file()?, diagnostic.place()?.1));
        Self {
            diagnostic: match diagnostic.place() {
                Some((path, _)) if cx.is_for_comparing => diagnostic.clone().in_file(path),
                _ => diagnostic.clone(),
            },
            url: place.map(|(file, passage)| cx.atlas.passage_url(file, passage)),
            quote_html: place.and_then(|place| quote(cx, place, diagnostic.written())),
            counterpart: finding.counterpart.clone(),
        }
    }
}

fn passage_at(cx: Context, path: &str, position: Position) -> Option<(FileId, PassageId)> {
    let (id, file) = cx.wiki.corpus.files().find(|(_, file)| file.article.path.as_str() == path)?;
    let tree = &file.article.tree;
    Some((id, tree.all().iter().take_while(|&passage| tree[passage].line <= position.line).last()?))
}

/// From the published passage, and never from the source's line, which may hold a private comment.
fn quote(cx: Context, (file, passage): (FileId, PassageId), written: &str) -> Option<String> {
    let text = cx.wiki.corpus[file].article.tree.text(passage);
    let fault = text.find(written).map_or(0..0, |start| start..start + written.len());
    let sentence = piece_around(text, &fault, Break::Sentence);
    let start = text.ceil_char_boundary(fault.start.saturating_sub(QUOTE_REACH_BYTES));
    let end = text.floor_char_boundary(fault.end + QUOTE_REACH_BYTES);
    let shown = whole_words(text, start.max(sentence.start)..end.min(sentence.end), &fault);
    let marked = Vec::from_iter((!fault.is_empty()).then_some(fault));
    Some(Quoter::new(cx, file, passage).marking(&marked).clause(&shown).html)
        .filter(|html| !html.is_empty())
}
