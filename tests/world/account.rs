//! What `cargo run` prints.

#[test]
fn the_main_job_tells_what_it_did() {
    let output = std::process::Command::new(env!("CARGO_BIN_EXE_pool-oracle"))
        .current_dir(std::env::temp_dir())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    insta::assert_snapshot!(String::from_utf8(output.stdout).unwrap());
}

#[test]
fn it_speaks_german() {
    let output =
        std::process::Command::new(env!("CARGO_BIN_EXE_pool-oracle")).args(["--locale", "de_DE"]).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("Eisenschwert sells for 120") && text.contains("Gibt es Arbeit?"), "{text}");
}
