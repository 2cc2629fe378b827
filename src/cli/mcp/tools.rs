//! Each tool: its arguments, whose comments are what a model reads, and the command's code that it runs.

use rmcp::model::{JsonObject, Tool, ToolAnnotations};
use rmcp::schemars::{self, JsonSchema};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::current::CurrentSite;
use crate::base::{Code, Diagnostic, Sink};
use crate::cli::arguments;
use crate::cli::command::{check, decide};
use crate::model::DocId;
use crate::publish::{
    AnswerFormat, Asked, DiffStyle, OpenSite, Pending, Query, Words, diff_text, fit_text,
};
use crate::source::{DecisionState, SourceFile, SourcePath};

const DEFAULT_MAX_BYTES: usize = 8000;

/// A tool, and what runs it.
pub struct Offer {
    pub tool: Tool,
    run: fn(&mut CurrentSite, JsonObject, usize) -> Result<String, Diagnostic>,
}

trait Call: DeserializeOwned + JsonSchema + 'static {
    const NAME: &str;
    const DESCRIPTION: &str;
    const WRITES: bool = false;

    /// What is longer than `max_bytes` is cut at its end.
    fn run(self, site: &OpenSite, max_bytes: usize) -> Result<String, Diagnostic>;
}

pub fn all(may_write: bool) -> Vec<Offer> {
    let reading = [
        Offer::of::<Search>(),
        Offer::of::<Show>(),
        Offer::of::<Worklist>(),
        Offer::of::<Check>(),
        Offer::of::<Diff>(),
        Offer::of::<Report>(),
    ];
    reading.into_iter().chain(may_write.then(Offer::of::<Decide>)).collect()
}

impl Offer {
    fn of<C: Call>() -> Self {
        let mut tool =
            Tool::new(C::NAME, C::DESCRIPTION, JsonObject::new()).with_input_schema::<C>();
        let schema = std::sync::Arc::make_mut(&mut tool.input_schema);
        let description = format!("The most bytes to return; {DEFAULT_MAX_BYTES} by default");
        schema.entry("properties").or_insert(json!({}))["max_bytes"] =
            json!({ "type": "integer", "minimum": 1, "description": description });
        let run = |current: &mut CurrentSite, arguments, max_bytes| {
            let call: C = serde_json::from_value(Value::Object(arguments))
                .map_err(|error| wrong_call(&error))?;
            let _turn = C::WRITES.then(|| decide::wait_for_turn(current.root()));
            let site = current.get()?;
            let text = fit_text(&call.run(site, max_bytes)?, max_bytes, usize::MAX, site.words());
            if C::WRITES {
                current.mark_stale();
            }
            Ok(text)
        };
        Self {
            tool: tool.annotate(ToolAnnotations::new().read_only(!C::WRITES).open_world(false)),
            run,
        }
    }

    /// The answer, or what went wrong.
    pub fn call(
        &self,
        site: &mut CurrentSite,
        mut arguments: JsonObject,
    ) -> Result<String, String> {
        let max_bytes = serde_json::from_value::<Option<usize>>(
            arguments.remove("max_bytes").unwrap_or_default(),
        );
        let answer = max_bytes
            .map_err(|error| wrong_call(&error))
            .and_then(|most| (self.run)(site, arguments, most.unwrap_or(DEFAULT_MAX_BYTES)));
        answer.map_err(|error| {
            fit_text(&in_two_lines(&error), DEFAULT_MAX_BYTES, 1, Words::english())
        })
    }
}

fn wrong_call(error: &dyn ToString) -> Diagnostic {
    Diagnostic::new(Code::Mcp, error.to_string(), "the tool's input schema lists its arguments")
}

