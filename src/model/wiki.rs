//! The graph, the topics and the audit, side by side: all that pages and reports are made from.
//!
//! The topics and the audit are worked out when they are first asked for. Many commands never ask.

use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::audit::Audit;
use super::corpus::{FileId, Scope};
use super::graph::Graph;
use super::topic::{TopicId, Topics};
use crate::base::{CheckConfig, Lazy, Progress, Sink, Timings, TopicConfig};
use crate::source::{Inventory, Project};

/// Auditing this many files one by one takes about as long as auditing all.
const MOST_SINGLE_AUDITS: usize = 4;

/// A whole site. It derefs to its graph, of which nearly every page asks something.
pub struct Wiki {
    graph: Graph,
    /// What `[topics]` lists, in the order of their ids.
    pub listed_topics: Vec<TopicConfig>,
    topics: Lazy<Topics>,
    check: CheckConfig,
    audit: Lazy<Audit>,
    /// For each file, an audit of it alone.
    single_audits: Vec<Lazy<Audit>>,
    single_audit_count: AtomicUsize,
}

impl Wiki {
    /// Reads and links the files of `inventory`. One that cannot be read is reported and left out.
    pub fn build(
        project: &Project,
        inventory: &Inventory,
        scope: Scope,
        timings: &Timings,
        sink: &Sink,
    ) -> Self {
        let graph = Graph::build(project, inventory, scope, timings, sink);
        Self {
            listed_topics: project.config.topics.clone(),
            topics: Lazy::default(),
            check: project.config.check.clone(),
            audit: Lazy::default(),
            single_audits: graph.corpus.files().map(|_| Lazy::default()).collect(),
            single_audit_count: AtomicUsize::new(0),
            graph,
        }
    }

    pub fn topics(&self) -> &Topics {
        self.topics.get_or_make(|| self.find_topics())
    }

    /// For a command that is sure to need the topics.
    pub fn prepare_topics(&self) {
        self.topics.prepare(|| self.find_topics());
    }

    fn find_topics(&self) -> Topics {
        let _progress = Progress::start("find names", 0);
        Topics::find(&self.graph, &self.listed_topics)
    }

    /// The topic with this spelling, in the same case and spacing if there is one.
    pub fn topic_named(&self, name: &str) -> Option<TopicId> {
        TopicId::named(name, &self.listed_topics)
    }

    /// Of the whole site.
    pub fn audit(&self) -> &Audit {
        self.audit.get_or_make(|| self.audit_all())
    }

    /// For a command that is sure to need the whole audit.
    pub fn prepare_audit(&self) {
        self.audit.prepare(|| self.audit_all());
    }

    fn audit_all(&self) -> Audit {
        let _progress = Progress::start("audit", 0);
        Audit::new(&self.graph, &self.check, None)
    }

    /// An audit that says of one file all that the whole site's does, and may leave out the others.
    pub fn audit_covering(&self, file: FileId) -> &Audit {
        let single = &self.single_audits[file.0];
        if let Some(audit) = self.audit.get().or(single.get()) {
            audit
        } else if self.single_audit_count.fetch_add(1, Ordering::Relaxed) < MOST_SINGLE_AUDITS {
            single.get_or_make(|| Audit::new(&self.graph, &self.check, Some(file)))
        } else {
            self.audit()
        }
    }
}

impl Deref for Wiki {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        &self.graph
    }
}
