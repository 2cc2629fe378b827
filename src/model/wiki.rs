//! The graph, the topics and the audit, side by side: all that pages and reports are made from.

use std::ops::Deref;

use super::audit::Audit;
use super::corpus::Scope;
use super::graph::Graph;
use super::topic::Topics;
use crate::base::{Sink, Timings};
use crate::source::{Inventory, Project};

/// A whole site. It derefs to its graph, of which nearly every page asks something.
pub struct Wiki {
    graph: Graph,
    pub topics: Topics,
    pub audit: Audit,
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
        let topics = timings.stage("find names", || Topics::find(&graph, &project.config.topics));
        let audit = timings.stage("audit", || Audit::new(&graph, &project.config.check));
        Self { graph, topics, audit }
    }
}

impl Deref for Wiki {
    type Target = Graph;

    fn deref(&self) -> &Graph {
        &self.graph
    }
}
