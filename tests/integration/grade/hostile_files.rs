//! Submissions that are damaged, endless or out to reach other files.

use super::{RIGHT, one_task};
use crate::support::{assert_lacks, assert_mentions, json_column, zipped};

#[test]
fn hostile_files_cost_only_their_owner() {
    let sandbox = one_task("");
    let nested =
        (0..5).fold(zipped(&[("a.txt", RIGHT)]), |inner, _| zipped(&[("more.zip", inner)]));
    sandbox
        .write("class/1 good/a.txt", RIGHT)
        .write(
            "class/2 escape.zip",
            zipped(&[("../1 good/a.txt", "0\nK\n"), ("../../outside.txt", "")]),
        )
        .write("class/3 nested.zip", nested)
        .write("class/4 cut.zip", &zipped(&[("a.txt", RIGHT)])[..40])
        .write("class/5 other.rar", "Rar!")
        .write("class/6 binary/a.txt", b"PK\x03\x04\0\0\0\0")
        .write("class/7 lucky/a.txt", RIGHT)
        .write("class/7 lucky/notes.zip", "no zip")
        .write("class/=8<script>/a.txt", "0\n<script>alert(1)</script>\n")
        .write("class/index.html", "");
    let rows = sandbox
        .run("grade a.toml class --out out --format json")
        .succeeds()
        .warns("index.html … no student")
        .json();
    assert_eq!(json_column(&rows, "total"), [2, 0, 0, 0, 0, 0, 2, 0]);
    let causes = [
        "",
        "missing a.txt",
        "3 … zips",
        "damaged",
        "only archives",
        "unreadable a.txt",
        "",
        "unreadable a.txt:2",
    ];
    for (problems, cause) in json_column(&rows, "problems").iter().zip(causes) {
        assert_mentions(problems.as_str().unwrap(), cause);
        assert_eq!(problems == "", cause.is_empty(), "{problems}");
    }
    assert_mentions(&sandbox.read("out/grades.csv"), "\n'=8<script>,");
    assert_lacks(&sandbox.read("out/feedback/_8_script_.html"), "<script>");
    assert_eq!(sandbox.read("class/1 good/a.txt"), RIGHT);
    assert!(!sandbox.path("outside.txt").exists());
}

#[test]
fn an_archive_that_unpacks_without_end_is_given_up() {
    let sandbox = one_task("");
    sandbox
        .write("class/bomb.zip", zipped(&[("a.txt", vec![b'\n'; 257 << 20])]))
        .write("class/good/a.txt", RIGHT);
    sandbox
        .run("grade a.toml class --format csv")
        .succeeds()
        .prints("bomb … limit … 256 MiB")
        .prints("\ngood,,false,2,2,\n");
}

#[test]
#[cfg(unix)]
fn links_and_pipes_are_not_followed_and_names_that_are_no_text_stay_apart() {
    use std::ffi::OsStr;
    use std::fs;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    let sandbox = one_task("");
    sandbox.write("class/a/a.txt", RIGHT).write("class/b/x", "").write("class/c/x", "");
    symlink("../a/a.txt", sandbox.path("class/b/a.txt")).unwrap();
    symlink("../a", sandbox.path("class/b/folder")).unwrap();
    rustix::fs::mkfifoat(rustix::fs::CWD, sandbox.path("class/c/a.txt"), 0o600.into()).unwrap();
    for name in [b"d\xfe", b"d\xff"] {
        let folder = sandbox.path("class").join(OsStr::from_bytes(name));
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("a.txt"), RIGHT).unwrap();
    }
    let rows = sandbox.run("grade a.toml class --out out --format json").succeeds().json();
    assert_eq!(json_column(&rows, "total"), [2, 0, 0, 2, 2]);
    assert_eq!(sandbox.path("out/feedback").read_dir().unwrap().count(), 5);
}
