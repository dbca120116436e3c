//! Reads a page's blocks as files to save and commands to run.

// The commands are run only where there is a POSIX shell.
#![cfg_attr(not(unix), allow(dead_code))]

use std::fmt;

const FENCE: &str = "```";
const PROMPT: &str = "$ ";

/// What a reader would do who followed a page from top to bottom.
pub struct Script {
    pub steps: Vec<Step>,
}

pub enum Step {
    Save(SavedFile),
    Run(ShownCommand),
    /// The text of a block that the Python package's tests run.
    Python(String),
}

pub struct SavedFile {
    line: usize,
    pub name: String,
    pub content: String,
}

pub struct ShownCommand {
    pub line: usize,
    pub text: String,
    /// Empty if the page shows none.
    pub output: Vec<String>,
    /// The programs that it needs beside `replay` and the shell's own tools.
    pub needs: Option<String>,
}

/// What is wrong with a page, and where.
#[derive(Debug)]
pub struct Fault {
    pub line: usize,
    pub cause: String,
}

/// The lines between two fences.
struct Block<'a> {
    /// That of the opening fence.
    line: usize,
    language: &'a str,
    marker: Option<Marker<'a>>,
    lines: Vec<&'a str>,
}

/// The comment before a block.
#[derive(Clone, Copy)]
enum Marker<'a> {
    File(&'a str),
    Needs(&'a str),
    NotRun,
}

impl Script {
    pub fn parse(page: &str) -> Result<Self, Fault> {
        let mut steps = Vec::new();
        for block in blocks(page)? {
            steps.extend(block.steps()?);
        }
        check_that_files_are_used(&steps)?;
        Ok(Self { steps })
    }

    pub fn needs_other_programs(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Run(command) if command.needs.is_some()))
    }
}

impl Step {
    fn mentions(&self, name: &str) -> bool {
        match self {
            Self::Save(file) => file.content.contains(name),
            Self::Run(command) => command.text.contains(name),
            Self::Python(text) => text.contains(name),
        }
    }
}

impl ShownCommand {
    /// The exit status that the page promises.
    pub fn status(&self) -> i32 {
        self.text.split_once("# exits with ").map_or(0, |(_, status)| status.parse().unwrap())
    }
}

impl Fault {
    pub fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.line, self.cause)
    }
}

impl<'a> Marker<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let comment = line.trim().strip_prefix("<!-- ")?.strip_suffix(" -->")?;
        match comment.split_once(": ")? {
            ("file", name) => Some(Self::File(name)),
            ("needs", programs) => Some(Self::Needs(programs)),
            ("not run", _reason) => Some(Self::NotRun),
            _ => None,
        }
    }
}

impl Block<'_> {
    fn steps(&self) -> Result<Vec<Step>, Fault> {
        match (self.marker, self.language) {
            (Some(Marker::NotRun), _) => Ok(Vec::new()),
            (None, "python") => Ok(vec![Step::Python(self.lines.join("\n"))]),
            (Some(Marker::File(name)), _) => {
                let content = self.lines.join("\n") + "\n";
                Ok(vec![Step::Save(SavedFile { line: self.line, name: name.into(), content })])
            }
            (_, "sh") => self.commands(""),
            (_, "console") => self.commands(PROMPT),
            _ => Err(Fault::new(self.line, "nothing runs this block, and no comment says why")),
        }
    }

    /// The lines that begin with `prompt` are commands, and the others are their output.
    fn commands(&self, prompt: &str) -> Result<Vec<Step>, Fault> {
        let needs = match self.marker {
            Some(Marker::Needs(programs)) => Some(programs.to_owned()),
            _ => None,
        };
        let mut commands: Vec<ShownCommand> = Vec::new();
        for (line, &text) in (self.line + 1..).zip(&self.lines) {
            match (commands.last_mut(), text.strip_prefix(prompt)) {
                (Some(last), _) if last.text.ends_with('\\') => last.text += &format!("\n{text}"),
                (_, Some(command)) => commands.push(ShownCommand {
                    line,
                    text: command.into(),
                    output: Vec::new(),
                    needs: needs.clone(),
                }),
                (Some(last), None) => last.output.push(text.into()),
                (None, None) => return Err(Fault::new(line, "this output has no command")),
            }
        }
        Ok(commands.into_iter().map(Step::Run).collect())
    }
}

fn blocks(page: &str) -> Result<Vec<Block<'_>>, Fault> {
    let mut blocks = Vec::new();
    let mut marker = None;
    let mut lines = (1..).zip(page.lines());
    while let Some((line, text)) = lines.next() {
        if let Some(language) = text.trim_start().strip_prefix(FENCE) {
            // A block within a list is indented.
            let indent = &text[..text.len() - text.trim_start().len()];
            let rest = lines.by_ref().map(|(_, text)| text.strip_prefix(indent).unwrap_or(text));
            let inside = rest.take_while(|text| *text != FENCE).collect();
            blocks.push(Block { line, language, marker, lines: inside });
        } else if text.starts_with("    ") || text.starts_with("~~~") {
            return Err(Fault::new(line, "put this block between backticks"));
        }
        marker = Marker::parse(text);
    }
    Ok(blocks)
}

/// A file that nothing reads would pass whatever it held.
fn check_that_files_are_used(steps: &[Step]) -> Result<(), Fault> {
    for (place, step) in steps.iter().enumerate() {
        if let Step::Save(file) = step
            && !steps[place + 1..].iter().any(|later| later.mentions(&file.name))
        {
            return Err(Fault::new(file.line, format!("nothing uses {}", file.name)));
        }
    }
    Ok(())
}

#[test]
fn a_block_that_nothing_would_check_is_a_fault() {
    for unchecked in [
        "Text\n```toml\ngames = 2\n```\n",
        "Text\n```\nreplay man\n```\n",
        "\n    replay man\n",
        "<!-- skip -->\n```text\nreplay man\n```\n",
        "<!-- needs: Python -->\n```python\nprint()\n```\n",
        "<!-- file: unused.toml -->\n```toml\ngames = 2\n```\n```sh\nreplay man\n```\n",
        "```console\nreplay man\n```\n",
    ] {
        let fault = Script::parse(unchecked).err().expect(unchecked);
        assert_eq!(fault.line, 2, "{unchecked}");
    }
}

#[test]
fn a_marker_holds_only_for_the_block_right_after_it() {
    let marked = "<!-- not run: it is a picture -->\n```text\n#Aa@#\n```\n";
    assert!(Script::parse(marked).unwrap().steps.is_empty());
    assert!(Script::parse(&format!("{marked}```text\n#Aa@#\n```\n")).is_err());
}
