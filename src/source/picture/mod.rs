//! Images: their true size, what of them is published, and which smaller variants of them are worth making.

mod metadata;
#[cfg(feature = "image-variants")]
mod shrink;
mod tiff;

use base64::prelude::{BASE64_STANDARD, Engine};
use imagesize::ImageType;
pub use metadata::without_metadata;
#[cfg(feature = "image-variants")]
pub use shrink::shrink_picture;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::{Code, Diagnostic, Feature};
use crate::source::SourcePath;

/// The text column, at one and at two pixels to the point.
const VARIANT_WIDTHS: [u32; 2] = [736, 1472];

const MAX_PIXELS: u64 = 100_000_000;

/// What pages need to know of an image, without its pixels.
pub struct Picture {
    /// As it is shown, after any EXIF rotation.
    pub width: u32,
    pub height: u32,
    /// Hash of the image's bytes. Variants are named by it, so one that exists is not made again.
    pub hash: u64,
    /// A variant that is not narrower than this would save a reader nothing.
    saves_below_width: u32,
}

impl Picture {
    /// Reads only the header. `None` for a format that only browsers know, such as AVIF.
    pub fn measure(path: &SourcePath, bytes: &[u8]) -> Result<Option<Self>, Diagnostic> {
        if !path.has_extension(&["gif", "jpeg", "jpg", "png", "webp"]) {
            return Ok(None);
        }
        let size = imagesize::blob_size(bytes).map_err(|error| {
            let message = format!("this image cannot be read, and may not show: {error}");
            Diagnostic::new(Code::Image, message, "save it again").in_file(path)
        })?;
        let (width, height) = (size.width as u32, size.height as u32);
        let pixels = u64::from(width) * u64::from(height);
        if pixels > MAX_PIXELS {
            let message =
                format!("this image is {width} × {height}, and the limit is 100 megapixels");
            return Err(Diagnostic::new(Code::TooLarge, message, "scale it down").in_file(path));
        }
        let (width, height) = if is_on_its_side(bytes) { (height, width) } else { (width, height) };
        let is_animated = || bytes.windows(4).take(4096).any(|chunk| chunk == b"acTL");
        let saves_below_width = match imagesize::image_type(bytes) {
            Ok(ImageType::Png) if is_animated() => 0,
            // A screenshot or a diagram has flat colours, and so few bytes. Scaling blurs them:
            // at three quarters of its width, it takes as many bytes as before.
            Ok(ImageType::Png) if (bytes.len() as u64) < pixels => width / 3 * 2,
            Ok(ImageType::Png | ImageType::Jpeg) => width,
            // A GIF would lose its animation, and there is no lossy encoder for WebP.
            _ => 0,
        };
        Ok(Some(Self { width, height, hash: xxh3_64(bytes), saves_below_width }))
    }

    pub fn is_worth_shrinking(&self) -> bool {
        VARIANT_WIDTHS[0] < self.saves_below_width
    }

    pub fn variant_widths(&self) -> impl Iterator<Item = u32> {
        let can_shrink = Feature::ImageVariants.is_built();
        VARIANT_WIDTHS
            .into_iter()
            .filter(move |&width| can_shrink && width < self.saves_below_width)
    }
}

/// EXIF orientations 5 to 8 turn an image by a quarter.
fn is_on_its_side(bytes: &[u8]) -> bool {
    matches!(metadata::orientation(bytes), Some(5..=8))
}

/// An SVG as a URL. As a file of the site it could run scripts when opened; in an `<img>` it cannot.
pub fn svg_data_url(bytes: &[u8]) -> String {
    format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(bytes))
}
