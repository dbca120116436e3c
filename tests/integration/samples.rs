//! `replay samples`

use crate::support::Sandbox;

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
