//! Text with its translations.

use super::{Fields, Node, Value, changed};
use std::sync::Arc;

#[derive(Debug, PartialEq)]
pub struct Translated {
    pub text: Arc<str>,
    /// Each with the number of its locale, and sorted by that.
    pub translations: Vec<(u8, Arc<str>)>,
}

impl Value {
    pub(super) fn source_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Translated(translated) => Some(&translated.text),
            _ => None,
        }
    }
}

impl Node {
    pub fn translations(&self) -> &[(u8, Arc<str>)] {
        if let Value::Translated(translated) = &self.value { &translated.translations } else { &[] }
    }

    /// This value with each text in the first of `locales` that has it. None if that changes nothing.
    pub fn in_locale(&self, locales: &[usize]) -> Option<Self> {
        let value = match &self.value {
            Value::Translated(own) => {
                let find = |locale: &usize| own.translations.iter().find(|(number, _)| usize::from(*number) == *locale);
                Value::Text(locales.iter().find_map(find)?.1.clone())
            }
            Value::List(elements) => Value::List(changed(elements, |element| element.in_locale(locales))?.into()),
            Value::Map(entries) => {
                Value::Map(changed(entries, |(key, value)| Some((key.clone(), value.in_locale(locales)?)))?.into())
            }
            Value::Message(fields) => Value::Message(Fields::new(changed(fields.written(), |(field, node)| {
                Some((*field, node.in_locale(locales)?))
            })?)),
            _ => return None,
        };
        Some(value.at(self.span))
    }
}
