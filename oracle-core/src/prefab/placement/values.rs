//! Converts the value of a Tiled property into what a page would have for the same field.

use super::paths::Target;
use super::projects::{Lookup, Projects};
use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::files::{Inputs, path};
use crate::schema::Catalog;
use crate::source::Sources;
use foldhash::HashSet;
use oracle_schema::model::{Shape, Span, Type};
use oracle_syntax::tiled::{self, Definition, Enum, Property, PropertyType, Value};
use oracle_syntax::{Kind, Tree};

pub(super) struct Converter<'a, 'files> {
    catalog: &'a Catalog,
    inputs: &'a mut Inputs<'files>,
    sources: &'a mut Sources,
    projects: Projects,
    /// The places of the paths that have been reported as lying outside the assets folder.
    outside_assets: HashSet<Span>,
}

/// A scalar property that is being converted.
#[derive(Clone, Copy)]
struct Scalar<'a> {
    /// The path of the map that uses the property, which may come from a template or a tileset.
    map: &'a str,
    property: &'a Property,
    text: &'a str,
    span: Span,
}

impl Scalar<'_> {
    fn to_tree(self, text: &str) -> Tree<'static> {
        Tree::quoted(self.span, text.to_owned())
    }

    fn to_list<'n>(self, names: impl IntoIterator<Item = &'n str>) -> Tree<'static> {
        let elements = names.into_iter().map(|name| self.to_tree(name));
        Tree::list(self.span, elements.collect())
    }

    fn problem(self, code: Code, message: String, help: &str) -> Problem {
        let problem = Problem::new(code, self.span, message).help(help);
        problem.about(&self.property.name, self.text)
    }
}

impl<'a, 'files> Converter<'a, 'files> {
    pub fn new(catalog: &'a Catalog, inputs: &'a mut Inputs<'files>, sources: &'a mut Sources) -> Self {
        let projects = Projects::default();
        Self { catalog, inputs, sources, projects, outside_assets: HashSet::default() }
    }

    /// Whether the asset path at `span` has an error already, and needs no second one.
    pub fn has_reported(&self, span: Span) -> bool {
        self.outside_assets.contains(&span)
    }

