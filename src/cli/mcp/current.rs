//! The site in memory, read again when its files have changed.

use std::path::{Path, PathBuf};

use crate::base::{Diagnostic, Sink, Timings};
use crate::cli::watch::Watcher;
use crate::publish::{OpenSite, SiteOptions};
use crate::source::Project;

pub struct CurrentSite {
    root: PathBuf,
    watcher: Watcher,
    site: Option<OpenSite>,
    is_stale: bool,
}

impl CurrentSite {
    /// The files are read at the first call, so that a client's handshake waits for nothing.
    pub fn new(root: &Path) -> Result<Self, Diagnostic> {
        Ok(Self { root: root.to_owned(), watcher: Watcher::new(root)?, site: None, is_stale: true })
    }

    /// A site that no longer builds is an error. The last good one may hold what is now private.
    pub fn get(&mut self) -> Result<&OpenSite, Diagnostic> {
        self.is_stale |= self.watcher.has_seen_change();
        match self.site.take() {
            Some(site) if !self.is_stale => Ok(self.site.insert(site)),
            earlier => {
                let sink = Sink::default();
                let project = Project::open(&self.root, &sink)?;
                self.watcher.follow(&project.config);
                let options = SiteOptions { earlier: earlier.as_ref(), ..SiteOptions::default() };
                let site =
                    self.site.insert(OpenSite::open(project, options, &Timings::default(), &sink)?);
                let error = sink.take().into_iter().find(Diagnostic::is_error);
                self.is_stale = error.is_some();
                error.map_or(Ok(site), Err)
            }
        }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn mark_stale(&mut self) {
        self.is_stale = true;
    }
}
