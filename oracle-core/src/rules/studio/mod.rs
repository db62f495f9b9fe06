//! A studio's own rules: the `[rules]` of oracle.toml, which are written in CEL.

mod evaluate;
mod meter;
mod names;
mod results;
mod types;
mod values;

pub(crate) use results::Results;

use crate::config::{RuleConfig, Text};
use crate::diagnostic::{Code, Help, Problem, Problems, quoted};
use crate::schema::{Catalog, Holders, field_named};
use crate::typed::unwrapped;
use cel::common::types::{CelBool, CelInt, CelString, DYN_TYPE, INT_TYPE, STRING_TYPE};
use cel::common::value::CowVal;
use cel::{Env, ExecutionError, IdedExpr, extensions};
use names::NameChecker;
use oracle_schema::model::{MessageId, TableId, Type};
use rayon::{ThreadPool, ThreadPoolBuilder};
use regex::Regex;
use std::sync::{Arc, LazyLock};
use types::Static;

/// In bytes.
const MAX_LENGTH: usize = 4096;
const MAX_DEPTH: u16 = 32;

/// The parser and the interpreter recurse, and in an unoptimised build script a level takes up to 200 KB.
static DEEP_THREADS: LazyLock<ThreadPool> =
    LazyLock::new(|| ThreadPoolBuilder::new().stack_size(64 << 20).build().expect("the system can start threads"));

/// One for each rule of oracle.toml. None if the rule is off, or cannot be compiled.
#[derive(Default)]
pub(crate) struct StudioRules(pub Vec<Option<StudioRule>>);

pub(crate) struct StudioRule {
    /// Its position in oracle.toml.
    number: usize,
    message: MessageId,
    /// Set if it is only for the records of this table.
    table: Option<TableId>,
    holders: Holders,
    /// The positions of the fields that lead to the place to show.
    at: Vec<usize>,
    /// The tables that it reads.
    tables: Vec<TableId>,
    expression: IdedExpr,
    env: Arc<Env>,
}

impl StudioRules {
    pub fn compile(catalog: &Catalog, problems: &mut Problems) -> Self {
        let rules = catalog.config.rules.iter().enumerate().map(|(number, config)| {
            let rule = DEEP_THREADS.install(|| StudioRule::compile(catalog, number, config, problems))?;
            let lint = catalog.config.lints.iter().find(|(code, _)| *code == config.code);
            lint.map_or(config.level, |(_, level)| *level).map(|_| rule)
        });
        Self(rules.collect())
    }
}

impl StudioRule {
    fn compile(catalog: &Catalog, number: usize, config: &RuleConfig, problems: &mut Problems) -> Option<Self> {
        let mut env = Env::stdlib().with_optional_support(false);
        for extension in [extensions::math, extensions::two_var_comprehensions] {
            env.add_extension(extension).expect("the extensions declare no name twice");
        }
        let parsed = parse(&env, &config.check).map_err(|problem| problems.push(problem));
        let (message, table) = subject(catalog, &config.on, problems)?;
        let at = config.at.as_ref().map_or(Ok(Vec::new()), |path| fields_at(catalog, message, path));
        let at = at.map_err(|problem| problems.push(problem));

        let this = table.map_or_else(|| Static::of(&catalog.schema, &Type::Message(message)), Static::Record);
        let (mut expression, mut checker) = (parsed.ok()?, NameChecker::new(catalog, &env, &config.check, this));
        checker.rule(&mut expression);
        let NameChecker { problems: mut mistakes, tables, patterns, .. } = checker;
        if !mistakes.is_empty() {
            problems.append(&mut mistakes);
            return None;
        }
        add_functions(&mut env, patterns);
        let holders = Holders::of(&catalog.schema, |id| id == message);
        Some(Self { number, message, table, holders, at: at.ok()?, tables, expression, env: Arc::new(env) })
    }

    fn applies_to(&self, catalog: &Catalog, table: TableId) -> bool {
        self.table.map_or(self.holders.contains(catalog.tables[table.0].message), |own| own == table)
    }
}

