//! The links between the pages, and from them to the repository's files.

use super::{Page, pages};

/// The anchor that GitHub gives to a heading.
fn anchor_of(heading: &str) -> String {
    let title = heading.trim_start_matches('#').trim().to_lowercase();
    let is_kept = |letter: &char| letter.is_alphanumeric() || " -".contains(*letter);
    title.chars().filter(is_kept).collect::<String>().replace(' ', "-")
}

fn has_anchor(page: &Page, anchor: &str) -> bool {
    page.text.lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
}

fn leads_somewhere(page: &Page, link: &str) -> bool {
    let folder = page.path.parent().unwrap();
    match link.split_once('#') {
        None => folder.join(link).exists(),
        Some(("", anchor)) => has_anchor(page, anchor),
        Some((file, anchor)) => {
            let target = folder.join(file);
            target.exists() && has_anchor(&Page::read(&target), anchor)
        }
    }
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        let links = page.text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            assert!(leads_somewhere(&page, link), "{} links to {link}", page.path.display());
        }
    }
}
