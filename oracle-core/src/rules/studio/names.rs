//! Checks each name in a rule against the schema, also in branches that no record would take.
//! On the way it makes the expression ready to run: fields become positions, and patterns are compiled.

use super::types::Static;
use super::values::variable_of;
use crate::config::Text;
use crate::diagnostic::{Code, Help, Problem, Problems, quoted};
use crate::schema::{Catalog, EnumMatch};
use crate::typed::readable;
use cel::common::ast::{CallExpr, ComprehensionExpr, EntryExpr, Expr, LiteralValue, operators};
use cel::{Env, IdedExpr};
use oracle_schema::model::{EnumId, Shape, TableId};
use oracle_syntax::names;
use regex::Regex;

/// Counts the size of its argument as steps, and returns it.
pub(super) const CHARGE: &str = "@charge";
/// Takes a text and the number of a compiled pattern.
pub(super) const MATCHES: &str = "@matches";

const FUNCTIONS: [&str; 10] =
    ["size", "contains", "startsWith", "endsWith", "matches", "int", "double", "string", "duration", "timestamp"];

pub(super) struct NameChecker<'a> {
    catalog: &'a Catalog,
    env: &'a Env,
    check: &'a Text,
    /// `this`, and then the variables of the enclosing loops.
    variables: Vec<(String, Static)>,
    pub problems: Problems,
    pub tables: Vec<TableId>,
    pub patterns: Vec<Regex>,
}

impl<'a> NameChecker<'a> {
    pub fn new(catalog: &'a Catalog, env: &'a Env, check: &'a Text, this: Static) -> Self {
        let (problems, tables, patterns) = Default::default();
        Self { catalog, env, check, variables: vec![("this".to_owned(), this)], problems, tables, patterns }
    }

    pub fn rule(&mut self, expression: &mut IdedExpr) {
        if let Some(noun) = self.expression(expression).noun().filter(|noun| Some(*noun) != Static::Bool.noun()) {
            self.error(
                format!("this gives {noun}, and a rule must give a bool"),
                Some("compare it with something".into()),
            );
        }
    }

    fn error(&mut self, message: String, help: Option<Help>) -> Static {
        // A suggestion is for one word, and must not be offered as a fix for the whole rule.
        let help = help.map(|help| help.text);
        self.problems.push(Problem::new(Code::Config, self.check.span, message).maybe_help(help));
        Static::Any
    }

    fn expression(&mut self, expression: &mut IdedExpr) -> Static {
        match &mut expression.expr {
            Expr::Literal(LiteralValue::Boolean(_)) => Static::Bool,
            Expr::Literal(LiteralValue::Double(_) | LiteralValue::Int(_) | LiteralValue::UInt(_)) => Static::Number,
            Expr::Literal(LiteralValue::String(_)) => Static::Text,
            Expr::Literal(_) | Expr::Unspecified => Static::Any,
            Expr::Ident(_) => self.variable(expression),
            Expr::Select(select) => {
                let owner = self.expression(&mut select.operand);
                let (ty, position) = self.field(&owner, &select.field);
                if select.test {
                    return Static::Bool;
                }
                if let Some(position) = position {
                    expression.expr =
                        call(operators::INDEX, vec![std::mem::take(&mut select.operand), number(position)]);
                }
                ty
            }
            Expr::Call(call) => self.call(call),
            Expr::List(list) => {
                let types: Vec<_> = list.elements.iter_mut().map(|element| self.expression(element)).collect();
                Static::List(Box::new(Static::common(types)))
            }
            Expr::Map(map) => {
                let (mut keys, mut values) = (Vec::new(), Vec::new());
                for entry in &mut map.entries {
                    if let EntryExpr::MapEntry(entry) = &mut entry.expr {
                        keys.push(self.expression(&mut entry.key));
                        values.push(self.expression(&mut entry.value));
                    }
                }
                Static::Map(Box::new(Static::common(keys)), Box::new(Static::common(values)))
            }
            Expr::Comprehension(comprehension) => self.comprehension(comprehension),
            Expr::Struct(_) => self.error("a rule cannot make a message".to_owned(), Some("compare its fields".into())),
        }
    }

