//! Where `#[oracle(from = …)]` applies in a field's type: inside each `Option`, `Vec` and array.

use syn::{GenericArgument, PathArguments, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Container {
    Option,
    Vec,
    Array,
}

/// The container that `ty` is, and the type in it.
pub fn container(ty: &Type) -> Option<(Container, Type)> {
    let mut ty = ty.clone();
    container_mut(&mut ty).map(|(container, inner)| (container, inner.clone()))
}

/// `ty` with `proxy` in place of the type inside its containers.
pub fn substitute(ty: &Type, proxy: &Type) -> Type {
    let mut ty = ty.clone();
    match container_mut(&mut ty) {
        Some((_, inner)) => *inner = substitute(inner, proxy),
        None => ty = proxy.clone(),
    }
    ty
}

fn container_mut(ty: &mut Type) -> Option<(Container, &mut Type)> {
    let segment = match ty {
        Type::Array(array) => return Some((Container::Array, &mut array.elem)),
        Type::Group(group) => return container_mut(&mut group.elem),
        Type::Path(named) => named.path.segments.last_mut()?,
        _ => return None,
    };
    let container = match segment.ident.to_string().as_str() {
        "Option" => Container::Option,
        "Vec" => Container::Vec,
        _ => return None,
    };
    let PathArguments::AngleBracketed(arguments) = &mut segment.arguments else { return None };
    let GenericArgument::Type(inner) = arguments.args.first_mut()? else { return None };
    Some((container, inner))
}
