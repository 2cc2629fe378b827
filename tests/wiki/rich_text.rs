//! Math, code, alerts and images.

use std::io::Cursor;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ImageFormat, RgbImage};

use crate::support::{Page, Site};

fn note(text: &str) -> Page {
    Site::of_notes().with("notes/a.md", text).built().page("notes/notes/a.html")
}

/// Dark on the left, light on the right.
pub fn picture(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::from_fn(width, height, |x, _| [if x < width / 2 { 0 } else { 255 }; 3].into())
        .write_to(&mut bytes, format)
        .unwrap();
    bytes.into_inner()
}

#[test]
fn formulas_become_mathml_at_build_time() {
    let page = note(
        "复杂度$O(n^2)$很高，$a_1 * b_1 * c$\n\n$$\n\\frac{1}{\\sqrt{d}}\n$$\n\n```math\nx<y\n```\n\n`$z$`",
    );
    assert_eq!(
        page.texts("math annotation"),
        ["O(n^2)", "a_1 * b_1 * c", "\\frac{1}{\\sqrt{d}}", "x<y"]
    );
    assert_eq!(page.attributes("math", "display"), ["block", "block"]);
    assert_eq!(page.texts("math mfrac").len(), 1);
}

#[test]
fn a_formula_that_cannot_be_rendered_shows_its_source_with_a_warning() {
    let deep = format!("${}x{}$", "{".repeat(1900), "}".repeat(1900));
    let site = Site::of_notes().with(
        "notes/a.md",
        format!("好\n\n见 $\\nosuch{{x}}$ 处\n\n$\\href{{javascript:alert(1)}}{{x}}$ {deep}"),
    );
    site.run(&["build"]).assert(0, &["warning[math]", "notes/a.md:3:3"]);
    let page = site.page("notes/notes/a.html");
    assert_eq!(page.texts(".math")[0], "$\\nosuch{x}$");
    assert!(!page.attribute_names(".prose *").contains("href"));
}

#[test]
fn code_is_highlighted_and_mermaid_stays_code() {
    let page = note(
        "```python\ndef f():  # 注释\n    return \"<b>\"\n```\n\n```cuda\nint x = 1;\n```\n\n```mermaid\ngraph TD; A-->B\n```",
    );
    assert_eq!(
        page.texts("pre"),
        ["def f():  # 注释\n    return \"<b>\"", "int x = 1;", "graph TD; A-->B"]
    );
    assert_eq!(
        [page.texts(".code-comment"), page.texts(".code-string")],
        [["# 注释"], ["\"<b>\""]]
    );
    assert!(page.texts(".language-cuda .code-keyword").contains(&"int"));
    assert!(page.texts(".language-mermaid span").is_empty());
}

#[test]
fn alerts_and_callouts_have_a_kind_a_title_and_may_fold() {
    let page =
        note("> [!WARNING]\n> 当心\n\n> [!tip]- 我的**标题**\n> 折起来\n\n> [!faq]+\n> 展开");
    assert_eq!(page.attributes(".alert", "data-kind"), ["warning", "tip", "faq"]);
    assert_eq!(page.texts(".alert p"), ["warning", "当心", "折起来", "展开"]);
    assert_eq!(page.texts("details summary"), ["我的标题", "faq"]);
    assert_eq!(page.attributes("details", "open").len(), 1);
}

