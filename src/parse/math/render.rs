//! Runs KaTeX on one formula, within limits.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock};

use html5gum::{Token, Tokenizer};
use katex::define_environment::{EnvContext, EnvSpec};
use katex::parser::parse_node::ParseNode;
use katex::types::ParseErrorKind;
use katex::{KatexContext, OutputFormat, ParseError, Settings, StrictMode, StrictSetting};

use super::macros::{self, MAX_EXPANDED_BYTES};
use super::{LINE_END, numbering};

/// The parser recurses, so a formula's length bounds the stack that it takes.
const MAX_FORMULA_BYTES: usize = 4000;

/// A longer formula gets a box that scrolls, by keyboard too.
const SHORT_FORMULA_BYTES: usize = 30;

static CONTEXT: LazyLock<KatexContext> = LazyLock::new(|| {
    let mut context = macros::metered_context();
    for name in ["alignat", "alignat*", "alignedat"] {
        let bounded =
            EnvSpec { handler: align_few_columns, ..(*context.environments[name]).clone() };
        context.environments.insert(name.into(), Arc::new(bounded));
    }
    context
});

/// `source` has its dollars. The error says why the formula cannot be rendered.
pub fn to_mathml(source: &str) -> Result<String, String> {
    if source.len() > MAX_FORMULA_BYTES {
        return Err(format!("it is longer than {MAX_FORMULA_BYTES} bytes"));
    }
    // KaTeX's helpers for `\Braket` and `\Set` copy an argument for each `|`, outside any budget.
    if source.contains("\\bra@") {
        return Err("it calls a macro that is private to KaTeX".into());
    }
    let dollars = if source.starts_with("$$") { 2 } else { 1 };
    let tex = source.get(dollars..source.len().saturating_sub(dollars)).unwrap_or(source);
    let tex = &numbering::without_labels(&tex.replace(LINE_END, "\n"));
    let is_displayed = dollars == 2 || numbering::needs_display(tex);
    let settings = Settings::builder()
        .display_mode(is_displayed)
        .output(OutputFormat::Mathml)
        .strict(StrictSetting::Mode(StrictMode::Ignore))
        .macros(macros::overrides())
        .build();
    let render = AssertUnwindSafe(|| katex::render_to_string(&CONTEXT, tex, &settings));
    // A formula stays in the history for ever, so not even a bug in KaTeX may end a build.
    let markup = macros::within_budget(|| catch_unwind(render))
        .ok_or_else(|| format!("its macros expand to more than {MAX_EXPANDED_BYTES} bytes"))?
        .map_err(|_| "KaTeX failed on it")?
        .map_err(|error| error.to_string())?;
    let mathml = with_sorted_attributes(&markup);
    let class = if is_displayed { "formula display" } else { "formula" };
    let may_scroll = is_displayed || tex.len() > SHORT_FORMULA_BYTES;
    Ok(if may_scroll {
        format!("<span class=\"{class}\" tabindex=\"0\">{mathml}</span>")
    } else {
        mathml
    })
}

/// KaTeX would make every column that `\begin{alignat}{99999999999}` asks for.
fn align_few_columns(
    context: EnvContext,
    arguments: Vec<ParseNode>,
    optional: Vec<Option<ParseNode>>,
) -> Result<ParseNode, ParseError> {
    if matches!(arguments.first(), Some(ParseNode::OrdGroup(digits)) if digits.body.len() > 2) {
        return Err(ParseError::new(ParseErrorKind::InvalidNumberOfColumns));
    }
    (CONTEXT.environments["aligned"].handler)(context, arguments, optional)
}

/// KaTeX writes attributes in an order that varies from run to run.
fn with_sorted_attributes(markup: &str) -> String {
    let escaped = |bytes: &[u8]| {
        String::from_utf8_lossy(bytes)
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('"', "&quot;")
    };
    let written = Tokenizer::new(markup).flatten().map(|token| match token {
        Token::StartTag(tag) => {
            let attributes: String = tag
                .attributes
                .iter()
                .map(|(key, value)| format!(" {}=\"{}\"", escaped(key), escaped(value)))
                .collect();
            format!(
                "<{}{attributes}{}>",
                escaped(&tag.name),
                if tag.self_closing { "/" } else { "" }
            )
        }
        Token::EndTag(tag) => format!("</{}>", escaped(&tag.name)),
        Token::String(text) => escaped(&text),
        _ => String::new(),
    });
    written.collect()
}
