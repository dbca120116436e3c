#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    replay::cli::fuzzing::tuning(bytes);
});
