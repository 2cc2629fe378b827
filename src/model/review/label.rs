//! Whether a changed doc has a label of its own: above the merge base's, and above any that the
//! base branch has reached since.

use super::same_doc;
use crate::base::{Code, Diagnostic, Position, Sink, VersionLabel};
use crate::model::corpus::DocId;
use crate::model::history::History;
use crate::model::wiki::Wiki;
use crate::source::{Inventory, Project};

/// Warns of a doc that changed while its label did not rise.
pub fn missing_bump(base: &Wiki, head: &Wiki, doc: DocId) -> Option<Diagnostic> {
    let old = &base.corpus[same_doc(base, head, doc)?];
    let (old, new) = labels_unless_risen(&old.history, &head.corpus[doc].history)?;
    warning(head, doc, format!("the doc changed, but its label went from {old} to {new}"))
}

/// Warns of a label that the base branch has reached with another text. `tip` is that branch today.
pub fn taken_label(tip: &Project, head: &Wiki, doc: DocId) -> Option<Diagnostic> {
    let index = tip.config.docs.iter().position(|other| other.name == head.corpus[doc].name)?;
    let inventory = Inventory::find(tip, &Sink::ignored()).ok()?;
    let (theirs, _) = History::read(tip, &inventory.docs[index], None, &Sink::ignored());
    let ours = &head.corpus[doc].history;
    let (reached, new) = labels_unless_risen(&theirs, ours)?;
    // After a squash merge, the base branch has this very text.
    if ours.compare_with(theirs.versions.last())?.sections.is_empty() {
        return None;
    }
    let message =
        format!("the doc is labelled {new}, but the base branch has since reached {reached}");
    warning(head, doc, message)
}

/// The newest label of each history, unless the second is the later one.
fn labels_unless_risen<'a>(
    before: &'a History,
    after: &'a History,
) -> Option<(&'a VersionLabel, &'a VersionLabel)> {
    let old = before.versions.last()?.stated_label.as_ref()?;
    let today = after.versions.last()?;
    let new = today.stated_label.as_ref().unwrap_or(&today.label);
    let gained_edition = old.edition().is_none() && new.edition().is_some() && new.bare() == *old;
    let has_risen = old.is_before(new) || gained_edition;
    (old.is_numbered() && !has_risen).then_some((old, new))
}

fn warning(wiki: &Wiki, doc: DocId, message: String) -> Option<Diagnostic> {
    let help = "raise the label or name a later edition, so that this text is a version of its own";
    let path = &wiki.corpus[wiki.corpus[doc].file?].article.path;
    Some(Diagnostic::new(Code::VersionBump, message, help).at(path, Position::line(1)))
}
