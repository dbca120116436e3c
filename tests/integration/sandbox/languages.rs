//! Bots in the usual languages run in the sandbox as they are.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::{env, fs};

use super::{TASK, python_bot};
use crate::support::{Run, Sandbox, fresh_command};

const JAVA_BOT: &str = r#"import java.io.*;
import java.util.regex.*;

public class Bot {
    public static void main(String[] arguments) throws IOException {
        File.createTempFile("bot", null).delete();
        var input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            Matcher legal = Pattern.compile("\"legal\":\\[(\"[^\"]*\")").matcher(line);
            System.out.println(legal.find() ? "{\"move\":" + legal.group(1) + "}" : "{\"ready\":true}");
        }
    }
}
"#;
const NODE_BOT: &str = r#"require("crypto").randomBytes(4);
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { legal } = JSON.parse(line);
    console.log(JSON.stringify(legal ? { move: legal[0] } : { ready: true }));
});
"#;
const C_BOT: &str = r#"#include <stdio.h>
#include <string.h>
int main(void) {
    static char line[1 << 20], move[32];
    while (fgets(line, sizeof line, stdin)) {
        char *legal = strstr(line, "\"legal\":[");
        if (legal && sscanf(legal + 10, "%31[^\"]", move)) printf("{\"move\":\"%s\"}\n", move);
        else puts("{\"ready\":true}");
        fflush(stdout);
    }
}
"#;

/// The student `x` gets full marks with the `command`, where `PATH` begins with `first_in_path`.
#[track_caller]
fn assert_passes(sandbox: &Sandbox, command: &str, file: &str, first_in_path: Option<PathBuf>) {
    let keys = format!(
        "players = ['own=cmd:{command}', 'random']\nfiles = ['{file}']\n\
         with.own.startup-timeout = '5m'"
    );
    let arguments = "grade a.toml class --jobs 1 --format csv";
    let mut grade = sandbox.write("a.toml", [TASK, &keys].concat()).command(arguments);
    let path = env::var_os("PATH").unwrap();
    let folders = first_in_path.into_iter().chain(env::split_paths(&path));
    grade.env("PATH", env::join_paths(folders).unwrap());
    Run::of_command(&mut grade).succeeds().prints("x,,false,5,5,\n");
}

fn build(sandbox: &Sandbox, command: &str) {
    let mut shell = fresh_command("sh");
    Run::of_command(shell.args(["-ec", command]).current_dir(sandbox.path(""))).succeeds();
}

/// A virtual environment with a module `course` that no other Python has.
fn with_venv(folder: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    build(&sandbox, &format!("python3 -m venv --without-pip {folder}"));
    build(&sandbox, &format!("cd {folder}/lib/python3*/site-packages; : >course.py"));
    sandbox.write(
        "class/x/bot.py",
        format!("#!/usr/bin/env python3\nimport course\n{}", python_bot()),
    );
    sandbox
}

#[test]
#[ignore = "needs Landlock and Python"]
fn the_systems_python_runs_a_bot_of_several_modules() {
    let sandbox = Sandbox::new();
    let modules = "import asyncio, helper, random, tempfile\n\
        asyncio.run(asyncio.sleep(0))\ntempfile.TemporaryFile()\n";
    sandbox
        .write("class/x/bot.py", modules.to_owned() + &python_bot())
        .write("class/x/helper.py", "");
    assert_passes(&sandbox, "/usr/bin/python3 bot.py", "bot.py", None);
    assert_passes(&sandbox, "python3 -m bot", "bot.py", None);
}

#[test]
#[ignore = "needs Landlock and Python"]
fn a_virtual_environment_is_found_by_its_path_and_when_it_is_active() {
    let sandbox = with_venv("venv");
    assert_passes(&sandbox, "venv/bin/python bot.py", "bot.py", None);
    for command in ["python3 bot.py", "./bot.py"] {
        assert_passes(&sandbox, command, "bot.py", Some(sandbox.path("venv/bin")));
    }
}

#[test]
#[ignore = "needs Landlock and Python"]
fn pyenv_is_asked_which_python_its_shim_means() {
    let sandbox = with_venv("pyenv/versions/course");
    sandbox
        .write(
            "pyenv/shims/python3",
            "#!/bin/sh\nexec \"$PYENV_ROOT/bin/pyenv\" exec python3 \"$@\"\n",
        )
        .write(
            "pyenv/bin/pyenv",
            "#!/bin/sh\necho \"$PYENV_ROOT/versions/$(cat .python-version)/bin/$2\"\n",
        )
        .write(".python-version", "course");
    for program in ["pyenv/shims/python3", "pyenv/bin/pyenv"] {
        fs::set_permissions(sandbox.path(program), PermissionsExt::from_mode(0o755)).unwrap();
    }
    assert_passes(&sandbox, "python3 bot.py", "bot.py", Some(sandbox.path("pyenv/shims")));
}

#[test]
#[ignore = "needs Landlock and Java"]
fn java_runs_a_source_file_and_a_class() {
    let sandbox = Sandbox::new();
    sandbox.write("class/x/Bot.java", JAVA_BOT);
    assert_passes(&sandbox, "java Bot.java", "Bot.java", None);
    assert_passes(&sandbox, "sh -c \"javac Bot.java && java Bot\"", "Bot.java", None);
}

#[test]
#[ignore = "needs Landlock and Node.js"]
fn node_runs_a_script() {
    let sandbox = Sandbox::new();
    assert_passes(sandbox.write("class/x/bot.js", NODE_BOT), "node bot.js", "bot.js", None);
}

#[test]
#[ignore = "needs Landlock and a C compiler"]
fn compiled_code_runs_and_may_be_compiled_in_the_sandbox() {
    let sandbox = Sandbox::new();
    sandbox.write("class/x/bot.c", C_BOT);
    assert_passes(&sandbox, "sh -c \"cc bot.c && ./a.out\"", "bot.c", None);
    build(&sandbox, "cc -o class/x/bot class/x/bot.c");
    assert_passes(&sandbox, "./bot", "bot", None);
}
