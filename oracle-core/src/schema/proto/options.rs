//! The rules in a field's `(oracle.field)` option.

use crate::config::{FieldRules, Text};
use oracle_schema::model::{Literal, Number, Span};
use prost_reflect::{FieldDescriptor, Value};

pub(super) fn rules(field: &FieldDescriptor, span: Span) -> FieldRules {
    let Some(extension) = field.parent_pool().get_extension_by_name("oracle.field") else {
        return FieldRules::default();
    };
    let options = field.options();
    let option = options.has_extension(&extension).then(|| options.get_extension(&extension));
    let Some(option) = option.as_deref().and_then(Value::as_message) else { return FieldRules::default() };

    let get = |name| option.get_field_by_name(name).filter(|_| option.has_field_by_name(name));
    let flag = |name| get(name)?.as_bool();
    let text = |name| get(name)?.as_str().map(str::to_owned);
    let number = |name| get(name)?.as_f64().map(Number::Real);
    let texts = |name| {
        let texts = get(name)?;
        Some(
            texts
                .as_list()?
                .iter()
                .filter_map(Value::as_str)
                .map(|text| Text { value: text.to_owned(), span })
                .collect(),
        )
    };
    FieldRules {
        span,
        tables: texts("ref"),
        by: texts("by"),
        weak: flag("weak"),
        required: flag("required"),
        default: text("default").map(|default| (Literal::Scalar(default), span)),
        min: number("min"),
        max: number("max"),
        asset: flag("asset"),
        group: text("group"),
        id: text("id"),
        weight: text("weight"),
        acyclic: flag("acyclic"),
        unique: flag("unique"),
        ascending: flag("ascending"),
        localized: flag("localized"),
    }
}