fn in_two_lines(problem: &Diagnostic) -> String {
    format!("{}\n  help: {}", problem.on_one_line(), problem.help)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Search {
    /// Words, a "phrase" or a question, in Chinese or English
    query: String,
    /// The most hits; 10 by default
    limit: Option<usize>,
    /// Search the text that old versions had, and today's lacks
    #[serde(default)]
    history: bool,
    /// section, briefing, note, paper, dispute, version or topic
    kind: Option<String>,
    doc: Option<String>,
    /// A section's number, such as 1.(3)
    section: Option<String>,
    /// A day, such as 2026-09-28
    from: Option<String>,
    to: Option<String>,
    /// newest or oldest; the best first by default
    sort: Option<String>,
}

impl Call for Search {
    const NAME: &str = "search";
    const DESCRIPTION: &str =
        "Search the docs, briefings and notes. Each hit has its file and line.";

    fn run(self, site: &OpenSite, _: usize) -> Result<String, Diagnostic> {
        let Self { query: text, limit, history, kind, doc, section, from, to, sort } = self;
        let query = Query {
            text,
            limit: limit.unwrap_or(10),
            per_page: None,
            history,
            kind,
            doc,
            section,
            from,
            to,
            sort,
        };
        Ok(site.hits_as_text(&site.find(&query)?))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Show {
    /// Such as 2609.27746, §1.(3), D212, v3.45, an item's id or vLLM
    refs: Vec<String>,
    /// Only today's text of what is named
    #[serde(default)]
    text: bool,
}

impl Call for Show {
    const NAME: &str = "show";
    const DESCRIPTION: &str = "What the doc says today of papers, sections, disputes, versions, items or names, then what else is known.";

    fn run(self, site: &OpenSite, max_bytes: usize) -> Result<String, Diagnostic> {
        let references: Vec<_> = self
            .refs
            .iter()
            .map(|typed| typed.trim().to_owned())
            .filter(|typed| !typed.is_empty())
            .collect();
        if references.is_empty() {
            return Err(wrong_call(&"`refs` names nothing"));
        }
        let answers = site.answers(&references);
        let remarks: String = answers
            .iter()
            .filter_map(|answer| Some(format!("{}\n", answer.remark.as_ref()?)))
            .collect();
        let asked = Asked {
            format: AnswerFormat::Markdown,
            only_text: self.text,
            max_bytes: Some(max_bytes.saturating_sub(remarks.len())),
        };
        Ok(remarks + &site.write_answers(answers, asked)?)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Worklist {
    doc: Option<String>,
    /// Only this section and those below it, such as 1.(3)
    section: Option<String>,
}

impl Call for Worklist {
    const NAME: &str = "pending";
    const DESCRIPTION: &str =
        "The proposals that the doc has yet to absorb, and those that were turned down.";

    fn run(self, site: &OpenSite, _: usize) -> Result<String, Diagnostic> {
        let section = self.section.map(|typed| arguments::section_number(&typed));
        let docs = Pending::of_docs(
            &site.atlas,
            site.docs_named(self.doc.as_deref())?.into_iter(),
            section.transpose().map_err(|help| wrong_call(&help))?.as_ref(),
        )?;
        Ok(Vec::from_iter(docs.iter().map(|doc| doc.markdown(site.words()))).join("\n\n"))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Check {
    /// The whole text of a draft briefing
    text: String,
    doc: Option<String>,
}

impl Call for Check {
    const NAME: &str = "check";
    const DESCRIPTION: &str = "Check a draft briefing against the doc's versions and the notes. Each finding says what is true.";

    fn run(self, site: &OpenSite, _: usize) -> Result<String, Diagnostic> {
        let draft = SourceFile::draft(
            &site.project,
            SourcePath::new("<draft>"),
            self.text.as_bytes(),
            &Sink::ignored(),
        )?;
        let problems = check::of_drafts(
            &site.project,
            self.doc.as_deref(),
            &[draft],
            Some(&site.atlas.wiki.corpus),
        )?;
        let lines = problems.iter().map(in_two_lines);
        Ok(Vec::from_iter([crate::cli::report::check::counts(&problems)].into_iter().chain(lines))
            .join("\n"))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Diff {
    /// A version such as v3.45, or a day
    old: String,
    new: String,
    doc: Option<String>,
}

impl Call for Diff {
    const NAME: &str = "diff";
    const DESCRIPTION: &str = "What changed between two versions of a doc, as [-old-]{+new+}.";

    fn run(self, site: &OpenSite, _: usize) -> Result<String, Diagnostic> {
        let doc = DocId(site.project.config.choose_doc(self.doc.as_deref())?);
        // With no path, no git revision is read. One may hold what was never published.
        let comparison = site.atlas.wiki.corpus[doc].history.compare_named(
            [&self.old, &self.new],
            &site.project,
            None,
        )?;
        Ok(diff_text(&comparison, DiffStyle::Text, site.words()))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Report {
    /// The first day, or the version after which it starts
    since: Option<String>,
    /// The last day or version
    until: Option<String>,
    doc: Option<String>,
}

impl Call for Report {
    const NAME: &str = "report";
    const DESCRIPTION: &str = "What happened in a period: by default, the last seven days.";

    fn run(self, site: &OpenSite, max_bytes: usize) -> Result<String, Diagnostic> {
        let reports =
            site.reports(self.doc.as_deref(), [self.since.as_deref(), self.until.as_deref()])?;
        Ok(fit_text(&site.reports_as_markdown(&reports)?, max_bytes, 1, site.words()))
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Decide {
    /// Its id, as `pending` gives it
    item: String,
    #[schemars(with = "String", extend("enum" = ["done", "rejected", "deferred"]))]
    state: DecisionState,
    /// Only its filing under this section
    section: Option<String>,
    /// The reason, which is published
    why: Option<String>,
}

impl Call for Decide {
    const NAME: &str = "decide";
    const DESCRIPTION: &str =
        "Record in decisions.toml that an item is done, rejected or deferred.";
    const WRITES: bool = true;

    fn run(self, site: &OpenSite, _: usize) -> Result<String, Diagnostic> {
        let Self { item, state, section, why } = self;
        decide::record(
            &site.project,
            &site.atlas.wiki,
            &arguments::Decide { item, state, section, why },
        )
    }
}
