//! What the audit found in a doc and its briefings.

use serde::Serialize;

use crate::model::{DocId, FileId, Verdict};
use crate::publish::view::part::finding::FindingView;
use crate::publish::view::{Context, Ref};

/// The newest files share this many. `check --audit` lists the rest, and their own pages mark them.
const FINDINGS_SHOWN: usize = 400;

#[derive(Serialize)]
pub struct AuditView {
    doc: Ref,
    /// The doc, if it has findings; each briefing, from the newest; and the notes that have some.
    files: Vec<AuditedFile>,
}

#[derive(Serialize)]
struct AuditedFile {
    file: Ref,
    /// A briefing's: all of them, those that could be checked, and those that held.
    claims: usize,
    checked: usize,
    held: usize,
    finding_count: usize,
    findings: Vec<FindingView>,
}

impl AuditView {
    pub fn new(cx: Context, doc: DocId) -> Self {
        let (corpus, audit) = (&cx.wiki.corpus, cx.wiki.audit());
        let has_findings = |&file: &FileId| !audit.findings_in(file).is_empty();
        let briefings: Vec<_> = corpus.briefings_of(doc).collect();
        let notes = corpus.notes().map(|(id, _)| id).filter(has_findings);
        let files = corpus[doc]
            .file
            .filter(has_findings)
            .into_iter()
            .chain(briefings.into_iter().rev())
            .chain(notes);
        let mut room = FINDINGS_SHOWN;
        let audited = |file: FileId| {
            let (claims, findings) = (audit.claims(file), audit.findings_in(file));
            let count = |verdict| claims.iter().filter(|claim| claim.verdict == verdict).count();
            let shown = &findings[..findings.len().min(room)];
            room -= shown.len();
            AuditedFile {
                file: Ref::file(cx, file),
                claims: claims.len(),
                checked: claims.len() - count(Verdict::Unknown),
                held: count(Verdict::True),
                finding_count: findings.len(),
                findings: shown.iter().map(|finding| FindingView::new(cx, finding)).collect(),
            }
        };
        Self { doc: Ref::doc(cx, doc), files: files.map(audited).collect() }
    }
}
