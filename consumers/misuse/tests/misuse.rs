//! Each program in `misuse/` is refused, with the message beside it.

#[test]
fn wrong_programs_do_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/misuse/*.rs");
}
