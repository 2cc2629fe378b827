#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| livingwiki::properties::labels(text));
