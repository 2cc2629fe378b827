use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use super::Console;
use crate::diagnostic::{Diagnostic, Printable};
use crate::{config, init};

pub fn run(folder: &Path, console: &Console) -> Result<(), Diagnostic> {
    let root = fs::create_dir_all(folder).and_then(|()| folder.canonicalize());
    let root = root.map_err(|error| Diagnostic::unwritable(folder, &error))?;
    let files = init::plan(&root)?;
    if let Some((taken, _)) =
        files.iter().find(|(path, _)| root.join(path).symlink_metadata().is_ok())
    {
        let help = "run `livingwiki build`, or move it away to start again";
        return Err(Diagnostic::error(
            "exists",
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
    let what = if files.len() > 1 { "a sample site" } else { config::FILE_NAME };
    console.say(&format!(
        "Wrote {what} in {}. Next, run `livingwiki serve --open` there.",
        Printable(&root.to_string_lossy())
    ));
    Ok(())
}
