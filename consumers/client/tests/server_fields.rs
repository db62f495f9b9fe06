//! A client's binary holds neither the values nor the names of the server's fields.

use std::process::Command;

const CLIENT: &str = env!("CARGO_BIN_EXE_client");

fn holds(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window.eq_ignore_ascii_case(text.as_bytes()))
}

#[test]
fn the_binary_has_the_clients_fields_and_none_of_the_servers() {
    let binary = std::fs::read(CLIENT).unwrap();
    assert!(holds(&binary, "Public Lamp") && holds(&binary, "Shown to players"));
    assert!(!holds(&binary, "secret"));
}

#[test]
fn a_components_server_field_is_empty() {
    let printed = Command::new(CLIENT).output().unwrap().stdout;
    assert!(holds(&printed, "Public Lock opens with \"\""));
}
