//! The audit's findings in words: the site's own for pages, and English for diagnostics.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::base::{Code, Diagnostic};
use crate::model::{AuditFinding, FileId, Message, Wiki};

static ENGLISH: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../themes/default/words/en.toml"))
        .expect("the built-in words parse")
});

/// `template` with each `{name}` filled in. A value is never searched for names in its turn.
pub fn filled(template: &str, message: &Message) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let value =
            |(name, rest)| Some((&message.values.iter().find(|(own, _)| *own == name)?.1, rest));
        match piece.split_once('}').and_then(value) {
            Some((value, rest)) => text.extend([value, rest]),
            None => text.extend(["{", piece]),
        }
    }
    text
}

/// The findings in the files that are wanted, as warnings.
pub fn audit_warnings(wiki: &Wiki, is_wanted: impl Fn(FileId) -> bool) -> Vec<Diagnostic> {
    let warning = |AuditFinding { code, place, message }: &AuditFinding| {
        let file = &wiki.corpus[place.file];
        let warning = Diagnostic::new(*code, filled(&ENGLISH[message.word], message), help(*code));
        file.place_at(warning, place.passage, place.range.clone())
    };
    wiki.audit
        .findings
        .iter()
        .filter(|finding| is_wanted(finding.place.file))
        .map(warning)
        .collect()
}

/// A briefing that is merged cannot be mended, so a plain check only counts its faults.
pub fn audit_note(wiki: &Wiki) -> Option<Diagnostic> {
    let count = Some(wiki.audit.findings.len()).filter(|&count| count > 0)?;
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
