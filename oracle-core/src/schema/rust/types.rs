//! The types of Rust fields. A wrong guess here cannot misread a row: generated code compares
//! the compiler's fingerprint of each component with the one that its derive composes.

use super::constant::{self, Unknown};
use super::derives::Derive;
use super::describe::Describer;
use super::library::{self, Library};
use super::lookups::{Reach, Target};
use super::modules::{Path, Place, segments};
use super::resolve::Resolution;
use super::span_of;
use crate::diagnostic::{Code, Problem};
use crate::ident;
use oracle_schema::model::{Field, Message, Rules, Shape, Span, TableId, Type};
use std::rc::Rc;
use syn::spanned::Spanned;
use syn::{GenericArgument, PathArguments};

const ARRAY_LIMIT: usize = 4096;
const TUPLE_LIMIT: usize = 8;
/// How many types one field's type may be made of. Aliases can name each other.
const PART_LIMIT: usize = 256;

/// What the path of a type means.
enum Named {
    Declared(usize),
    Alias(Place, Rc<syn::Type>),
    Library(Library),
    Generated(Type),
}

impl Describer<'_, '_, '_, '_> {
    /// Sets in `rules` what the Rust type demands beyond the type that is returned.
    pub fn type_of(&mut self, place: Place, ty: &syn::Type, rules: &mut Rules) -> Type {
        let span = span_of(place.file, ty.span());
        let steps = self.open.last_mut().map_or(0, |open| {
            open.steps += 1;
            open.steps
        });
        if steps == PART_LIMIT + 1 {
            self.error(
                span,
                format!("this field's type has more than {PART_LIMIT} parts"),
                "make some of them structs",
            );
        }
        if steps > PART_LIMIT {
            return Type::Unknown;
        }
        match ty {
            syn::Type::Paren(inner) => self.type_of(place, &inner.elem, rules),
            syn::Type::Reference(reference) if reference.mutability.is_none() && is_str(&reference.elem) => Type::Text,
            syn::Type::Array(array) => self.array(place, array, rules, span),
            syn::Type::Tuple(tuple) if (1..=TUPLE_LIMIT).contains(&tuple.elems.len()) => {
                let elements = tuple.elems.iter().enumerate();
                let fields: Vec<_> =
                    elements.map(|(position, ty)| self.element(place, &position.to_string(), ty)).collect();
                if fields.iter().any(|field| field.ty == Type::Unknown) {
                    return Type::Unknown;
                }
                self.tuple(ty, fields, false, span)
            }
            syn::Type::Path(named) if named.qself.is_none() => self.named(place, ty, &named.path, rules),
            _ => self.unsupported(place, ty, library::advice("")),
        }
    }

    fn unsupported(&mut self, place: Place, ty: &syn::Type, help: String) -> Type {
        let message = format!("content cannot fill a field of type `{}`", source_of(ty));
        self.error(span_of(place.file, ty.span()), message, help)
    }

    fn named(&mut self, place: Place, ty: &syn::Type, path: &syn::Path, rules: &mut Rules) -> Type {
        let (written, span) = (segments(path), span_of(place.file, ty.span()));
        let Some(meanings) = self.meanings(place, &written) else {
            return match self.unreadable() {
                _ if self.is_broken || self.importer.protos.is_broken => Type::Unknown,
                Some(cause) => self.obstacle(cause),
                None => self.unsupported(place, ty, library::advice(&written[written.len() - 1])),
            };
        };
        let mut arguments = Vec::new();
        if let Some(PathArguments::AngleBracketed(list)) = path.segments.last().map(|last| &last.arguments) {
            for argument in &list.args {
                if let GenericArgument::Type(argument) = argument {
                    arguments.push(argument);
                }
            }
        }
        let mut alternatives = Vec::new();
        for meaning in meanings {
            let mut own = Rules::default();
            let found = match meaning {
                Named::Declared(position) => match self.derives(position).first() {
                    Some(Derive::Component | Derive::Value) => Some(self.item(position, span)),
                    _ => {
                        let help = format!("add `#[derive(PrefabValue)]` to it; or {}", library::advice(""));
                        return self.unsupported(place, ty, help);
                    }
                },
                Named::Alias(place, aliased) => Some(self.type_of(place, &aliased, &mut own)),
                Named::Library(library) => self.library(place, ty, library, &arguments, &mut own),
                Named::Generated(generated) => Some(generated),
            };
            alternatives.push((found.unwrap_or_else(|| self.unsupported(place, ty, library::advice(""))), own));
        }
        if alternatives.iter().any(|other| *other != alternatives[0]) {
            return self.alternatives(span, format!("the type `{}`", source_of(ty)));
        }
        let (found, own) = alternatives.swap_remove(0);
        (rules.non_zero, rules.non_negative, rules.localized) = (own.non_zero, own.non_negative, own.localized);
        found
    }

