//! The health page.

use serde::Serialize;

use crate::base::Diagnostic;
use crate::model::Finding;
use crate::publish::route::Url;
use crate::publish::view::Context;

/// `livingwiki check` lists the rest.
const FINDINGS_SHOWN: usize = 500;

/// What `check` finds.
#[derive(Serialize)]
pub struct HealthView {
    findings: Vec<FindingView>,
    unlisted: usize,
}

#[derive(Serialize)]
struct FindingView {
    #[serde(flatten)]
    diagnostic: Diagnostic,
    url: Option<Url>,
}

impl HealthView {
    pub fn new(cx: Context, findings: &[Finding]) -> Self {
        let view = |finding: &Finding| FindingView {
            diagnostic: match finding.diagnostic.place() {
                Some((path, _)) if cx.is_for_comparing => finding.diagnostic.clone().in_file(path),
                _ => finding.diagnostic.clone(),
            },
            url: finding.passage.map(|(file, passage)| cx.atlas.passage_url(file, passage)),
        };
        Self {
            findings: findings.iter().take(FINDINGS_SHOWN).map(view).collect(),
            unlisted: findings.len().saturating_sub(FINDINGS_SHOWN),
        }
    }
}
