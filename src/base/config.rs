//! `site.toml`, checked. The entry point is [`Config::parse`].

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use std::ops::Range;

use encoding_rs::Encoding;
use serde::Deserialize;
use toml::Spanned;
use unicode_normalization::char::is_combining_mark;

use crate::base::diagnostic::{Code, Diagnostic, Position, nearest};
use crate::base::topic::{TopicConfig, WrittenTopics};
use crate::base::{SectionNumber, Vocabulary, Withholding, han_number};

pub const CONFIG_FILE: &str = "site.toml";

/// The default of `decisions`.
pub const DECISIONS_FILE: &str = "decisions.toml";

/// The site's own top-level folders, which no doc may be named after.
const RESERVED_NAMES: [&str; 9] = [
    "assets",
    "briefings",
    "media",
    "mentions",
    "notes",
    "pages",
    "papers",
    "pr-preview",
    "search",
];

/// A site's settings. `docs/configuration.md` explains each.
#[derive(Debug)]
pub struct Config {
    pub title: String,
    pub notice: Option<String>,
    pub language: Language,
    /// Ends in a slash.
    pub base_url: Option<String>,
    pub theme: Setting,
    /// The file that `fetch` writes.
    pub metadata: Setting,
    /// The file of the editor's decisions.
    pub decisions: Setting,
    /// The host's limit on files. Search writes fewer and larger ones to stay within it.
    pub max_files: Option<NonZeroUsize>,
    /// The folder that `build` writes.
    pub out: Setting,
    /// The encoding of a file that has no BOM and is not UTF-8.
    pub encoding: Option<&'static Encoding>,
    pub notes: Vec<Setting>,
    pub exclude: Vec<Setting>,
    pub docs: Vec<DocConfig>,
    pub topics: Vec<TopicConfig>,
    pub vocabulary: Vocabulary,
    pub search: SearchConfig,
    pub check: CheckConfig,
}

/// One `[[doc]]`.
#[derive(Debug)]
pub struct DocConfig {
    pub name: String,
    pub path: Option<Setting>,
    pub snapshots: Option<Setting>,
    pub briefings: Vec<Setting>,
    pub roles: SectionRoles,
    /// The sections that `roles` names, each with where it does so.
    pub named_sections: Vec<(SectionNumber, Position)>,
    pub withhold: Vec<Withholding>,
}

/// A path or glob with forward slashes, and where it was set, for errors that show only on disk.
#[derive(Debug)]
pub struct Setting {
    pub value: String,
    pub position: Position,
}

impl Setting {
    /// Whether `site.toml` gives it. A default is placed at the file's start, where no value stands.
    pub fn is_written(&self) -> bool {
        self.position != Position::line(1)
    }
}

/// The language of the theme's own words.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    Zh,
    En,
}

impl Language {
    pub fn code(self) -> &'static str {
        match self {
            Self::Zh => "zh",
            Self::En => "en",
        }
    }
}

/// What `[[doc]]` says of the sections that have a role.
#[derive(Clone, Debug, Default, Hash, PartialEq)]
pub struct SectionRoles {
    /// Its entries define disputes.
    pub disputes: RoleSetting,
    pub change_log: RoleSetting,
    /// It lists the ids of all papers.
    pub id_list: RoleSetting,
}

/// Which section has a role.
#[derive(Clone, Debug, Default, Hash, PartialEq)]
pub enum RoleSetting {
    /// The key is left out, so titles and text must tell.
    #[default]
    Unset,
    /// `""`.
    NoSection,
    Section(SectionNumber),
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SearchConfig {
    pub lunr_index: bool,
    /// Each term, with the others that it finds and is found by.
    pub synonyms: BTreeMap<String, Vec<String>>,
}

/// `[check]`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CheckConfig {
    silence: Vec<Text>,
}

impl CheckConfig {
    pub fn reports(&self, problem: &Diagnostic) -> bool {
        !self.silences(problem.code)
    }

    pub fn silences(&self, code: Code) -> bool {
        code.can_be_silenced() && self.silence.iter().any(|name| name.get_ref() == code.name())
    }
}

type Text = Spanned<String>;

/// The keys that belong above the first table.
const SITE_KEYS: [&str; 12] = [
    "title",
    "notice",
    "language",
    "base_url",
    "theme",
    "metadata",
    "out",
    "encoding",
    "decisions",
    "max_files",
    "notes",
    "exclude",
];

