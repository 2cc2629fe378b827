//! What `check --base` and `preview` share: the review of a change against its merge base.

use crate::base::Diagnostic;
use crate::model::{FileId, Review, new_problems};
use crate::publish::{Atlas, audit_warnings};
use crate::source::{Checkout, Project};

/// `revision` names the base branch, and `base` is its merge base with `head`.
pub fn review(
    project: &Project,
    revision: &str,
    base: (&Atlas, &[Diagnostic]),
    head: (&Atlas, &[Diagnostic]),
) -> Result<Review, Diagnostic> {
    let (old, new) = (&base.0.wiki, &head.0.wiki);
    let mut review = Review::new((old, base.1), (new, head.1), &project.config.vocabulary);
    // A finding in a briefing that the branch leaves alone is not the branch's, whatever it says now.
    let is_changed = |file: FileId| {
        new.corpus[file].is_doc() || review.files.iter().any(|(changed, _)| *changed == file)
    };
    let found = new_problems(&audit_warnings(old, |_| true), &audit_warnings(new, is_changed));
    review.problems.splice(..0, found);
    if !review.docs.is_empty()
        && let Some((tip, _checkout)) = Checkout::of_tip(project, revision)?
    {
        review.check_against_tip(&tip, old, new);
    }
    review.problems.retain(|problem| project.config.check.reports(problem));
    Ok(review)
}
