//! Measures the local images that pages show.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::Link;
use crate::base::Sink;
use crate::source::{Picture, Project, SourcePath};

/// An image that is refused is unlinked, so that its page shows the alt text.
pub fn measure(
    links: &mut [Vec<Link>],
    project: &Project,
    sink: &Sink,
) -> BTreeMap<SourcePath, Picture> {
    let shown: BTreeSet<_> = links
        .iter()
        .flatten()
        .filter(|link| link.is_image)
        .filter_map(Link::asset)
        .filter(|path| path.is_image())
        .cloned()
        .collect();
    let measure = |path: SourcePath| {
        (project.worktree.read_asset(&path).and_then(|bytes| Picture::measure(&path, &bytes)), path)
    };
    let mut pictures = BTreeMap::new();
    for (measured, path) in shown.into_par_iter().map(measure).collect::<Vec<_>>() {
        match measured {
            Ok(picture) => pictures.extend(picture.map(|picture| (path, picture))),
            Err(problem) => {
                if problem.is_error() {
                    links
                        .iter_mut()
                        .for_each(|links| links.retain(|link| link.asset() != Some(&path)));
                }
                sink.report(problem);
            }
        }
    }
    pictures
}
