//! `perft`, `samples`, `completions`, `man` and `--help`

use crate::support::Sandbox;

#[test]
fn perft_divides_the_total_among_the_first_moves_at_any_jobs() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("perft start.fen 3 --divide --jobs 3").succeeds().prints("e2e4 600\n");
    let lines: Vec<&str> = run.stdout.lines().collect();
    let counts =
        lines[..20].iter().map(|line| line.split_once(' ').unwrap().1.parse::<u64>().unwrap());
    assert_eq!((counts.sum::<u64>(), &lines[20..]), (8_902, &["8902"][..]));
    assert_eq!(sandbox.run("perft chess 3 --jobs 1").stdout, "8902\n");
    assert_eq!(sandbox.run("perft ysyl 0").stdout, "1\n");
    assert_eq!(sandbox.run("perft '7k/8/8/8/8/8/8/K7 w - - 0 1' 1 --game chess").stdout, "3\n");
    sandbox.run("perft '7k/8/8/8/8/8/8/K7 w - - 0 1' 1").refuses("add --game");
    sandbox.run("perft map02.map 2").refuses("needs a game with turns");
    sandbox.run("perft chess -1").refuses("0..=64");
}

#[test]
fn samples_are_written_but_never_over_a_file_that_was_edited() {
    let sandbox = Sandbox::new();
    sandbox.run("samples mine").succeeds();
    sandbox.run("samples mine").succeeds();
    sandbox.write("mine/actions/a0.txt", "0\n");
    sandbox.run("samples mine").refuses("--force");
    assert_eq!(sandbox.read("mine/actions/a0.txt"), "0\n");
    sandbox.run("samples mine --force").succeeds();
    assert!(sandbox.read("mine/actions/a0.txt").starts_with("0\nJ\nK\n"));
}

#[test]
fn help_leads_with_examples_and_the_manuals_cover_the_commands() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("--help").succeeds().stdout;
    let introduction = help.split("Usage:").next().unwrap();
    for game in ["sokoban", "jeson-mor", "chess", "pacman", "ysyl"] {
        assert!(introduction.contains(game), "{introduction}");
    }
    assert!(help.find("replay 3 map02.map").unwrap() < help.find("Usage:").unwrap());
    sandbox.run("completions bash").succeeds().prints("--max-states");
    sandbox.run("man").succeeds().prints(".TH replay 1").prints(".SH \"REPLAY EXPLORE\"");
    sandbox.run("").refuses("Examples:");
}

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
    sandbox
        .write("s.toml", "map = “map02.map”\n")
        .run("run s.toml")
        .refuses("`“` is a smart quote");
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
    let mut texts = Vec::from_iter(
        ["text", "json"]
            .map(|format| sandbox.run(&format!("{plan} --format {format}")).succeeds().stdout),
    );
    sandbox.run("watch out --html out/page.html").succeeds();
    let files = std::fs::read_dir(sandbox.path("out")).unwrap();
    texts.extend(files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()));
    assert!(texts.iter().all(|text| !text.contains('\u{202e}')));
    assert!(sandbox.read("out/games.csv").contains("a\\u{202e}b"));
    assert!(sandbox.read("out/games.jsonl").contains("a\\u202eb"));
}