    fn variable(&mut self, expression: &mut IdedExpr) -> Static {
        let Expr::Ident(name) = &expression.expr else { return Static::Any };
        if let Some((_, ty)) = self.variables.iter().rfind(|(own, _)| own == name).cloned() {
            // Only through a variable can a rule use one value many times, and so double it again and again.
            if ty.can_be_large() && !name.starts_with('@') {
                expression.expr = call(CHARGE, vec![expression.clone()]);
            }
            return ty;
        }
        let tables: Vec<_> = self.catalog.table_ids().map(|table| variable_of(self.catalog, table)).collect();
        if let Some(table) = tables.iter().position(|table| table == name).map(TableId) {
            self.tables.push(table);
            let record = if self.catalog.tables[table.0].is_known { Static::Record(table) } else { Static::Any };
            return Static::Map(Box::new(Static::Text), Box::new(record));
        }
        if self.env.types().find_type(name).is_some() {
            return Static::Any;
        }
        let known = self.variables.iter().map(|(name, _)| name).chain(&tables).map(String::as_str);
        let help = match names::nearest(name, known.filter(|name| !name.starts_with('@'))) {
            Some(nearest) => Help::did_you_mean(nearest),
            None => format!("a field is `this.{name}`, and text or an enum's value goes in quotes").into(),
        };
        self.error(format!("there is no variable or table {}", quoted(name)), Some(help))
    }

    /// The type of `owner.name`, and its position if it is a field of a message.
    fn field(&mut self, owner: &Static, name: &str) -> (Static, Option<usize>) {
        let schema = &self.catalog.schema;
        let message = match owner {
            Static::Any => return (Static::Any, None),
            Static::Map(key, value) => {
                if let Static::Enum(id) = **key {
                    self.enum_value(id, name);
                }
                return ((**value).clone(), None);
            }
            Static::Message(id) => &schema[*id],
            Static::Record(table) => &schema[self.catalog.tables[table.0].message],
            _ => {
                let help = match owner {
                    Static::Text => Some("a reference is an id; its record is in its table, as in `items[this.item]`"),
                    Static::List(_) => Some("go through it with `all` or `exists`, as in `this.parts.all(part, …)`"),
                    Static::Tuple(_) => Some("read it by position, as in `[0]`"),
                    _ => None,
                };
                let text = format!("{} has no field {}", owner.noun().unwrap_or_default(), quoted(name));
                return (self.error(text, help.map(Help::from)), None);
            }
        };
        if let Some((position, field)) = readable(message).find(|(_, field)| field.name == name) {
            return (Static::of(schema, &field.ty), Some(position));
        }
        if name == "id" && matches!(owner, Static::Record(_)) {
            return (Static::Text, None);
        }
        let known = readable(message).map(|(_, field)| field.name.as_str());
        let help = match message.oneofs.iter().any(|oneof| oneof.name == name) {
            true => Some("this is a oneof; ask for one of its arms with `has(..)`".into()),
            false => names::advice(name, known),
        };
        (self.error(format!("`{}` has no field {}", message.name, quoted(name)), help), None)
    }

