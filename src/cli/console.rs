//! What a command says: results on standard output, all else on standard error.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use encoding_rs::Encoding;
use serde::Serialize;

use crate::base::{CheckConfig, Diagnostic, Printable, Progress, Severity, Sink, Timings};
use crate::publish::{Atlas, OpenSite, SiteOptions, link, pretty};
use crate::source::{Project, SourceFile, SourcePath, read_text};

/// Diagnostics on their way to standard error, and counts of those that were printed.
#[derive(Default)]
pub struct Console {
    pub sink: Sink,
    /// The site's root, once it is found. The files that diagnostics quote lie below it.
    pub root: Option<PathBuf>,
    pub timings: Timings,
    /// The codes that `site.toml` silences.
    pub silenced: CheckConfig,
    /// The site's `encoding`, for quoting source lines.
    pub encoding: Option<&'static Encoding>,
    /// The texts under `check FILE`, which diagnostics quote in the place of any file.
    pub drafts: Vec<SourceFile>,
    pub errors: usize,
    pub warnings: usize,
    /// Whether the arguments do not fit the site, which makes the exit status 2.
    pub was_called_wrongly: bool,
}

impl Console {
    /// Opens a site and prints its diagnostics. `None` if any of them is an error.
    pub fn open(
        &mut self,
        project: Project,
        options: SiteOptions,
    ) -> Result<Option<&'static OpenSite>, Diagnostic> {
        let site = OpenSite::open(project, options, &self.timings, &self.sink)?;
        self.flush();
        Ok(Some(until_exit(site)).filter(|_| self.errors == 0))
    }

    /// The same, for a command that needs only the wiki and its paths.
    pub fn link(&mut self, project: &Project) -> Result<Option<Atlas>, Diagnostic> {
        let atlas = link(project, &self.sink)?;
        self.flush();
        Ok((self.errors == 0).then_some(atlas))
    }

    /// Empties the sink, and gives what `site.toml` does not silence.
    pub fn take_reported(&self) -> Vec<Diagnostic> {
        let mut problems = self.sink.take();
        problems.retain(|problem| self.silenced.reports(problem));
        problems
    }

    /// Says, and counts, all that has been reported since the last call.
    pub fn flush(&mut self) {
        let problems = self.take_reported();
        for problem in &problems {
            self.errors += usize::from(problem.is_error());
            self.warnings += usize::from(problem.severity() == Severity::Warning);
        }
        self.render(&problems).iter().for_each(|text| self.say(&format!("{text}\n")));
    }

    /// Each problem with its source line, and like warnings as one. Neighbours in one file share one reading of it.
    pub fn render(&self, problems: &[Diagnostic]) -> Vec<String> {
        let problems = Diagnostic::grouped(problems);
        let read = |path: &str| {
            let draft = self.drafts.iter().find(|draft| draft.path.as_str() == path).cloned();
            draft.or_else(|| {
                read_text(
                    self.root.as_ref()?,
                    &SourcePath::new(path),
                    self.encoding,
                    &Sink::ignored(),
                )
                .ok()
            })
        };
        let mut rendered = Vec::new();
        for of_one_file in problems.chunk_by(|a, b| a.quoted_file() == b.quoted_file()) {
            let source = of_one_file[0].quoted_file().and_then(read).map(|file| file.text);
            rendered.extend(of_one_file.iter().map(|problem| problem.render(source.as_deref())));
        }
        rendered
    }

    /// Prints a line on standard error.
    pub fn say(&self, line: &str) {
        // Standard error has no buffer. Written in one piece, a line also reaches a script whole.
        let line = format!("{}\n", Printable(line));
        // With standard error closed, there is nobody to tell.
        _ = io::stderr().write_all(line.as_bytes());
    }
}

/// For what a command holds to its end. Freeing a large wiki piece by piece would take longer than
/// some of the stages that made it.
pub fn until_exit<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

/// Only a terminal gets to see what is under way, on a line that the next one replaces.
pub fn show_progress() {
    if io::stderr().is_terminal() {
        Progress::observe(|line| _ = io::stderr().write_all(format!("\r\x1b[K{line}").as_bytes()));
    }
}

pub fn print_json(value: &impl Serialize) -> Result<(), Diagnostic> {
    print(pretty(value))
}

/// Prints a result on standard output, with its control characters spelled out. A reader that
/// stops early, such as `head`, is no failure.
pub fn print(result: impl std::fmt::Display) -> Result<(), Diagnostic> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match writeln!(out, "{}", Printable(&result.to_string())).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::unwritable("standard output", &error))
        }
        _ => Ok(()),
    }
}
