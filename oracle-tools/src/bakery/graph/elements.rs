//! The graph within one record, whose elements name each other as the lines of a dialogue do.

use super::{Graph, MAX_NODES, Vertex};
use foldhash::{HashMap, HashSet};
use oracle_core::model::Model;
use oracle_core::resolve::Key;
use oracle_core::value::Node;
use oracle_schema::model::{Field, MessageId, Type};

/// The first node is the record itself, which has the references that lie in no element.
pub(super) fn graph(model: &Model, key: Key) -> Graph {
    let fields = model.catalog.schema.messages.iter().flat_map(|message| &message.fields);
    let lists = fields.filter_map(|field| field.ty.reference()?.list.as_ref());
    let mut walk = Walk {
        model,
        named_lists: lists.map(|list| (list.message, list.position)).collect(),
        scopes: Vec::new(),
        records: HashMap::default(),
        graph: Graph { nodes: vec![Vertex::of(model, key)], ..Graph::default() },
    };
    let (ty, value) = (&model.catalog.tables[key.table().0].ty, &model.tables[key.table()][key].value);
    walk.value(ty, value, Start { node: 0, label: "" });

    let mut graph = walk.graph;
    graph.more = graph.nodes.len().saturating_sub(MAX_NODES);
    graph.nodes.truncate(MAX_NODES);
    graph.edges.retain(|(from, to, _)| *from.max(to) < MAX_NODES);
    graph
}

struct Walk<'a> {
    model: &'a Model,
    /// The lists whose elements a reference can name, each as its message and its position in that.
    named_lists: HashSet<(MessageId, usize)>,
    /// Those of the lists that enclose the value, innermost last, each with the node of each id.
    scopes: Vec<((MessageId, usize), HashMap<String, usize>)>,
    /// The node of each other record that an element names.
    records: HashMap<Key, usize>,
    graph: Graph,
}

/// Where the edge of a reference would start, and what it would say.
#[derive(Clone, Copy)]
struct Start<'a> {
    node: usize,
    label: &'a str,
}

impl<'a> Walk<'a> {
    fn value(&mut self, ty: &'a Type, node: &'a Node, from: Start<'a>) {
        match ty.present() {
            Type::Ref(reference) => {
                let to = match &reference.list {
                    Some(list) => {
                        let scope = self.scopes.iter().rfind(|(own, _)| *own == (list.message, list.position));
                        scope.zip(node.as_name()).and_then(|((_, ids), id)| ids.get(&*id).copied())
                    }
                    None if from.node == 0 => None,
                    None => {
                        self.model.tables.target(&self.model.catalog, reference, node).map(|one| self.record(one.key))
                    }
                };
                self.graph.edges.extend(to.map(|to| (from.node, to, from.label.to_owned())));
            }
            Type::List(of) | Type::Array(of, _) => {
                for element in node.elements() {
                    self.value(of, element, from);
                }
            }
            Type::Map(_, of) => {
                for (key, value) in node.entries() {
                    self.value(of, value, Start { label: key.text().unwrap_or(from.label), ..from });
                }
            }
            // A reply's words say more than the name of the field that leads on.
            Type::Message(id) => {
                self.message(*id, node, from.node, self.words(*id, node, None).filter(|_| from.node > 0))
            }
            _ => {}
        }
    }

    fn message(&mut self, id: MessageId, node: &'a Node, from: usize, words: Option<&'a str>) {
        let (fields, depth) = (&self.model.catalog.schema[id].fields, self.scopes.len());
        let mut first_nodes = HashMap::default();
        for (position, field) in fields.iter().enumerate() {
            if self.named_lists.contains(&(id, position)) {
                first_nodes.insert(position, self.graph.nodes.len());
                let ids = self.add_elements(field, node.list_of(position));
                self.scopes.push(((id, position), ids));
            }
        }
        for (position, value) in node.fields().into_iter().flat_map(|own| own.iter()) {
            let field = &fields[position];
            match first_nodes.get(&position).zip(field.ty.element_message()) {
                Some((first, message)) => {
                    for (offset, element) in value.elements().iter().enumerate() {
                        self.message(message, element, first + offset, None);
                    }
                }
                None => self.value(&field.ty, value, Start { node: from, label: words.unwrap_or(&field.json_name) }),
            }
        }
        self.scopes.truncate(depth);
    }

    /// Adds a node for each element, and gives them by id.
    fn add_elements(&mut self, list: &Field, elements: &'a [Node]) -> HashMap<String, usize> {
        let (mut ids, id_field) = (HashMap::default(), list.rules.id.as_ref().map(|field| field.position));
        for element in elements {
            let id = id_field.and_then(|field| element.get(field)?.as_name()).unwrap_or_default().into_owned();
            let title = list.ty.element_message().and_then(|message| self.words(message, element, id_field));
            ids.entry(id.clone()).or_insert(self.graph.nodes.len());
            self.graph.nodes.push(Vertex { title: title.unwrap_or(&id).to_owned(), id, table: None });
        }
        ids
    }

    fn record(&mut self, key: Key) -> usize {
        *self.records.entry(key).or_insert_with(|| {
            self.graph.nodes.push(Vertex::of(self.model, key));
            self.graph.nodes.len() - 1
        })
    }

    /// The longest text in a message, other than its id. That is the line, and not the name of who speaks it.
    fn words(&self, message: MessageId, node: &'a Node, id_field: Option<usize>) -> Option<&'a str> {
        let fields = &self.model.catalog.schema[message].fields;
        let texts =
            node.fields()?.iter().filter(|(at, _)| Some(*at) != id_field && *fields[*at].ty.present() == Type::Text);
        texts.filter_map(|(_, text)| text.text()).filter(|text| !text.is_empty()).max_by_key(|text| text.len())
    }
}
