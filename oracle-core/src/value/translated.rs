//! Text with its translations.

use super::{Fields, Node, Value};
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
        fn each<T: Clone>(
            all: &[T],
            locales: &[usize],
            node: fn(&T) -> &Node,
            with: fn(&T, Node) -> T,
        ) -> Option<Vec<T>> {
            let mut changed: Option<Vec<T>> = None;
            for (position, one) in all.iter().enumerate() {
                if let Some(new) = node(one).in_locale(locales) {
                    changed.get_or_insert_with(|| all.to_vec())[position] = with(one, new);
                }
            }
            changed
        }
        let value = match &self.value {
            Value::Translated(own) => {
                let find = |locale: &usize| own.translations.iter().find(|(number, _)| usize::from(*number) == *locale);
                Value::Text(locales.iter().find_map(find)?.1.clone())
            }
            Value::List(elements) => Value::List(each(elements, locales, |node| node, |_, new| new)?.into()),
            Value::Map(entries) => {
                Value::Map(each(entries, locales, |one| &one.1, |one, new| (one.0.clone(), new))?.into())
            }
            Value::Message(fields) => {
                Value::Message(Fields::new(each(fields.written(), locales, |one| &one.1, |one, new| (one.0, new))?))
            }
            _ => return None,
        };
        Some(value.at(self.span))
    }
}
