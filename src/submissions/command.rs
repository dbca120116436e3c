//! The files of a submission that a bot's command names.

use std::path::{Component, Path, PathBuf};

/// Those `words` of a command that look like a file within a submission.
pub(crate) fn files_in_command<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<PathBuf> {
    let looks_like_file = |word: &&str| {
        let extension = Path::new(word).extension().unwrap_or_default().to_string_lossy();
        !word.starts_with('-')
            && !word.contains(['=', ' '])
            && (extension.starts_with(char::is_alphabetic) || word.contains('/'))
    };
    let words = words.into_iter().filter(looks_like_file);
    words.filter_map(|word| within_submission(Path::new(word))).collect()
}

/// `path` without a leading `./`, unless it leads out of the folder that it is relative to.
pub(crate) fn within_submission(path: &Path) -> Option<PathBuf> {
    let inner: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
    let stays_inside = inner.components().all(|part| matches!(part, Component::Normal(_)));
    if stays_inside && inner.file_name().is_some() { Some(inner) } else { None }
}
