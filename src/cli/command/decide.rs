//! `livingwiki decide`.

use std::fmt::Write as _;
use std::fs::File;
use std::path::Path;

use crate::base::{CONFIG_FILE, Diagnostic};
use crate::cli::arguments::Decide;
use crate::cli::{Console, print};
use crate::model::Wiki;
use crate::source::Project;

pub fn run(project: &Project, options: &Decide, console: &mut Console) -> Result<(), Diagnostic> {
    let _turn = wait_for_turn(&project.worktree.root);
    // With a file unread, an id may name another item, or an earlier decision be overlooked.
    let Some(atlas) = console.link(project)? else { return Ok(()) };
    print(record(project, &atlas.wiki, options)?)
}

/// Two programs that decide at once would each write the file without the other's decision. Where
/// the file system has no locks, they go ahead.
pub fn wait_for_turn(root: &Path) -> Option<File> {
    File::open(root.join(CONFIG_FILE)).ok().filter(|file| file.lock().is_ok())
}

/// Writes the decision, and says what that did.
pub fn record(project: &Project, wiki: &Wiki, options: &Decide) -> Result<String, Diagnostic> {
    let (section, verdict) = (options.section.as_deref(), (options.state, options.why.as_deref()));
    let (proposal, replaced) = wiki.decide(project, options.item.trim(), section, verdict)?;
    let title = wiki.corpus.words.filler.strip(proposal.item.get(&wiki.corpus).title_or_label());
    let mut said =
        format!("{}: {} ({title})", options.state.name(), proposal.item.name(&wiki.corpus));
    if let Some(old) = replaced {
        let why = old.why.as_ref().map(|why| format!(": {why}")).unwrap_or_default();
        _ = write!(said, "\nIt was {}{why}", old.state.name());
    }
    for own in proposal.decisions.iter().filter(|_| section.is_none()) {
        let Some(section) = &own.section else { continue };
        _ = write!(said, "\nSection {section} keeps its own decision: {}", own.state.name());
    }
    Ok(said)
}
