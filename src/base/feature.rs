//! The cargo features, which a build of livingwiki may have left out.

use super::{Code, Diagnostic};

/// A part of livingwiki that takes long to compile.
#[derive(Clone, Copy)]
pub enum Feature {
    Diagrams,
    Fetch,
    Highlighting,
    ImageVariants,
    Lunr,
    Math,
    Mcp,
    Search,
}

impl Feature {
    pub const ALL: [Self; 8] = [
        Self::Diagrams,
        Self::Fetch,
        Self::Highlighting,
        Self::ImageVariants,
        Self::Lunr,
        Self::Math,
        Self::Mcp,
        Self::Search,
    ];

    pub fn is_built(self) -> bool {
        match self {
            Self::Diagrams => cfg!(feature = "diagrams"),
            Self::Fetch => cfg!(feature = "fetch"),
            Self::Highlighting => cfg!(feature = "highlighting"),
            Self::ImageVariants => cfg!(feature = "image-variants"),
            Self::Lunr => cfg!(feature = "lunr"),
            Self::Math => cfg!(feature = "math"),
            Self::Mcp => cfg!(feature = "mcp"),
            Self::Search => cfg!(feature = "search"),
        }
    }

    /// What to say where it is needed and not built. That is an error if the user asked for it.
    pub fn missing(self) -> Diagnostic {
        let (code, name, effect) = match self {
            Self::Fetch => (Code::MissingFeature, "fetch", "it cannot ask arXiv"),
            Self::Lunr => (Code::MissingFeature, "lunr", "it cannot write `lunr_index`"),
            Self::Mcp => (Code::MissingFeature, "mcp", "it is no MCP server"),
            Self::Search => (Code::MissingFeature, "search", "only a browser can search"),
            Self::Diagrams => (Code::LeanBuild, "diagrams", "diagrams are shown as their source"),
            Self::Highlighting => (Code::LeanBuild, "highlighting", "code has no colours"),
            Self::ImageVariants => {
                (Code::LeanBuild, "image-variants", "wide images get no smaller variants")
            }
            Self::Math => (Code::LeanBuild, "math", "formulas are shown as their source"),
        };
        Diagnostic::new(
            code,
            format!("this livingwiki was built without the feature `{name}`, so {effect}"),
            format!("install it again with `--features {name}`, or with the default features"),
        )
    }
}
