//! The overlays that a page can choose. Each is a project of its own, so that two browser tabs can edit two of them.

use super::live::Live;
use crate::failure::{Failure, Outcome};
use crate::project::ProjectFolder;
use crate::saves::Saves;
use oracle_core::Project;
use oracle_core::diagnostic::quoted;
use oracle_tools::bakery::Refusal;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

pub struct Overlays {
    /// As the command named it.
    project: ProjectFolder,
    polls: bool,
    /// The project with the command's overlays, which a request gets unless it names another.
    pub first: Arc<Live>,
    /// By the overlay's name, or an empty one for the content alone. Each is opened when it is first chosen.
    others: Mutex<HashMap<String, Arc<Live>>>,
}

impl Overlays {
    pub fn open(project: &ProjectFolder, polls: bool) -> Outcome<Self> {
        let project = ProjectFolder { path: project.path.clone(), overlays: project.overlays.clone() };
        Ok(Self { first: follow(&project, polls)?, project, polls, others: Mutex::default() })
    }

    pub fn describe(&self) -> Value {
        json!({ "declared": self.declared(), "started": self.project.overlays })
    }

    /// The project with this one of the overlays in oracle.toml, or with none if `name` is empty.
    pub fn choose(&self, name: &str) -> Result<Arc<Live>, Refusal> {
        let overlays = Vec::from_iter((!name.is_empty()).then(|| name.to_owned()));
        if overlays == self.project.overlays {
            return Ok(self.first.clone());
        }
        let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(live) = others.get(name) {
            return Ok(live.clone());
        }
        if !overlays.iter().all(|name| self.declared().contains(name)) {
            return Err(Refusal::Missing(format!("{} is no overlay in oracle.toml", quoted(name))));
        }
        let live = follow(&ProjectFolder { path: self.project.path.clone(), overlays }, self.polls);
        let live = live.map_err(|failure| match failure {
            Failure::Error(message) => Refusal::Impossible(message),
            _ => Refusal::Impossible("the project cannot be opened again".to_owned()),
        })?;
        others.insert(name.to_owned(), live.clone());
        Ok(live)
    }

    fn declared(&self) -> Vec<String> {
        Project::new(&self.project.path).declared_overlays()
    }
}

fn follow(project: &ProjectFolder, polls: bool) -> Outcome<Arc<Live>> {
    let live = Arc::new(Live::open(project, polls));
    live.clone().follow(Saves::new(&project.path, polls)?)?;
    Ok(live)
}
