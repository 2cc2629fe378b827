//! `livingwiki report`: a period of each doc, as Markdown or as JSON.

use serde_json::{Value, json};

use super::site::OpenSite;
use super::view::ReportView;
use crate::base::Diagnostic;
use crate::model::{
    AuditFinding, Bound, DocId, FileId, FilingId, Report, ReportPeriod, SectionKey,
};

impl OpenSite {
    /// The doc of that name, or else every doc.
    pub fn docs_named(&self, name: Option<&str>) -> Result<Vec<DocId>, Diagnostic> {
        Ok(match name {
            Some(_) => vec![DocId(self.project.config.choose_doc(name)?)],
            None => self.atlas.wiki.corpus.doc_ids().collect(),
        })
    }

    /// Where a label is one doc's alone, the report is of that doc.
    pub fn reports(
        &self,
        doc: Option<&str>,
        ends: [Option<&str>; 2],
    ) -> Result<Vec<Report<'_>>, Diagnostic> {
        let wiki = &self.atlas.wiki;
        let mut periods: Vec<_> = self
            .docs_named(doc)?
            .into_iter()
            .map(|doc| ReportPeriod::typed(wiki, doc, ends))
            .collect();
        if periods.iter().any(Result::is_ok) {
            periods.retain(Result::is_ok);
        }
        periods.into_iter().map(|period| Ok(Report::new(wiki, period?))).collect()
    }

    pub fn reports_as_markdown(&self, reports: &[Report]) -> Result<String, Diagnostic> {
        let cx = self.context(self.base_url());
        let write =
            |report| self.theme.markdown("report", self.base_url(), ReportView::new(cx, report));
        Ok(reports
            .iter()
            .map(write)
            .collect::<Result<Vec<_>, _>>()?
            .join("\n")
            .trim_end()
            .to_owned())
    }

    /// Its keys are listed in `docs/json.md`.
    pub fn reports_as_json(&self, reports: &[Report]) -> Vec<Value> {
        reports.iter().map(|report| self.report_as_json(report)).collect()
    }

    fn report_as_json(&self, report: &Report) -> Value {
        let (atlas, wiki, doc) = (&self.atlas, &self.atlas.wiki, report.period.doc);
        let (corpus, history) = (&wiki.corpus, &wiki.corpus[doc].history);
        let end = |bound| match bound {
            Bound::Day(day) => day.to_string(),
            Bound::Version(version) => history[version].label.to_string(),
        };
        let filing = |&id: &FilingId| {
            let (item, filing) = (wiki[id.proposal].item, &wiki[id]);
            json!({
                "item": item.name(corpus),
                "title": corpus.words.filler.strip(item.get(corpus).title_or_label()),
                "papers": wiki[id.proposal].papers,
                "section": wiki.sections(doc)[&filing.section].heading.number,
                "why": filing.decision.as_ref().and_then(|decision| decision.why.as_ref()),
                "url": atlas.item_url(&wiki[id.proposal]),
            })
        };
        let sections = report.sections.iter().map(|news| {
            let said: Vec<_> = news.said.iter().map(|(block, at)| block.leaf.plain_text(at.clone())).collect();
            let (heading, url) = (&news.text.heading, atlas.section_url(doc, &SectionKey::Known(news.id)));
            json!({ "number": heading.number, "title": heading.title, "change": news.change, "said": said, "url": url })
        });
        let briefing = |&file: &FileId| {
            let article = &corpus[file].article;
            json!({ "source": article.path, "title": article.title, "date": article.date, "url": atlas.file_url(file) })
        };
        let finding = |AuditFinding { code, place, message }: &&AuditFinding| {
            let article = &corpus[place.file].article;
            json!({ "code": code.name(), "path": article.path, "line": article.tree[place.passage].line, "message": self.words().tell(message) })
        };
        let filings = |ids: &[FilingId]| Vec::from_iter(ids.iter().map(filing));
        json!({
            "doc": corpus[doc].name,
            "since": report.period.since.map(end),
            "until": report.period.until.map(end),
            "versions": Vec::from_iter(report.versions.iter().map(|&version| &history[version].label)),
            "sections": Vec::from_iter(sections),
            "briefings": Vec::from_iter(report.briefings.iter().map(briefing)),
            "landed": filings(&report.landed),
            "declined": filings(&report.declined),
            "left": filings(&report.left),
            "disputes": { "opened": report.opened, "closed": report.closed },
            "papers": report.papers,
            "findings": Vec::from_iter(report.findings.iter().map(finding)),
        })
    }
}
