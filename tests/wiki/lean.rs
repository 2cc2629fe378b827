//! A build with `--no-default-features` says what it lacks, and publishes the rest.

#![cfg(not(any(
    feature = "fetch",
    feature = "highlighting",
    feature = "image-variants",
    feature = "lunr",
    feature = "math",
    feature = "mcp",
    feature = "search"
)))]

use image::ImageFormat;

use crate::rich_text::picture;
use crate::support::Site;

#[test]
fn formulas_code_and_images_are_published_plain_with_a_note_each() {
    let site = Site::of_notes()
        .with("notes/a.md", "甲\n\n$a^2$\n\n```rust\nfn f() {}\n```\n\n![](wide.jpg)")
        .with("notes/wide.jpg", picture(1000, 10, ImageFormat::Jpeg));
    let said = ["`math`", "notes/a.md:3", "`highlighting`", "notes/a.md:5", "`image-variants`"];
    site.run(&["build", "--strict"]).assert(0, &said);
    let page = site.page("notes/notes/a.html");
    assert_eq!(page.texts(".prose code"), ["$a^2$", "fn f() {}"]);
    assert_eq!(page.attributes(".prose img", "width"), ["1000"]);
    assert!(page.attributes(".prose img", "srcset").is_empty());
}

#[test]
fn a_site_that_needs_none_of_them_hears_of_none() {
    let site = Site::of_notes().with("notes/a.md", "```text\n甲\n```");
    assert!(!site.run(&["build"]).assert_ok().err.contains("feature"));
}

#[test]
fn what_is_asked_for_by_name_is_an_error() {
    Site::of_notes().run(&["fetch"]).assert(1, &["error[missing-feature]", "--features fetch"]);
    Site::of_notes().run(&["mcp"]).assert(1, &["--features mcp"]);
    Site::of_notes().run(&["search", "甲"]).assert(1, &["--features search"]);
    Site::of_notes().run(&["show", "甲"]).assert_ok();
    Site::configured("title = 'wiki'\n[search]\nlunr_index = true\n")
        .run(&["build"])
        .assert(1, &["error[missing-feature]", "--features lunr"]);
}
