//! Bytes to text: by BOM, else as UTF-8, else in the site's `encoding`. Nothing is guessed.

use encoding_rs::{Encoding, UTF_8};

use super::{LfsPointer, SourcePath};
use crate::base::{Code, Diagnostic, Position, Sink};

pub const MAX_TEXT_BYTES: u64 = 32 << 20;

/// A text file, with LF line ends.
#[derive(Clone, Debug)]
pub struct SourceFile {
    pub path: SourcePath,
    pub text: String,
}

pub fn check_size(path: &SourcePath, bytes: u64) -> Result<(), Diagnostic> {
    if bytes <= MAX_TEXT_BYTES {
        return Ok(());
    }
    let message = format!("this file has {bytes} bytes, and the limit for text is 32 MiB");
    Err(Diagnostic::new(Code::TooLarge, message, "split it, or list it under `exclude`")
        .in_file(path))
}

/// `configured` is the site's `encoding`, which is that of what has no BOM and is not UTF-8.
pub fn decode(
    path: &SourcePath,
    bytes: &[u8],
    configured: Option<&'static Encoding>,
    sink: &Sink,
) -> Result<String, Diagnostic> {
    LfsPointer::refuse(path, bytes)?;
    let encoding = configured.filter(|_| str::from_utf8(bytes).is_err()).unwrap_or(UTF_8);
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    let text = tidy(text.into_owned());
    // Without an early exit, this is vectorised.
    let has_control = text.bytes().fold(false, |found, byte| found | is_stray_control(byte.into()));
    let first = |wanted: fn(char) -> bool| Position::of(&text, text.find(wanted).unwrap_or(0));
    if has_control && is_binary(&text) {
        let help = "save it as UTF-8 text, or list it under `exclude`";
        let error = Diagnostic::new(Code::Binary, "this is a binary file, not text", help);
        return Err(error.at(path, first(|c| c == '\0')));
    }
    let name = encoding.name().to_uppercase();
    if is_malformed {
        let message = format!("this is not valid {name}");
        let help = "save the file as UTF-8, or name its encoding in site.toml, \
            as in `encoding = \"gb18030\"`";
        // The text may hold a � of its own before the bad byte.
        let valid = bytes.utf8_chunks().next().filter(|_| encoding == UTF_8);
        let position = valid.map_or_else(
            || first(|c| c == char::REPLACEMENT_CHARACTER),
            |chunk| Position::of(chunk.valid(), chunk.valid().len()),
        );
        return Err(Diagnostic::new(Code::Undecodable, message, help).at(path, position));
    }
    if encoding != UTF_8 {
        let message = format!("this file is not UTF-8, and was read as {name}");
        let help = "if its text looks wrong, correct `encoding` in site.toml, or save it as UTF-8";
        sink.report(Diagnostic::new(Code::OtherEncoding, message, help).in_file(path));
    }
    if !has_control {
        return Ok(text);
    }
    let warning = Diagnostic::new(Code::Encoding, "a control character is shown as �", "remove it");
    sink.report(warning.at(path, first(is_stray_control)));
    Ok(text.replace(is_stray_control, "\u{fffd}"))
}

/// A control character that is no tab or line end, as converters of PDFs leave them.
fn is_stray_control(c: char) -> bool {
    c.is_ascii_control() && !matches!(c, '\t' | '\n')
}

/// Text has a few control characters. Random bytes have one in nine, and a short header has more.
fn is_binary(text: &str) -> bool {
    let (controls, length) = (text.matches(is_stray_control).count(), text.chars().count());
    text.contains('\0') && controls * if controls < 16 { 5 } else { 12 } >= length
}

/// Removes the traces of an editor: CR line ends and no-break spaces.
fn tidy(mut text: String) -> String {
    for (trace, clean) in [("\r\n", "\n"), ("\r", "\n"), ("\u{a0}", " "), ("\u{202f}", " ")] {
        if memchr::memmem::find(text.as_bytes(), trace.as_bytes()).is_some() {
            text = text.replace(trace, clean);
        }
    }
    if !text.ends_with('\n') {
        text.push('\n');
    }
    text
}
