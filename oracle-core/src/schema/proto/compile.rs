//! Proto files to descriptors, through protox.

use crate::config::Config;
use crate::diagnostic::{Code, Problem, Problems};
use crate::files::{Inputs, path};
use crate::source::{Source, Sources};
use foldhash::HashMap;
use miette::Diagnostic;
use oracle_schema::model::Span;
use prost_reflect::{DescriptorPool, FileDescriptor};
use prost_types::source_code_info::Location;
use protox::file::{File, FileResolver, GoogleFileResolver};
use std::sync::Arc;

const OPTIONS_NAME: &str = "oracle/options.proto";
const OPTIONS: &str = include_str!("../../../proto/oracle/options.proto");

pub struct Protos {
    pub pool: DescriptorPool,
    /// A file has an error, so a name that is not found may yet be right.
    pub is_broken: bool,
    /// The project's own files, by the name that imports use.
    files: HashMap<String, OwnFile>,
}

struct OwnFile {
    id: u32,
    source: Arc<Source>,
    locations: HashMap<Vec<i32>, Location>,
}

/// Parsed files by name; None for one whose error has been reported.
struct Parsed(HashMap<String, Option<File>>);

impl FileResolver for Parsed {
    fn open_file(&self, name: &str) -> Result<File, protox::Error> {
        match self.0.get(name) {
            Some(file) => file.clone().ok_or_else(|| protox::Error::new("reported already")),
            None if name == OPTIONS_NAME => File::from_source(name, OPTIONS),
            None => GoogleFileResolver::new().open_file(name),
        }
    }
}

impl Protos {
    pub fn compile(config: &Config, inputs: &mut Inputs, sources: &mut Sources, problems: &mut Problems) -> Self {
        let problems_before = problems.len();
        // A pattern's own folder serves where no include folder holds a file.
        let folders = config
            .proto
            .bases()
            .map(|base| if base.ends_with(".proto") { path::clean(&format!("{base}/..")) } else { base.to_owned() });
        let includes: Vec<String> = config.proto_include.iter().cloned().chain(folders).collect();
        let roots = roots(config, &includes, inputs, sources, problems);

        let mut this = Self { pool: DescriptorPool::new(), is_broken: false, files: HashMap::default() };
        let (mut parsed, mut queue) = (Parsed(HashMap::default()), roots.clone());
        while let Some((name, file)) = queue.pop() {
            if parsed.0.contains_key(&name) {
                continue;
            }
            let file = this.parse(&name, &file, inputs, sources, problems);
            for import in file.iter().flat_map(|file| &file.file_descriptor_proto().dependency) {
                if !is_supplied(import) && !roots.iter().any(|(root, _)| root == import) {
                    let found =
                        includes.iter().map(|folder| path::join(folder, import)).find(|file| inputs.is_file(file));
                    queue.extend(found.map(|file| (import.clone(), file)));
                }
            }
            parsed.0.insert(name, file);
        }

        let mut compiler = protox::Compiler::with_file_resolver(parsed);
        for (name, _) in &roots {
            if let Err(error) = compiler.open_file(name) {
                this.report(&error, problems);
            }
        }
        Self { pool: compiler.descriptor_pool(), is_broken: problems.len() > problems_before, ..this }
    }

    /// The span of the name, and the comments, of the declaration at `path`.
    pub fn declaration(&self, file: &FileDescriptor, path: &[i32]) -> (Span, String) {
        let Some(file) = self.files.get(file.name()) else { return (Span::NONE, String::new()) };
        let comments =
            file.locations.get(path).map(|at| format!("{}{}", at.leading_comments(), at.trailing_comments()));
        let offset = |line: i32, column: i32| file.source.line_start(line as usize + 1) + column as usize;
        let span = match file.locations.get([path, &[1]].concat().as_slice()).map(|name| name.span.as_slice()) {
            Some(&[line, start, end]) => Span::new(file.id, offset(line, start)..offset(line, end)),
            _ => Span::new(file.id, 0..0),
        };
        (span, comments.unwrap_or_default())
    }

