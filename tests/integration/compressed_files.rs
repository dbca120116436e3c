//! Compressed files and standard input, wherever a file is read.

use std::fs;
use std::io::Write;

use flate2::{Compression, GzBuilder};

use crate::support::{Sandbox, repository, repository_text, zipped};

fn gzip(builder: GzBuilder, bytes: &[u8]) -> Vec<u8> {
    let mut encoder = builder.write(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// `bytes` under each extension, in two members or frames where the format has them.
fn packed(name: &str, bytes: &[u8]) -> [(String, Vec<u8>); 3] {
    let halves = bytes.chunks(bytes.len() / 2 + 1);
    // Lichess's files put a frame that is to be skipped before each real one.
    let skippable = [0x50, 0x2A, 0x4D, 0x18, 4, 0, 0, 0, 1, 2, 3, 4];
    let frame = |half| {
        let mut encoder = zstd::Encoder::new(skippable.to_vec(), 1).unwrap();
        encoder.include_checksum(true).unwrap();
        encoder.write_all(half).unwrap();
        encoder.finish().unwrap()
    };
    let members = halves.clone().flat_map(|half| gzip(GzBuilder::new(), half)).collect();
    let frames = halves.flat_map(frame).collect();
    [
        (format!("{name}.gz"), members),
        (format!("{name}.ZST"), frames),
        (format!("{name}.zip"), zipped(&[(name, bytes), ("__MACOSX/._x", b"\0")])),
    ]
}

fn sample(name: &str) -> Vec<u8> {
    fs::read(repository(name)).unwrap()
}

#[test]
fn a_packed_book_gives_the_very_files_of_the_plain_one() {
    let sandbox = Sandbox::new();
    let book = sample("maps/openings.epd");
    let record = |name: &str| {
        sandbox
            .run(&format!("tournament random random --games 4 --map {name} --out out --force"))
            .succeeds();
        sandbox.read("out/games.jsonl")
    };
    sandbox.write("book.epd", &book);
    let expected = record("book.epd");
    for (name, bytes) in packed("book.epd", &book) {
        sandbox.write(&name, bytes);
        assert_eq!(record(&name), expected, "{name}");
    }
}

#[test]
fn maps_actions_games_and_records_are_unpacked() {
    let sandbox = Sandbox::new();
    for path in ["maps/map02.map", "actions/a0.txt", "maps/classics.pgn"] {
        for (name, bytes) in packed(path.rsplit('/').next().unwrap(), &sample(path)) {
            sandbox.write(&name, bytes);
        }
    }
    let race = |files: &str| {
        sandbox.run(&format!("1 {files} --format json --record r.jsonl")).succeeds().stdout
    };
    assert_eq!(
        race("map02.map.zip ROUND_ROBIN 0 a0.txt.gz"),
        race("map02.map ROUND_ROBIN 0 a0.txt")
    );
    let [(name, bytes), ..] = packed("r.jsonl", sandbox.read("r.jsonl").as_bytes());
    sandbox
        .write(&name, bytes)
        .run("verify r.jsonl.gz classics.pgn.ZST classics.pgn.zip")
        .succeeds();
}

#[test]
fn padding_a_long_window_and_backslashes_make_no_difference() {
    let sandbox = Sandbox::new();
    let fen = sample("maps/kiwipete.fen");
    let padded = [gzip(GzBuilder::new(), &fen), vec![0; 20_000]].concat();
    // This is `zstd --long=31` on a pipe, where it cannot fit the window to the file.
    let mut long = zstd::Encoder::new(Vec::new(), 1).unwrap();
    long.window_log(31).unwrap();
    long.write_all(&fen).unwrap();
    let from_windows = zipped(&[("a\\", &b""[..]), ("a\\k.fen", &fen), ("a\\Thumbs.db", b"x")]);
    for (name, bytes) in
        [("k.fen.gz", &padded), ("k.fen.zst", &long.finish().unwrap()), ("k.zip", &from_windows)]
    {
        let run = sandbox.write(name, bytes).run(&format!("perft {name} 1"));
        assert_eq!(run.succeeds().stdout, "48\n");
    }
    sandbox.write("k.fen.gz", [&padded[..], b"no member of a gzip"].concat());
    sandbox.run("perft k.fen.gz 1").refuses("k.fen.gz … unpacked");
}

#[test]
fn the_name_inside_tells_the_game() {
    let sandbox = Sandbox::new();
    let fen = sample("maps/kiwipete.fen");
    sandbox.write("download.zip", zipped(&[("positions/k.fen", &fen)]));
    sandbox.write("download.gz", gzip(GzBuilder::new().filename("k.fen"), &fen));
    for name in ["download.zip", "download.gz"] {
        assert_eq!(sandbox.run(&format!("perft {name} 1")).succeeds().stdout, "48\n");
    }
}

#[test]
fn a_dash_is_standard_input() {
    let sandbox = Sandbox::new();
    sandbox
        .run_with_input("verify - --game chess", &repository_text("maps/classics.pgn"))
        .succeeds()
        .prints("0 failed");
    let book = "tournament chess random random --games 2 --map - --order random";
    sandbox.run_with_input(book, &repository_text("maps/openings.epd")).succeeds();
    sandbox
        .run_with_input("1 map02.map ROUND_ROBIN 0 -", &repository_text("actions/a0.txt"))
        .succeeds();
    sandbox
        .run_with_input("1 - ROUND_ROBIN 0 -", &repository_text("maps/map02.map"))
        .refuses("only one file");
}

#[test]
fn a_cut_or_damaged_archive_is_refused_however_much_of_it_is_sound() {
    let sandbox = Sandbox::new();
    let games = sample("maps/classics.pgn").repeat(200);
    for (name, bytes) in packed("g.pgn", &games) {
        let mut flipped = bytes.clone();
        flipped[bytes.len() / 3] ^= 0x55;
        for damaged in [&bytes[..bytes.len() - 30], &bytes[..12 + 1], &flipped, b"plain text"] {
            sandbox.write(&name, damaged);
            for command in ["verify", "export"] {
                sandbox.run(&format!("{command} {name}")).refuses(&format!("{name} … unpacked"));
            }
            sandbox.run(&format!("tournament chess --map {name}")).refuses(&name);
        }
    }
}

#[test]
fn a_zip_of_several_files_or_none_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("two.zip", zipped(&[("a.pgn", "*"), ("b.pgn", "*")]));
    sandbox.run("verify two.zip").refuses("2 files … a.pgn … b.pgn");
    sandbox
        .write("none.zip", zipped(&[(".DS_Store", "")]))
        .run("verify none.zip")
        .refuses("none.zip … no file");
}

#[test]
fn limits_count_the_unpacked_bytes() {
    let sandbox = Sandbox::new();
    let endless = |letter| zstd::encode_all(&[letter; 1 << 20][..], 1).unwrap().repeat(10_000);
    sandbox.write("a.map.zst", endless(b'#')).write("b.epd.zst", endless(b'\n'));
    sandbox.run("1 a.map.zst ROUND_ROBIN 0 a0.txt").refuses("limit … 64 MiB");
    sandbox.run("tournament --map b.epd.zst").refuses("limit … 4 MiB");
    sandbox.run("verify b.epd.zst").refuses("limit … 4 MiB");
}
