//! Takes out the versions that `withhold` names. Only their labels and dates stay.

use super::Version;
use crate::base::{CONFIG_FILE, Code, Date, Diagnostic, VersionLabel, Vocabulary, Withholding};

/// A version whose text is not published.
pub struct WithheldVersion {
    pub label: VersionLabel,
    /// With its edition, even where `label` is the bare number.
    pub full_name: Option<VersionLabel>,
    pub date: Option<Date>,
}

/// Whether an entry names a version, by its own name or by the label that its text states. A bare
/// number names all its editions.
pub fn names(entry: &Withholding, version: &Version, words: &Vocabulary) -> bool {
    let [first, last] = entry.ends(words);
    let is_within = |label: &VersionLabel| {
        let is_end = |end: &VersionLabel| label == end || label.bare() == *end;
        is_end(&first) || is_end(&last) || first.is_before(label) && label.is_before(&last)
    };
    // The evening's text is published as the bare number, which must not match `v3.45 morning..`.
    version.full_name().map_or_else(
        || is_within(&version.label) || version.stated_label.as_ref().is_some_and(is_within),
        is_within,
    )
}

/// `is_whole` says whether the doc has no other versions than these. Then an entry that names none
/// is an error, since a slip in it would publish the version that it was meant for.
pub fn take_out(
    versions: &mut Vec<Version>,
    entries: &[Withholding],
    is_whole: bool,
    words: &Vocabulary,
) -> Result<Vec<WithheldVersion>, Diagnostic> {
    let mut is_withheld = vec![false; versions.len()];
    for entry in entries {
        let error = |problem: &str, help: &str| {
            let message = format!("`{}` {problem}", entry.written);
            Err(Diagnostic::new(Code::Config, message, help).at(CONFIG_FILE, entry.position))
        };
        let named: Vec<_> =
            (0..versions.len()).filter(|&at| names(entry, &versions[at], words)).collect();
        if named.is_empty() && is_whole {
            return error(
                "names no version of the doc",
                "write a label as the doc's history lists it",
            );
        }
        if named.last() == Some(&(versions.len() - 1)) {
            let help = "publish a later version first, or mark the doc `draft: true`";
            return error("names today's text, which is the wiki itself", help);
        }
        named.iter().for_each(|&at| is_withheld[at] = true);
        // A run also takes the versions between its ends that have no label, or a mistyped one.
        let [first, last] = entry.ends(words);
        let in_order: Vec<_> = named.iter().filter(|&&at| !versions[at].is_slip).collect();
        if let (true, [start, .., end]) = (first != last, &in_order[..]) {
            is_withheld[**start..**end].fill(true);
        }
    }
    let (mut withheld, mut follows_gap) = (Vec::new(), false);
    for (mut version, is_withheld) in std::mem::take(versions).into_iter().zip(is_withheld) {
        if is_withheld {
            let full_name = version.full_name().cloned();
            withheld.push(WithheldVersion { label: version.label, full_name, date: version.date });
        } else {
            version.follows_gap |= follows_gap;
            versions.push(version);
        }
        follows_gap = is_withheld;
    }
    Ok(withheld)
}