/// `site.toml` as it is written, before its values are checked.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    title: String,
    notice: Option<String>,
    #[serde(default)]
    language: Language,
    base_url: Option<Text>,
    theme: Option<Text>,
    metadata: Option<Text>,
    out: Option<Text>,
    encoding: Option<Text>,
    decisions: Option<Text>,
    max_files: Option<NonZeroUsize>,
    #[serde(default)]
    notes: Vec<Text>,
    #[serde(default)]
    exclude: Vec<Text>,
    #[serde(default)]
    doc: Vec<Spanned<WrittenDoc>>,
    #[serde(default)]
    topics: WrittenTopics,
    vocabulary: Option<Spanned<Vocabulary>>,
    #[serde(default)]
    search: SearchConfig,
    #[serde(default)]
    check: CheckConfig,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenDoc {
    name: Option<Text>,
    path: Option<Text>,
    snapshots: Option<Text>,
    #[serde(default)]
    briefings: Vec<Text>,
    disputes: Option<Text>,
    change_log: Option<Text>,
    id_list: Option<Text>,
    #[serde(default)]
    withhold: Vec<Text>,
}

impl Config {
    /// The place of the doc that `--doc` names, or else of the only one.
    pub fn choose_doc(&self, name: Option<&str>) -> Result<usize, Diagnostic> {
        let names: Vec<_> = self.docs.iter().map(|doc| doc.name.as_str()).collect();
        let (chosen, problem) = match name {
            Some(name) => (
                names.iter().position(|&known| known == name),
                format!("there is no doc named `{name}`"),
            ),
            None => {
                ((names.len() == 1).then_some(0), format!("this site has {} docs", names.len()))
            }
        };
        let help = if names.is_empty() {
            "add a [[doc]] to site.toml".into()
        } else {
            format!("pass --doc with one of: {}", names.join(", "))
        };
        chosen.ok_or_else(|| Diagnostic::new(Code::UnknownDoc, problem, help))
    }

    /// The files, folders and globs from which docs, briefings and notes are read.
    pub fn sources(&self) -> impl Iterator<Item = &Setting> {
        let of_docs = self
            .docs
            .iter()
            .flat_map(|doc| doc.path.iter().chain(&doc.snapshots).chain(&doc.briefings));
        of_docs.chain(&self.notes)
    }

    /// The default of `out`.
    pub const OUT: &str = "public";

    /// The `encoding` that a `site.toml` names, which it may itself be saved in.
    pub fn own_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
        let table: toml::Table = toml::from_str(&String::from_utf8_lossy(bytes)).ok()?;
        Encoding::for_label_no_replacement(table.get("encoding")?.as_str()?.as_bytes())
    }

    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let check = Checker { text };
        let written: Written = toml::from_str(text).map_err(|error| check.explain(&error))?;
        written.check.silence.iter().try_for_each(|code| check.code(code))?;
        let mut docs = Vec::new();
        for doc in written.doc {
            docs.push(check.doc(doc, &docs)?);
        }
        let path_or = |path: Option<Text>, default: &str| {
            check.path(&path.unwrap_or(Spanned::new(0..0, default.into())))
        };
        Ok(Self {
            title: written.title,
            notice: written.notice,
            language: written.language,
            base_url: written.base_url.map(|url| check.base_url(&url)).transpose()?,
            theme: path_or(written.theme, "default")?,
            metadata: path_or(written.metadata, "arxiv.json")?,
            decisions: path_or(written.decisions, DECISIONS_FILE)?,
            max_files: written.max_files,
            out: path_or(written.out, Self::OUT)?,
            encoding: written.encoding.map(|name| check.encoding(&name)).transpose()?,
            notes: check.paths(&written.notes)?,
            exclude: check.paths(&written.exclude)?,
            docs,
            topics: TopicConfig::check_all(written.topics)
                .map_err(|fault| check.error(fault.span, fault.message, fault.help))?,
            vocabulary: written
                .vocabulary
                .map(|v| check.vocabulary(v))
                .transpose()?
                .unwrap_or_default(),
            search: written.search,
            check: written.check,
        })
    }
}

/// A web address with one slash at its end. `None` for any other text.
pub fn folder_url(url: &str) -> Option<String> {
    let is_web = url.starts_with("https://") || url.starts_with("http://");
    is_web.then(|| format!("{}/", url.trim_end_matches('/')))
}

