//! Phase 5: the commands, with their arguments, printing and exit status.
//!
//! It takes the program's arguments, and gives its exit status. The entry point is [`run`], which
//! hands over to one module of `command`. `serve`, `arxiv` and `init` do the work of three of them.

mod arguments;
#[cfg(feature = "fetch")]
mod arxiv;
mod command;
mod console;
mod init;
#[cfg(feature = "mcp")]
mod mcp;
mod report;
mod serve;
mod watch;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::arguments::{Arguments, Command};
use self::command::{build, check, diff, export, graph, pending, preview, show, topics};
use self::console::{Console, print, print_json, show_progress, until_exit};
use crate::base::{Code, Diagnostic};

use crate::source::{Project, Scratch};

/// Runs the `livingwiki` command. The first argument is the program's name.
///
/// The status is 0 for success, 1 for an error, and 2 for a wrong call.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let arguments = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments,
        Err(usage) => {
            _ = usage.print();
            return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
        }
    };
    Scratch::sweep(&std::env::temp_dir());
    show_progress();
    let mut console = Console::default();
    let outcome = match rayon::ThreadPoolBuilder::new().stack_size(crate::STACK_BYTES).build() {
        Ok(threads) => threads.install(|| dispatch(&arguments, &mut console)),
        Err(error) => Err(Diagnostic::new(
            Code::Threads,
            format!("cannot start threads: {error}"),
            "set RAYON_NUM_THREADS=1",
        )),
    };
    console.sink.report_all(outcome.err());
    console.flush();
    ExitCode::from(if console.was_called_wrongly { 2 } else { u8::from(console.errors > 0) })
}

fn dispatch(arguments: &Arguments, console: &mut Console) -> Result<(), Diagnostic> {
    let root = arguments.root.as_deref();
    let mut project = || {
        let root = console.root.insert(Project::find_root(root)?);
        let project = Project::open(root, &console.sink)?;
        console.encoding = project.config.encoding;
        console.silenced = project.config.check.clone();
        Ok(project)
    };
    match &arguments.command {
        Command::Init { dir, ci, source } => {
            let folder = dir.as_deref().or(root).unwrap_or(Path::new("."));
            command::init::run(folder, *ci, source.as_deref(), console)
        }
        Command::Check(options) => check::run(project(), options, console),
        Command::Preview(options) => preview::run(project()?, options, console),
        Command::Export(options) => export::run(project()?, options, console),
        Command::Build(options) => build::run(project()?, options, console),
        Command::Serve(options) => command::serve::run(&project()?, options, console),
        #[cfg(feature = "fetch")]
        Command::Fetch(options) => command::fetch::run(&project()?, options, console),
        #[cfg(not(feature = "fetch"))]
        Command::Fetch(_) => Err(crate::base::Feature::Fetch.missing()),
        Command::Diff(options) => diff::run(&project()?, options, console),
        Command::Show(options) => show::run(project()?, options, console),
        Command::Search(options) => command::search::run(project()?, options, console),
        Command::Report(options) => command::report::run(project()?, options, console),
        #[cfg(feature = "mcp")]
        Command::Mcp { write } => mcp::run(&project()?.worktree.root, *write),
        #[cfg(not(feature = "mcp"))]
        Command::Mcp { .. } => Err(crate::base::Feature::Mcp.missing()),
        Command::Topics { suggest } => topics::run(&project()?, *suggest, console),
        Command::Pending(options) => pending::run(&project()?, options, console),
        Command::Decide(options) => command::decide::run(&project()?, options, console),
        Command::Graph => graph::run(&project()?, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Arguments::command(), "livingwiki", &mut script);
            print(String::from_utf8_lossy(&script))
        }
    }
}
