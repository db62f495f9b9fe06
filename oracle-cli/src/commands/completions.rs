//! `oracle completions`.

use crate::failure::Outcome;
use crate::{Arguments, output};
use clap::CommandFactory;

/// Print a script that completes this command's words in a shell
#[derive(clap::Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Outcome {
        // The generator panics if it cannot write, as on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "oracle", &mut script);
        output::data(|out| out.write_all(&script))
    }
}
