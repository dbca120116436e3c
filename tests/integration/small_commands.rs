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
    assert!(help.find("replay 3 map02.map").unwrap() < help.find("Usage:").unwrap());
    sandbox.run("completions bash").succeeds().prints("--max-states");
    sandbox.run("man").succeeds().prints(".TH replay 1").prints(".SH \"REPLAY EXPLORE\"");
    sandbox.run("").refuses("Examples:");
}