    /// Converts a property of the map at `map`, for the field that it sets.
    pub fn convert(
        &mut self,
        map: &str,
        property: &Property,
        span: Span,
        target: Target,
        problems: &mut Problems,
    ) -> Tree<'static> {
        let text = match &property.value {
            Value::EmptyClass => return Tree::map(span, Vec::new()),
            Value::EmptyList => return Tree::list(span, Vec::new()),
            Value::Text(text) | Value::Number(text) => text,
        };
        let scalar = Scalar { map, property, text, span };
        let element = target.element(self.catalog);
        if property.ty == PropertyType::Plain {
            return scalar.to_tree(text);
        }
        if let Value::Number(_) = property.value {
            if self.takes_names(element.ty) {
                return self.convert_number(scalar, target, problems);
            }
        } else if target.is_list() && self.is_flags(scalar, element.ty, problems) {
            let names = text.split(',').map(str::trim);
            return scalar.to_list(names.filter(|name| !name.is_empty()));
        } else if element.is_asset
            && let Some(asset) = self.asset_path(scalar, problems)
        {
            return scalar.to_tree(&asset);
        }
        scalar.to_tree(text)
    }

    /// Whether a field of this type wants an enum's name. A numeric field keeps the saved number.
    fn takes_names(&self, ty: &Type) -> bool {
        match ty {
            Type::Enum(_) | Type::Text | Type::Bool => true,
            Type::Ref(reference) => reference.number.is_none(),
            Type::Message(id) => self.catalog.schema[*id].shape == Shape::Union,
            _ => false,
        }
    }

    /// Converts a number that may be an enum's index, or the bits of its flags.
    fn convert_number(&mut self, scalar: Scalar, target: Target, problems: &mut Problems) -> Tree<'static> {
        let consequence = format!("so the number {} is used as it is", scalar.text);
        let definition = self.definition(scalar, &consequence, problems);
        let Some(Definition::Enum(definition)) = definition else {
            return scalar.to_tree(scalar.text);
        };
        match definition.names(scalar.text) {
            Some(names) if target.is_list() => scalar.to_list(names),
            // This is the text that Tiled would have saved for the same value.
            Some(names) => scalar.to_tree(&names.join(",")),
            None => {
                problems.push(out_of_range(scalar, &definition));
                Tree::new(scalar.span, Kind::Null)
            }
        }
    }

    /// Whether a text for a list of `element` holds flags, which Tiled joins with commas.
    fn is_flags(&mut self, scalar: Scalar, element: &Type, problems: &mut Problems) -> bool {
        let is_one_name = !scalar.text.is_empty() && !scalar.text.contains(',');
        match (&scalar.property.ty, element) {
            _ if is_one_name => false,
            (PropertyType::Plain | PropertyType::File, _) => false,
            // No value of our enums has a comma, so the project could not change the result.
            (_, Type::Enum(_)) => true,
            (PropertyType::Custom(_), _) => match self.look_up(scalar, problems) {
                Lookup::Found(Definition::Enum(definition)) => definition.is_flags,
                _ => true,
            },
            (PropertyType::Member { .. }, _) => {
                let definition = self.definition(scalar, "so it is read as one text", problems);
                matches!(definition, Some(Definition::Enum(definition)) if definition.is_flags)
            }
        }
    }

    /// Returns the path from the assets folder to the file that a `file` property names, or `None`
    /// if the path is to be used as it is written.
    fn asset_path(&mut self, scalar: Scalar, problems: &mut Problems) -> Option<String> {
        let assets = self.catalog.config.assets.as_deref()?;
        let ty = &scalar.property.ty;
        if scalar.text.is_empty() || matches!(ty, PropertyType::Custom(_)) {
            return None;
        }
        let from_holder = tiled::path_from(&scalar.property.location.file, scalar.text)?;
        let from_assets = path::typed(&path::join(assets, scalar.text));
        let exists_from_holder = self.inputs.is_file(&from_holder);
        let exists_from_assets = self.inputs.is_file(&from_assets);

        let Some(asset) = path::below(assets, &from_holder) else {
            if exists_from_holder && !exists_from_assets {
                let message = format!("{} is outside the assets folder", quoted(&from_holder));
                let help = "move it into the folder that oracle.toml names under `assets`";
                problems.push(scalar.problem(Code::MissingAsset, message, help));
                self.outside_assets.insert(scalar.span);
            }
            return None;
        };
        let starts_from_holder = match (exists_from_holder, exists_from_assets) {
            (true, false) => true,
            (false, true) => false,
            // The error should name the file that Tiled shows.
            (false, false) => *ty == PropertyType::File,
            (true, true) if *ty == PropertyType::File || from_holder == from_assets => true,
            (true, true) => {
                let consequence = "so its path starts from the assets folder";
                self.definition(scalar, consequence, problems) == Some(Definition::File)
            }
        };
        starts_from_holder.then(|| asset.to_owned())
    }

    fn look_up(&mut self, scalar: Scalar, problems: &mut Problems) -> Lookup {
        let Scalar { map, property, span, .. } = scalar;
        self.projects.look_up(map, &property.ty, span, self.inputs, self.sources, problems)
    }

    /// Returns the definition of a property's type. If no project has it, this reports that, and
    /// ends the message with `consequence`.
    fn definition(&mut self, scalar: Scalar, consequence: &str, problems: &mut Problems) -> Option<Definition> {
        let name = quoted(&scalar.property.name);
        let (cause, help) = match self.look_up(scalar, problems) {
            Lookup::Found(definition) => return Some(definition),
            Lookup::Failed => return None,
            Lookup::NoProject => (
                format!("there is no `.tiled-project` to give the type of {name}"),
                "put the Tiled project in the map's folder or one above it, up to oracle.toml, and save the map again",
            ),
            Lookup::NotDefined(project) => (
                format!("{} does not give the type of {name}", quoted(&project)),
                "add the type to that project, in Tiled's Custom Types Editor",
            ),
        };
        let message = format!("{cause}, {consequence}");
        problems.push(scalar.problem(Code::TiledType, message, help));
        None
    }
}

fn out_of_range(scalar: Scalar, definition: &Enum) -> Problem {
    let name = quoted(&definition.name);
    let message = format!("{} is no value of the Tiled enum {name}", quoted(scalar.text));
    scalar.problem(Code::UnknownEnum, message, "choose the value again in Tiled")
}
