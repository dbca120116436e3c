//! The README and the docs say what is true.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Sandbox, repository};

fn pages() -> Vec<PathBuf> {
    let entries = ["docs", "docs/games"]
        .into_iter()
        .flat_map(|folder| repository(folder).read_dir().unwrap());
    let paths = entries.map(|entry| entry.unwrap().path()).chain([repository("README.md")]);
    paths.filter(|path| path.extension() == Some("md".as_ref())).collect()
}

/// Runs a page's `$ replay …` lines in order, in one empty folder.
fn commands_succeed(page: &str) {
    let (sandbox, text) = (Sandbox::new(), fs::read_to_string(repository(page)).unwrap());
    let commands: Vec<&str> =
        text.lines().filter_map(|line| line.strip_prefix("$ replay ")).collect();
    assert!(!commands.is_empty(), "{page} shows no command");
    for command in commands {
        sandbox.run(command).succeeds();
    }
}

#[test]
fn the_commands_of_the_readme_run() {
    commands_succeed("README.md");
}

#[test]
fn the_commands_of_the_pages_on_replays_run() {
    [
        "docs/commands.md",
        "docs/replays.md",
        "docs/races.md",
        "docs/debugging-bots.md",
        "docs/records.md",
        "docs/ratings.md",
        "docs/grading.md",
    ]
    .into_iter()
    .for_each(commands_succeed);
}

#[test]
fn the_record_on_its_page_verifies() {
    let page = fs::read_to_string(repository("docs/records.md")).unwrap();
    let record = page.split("```json\n").nth(1).unwrap().split("```").next().unwrap();
    Sandbox::new().write("page.jsonl", record).run("verify page.jsonl").succeeds().prints("1 ok");
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let spelt = |title: &str| {
        let is_kept = |c: &char| c.is_alphanumeric() || " -".contains(*c);
        title.trim().to_lowercase().chars().filter(is_kept).collect::<String>().replace(' ', "-")
    };
    let text = fs::read_to_string(page).unwrap();
    text.lines().any(|line| line.starts_with('#') && spelt(line) == format!("-{anchor}"))
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let is_there = target.exists() && (anchor.is_empty() || has_heading(&target, anchor));
            assert!(is_there, "{} links to {link}", page.display());
        }
    }
}
