//! The snapshot that wasm.test.ts holds wasm32 to.

#[test]
fn play() {
    insta::assert_snapshot!(consumer_wasm::play().unwrap());
}
