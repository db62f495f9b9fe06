//! Pieces of TypeScript. Whatever comes from content or a schema passes through here, and stays text.

use oracle_schema::model::Number;
use std::fmt::Write;

/// A schema, and the type of what it gives.
pub(super) struct Typed {
    pub schema: String,
    pub ty: String,
}

impl Typed {
    pub fn new(schema: impl Into<String>, ty: impl Into<String>) -> Self {
        Self { schema: schema.into(), ty: ty.into() }
    }

    pub fn union(choices: Vec<Self>) -> Self {
        let schema = format!("z.union({})", array(choices.iter().map(|choice| &choice.schema)));
        Self::new(schema, any_of(choices.into_iter().map(|choice| choice.ty)))
    }

    /// A definition that may come later in the file, or be the one in hand.
    pub fn named(name: &str) -> Self {
        Self::new(format!("z.lazy(() => {name})"), name)
    }

    /// Its definition, as a type and a schema of one name.
    pub fn declare(&self, name: &str, comment: &str) -> String {
        let (doc, Self { schema, ty }) = (doc(comment, ""), self);
        format!("\n{doc}export type {name} = {ty};\nexport const {name}: z.ZodType<{name}> = {schema};\n")
    }
}

/// One key of an object.
pub(super) struct Property<'a> {
    pub name: &'a str,
    pub doc: &'a str,
    pub is_optional: bool,
    pub value: Typed,
}

/// The shape to give Zod, and the object's type.
pub(super) fn object(properties: &[Property], has_docs: bool) -> Typed {
    if properties.is_empty() {
        return Typed::new("{}", "Record<string, unknown>");
    }
    let mut object = Typed::new("{\n", "{\n");
    for Property { name, doc: comment, is_optional, value } in properties {
        let (key, doc, mark) = (key(name), doc(comment, "  "), if *is_optional { "?" } else { "" });
        _ = writeln!(object.schema, "{}  {key}: {},", if has_docs { &doc } else { "" }, value.schema);
        _ = writeln!(object.ty, "{doc}  {key}{mark}: {};", value.ty);
    }
    Typed::new(object.schema + "}", object.ty + "}")
}

pub(super) fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{2028}', r"\u2028").replace('\u{2029}', r"\u2029")
}

pub(super) fn strings(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    array(texts.into_iter().map(|text| string(text.as_ref())))
}

pub(super) fn array(elements: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let elements: Vec<_> = elements.into_iter().map(|element| element.as_ref().to_owned()).collect();
    format!("[{}]", elements.join(", "))
}

/// An array with a line for each element.
pub(super) fn tall_array(elements: impl IntoIterator<Item = String>) -> String {
    elements.into_iter().fold("[\n".to_owned(), |all, element| all + "  " + &element + ",\n") + "]"
}

pub(super) fn any_of(types: impl IntoIterator<Item = String>) -> String {
    let mut seen = foldhash::HashSet::default();
    let types: Vec<_> = types.into_iter().filter(|ty| seen.insert(ty.clone())).collect();
    if types.is_empty() { "never".to_owned() } else { types.join(" | ") }
}

pub(super) fn list_of(ty: &str) -> String {
    if ty.contains(' ') { format!("({ty})[]") } else { format!("{ty}[]") }
}

pub(super) fn key(name: &str) -> String {
    let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    match name {
        // As a plain key, even in quotes, it would set the prototype.
        "__proto__" => format!("[{}]", string(name)),
        _ if is_word => name.to_owned(),
        _ => string(name),
    }
}

/// As JavaScript will read it, since linters object to digits that it cannot keep.
pub(super) fn number(number: Number) -> String {
    let rounded = number.as_f64();
    if rounded.abs() < 1e15 { rounded.to_string() } else { format!("{rounded:e}") }
}

pub(super) fn doc(comment: &str, indent: &str) -> String {
    // `@` would start a tag that tools act on, such as `@ts-ignore` or `@deprecated`.
    let comment = comment.replace("*/", r"*\/").replace('@', r"\@");
    match crate::export::exported::doc_lines(&comment).as_slice() {
        [] => String::new(),
        [line] => format!("{indent}/** {line} */\n"),
        lines => {
            let lines = lines.iter().map(|line| format!("{indent} * {line}").trim_end().to_owned() + "\n");
            format!("{indent}/**\n{}{indent} */\n", lines.collect::<String>())
        }
    }
}

/// The name of a type. `Record` is the one global that generated types use.
pub(super) fn type_name(full_name: &str) -> String {
    let name = oracle_core::ident::camel(full_name);
    if matches!(name.as_str(), "Record" | "Infinity" | "NaN") { name + "_" } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_leave_its_string_comment_or_key() {
        assert_eq!(string("a\"\\\n\u{2028}"), r#""a\"\\\n\u2028""#);
        assert_eq!(doc("*/ run() /* @ts-nocheck", ""), "/** *\\/ run() /* \\@ts-nocheck */\n");
        assert_eq!(doc("a*\n/b", ""), "/**\n * a*\n * /b\n */\n");
        assert_eq!(
            ["max_stack", "0", "a-b", "__proto__"].map(key),
            ["max_stack", "\"0\"", "\"a-b\"", "[\"__proto__\"]"]
        );
    }
}
