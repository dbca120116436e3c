//! A tuning's `report.html` as a browser shows it.

use super::{TUNE, sandbox, tuned};
use crate::browser::Page;
use crate::support::assert_mentions;

#[test]
#[ignore = "needs Chromium"]
fn the_page_gives_the_check_first_and_plots_each_path_within_its_range() {
    let sandbox = sandbox();
    sandbox.run(&format!("{TUNE} --games 600 --min-elo tuned=0 --out out")).succeeds();
    let nodes = tuned(&sandbox, "out");
    let mut page = Page::open(&sandbox.path("out/report.html"));
    page.shrink();
    assert_eq!(page.eval("document.documentElement.scrollWidth <= innerWidth"), true);
    assert_eq!(page.each(".badge", "it.innerText"), ["passed"]);
    assert_mentions(&page.seen("#gates b"), "stronger than the start");
    assert_mentions(&page.seen("#gates p"), "200 games … 95% interval");
    assert_mentions(&page.seen("#values"), &format!("--with 'mcts:nodes={nodes}'"));
    assert_mentions(&page.seen("#paths"), &format!("2 → {nodes}"));
    assert_eq!(page.each("#paths .y", "it.textContent"), ["1", "60"]);
    let end =
        page.each("#paths polyline", "it.points[it.points.length - 1].y")[0].as_f64().unwrap();
    assert!((60.0 - 59.0 * end / 100.0 - nodes).abs() <= 0.51, "{end}");
    page.assert_quiet();
}
