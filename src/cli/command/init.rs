//! `livingwiki init`.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use crate::base::{CONFIG_FILE, Code, Diagnostic, Sink, TopicConfig, distinct};
use crate::cli::arguments::Ci;
use crate::cli::{Console, init};
use crate::publish::link;
use crate::source::Project;

pub fn run(
    folder: &Path,
    ci: Option<Ci>,
    source: Option<&str>,
    console: &Console,
) -> Result<(), Diagnostic> {
    let root = fs::create_dir_all(folder).and_then(|()| folder.canonicalize());
    let root = root.map_err(|error| Diagnostic::unwritable(folder, &error))?;
    let is_adding_ci = ci.is_some() && root.join(CONFIG_FILE).exists();
    let init::Plan { mut files, summary } =
        if is_adding_ci { init::Plan::default() } else { init::plan(&root)? };
    let workflows = ci.map(|Ci::Github| init::Workflows::new(&root, source)).transpose()?;
    files.extend(workflows.iter().flat_map(init::Workflows::files));
    if let Some((taken, _)) =
        files.iter().find(|(path, _)| root.join(path).symlink_metadata().is_ok())
    {
        let help = "run `livingwiki build`, or move it away to start again";
        return Err(Diagnostic::new(
            Code::Exists,
            "this exists already, and init never overwrites",
            help,
        )
        .in_file(folder.join(taken)));
    }
    for (path, bytes) in &files {
        let path = root.join(path);
        let written = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| File::create_new(&path)?.write_all(bytes));
        written.map_err(|error| Diagnostic::unwritable(&path, &error))?;
    }
    if !is_adding_ci {
        add_topics(&root)?;
    }
    let tops = distinct(
        files.iter().filter_map(|(path, _)| path.split_inclusive('/').find(|part| *part != "../")),
    );
    console.say(&format!("Wrote {} for {}", tops.join(", "), root.display()));
    for line in &summary {
        console.say(&format!("  {line}"));
    }
    match workflows {
        Some(workflows) => console.say(&workflows.advice()),
        None => console.say("Next, run `livingwiki serve --open` there."),
    }
    Ok(())
}

/// Ends the new `site.toml` with the topics that the files suggest. What is wrong with those files
/// is left for the first build to say.
fn add_topics(root: &Path) -> Result<(), Diagnostic> {
    let sink = Sink::ignored();
    let project =
        Project::open(root, &sink).ok().filter(|project| project.config.topics.is_empty());
    let atlas = project.and_then(|project| link(&project, &sink).ok());
    let topics = atlas.map(|atlas| atlas.wiki.topics.suggest(&atlas.wiki)).unwrap_or_default();
    if topics.is_empty() {
        return Ok(());
    }
    let comment = "# Each name links wherever it is written, and gets a page. Its other spellings go in the brackets.";
    let path = root.join(CONFIG_FILE);
    let file = File::options().append(true).open(&path);
    file.and_then(|mut file| write!(file, "\n{comment}\n{}", TopicConfig::table(&topics)))
        .map_err(|error| Diagnostic::unwritable(&path, &error))
}
