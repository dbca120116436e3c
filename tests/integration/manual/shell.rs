//! Runs the commands of a page, and compares what they print with what the page shows.

use std::path::Path;
use std::process::{Command, Output};
use std::{env, fs};

use rayon::prelude::*;

use super::script::{Fault, Script, ShownCommand, Step};
use super::{Page, pages};
use crate::support::{REPLAY, Sandbox, repository};

/// A line of shown output that stands for any lines.
const GAP: &str = "…";

/// Which programs the machine is taken to have.
#[derive(Clone, Copy, PartialEq)]
enum Programs {
    OnlyReplay,
    All,
}

fn follow(script: &Script, programs: Programs) -> Result<(), Fault> {
    let folder = Sandbox::new();
    folder.write("examples/bot.py", fs::read(repository("examples/bot.py")).unwrap());
    for step in &script.steps {
        match step {
            Step::Save(file) => {
                folder.write(&file.name, &file.content);
            }
            Step::Python(_) => {}
            Step::Run(command) if command.needs.is_some() && programs == Programs::OnlyReplay => {}
            Step::Run(command) => check(command, &run(command, &folder.path("")))?,
        }
    }
    Ok(())
}

fn run(command: &ShownCommand, folder: &Path) -> Output {
    let mut shell = Command::new("sh");
    if command.needs.as_deref() == Some("Slurm") {
        shell = Command::new(repository(".ci/with-slurm"));
        shell.arg("sh");
    }
    let binaries = Path::new(REPLAY).parent().unwrap();
    shell.env("PATH", format!("{}:{}", binaries.display(), env::var("PATH").unwrap()));
    // A command that installs something must not reach the real home folder.
    shell.env("HOME", folder);
    shell.env_remove("CLICOLOR_FORCE");
    shell.args(["-ec", &command.text]).current_dir(folder).output().unwrap()
}

fn check(command: &ShownCommand, output: &Output) -> Result<(), Fault> {
    let stdout = String::from_utf8_lossy(&output.stdout);
    let stderr = String::from_utf8_lossy(&output.stderr);
    let fault = |what: &str| {
        Fault::new(command.line, format!("`{}` {what}:\n{stdout}{stderr}", command.text))
    };
    if output.status.code() != Some(command.status()) {
        return Err(fault(&format!("ended with {}", output.status)));
    }
    // Pages leave out the notices that go with a result, but they do show errors.
    let printed = if stdout.is_empty() { &stderr } else { &stdout };
    let printed: Vec<&str> = printed.lines().map(str::trim_end).collect();
    if !command.output.is_empty() && !is_shown_by(&printed, &command.output) {
        return Err(fault("prints something else"));
    }
    Ok(())
}

fn is_shown_by(printed: &[&str], shown: &[String]) -> bool {
    match shown {
        [] => printed.is_empty(),
        [first, rest @ ..] if first == GAP => {
            (0..=printed.len()).any(|skipped| is_shown_by(&printed[skipped..], rest))
        }
        [first, rest @ ..] => {
            printed.first() == Some(&first.as_str()) && is_shown_by(&printed[1..], rest)
        }
    }
}

/// Names the first fault of every page that has one.
fn assert_all_hold(pages: &[Page], programs: Programs) {
    assert!(!pages.is_empty());
    let fault_of = |page: &Page| {
        let fault = follow(&page.script(), programs).err()?;
        Some(format!("{}:{fault}", page.path.display()))
    };
    let faults: Vec<String> = pages.par_iter().with_max_len(1).filter_map(fault_of).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_commands_do_what_their_pages_show() {
    assert_all_hold(&pages(), Programs::OnlyReplay);
}

#[test]
#[ignore = "needs Python, Stockfish, Landlock, root and Slurm"]
fn the_commands_that_need_other_programs_do_so_too() {
    let mut pages = pages();
    pages.retain(|page| page.script().needs_other_programs());
    assert_all_hold(&pages, Programs::All);
}

fn follow_page(page: &str, programs: Programs) -> Result<(), Fault> {
    follow(&Script::parse(page).unwrap(), programs)
}

#[test]
fn a_command_must_exit_as_its_page_says() {
    let holds = |command| follow_page(&format!("```sh\n{command}\n```"), Programs::All).is_ok();
    assert!(holds("replay perft chess \\\n    1"));
    assert!(holds("replay perft nothing 1 # exits with 2"));
    assert!(!holds("replay perft nothing 1"));
    assert!(!holds("replay perft chess 1 # exits with 2"));
    assert!(!holds("for game in nothing chess; do replay perft $game 1; done"));
}

#[test]
fn shown_output_must_be_whole_but_for_its_gaps() {
    let holds = |shown| {
        let file = "<!-- file: abc.txt -->\n```text\na\nb\nc\n```";
        follow_page(&format!("{file}\n```console\n$ cat abc.txt\n{shown}\n```"), Programs::All)
            .is_ok()
    };
    for right in ["a\nb\nc", "…\nb\n…", "a\n…\nc"] {
        assert!(holds(right), "{right}");
    }
    for wrong in ["a\nb", "b\nc", "a\nc", "a\nb\nc\nd", "…\nb", "…\nc\n…\na\n…"] {
        assert!(!holds(wrong), "{wrong}");
    }
}

#[test]
fn a_command_that_needs_another_program_waits_for_the_ignored_test() {
    let page = "<!-- needs: Python -->\n```sh\nfalse\n```";
    assert!(follow_page(page, Programs::OnlyReplay).is_ok());
    assert_eq!(follow_page(page, Programs::All).unwrap_err().line, 3);
}
