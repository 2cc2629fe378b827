//! The health page.

use serde::Serialize;

use super::Context;
use crate::base::Diagnostic;
use crate::model::Finding;
use crate::publish::route::Url;

/// `livingwiki check` lists the rest.
const FINDINGS_SHOWN: usize = 500;

/// What `check` finds.
#[derive(Serialize)]
pub struct HealthView<'a> {
    findings: Vec<FindingView<'a>>,
    unlisted: usize,
}

#[derive(Serialize)]
struct FindingView<'a> {
    #[serde(flatten)]
    diagnostic: &'a Diagnostic,
    url: Option<Url>,
}

impl<'f> HealthView<'f> {
    pub fn new(cx: Context, findings: &'f [Finding]) -> Self {
        let view = |finding: &'f Finding| FindingView {
            diagnostic: &finding.diagnostic,
            url: finding.passage.map(|(file, passage)| cx.atlas.passage_url(file, passage)),
        };
        Self {
            findings: findings.iter().take(FINDINGS_SHOWN).map(view).collect(),
            unlisted: findings.len().saturating_sub(FINDINGS_SHOWN),
        }
    }
}
