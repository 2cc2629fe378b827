//! TeX to MathML, which browsers draw with no script, style sheet or font of ours.

use std::sync::LazyLock;

use html5gum::{Token, Tokenizer};
use katex::{KatexContext, OutputFormat, Settings, StrictMode, StrictSetting};

/// The parser recurses, so a formula's length bounds the stack that it takes.
const MAX_FORMULA_BYTES: usize = 4000;

/// A longer formula gets a box that scrolls, by keyboard too.
const SHORT_FORMULA_BYTES: usize = 30;

static CONTEXT: LazyLock<KatexContext> = LazyLock::new(KatexContext::default);

/// `source` has its dollars. The error says why the formula cannot be rendered.
pub fn to_mathml(source: &str) -> Result<String, String> {
    if source.len() > MAX_FORMULA_BYTES {
        return Err(format!("it is longer than {MAX_FORMULA_BYTES} bytes"));
    }
    let dollars = if source.starts_with("$$") { 2 } else { 1 };
    let tex = source.get(dollars..source.len().saturating_sub(dollars)).unwrap_or(source);
    let settings = Settings::builder()
        .display_mode(dollars == 2)
        .output(OutputFormat::Mathml)
        .strict(StrictSetting::Mode(StrictMode::Ignore))
        .build();
    let markup =
        katex::render_to_string(&CONTEXT, tex, &settings).map_err(|error| error.to_string())?;
    let mathml = with_sorted_attributes(&markup);
    let class = if dollars == 2 { "formula display" } else { "formula" };
    let may_scroll = dollars == 2 || tex.len() > SHORT_FORMULA_BYTES;
    Ok(if may_scroll {
        format!("<span class=\"{class}\" tabindex=\"0\">{mathml}</span>")
    } else {
        mathml
    })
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
