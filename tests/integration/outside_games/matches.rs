//! Programs that play a whole game, and start the bots themselves.

use super::{games, seat_of};
use crate::support::{Sandbox, assert_mentions};
use crate::tournament::{assert_same, csv};

/// Each bot prints a number, the seed adds up to 3, and the highest wins.
const SCRIPT: &str = r#"seed=$1; shift
for bot in "$@"; do
    error=0; number=$(sh -c "$bot") || error=1
    ranks="$ranks, -$((${number:-0} + seed % 4))" errors="$errors, $error" seed=$((seed / 4))
done
printf '{\n "ranks": [%s],\n "errors": [%s],\n "attributes": []\n}\n' "${ranks#,}" "${errors#,}"
"#;
const SEEDED: &str = "tournament 'match:sh play.sh {SEED} {players}'";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("play.sh", SCRIPT);
    sandbox
}

#[test]
fn an_sprt_decides_and_shards_give_the_same_bytes() {
    let sandbox = sandbox();
    let players = "'new=cmd:echo 2 | cat' 'old=cmd:echo 1'";
    sandbox.run(&format!("{SEEDED} {players} --sprt 0,100")).succeeds().prints("passed");
    let plan = format!("{SEEDED} {players} --games 20");
    sandbox.run(&format!("{plan} --out whole")).succeeds();
    for shard in 0..2 {
        sandbox.run(&format!("{plan} --shard {shard}/2 --out shard{shard}")).succeeds();
    }
    sandbox.run("merge shard0 shard1 --out merged").succeeds();
    assert_same(&sandbox, "whole", "merged");
    assert_eq!(csv(&sandbox.read("whole/win_rates.csv"))[0]["effective_games"], "20.0");
    assert_eq!(
        sandbox.run("rate whole whole --format csv").stdout,
        sandbox.read("whole/ratings.csv")
    );
    sandbox.run("verify whole").exits(2).warns("no moves");
}

#[test]
fn an_error_is_a_forfeit_that_ranks_last() {
    let sandbox = sandbox();
    let players = "'a=cmd:echo {n}' 'b=cmd:echo 0' 'bad=cmd:echo 9; echo oops >&2; false'";
    let run =
        sandbox.run(&format!("{SEEDED} {players} --with a:arg.n=5 --seats 3 --games 3 --out run"));
    run.succeeds().warns("bad forfeits (error)");
    for game in games(&sandbox, "run") {
        assert_eq!(game["ranks"][seat_of(&game, "a")], 0);
        assert_eq!(game["ranks"][seat_of(&game, "bad")], 2);
    }
    assert_mentions(&sandbox.read("run/forfeits.jsonl"), "oops");
}

#[test]
fn without_a_seed_equal_results_count_as_one_encounter() {
    let sandbox = sandbox();
    let unseeded = "tournament 'match:sh play.sh 0 {p1} {p2}' --games 40 --min-elo a=0 --jobs 1";
    let run = sandbox.run(&format!("{unseeded} 'a=cmd:echo 2' 'b=cmd:echo 1' --out same"));
    run.exits(4).prints("{seed}");
    assert_eq!(csv(&sandbox.read("same/win_rates.csv"))[0]["effective_games"], "2.0");
    assert_eq!(sandbox.run("rate same --format csv").stdout, sandbox.read("same/ratings.csv"));

    sandbox.write("once.sh", "if [ -e lost ]; then echo 2; else : >lost; echo 0; fi");
    sandbox.run(&format!("{unseeded} 'a=cmd:sh once.sh' 'b=cmd:echo 1' --out varied")).succeeds();
    assert_eq!(csv(&sandbox.read("varied/win_rates.csv"))[0]["effective_games"], "40.0");
}

#[test]
fn anything_but_one_result_in_time_is_the_referees_fault() {
    let sandbox = sandbox();
    for (script, words) in [
        (r#"echo '{"ranks":[0,1]}'; echo broken >&2; exit 5"#, "| broken"),
        (r#"echo '[{"ranks":[0,1]}]'"#, "print one"),
        ("echo hello", "answer: hello"),
        ("sleep 60", "no result within 1s"),
    ] {
        sandbox.write("play.sh", script);
        let run = sandbox.run(&format!("{SEEDED} cmd:a cmd:b --set match-timeout=1s"));
        run.exits(3).warns(words).warns("request: sh play.sh");
    }
}

#[test]
fn what_cannot_reach_the_bots_is_refused() {
    let sandbox = sandbox();
    sandbox.run(&format!("{SEEDED} cmd:a random")).refuses("`random` … commands");
    sandbox.run(&format!("{SEEDED} cmd:a cmd:b --with a:nodes=5")).refuses("nodes cannot reach");
    sandbox.run(&format!("{SEEDED} cmd:a cmd:b --each timeout=5s")).refuses("`timeout`");
    sandbox.run(&format!("{SEEDED} cmd:a cmd:b --set max-plies=5")).refuses("`max-plies`");
    sandbox.run(&format!("{SEEDED} cmd:a cmd:b --notes")).refuses("--notes");
    sandbox
        .run("tournament 'match:sh play.sh {seed}' cmd:a cmd:b")
        .refuses("no place for the bots");
}
