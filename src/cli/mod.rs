//! Arguments, printing and exit status.

mod arguments;
mod build;
mod diff;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;
use serde::Serialize;

use self::arguments::{Arguments, Command};
use crate::diagnostic::{Diagnostic, Severity};
use crate::report::graph::Graph;
use crate::site;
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
    let outcome =
        Project::open(arguments.root.as_deref(), &mut console.report).and_then(|project| {
            match &arguments.command {
                Command::Build(options) => build::run(project, options, &mut console),
                Command::Diff(options) => diff::run(&project, options, &mut console),
                Command::Graph => graph(&project, &mut console),
            }
        });
    console.report.extend(outcome.err());
    console.flush();
    ExitCode::from(if console.was_called_wrongly { 2 } else { u8::from(console.errors > 0) })
}

fn graph(project: &Project, console: &mut Console) -> Result<(), Diagnostic> {
    let (atlas, _) = site::link(project, &mut console.report)?;
    console.flush();
    if console.errors > 0 { Ok(()) } else { print_json(&Graph::new(&atlas)) }
}

/// Diagnostics on their way to standard error, and a count of those that have gone.
#[derive(Default)]
struct Console {
    report: Vec<Diagnostic>,
    errors: usize,
    warnings: usize,
    was_called_wrongly: bool,
}

impl Console {
    fn flush(&mut self) {
        for diagnostic in std::mem::take(&mut self.report) {
            self.errors += usize::from(diagnostic.severity == Severity::Error);
            self.warnings += usize::from(diagnostic.severity == Severity::Warning);
            self.say(&format!("{diagnostic}\n"));
        }
    }

    fn say(&self, line: &str) {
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
