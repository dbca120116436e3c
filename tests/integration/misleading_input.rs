//! Input that is not what it seems: a file of another kind, or characters that cannot be seen.

use crate::support::{Sandbox, assert_lacks, assert_mentions};
use crate::tournament::files;

#[test]
fn a_file_of_another_game_is_told_by_its_name_or_its_content() {
    let sandbox = Sandbox::new();
    sandbox
        .write("games.pgn.txt", "[Event \"?\"]\n\n1. e4 e4 *\n")
        .write("games.txt", "1. e4 e5 *\n");
    for command in ["verify games.pgn.txt", "watch games.txt", "tournament --map games.txt"] {
        sandbox.run(command).refuses("add --game chess");
    }
}

#[test]
fn a_course_file_without_its_id_is_refused_where_it_could_be_lurd() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "L\nU\n").write("one.xsb", "#####\n#.$@#\n#####\n");
    sandbox.run("1 map02.map ROUND_ROBIN 0 a.txt").refuses("a.txt").warns("no player id");
    sandbox.write("line.txt", "LU\n").run("1 map02.map ROUND_ROBIN 0 line.txt").succeeds();
    assert_eq!(sandbox.run("1 one.xsb ROUND_ROBIN 0 a.txt").succeeds().stderr, "");
}

#[test]
fn errors_name_smart_quotes_and_show_invisible_characters() {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", "map = “map02.map”\n").run("run s.toml").refuses("`“` … smart quote");
    sandbox
        .write("a.txt", "0\nL\u{200b}\n")
        .run("1 map02.map ROUND_ROBIN 0 a.txt")
        .refuses("`L\\u{200b}`");
}

#[test]
fn no_output_turns_the_direction_of_writing() {
    let sandbox = Sandbox::new();
    sandbox.write("b.epd", "startpos\n4k3/8/8/8/8/8/4P3/4K3 w - - id \"a\u{202e}b\";\n");
    let plan = "tournament random random --map b.epd --games 4 --out out --force --junit out/j.xml";
    for format in ["text", "json"] {
        let run = sandbox.run(&format!("{plan} --format {format}")).succeeds();
        assert_lacks(&run.stdout, "\u{202e}");
    }
    sandbox.run("watch out --html out/page.html").succeeds();
    for text in files(&sandbox.path("out")).values() {
        assert_lacks(text, "\u{202e}");
    }
    assert_mentions(&sandbox.read("out/games.csv"), "a\\u{202e}b");
    assert_mentions(&sandbox.read("out/games.jsonl"), "a\\u202eb");
}
