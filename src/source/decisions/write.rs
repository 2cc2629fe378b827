//! Writes one decision, and leaves the rest of `decisions.toml` as the editor typed it.

use std::fs;
use std::io::Write as _;

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};

use super::{DecisionState, FORMAT, HELP};
use crate::base::{Code, Diagnostic, SectionNumber, Sink, toml_string};
use crate::source::{Project, SourcePath, replace_file};

/// A decision that has yet to be written.
pub struct Entry<'a> {
    pub item: String,
    pub title: String,
    pub section: Option<&'a SectionNumber>,
    pub state: DecisionState,
    pub why: Option<&'a str>,
}

impl Entry<'_> {
    /// A table for the editor to paste and adjust.
    pub fn as_example(&self) -> String {
        let [item, title] = [&self.item, &self.title].map(|text| toml_string(text));
        let section = self.section.map(|number| format!("section = \"{number}\"\n"));
        format!(
            "[[decision]]\nitem = {item}\ntitle = {title}\n{}state = \"{}\"  # or rejected, deferred\nwhy = \"\"\n",
            section.unwrap_or_default(),
            self.state.name()
        )
    }

    /// Adds it to the file's end, or puts it in the place of the decision at `replaced`.
    pub fn write(&self, project: &Project, replaced: Option<usize>) -> Result<(), Diagnostic> {
        let path = SourcePath::new(&project.config.decisions.value);
        let fault =
            |message: &str, help| Diagnostic::new(Code::Decisions, message, help).in_file(&path);
        let (text, has_crlf) = if project.worktree.holds(&path)? {
            let bytes = project.worktree.read_bytes(&path)?;
            let has_crlf = bytes.windows(2).any(|pair| pair == b"\r\n");
            (project.worktree.read(&path, &Sink::ignored())?.text, has_crlf)
        } else if project.worktree.has(&path) {
            return Err(fault(
                "this is no file that the wiki reads",
                "if git ignores it, commit it",
            ));
        } else {
            (format!("format = {FORMAT}\n"), false)
        };
        let mut file: DocumentMut =
            text.parse().map_err(|error: toml_edit::TomlError| fault(error.message(), HELP))?;
        let table = table_for(&mut file, replaced);
        self.fill(
            table.ok_or_else(|| fault("`decision` is not a list of [[decision]] tables", HELP))?,
        );

        let text = file.to_string().replace("\r\n", "\n");
        let text = if has_crlf { text.replace('\n', "\r\n") } else { text };
        // Through a symlink, the file that it leads to is the one to replace.
        let target = project.worktree.root.join(&path);
        replace_file(&fs::canonicalize(&target).unwrap_or(target), |file| {
            file.write_all(text.as_bytes()).map_err(|error| Diagnostic::unwritable(&path, &error))
        })
    }

    fn fill(&self, table: &mut dyn TableLike) {
        // A reason for another state would be published as the reason for this one.
        if self.why.is_none()
            && table.get("state").and_then(Item::as_str) != Some(self.state.name())
        {
            table.remove("why");
        }
        let section = self.section.map(ToString::to_string);
        let values = [
            ("item", Some(self.item.as_str())),
            ("title", Some(&self.title)),
            ("section", section.as_deref()),
            ("state", Some(self.state.name())),
            ("why", self.why),
        ];
        for (key, text) in values.into_iter().filter_map(|(key, text)| Some((key, text?))) {
            let (mut value, slot) = (Value::from(text), table.entry(key).or_insert(Item::None));
            if let Some(old) = slot.as_value() {
                value.decor_mut().clone_from(old.decor());
            }
            *slot = Item::Value(value);
        }
    }
}

fn table_for(file: &mut DocumentMut, replaced: Option<usize>) -> Option<&mut dyn TableLike> {
    if let Some(index) = replaced {
        return file.get_mut("decision")?.get_mut(index)?.as_table_like_mut();
    }
    // A comment at the file's end stays above the new table.
    let (mut table, last_lines) = (Table::new(), file.trailing().as_str()?.trim_end());
    let line_break = if last_lines.is_empty() { "" } else { "\n" };
    table.decor_mut().set_prefix(format!("{last_lines}{line_break}\n"));
    file.set_trailing("");
    let tables = file.entry("decision").or_insert(ArrayOfTables::new().into());
    let tables = tables.as_array_of_tables_mut()?;
    tables.push(table);
    Some(tables.get_mut(tables.len() - 1)?)
}
