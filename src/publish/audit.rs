//! The audit's findings as diagnostics.

use super::Words;
use crate::base::{Code, Diagnostic};
use crate::model::{AuditFinding, FileId, Wiki};

/// The findings in some files, as warnings.
pub fn audit_warnings(wiki: &Wiki, is_wanted: impl Fn(FileId) -> bool) -> Vec<Diagnostic> {
    let warning = |AuditFinding { code, place, message }: &AuditFinding| {
        let file = &wiki.corpus[place.file];
        let warning = Diagnostic::new(*code, Words::english().tell(message), help(*code));
        file.place_at(warning, place.passage, place.range.clone())
    };
    let files = wiki.corpus.files().map(|(file, _)| file).filter(|&file| is_wanted(file));
    files.flat_map(|file| wiki.audit_covering(file).findings_in(file)).map(warning).collect()
}

/// A briefing that is merged cannot be mended, so a plain check only counts its faults.
pub fn audit_note(wiki: &Wiki) -> Option<Diagnostic> {
    let count = Some(wiki.audit().findings.len()).filter(|&count| count > 0)?;
    let message = format!("findings of the audit: {count}");
    Some(Diagnostic::new(Code::Audit, message, "`livingwiki check --audit` lists them"))
}

fn help(code: Code) -> &'static str {
    match code {
        Code::FalseClaim => "correct the version, or drop the claim",
        Code::FigureDiffers => "correct the doc; if the doc is right, mark the item as done",
        Code::UnsourcedFigure => "correct the figure, or give its source",
        Code::FutureId => "an id opens with its year and month; look the paper up again",
        Code::ItemCount => {
            "correct the count; `check --explain` shows which lines were read as items"
        }
        Code::Baseline => "write against the newest version, and name it",
        _ => "drop the item, or say what has changed since",
    }
}