#[test]
fn a_rotated_photo_has_its_true_size_and_upright_variants() {
    // An EXIF segment whose one entry is orientation 6: turn a quarter clockwise.
    let exif = b"\xff\xe1\x00\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut photo = picture(1000, 800, ImageFormat::Jpeg);
    photo.splice(2..2, *exif);
    let site = Site::of_notes()
        .with("notes/a.md", "![照片](photo.jpg)")
        .with("notes/photo.jpg", &photo)
        .built();
    let page = site.page("notes/notes/a.html");
    assert_eq!(
        ["width", "height", "loading"].map(|name| page.attributes(".prose img", name)[0]),
        ["800", "1000", "lazy"]
    );

    let variant = page.attributes(".prose img", "srcset")[0].split(' ').next().unwrap();
    let variant = site.root.join("public").join(page.resolve(variant).unwrap());
    let small = image::open(&variant).unwrap().into_luma8();
    assert_eq!(small.dimensions(), (736, 920));
    assert!(small[(700, 10)].0[0] < 30 && small[(10, 900)].0[0] > 220, "the dark side is on top");

    let sound = std::fs::read(&variant).unwrap();
    std::fs::write(&variant, vec![0; sound.len()]).unwrap();
    site.run(&["build"]).assert_ok();
    assert!(std::fs::read(&variant).unwrap() == sound, "a damaged variant is made again");

    // One that has the hash in the manifest is not. If it were, this would be replaced.
    let hash = |bytes: &[u8]| format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes));
    let manifest = "public/.livingwiki-manifest.json";
    site.write(manifest, site.read(manifest).replace(&hash(&sound), &hash(b"kept")));
    std::fs::write(&variant, "kept").unwrap();
    site.run(&["build"]).assert_ok();
    assert_eq!(std::fs::read(&variant).unwrap(), b"kept");
    site.with("notes/photo.jpg", picture(900, 10, ImageFormat::Jpeg)).run(&["build"]).assert_ok();
    assert!(!variant.exists());
}

#[test]
fn embeds_find_an_image_by_name_and_take_a_width() {
    let site = Site::of_notes()
        .with("notes/a.md", "![[图 1.png]] ![[图 1.png|20]] ![[b]] ![[gone.png]]")
        .with("notes/b.md", "");
    let page = site
        .with("attachments/图 1.png", picture(40, 30, ImageFormat::Png))
        .built()
        .page("notes/notes/a.html");
    assert_eq!(
        [page.attributes(".prose img", "width"), page.attributes(".prose img", "height")],
        [vec!["40", "20"], vec!["30"]]
    );
    assert_eq!(page.text(".prose"), "b ![[gone.png]]");
}

#[test]
fn a_huge_image_is_an_error_and_a_damaged_one_a_warning() {
    let mut huge = picture(8, 8, ImageFormat::Gif);
    huge[6..10].copy_from_slice(&[0x20, 0x4e, 0x20, 0x4e]);
    let site = Site::of_notes().with("notes/a.md", "![](a.gif)");
    site.with("notes/a.gif", huge).run(&["build"]).assert(1, &["notes/a.gif", "100 megapixels"]);
    Site::of_notes()
        .with("notes/a.md", "![](a.png)")
        .with("notes/a.png", "no image")
        .run(&["build"])
        .assert(0, &["warning[image]", "notes/a.png"]);
}

#[test]
fn no_variant_is_larger_than_its_original() {
    // Stripes of one pixel compress to nothing, until scaling makes greys of them.
    let mut stripes = Cursor::new(Vec::new());
    let stripe = |x: u32, _| [(x.wrapping_mul(2_654_435_761) >> 13) as u8 & 0x80; 3].into();
    RgbImage::from_fn(1200, 800, stripe)
        .write_with_encoder(PngEncoder::new_with_quality(
            &mut stripes,
            CompressionType::Best,
            FilterType::Up,
        ))
        .unwrap();
    let site = Site::of_notes()
        .with("notes/a.md", "![](stripes.png) ![](narrow.png)")
        .with("notes/stripes.png", stripes.get_ref())
        .with("notes/narrow.png", picture(1000, 800, ImageFormat::Png))
        .built();
    let variants = site.output().into_iter().filter(|(path, _)| path.ends_with("-736.png"));
    let sizes: Vec<_> = variants.map(|(_, bytes)| bytes.len()).collect();
    assert_eq!(sizes, [stripes.get_ref().len()], "the narrow screenshot gets none");
}
