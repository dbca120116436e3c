//! What a reader finds in the web player, and takes away from it.

use serde_json::json;

use super::page::{STEP, five_games};
use crate::browser::Page;
use crate::support::{Sandbox, assert_lacks, assert_mentions, corpus, json_column};

/// The page of a file with this `name` and `text`.
fn page_of(name: &str, text: &str) -> (Sandbox, Page) {
    let sandbox = Sandbox::new();
    sandbox.write(name, text);
    sandbox.run(&format!("watch {name} --html page.html")).succeeds();
    let page = Page::open(&sandbox.path("page.html"));
    (sandbox, page)
}

#[test]
#[ignore = "needs Chromium and the public files"]
fn a_filter_finds_every_loss_in_a_collection_and_a_page_has_room_for_thousands() {
    let sandbox = Sandbox::new();
    let file = corpus("chess/Morphy_UTF8.pgn");
    sandbox.run(&format!("watch '{}' --html page.html", file.display())).succeeds();
    let bytes_of_a_game = sandbox.read("page.html").len() / 211;
    assert!((32 << 20) / bytes_of_a_game > 5_000, "{bytes_of_a_game}");
    let mut page = Page::open(&sandbox.path("page.html"));
    page.choose(".player-filter", "Morphy, Paul");
    page.choose(".result-filter", "Lost");
    assert_eq!(page.each(".games option", "0").len(), 23);
    assert_mentions(&page.seen(".found"), "23 of 211 games");
    assert_lacks(&page.seen(".found"), "cannot see");
    page.assert_quiet();
}

#[test]
#[ignore = "needs Chromium"]
fn games_are_found_by_event_date_and_player_however_many_they_are() {
    let early = "[Event \"Blitz\"]\n[White \"ann\"]\n[Black \"-\"]\n\n1. e4 *\n\n".repeat(400);
    let last =
        "[Event \"Zürich\"]\n[Date \"1953.09.??\"]\n[White \"?\"]\n[Black \"bob\"]\n\n1. d4 *";
    let (_sandbox, mut page) = page_of("g.pgn", &(early + last));
    assert_eq!(page.each(".player-filter option", "it.text"), ["Any player", "ann", "bob"]);
    page.choose(".games", "Later games");
    page.choose(".games", "Game 399");
    assert_mentions(&page.seen(".heading"), "game 399 … Blitz");
    for words in ["zurich", "1953-09", "Bob 1953"] {
        page.fill(".search", "blitz");
        assert_mentions(&page.seen(".found"), "400 of 401");
        page.fill(".search", words);
        assert_mentions(&page.seen(".found"), "1 of 401");
        assert_mentions(&page.seen(".heading"), "game 400 … Zürich … 1953.09");
    }
    page.fill(".search", "ann 1953");
    assert_mentions(&page.seen(".found"), "0 of 401");
    page.press("End");
    assert_eq!(page.eval(STEP), "0");
    page.press("Enter");
    page.press("End");
    assert_eq!(page.eval(STEP), "1");
    page.assert_quiet();
}

#[test]
#[ignore = "needs Chromium"]
fn comments_are_shown_and_each_sides_scores_have_their_own_scale() {
    let moves =
        "1. e4 {+0.26/12 a <b>bold</b> start} e5 {[%eval 31]} 2. d4 {-0.80/9} d5 {-15.50/3} *";
    let (_sandbox, mut page) =
        page_of("g.pgn", &format!("[White \"a\"]\n[Black \"b\"]\n\n{moves}"));
    page.press("ArrowRight");
    assert_mentions(&page.seen(".controls"), "+0.26/12 … a <b>bold</b> start");
    assert_mentions(&page.seen(".moves"), "e5 … -31.00");
    let captions = page.seen(".scores figcaption");
    assert_mentions(&captions, "White: a … −0.80 … +0.80");
    assert_mentions(&captions, "Black: b … −31.00 … +31.00");
    let lowest = "Math.max(...[...it.points].map(point => point.y))";
    assert_eq!(page.each(".scores polyline", lowest), [1, 1]);
    page.assert_quiet();
}

