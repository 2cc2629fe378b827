//! Every kind of problem, with its name and its severity. `docs/diagnostics.md` explains each.

/// How a problem affects a command: an error fails it, and a warning does under `--strict`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// Worth knowing, and no fault: `--strict` lets it pass.
    Note,
    Warning,
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// Declares [`Code`] from one table, so that no code can lack a name or a severity.
macro_rules! codes {
    ($($severity:ident { $($code:ident = $name:literal,)* })*) => {
        /// The kind of a problem. Two codes may share a name, and differ in severity.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code { $($($code,)*)* }

        impl Code {
            pub const ALL: &[Self] = &[$($(Self::$code,)*)*];

            /// What users see, and write in `[check] silence`.
            pub fn name(self) -> &'static str {
                match self { $($(Self::$code => $name,)*)* }
            }

            pub fn severity(self) -> Severity {
                match self { $($(Self::$code => Severity::$severity,)*)* }
            }
        }
    };
}

codes! {
    Error {
        Base = "base",
        Binary = "binary",
        Collision = "collision",
        Config = "config",
        Decisions = "decisions",
        Exists = "exists",
        Fetch = "fetch",
        Git = "git",
        Lfs = "lfs",
        Mcp = "mcp",
        Metadata = "metadata",
        MissingFeature = "missing-feature",
        MissingFile = "missing-file",
        NoSuchSection = "unknown-section",
        Output = "output",
        Period = "period",
        Search = "search",
        Serve = "serve",
        Submodule = "submodule",
        Theme = "theme",
        Threads = "threads",
        TooDeep = "too-deep",
        TooLarge = "too-large",
        Undecodable = "encoding",
        UnknownDoc = "unknown-doc",
        UnknownVersion = "unknown-version",
        Unreadable = "unreadable",
        Unwritable = "unwritable",
    }
    Warning {
        AmbiguousLink = "ambiguous-link",
        ArxivId = "arxiv-id",
        Baseline = "baseline",
        BrokenAnchor = "broken-anchor",
        BrokenLink = "broken-link",
        Comment = "comment",
        ConflictMarkers = "conflict-markers",
        Diagram = "diagram",
        DisputeRedefined = "dispute-redefined",
        EmptyDoc = "empty-doc",
        Encoding = "encoding",
        FalseClaim = "false-claim",
        FigureDiffers = "figure-differs",
        FileTooLarge = "file-size",
        Flattened = "too-deep",
        FrontMatter = "front-matter",
        FutureId = "future-id",
        PartialHistory = "history",
        Image = "image",
        Label = "label",
        LabelOrder = "label-order",
        ItemCount = "item-count",
        ItemGap = "item-gap",
        Math = "math",
        MissingImage = "missing-image",
        NoBaseline = "no-baseline",
        NoFiling = "no-filing",
        NoItems = "no-items",
        NoMatch = "no-match",
        NoSource = "no-source",
        OutsideRoot = "outside-root",
        PaperId = "paper-id",
        RemoteImage = "remote-image",
        Repeat = "repeat",
        ReservedName = "reserved-name",
        SectionTitle = "section-title",
        StaleReference = "stale-reference",
        Symlink = "symlink",
        TooManyBytes = "too-many-bytes",
        TooManyFiles = "too-many-files",
        UnknownItem = "unknown-item",
        UnknownPaper = "unknown-paper",
        UnknownSection = "unknown-section",
        UnreadVerdict = "unread-verdict",
        UnreadWord = "unread-word",
        UnsourcedFigure = "unsourced-figure",
        VersionBump = "version-bump",
    }
    Note {
        Absent = "absent",
        Audit = "audit",
        Cache = "cache",
        Drafts = "drafts",
        Ignored = "ignored",
        LargeFile = "file-size",
        LeanBuild = "lean-build",
        OtherEncoding = "encoding",
        MissingHistory = "history",
        UnusedExclude = "no-match",
        Unvetted = "unvetted",
        Withheld = "withheld",
    }
}

impl Code {
    pub fn is_of_audit(self) -> bool {
        use Code::{
            Baseline, FalseClaim, FigureDiffers, FutureId, ItemCount, Repeat, UnsourcedFigure,
        };
        matches!(
            self,
            Baseline | FalseClaim | FigureDiffers | FutureId | ItemCount | Repeat | UnsourcedFigure
        )
    }

    /// Whether `[check] silence` may name it. An error means that the site would be wrong.
    pub fn can_be_silenced(self) -> bool {
        self.severity() != Severity::Error
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_explains_every_code() {
        let manual = include_str!("../../../docs/diagnostics.md");
        for code in Code::ALL {
            assert!(manual.contains(&format!("`{}`", code.name())), "{code:?} is not explained");
        }
    }
}
