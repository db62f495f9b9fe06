//! The names by which authors may write fields and enum values.

use super::Catalog;
use oracle_schema::model::{Enum, EnumId, Message, MessageId};
use oracle_syntax::names::{self, Match, Names, Suggester};
use oracle_syntax::problem::Help;
use std::sync::OnceLock;

pub(super) fn field_names(message: &Message) -> Names {
    let mut names = Names::default();
    let writable = || message.fields.iter().enumerate().filter(|(_, field)| field.writable);
    for (position, field) in writable() {
        names.add(0, &field.name, position);
    }
    for (position, field) in writable() {
        for name in field.synonyms.iter().chain([&field.json_name]) {
            names.add(0, name, position);
        }
    }
    names
}

pub(super) struct EnumNames {
    names: Names,
    /// The shortest spelling of each value, for suggestions.
    shortest: Vec<String>,
    /// For the full names and for the shortest ones.
    similar: OnceLock<[Suggester<String>; 2]>,
}

impl EnumNames {
    pub fn new(definition: &Enum) -> Self {
        let (mut names, prefix) = (Names::default(), definition.shared_prefix());
        let declared = || {
            let values = definition.values.iter().enumerate();
            values.flat_map(|(ordinal, value)| {
                [&value.name].into_iter().chain(&value.aliases).map(move |name| (ordinal, name))
            })
        };
        for (ordinal, name) in declared() {
            names.add(0, name, ordinal);
        }
        for (ordinal, value) in definition.values.iter().enumerate() {
            for spelling in &value.spellings {
                names.add(1, spelling, ordinal);
            }
        }
        for (ordinal, name) in declared() {
            for short in definition.short_names(name, prefix) {
                names.add(2, short, ordinal);
            }
        }
        let shortest = definition.values.iter().enumerate().map(|(ordinal, value)| {
            let short = definition.short_names(&value.name, prefix).filter(|short| names.index(short) == Some(ordinal));
            short.min_by_key(|short| short.len()).map_or(value.name.clone(), str::to_lowercase)
        });
        Self { shortest: shortest.collect(), names, similar: OnceLock::new() }
    }
}

pub enum EnumMatch {
    Value(usize),
    /// The text is one value's name and another's number, or folds to two names.
    Ambiguous,
    Unknown,
}

impl Catalog {
    /// The writable field that `key` names.
    pub fn field(&self, message: MessageId, key: &str) -> Option<usize> {
        self.field_names[message.0].index(key)
    }

    pub fn enum_value(&self, id: EnumId, text: &str) -> EnumMatch {
        let values = &self.schema[id].values;
        let number = text.parse::<i32>().ok();
        let by_number = number.and_then(|number| values.iter().position(|value| value.number == number));
        // Folding drops a `-`, so a negative number must not be taken for a name.
        let by_name = self.enum_names[id.0].names.find(text).filter(|_| number.is_none_or(|number| number >= 0));
        let is_spelling = |ordinal: usize| values[ordinal].spellings.iter().any(|spelling| spelling == text);
        match (by_name, by_number) {
            (Some(Match::One(named)), Some(numbered)) if named != numbered && !is_spelling(named) => {
                EnumMatch::Ambiguous
            }
            (Some(Match::One(ordinal)), _) | (None, Some(ordinal)) => EnumMatch::Value(ordinal),
            (Some(Match::Ambiguous), _) => EnumMatch::Ambiguous,
            (None, None) => EnumMatch::Unknown,
        }
    }

    /// What an author may have meant by `text`, which is no value of the enum.
    pub fn enum_advice(&self, id: EnumId, text: &str) -> Option<Help> {
        let own = &self.enum_names[id.0];
        let full_names = || self.schema[id].values.iter().map(|value| value.name.clone()).collect();
        let [full, short] = own.similar.get_or_init(|| [full_names(), own.shortest.clone()].map(Suggester::new));
        let advice = full.advice(text).filter(|_| text.contains('_')).or_else(|| short.advice(text));
        advice.or_else(|| names::choices(own.shortest.iter().map(String::as_str)))
    }

    /// How an author would write each of the enum's values.
    pub fn enum_spellings(&self, id: EnumId) -> &[String] {
        &self.enum_names[id.0].shortest
    }
}