    fn call(&mut self, call: &mut CallExpr) -> Static {
        if let Some(Expr::Ident(namespace)) = call.target.as_ref().map(|target| &target.expr)
            && namespace == "math"
            && !self.variables.iter().any(|(name, _)| name == namespace)
        {
            (call.func_name, call.target) = (format!("math.{}", call.func_name), None);
        }
        let arguments = call.target.as_deref_mut().into_iter().chain(&mut call.args);
        let types: Vec<_> = arguments.map(|argument| self.expression(argument)).collect();
        match (call.func_name.as_str(), types.as_slice()) {
            (operators::EQUALS | operators::NOT_EQUALS, [left, right]) => {
                self.comparison(left, right, &call.args[1]);
                self.literals(right, &call.args[0]);
                Static::Bool
            }
            (operators::IN, [member, container]) => {
                self.comparison(member, &container.member(), &call.args[1]);
                self.literals(&container.member(), &call.args[0]);
                Static::Bool
            }
            (operators::INDEX, [owner, key]) => self.index(owner, key, &call.args),
            (operators::ADD, [Static::Gathered, list]) | (operators::CONDITIONAL, [_, list, Static::Gathered]) => {
                list.clone()
            }
            (operators::CONDITIONAL, [_, yes, no]) => Static::common([yes.clone(), no.clone()]),
            (operators::ADD, [Static::List(left), Static::List(right)]) => {
                Static::List(Box::new(Static::common([(**left).clone(), (**right).clone()])))
            }
            (operators::ADD, [Static::Text | Static::Enum(_), _]) | ("string", _) => Static::Text,
            (operators::ADD | operators::SUBSTRACT, [Static::Number, _])
            | (operators::MULTIPLY | operators::DIVIDE | operators::MODULO | operators::NEGATE, _)
            | ("size" | "int" | "uint" | "double", _) => Static::Number,
            (
                operators::LESS | operators::LESS_EQUALS | operators::GREATER | operators::GREATER_EQUALS,
                [left, right],
            ) => {
                if matches!(left, Static::Enum(_)) || matches!(right, Static::Enum(_)) {
                    let help = "list the values, as in `this.rarity in ['RARITY_RARE', 'RARITY_EPIC']`";
                    self.error(
                        "an enum is its name, so this would compare by the alphabet".to_owned(),
                        Some(help.into()),
                    );
                }
                Static::Bool
            }
            (operators::LOGICAL_AND | operators::LOGICAL_OR | operators::LOGICAL_NOT, _) => Static::Bool,
            ("matches", [_, _]) => self.pattern(call),
            (name, _) if name.starts_with(['_', '@']) || self.env.function(name).is_some() => Static::Any,
            (name, _) => {
                let known = FUNCTIONS.into_iter().chain(["has", "all", "exists", "exists_one", "map", "filter"]);
                self.error(
                    format!("there is no function {} for these arguments", quoted(name)),
                    names::advice(name, known),
                )
            }
        }
    }

    fn index(&mut self, owner: &Static, key: &Static, arguments: &[IdedExpr]) -> Static {
        match (owner, &arguments[1].expr) {
            (Static::Message(_) | Static::Record(_), Expr::Literal(LiteralValue::String(name))) => {
                self.field(owner, name.inner()).0
            }
            (Static::Message(_) | Static::Record(_), _) if *key == Static::Number => {
                self.error("a message has no positions".to_owned(), Some("name the field".into()))
            }
            (Static::Tuple(types), Expr::Literal(LiteralValue::Int(position))) => {
                types.get(*position.inner() as usize).cloned().unwrap_or(Static::Any)
            }
            _ => {
                self.literals(&owner.entry().0, &arguments[1]);
                self.literals(key, &arguments[0]);
                owner.entry().1
            }
        }
    }

    /// Reports a comparison that could never be true. `written` is the right side, or the list that holds it.
    fn comparison(&mut self, left: &Static, right: &Static, written: &IdedExpr) {
        self.literals(left, written);
        let Some((a, b)) = left.noun().zip(right.noun()).filter(|(a, b)| a != b) else { return };
        let help = [left, right].into_iter().find_map(|ty| match ty {
            Static::Enum(id) => {
                let example = &self.catalog.schema[*id].values.last()?.name;
                Some(format!("an enum is its full name in quotes, such as `'{example}'`"))
            }
            Static::Message(id) if self.catalog.schema[*id].shape == Shape::Union => {
                Some("ask for a variant with `has(..)`".to_owned())
            }
            _ => None,
        });
        self.error(format!("this compares {a} with {b}, which are never equal"), help.map(Help::from));
    }

