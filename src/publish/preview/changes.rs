//! What differs between a site and that of its merge base.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::base::{CONFIG_FILE, Diagnostic, Sink};
use crate::model::{AssetChange, Review};
use crate::publish::route::SitePath;
use crate::publish::site::{Files, Site};
use crate::source::SourcePath;

/// The pages and files that say something else than the base's, or that the base lacks. A page
/// counts too when an asset that it shows is replaced.
pub fn content(
    site: &Site,
    base: &Site,
    review: &Review,
) -> Result<BTreeSet<SitePath>, Diagnostic> {
    let has_same_layout = site.has_layout_of(base);
    let mut changed = differing(site.paths_of_content(), |path| {
        let is_laid_out_anew = !has_same_layout && site.page_at(path).is_some();
        Ok(is_laid_out_anew || base.content_at(path)? != site.content_at(path)?)
    })?;
    for &(file, passage) in review.assets.iter().flat_map(|asset| &asset.shown_in) {
        changed.insert(site.atlas.path(&site.atlas.page_of(file, passage)));
    }
    Ok(changed)
}

/// The scripts of history, hover cards and tables that differ.
pub fn data(site: &Site, base: &Site) -> Result<BTreeSet<SitePath>, Diagnostic> {
    // Made here, and not by the first of the parallel tasks, for which the others would wait.
    _ = base.paths_of_data();
    differing(site.paths_of_data(), |path| Ok(base.render(path)? != site.render(path)?))
}

pub fn assets(site: &Site, base: &Site) -> Result<Vec<AssetChange>, Diagnostic> {
    let [old, new] = [base, site].map(|site| {
        let assets = site.copied_files().cloned().chain(site.project.inline_images());
        (&site.project.worktree, assets.collect())
    });
    AssetChange::all(&old, &new, &site.atlas.wiki)
}

/// Those of `site.toml` and the data files that it names which differ.
pub fn settings(site: &Site, base: &Site) -> Vec<SourcePath> {
    let config = &site.project.config;
    let paths = [CONFIG_FILE, &config.metadata.value, &config.decisions.value].map(SourcePath::new);
    let differs = |path: &SourcePath| {
        let [old, new] =
            [base, site].map(|site| site.project.worktree.read(path, &Sink::ignored()));
        old.ok().map(|file| file.text) != new.ok().map(|file| file.text)
    };
    paths.into_iter().filter(differs).collect()
}

fn differing<'a>(
    paths: impl Iterator<Item = &'a SitePath>,
    differs: impl Fn(&SitePath) -> Result<bool, Diagnostic> + Sync,
) -> Result<BTreeSet<SitePath>, Diagnostic> {
    let paths: Vec<_> = paths.collect();
    let kept = |path: &SitePath| Ok(differs(path)?.then(|| path.clone()));
    paths.into_par_iter().filter_map(|path| kept(path).transpose()).collect()
}
