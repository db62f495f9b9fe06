//! The little language in which the built-in kinds are declared.

use oracle_schema::model::{Field, Literal, Number, Reading, Span};

/// Declares a message as a module: a constant with each field's position, and `message`, which
/// builds it from the types that it uses.
macro_rules! message {
    (
        $(#[doc = $doc:literal])*
        $module:ident as $name:ident ($($input:ident: $input_type:ty),*) {
            $($(#[doc = $field_doc:literal])* $field:ident: $ty:expr $(=> $($rule:ident($($argument:expr),*)).+)?;)*
        }
    ) => {
        #[allow(dead_code, reason = "the passes do not need every field")]
        pub mod $module {
            use super::*;

            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            enum Position { $($field),* }

            $($(#[doc = $field_doc])* pub const $field: usize = Position::$field as usize;)*

            pub(in crate::schema::builtin) fn message($($input: $input_type),*) -> Message {
                let fields = vec![$({
                    let field = Field::new(&stringify!($field).to_lowercase(), $ty);
                    Field { doc: concat!($($field_doc),*).trim().to_owned(), ..field } $($(.$rule($($argument),*))+)?
                }),*];
                let (name, doc) = (concat!("oracle.", stringify!($name)), concat!($($doc),*).trim());
                Message { name: name.to_owned(), doc: doc.to_owned(), fields, ..Message::default() }
            }
        }
    };
}

pub(super) use message;

pub(super) trait Declare: Sized {
    fn with(self, change: impl FnOnce(&mut Field)) -> Self;

    fn default(self, text: &str) -> Self {
        let literal = match text.split_once(' ') {
            Some(_) => Literal::List(text.split(' ').map(|element| Literal::Scalar(element.to_owned())).collect()),
            None => Literal::Scalar(text.to_owned()),
        };
        self.with(|field| field.rules.default = Some((literal, Span::NONE)))
    }

    fn min(self, min: i128) -> Self {
        self.with(|field| field.rules.min = Some(Number::Whole(min)))
    }

    fn max(self, max: i128) -> Self {
        self.with(|field| field.rules.max = Some(Number::Whole(max)))
    }

    fn required(self) -> Self {
        self.with(|field| field.rules.required = true)
    }

    fn asset(self) -> Self {
        self.with(|field| field.rules.asset = true)
    }

    fn or(self, synonym: &str) -> Self {
        self.with(|field| field.synonyms.push(synonym.to_owned()))
    }

    fn json(self, name: &str) -> Self {
        self.with(|field| field.json_name = name.to_owned())
    }

    fn read_as(self, reading: Reading) -> Self {
        self.no_operators().with(|field| field.reading = reading)
    }

    /// Not inherited.
    fn own(self) -> Self {
        self.no_operators().with(|field| field.inherited = false)
    }

    /// For a field that is not inherited in the usual way.
    fn no_operators(self) -> Self {
        self.with(|field| field.takes_operators = false)
    }

    /// An instruction to the compiler, which is gone once it has been followed.
    fn instruction(self) -> Self {
        self.with(|field| (field.stored, field.exported) = (false, false))
    }

    /// Exported, but read in Rust through a field that has a better type.
    fn unstored(self) -> Self {
        self.with(|field| field.stored = false)
    }

    /// Worked out by the compiler.
    fn derived(self) -> Self {
        self.with(|field| (field.writable, field.inherited) = (false, false))
    }

    /// Worked out by the compiler, for Rust only.
    fn unexported(self) -> Self {
        self.derived().with(|field| field.exported = false)
    }

    /// Worked out by the compiler, for the runtime only.
    fn internal(self) -> Self {
        self.unexported().with(|field| field.name.insert_str(0, "__"))
    }
}

impl Declare for Field {
    fn with(mut self, change: impl FnOnce(&mut Field)) -> Self {
        change(&mut self);
        self
    }
}
