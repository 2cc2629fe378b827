//! Raster images: their true size, and smaller variants of them.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult};
use xxhash_rust::xxh3::xxh3_64;

use crate::base::{Code, Diagnostic};
use crate::source::SourcePath;

/// The text column, at one and at two pixels to the point.
const VARIANT_WIDTHS: [u32; 2] = [736, 1472];

const MAX_PIXELS: u64 = 100_000_000;
const JPEG_QUALITY: u8 = 82;

/// What pages need to know of an image, without its pixels.
pub struct Picture {
    /// As it is shown, after any EXIF rotation.
    pub width: u32,
    pub height: u32,
    /// Hash of the image's bytes. Variants are named by it, so one that exists is not made again.
    pub hash: u64,
    can_shrink: bool,
}

impl Picture {
    /// Reads only the header. `None` for a format that only browsers know, such as AVIF.
    pub fn measure(path: &SourcePath, bytes: &[u8]) -> Result<Option<Self>, Diagnostic> {
        if !path.has_extension(&["gif", "jpeg", "jpg", "png", "webp"]) {
            return Ok(None);
        }
        let (format, mut decoder) = open(bytes).map_err(|error| {
            Diagnostic::new(
                Code::Image,
                format!("this image cannot be read, and is published as it is: {error}"),
                "save it again",
            )
            .in_file(path)
        })?;
        let (width, height) = decoder.dimensions();
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            let message =
                format!("this image is {width} × {height}, and the limit is 100 megapixels");
            return Err(Diagnostic::new(Code::TooLarge, message, "scale it down").in_file(path));
        }
        let is_upright = matches!(
            decoder.orientation(),
            Ok(Orientation::NoTransforms
                | Orientation::Rotate180
                | Orientation::FlipHorizontal
                | Orientation::FlipVertical)
                | Err(_)
        );
        let (width, height) = if is_upright { (width, height) } else { (height, width) };
        // A variant would lose an animation, and our WebP encoder only makes files larger.
        let is_animated = || bytes.windows(4).take(4096).any(|chunk| chunk == b"acTL");
        let can_shrink =
            format == Some(ImageFormat::Jpeg) || format == Some(ImageFormat::Png) && !is_animated();
        Ok(Some(Self { width, height, hash: xxh3_64(bytes), can_shrink }))
    }

    pub fn variant_widths(&self) -> impl Iterator<Item = u32> {
        VARIANT_WIDTHS.into_iter().filter(|&width| self.can_shrink && width < self.width)
    }
}

fn open(bytes: &[u8]) -> ImageResult<(Option<ImageFormat>, impl ImageDecoder)> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.no_limits();
    Ok((reader.format(), reader.into_decoder()?))
}

/// An upright copy of the given width. A damaged image is left to the browser, as it is.
pub fn shrink_picture(original: Vec<u8>, width: u32) -> Vec<u8> {
    let shrunk = || -> ImageResult<Vec<u8>> {
        let (format, mut decoder) = open(&original)?;
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        let height =
            (u64::from(image.height()) * u64::from(width) / u64::from(image.width())).max(1);
        let (image, mut bytes) =
            (image.thumbnail_exact(width, height as u32), Cursor::new(Vec::new()));
        match format {
            Some(ImageFormat::Jpeg) => {
                image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))?
            }
            _ => image.write_to(&mut bytes, ImageFormat::Png)?,
        }
        Ok(bytes.into_inner())
    };
    shrunk().unwrap_or(original)
}
