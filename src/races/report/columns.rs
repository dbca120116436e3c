//! Blocks of text side by side.

use unicode_width::UnicodeWidthStr;

const GAP: usize = 4;

/// The blocks in rows of as many as fit in `page_width`, with an empty line after each row.
pub(super) fn side_by_side(blocks: &[Vec<String>], page_width: usize) -> String {
    let width = blocks.iter().flatten().map(|line| line.width()).max().unwrap_or(0) + GAP;
    let blocks_per_row = ((page_width + GAP) / width).max(1);
    let mut text = String::new();
    for row in blocks.chunks(blocks_per_row) {
        let height = row.iter().map(Vec::len).max().unwrap_or(0);
        for place in 0..height {
            let mut line = String::new();
            for block in row {
                let part = block.get(place).map_or("", String::as_str);
                line.push_str(part);
                line.push_str(&" ".repeat(width - part.width()));
            }
            text.push_str(line.trim_end());
            text.push('\n');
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
