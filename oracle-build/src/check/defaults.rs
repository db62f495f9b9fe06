//! The defaults that schemas give, typed as if an author had written them.

use super::Checker;
use crate::diagnostic::Problems;
use crate::schema::Catalog;
use crate::syntax::Tree;
use crate::value::Node;

pub(crate) fn typed_defaults(catalog: &Catalog, problems: &mut Problems) -> Vec<Vec<(usize, Node)>> {
    let messages = catalog.schema.messages.iter().map(|message| {
        let defaults = message.fields.iter().enumerate().filter_map(|(position, field)| {
            let (literal, span) = field.rules.default.as_ref()?;
            let mut wrong = Vec::new();
            let node = Checker::new(catalog, false, &mut wrong).field(field, &Tree::from_literal(literal, *span));
            problems.extend(wrong.into_iter().map(|wrong| {
                let message = format!("the default of `{}` is wrong: {}", field.name, wrong.message);
                catalog.config.problem(*span, message).maybe_help(wrong.help.clone())
            }));
            Some((position, node?))
        });
        defaults.collect()
    });
    messages.collect()
}
