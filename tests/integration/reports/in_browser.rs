//! `report.html` as browsers show it.

use serde_json::{Value, json};

use super::{HOSTILE, SWEEP, run_with_rare_crashes};
use crate::browser::Page;
use crate::support::{Sandbox, assert_mentions};

/// Opens the page of the run in `out`, which must load quietly and fit a phone.
fn open(sandbox: &Sandbox) -> Page {
    let mut page = Page::open(&sandbox.path("out/report.html"));
    page.shrink();
    assert_eq!(page.eval("document.documentElement.scrollWidth <= innerWidth"), true);
    page.assert_quiet();
    page
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_of_a_sweep_has_every_part_and_plays_its_games() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{SWEEP} --out out")).succeeds();
    let mut page = open(&sandbox);
    let sections = "sweep win-rates ranking cross-table lengths endings games lost-games results";
    assert_eq!(page.each("section", "it.id"), sections.split(' ').collect::<Vec<_>>());
    assert_eq!(page.each("#sweep .x", "it.innerText"), ["5", "7"]);
    assert_eq!(page.each("#sweep .mark, #win-rates .interval", "0").len(), 8);
    let games = page.each("#lengths .bar", "parseInt(it.title.split(': ')[1])");
    assert_eq!(games.iter().filter_map(Value::as_u64).sum::<u64>(), 40);
    assert_eq!(page.each("#games .slider", "it.max > 0"), [true, true]);
}

#[test]
#[ignore = "needs Chromium"]
fn the_path_of_a_passed_sprt_ends_above_its_upper_bound() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament jeson-mor smart random --sprt 0,50 --out out").succeeds();
    let mut page = open(&sandbox);
    let top = "it.getBoundingClientRect().top";
    let path = page.each("#sprt polyline", top);
    let bounds = page.each("#sprt .threshold", top);
    assert!(path[0].as_f64().unwrap() <= bounds[0].as_f64().unwrap() + 1.0, "{path:?} {bounds:?}");
    assert_eq!(page.each(".badge", "it.innerText"), ["passed"]);
}

#[test]
#[ignore = "needs Chromium"]
fn hostile_names_are_shown_as_they_were_typed() {
    let sandbox = Sandbox::new();
    sandbox.run(HOSTILE).succeeds();
    let mut names = open(&sandbox).each("#cross-table thead th", "it.textContent");
    names.sort_by_key(Value::to_string);
    assert_eq!(json!(names), json!(["<script>alert(1)</script>", "=1+1", "a|b *c*"]));
}

#[test]
#[ignore = "needs Chromium and Firefox"]
fn a_listed_forfeit_links_to_its_board_and_a_closed_section_stops() {
    let sandbox = run_with_rare_crashes();
    Page::in_each_browser(|page| {
        page.load(&sandbox.path("out/report.html"), "");
        assert_eq!(page.each("#win-rates .unmet .threshold", "it.style.left"), ["90%"]);
        page.click("#games summary");
        let link = page.text("#lost-games a").to_lowercase();
        page.click("#lost-games a");
        page.wait_for("document.querySelector('#games details').open");
        assert!(page.text("#games .heading small").starts_with(&link));
        assert_mentions(&page.text("#games .verdict"), "out of cheese");

        let is_playing = "document.querySelector('#games .caption').ariaLive === 'off'";
        page.choose("#games .games", "knight left");
        page.choose("#games .speed", "1 a second");
        page.click("#games .play");
        assert_eq!(page.eval(is_playing), true);
        page.click("#games summary");
        page.wait_for(&format!("!({is_playing})"));
        assert_eq!(page.each("#games .slider", "it.value === it.max"), [false]);

        page.shrink();
        let beyond_the_edge =
            page.each(".list td", "it.getBoundingClientRect().right > innerWidth");
        assert!(beyond_the_edge.len() > 50);
        assert!(!beyond_the_edge.contains(&json!(true)));
    });
}