/// Why a name cannot be a doc's folder in the site.
pub fn fault_in_doc_name(name: &str) -> Option<&'static str> {
    let folded = name.to_lowercase();
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || is_combining_mark(c) || " -_.".contains(c))
        && !folded.ends_with(".html");
    if is_plain {
        RESERVED_NAMES
            .contains(&folded.as_str())
            .then_some("is that of one of the site's own folders")
    } else {
        Some("is not made of letters, digits, `-`, `_` and `.`")
    }
}

/// Checks values, and places each fault in the text of `site.toml`.
struct Checker<'a> {
    text: &'a str,
}

impl Checker<'_> {
    fn error(
        &self,
        span: Range<usize>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(Code::Config, message, help)
            .at(CONFIG_FILE, Position::of(self.text, span.start))
    }

    fn explain(&self, error: &toml::de::Error) -> Diagnostic {
        if let Some(conflict) = Diagnostic::of_conflict(Code::Config, CONFIG_FILE, self.text) {
            return conflict;
        }
        let (message, span) = (error.message().trim(), error.span().unwrap_or_default());
        if let Some(misplaced) = self.misplaced_key(span.start) {
            return misplaced;
        }
        let value = self.text.get(span.clone()).unwrap_or_default();
        // Serde names the culprit, then the choices: "unknown field `titel`, expected `title` or …".
        let mut quoted = message.split('`').skip(1).step_by(2);
        let suggestion = quoted.next().and_then(|word| nearest(word, quoted));
        let help = match suggestion {
            Some(word) if message.starts_with("unknown") => format!("did you mean `{word}`?"),
            _ if message.starts_with("invalid type: string")
                && !message.contains("expected a sequence")
                && !message.contains("expected struct") =>
            {
                format!("write it without quotes: {}", value.trim_matches(['"', '\'']))
            }
            _ if message.ends_with("expected a string")
                && value.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                format!("put it in quotes: \"{value}\"")
            }
            _ if message.ends_with("empty word") => "remove it".into(),
            _ if message.starts_with("missing field") => {
                "add `title = \"…\"` above the first [table]".into()
            }
            _ => "put text in \"straight quotes\", lists in [brackets], and `/` in paths; \
                  each doc starts with [[doc]]"
                .into(),
        };
        self.error(span, message.replace("unknown field", "unknown key"), help)
    }

    /// The fault of the line at `offset`, if it sets one of the site's own keys below a table's header.
    fn misplaced_key(&self, offset: usize) -> Option<Diagnostic> {
        let start = self.text.get(..offset)?.rfind('\n')? + 1;
        let key = self.text[start..].split('=').next()?.trim();
        let mut above = self.text[..start]
            .lines()
            .map(|line| line.split('#').next().unwrap_or_default().trim());
        let header = above.rfind(|line| line.starts_with('[') && line.ends_with(']'))?;
        let is_misplaced = SITE_KEYS.contains(&key) && (key, header) != ("title", "[vocabulary]");
        let message = format!(
            "`{key}` is a key of the site, but stands below {header}, and so is read as part of that"
        );
        is_misplaced.then(|| self.error(start..start, message, "move it above the first [table]"))
    }

    fn doc(
        &self,
        doc: Spanned<WrittenDoc>,
        earlier: &[DocConfig],
    ) -> Result<DocConfig, Diagnostic> {
        let span = doc.get_ref().name.as_ref().map_or(doc.span(), Spanned::span);
        let doc = doc.into_inner();
        let path = doc.path.map(|path| self.path(&path)).transpose()?;
        let stem =
            || Some(std::path::Path::new(&path.as_ref()?.value).file_stem()?.to_str()?.to_owned());
        let name = doc.name.map(Spanned::into_inner).or_else(stem).unwrap_or_default();
        let is_taken = earlier.iter().any(|doc| doc.name.to_lowercase() == name.to_lowercase());
        let fault = fault_in_doc_name(&name).or(is_taken.then_some("is used twice"));
        if let Some(fault) = fault {
            let help = "give this doc another `name`; it becomes the doc's folder in URLs";
            return Err(self.error(span, format!("the doc name `{name}` {fault}"), help));
        }
        let named = [&doc.disputes, &doc.change_log, &doc.id_list].into_iter().flatten();
        let placed = |number: &Text| {
            Some((self.section(number).ok()??, Position::of(self.text, number.span().start)))
        };
        let named_sections = named.filter_map(placed).collect();
        let role = |number: Option<Text>| match number {
            Some(number) => {
                Ok(self.section(&number)?.map_or(RoleSetting::NoSection, RoleSetting::Section))
            }
            None => Ok::<_, Diagnostic>(RoleSetting::Unset),
        };
        Ok(DocConfig {
            name,
            path,
            named_sections,
            snapshots: doc.snapshots.map(|path| self.path(&path)).transpose()?,
            briefings: self.paths(&doc.briefings)?,
            withhold: doc.withhold.iter().map(|v| self.withholding(v)).collect::<Result<_, _>>()?,
            roles: SectionRoles {
                disputes: role(doc.disputes)?,
                change_log: role(doc.change_log)?,
                id_list: role(doc.id_list)?,
            },
        })
    }

    /// `"3"`, `"§3"` or `"三"`. An empty text names no section.
    fn section(&self, number: &Text) -> Result<Option<SectionNumber>, Diagnostic> {
        let written = number.get_ref().trim();
        let bare = written.trim_start_matches(['§', ' ']);
        let in_chinese = || han_number(bare).map(|(top, rest)| (SectionNumber::top(top), rest));
        match SectionNumber::split(bare).or_else(in_chinese) {
            Some((number, "" | "." | "、")) => Ok(Some(number)),
            None if written.is_empty() => Ok(None),
            _ => Err(self.error(
                number.span(),
                format!("`{written}` is not the number of a section"),
                "write it as in \"3\", \"IX\" or \"1.(3)\", or \"\" for none",
            )),
        }
    }

    fn withholding(&self, written: &Text) -> Result<Withholding, Diagnostic> {
        let position = Position::of(self.text, written.span().start);
        Withholding::parse(written.get_ref(), position).ok_or_else(|| {
            let message = format!("`{}` names no versions", written.get_ref());
            self.error(written.span(), message, "write \"v3.44\", or \"v3.50..v3.52\" for a run")
        })
    }

    fn paths(&self, paths: &[Text]) -> Result<Vec<Setting>, Diagnostic> {
        paths.iter().map(|path| self.path(path)).collect()
    }

    fn path(&self, path: &Text) -> Result<Setting, Diagnostic> {
        let written = path.get_ref();
        if written.trim().is_empty() {
            let help = "remove it, or write \".\" for the folder that holds site.toml";
            return Err(self.error(path.span(), "this path is empty", help));
        }
        let parts: Vec<_> =
            written.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
        let is_absolute =
            written.starts_with(['/', '\\']) || parts.first().is_some_and(|p| p.ends_with(':'));
        if is_absolute || parts.contains(&"..") {
            let help = "name a path below the folder that holds site.toml, or move site.toml up";
            return Err(self.error(
                path.span(),
                format!("`{written}` is not a path inside the root"),
                help,
            ));
        }
        Ok(Setting { value: parts.join("/"), position: Position::of(self.text, path.span().start) })
    }

    fn code(&self, code: &Text) -> Result<(), Diagnostic> {
        let written = code.get_ref().as_str();
        let silenceable = Code::ALL.iter().filter(|code| code.can_be_silenced());
        match nearest(written, silenceable.map(|code| code.name()))
            .filter(|&known| known != written)
        {
            Some(known) => Err(self.error(
                code.span(),
                format!("`{written}` is not the code of a warning"),
                format!("did you mean `{known}`?"),
            )),
            None => Ok(()),
        }
    }

    fn encoding(&self, name: &Text) -> Result<&'static Encoding, Diagnostic> {
        Encoding::for_label_no_replacement(name.get_ref().as_bytes()).ok_or_else(|| {
            let message = format!("`{}` is not the name of an encoding", name.get_ref());
            self.error(
                name.span(),
                message,
                "use one such as gb18030, big5, shift_jis or windows-1252",
            )
        })
    }

    fn base_url(&self, url: &Text) -> Result<String, Diagnostic> {
        let written = url.get_ref();
        folder_url(written).ok_or_else(|| {
            let help = "write it in full, as in `https://example.org/wiki/`";
            self.error(url.span(), format!("`{written}` is not a web address"), help)
        })
    }

    fn vocabulary(&self, vocabulary: Spanned<Vocabulary>) -> Result<Vocabulary, Diagnostic> {
        let (span, words) = (vocabulary.span(), vocabulary.into_inner());
        let prefix = &words.dispute_prefix;
        if prefix.is_empty() || !prefix.chars().all(|c| c.is_alphabetic() || " -_".contains(c)) {
            let message = format!("`{prefix}` cannot be a `dispute_prefix`");
            return Err(self.error(span, message, "use letters, as in \"D\" or \"争议\""));
        }
        Ok(words)
    }
}
