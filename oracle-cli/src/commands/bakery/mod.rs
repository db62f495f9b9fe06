//! `oracle bakery`.

mod api;
mod bands;
mod files;
mod guard;
mod live;
mod overlays;
mod params;
mod plan;

use crate::failure::{Failure, Outcome};
use crate::output;
use crate::project::{Overlays, ProjectFolder};
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

const DEFAULT_PORT: u16 = 4747;

/// Browse, fix and compose the content in a browser
#[derive(clap::Args)]
pub struct Bakery {
    /// The port on this machine; 0 takes any that is free [default: 4747, or else any]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    /// Look for changes four times a second, on drives that do not tell of them
    #[arg(long)]
    poll: bool,
    #[command(flatten)]
    pub overlays: Overlays,
}

impl Bakery {
    pub fn run(&self, project: &ProjectFolder) -> Outcome {
        let failed = |error: io::Error| Failure::Error(format!("cannot serve the Bakery: {error}"));
        let listener = self.listen()?;
        let port = listener.local_addr().map_err(failed)?.port();
        let projects = Arc::new(overlays::Overlays::open(project, self.poll)?);

        let address = format!("http://127.0.0.1:{port}/");
        output::styled(format_args!("The Bakery is at {address}\n"))?;
        if !self.no_open && open::that_detached(&address).is_err() {
            output::note("no browser could be started; open the address in one\n");
        }
        let routes = api::routes(projects).layer(axum::middleware::from_fn_with_state(port, guard::guard));
        let serve = async {
            listener.set_nonblocking(true)?;
            axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await
        };
        tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .and_then(|runtime| runtime.block_on(serve))
            .map_err(failed)
    }

    fn listen(&self) -> Outcome<TcpListener> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let bound = self.port.map_or_else(|| bind(DEFAULT_PORT).or_else(|_| bind(0)), bind);
        bound.map_err(|error| {
            Failure::Error(format!(
                "cannot listen on port {}: {error}; name another with `--port`",
                self.port.unwrap_or(DEFAULT_PORT)
            ))
        })
    }
}
