//! Blanks a TIFF's tags about its maker. They lie among those that describe its pixels, and all
//! parts point at one another, so nothing can be taken out.

use std::ops::Range;

/// Document, caption, make, model, time, artist, computer, XMP, copyright, IPTC, Photoshop's data,
/// and Windows' title, comment, author, keywords and subject.
const PRIVATE_TAGS: [usize; 16] = [
    269, 270, 271, 272, 306, 315, 316, 700, 33432, 33723, 34377, 40091, 40092, 40093, 40094, 40095,
];

/// These point at the directories of EXIF and of GPS, of which all is private.
const DIRECTORY_TAGS: [usize; 2] = [34665, 34853];

const ENTRY_BYTES: usize = 12;

/// Pages may point at one another in a circle.
const MOST_PAGES: usize = 1000;

pub fn blank_tags(mut bytes: Vec<u8>) -> Vec<u8> {
    let tiff = Tiff(&bytes);
    let mut private = Vec::new();
    let next_page = |&page: &usize| tiff.number(tiff.entries(page)?.end, 4);
    let pages = std::iter::successors(tiff.number(4, 4), next_page).take_while(|&page| page > 0);
    for entries in pages.take(MOST_PAGES).filter_map(|page| tiff.entries(page)) {
        for entry in entries.step_by(ENTRY_BYTES) {
            let Some(tag) = tiff.number(entry, 2) else { break };
            if PRIVATE_TAGS.contains(&tag) {
                private.extend(tiff.value(entry));
            } else if DIRECTORY_TAGS.contains(&tag)
                && let Some(inner) = tiff.number(entry + 8, 4).and_then(|at| tiff.entries(at))
            {
                private.extend(inner.clone().step_by(ENTRY_BYTES).filter_map(|at| tiff.value(at)));
                private.push(inner.start - 2..inner.end);
            }
        }
    }
    for range in private {
        bytes.get_mut(range).unwrap_or_default().fill(0);
    }
    bytes
}

struct Tiff<'a>(&'a [u8]);

impl Tiff<'_> {
    fn number(&self, at: usize, width: usize) -> Option<usize> {
        let digits = self.0.get(at..at + width)?.iter();
        let push = |number: usize, byte: &u8| number << 8 | usize::from(*byte);
        Some(if self.0[0] == b'M' { digits.fold(0, push) } else { digits.rev().fold(0, push) })
    }

    /// The bytes that hold a directory's entries, after their count.
    fn entries(&self, directory: usize) -> Option<Range<usize>> {
        let end = directory + 2 + ENTRY_BYTES * self.number(directory, 2)?;
        (directory > 0 && end <= self.0.len()).then_some(directory + 2..end)
    }

    /// A value of up to four bytes stands in its entry, and a longer one where that points.
    fn value(&self, entry: usize) -> Option<Range<usize>> {
        const BYTES_BY_TYPE: [usize; 13] = [0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8];
        let length = BYTES_BY_TYPE.get(self.number(entry + 2, 2)?)? * self.number(entry + 4, 4)?;
        let start = if length <= 4 { entry + 8 } else { self.number(entry + 8, 4)? };
        Some(start..start + length)
    }
}
