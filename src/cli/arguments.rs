use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

/// Compiles a living doc, its briefings and its notes into a cross-linked static wiki.
#[derive(Parser)]
#[command(name = "livingwiki", version)]
pub struct Arguments {
    /// The folder that holds site.toml [default: the nearest at or above the current one]
    #[arg(long, global = true, value_name = "DIR")]
    pub root: Option<PathBuf>,

    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write the site
    Build(Build),
    /// Compare two versions of a doc
    Diff(Diff),
    /// Print the wiki's structure as JSON
    Graph,
}

#[derive(Args)]
pub struct Build {
    /// Where to write [default: public/ under the root]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// Fail on a warning too
    #[arg(long)]
    pub strict: bool,

    /// Publish the rest when a file cannot be read; the status is still 1
    #[arg(long)]
    pub keep_going: bool,
}

#[derive(Args)]
pub struct Diff {
    /// A version's label, such as v3.45, or a git revision
    pub old: String,

    /// The same, for the later version
    pub new: String,

    /// Which doc, in a site with several
    #[arg(long, value_name = "NAME")]
    pub doc: Option<String>,

    #[arg(long, value_enum, default_value_t = DiffFormat::Text)]
    pub format: DiffFormat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum DiffFormat {
    Text,
    Markdown,
    Json,
}
