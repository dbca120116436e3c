//! Writing JSON where a serialiser would be too slow.

/// Appends `items` as an array of strings without spaces. What `write` appends must need no
/// escapes.
#[inline]
pub(crate) fn push_plain_strings<T>(
    text: &mut String,
    items: &[T],
    mut write: impl FnMut(&T, &mut String),
) {
    if items.is_empty() {
        text.push('[');
    } else {
        text.push_str("[\"");
        for item in items {
            write(item, text);
            text.push_str("\",\"");
        }
        text.truncate(text.len() - ",\"".len());
    }
    text.push(']');
}

/// Appends any `value` as a string.
#[inline]
pub(crate) fn push_string(text: &mut String, value: &str) {
    let needs_escapes = value.bytes().any(|byte| byte < b' ' || byte == b'"' || byte == b'\\');
    if needs_escapes {
        text.push_str(&serde_json::Value::from(value).to_string());
    } else {
        text.extend(["\"", value, "\""]);
    }
}
