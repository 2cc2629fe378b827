//! The commands and their flags. The comments here are the text of `--help`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::base::{Date, SectionNumber, find_date, folder_url};
use crate::source::DecisionState;

const EXAMPLES: &str = "\
Examples:
  livingwiki init && livingwiki serve --open    Start a site, and read it
  livingwiki build                              Write it to public/
  livingwiki diff v3.45 v3.47                   See what changed in the doc";

/// Compiles a living doc, its briefings and its notes into a cross-linked static wiki.
#[derive(Parser)]
#[command(name = "livingwiki", version, after_help = EXAMPLES)]
pub struct Arguments {
    /// The folder that holds site.toml [default: the nearest at or above the current one]
    #[arg(long, global = true, value_name = "DIR")]
    pub root: Option<PathBuf>,

    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a site: a sample in an empty folder, else a site.toml that fits the files there
    Init {
        /// Where [default: --root, or the current folder]
        dir: Option<PathBuf>,

        /// Also write workflows that publish the site and preview pull requests
        #[arg(long, value_enum)]
        ci: Option<Ci>,

        /// livingwiki's git URL, which the workflows install at a pinned commit; or URL#REVISION
        #[arg(long, value_name = "URL", requires = "ci")]
        source: Option<String>,
    },
    /// Write the site, as plain files that open from disk or from any static host
    Build(Build),
    /// Serve the site on 127.0.0.1, and reload the browser when a file changes
    Serve(Serve),
    /// Add arXiv's titles, authors and abstracts to the metadata file (uses the network)
    Fetch(Fetch),
    /// Report wrong references and other problems, and write nothing
    Check(Check),
    /// Write the site with what a branch changes marked, plus preview.html and summary.md
    Preview(Preview),
    /// Write an offline copy: a zip, or one HTML file
    Export(Export),
    /// Compare two versions of a doc
    Diff(Diff),
    /// Print what the wiki knows of papers, sections, disputes, versions, items or names
    Show(Show),
    /// Search the wiki, as its search box does
    Search(Search),
    /// Tell what happened in a period: by default, the last seven days
    Report(Report),
    /// Answer a model's calls over the Model Context Protocol, on standard input and output
    Mcp {
        /// Also offer `decide`, which writes decisions.toml
        #[arg(long)]
        write: bool,
    },
    /// List the topics, with how often each is named
    Topics {
        /// Instead, print a [topics] table of names that are not topics yet
        #[arg(long)]
        suggest: bool,
    },
    /// Print the editor's worklist: by section, each filing that the doc has yet to absorb
    Pending(Pending),
    /// Record in decisions.toml that an item is done, rejected or deferred
    Decide(Decide),
    /// Print the wiki's structure as JSON
    Graph,
    /// Print shell completions
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Build {
    /// Where to write [default: `out` in site.toml, else public/ under the root]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// Fail on a warning too
    #[arg(long)]
    pub strict: bool,

    /// Publish the rest when a file cannot be read; the status is still 1
    #[arg(long)]
    pub keep_going: bool,

    /// Print how long each stage took
    #[arg(long)]
    pub timings: bool,
}

#[derive(Args)]
pub struct Serve {
    /// [default: the first free one from 8700]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,

    /// Open the site in a browser
    #[arg(long)]
    pub open: bool,
}

#[derive(Args)]
pub struct Fetch {
    /// Where the arXiv API answers
    #[arg(long, value_name = "URL", default_value = "https://export.arxiv.org/api/query")]
    pub endpoint: String,
}

#[derive(Args)]
pub struct Diff {
    /// A version's label, such as v3.45; a day, for its last version; or a git revision
    pub old: String,

    /// The same, for the later version
    pub new: String,

    /// Which doc, in a site with several
    #[arg(long, value_name = "NAME")]
    pub doc: Option<String>,

    #[arg(long, value_enum, default_value_t = ReportFormat::Text)]
    pub format: ReportFormat,
}

#[derive(Args)]
pub struct Pending {
    /// Only this doc [default: every doc]
    #[arg(long, value_name = "NAME")]
    pub doc: Option<String>,

    /// Only this section and those below it, such as 1.(3)
    #[arg(long, value_name = "N", value_parser = section_number)]
    pub section: Option<SectionNumber>,

    #[arg(long, value_enum, default_value_t = ReportFormat::Text)]
    pub format: ReportFormat,
}

#[derive(Args)]
pub struct Decide {
    /// Its id, as `pending` prints it
    pub item: String,

    #[arg(value_enum)]
    pub state: DecisionState,

    /// Only its filing under this section, such as 1.(3) [default: all its filings]
    #[arg(long, value_name = "N")]
    pub section: Option<String>,

    /// The reason, which is published
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub why: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ReportFormat {
    Text,
    Markdown,
    Json,
}

#[derive(Args)]
pub struct Show {
    /// Such as 2609.27746, §1.(3), D212, v3.45, an item's id or vLLM; `-` reads one a line
    #[arg(required = true, value_name = "REF")]
    pub references: Vec<String>,

    /// `bibtex` gives the papers of what is named
    #[arg(long, value_enum, default_value_t = ShowFormat::Markdown)]
    pub format: ShowFormat,

