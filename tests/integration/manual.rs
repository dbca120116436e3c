//! The README and the docs say what is true.
//!
//! The commands of a page run in order, in a folder that holds only `examples/bot.py` at first.
//!
//! - Each line of an `sh` block is a command. It must exit with 0, unless it ends in a comment
//!   such as `# exits with 2`.
//! - In a `console` block, a command follows `$ `. The lines under it must be its whole output,
//!   except that a line `…` stands for any lines.
//! - The `python` blocks are run by `python/tests/test_manual.py`.
//!
//! Every other block needs one of these comments on the line before it:
//!
//! | comment | the block |
//! |---|---|
//! | `<!-- file: NAME -->` | is saved under that name, which the rest of the page must use |
//! | `<!-- needs: PROGRAMS -->` | has commands that only the ignored test runs |
//! | `<!-- not run: REASON -->` | is left alone |

mod links;
mod script;
#[cfg(unix)]
mod shell;

use std::fs;
use std::path::{Path, PathBuf};

use self::script::Script;
use crate::support::repository;

/// A Markdown file of the manual.
struct Page {
    path: PathBuf,
    text: String,
}

impl Page {
    fn read(path: &Path) -> Self {
        Self { path: path.to_owned(), text: fs::read_to_string(path).unwrap() }
    }

    fn script(&self) -> Script {
        Script::parse(&self.text).unwrap_or_else(|fault| panic!("{}:{fault}", self.path.display()))
    }
}

fn pages() -> Vec<Page> {
    let mut paths = vec![repository("README.md"), repository("CHANGELOG.md")];
    let pattern = glob::Pattern::escape(repository("docs").to_str().unwrap()) + "/**/*.md";
    paths.extend(glob::glob(&pattern).unwrap().map(Result::unwrap));
    paths.iter().map(|path| Page::read(path)).collect()
}

#[test]
fn every_block_is_run_or_says_why_not() {
    let steps: usize = pages().iter().map(|page| page.script().steps.len()).sum();
    assert!(steps > 0);
}
