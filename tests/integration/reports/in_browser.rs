//! `report.html` as browsers show it.

use serde_json::{Value, json};

use super::{HOSTILE, SWEEP, run_with_rare_crashes};
use crate::browser::Page;
use crate::support::{Sandbox, assert_lacks, assert_mentions};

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
    let sections = "sweep win-rates lost-games games lengths endings results terms";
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
fn an_sprts_headline_says_who_is_better_by_how_much_and_how_surely() {
    let sandbox = Sandbox::new();
    let plan = "tournament ysyl new=easy old=easy --with new:nodes=8 --sprt 0,100 --format json";
    let row = sandbox.run(&format!("{plan} --out out")).succeeds().json().remove(0);
    let elo = |key: &str| row[key].as_f64().unwrap().round();
    let mut page = open(&sandbox);
    let headline =
        format!("new is better than old … about {} Elo … {} games", elo("elo"), row["games"]);
    assert_mentions(&page.seen("#gates b"), &headline);
    let evidence = format!("+{} to +{} Elo … wrongly … 5%", elo("elo_low"), elo("elo_high"));
    assert_mentions(&page.seen("#gates p"), &evidence);
    assert_lacks(&page.seen("#gates"), "LLR");

    sandbox.run(&format!("{plan} --games 2 --out short")).exits(4);
    page.load(&sandbox.path("short/report.html"), "");
    assert_mentions(&page.seen("#gates li"), "open whether new is better … 2 games … more games");
}

#[test]
#[ignore = "needs Chromium"]
fn a_league_begins_with_its_ranking_and_tells_a_rating_from_a_lead() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament jeson-mor a=random b=random c=random --games 10 --out out").succeeds();
    let mut page = open(&sandbox);
    assert_eq!(page.each("main > *", "it.id")[0], "ranking");
    assert_mentions(&page.seen("#ranking .note"), "rating … above the mean");
    assert_mentions(&page.seen("#results .note"), "lead … over … opponent");
    let titles = page.each("#ranking th, #results th", "it.textContent");
    assert!(titles.contains(&json!("Rating")) && titles.contains(&json!("Lead (95%)")));
    assert_lacks(&json!(titles).to_string(), "Elo");
}

#[test]
#[ignore = "needs Chromium"]
fn a_gate_on_the_score_shows_the_score() {
    let sandbox = Sandbox::new();
    let plan = "chess a=random b=random --games 20 --min-score a=0.9 --out out --format json";
    let row = sandbox.run(&format!("tournament {plan}")).exits(1).json().remove(0);
    assert_ne!(row["score"], row["win_rate"]);
    let score = format!("{:.1}%", row["score"].as_f64().unwrap() * 100.0);
    let mut page = open(&sandbox);
    assert_mentions(&page.seen("#scores .unmet"), &format!("a against b … {score} … needs 90%"));
    assert_eq!(page.seen("#results .main").lines().next(), Some(&*score));
    assert_eq!(page.seen("#win-rates"), "");
}

#[test]
#[ignore = "needs Chromium"]
fn an_interval_that_repeats_have_widened_says_so_and_every_unsolved_game_can_be_listed() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament sokoban --games 30 --set max-plies=80 --out out").succeeds();
    let mut page = open(&sandbox);
    let explained = "smart … 100.0% … 20.7% to 100.0% … repeats … 30 games … 1";
    assert_mentions(&page.seen("#win-rates li"), explained);
    assert_mentions(&page.seen("#results tr"), explained);
    assert_eq!(page.seen("#win-rates li").matches("repeats").count(), 1);
    assert_eq!(page.seen("#lost-games tbody tr").lines().count(), 10);
    page.click("#lost-games summary");
    assert_eq!(page.seen("#lost-games tbody tr").lines().count(), 30);
}

#[test]
#[ignore = "needs Chromium"]
fn the_last_of_many_losses_opens_on_a_board() {
    let sandbox = Sandbox::new();
    sandbox.run("tournament ysyl a=easy b=easy --games 40 --out out").succeeds();
    let mut page = open(&sandbox);
    page.click("#lost-games summary");
    assert!(page.seen("#lost-games a").lines().count() > 30);
    let link = page.text("#lost-games tr:last-child a").to_lowercase();
    page.click("#lost-games tr:last-child a");
    page.wait_for(&format!("document.querySelector('.heading').textContent.includes('{link} ')"));
}

/// It plays an illegal move as White. As Black it crashes, and its traceback has a secret.
const FAULTY_BOT: &str = r#"while read -r line; do
  case $line in
  *'"seat":0'*'"legal"'*) echo "{\"move\": \"z$$\"}" ;;
  *'"legal"'*)
    echo thinking
    printf 'Traceback:\n  in <choose>\nKeyError: %s at %s\n\tin main\n' "$TOKEN" $$ >&2
    exit 1 ;;
  *) echo '{"ready": true}' ;;
  esac
done"#;

#[test]
#[ignore = "needs Chromium"]
fn forfeits_are_grouped_by_their_cause_and_each_opens_to_its_whole_account() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", FAULTY_BOT);
    let players = "'mine=cmd:sh bot.sh' random --with mine:env.TOKEN=open-sesame";
    sandbox.run(&format!("tournament {players} --set size=5 --games 14 --out out")).succeeds();
    assert_lacks(&sandbox.read("out/report.html"), "open-sesame");
    let mut page = open(&sandbox);
    let causes = page.seen("#forfeits summary");
    assert_eq!(causes.lines().count(), 2, "{causes}");
    assert_mentions(&causes, "mine … 7 games … played `z");
    assert_mentions(&causes, "mine … 7 games … exit status: 1 … KeyError: ***");
    page.click(".cause:last-of-type > summary");
    page.click(".cause:last-of-type .account:last-of-type summary");
    assert_mentions(
        &page.seen(".account[open]"),
        "Game 13 … request … \"legal\" … answer … thinking … Traceback … <choose> … *** … in main",
    );
    page.click(".account[open] a");
    page.wait_for("document.querySelector('.heading').textContent.includes('game 13')");
    assert_eq!(page.eval("document.documentElement.scrollWidth <= innerWidth"), true);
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