#[test]
#[ignore = "needs Chromium and Firefox"]
fn a_closed_menu_leaves_the_keys_to_the_board_and_help_and_marks_suit_a_phone() {
    let sandbox = five_games();
    Page::in_each_browser(|page| {
        page.load(&sandbox.path("g.html"), "#game=1");
        page.eval("document.querySelector('.games').focus()");
        page.press("End");
        assert_eq!(page.seen(".counter"), "Step 8 of 8\n");
        assert_eq!(page.each(".games", "it.value"), ["1"]);

        page.shrink();
        page.eval("scrollTo(0, 0)");
        page.press("?");
        page.wait_for("scrollY > 0");
        let is_on_screen =
            "(box => box.top > -1 && box.top < innerHeight / 2)(it.getBoundingClientRect())";
        assert_eq!(page.each(".guide", is_on_screen), [true]);
        assert_mentions(&page.seen(".guide"), "Keys … Space");
        page.press("?");
        assert_eq!(page.each(".board", is_on_screen), [true]);

        let sides = "Math.min(it.offsetWidth, it.offsetHeight)";
        assert_eq!(page.each(".marks button", sides), [40, 40]);
        page.click(".marks button");
        assert_eq!(page.eval(STEP), "3");
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_mark_that_lies_under_its_neighbour_can_still_be_hit() {
    let moves = format!("1. e4 d5 2. exd5 Qxd5 {}*", "Nf3 Nf6 Ng1 Ng8 ".repeat(10));
    let (_sandbox, mut page) = page_of("g.pgn", &moves);
    page.shrink();
    page.click(".marks button");
    assert_eq!(page.eval(STEP), "3");
}

#[test]
#[ignore = "needs Chromium"]
fn a_copied_position_plays_on_as_the_game_did_and_a_maze_stays_upright() {
    let sandbox = Sandbox::new();
    sandbox.write("m.map", "0\n#######\n#Aa@@.#\n#B.b..#\n#######\n");
    sandbox.write("m.xsb", "#######\n#@$.$.#\n#     #\n#######\n");
    sandbox.write("m.maze", "wormhole = 0 0\n#PD#A..#\n");
    sandbox.write("m.jm", "size = 5\nprotection = 0\nregion = 3\ncapacity = 2\n");
    sandbox.write("m.ysyl", "ply = 0\n");
    let mut page = None;
    for (start, first, rest) in [
        ("m.map", "0\nL\nL\n", "0\nH\n"),
        ("m.xsb", "0\nL\n", "0\nJ\nL\nK\n"),
        ("m.maze", "0\nL\n", "0\nL\n"),
        ("m.jm", "0\na1->b3\n", "1\na5->c4\n"),
        ("m.ysyl", "0\nF a1\n", "1\nF b2\n"),
    ] {
        sandbox.write("first", first).write("rest", rest);
        sandbox.run(&format!("1 {start} ROUND_ROBIN 0 first --record {start}.jsonl")).succeeds();
        sandbox.run(&format!("watch {start}.jsonl --html page.html")).succeeds();
        let page = page.get_or_insert_with(|| Page::open(&sandbox.path("page.html")));
        page.load(&sandbox.path("page.html"), "");
        page.press("End");
        sandbox.write(&format!("copy-{start}"), page.copy_with(".copy-position"));

        let is_maze = first.starts_with("0\nL");
        let files = if is_maze { "both" } else { "first rest" };
        sandbox.write("both", format!("{first}{}", &rest[2..]));
        let board = |race: String| {
            let run = sandbox.run(&format!("1 {race} --format json")).succeeds();
            json_column(&run.json(), "board")
        };
        let played_on = board(format!("copy-{start} ROUND_ROBIN 0 rest"));
        assert_eq!(played_on, board(format!("{start} ROUND_ROBIN 0 {files}")), "{start}");

        let corner = "document.querySelector('.cell').getAttribute('transform')";
        page.press("f");
        assert_eq!(page.eval(corner) == json!("translate(0 0)"), is_maze, "{start}");
        assert_eq!(page.seen(".flip").is_empty(), is_maze, "{start}");
    }
}

#[test]
#[ignore = "needs Chromium and Firefox"]
fn a_link_to_a_local_file_says_so_and_the_game_can_be_saved_as_a_page() {
    let sandbox = five_games();
    Page::in_each_browser(|page| {
        page.load(&sandbox.path("g.html"), "#game=2&step=1");
        assert_eq!(page.seen(".local-link"), "");
        page.copy_with(".copy-link");
        assert_mentions(&page.seen(".local-link"), "only on this computer … Save game");
        page.eval(
            "URL.createObjectURL = blob => { window.saved = blob; return '' };
            HTMLAnchorElement.prototype.click = function () { window.savedAs = this.download }; 0",
        );
        page.click(".save");
        assert_eq!(page.eval("savedAs"), "game-2.html");
        sandbox.write("saved.html", page.eval("saved.text()").as_str().unwrap());

        page.load(&sandbox.path("saved.html"), "");
        assert_mentions(&page.seen(".heading"), "game 2 … <script>alert(1)</script>");
        assert_mentions(&page.seen(".caption"), "d2 to d4");
        assert_eq!(page.seen(".menu"), "");
        assert_eq!(page.each(".replay-player", "getComputedStyle(it).display"), ["grid"]);
        assert_lacks(&sandbox.read("saved.html"), "bob");
    });
}
