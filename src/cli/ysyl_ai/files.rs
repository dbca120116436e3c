//! Finding and reading the protocol's small JSON files.

use std::path::Path;

use jsonc_parser::{ParseOptions, parse_to_serde_value};
use serde_json::Value;

use crate::support::limits::YSYL_MESSAGE_BYTES;
use crate::support::text::{InputError, Source};

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Refuses anything that would be slow to read, or would block as a named pipe does.
pub(super) fn read(path: &Path) -> Result<Source, InputError> {
    let cause = match path.metadata() {
        Ok(file) if !file.is_file() => "this is not a regular file".into(),
        Ok(file) if file.len() > YSYL_MESSAGE_BYTES => {
            format!("the file is longer than the limit of {} MiB", YSYL_MESSAGE_BYTES >> 20)
        }
        _ => return Source::read(path),
    };
    Err(InputError::new(cause).in_file(path.display().to_string()))
}

/// Reads an object. The original's documentation shows trailing commas and unquoted keys.
pub(super) fn parse_object(source: &Source) -> Result<Value, InputError> {
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    match parse_to_serde_value(source.text(), &options) {
        Ok(object @ Value::Object(_)) => Ok(object),
        Ok(_) => Err(source.error("expected a JSON object")),
        Err(error) => {
            let place = source.text().get(error.range().start..).unwrap_or_default();
            Err(source.error_at(place, error.kind()))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::rng::Rng;

    const TEXT: &str = r#"{id: "é\u0041", "src": {"pile": true,}, "via": [{"pos_x": -1}], x: 1e3}"#;

    fn parsed(text: &str) -> Result<Value, InputError> {
        parse_object(&Source::new("in.json", text))
    }

    #[test]
    fn no_beginning_of_an_object_is_taken_for_the_whole() {
        assert_eq!(parsed(TEXT).unwrap()["src"]["pile"], true);
        for (end, _) in TEXT.char_indices() {
            assert!(parsed(&TEXT[..end]).is_err(), "{}", &TEXT[..end]);
        }
    }

    #[test]
    fn deep_nesting_is_refused() {
        let depth = 100_000;
        assert!(parsed(&format!("{{a: {}{}}}", "[".repeat(depth), "]".repeat(depth))).is_err());
    }

    #[test]
    fn a_garbled_object_reads_back_or_is_refused() {
        let mut rng = Rng::new(0);
        let original: Vec<char> = TEXT.chars().collect();
        for _ in 0..5_000 {
            let mut characters = original.clone();
            for _ in 0..=rng.below(3) {
                characters[rng.below(original.len())] = *rng.pick(&original).unwrap();
            }
            if let Ok(object) = parsed(&String::from_iter(characters)) {
                assert_eq!(parsed(&object.to_string()), Ok(object));
            }
        }
    }
}
