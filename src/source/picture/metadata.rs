//! Takes out of an image what tells of its maker: place, owner, camera, time and captions.
//!
//! Pixels and colour profiles are copied as they are, and of EXIF only the orientation is kept.
//! A damaged file is copied as far as its parts can be told apart.

use std::io::Cursor;

use exif::{In, Tag};
use memchr::memmem;

/// Goes by the file's content, since phones name a JPEG `.png` too. Any other file is unchanged.
pub fn without_metadata(bytes: Vec<u8>) -> Vec<u8> {
    let upright = || orientation(&bytes).filter(|turn| (2..=8).contains(turn)).map(exif_of);
    match &bytes[..] {
        [0xff, 0xd8, 0xff, ..] => jpeg(&bytes, upright()),
        [0x89, b'P', b'N', b'G', _, _, _, _, ..] => png(&bytes, upright()),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => webp(&bytes, upright()),
        [b'I', b'I', 42, 0, ..] | [b'M', b'M', 0, 42, ..] => {
            blank_xmp(super::tiff::blank_tags(bytes))
        }
        [
            _,
            _,
            _,
            _,
            b'f',
            b't',
            b'y',
            b'p',
            b'a' | b'h' | b'm',
            b'v' | b'e' | b'i',
            b'i' | b'f',
            ..,
        ] => blank_xmp(blank_exif(bytes)),
        [b'G', b'I', b'F', b'8', ..] => blank_xmp(bytes),
        _ => bytes,
    }
}

/// EXIF's number for how an image is turned and mirrored.
pub fn orientation(bytes: &[u8]) -> Option<u32> {
    read_exif(bytes)?.get_field(Tag::Orientation, In::PRIMARY)?.value.get_uint(0)
}

fn read_exif(bytes: &[u8]) -> Option<exif::Exif> {
    // Some writers of WebP keep JPEG's header, which the reader does not expect there.
    let header = bytes.starts_with(b"RIFF").then(|| memmem::find(bytes, b"Exif\0\0")).flatten();
    let bytes = header.map_or(bytes, |header| &bytes[header + 6..]);
    let read =
        exif::Reader::new().continue_on_error(true).read_from_container(&mut Cursor::new(bytes));
    read.or_else(|error| error.distill_partial_result(drop)).ok()
}

/// EXIF data with one tag.
fn exif_of(orientation: u32) -> Vec<u8> {
    let header = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    [&header[..], &[orientation as u8], &[0; 6]].concat()
}

/// Ends at the first image's end: phones append further images, each with its own EXIF, and video.
fn jpeg(bytes: &[u8], mut exif: Option<Vec<u8>>) -> Vec<u8> {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: u8 = 0xd9;
    // Within a scan, 0xff is followed by zero or by a restart marker.
    let next_marker = |from: usize| {
        let is_marker = |at: &usize| !matches!(bytes.get(at + 1), Some(0 | 0xd0..=0xd7 | 0xff));
        memchr::memchr_iter(0xff, &bytes[from..]).map(|at| from + at).find(is_marker)
    };
    let (mut kept, mut at) = (bytes[..2].to_vec(), 2);
    while let Some(start) = next_marker(at) {
        let &[_, kind, ref rest @ ..] = &bytes[start..] else { break };
        let (false, &[high, low, ref data @ ..]) = (kind == END_OF_IMAGE, rest) else {
            kept.extend([0xff, END_OF_IMAGE]);
            break;
        };
        at = bytes.len().min(start + 2 + usize::from(u16::from_be_bytes([high, low])));
        if kind == START_OF_SCAN {
            at = next_marker(at).unwrap_or(bytes.len());
        }
        if let Some(exif) = exif.take_if(|_| kind != 0xe0) {
            kept.extend([0xff, 0xe1, 0, exif.len() as u8 + 8]);
            kept.extend(b"Exif\0\0".iter().chain(&exif));
        }
        let is_for_colours = [&b"JFIF\0"[..], b"ICC_PROFILE\0", b"Adobe\0"]
            .iter()
            .any(|name| kind != 0xfe && data.starts_with(name));
        if is_for_colours || !matches!(kind, 0xe0..=0xef | 0xfe) {
            kept.extend(&bytes[start..at]);
        }
    }
    kept
}

