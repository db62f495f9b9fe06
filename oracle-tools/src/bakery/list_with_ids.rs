//! Changing an inherited list whose elements have ids. The page gets operators, so that it still inherits the rest.

use super::change::{Action, Step};
use super::cursor::Cursor;
use super::refusal::Refusal;
use crate::edit::Data;
use oracle_core::check::Checker;
use oracle_core::value::Node;
use oracle_schema::model::{Field, Span};
use oracle_syntax::Tree;

pub(super) struct ListWithIds<'a> {
    list: Cursor<'a>,
    inherited: &'a [Node],
    id: &'a Field,
    id_position: usize,
}

impl<'a> ListWithIds<'a> {
    /// None unless the page leaves such a list to its parents, or changes it only by operators.
    pub fn at(list: Cursor<'a>, data: &Data) -> Option<Self> {
        let (field, message) = (list.field.filter(|field| field.takes_operators)?, list.ty.element_message()?);
        let (inherited, id_position) = (list.inherited?.elements(), field.rules.id.as_ref()?.position);
        let id = &list.model.catalog.schema[message].fields[id_position];
        (*data == Data::Null || data.is_list_operators()).then_some(Self { list, inherited, id, id_position })
    }

    /// Makes the change, unless operators cannot say it or it is to an element that the page adds.
    pub fn apply(&self, data: &mut Data, path: &[Step], action: &Action) -> Result<bool, Refusal> {
        if let ([], Action::Add(value)) = (path, action) {
            operand(data, "$add").push(value.clone().into());
            return Ok(true);
        }
        let [Step::Position(position), rest @ ..] = path else { return Ok(false) };
        let element = self.list.element(*position);
        let Some(id) = element.resolved.and_then(|node| node.get(self.id_position)) else { return Ok(false) };
        let inherited = self.inherited.iter().find(|one| one.get(self.id_position) == Some(id));
        let is_added = operand(&mut data.clone(), "$add").iter().any(|one| self.has_id(one, id));
        if inherited.is_none() || is_added {
            return Ok(false);
        }
        let written_id = Data::from(element.member(&self.id.json_name).0.written());
        match (rest, action) {
            ([], Action::Remove | Action::Revert) => {
                operand(data, "$patch").retain(|one| !self.has_id(one, id));
                if matches!(action, Action::Remove) {
                    operand(data, "$remove").push(written_id);
                }
            }
            ([Step::Key(key), ..], _) if element.member(key).1 != Some(self.id_position) => {
                let patches = operand(data, "$patch");
                let at = patches.iter().rposition(|one| self.has_id(one, id)).unwrap_or(patches.len());
                if at == patches.len() {
                    patches.push(Data::Map(vec![(self.id.json_name.clone(), written_id)]));
                }
                Cursor { inherited, ..element }.apply(&mut patches[at], rest, action.clone())?;
                if patches[at].entries().len() == 1 {
                    patches.remove(at);
                }
            }
            _ => return Ok(false),
        }
        data.entries().retain(|(_, operand)| *operand != Data::List(Vec::new()));
        Ok(true)
    }

    /// Whether the page's `element` has this id, in whichever spelling.
    fn has_id(&self, element: &Data, id: &Node) -> bool {
        let Data::Map(entries) = element else { return false };
        let written = entries.iter().find(|(key, _)| self.list.element(0).is_key(&self.id.json_name, key));
        let Some(text) = written.and_then(|(_, value)| value.text()) else { return false };
        let typed = Checker::new(&self.list.model.catalog, false, &mut Vec::new())
            .field(self.id, &Tree::quoted(Span::NONE, text));
        typed.as_ref() == Some(id)
    }
}

fn operand<'d>(data: &'d mut Data, operator: &str) -> &'d mut Vec<Data> {
    data.slot(operator, |key| key == operator).elements()
}
