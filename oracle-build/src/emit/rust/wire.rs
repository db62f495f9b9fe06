//! With `wire = true`: prost-build's owned types, and conversions to them from the views.

use super::paths::Path;
use super::{Generator, Module};
use foldhash::HashSet;
use heck::ToUpperCamelCase;
use oracle_core::ident;
use oracle_schema::model::{MessageId, Origin};
use proc_macro2::TokenStream;
use prost_reflect::{Kind, MessageDescriptor};
use prost_types::{DescriptorProto, EnumDescriptorProto, FileDescriptorProto};
use quote::quote;
use std::collections::BTreeSet;

impl Generator<'_> {
    /// A root that holds the conversions, and the module `wire`.
    pub(super) fn wire(&self) -> Module {
        let mut root = Module::default();
        let wire = root.at(&["wire".to_owned()]);
        wire.header = "/// Owned protobuf messages, by package. Each converts from its view.\n\
                       #[allow(dead_code, deprecated, missing_docs, clippy::enum_variant_names, clippy::large_enum_variant, clippy::module_inception)]\n"
            .to_owned();
        let mut renamed = Vec::new();
        let files = self
            .wire_files(&mut renamed)
            .into_iter()
            .map(|file| (prost_build::Module::from_protobuf_package_name(file.package()), file));
        let mut config = prost_build::Config::new();
        config
            .prost_path("::oracle_runtime::prost")
            .prost_types_path("::oracle_runtime::prost_types")
            .btree_map(["."])
            .disable_comments(["."]);
        // prost's own `Debug` for a map names `::prost`, which a game does not depend on.
        config.skip_debug(["."]).type_attribute(".", "#[derive(Debug)]");
        let mut packages: Vec<_> =
            config.generate(files.collect()).expect("prost-build reads no files here").into_iter().collect();
        // prost-build looks into the well-known types, though they come from prost-types.
        packages.retain(|(package, _)| !package.parts().eq(["google", "protobuf"]));
        packages.sort();
        for (package, text) in packages {
            let text = renamed
                .iter()
                .fold(text, |text, (stand_in, name)| text.replace(&format!("\"{stand_in}\""), &format!("\"{name}\"")));
            let path: Vec<_> = package.parts().map(|part| part.trim_start_matches("r#").to_owned()).collect();
            wire.at(&path).add(text.parse().expect("prost-build writes Rust"));
        }

        let schema = &self.model.catalog.schema;
        for id in self.paths.messages.keys().filter(|id| schema[**id].origin == Origin::Proto) {
            root.add(self.conversion(*id));
        }
        let enums = self
            .paths
            .enums
            .iter()
            .filter(|(id, _)| schema[**id].origin == Origin::Proto)
            .map(|(_, path)| path.from(&[]));
        root.add(quote!(#(::oracle_runtime::__to_wire!(#enums => i32);)*));
        root
    }

    fn conversion(&self, id: MessageId) -> TokenStream {
        let (message, view, accessors) =
            (&self.model.catalog.schema[id], self.paths.messages[&id].from(&[]), self.accessors(id));
        if message.name == "google.protobuf.Empty" {
            return quote!(impl ::oracle_runtime::__private::ToWire<()> for #view { fn to_wire(self) {} });
        }
        let (owned, convert) = (prost_path(&message.name, ""), quote!(::oracle_runtime::__private::ToWire::to_wire));
        let plain = accessors.fields.iter().map(|(position, _, method)| (&message.fields[*position], method));
        let plain = plain
            .filter(|(field, _)| field.writable && field.oneof.is_none())
            .map(|(field, method)| (&field.name, method));
        let (names, methods): (Vec<_>, Vec<_>) =
            plain.chain(accessors.oneofs.iter().map(|(oneof, method)| (&message.oneofs[*oneof].name, method))).unzip();
        let names = names.into_iter().map(|name| ident::token(&prost_name(ident::snake(name))));
        let parameter = if methods.is_empty() { quote!(_) } else { quote!(view) };

        let descriptor = self.model.catalog.protos.pool.get_message_by_name(&message.name);
        let nested = descriptor.iter().flat_map(|own| {
            own.child_messages()
                .map(|one| ident::camel(one.name()))
                .chain(own.child_enums().map(|one| ident::camel(one.name())))
        });
        let nested: Vec<_> = nested.collect();
        let oneofs = accessors.oneofs.iter().map(|(oneof, _)| {
            let name = &message.oneofs[*oneof].name;
            let owned = prost_path(
                &format!("{}.{name}", message.name),
                if nested.contains(&ident::camel(name)) { "OneOf" } else { "" },
            );
            let (view, arms) = (self.paths.oneofs[&(id, *oneof)].from(&[]), self.arm_names(id, *oneof));
            quote! {
                impl ::oracle_runtime::__private::ToWire<#owned> for #view {
                    fn to_wire(self) -> #owned {
                        match self { #(Self::#arms(value) => #owned::#arms(#convert(value)),)* }
                    }
                }
            }
        });
        quote! {
            #[allow(deprecated)]
            impl ::core::convert::From<#view> for #owned {
                fn from(#parameter: #view) -> Self {
                    Self { #(#names: #convert(view.#methods())),* }
                }
            }
            ::oracle_runtime::__to_wire!(#view => boxed #owned);
            #(#[allow(deprecated, clippy::unit_arg)] #oneofs)*
        }
    }

    /// The files that declare what the views reach, cut down to that and to this group's fields.
    fn wire_files(&self, renamed: &mut Vec<(String, String)>) -> Vec<FileDescriptorProto> {
        let (schema, pool) = (&self.model.catalog.schema, &self.model.catalog.protos.pool);
        let fields =
            schema.messages.iter().flat_map(|message| message.fields.iter().map(move |field| (message, field)));
        let hidden = fields.filter(|(_, field)| !field.is_in_group(self.layout.group()));
        let hidden: HashSet<_> = hidden.map(|(message, field)| format!("{}.{}", message.name, field.name)).collect();

        let mut kept: BTreeSet<_> = self.paths.enums.keys().map(|id| schema[*id].name.clone()).collect();
        let mut queue: Vec<MessageDescriptor> =
            self.paths.messages.keys().filter_map(|id| pool.get_message_by_name(&schema[*id].name)).collect();
        queue.extend(kept.iter().filter_map(|name| pool.get_enum_by_name(name)?.parent_message()));
        while let Some(message) = queue.pop() {
            if !kept.insert(message.full_name().to_owned()) {
                continue;
            }
            queue.extend(message.parent_message().into_iter().chain(message.child_messages()));
            for field in message.fields().filter(|field| !hidden.contains(field.full_name())) {
                match field.kind() {
                    Kind::Message(inner) => queue.push(inner),
                    Kind::Enum(inner) => {
                        kept.insert(inner.full_name().to_owned());
                        queue.extend(inner.parent_message());
                    }
                    _ => {}
                }
            }
        }

        let mut files: Vec<_> = pool.files().map(|file| file.file_descriptor_proto().clone()).collect();
        for file in &mut files {
            let package = file.package().to_owned();
            file.message_type.retain(|message| kept.contains(&qualified(&package, message.name())));
            file.enum_type.retain(|definition| kept.contains(&qualified(&package, definition.name())));
            for message in &mut file.message_type {
                trim(&package, message, &hidden, renamed);
            }
            for definition in &mut file.enum_type {
                tell_apart(definition, renamed);
            }
            (file.service, file.source_code_info) = (Vec::new(), None);
        }
        files.retain(|file| !(file.message_type.is_empty() && file.enum_type.is_empty()));
        files
    }
}

fn qualified(outer: &str, name: &str) -> String {
    if outer.is_empty() { name.to_owned() } else { format!("{outer}.{name}") }
}

fn trim(outer: &str, message: &mut DescriptorProto, hidden: &HashSet<String>, renamed: &mut Vec<(String, String)>) {
    let name = qualified(outer, message.name());
    message.field.retain(|field| !hidden.contains(&qualified(&name, field.name())));
    for nested in &mut message.nested_type {
        trim(&name, nested, hidden, renamed);
    }
    for definition in &mut message.enum_type {
        tell_apart(definition, renamed);
    }
}

/// prost-build panics on values that are alike without their prefix. Each later one gets a stand-in
/// name, which its variant keeps; the true name is put back wherever it is text.
fn tell_apart(definition: &mut EnumDescriptorProto, renamed: &mut Vec<(String, String)>) {
    let (prefix, mut taken) = (definition.name().to_upper_camel_case(), HashSet::default());
    let variant = |name: &str| {
        let camel = name.to_upper_camel_case();
        camel.strip_prefix(&prefix).filter(|rest| rest.starts_with(char::is_uppercase)).unwrap_or(&camel).to_owned()
    };
    for value in &mut definition.value {
        let name = value.name().to_owned();
        while !taken.insert(variant(value.name())) {
            value.name = Some(format!("{}_AGAIN", value.name()));
        }
        if value.name() != name {
            renamed.push((value.name().to_owned(), name));
        }
    }
}

/// prost-build has no raw `extern`.
fn prost_name(name: String) -> String {
    if name == "extern" { name + "_" } else { name }
}

fn prost_path(full_name: &str, suffix: &str) -> TokenStream {
    let mut module: Vec<_> =
        ["wire".to_owned()].into_iter().chain(ident::type_path(full_name).into_iter().map(prost_name)).collect();
    Path { name: module.pop().unwrap_or_default() + suffix, module }.from(&[])
}
