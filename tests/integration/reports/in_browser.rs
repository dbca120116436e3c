//! `report.html` as Chromium shows it.

use serde_json::{Value, json};

use super::{HOSTILE, SWEEP};
use crate::browser::Page;
use crate::support::Sandbox;

/// An expression's value for each element that `selector` finds, as `it`.
fn each(page: &mut Page, selector: &str, expression: &str) -> Vec<Value> {
    let script = format!("[...document.querySelectorAll('{selector}')].map(it => {expression})");
    page.eval(&script).as_array().unwrap().clone()
}

/// Opens the page of the run in `out`, which must load quietly and fit a phone.
fn open(sandbox: &Sandbox) -> Page {
    let mut page = Page::open(&sandbox.path("out/report.html"));
    page.resize(360);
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
    assert_eq!(each(&mut page, "section", "it.id"), sections.split(' ').collect::<Vec<_>>());
    assert_eq!(each(&mut page, "#sweep .x", "it.innerText"), ["5", "7"]);
    assert_eq!(each(&mut page, "#sweep .mark, #win-rates .interval", "0").len(), 8);
    let games = each(&mut page, "#lengths .bar", "parseInt(it.title.split(': ')[1])");
    assert_eq!(games.iter().filter_map(Value::as_u64).sum::<u64>(), 40);
    assert_eq!(each(&mut page, "#games .slider", "it.max > 0"), [true, true]);
}

#[test]
#[ignore = "needs Chromium"]
fn the_path_of_a_passed_sprt_ends_above_its_upper_bound() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament jeson-mor smart random --sprt 0,50 --out out").succeeds();
    let mut page = open(&sandbox);
    let top = "it.getBoundingClientRect().top";
    let [path, bounds] = ["#sprt polyline", "#sprt .threshold"].map(|it| each(&mut page, it, top));
    assert!(path[0].as_f64().unwrap() <= bounds[0].as_f64().unwrap() + 1.0, "{path:?} {bounds:?}");
    assert_eq!(each(&mut page, ".badge", "it.innerText"), ["passed"]);
}

#[test]
#[ignore = "needs Chromium"]
fn hostile_names_are_shown_as_they_were_typed() {
    let sandbox = Sandbox::new();
    sandbox.run(HOSTILE).succeeds();
    let mut names = each(&mut open(&sandbox), "#cross-table thead th", "it.textContent");
    names.sort_by_key(Value::to_string);
    assert_eq!(json!(names), json!(["<script>alert(1)</script>", "=1+1", "a|b *c*"]));
}
