//! The limits on how many values a Rust type holds in place, and on how deep such types nest.

use crate::diagnostic::{Code, Problem, Problems};
use foldhash::HashMap;
use oracle_schema::model::{MessageId, Schema, Span, Type};

const VALUE_LIMIT: usize = 1 << 18;
pub(super) const NESTING_LIMIT: usize = 128;

#[derive(Clone, Copy, Default)]
struct Size {
    values: usize,
    depth: usize,
}

/// The size of each Rust type that has been admitted.
#[derive(Default)]
pub(super) struct Sizes(HashMap<MessageId, Size>);

impl Sizes {
    /// Gives `ty` back, or reports it and gives an unknown type if it is past a limit.
    pub fn admit(&mut self, schema: &Schema, ty: Type, span: Span, problems: &mut Problems) -> Type {
        let size = self.of(schema, &ty);
        if size.values > VALUE_LIMIT {
            let message = format!("this type holds more than {VALUE_LIMIT} values, counting those of the types in it");
            problems.push(Problem::new(Code::Limit, span, message).help("refer to other records by their ids"));
        } else if size.depth > NESTING_LIMIT {
            problems.push(too_deep(span));
        } else {
            return ty;
        }
        Type::Unknown
    }

    fn of(&mut self, schema: &Schema, ty: &Type) -> Size {
        match ty {
            Type::Optional(inner) | Type::List(inner) | Type::Map(_, inner) => self.of(schema, inner),
            Type::Array(element, length) => {
                let element = self.of(schema, element);
                Size { values: element.values.saturating_mul(*length), ..element }
            }
            Type::Message(id) if schema[*id].is_rust() => {
                if let Some(known) = self.0.get(id) {
                    return *known;
                }
                let mut size = Size { values: 1, depth: 1 };
                for field in &schema[*id].fields {
                    let inner = self.of(schema, &field.ty);
                    size = Size {
                        values: size.values.saturating_add(inner.values),
                        depth: size.depth.max(inner.depth + 1),
                    };
                }
                self.0.insert(*id, size);
                size
            }
            _ => Size { values: 1, depth: 0 },
        }
    }
}

pub(super) fn too_deep(span: Span) -> Problem {
    Problem::new(Code::Limit, span, format!("types nest more than {NESTING_LIMIT} deep here"))
        .help("refer to other records by their ids")
}
