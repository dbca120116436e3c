//! Untidy, wrong and missing files, and wrong arguments.

use super::RACE;
use crate::support::{Sandbox, assert_lacks, utf16};

#[test]
fn untidy_action_files_give_the_clean_result() {
    let sandbox = Sandbox::new();
    let play = |file: &[u8]| {
        sandbox
            .write("a.txt", file)
            .run("1 map02.map ROUND_ROBIN 60 a.txt --format json")
            .succeeds()
            .stdout
    };
    let clean = play(b"0\nL\nJ\nE\n");

    let untidy: [&[u8]; 6] = [
        b"\xef\xbb\xbf\n0 \n\nl\n\t j\nE\n\n",
        b"# caf\xe9\n0 # me\nL # right\nJ#down\ne",
        b"0\rL\rJ",
        b"0\nL\nJ\nE\nL\nnonsense\n",
        b"00\r\nL\r\nJ\r\n",
        &utf16("0\r\nL\r\nJ\r\n"),
    ];
    for file in untidy {
        assert_eq!(play(file), clean, "{}", String::from_utf8_lossy(file));
    }
}

#[test]
fn a_bad_action_file_is_named_with_its_line_and_cause() {
    let sandbox = Sandbox::new();
    let play = |file: &str| sandbox.write("a.txt", file).run("1 map02.map ROUND_ROBIN 60 a.txt");
    play("0\nL\n  X\n").refuses("a.txt:3:3").warns("3 |   X\n   |   ^");
    play("0\nLLL\n").refuses("a.txt:2:");
    play("0\nUP\n").refuses("a.txt:2:");
    play("7\nL\n").refuses("a.txt:1:1: Player not found");
    play("-1\nL\n").refuses("player -1 … 0 or 1");
    play("99999999999999999999\n").refuses("Player not found");
    play("\n \n").refuses("a.txt … empty");
    assert_lacks(&play("0\n\x1b[2J\n").exits(2).stderr, "\x1b");
    sandbox.run("1 map02.map ROUND_ROBIN 60 gone.txt").refuses("gone.txt … no such file");
    play("0\n").succeeds();
    sandbox.run("1 map02.map ROUND_ROBIN 60 a.txt a.txt").succeeds().warns("both … player 0");
}

#[test]
fn a_bad_argument_says_what_is_allowed_and_the_likely_fix() {
    let sandbox = Sandbox::new();
    sandbox.write("folder/x", "");
    for (arguments, words) in [
        ("0 map02.map FREE_RACE 60 a0.txt", "REPEAT … from 1"),
        ("-3 map02.map FREE_RACE 60 a0.txt", "REPEAT … from 1"),
        ("1 map02.map FREE_RACE -60 a0.txt", "FPS … from 0"),
        ("1 map02.map FREE_RAEC 60 a0.txt", "mean … `FREE_RACE`"),
        ("1 map02.map 60 FREE_RACE a0.txt", "order … REPEAT MAP MODE FPS"),
        ("map02.map 1 FREE_RACE 60 a0.txt", "order … REPEAT MAP MODE FPS"),
        ("1 a0.txt FREE_RACE 60 map02.map", "`map02.map` the map?"),
        ("1 map02.map FREE_RACE 60", "action file … missing"),
        ("1 map2.map FREE_RACE 60 a0.txt", "mean … `map02.map`"),
        ("1 folder FREE_RACE 60 a0.txt", "folder … not a file"),
        ("1 map02.map FREE_RACE 60 a0.txt --level 2", "no level 2"),
        ("1 map02.map FREE_RACE 60 a0.txt --game ches", "mean … `chess`"),
        ("1 map02.map FREE_RACE 60 a0.txt --jobs 0", "from 1 to 1024"),
        ("1 map02.map FREE_RACE 60 a0.txt --pace 0", "actions a second"),
        ("--jobs 2 verify games.jsonl", "flags … after"),
        ("verfy games.jsonl", "mean … `verify`"),
    ] {
        assert_eq!(sandbox.run(arguments).refuses(words).stdout, "");
    }
}

#[test]
fn a_sample_never_stands_in_for_a_missing_file_of_the_user() {
    let sandbox = Sandbox::new();
    sandbox.write("a0.txt", "0\n").run(&format!("1 {RACE}")).refuses("a1.txt … no such file");
    let sandbox = Sandbox::new();
    sandbox.write("maps/map02.map", "0\n#####\n#Aa@#\n#####\n");
    sandbox.run("1 map02.map FREE_RACE 60 a0.txt").refuses("a0.txt … no such file");
    sandbox
        .write("actions/a0.txt", "0\nL\n")
        .run("1 map02.map FREE_RACE 60 a0.txt --expect won")
        .succeeds();
}
