//! The `oracle` command.

mod commands;
mod failure;
mod output;
mod paths;
mod progress;
mod project;
mod saves;

use clap::Parser;
use commands::Command;
use std::path::PathBuf;
use std::process::ExitCode;

/// A check makes millions of small values on every core, which the system's allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Checks, inspects and exports Pool Oracle content.
#[derive(Parser)]
#[command(name = "oracle", version, after_help = "Exit status: 0 with no errors, 1 with errors, 2 for a wrong call.")]
struct Arguments {
    /// The project's folder [default: this one, or the nearest project above it]
    #[arg(short = 'C', value_name = "DIR", global = true)]
    folder: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let Arguments { folder, command } = Arguments::parse();
    match command.run(folder) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => output::report(failure),
    }
}
