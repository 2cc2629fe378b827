#![no_main]

libfuzzer_sys::fuzz_target!(|texts: (&str, &str)| livingwiki::properties::diff(texts.0, texts.1));
