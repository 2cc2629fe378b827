//! `livingwiki init`.

use std::fs;
use std::path::Path;

use crate::base::{CONFIG_FILE, Code, Diagnostic, Sink, TopicConfig, distinct};
use crate::cli::arguments::Ci;
use crate::cli::{Console, init};
use crate::publish::link;
use crate::source::{Project, write_file};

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
    let written = files.iter().try_for_each(|(path, bytes)| write_file(&root.join(path), bytes));
    let finished = written.and_then(|()| if is_adding_ci { Ok(()) } else { add_topics(&root) });
    if finished.is_err() {
        // A second run would take what is left for the user's. None of these was there before.
        files.iter().for_each(|(path, _)| _ = fs::remove_file(root.join(path)));
        return finished;
    }
    let tops = distinct(
        files.iter().filter_map(|(path, _)| path.split_inclusive('/').find(|part| *part != "../")),
    );
    console.say(&format!("Wrote {} for {}", tops.join(", "), root.display()));
    for line in &summary {
        console.say(&format!("  {line}"));
    }
    console.sink.report_all(workflows.iter().flat_map(init::Workflows::warning));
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
    let topics = atlas.map(|atlas| atlas.wiki.topics().suggest(&atlas.wiki)).unwrap_or_default();
    if topics.is_empty() {
        return Ok(());
    }
    let comment = "# Each name links wherever it is written, and gets a page. Its other spellings go in the brackets.";
    let path = root.join(CONFIG_FILE);
    let settings =
        fs::read_to_string(&path).map_err(|error| Diagnostic::unreadable(&path, &error))?;
    write_file(&path, format!("{settings}\n{comment}\n{}", TopicConfig::table(&topics)).as_bytes())
}
