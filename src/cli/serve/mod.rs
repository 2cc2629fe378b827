//! A local server that rebuilds on a change, and tells open pages to reload.
//!
//! It renders only what is asked for, from memory, so no request can reach a file outside the site.

mod http;

use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, UNIX_EPOCH};

pub use http::Server;

use super::watch::Watcher;
use crate::base::{Diagnostic, Severity, Sink, Timings};
use crate::publish::{Site, SiteOptions};
use crate::source::Project;

/// What the server shows now.
#[derive(Clone, Default)]
struct State {
    /// Numbers the build, so that a page can wait for the next.
    generation: u64,
    /// The last site that built.
    site: Option<Arc<Site>>,
    /// Why the latest did not; empty if it did.
    errors: String,
    /// What the latest build warned of.
    warnings: Vec<String>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_after(&self, generation: u64, patience: Duration) -> State {
        let waited = self
            .changed
            .wait_timeout_while(self.lock(), patience, |state| state.generation == generation);
        waited.unwrap_or_else(PoisonError::into_inner).0.clone()
    }
}

/// Serves until the process ends. `on_build` gets each build's diagnostics.
pub fn run(
    root: &Path,
    server: Server,
    mut on_build: impl FnMut(Vec<Diagnostic>),
) -> Result<(), Diagnostic> {
    let shared = Arc::new(Shared::default());
    shared.lock().generation = first_generation();
    let mut watcher = Watcher::new(root)?;
    let mut server = Some(server);
    loop {
        let sink = Sink::default();
        let compiled = Project::open(root, &sink).and_then(|project| {
            // Before the files are read, so that no change slips in between.
            watcher.follow(&project.config);
            let earlier = shared.lock().site.clone();
            let options = SiteOptions {
                earlier: earlier.as_deref().map(|site| &**site),
                ..SiteOptions::default()
            };
            Site::compile(project, options, &Timings::default(), &sink)
        });
        let site = sink.recover(compiled);
        let problems = sink.take();
        site.iter()
            .flat_map(|site| site.atlas.wiki.links.assets())
            .for_each(|asset| watcher.follow_folder(asset.folder()));

        let errors: Vec<_> =
            problems.iter().filter(|problem| problem.is_error()).map(ToString::to_string).collect();
        let warnings = site.as_ref().map(warnings).unwrap_or_default();
        let site = site.filter(|_| errors.is_empty()).map(Arc::new);
        // The old site is freed only after the lock is released.
        let old = shared.lock().clone();
        *shared.lock() = State {
            generation: old.generation + 1,
            site: site.or(old.site.clone()),
            errors: errors.join("\n\n"),
            warnings,
        };
        shared.changed.notify_all();
        if let Some(server) = server.take() {
            server.answer_in_background(Arc::clone(&shared));
        }
        on_build(problems);
        drop(old);
        watcher.wait();
    }
}

/// Differs from run to run, so that a page which an earlier server gave out knows that it is stale.
fn first_generation() -> u64 {
    UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
}

/// What the build warned of, and what `check` would, such as a broken link.
fn warnings(site: &Site) -> Vec<String> {
    let problems = site.findings().iter().map(|finding| &finding.diagnostic);
    let warnings = problems.filter(|problem| problem.severity() == Severity::Warning);
    warnings.map(ToString::to_string).collect()
}
