//! TeX to MathML, which browsers draw with no script, style sheet or font of ours.

#[cfg(feature = "math")]
mod macros;
#[cfg(feature = "math")]
mod numbering;
#[cfg(feature = "math")]
mod render;

#[cfg(feature = "math")]
pub use render::to_mathml;

/// Stands for a line end in a formula, whose passage can hold none, where a `%` comment needs it.
pub const LINE_END: char = '\u{2028}';

#[cfg(not(feature = "math"))]
pub fn to_mathml(_source: &str) -> Result<String, String> {
    Err("this build has no math".into())
}
