//! Bytes to text: by BOM, else as UTF-8, else as GB18030.

use encoding_rs::{Encoding, GB18030, UTF_8};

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

pub fn decode(path: &SourcePath, bytes: &[u8], sink: &Sink) -> Result<String, Diagnostic> {
    let (text, damaged) = match simdutf8::basic::from_utf8(bytes) {
        Ok(text) => (text.to_owned(), false),
        Err(_) => decode_other(bytes),
    };
    let text = tidy(text);
    if let Some(offset) = memchr::memchr(0, text.as_bytes()) {
        let help = "save it as UTF-8 text, or list it under `exclude`";
        let error = Diagnostic::new(Code::Binary, "this is a binary file, not text", help);
        return Err(error.at(path, Position::of(&text, offset)));
    }
    if damaged {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        let help = "retype the character, and save the file as UTF-8";
        let warning =
            Diagnostic::new(Code::Encoding, "a byte that is not valid text is shown as �", help);
        sink.report(warning.at(path, Position::of(&text, offset)));
    }
    Ok(text)
}

/// Decodes what is not clean UTF-8, and says whether any byte was replaced.
fn decode_other(bytes: &[u8]) -> (String, bool) {
    if Encoding::for_bom(bytes).is_none()
        && !is_damaged_utf8(bytes)
        && let Some(text) = GB18030.decode_without_bom_handling_and_without_replacement(bytes)
    {
        return (text.into_owned(), false);
    }
    let (text, _, damaged) = UTF_8.decode(bytes);
    (text.into_owned(), damaged)
}

/// GB18030 read as UTF-8 has many bad bytes, and few runs of three that happen to be valid.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let (mut wide, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        wide += chunk.valid().chars().filter(|c| c.len_utf8() > 2).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    bad <= wide.max(1)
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
