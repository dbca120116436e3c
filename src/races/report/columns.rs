//! Blocks of text side by side.

use unicode_width::UnicodeWidthStr;

const GAP: usize = 4;

/// The blocks in rows of as many as fit in `page_width`, with an empty line after each row.
pub(super) fn side_by_side(blocks: &[Vec<String>], page_width: usize) -> String {
    let width = blocks.iter().flatten().map(|line| line.width()).max().unwrap_or(0) + GAP;
    let mut text = String::new();
    for row in blocks.chunks(((page_width + GAP) / width).max(1)) {
        for line in 0..row.iter().map(Vec::len).max().unwrap_or(0) {
            let padded = |block: &Vec<String>| {
                let part = block.get(line).map_or("", String::as_str);
                part.to_owned() + &" ".repeat(width - part.width())
            };
            text.extend([row.iter().map(padded).collect::<String>().trim_end(), "\n"]);
        }
        text.push('\n');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_of_any_height_line_up_and_wrap() {
        let blocks = ["a", "bb b", "c"].map(|block| block.split(' ').map(String::from).collect());
        assert_eq!(side_by_side(&blocks, 8), "a     bb\n      b\n\nc\n\n");
    }
}
