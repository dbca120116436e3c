//! `--help`, `replay completions` and `replay man`

use crate::support::{GAMES, Sandbox, assert_mentions};

#[test]
fn help_leads_with_examples_and_the_manuals_cover_the_commands() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("--help").succeeds().stdout;
    let introduction = help.split("Usage:").next().unwrap();
    for game in GAMES {
        assert_mentions(introduction, game);
    }
    assert!(help.find("replay 3 map02.map").unwrap() < help.find("Usage:").unwrap());
    sandbox.run("completions bash").succeeds().prints("--max-states");
    sandbox.run("man").succeeds().prints(".TH replay 1").prints(".SH \"REPLAY EXPLORE\"");
    sandbox.run("").refuses("Examples:");
}
