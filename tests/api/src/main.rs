//! Prints a crate's public API, an item a line. Auto traits are listed, since losing `Send` is a break too.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let json = std::env::args_os().nth(1).ok_or("name a JSON file of rustdoc")?;
    print!("{}", public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build()?);
    Ok(())
}
