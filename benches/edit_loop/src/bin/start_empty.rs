//! A program with no content.

fn main() {
    println!("{}", std::hint::black_box(1u32));
}