fn parse(env: &Env, check: &Text) -> Result<IdedExpr, Problem> {
    let limit = |text: String| Problem::new(Code::Limit, check.span, text).help("split it into several rules");
    if check.value.len() > MAX_LENGTH {
        return Err(limit(format!("this rule is longer than {MAX_LENGTH} bytes")));
    }
    env.parser().max_recursion_depth(MAX_DEPTH).parse(&check.value).map_err(|errors| {
        if errors.errors.iter().any(|error| error.msg.contains("Recursion limit")) {
            return limit(format!("this rule nests deeper than {MAX_DEPTH} levels"));
        }
        let reason = errors.errors.first().map(|error| {
            // The parser goes on to list every token that it could have taken.
            let reason = error.msg.trim_start_matches("Syntax error: ").split(" expecting ").next().unwrap_or_default();
            format!(
                ": {}, in its line {}, column {}",
                reason.replace("'<EOF>'", "at the end"),
                error.pos.0,
                error.pos.1
            )
        });
        Problem::new(Code::Config, check.span, format!("this is not valid CEL{}", reason.unwrap_or_default()))
            .help("write `==`, `&&`, `||` and `!`, and put text in quotes")
    })
}

/// The message that `on` names, and the table if it names one.
fn subject(catalog: &Catalog, on: &Text, problems: &mut Problems) -> Option<(MessageId, Option<TableId>)> {
    if let Some(table) = catalog.config.table(&on.value) {
        let described = &catalog.tables[table.0];
        return described.is_known.then_some((described.message, Some(table)));
    }
    let component = catalog.rust.components.iter().find(|component| component.name == on.value);
    let messages = &catalog.schema.messages;
    let message = messages.iter().position(|message| message.name == on.value && !on.value.is_empty()).map(MessageId);
    let found = component.map_or(message, |component| component.message);
    if found.is_none() && component.is_none() && !catalog.protos.is_broken && !catalog.rust.is_broken {
        let tables = catalog.table_ids().map(|table| catalog.table_name(table));
        let known = tables.chain(messages.iter().map(|message| message.name.as_str()));
        let in_package = known.clone().find(|known| known.ends_with(&format!(".{}", on.value)));
        let nearest = in_package.or_else(|| oracle_syntax::names::nearest(&on.value, known));
        let problem =
            Problem::new(Code::Config, on.span, format!("{} is no table, message or component", quoted(&on.value)));
        problems.push(problem.maybe_help(nearest.map(Help::did_you_mean)));
    }
    Some((found?, None))
}

fn fields_at(catalog: &Catalog, message: MessageId, path: &Text) -> Result<Vec<usize>, Problem> {
    let (mut ty, mut positions) = (&Type::Message(message), Vec::new());
    for name in path.value.split('.') {
        let wrong = |text| Problem::new(Code::Config, path.span, text);
        let Type::Message(id) = *unwrapped(&catalog.schema, ty) else {
            let problem = wrong(format!("`at` cannot lead to {}, since what holds it is no message", quoted(name)));
            return Err(problem.help("to point into a list, put the rule on the message of its elements"));
        };
        let mut holder = ty.present();
        while let Type::Message(wrapper) = holder
            && *wrapper != id
        {
            holder = catalog.schema[*wrapper].fields[0].ty.present();
            positions.push(0);
        }
        let position = field_named(&catalog.schema[id], name).map_err(|(text, help)| wrong(text).maybe_help(help))?;
        positions.push(position);
        ty = &catalog.schema[id].fields[position].ty;
    }
    Ok(positions)
}

/// Declares the functions that [`NameChecker`] has put into the expression.
fn add_functions(env: &mut Env, patterns: Vec<Regex>) {
    let charge = env.add_overload(names::CHARGE, "charge", vec![DYN_TYPE], |mut arguments| {
        meter::charge(arguments[0].as_ref())?;
        Ok(arguments.remove(0))
    });
    let matches = env.add_overload_with(names::MATCHES, "matches", vec![STRING_TYPE, INT_TYPE], move |arguments| {
        let both = arguments[0].downcast_ref::<CelString>().zip(arguments[1].downcast_ref::<CelInt>());
        let (text, number) = both.ok_or(ExecutionError::MissingArgumentOrTarget)?;
        Ok(CowVal::owned(CelBool::from(patterns[*number.inner() as usize].is_match(text.inner()))))
    });
    charge.and(matches).expect("no rule can declare a name that starts with `@`");
}

// The interpreter's functions are trait objects, which hide that nothing changes them. `Model` is promised to be unwind safe.
impl std::panic::RefUnwindSafe for StudioRules {}
impl std::panic::UnwindSafe for StudioRules {}