    /// Print only today's text of what is named
    #[arg(long)]
    pub text: bool,

    /// Keep what tells most within this many bytes, and say what was left out
    #[arg(long, value_name = "N")]
    pub max_bytes: Option<NonZeroUsize>,
}

#[derive(Args)]
pub struct Search {
    /// Words, a "phrase" or a question
    #[arg(required = true)]
    pub query: Vec<String>,

    /// The most hits to give
    #[arg(long, value_name = "N", default_value_t = 10)]
    pub limit: usize,

    /// The most hits to give from one page
    #[arg(long, value_name = "N")]
    pub per_page: Option<NonZeroUsize>,

    /// Search the text that old versions had, and today's lacks
    #[arg(long)]
    pub history: bool,

    /// Only this kind of page
    #[arg(long, value_parser = ["section", "briefing", "note", "paper", "dispute", "version", "topic"])]
    pub kind: Option<String>,

    /// Only this doc and its briefings
    #[arg(long, value_name = "NAME")]
    pub doc: Option<String>,

    /// Only this section and the items filed there, such as 1.(3)
    #[arg(long, value_name = "N")]
    pub section: Option<String>,

    /// Only from this day on
    #[arg(long, value_name = "DATE", value_parser = day)]
    pub from: Option<Date>,

    /// Only up to this day
    #[arg(long, value_name = "DATE", value_parser = day)]
    pub to: Option<Date>,

    /// [default: the best first]
    #[arg(long, value_parser = ["newest", "oldest"])]
    pub sort: Option<String>,

    #[arg(long, value_enum, default_value_t = SearchFormat::Text)]
    pub format: SearchFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SearchFormat {
    Text,
    Json,
}

#[derive(Args)]
pub struct Report {
    /// The first day, or the version after which it starts [default: six days before its end]
    #[arg(long, value_name = "DATE|VERSION")]
    pub since: Option<String>,

    /// The last day or version [default: the day of the newest briefing or version]
    #[arg(long, value_name = "DATE|VERSION")]
    pub until: Option<String>,

    /// Only this doc [default: every doc]
    #[arg(long, value_name = "NAME")]
    pub doc: Option<String>,

    #[arg(long, value_enum, default_value_t = PeriodFormat::Markdown)]
    pub format: PeriodFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PeriodFormat {
    Markdown,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ShowFormat {
    Markdown,
    Json,
    Bibtex,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Ci {
    Github,
}

#[derive(Args)]
pub struct Check {
    /// Read each as a new briefing, and report only its problems; `-` is standard input
    #[arg(value_name = "FILE", conflicts_with_all = ["base", "explain"])]
    pub files: Vec<PathBuf>,

    /// The doc that those briefings are for
    #[arg(long, value_name = "NAME", requires = "files")]
    pub doc: Option<String>,

    /// Also list every finding of the audit
    #[arg(long)]
    pub audit: bool,

    /// Report only what is new since the merge base with this git revision
    #[arg(long, value_name = "REF")]
    pub base: Option<String>,

    /// Fail on a warning too
    #[arg(long)]
    pub strict: bool,

    #[arg(long, value_enum, default_value_t = CheckFormat::Human)]
    pub format: CheckFormat,

    /// Instead, show what was recognised in one file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["base", "strict", "format", "audit"])]
    pub explain: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum CheckFormat {
    Human,
    Json,
    Github,
}

#[derive(Args)]
pub struct Preview {
    /// Compare with the merge base of this git revision and HEAD
    #[arg(long, value_name = "REF")]
    pub base: String,

    /// Where to write [default: preview/ under the root]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// Write only the changed pages, and link the rest to base_url
    #[arg(long)]
    pub changed_only: bool,

    /// Where the wiki is published, if site.toml has no base_url
    #[arg(long, value_name = "URL", value_parser = web_address)]
    pub published_at: Option<String>,

    /// Use the branch's own theme, base_url and scripts, rather than the merge base's
    #[arg(long)]
    pub trust: bool,
}

#[derive(Args)]
pub struct Export {
    /// The file to write, ending in .zip or .html
    #[arg(long, value_name = "FILE", value_parser = export_file)]
    pub out: PathBuf,

    /// Leave out the briefings and notes from before this day
    #[arg(long, value_name = "DATE", value_parser = day)]
    pub since: Option<Date>,

    /// Replace the file even if it is not an export
    #[arg(long)]
    pub force: bool,
}

fn export_file(name: &str) -> Result<PathBuf, &'static str> {
    let is_known = [".zip", ".html"].iter().any(|ending| name.to_lowercase().ends_with(ending));
    is_known.then(|| name.into()).ok_or("the name must end in .zip or .html")
}

fn web_address(url: &str) -> Result<String, &'static str> {
    folder_url(url).ok_or("write it in full, as in https://example.org/wiki/")
}

pub fn section_number(text: &str) -> Result<SectionNumber, &'static str> {
    SectionNumber::parse(text).ok_or("write a section's number, as in 1.(3)")
}

fn day(text: &str) -> Result<Date, &'static str> {
    find_date(text).map(|(date, _)| date).ok_or("write a day as 2026-09-28")
}