    fn parse(
        &mut self,
        name: &str,
        file: &str,
        inputs: &Inputs,
        sources: &mut Sources,
        problems: &mut Problems,
    ) -> Option<File> {
        let (id, source) = sources.load(inputs.files, file, problems)?;
        let parsed = File::from_source(name, &source.text);
        let info = parsed.iter().filter_map(|file| file.file_descriptor_proto().source_code_info.as_ref());
        let locations = info.flat_map(|info| &info.location).map(|at| (at.path.clone(), at.clone())).collect();
        self.files.insert(name.to_owned(), OwnFile { id, source, locations });
        parsed.map_err(|error| self.report(&error, problems)).ok()
    }

    fn report(&self, error: &protox::Error, problems: &mut Problems) {
        let Some(name) = error.file() else { return };
        let all = [error as &dyn Diagnostic].into_iter().chain(error.related().into_iter().flatten());
        for one in all {
            let label = one.labels().and_then(Iterator::last);
            let range = label.map_or(0..0, |label| label.offset()..label.offset() + label.len());
            let file = self.files.get(name);
            let span = file.map_or(Span::NONE, |file| Span::new(file.id, range.clone()));
            let written = file.and_then(|file| file.source.text.get(range)).unwrap_or_default();
            let message = one.to_string();
            if let Some((cause, help)) = unsupported(written, &message) {
                problems.push(Problem::new(Code::Schema, span, cause).help(help));
                continue;
            }
            let mut help = one.help().map(|help| help.to_string());
            if help.is_none() && error.is_file_not_found() {
                help = Some("imports are looked up in the folders of `proto_include`".to_owned());
            }
            if help.is_none() && written.contains("oracle.field") && message.contains("not defined") {
                help = Some("add `import \"oracle/options.proto\";` at the top of this file".to_owned());
            }
            problems.push(Problem::new(Code::Schema, span, message).maybe_help(help));
        }
    }
}

/// The cause and the way round, where protox refuses what protoc takes. `written` is the text that it points at.
fn unsupported(written: &str, message: &str) -> Option<(&'static str, &'static str)> {
    let value = written.rsplit('=').next().unwrap_or_default().trim_start_matches([' ', '\t', '\n', '-']);
    if written == "edition" {
        Some(("protobuf editions are not read, but proto3 and proto2 are", "write `syntax = \"proto3\";`"))
    } else if ["inf", "nan"].contains(&value)
        && (written.starts_with('-') || message.contains("'double'") || message.contains("'float'"))
    {
        let help = "write the option in braces, as in `(oracle.field) = { min: -inf }`, or write `-1e999` or `1e999`";
        Some(("`inf` and `nan` are not read as an option's whole value", help))
    } else if message.starts_with("a field with JSON name") {
        let help = "rename one, or give it a name of its own with `[json_name = \"…\"]`";
        Some(("two fields of this message have the same JSON name, so an export could not tell them apart", help))
    } else {
        None
    }
}

/// The compiler's copy of these wins over a project's own.
fn is_supplied(name: &str) -> bool {
    const WELL_KNOWN: &str =
        "any api descriptor duration empty field_mask source_context struct timestamp type wrappers";
    let google = name.strip_prefix("google/protobuf/").and_then(|name| name.strip_suffix(".proto"));
    name == OPTIONS_NAME || google.is_some_and(|name| WELL_KNOWN.split(' ').any(|known| known == name))
}

/// The files that `proto` matches, each with the name that imports know it by.
fn roots(
    config: &Config,
    includes: &[String],
    inputs: &mut Inputs,
    sources: &mut Sources,
    problems: &mut Problems,
) -> Vec<(String, String)> {
    let mut roots: Vec<(String, String)> = Vec::new();
    let files = crate::source::list(config.proto.bases(), |name| name.starts_with('.'), inputs, sources, problems);
    for file in files.into_iter().filter(|file| config.proto.matches(file) && path::extension(file) == "proto") {
        let name =
            includes.iter().find_map(|folder| path::below(folder, &file)).unwrap_or(path::file_name(&file)).to_owned();
        match roots.iter().find(|(known, _)| *known == name) {
            Some((_, first)) => {
                let message = format!("this file and `{first}` both have the import name `{name}`");
                problems.push(
                    Problem::new(Code::Schema, sources.mention(&file), message)
                        .help("set `proto_include` to a folder that holds both"),
                );
            }
            None if is_supplied(&name) => {}
            None => roots.push((name, file)),
        }
    }
    roots
}