    /// What a path means as a type, in each build. More files are read only if those at hand do not tell.
    fn meanings(&mut self, place: Place, path: &Path) -> Option<Vec<Named>> {
        if path == &["Self"] {
            return Some(vec![Named::Declared(self.open.last()?.position)]);
        }
        let mut found = Resolution::default();
        for reach in [Reach::Read, Reach::Unread] {
            found = self.scan.resolve(place.module, path, reach);
            if let Some(meanings) = self.recognise(&found) {
                return Some(meanings);
            }
        }
        // It may come through a re-export that cannot be read, in another crate or a macro.
        let (path, modules) = (found.outside().next()?, &self.scan.modules);
        let is_foreign = path.len() > 1 && path[0] != "crate";
        let mut namesakes = Vec::new();
        for (position, declared) in modules.types.iter().enumerate() {
            let is_ours = modules.root_of(declared.place.module) == self.scan.root;
            if Some(&declared.name()) == path.last() && self.is_listed(declared) && !(is_foreign && is_ours) {
                namesakes.push(position);
            }
        }
        namesakes.retain(|position| self.derives(*position).first().is_some());
        (namesakes.len() == 1).then(|| vec![Named::Declared(namesakes[0])])
    }

    fn recognise(&mut self, found: &Resolution) -> Option<Vec<Named>> {
        let (mut meanings, mut has_unknown) = (Vec::new(), false);
        for target in &found.known {
            match target {
                Target::Type(position) => meanings.push(Named::Declared(*position)),
                Target::Alias(place, ty) => meanings.push(Named::Alias(*place, ty.clone())),
                Target::Outside(path) => match self.outside(path) {
                    Some(meaning) => meanings.push(meaning),
                    None => has_unknown = true,
                },
                Target::Module(_) | Target::Constant(..) => {}
            }
        }
        // An import beside a declaration is a derive or a function of that name.
        if has_unknown && !meanings.iter().any(|meaning| matches!(meaning, Named::Declared(_))) {
            return None;
        }
        if meanings.is_empty() {
            meanings.push(found.guesses.iter().find_map(|path| self.outside(path))?);
        }
        Some(meanings)
    }

    fn outside(&mut self, path: &Path) -> Option<Named> {
        Library::at(path).map(Named::Library).or_else(|| self.generated(path).map(Named::Generated))
    }

    /// Where the content is included is not known here, so its types are told by their paths' ends.
    fn generated(&mut self, path: &Path) -> Option<Type> {
        let (tables, pool) = (&self.importer.config.tables, &self.importer.protos.pool);
        if let [.., module, name] = path.as_slice()
            && let Some(table) = tables.iter().position(|table| ident::snake(&table.name) == *module)
        {
            match (name.as_str(), &tables[table].message) {
                ("Id", _) => return Some(Type::id_of(TableId(table))),
                ("Record", Some(message)) => {
                    let descriptor = pool.get_message_by_name(message.value.trim_start_matches('.'))?;
                    return Some(Type::Message(self.importer.message(descriptor)));
                }
                _ => {}
            }
        }
        let in_types = &path[path.iter().position(|segment| segment == "types")?..];
        let is_it =
            |full_name: &str| in_types.ends_with(&[vec!["types".to_owned()], ident::type_path(full_name)].concat());
        if let Some(descriptor) = pool.all_enums().find(|descriptor| is_it(descriptor.full_name())) {
            return Some(Type::Enum(self.importer.enumeration(&descriptor)));
        }
        let descriptor = pool.all_messages().find(|descriptor| is_it(descriptor.full_name()))?;
        let has_view = !descriptor.is_map_entry() && descriptor.package_name() != "google.protobuf";
        has_view.then(|| Type::Message(self.importer.message(descriptor)))
    }

