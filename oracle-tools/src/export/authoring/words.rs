//! Closed sets of names: an enum's values, the components, the layers.

use super::{Authoring, Form};
use oracle_core::schema::{Catalog, EnumMatch};
use oracle_schema::model::{EnumId, Origin};

pub(crate) struct Words {
    pub name: String,
    pub doc: String,
    pub words: Vec<Word>,
    /// A word may have a path in front, as in `UnityEngine.Rigidbody`.
    pub takes_path: bool,
}

#[derive(Default)]
pub(crate) struct Word {
    /// The name in exports.
    pub name: String,
    pub doc: String,
    /// The spellings that are worth offering.
    pub offered: Vec<String>,
    /// Every spelling that means it. They match folded.
    pub spellings: Vec<String>,
    pub number: Option<i32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Enum(EnumId),
    /// The types of every route.
    Types,
    Components,
    PhysicsLayers,
    RenderingLayers,
}

impl Authoring<'_> {
    pub(super) fn words_of(&mut self, source: Source) -> Form {
        if let Some(known) = self.by_source.get(&source) {
            return Form::Words(*known);
        }
        let catalog = &self.model.catalog;
        let layers = |layers: &[(String, _)]| layers.iter().map(|(name, _)| plain(name, "")).collect();
        let (name, doc, words) = match source {
            Source::Enum(id) => (&*catalog.schema[id].name, &*catalog.schema[id].doc, values(catalog, id)),
            Source::Types => {
                let types = catalog.builtin.route_types.iter().flat_map(|(_, id)| values(catalog, *id));
                (
                    "oracle.Type",
                    "A value of a route's types.",
                    types.map(|word| Word { number: None, ..word }).collect(),
                )
            }
            Source::Components => {
                let components = catalog.rust.components.iter().map(|one| plain(&one.name, &one.doc));
                ("oracle.ComponentName", "The name of a component.", components.collect())
            }
            Source::PhysicsLayers => {
                ("oracle.PhysicsLayer", "A physics layer's name.", layers(&catalog.layers.physics))
            }
            Source::RenderingLayers => {
                ("oracle.RenderingLayer", "A rendering layer's name.", layers(&catalog.layers.rendering))
            }
        };
        let name = self.namer.take(&[name.to_owned()]);
        self.words.push(Words { name, doc: doc.to_owned(), words, takes_path: source == Source::Components });
        self.by_source.insert(source, self.words.len() - 1);
        Form::Words(self.words.len() - 1)
    }
}

fn plain(name: &str, doc: &str) -> Word {
    let (name, doc) = (name.to_owned(), doc.to_owned());
    Word { offered: vec![name.clone()], spellings: vec![name.clone()], name, doc, number: None }
}

fn values(catalog: &Catalog, id: EnumId) -> Vec<Word> {
    let (definition, prefix) = (&catalog.schema[id], catalog.schema[id].shared_prefix());
    let words =
        definition.values.iter().zip(catalog.enum_spellings(id)).enumerate().map(|(ordinal, (value, shortest))| {
            let means_it =
                |text: &&str| matches!(catalog.enum_value(id, text), EnumMatch::Value(own) if own == ordinal);
            let declared = || [&value.name].into_iter().chain(&value.aliases).map(String::as_str);
            let short = declared().flat_map(|name| definition.short_names(name, prefix));
            let extra = || value.spellings.iter().map(String::as_str);
            let mut spellings: Vec<_> =
                declared().chain(short).chain(extra()).filter(means_it).map(str::to_owned).collect();
            spellings.dedup();
            let shortest = Some(shortest.as_str()).filter(means_it).unwrap_or(&value.name);
            Word {
                name: value.name.clone(),
                doc: value.doc.clone(),
                offered: [shortest].into_iter().chain(extra()).map(str::to_owned).collect(),
                spellings,
                number: Some(value.number)
                    .filter(|number| definition.origin == Origin::Proto && means_it(&number.to_string().as_str())),
            }
        });
    words.collect()
}
