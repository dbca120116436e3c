//! The names in a zip that Windows has written in the code page of its language.

use std::borrow::Cow;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, IBM866, SHIFT_JIS};

use super::names::is_wanted;

/// The code pages besides the Western one, which the format itself assumes.
static CODE_PAGES: [&Encoding; 5] = [GBK, BIG5, SHIFT_JIS, EUC_KR, IBM866];

/// The code page of those `names` that are not UTF-8, unless it is the Western one. A few letters
/// are too little to guess from, so a code page that gives one of the `wanted` names comes first.
pub(super) fn code_page(names: &[&[u8]], wanted: &[&Path]) -> Option<&'static Encoding> {
    let legacy: Vec<&[u8]> =
        names.iter().copied().filter(|name| str::from_utf8(name).is_err()).collect();
    if legacy.is_empty() {
        return None;
    }
    let gives_wanted = |code_page: &&'static Encoding| {
        legacy.iter().any(|name| {
            let name = decode(name, code_page);
            name.split(['/', '\\']).any(|part| !part.is_ascii() && is_wanted(part, wanted))
        })
    };
    CODE_PAGES.into_iter().find(gives_wanted).or_else(|| guess(&legacy))
}

pub(super) fn decode<'a>(name: &'a [u8], code_page: &'static Encoding) -> Cow<'a, str> {
    let (text, _had_errors) = code_page.decode_without_bom_handling(name);
    text
}

fn guess(names: &[&[u8]]) -> Option<&'static Encoding> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for name in names {
        detector.feed(name, false);
        detector.feed(b"\n", false);
    }
    let guess = detector.guess(None, Utf8Detection::Deny);
    if CODE_PAGES.contains(&guess) { Some(guess) } else { None }
}
