//! Makes one smaller variant of a JPEG or a PNG.

use std::error::Error;
use std::io::Cursor;

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageFormat, ImageReader, RgbaImage};

const JPEG_QUALITY: u8 = 82;

/// An upright copy of the given width. The original stands in for one that would be no smaller,
/// and a damaged image is left to the browser.
pub fn shrink_picture(original: Vec<u8>, width: u32) -> Vec<u8> {
    let smaller = shrunk(&original, width).ok().filter(|variant| variant.len() < original.len());
    smaller.unwrap_or(original)
}

fn shrunk(original: &[u8], width: u32) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut reader = ImageReader::new(Cursor::new(original)).with_guessed_format()?;
    reader.no_limits();
    let is_jpeg = reader.format() == Some(ImageFormat::Jpeg);
    let mut decoder = reader.into_decoder()?;
    let (orientation, has_alpha) = (decoder.orientation()?, decoder.color_type().has_alpha());
    // A profile for grey or for print does not fit the RGB that a variant is written in.
    let profile = decoder.icc_profile()?.filter(|profile| profile.get(16..20) == Some(b"RGB "));
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);

    let small = DynamicImage::from(resized(&image.into_rgba8(), width, has_alpha)?);
    let small = if has_alpha { small } else { small.into_rgb8().into() };
    let mut bytes = Vec::new();
    if is_jpeg {
        encode(&small, profile, JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))?;
    } else {
        encode(&small, profile, PngEncoder::new(&mut bytes))?;
    }
    Ok(bytes)
}

fn encode(
    image: &DynamicImage,
    colour_profile: Option<Vec<u8>>,
    mut encoder: impl ImageEncoder,
) -> Result<(), Box<dyn Error>> {
    colour_profile.map(|profile| encoder.set_icc_profile(profile)).transpose()?;
    Ok(encoder.write_image(
        image.as_bytes(),
        image.width(),
        image.height(),
        image.color().into(),
    )?)
}

fn resized(image: &RgbaImage, width: u32, has_alpha: bool) -> Result<RgbaImage, Box<dyn Error>> {
    let height = (u64::from(image.height()) * u64::from(width) / u64::from(image.width())).max(1);
    let source = ImageRef::new(image.width(), image.height(), image, PixelType::U8x4)?;
    let mut small = Image::new(width, height as u32, PixelType::U8x4);
    // A box filter adds no halo to text, so a screenshot compresses best with it.
    let options = ResizeOptions::new()
        .resize_alg(ResizeAlg::Convolution(FilterType::Box))
        .use_alpha(has_alpha);
    Resizer::new().resize(&source, &mut small, &options)?;
    Ok(RgbaImage::from_raw(width, height as u32, small.into_vec()).ok_or("too few pixels")?)
}
