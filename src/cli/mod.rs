//! Arguments, printing and exit status.

mod arguments;
mod arxiv;
mod command;
mod init;
mod report;
mod serve;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use serde::Serialize;

use self::arguments::{Arguments, Command};
use self::command::{build, diff, export, fetch, review};
use crate::base::{CheckConfig, Code, Diagnostic, Severity, Sink, Timings};
use crate::cli::report::graph::Graph;
use crate::publish::{Site, SiteOptions, link};
use crate::source::Project;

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
        let project = Project::open(&Project::find_root(root)?, &console.sink)?;
        console.silenced = project.config.check.clone();
        Ok(project)
    };
    match &arguments.command {
        Command::Init { dir, ci } => {
            command::init::run(dir.as_deref().or(root).unwrap_or(Path::new(".")), *ci, console)
        }
        Command::Check(options) => review::check(project(), options, console),
        Command::Preview(options) => review::preview(project()?, options, console),
        Command::Export(options) => export::run(project()?, options, console),
        Command::Build(options) => build::run(project()?, options, console),
        Command::Serve(options) => command::serve::run(&project()?, options, console),
        Command::Fetch(options) => fetch::run(&project()?, options, console),
        Command::Diff(options) => diff::run(&project()?, options, console),
        Command::Graph => graph(&project()?, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Arguments::command(), "livingwiki", &mut script);
            print(String::from_utf8_lossy(&script))
        }
    }
}

fn graph(project: &Project, console: &mut Console) -> Result<(), Diagnostic> {
    let atlas = link(project, &console.sink)?;
    console.flush();
    if console.errors > 0 { Ok(()) } else { print_json(&Graph::new(&atlas)) }
}

/// Diagnostics on their way to standard error, and a count of those that have gone.
#[derive(Default)]
struct Console {
    sink: Sink,
    timings: Timings,
    silenced: CheckConfig,
    errors: usize,
    warnings: usize,
    was_called_wrongly: bool,
}

impl Console {
    /// `None` if a file could not be read, which has been said.
    fn compile(
        &mut self,
        project: Project,
        options: SiteOptions,
    ) -> Result<Option<Site>, Diagnostic> {
        self.progress("Reading and linking…");
        let site = Site::compile(project, options, &self.timings, &self.sink)?;
        self.flush();
        Ok(Some(site).filter(|_| self.errors == 0))
    }

    fn count_files(&self, done: usize, all: usize) {
        if done.is_multiple_of(100) {
            self.progress(&format!("Writing {done} of {all} files"));
        }
    }

    /// Empties the sink, and gives what `site.toml` does not silence.
    fn take_reported(&self) -> Vec<Diagnostic> {
        let mut problems = self.sink.take();
        problems.retain(|problem| self.silenced.reports(problem));
        problems
    }

    fn flush(&mut self) {
        for diagnostic in self.take_reported() {
            self.errors += usize::from(diagnostic.severity() == Severity::Error);
            self.warnings += usize::from(diagnostic.severity() == Severity::Warning);
            self.say(&format!("{diagnostic}\n"));
        }
    }

    /// A line that the next one replaces. Only a terminal gets it.
    fn progress(&self, line: &str) {
        if io::stderr().is_terminal() {
            _ = write!(io::stderr(), "\r\x1b[K{line}");
        }
    }

    fn say(&self, line: &str) {
        self.progress("");
        // With standard error closed, there is nobody to tell.
        _ = writeln!(io::stderr(), "{line}");
    }
}

fn print_json(value: &impl Serialize) -> Result<(), Diagnostic> {
    print(serde_json::to_string_pretty(value).expect("reports have only string keys"))
}

/// A reader that stops early, such as `head`, is no failure.
fn print(result: impl std::fmt::Display) -> Result<(), Diagnostic> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match writeln!(out, "{result}").and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::unwritable("standard output", &error))
        }
        _ => Ok(()),
    }
}
