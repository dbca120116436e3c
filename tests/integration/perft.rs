//! `replay perft`

use crate::support::Sandbox;

#[test]
fn perft_divides_the_total_among_the_first_moves_at_any_jobs() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("perft start.fen 3 --divide --jobs 3").succeeds().prints("e2e4 600\n");
    let lines: Vec<&str> = run.stdout.lines().collect();
    let count = |line: &&str| line.split(' ').nth(1).unwrap().parse::<u64>().unwrap();
    assert_eq!(lines[..20].iter().map(count).sum::<u64>(), 8_902);
    assert_eq!(lines[20..], ["8902"]);
    assert_eq!(sandbox.run("perft chess 3 --jobs 1").stdout, "8902\n");
    assert_eq!(sandbox.run("perft ysyl 0").stdout, "1\n");
    assert_eq!(sandbox.run("perft '7k/8/8/8/8/8/8/K7 w - - 0 1' 1 --game chess").stdout, "3\n");
    sandbox.run("perft '7k/8/8/8/8/8/8/K7 w - - 0 1' 1").refuses("add --game");
    sandbox.run("perft map02.map 2").refuses("game with turns");
    sandbox.run("perft chess -1").refuses("0..=64");
}
