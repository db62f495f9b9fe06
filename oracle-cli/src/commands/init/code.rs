//! The build script and the crate roots. A Rust file that exists is never changed, and no new one
//! is written that would keep the package from building.

use super::manifest::Manifest;
use super::plan::Plan;
use super::samples::COMPONENTS;
use toml_edit::{DocumentMut, Item};

const MAIN: &str = "src/main.rs";
const CONTENT_MODULE: &str = include_str!("templates/content.rs.in");

pub fn add(package: &Manifest, has_samples: bool, plan: &mut Plan) {
    let is_built = add_build_script(package, plan) & has_usable_edition(package, plan);
    let roots = Roots::of(package, plan);
    let declares_components = plan.will_have(COMPONENTS) && !roots.declare("components", plan);
    let modules = format!("{}{CONTENT_MODULE}", if declares_components { "pub mod components;\n\n" } else { "" });
    let main = |modules: &str, library: &str| {
        let template = match has_samples {
            true => include_str!("templates/main_samples.rs.in"),
            false => include_str!("templates/main.rs.in"),
        };
        template.replace("{modules}", modules).replace("{crate}", library)
    };

    if roots.include_content(plan) {
        return;
    }
    // The tables must be in the crate that has the components.
    let has_own_modules = roots.declare("components", plan) || roots.declare("content", plan) || names_rust_files(plan);
    let home = roots.existing(plan).find(|root| declares(&plan.text(root), "components"));
    let home = home.or(roots.existing(plan).next()).map(str::to_owned);
    let can_add_library = !plan.has(&roots.library) && !is_off(package, "autolib");
    match home {
        Some(home) if has_own_modules || !can_add_library && (roots.has_program || !is_built) => {
            let instruction = match roots.declare("content", plan) {
                true => format!("add to {home}, with another name than your own `content` module has:"),
                false => format!("add to {home}:"),
            };
            plan.leave(instruction, modules);
        }
        Some(home) if !can_add_library => {
            plan.create(MAIN, main(&format!("{modules}\n"), "crate"));
            plan.hint(format!("to use the tables in the library, move these lines from {MAIN} to {home}:"), modules);
        }
        _ if !is_built => plan.leave(format!("run `oracle init` again, or create {} with:", roots.library), modules),
        _ => {
            plan.create(&roots.library, format!("//! The game's content.\n\n{modules}"));
            let name = package.text(&["lib", "name"]).or(package.text(&["package", "name"]));
            let name = name.unwrap_or_default().replace('-', "_");
            match roots.has_program {
                true => plan.hint("your program reaches the tables through:", format!("use {name}::content;")),
                false => plan.create(MAIN, main("", &name)),
            }
        }
    }
}

/// Returns whether the build script will compile the content.
fn add_build_script(package: &Manifest, plan: &mut Plan) -> bool {
    let script = package.text(&["package", "build"]).unwrap_or("build.rs");
    plan.create(script, include_str!("templates/build.rs.in"));
    let is_called = !plan.has(script) || code_lines(&plan.text(script)).any(|line| line.contains("oracle_build::"));
    if !is_called {
        plan.leave(format!("add to `main` in {script}:"), "oracle_build::build();");
    }
    if is_off(package, "build") {
        plan.leave("delete from Cargo.toml:", "build = false");
    }
    is_called && !is_off(package, "build")
}

fn has_usable_edition(package: &Manifest, plan: &mut Plan) -> bool {
    let is_usable = package.get(&["package", "edition"]).is_some_and(|edition| edition.as_str() != Some("2015"));
    if !is_usable {
        plan.leave("generated code needs a later edition than 2015; set under `[package]`:", "edition = \"2024\"");
    }
    is_usable
}

fn is_off(package: &Manifest, key: &str) -> bool {
    package.get(&["package", key]).and_then(Item::as_bool) == Some(false)
}

fn names_rust_files(plan: &Plan) -> bool {
    let is_empty = |files: &Item| files.as_array().is_some_and(|files| files.is_empty());
    let config = plan.text("oracle.toml").parse::<DocumentMut>();
    config.is_ok_and(|config| config.get("rust").is_some_and(|files| !is_empty(files)))
}

/// The files at which the package's crates start.
struct Roots {
    library: String,
    programs: Vec<String>,
    has_program: bool,
}

impl Roots {
    fn of(package: &Manifest, plan: &Plan) -> Self {
        let declared = (0..).map_while(|position: usize| package.get(&["bin"])?.get(position));
        let paths = declared.filter_map(|program| program.get("path")?.as_str());
        let programs: Vec<_> = paths.chain([MAIN]).map(str::to_owned).collect();
        Self {
            library: package.text(&["lib", "path"]).unwrap_or("src/lib.rs").to_owned(),
            has_program: plan.has("src/bin") || programs.iter().any(|program| plan.has(program)),
            programs,
        }
    }

    fn existing<'a>(&'a self, plan: &Plan) -> impl Iterator<Item = &'a str> {
        [&self.library].into_iter().chain(&self.programs).map(String::as_str).filter(|root| plan.has(root))
    }

    fn declare(&self, module: &str, plan: &Plan) -> bool {
        self.existing(plan).any(|root| declares(&plan.text(root), module))
    }

    fn include_content(&self, plan: &Plan) -> bool {
        let mut files = self.existing(plan).chain(["src/content.rs", "src/content/mod.rs"]);
        files.any(|file| code_lines(&plan.text(file)).any(|line| line.contains("include_content!")))
    }
}

fn declares(code: &str, module: &str) -> bool {
    code_lines(code).any(|line| {
        let words: Vec<_> = line.split([' ', '\t', ';', '{', '\u{FEFF}']).filter(|word| !word.is_empty()).collect();
        words.windows(2).any(|pair| pair == ["mod", module])
    })
}

fn code_lines(code: &str) -> impl Iterator<Item = &str> {
    code.lines().map(|line| line.split("//").next().unwrap_or(line))
}