fn png(bytes: &[u8], exif: Option<Vec<u8>>) -> Vec<u8> {
    const FOR_DRAWING: &str = "IHDR PLTE IDAT IEND tRNS cHRM gAMA iCCP sBIT sRGB cICP mDCV cLLI \
        bKGD pHYs acTL fcTL fdAT CgBI";
    let (signature, mut rest) = bytes.split_at(8);
    let mut kept = signature.to_vec();
    while let Some((length, [a, b, c, d, ..])) = rest.split_first_chunk() {
        let name = [*a, *b, *c, *d];
        let chunk;
        (chunk, rest) = rest.split_at(rest.len().min(12 + u32::from_be_bytes(*length) as usize));
        if FOR_DRAWING.split(' ').any(|known| known.as_bytes() == name) {
            kept.extend(chunk);
        } else if let (b"eXIf", Some(exif)) = (&name, &exif) {
            let (named, mut checksum) = ([&name[..], exif].concat(), flate2::Crc::new());
            checksum.update(&named);
            kept.extend(
                [&(exif.len() as u32).to_be_bytes(), &named[..], &checksum.sum().to_be_bytes()]
                    .concat(),
            );
        }
        if name == *b"IEND" {
            break;
        }
    }
    kept
}

fn webp(bytes: &[u8], exif: Option<Vec<u8>>) -> Vec<u8> {
    const HAS_EXIF: u8 = 8;
    const HAS_XMP: u8 = 4;
    let (header, mut rest) = bytes.split_at(12);
    let mut kept = header.to_vec();
    while let Some((name, &[a, b, c, d, ..])) = rest.split_first_chunk() {
        let length = (u32::from_le_bytes([a, b, c, d]) as usize).next_multiple_of(2);
        let (chunk, start);
        ((chunk, rest), start) = (rest.split_at(rest.len().min(8 + length)), kept.len());
        match (name, &exif) {
            (b"VP8X" | b"VP8 " | b"VP8L" | b"ALPH" | b"ANIM" | b"ANMF" | b"ICCP", _) => {
                kept.extend(chunk)
            }
            (b"EXIF", Some(exif)) => {
                kept.extend([name, &(exif.len() as u32).to_le_bytes(), &exif[..]].concat())
            }
            _ => {}
        }
        if let (b"VP8X", Some(flags)) = (name, kept.get_mut(start + 8)) {
            *flags &= !(HAS_XMP | if exif.is_some() { 0 } else { HAS_EXIF });
        }
    }
    let length = (kept.len() as u32 - 8).to_le_bytes();
    kept[4..8].copy_from_slice(&length);
    kept
}

/// For AVIF and HEIC, whose parts point at one another and so cannot move. They are turned by a
/// property of their own, and not by EXIF.
fn blank_exif(mut bytes: Vec<u8>) -> Vec<u8> {
    if let Some(exif) = read_exif(&bytes)
        && let Some(start) = memmem::find(&bytes, exif.buf())
    {
        let (empty, data) = (b"MM\0\x2a\0\0\0\x08", &mut bytes[start..][..exif.buf().len()]);
        data.fill(0);
        data.iter_mut().zip(empty).for_each(|(byte, header)| *byte = *header);
    }
    bytes
}

fn blank_xmp(mut bytes: Vec<u8>) -> Vec<u8> {
    for (opening, closing) in [("<x:xmpmeta", "</x:xmpmeta>"), ("<rdf:RDF", "</rdf:RDF>")] {
        while let Some(start) = memmem::find(&bytes, opening.as_bytes())
            && let Some(length) = memmem::find(&bytes[start..], closing.as_bytes())
        {
            bytes[start..][..length + closing.len()].fill(b' ');
        }
    }
    bytes
}
