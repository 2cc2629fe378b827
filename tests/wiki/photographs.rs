//! What an image tells of its maker is not published, and its pixels and colours are.

use std::io::Cursor;

use image::{ImageDecoder, ImageEncoder, ImageFormat, ImageReader, Rgb, RgbImage};

use crate::support::Site;

const OWNER: &str = "Zhang's own phone";

/// EXIF, which is itself a TIFF: turned a quarter, with `owner` as its artist and in its GPS data.
fn exif(owner: &str) -> Vec<u8> {
    use exif::{Field, In, Tag, Value};
    let text = || Value::Ascii(vec![owner.into()]);
    let fields = [
        (Tag::Orientation, Value::Short(vec![6])),
        (Tag::Artist, text()),
        (Tag::GPSMapDatum, text()),
    ]
    .map(|(tag, value)| Field { tag, ifd_num: In::PRIMARY, value });
    let (mut writer, mut bytes) = (exif::experimental::Writer::new(), Cursor::new(Vec::new()));
    fields.iter().for_each(|field| writer.push_field(field));
    writer.write(&mut bytes, true).unwrap();
    bytes.into_inner()
}

fn colour_profile() -> Vec<u8> {
    [&[0; 16][..], b"RGB ", &[7; 108]].concat()
}

/// With EXIF, a colour profile, and more about `owner` after the image's end.
pub fn photograph(format: ImageFormat, height: u32, owner: &str) -> Vec<u8> {
    fn encode(mut encoder: impl ImageEncoder, height: u32, owner: &str) {
        let image = RgbImage::from_fn(40, height, |x, y| Rgb([x as u8, y as u8, (x * y) as u8]));
        encoder.set_exif_metadata(exif(owner)).unwrap();
        encoder.set_icc_profile(colour_profile()).unwrap();
        encoder.write_image(&image, 40, height, image::ExtendedColorType::Rgb8).unwrap();
    }
    let mut bytes = Vec::new();
    match format {
        ImageFormat::Jpeg => {
            encode(image::codecs::jpeg::JpegEncoder::new(&mut bytes), height, owner)
        }
        ImageFormat::Png => encode(image::codecs::png::PngEncoder::new(&mut bytes), height, owner),
        _ => encode(image::codecs::webp::WebPEncoder::new_lossless(&mut bytes), height, owner),
    }
    [bytes, owner.into()].concat()
}

fn has_owner(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).contains(OWNER)
}

fn decoder(bytes: &[u8]) -> impl ImageDecoder {
    ImageReader::new(Cursor::new(bytes)).with_guessed_format().unwrap().into_decoder().unwrap()
}

#[test]
fn a_photograph_loses_its_tags_and_keeps_its_pixels_colours_and_turn() {
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP] {
        let (name, original) =
            (format!("a.{}", format.extensions_str()[0]), photograph(format, 1600, OWNER));
        let site = Site::of_notes()
            .with("notes/a.md", format!("![]({name})"))
            .with(&format!("notes/{name}"), &original)
            .with(&format!("static/{name}"), &original);
        let output = site.built().output();
        assert!(!output.values().any(|bytes| has_owner(bytes)), "{name}");
        for published in [&output[&name], &output[&format!("media/notes/{name}")]] {
            let pixels = |bytes| image::load_from_memory(bytes).unwrap();
            assert!(pixels(published) == pixels(&original), "{name}");
            assert_eq!(
                decoder(published).orientation().unwrap(),
                image::metadata::Orientation::Rotate90
            );
        }
        for (path, bytes) in output.iter().filter(|(path, _)| path.starts_with("media/")) {
            assert_eq!(decoder(bytes).icc_profile().unwrap(), Some(colour_profile()), "{path}");
        }
    }
}

#[test]
fn a_tiff_a_gif_and_a_photograph_that_is_cut_short_lose_their_tags_too() {
    let xmp = format!("GIF89a<rdf:RDF><dc:creator>{OWNER}</dc:creator></rdf:RDF>");
    let mut site = Site::of_notes().with("static/a.tif", exif(OWNER)).with("static/a.gif", xmp);
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP] {
        let whole = photograph(format, 8, OWNER);
        for length in (0..whole.len()).step_by(23) {
            site = site.with(&format!("static/{length}.{format:?}"), &whole[..length]);
        }
    }
    let output = site.built().output();
    assert_eq!(output.iter().find(|(_, bytes)| has_owner(bytes)), None);
    let tiff = exif::Reader::new().read_raw(output["a.tif"].clone()).unwrap();
    assert!(tiff.get_field(exif::Tag::Orientation, exif::In::PRIMARY).is_some());
}

#[test]
fn a_remote_image_or_video_is_asked_for_with_no_referrer() {
    let note = "![](https://example.org/a.png) ![](https://example.org/a.mp4)";
    let site = Site::of_notes().with("notes/a.md", note).built();
    let page = site.page("notes/notes/a.html");
    assert_eq!(page.attributes(".prose img", "referrerpolicy"), ["no-referrer"]);
    assert!(
        site.read("public/notes/notes/a.html").contains(r#"name="referrer" content="no-referrer""#)
    );
}
