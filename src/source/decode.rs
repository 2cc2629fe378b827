//! Bytes to text: by BOM, else as UTF-8, else in the site's `encoding`.

use encoding_rs::{Encoding, UTF_8};

use super::SourcePath;
use crate::base::{Code, Diagnostic, Position, Sink};

const MAX_TEXT_BYTES: u64 = 32 << 20;

/// A text file, with LF line ends.
#[derive(Debug)]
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

/// `fallback` is the encoding of what has no BOM and is not UTF-8.
pub fn decode(
    path: &SourcePath,
    bytes: &[u8],
    fallback: &'static Encoding,
    sink: &Sink,
) -> Result<String, Diagnostic> {
    let (text, encoding, is_damaged) = match simdutf8::basic::from_utf8(bytes) {
        Ok(text) => (text.to_owned(), UTF_8, false),
        Err(_) => decode_other(bytes, fallback),
    };
    let mut text = tidy(text);
    // Without an early exit, this is vectorised.
    let has_stray = text.bytes().fold(false, |found, byte| found | is_stray(byte.into()));
    if has_stray && is_binary(&text) {
        let help = "save it as UTF-8 text, or list it under `exclude`";
        let error = Diagnostic::new(Code::Binary, "this is a binary file, not text", help);
        return Err(error.at(path, Position::of(&text, text.find('\0').unwrap_or_default())));
    }
    if has_stray {
        text = text.replace(is_stray, "\u{fffd}");
    }
    if encoding != UTF_8 {
        let message =
            format!("this file is not UTF-8, and was read as {}", encoding.name().to_uppercase());
        let help = "if its text looks wrong, set `encoding` in site.toml, or save it as UTF-8";
        sink.report(Diagnostic::new(Code::OtherEncoding, message, help).in_file(path));
    }
    if is_damaged || has_stray {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        let help = "retype the character, and save the file as UTF-8";
        let warning =
            Diagnostic::new(Code::Encoding, "a byte that is not valid text is shown as �", help);
        sink.report(warning.at(path, Position::of(&text, offset)));
    }
    Ok(text)
}

/// A control character that is no tab or line end, as converters of PDFs leave them.
fn is_stray(c: char) -> bool {
    c.is_ascii_control() && !matches!(c, '\t' | '\n')
}

/// Text has a few stray characters. In a binary file, which has NULs, a fifth or more is junk.
fn is_binary(text: &str) -> bool {
    let junk = text.chars().filter(|&c| is_stray(c) || c == char::REPLACEMENT_CHARACTER).count();
    text.contains('\0') && junk * 5 >= text.chars().count()
}

/// Decodes what is not clean UTF-8. Says in which encoding, and whether any byte was replaced.
fn decode_other(bytes: &[u8], fallback: &'static Encoding) -> (String, &'static Encoding, bool) {
    /// A file in the fallback encoding has at least this many wide characters for each bad byte.
    const WIDE_PER_BAD_BYTE: usize = 20;
    if Encoding::for_bom(bytes).is_none() && !is_damaged_utf8(bytes) {
        let (text, is_damaged) = fallback.decode_without_bom_handling(bytes);
        let wide = text.chars().filter(|c| !c.is_ascii()).count();
        if text.matches(char::REPLACEMENT_CHARACTER).count() * WIDE_PER_BAD_BYTE <= wide {
            return (text.into_owned(), fallback, is_damaged);
        }
    }
    let (text, encoding, is_damaged) = UTF_8.decode(bytes);
    (text.into_owned(), encoding, is_damaged)
}

/// Another encoding read as UTF-8 has many bad bytes, and few runs of three that happen to be valid.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let (mut wide, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        wide += chunk.valid().chars().filter(|c| c.len_utf8() > 2).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    let has_any_utf8 = bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
    has_any_utf8 && bad <= wide.max(1)
}

/// Removes the traces of an editor: a BOM, CR line ends and no-break spaces.
fn tidy(mut text: String) -> String {
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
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
