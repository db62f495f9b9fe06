//! The types of Rust fields. A wrong guess here cannot misread a row: generated code compares
//! the compiler's fingerprint of each component with the one that its derive composes.

use super::describe::Describer;
use super::scope::{self, Derive, Path, Target};
use super::span_of;
use crate::ident;
use oracle_schema::model::{Int, Span, TableId, Type};
use syn::spanned::Spanned;
use syn::{Expr, GenericArgument, Lit, PathArguments};

const ARRAY_LIMIT: usize = 4096;
const ALIAS_LIMIT: usize = 32;

const SUPPORTED: &str = "a field can be a number, `bool`, `&'static str`, `String`, `Option`, `Vec`, an array, an id, \
                         a generated enum, or a type that derives `PrefabValue` in a file named under `rust`";

impl Describer<'_, '_> {
    /// `aliases` counts those that were followed to get here.
    pub(super) fn type_of(&mut self, file: u32, module: &Path, ty: &syn::Type, aliases: usize) -> Type {
        let span = span_of(file, ty.span());
        let found = match ty {
            syn::Type::Paren(inner) => Some(self.type_of(file, module, &inner.elem, aliases)),
            syn::Type::Reference(reference) if reference.mutability.is_none() => {
                matches!(&*reference.elem, syn::Type::Path(inner) if inner.path.is_ident("str")).then_some(Type::Text)
            }
            syn::Type::Array(array) => {
                let element = self.type_of(file, module, &array.elem, aliases);
                Some(self.array(element, self.length(module, &array.len), span))
            }
            syn::Type::Path(named) if named.qself.is_none() && aliases < ALIAS_LIMIT => {
                self.named(file, module, &named.path, aliases)
            }
            _ => None,
        };
        found.unwrap_or_else(|| {
            let source = ty.span().source_text().unwrap_or_default();
            let waits_for_schema =
                matches!(ty, syn::Type::Path(_)) && (self.scopes.is_broken || self.importer.protos.is_broken);
            if !waits_for_schema {
                self.error(span, format!("content cannot fill a field of type `{source}`"), SUPPORTED);
            }
            Type::Unknown
        })
    }

    fn named(&mut self, file: u32, module: &Path, path: &syn::Path, aliases: usize) -> Option<Type> {
        let (scopes, span) = (self.scopes, span_of(file, path.span()));
        let argument = match &path.segments.last()?.arguments {
            PathArguments::AngleBracketed(list) if list.args.len() == 1 => match list.args.first()? {
                GenericArgument::Type(argument) => Some(argument),
                _ => return None,
            },
            PathArguments::None => None,
            _ => return None,
        };
        let written = scope::segments(path);
        let derived = |this: &mut Self, item: usize| {
            (scopes.items[item].derives[0] != Derive::Tag).then(|| this.item(item, span))
        };
        if written == ["Self"] {
            return self.innermost().and_then(|item| derived(self, item));
        }
        let targets = scopes.resolve(module, &written);
        for target in &targets {
            let found = match (target, argument) {
                (Target::Derived(item), _) => return derived(self, *item),
                (Target::Alias(file, module, aliased), None) => {
                    return Some(self.type_of(*file, module, aliased, aliases + 1));
                }
                (Target::Outside(path), None) => self.primitive(path).or_else(|| self.generated(path)),
                (Target::Outside(path), Some(argument)) => match library_name(path) {
                    Some(name @ ("Option" | "Vec" | "List" | "WeakRef")) => {
                        return wrap(name, self.type_of(file, module, argument, aliases));
                    }
                    _ => None,
                },
                _ => return None,
            };
            if found.is_some() {
                return found;
            }
        }
        // It may come through a re-export in a file that was not read, such as lib.rs.
        let Some(Target::Outside(path)) = targets.first() else { return None };
        let mut namesakes = (0..scopes.items.len()).filter(|item| Some(&scopes.items[*item].name()) == path.last());
        namesakes.next().filter(|_| namesakes.next().is_none()).and_then(|item| derived(self, item))
    }

    fn primitive(&self, path: &Path) -> Option<Type> {
        match library_name(path)? {
            "bool" => Some(Type::Bool),
            "f32" => Some(Type::F32),
            "f64" => Some(Type::F64),
            "String" => Some(Type::Text),
            name => Int::named(name).map(Type::Int),
        }
    }

    /// Where the content is included is not known here, so its types are told by their paths' ends.
    fn generated(&mut self, path: &Path) -> Option<Type> {
        if let [.., module, id] = path.as_slice()
            && id == "Id"
            && let Some(table) =
                self.importer.config.tables.iter().position(|table| ident::snake(&table.name) == *module)
        {
            return Some(Type::id_of(TableId(table)));
        }
        let is_it = |full_name: &str| path.ends_with(&[vec!["types".to_owned()], ident::type_path(full_name)].concat());
        let descriptor = self.importer.protos.pool.all_enums().find(|descriptor| is_it(descriptor.full_name()))?;
        Some(Type::Enum(self.importer.enumeration(&descriptor)))
    }

    fn length(&self, module: &Path, length: &Expr) -> Option<usize> {
        let literal = match length {
            Expr::Path(name) => match self.scopes.resolve(module, &scope::segments(&name.path)).first()? {
                Target::Constant(value) => *value,
                _ => return None,
            },
            _ => length,
        };
        match literal {
            Expr::Lit(syn::ExprLit { lit: Lit::Int(length), .. }) => length.base10_parse().ok(),
            _ => None,
        }
    }

    fn array(&mut self, element: Type, length: Option<usize>, span: Span) -> Type {
        fn count(ty: &Type) -> usize {
            if let Type::Array(element, length) = ty.present() { length.saturating_mul(count(element)) } else { 1 }
        }
        match length.map(|length| Type::Array(Box::new(element), length)) {
            Some(array) if count(&array) <= ARRAY_LIMIT => return array,
            Some(_) => self.error(span, format!("an array holds at most {ARRAY_LIMIT} values"), "use a `Vec`"),
            None => self.error(span, "this array's length cannot be read", "write a number, or a constant that is one"),
        }
        Type::Unknown
    }
}

/// The last segment of a path into the prelude, the standard library or the runtime.
fn library_name(path: &Path) -> Option<&str> {
    let is_library = path.len() == 1 || matches!(path[0].as_str(), "std" | "core" | "alloc" | "oracle_runtime");
    path.last().filter(|_| is_library).map(String::as_str)
}

fn wrap(container: &str, inner: Type) -> Option<Type> {
    match (container, inner) {
        ("Option", inner) => Some(inner.optional()),
        ("WeakRef", Type::Ref(mut reference)) if !reference.weak => {
            reference.weak = true;
            Some(Type::Ref(reference))
        }
        ("WeakRef", inner) => Some(inner).filter(|inner| *inner == Type::Unknown),
        (_, inner) => Some(inner.list()),
    }
}
