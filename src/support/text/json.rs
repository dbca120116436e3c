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