    /// None if the type has other arguments than content can fill.
    fn library(
        &mut self,
        place: Place,
        ty: &syn::Type,
        library: Library,
        arguments: &[&syn::Type],
        rules: &mut Rules,
    ) -> Option<Type> {
        let span = span_of(place.file, ty.span());
        Some(match (library, arguments) {
            (Library::Plain(plain), []) => plain,
            (Library::Localized, []) => {
                rules.localized = true;
                Type::Text
            }
            (Library::Duration, []) => {
                rules.non_negative = true;
                Type::Duration
            }
            (Library::NonZero(Some(int)), []) => {
                rules.non_zero = true;
                Type::Int(int)
            }
            (Library::NonZero(None), [int]) => {
                let int = self.type_of(place, int, rules);
                rules.non_zero = true;
                Some(int).filter(|int| matches!(int, Type::Int(_) | Type::Unknown))?
            }
            (Library::Option, [inner]) => self.type_of(place, inner, rules).optional(),
            (Library::List, [inner]) => self.type_of(place, inner, rules).list(),
            (Library::Box, [inner]) if is_str(inner) => Type::Text,
            (Library::Box, [syn::Type::Slice(slice)]) => self.type_of(place, &slice.elem, rules).list(),
            (Library::Box, [inner]) => self.type_of(place, inner, rules),
            (Library::WeakRef, [id]) => match self.type_of(place, id, rules) {
                Type::Ref(mut reference) if !reference.weak => {
                    reference.weak = true;
                    Type::Ref(reference)
                }
                other => Some(other).filter(|other| *other == Type::Unknown)?,
            },
            (Library::Range, [end]) => self.range(place, ty, end, span),
            (Library::OwnedMap, [key, value] | [key, value, _]) => {
                Type::map(self.key(place, key, true), self.type_of(place, value, rules))
            }
            (Library::StaticMap, [key, value]) => {
                Type::map(self.key(place, key, false), self.type_of(place, value, rules))
            }
            _ => return None,
        })
    }

    fn key(&mut self, place: Place, key: &syn::Type, takes_enums: bool) -> Type {
        let mut rules = Rules::default();
        let ty = self.type_of(place, key, &mut rules);
        let is_key = match &ty {
            Type::Text | Type::Bool | Type::Unknown => true,
            Type::Int(_) => !rules.non_zero,
            Type::Ref(reference) => !reference.weak,
            Type::Enum(_) => takes_enums,
            _ => false,
        };
        if is_key {
            return ty;
        }
        let help = "a key is text, an integer, `bool`, an id or, in a `BTreeMap` or `HashMap`, an enum with no data";
        self.error(span_of(place.file, key.span()), format!("`{}` cannot be a map's key", source_of(key)), help)
    }

    fn range(&mut self, place: Place, ty: &syn::Type, end: &syn::Type, span: Span) -> Type {
        let start = self.element(place, "start", end);
        if !start.ty.is_number() && !matches!(start.ty, Type::Duration | Type::Unknown) {
            return self.error(span, "a range's ends must be numbers or durations", "use a tuple");
        }
        let end = Field { name: "end".into(), json_name: "end".into(), synonyms: vec!["max".into()], ..start.clone() };
        self.tuple(ty, vec![Field { synonyms: vec!["min".into()], ..start }, end], true, span)
    }

    fn element(&mut self, place: Place, name: &str, ty: &syn::Type) -> Field {
        let mut rules = Rules::default();
        let element = self.type_of(place, ty, &mut rules);
        self.narrowed_field(name, element, rules, span_of(place.file, ty.span()))
    }

    fn tuple(&mut self, ty: &syn::Type, fields: Vec<Field>, is_range: bool, span: Span) -> Type {
        let Some(owner) = self.open.last().map(|open| self.declared(open.position)) else { return Type::Unknown };
        let (name, origin, shape) = (source_of(ty), self.origin(&owner), Shape::Tuple);
        Type::Message(self.add_message(Message { name, origin, shape, fields, is_range, span, ..Message::default() }))
    }

    fn array(&mut self, place: Place, array: &syn::TypeArray, rules: &mut Rules, span: Span) -> Type {
        fn count(ty: &Type) -> usize {
            if let Type::Array(element, length) = ty.present() { length.saturating_mul(count(element)) } else { 1 }
        }
        let element = Box::new(self.type_of(place, &array.elem, rules));
        match constant::evaluate(&mut self.scan, place, &array.len).map(|length| Type::Array(element, length)) {
            Ok(array) if count(&array) <= ARRAY_LIMIT => array,
            Ok(_) => self.error(span, format!("an array holds at most {ARRAY_LIMIT} values"), "use a `Vec`"),
            Err(Unknown::Alternatives) => self.alternatives(span, "this array's length".to_owned()),
            Err(Unknown::Expression) => self.error(
                span,
                "this array's length cannot be read",
                "write a number, a `const` that is outside any `impl`, or plain arithmetic",
            ),
        }
    }

    fn alternatives(&mut self, span: Span, what: String) -> Type {
        let problem = Problem::new(Code::Schema, span, format!("{what} depends on a `cfg`"));
        self.obstacle(problem.help("rows have one layout in every build; declare it once"))
    }
}

fn is_str(ty: &syn::Type) -> bool {
    matches!(ty, syn::Type::Path(named) if named.path.is_ident("str"))
}

/// The type as it is written, on one line.
fn source_of(ty: &syn::Type) -> String {
    ty.span().source_text().unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ")
}
