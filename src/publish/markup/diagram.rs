//! Draws a `mermaid` block. The drawing is an SVG inside an `<img>`, where nothing can run or load.

use std::panic::{AssertUnwindSafe, catch_unwind};

use merman::svg::{
    DeterministicTextMeasurer, MeasurementProfileId, TextMeasurementPolicy, TextMeasurementProfile,
    TextMeasurementProfileIdentity, TextStyle,
};
use merman::{
    Engine, MermaidConfig, OperationControl, ParseOptions, RenderOutput, RenderRequest, Renderer,
    SvgEnvironment, SvgRequest,
};

use super::start_tag;
use crate::source::svg_data_url;

/// The `<img>`, or `None` for a source that does not parse.
pub fn image(source: &str) -> Option<String> {
    // A diagram stays in the history for ever, so not even a bug in the library may end a build.
    let svg = catch_unwind(AssertUnwindSafe(|| draw(source))).ok()??;
    let view_box = svg.split_once("viewBox=\"")?.1.split_once('"')?.0;
    let numbers: Vec<f64> = view_box.split(' ').filter_map(|number| number.parse().ok()).collect();
    let &[_, _, width, height] = numbers.as_slice() else { return None };
    let [width, height] = [width, height].map(|length| length.ceil().to_string());
    let (url, style) = (svg_data_url(svg.as_bytes()), format!("--width: {width}px"));
    let mut html = String::new();
    start_tag(
        &mut html,
        "img",
        [
            ("src", url.as_str()),
            ("alt", "Mermaid"),
            ("width", &width),
            ("height", &height),
            ("style", &style),
        ],
    );
    Some(html)
}

fn draw(source: &str) -> Option<String> {
    let config = MermaidConfig::from_value(serde_json::json!({
        "theme": "default",
        // The theme's first slices are so pale that they are all black once inverted for a dark page.
        "themeVariables": { "pie1": "#7aa6e8", "pie2": "#f0a860", "pie3": "#7cc48a" },
        "securityLevel": "strict",
        "fontFamily": "Arial, 'Liberation Sans', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif",
    }));
    let renderer = Renderer::new()
        .with_engine(Engine::new().with_site_config(config))
        .with_parse_options(ParseOptions::strict());
    let identity = TextMeasurementProfileIdentity::new(
        MeasurementProfileId::new("livingwiki.widest").ok()?,
        "1",
    )
    .ok()?;
    let measurer = DeterministicTextMeasurer::default().with_width_callback(width_of);
    let policy = TextMeasurementPolicy::uniform(TextMeasurementProfile::new(identity, measurer));
    let request = SvgRequest {
        environment: SvgEnvironment::deterministic().with_text_measurement_policy(policy),
        ..SvgRequest::default()
    };
    match renderer.render(RenderRequest::svg(source, OperationControl::new(), request)).ok()? {
        RenderOutput::Svg(Some(drawn)) => Some(drawn.into_parts().0),
        _ => None,
    }
}

/// No less than a text takes in the usual sans-serif fonts, since the reader's font is unknown.
fn width_of(text: &str, style: &TextStyle) -> f64 {
    let ems = |c: char| match c {
        'i' | 'j' | 'l' | ' ' | '.' | ',' | ':' | '\'' | '|' | 'I' => 0.32,
        'f' | 'r' | 't' | '-' | '(' | ')' | '[' | ']' | '/' => 0.41,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 0.97,
        'A'..='Z' | '+' | '=' | '<' | '>' | '&' | '#' | '~' => 0.76,
        '\0'..='\u{24f}' => 0.62,
        '\u{2600}'..='\u{27bf}' | '\u{1f000}'..='\u{1ffff}' => 1.3,
        _ => 1.02,
    };
    text.chars().map(ems).sum::<f64>() * style.font_size
}