    /// If `expected` is an enum or a list of them, checks the texts that are written for it.
    fn literals(&mut self, expected: &Static, written: &IdedExpr) {
        match (expected, &written.expr) {
            (Static::Enum(id), Expr::Literal(LiteralValue::String(text))) => self.enum_value(*id, text.inner()),
            (Static::List(element), Expr::List(_)) => self.literals(element, written),
            (Static::Enum(_), Expr::List(list)) => {
                for element in &list.elements {
                    self.literals(expected, element);
                }
            }
            (Static::Enum(_), Expr::Map(map)) => {
                for entry in &map.entries {
                    if let EntryExpr::MapEntry(entry) = &entry.expr {
                        self.literals(expected, &entry.key);
                    }
                }
            }
            (_, Expr::Call(call)) if call.func_name == operators::CONDITIONAL => {
                for branch in &call.args[1..] {
                    self.literals(expected, branch);
                }
            }
            _ => {}
        }
    }

    fn enum_value(&mut self, id: EnumId, text: &str) {
        let definition = &self.catalog.schema[id];
        let known = definition.values.iter().map(|value| value.name.as_str());
        if known.clone().any(|name| name == text) {
            return;
        }
        let help = match self.catalog.enum_value(id, text) {
            EnumMatch::Value(ordinal) => {
                Some(format!("a rule has the full name, `{}`", definition.values[ordinal].name).into())
            }
            _ => names::advice(text, known),
        };
        self.error(format!("`{}` has no value {}", definition.name, quoted(text)), help);
    }

    fn pattern(&mut self, call: &mut CallExpr) -> Static {
        let Some(Expr::Literal(LiteralValue::String(pattern))) = call.args.pop().map(|last| last.expr) else {
            return self.error("`matches` takes a pattern in quotes".to_owned(), None);
        };
        match Regex::new(pattern.inner()) {
            Ok(compiled) => self.patterns.push(compiled),
            Err(error) => {
                let reason = error.to_string().lines().last().map(|line| line.trim_start_matches("error: ").into());
                return self.error(format!("{} is no regular expression", quoted(pattern.inner())), reason);
            }
        }
        call.args.extend(call.target.take().map(|text| *text));
        call.args.push(number(self.patterns.len() - 1));
        MATCHES.clone_into(&mut call.func_name);
        Static::Bool
    }

    fn comprehension(&mut self, comprehension: &mut ComprehensionExpr) -> Static {
        let (range, start) =
            (self.expression(&mut comprehension.iter_range), self.expression(&mut comprehension.accu_init));
        let depth = self.variables.len();
        match &comprehension.iter_var2 {
            Some(second) => {
                let (key, value) = range.entry();
                self.variables.extend([(comprehension.iter_var.clone(), key), (second.clone(), value)]);
            }
            None => self.variables.push((comprehension.iter_var.clone(), range.member())),
        }
        // An empty list says nothing of its elements, so what `map` and `filter` make has the type of a step.
        let is_list = matches!(start, Static::List(_));
        self.variables.push((comprehension.accu_var.clone(), if is_list { Static::Gathered } else { start }));
        self.expression(&mut comprehension.loop_cond);
        let step = self.expression(&mut comprehension.loop_step);
        let result = if is_list { step } else { self.expression(&mut comprehension.result) };
        self.variables.truncate(depth);
        result
    }
}

fn call(function: &str, args: Vec<IdedExpr>) -> Expr {
    Expr::Call(CallExpr { func_name: function.to_owned(), target: None, args })
}

fn number(number: usize) -> IdedExpr {
    IdedExpr { id: 0, expr: Expr::Literal(LiteralValue::Int((number as i64).into())) }
}
