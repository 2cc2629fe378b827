//! Runs the suites of `tests/browser/` in headless Chromium, and one in Firefox.

use std::process::Command;

use crate::support::{Run, shared};

fn suite(name: &str) {
    let mut node = Command::new("node");
    node.current_dir(env!("CARGO_MANIFEST_DIR")).args([
        "--test",
        "--test-reporter=spec",
        "--test-timeout=600000",
        &format!("tests/browser/{name}.test.mjs"),
    ]);
    Run::of(
        node.env("LIVINGWIKI", env!("CARGO_BIN_EXE_livingwiki")).env("LIVINGWIKI_SHARED", shared()),
    )
    .assert_ok();
}

macro_rules! suites {
    ($($name:ident),*) => {$(
        #[test]
        #[ignore = "needs Chromium, `npm ci` and the shared data"]
        fn $name() {
            suite(stringify!($name));
        }
    )*};
}

suites!(
    walk,
    mcp,
    search,
    search_questions,
    search_reach,
    search_redeploy,
    history,
    diff_parity,
    preview,
    reading,
    quality,
    topics,
    worklist,
    serve,
    take_away,
    browsing,
    place,
    catch_up,
    hosts,
    private_hosting,
    firefox
);
