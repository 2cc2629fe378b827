//! What `check --base` and `preview` share: the review of a change against its merge base.

use crate::base::Diagnostic;
use crate::model::Review;
use crate::publish::Atlas;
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
    if !review.docs.is_empty()
        && let Some((tip, _checkout)) = Checkout::of_tip(project, revision)?
    {
        review.check_against_tip(&tip, old, new);
    }
    review.problems.retain(|problem| project.config.check.reports(problem));
    Ok(review)
}
