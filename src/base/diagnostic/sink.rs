//! Where diagnostics gather while a command runs.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Diagnostic;

/// Collects the problems that do not stop the work, in the order in which they are reported.
///
/// A command has one. Each task of a parallel step gets a sink of its own, and the step passes
/// their contents on in the tasks' order, so that the report is the same for any number of threads.
#[derive(Default)]
pub struct Sink(Mutex<Vec<Diagnostic>>);

impl Sink {
    /// For text that nobody can mend, such as an old commit's: what it is told is never read.
    pub fn ignored() -> Self {
        Self::default()
    }

    pub fn report(&self, problem: Diagnostic) {
        self.problems().push(problem);
    }

    pub fn report_all(&self, problems: impl IntoIterator<Item = Diagnostic>) {
        // Collected first, since making a problem may itself report one.
        let problems: Vec<_> = problems.into_iter().collect();
        self.problems().extend(problems);
    }

    /// Reports a failure, so that the work can go on without its result.
    pub fn recover<T>(&self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.report(error)).ok()
    }

    /// A copy of what has been reported so far.
    pub fn so_far(&self) -> Vec<Diagnostic> {
        self.problems().clone()
    }

    /// Empties the sink.
    pub fn take(&self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.problems())
    }

    fn problems(&self) -> MutexGuard<'_, Vec<Diagnostic>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
