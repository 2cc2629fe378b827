//! The theme's own words, in the site's language. Pages and commands both speak through them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::LazyLock;

use serde::Serialize;

use crate::base::{Code, Config, Diagnostic, Position, Sink};
use crate::model::Message;
use crate::source::{Project, ThemeFiles};

/// By key.
#[derive(Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Words(BTreeMap<String, String>);

impl Words {
    /// A theme's own file need only hold the words that it changes.
    pub fn new(files: &ThemeFiles, config: &Config) -> Result<Self, Diagnostic> {
        Self::of_language(files, config.language.code())
    }

    pub fn of_project(project: &Project) -> Result<Self, Diagnostic> {
        Self::new(&ThemeFiles::read(project, &Sink::ignored())?, &project.config)
    }

    /// For diagnostics and a pull request's summary, which are English on every site.
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Words> = LazyLock::new(|| {
            Words::of_language(&ThemeFiles::default(), "en").expect("the built-in words parse")
        });
        &ENGLISH
    }

    fn of_language(files: &ThemeFiles, language: &str) -> Result<Self, Diagnostic> {
        let (name, mut words) = (format!("words/{language}.toml"), BTreeMap::new());
        for bytes in [ThemeFiles::built_in(&name), files.get(&name)].into_iter().flatten() {
            let text = String::from_utf8_lossy(bytes);
            words.append(&mut toml::from_str(&text).map_err(|error| {
                let position = Position::of(&text, error.span().unwrap_or_default().start);
                Diagnostic::new(Code::Theme, error.message(), "write each word as `key = \"text\"`")
                    .at(format!("{}{name}", files.folder), position)
            })?);
        }
        Ok(Self(words))
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn word(&self, key: &str) -> &str {
        // The built-in words lie beneath any theme's, so a key that is missing is our own mistake.
        debug_assert!(self.has(key), "the theme has no word `{key}`");
        self.0.get(key).map_or("", String::as_str)
    }

    /// A word with each `{name}` filled in. A value is never searched for names in its turn.
    pub fn say(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let mut pieces = self.word(key).split('{');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let value = |(name, rest)| Some((values.iter().find(|(own, _)| *own == name)?.1, rest));
            text += &match piece.split_once('}').and_then(value) {
                Some((value, rest)) => format!("{value}{rest}"),
                None => format!("{{{piece}"),
            };
        }
        text
    }

    pub fn tell(&self, message: &Message) -> String {
        let values = message.values.iter().map(|(name, value)| (*name, value as &dyn Display));
        self.say(message.word, &values.collect::<Vec<_>>())
    }

    /// `2 items`. The word for one has `_one` after its key.
    pub fn count(&self, key: &str, count: usize) -> String {
        self.say(&format!("{key}{}", if count == 1 { "_one" } else { "" }), &[("count", &count)])
    }
}

impl Extend<(String, String)> for Words {
    fn extend<T: IntoIterator<Item = (String, String)>>(&mut self, words: T) {
        self.0.extend(words);
    }
}
