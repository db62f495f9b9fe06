//! descriptors.binpb: what the exported files need of the game's protos, and nothing else. Neither
//! a field of another group is in it, nor a type that only such a field uses, nor any comment.

use super::{SOURCE_NAME, message_name, own_tables, wrapper_of};
use foldhash::{HashMap, HashSet};
use oracle_core::ident::{self, Namer};
use oracle_core::json::Exporter;
use oracle_schema::model::Origin;
use prost_reflect::{DescriptorPool, EnumDescriptor, FieldDescriptor, FileDescriptor, Kind, MessageDescriptor, Syntax};
use prost_types::field_descriptor_proto::{Label, Type};
use prost_types::{DescriptorProto, FieldDescriptorProto, FileDescriptorProto, FileDescriptorSet};
use std::collections::BTreeSet;

/// Each file comes after those that it imports.
pub(super) fn set(exporter: Exporter, fixed: &DescriptorPool) -> FileDescriptorSet {
    let (catalog, pool) = (&exporter.model.catalog, &exporter.model.catalog.protos.pool);
    let mut needed = Needed::new(exporter);
    let mut wrappers = file("oracle/tables.proto", "oracle.tables");
    let mut namer = Namer::default();
    for table in own_tables(exporter) {
        let Some(message) = pool.get_message_by_name(message_name(exporter, table)) else { continue };
        match wrapper_of(&exporter.model.catalog, table) {
            Some(field) => needed.add_field(&field),
            None => {
                let name = namer.take(&[ident::camel(catalog.table_name(table))]);
                wrappers.message_type.push(rows_message(name, &message));
                wrappers.dependency.push(message.parent_file().name().to_owned());
            }
        }
        needed.queue.push(message);
    }
    wrappers.dependency = BTreeSet::from_iter(wrappers.dependency).into_iter().collect();
    // A proto3 message cannot have a field of a proto2 enum.
    let categories = catalog.builtin.category.map(|id| &catalog.schema[id]).filter(|own| own.origin == Origin::Proto);
    let categories = categories
        .and_then(|own| pool.get_enum_by_name(&own.name))
        .filter(|own| own.parent_file().syntax() == Syntax::Proto3 && own.parent_file().name() != SOURCE_NAME);
    if let Some(own) = &categories {
        needed.add_enum(own);
    }
    needed.follow();

    let mut files: Vec<_> = pool.files().filter_map(|file| needed.cut_file(&file)).collect();
    for ours in fixed.files() {
        let mut ours = FileDescriptorProto { source_code_info: None, ..ours.file_descriptor_proto().clone() };
        if let Some(own) = categories.as_ref().filter(|_| ours.name() == SOURCE_NAME) {
            use_categories(&mut ours, own);
        }
        files.retain(|file| file.name != ours.name);
        files.push(ours);
    }
    files.push(wrappers);
    FileDescriptorSet { file: imports_first(files) }
}

fn file(name: &str, package: &str) -> FileDescriptorProto {
    let [name, package, syntax] = [name, package, "proto3"].map(|text| Some(text.to_owned()));
    FileDescriptorProto { name, package, syntax, ..FileDescriptorProto::default() }
}

/// Describes [`super::Rows`].
fn rows_message(name: String, record: &MessageDescriptor) -> DescriptorProto {
    let list = |number, name: &str, ty: Type, type_name| FieldDescriptorProto {
        name: Some(name.to_owned()),
        json_name: Some(name.to_owned()),
        number: Some(number),
        label: Some(Label::Repeated.into()),
        r#type: Some(ty.into()),
        type_name,
        ..FieldDescriptorProto::default()
    };
    let records = list(1, "records", Type::Message, Some(format!(".{}", record.full_name())));
    DescriptorProto { name: Some(name), field: vec![records, list(2, "ids", Type::String, None)], ..Default::default() }
}

/// Makes a decoder show the game's own names for its categories' numbers.
fn use_categories(file: &mut FileDescriptorProto, own: &EnumDescriptor) {
    for field in file.message_type.iter_mut().flat_map(|message| &mut message.field) {
        if field.name() == "category" && field.r#type() == Type::Enum {
            field.type_name = Some(format!(".{}", own.full_name()));
        }
    }
    file.dependency.push(own.parent_file().name().to_owned());
}

fn imports_first(mut files: Vec<FileDescriptorProto>) -> Vec<FileDescriptorProto> {
    fn take(position: usize, files: &mut Vec<FileDescriptorProto>, sorted: &mut Vec<FileDescriptorProto>) {
        let file = files.remove(position);
        for import in &file.dependency {
            if let Some(position) = files.iter().position(|other| other.name() == import) {
                take(position, files, sorted);
            }
        }
        sorted.push(file);
    }
    let mut sorted = Vec::new();
    files.sort_by(|a, b| a.name.cmp(&b.name));
    while !files.is_empty() {
        take(0, &mut files, &mut sorted);
    }
    sorted
}

/// The full names of what must be described.
#[derive(Default)]
struct Needed {
    hidden_fields: HashSet<String>,
    /// Types and fields. A message that merely encloses one of them is here without its fields.
    names: HashSet<String>,
    followed: HashSet<String>,
    queue: Vec<MessageDescriptor>,
    /// Each file that is needed, with those whose types it uses.
    imports: HashMap<String, BTreeSet<String>>,
}

impl Needed {
    fn new(Exporter { model, group }: Exporter) -> Self {
        let hidden = model.catalog.schema.messages.iter().flat_map(|message| {
            let fields = message.fields.iter().filter(move |field| !field.is_in_group(group));
            fields.map(move |field| format!("{}.{}", message.name, field.name))
        });
        Self { hidden_fields: hidden.collect(), ..Self::default() }
    }

    fn follow(&mut self) {
        while let Some(message) = self.queue.pop() {
            if self.followed.insert(message.full_name().to_owned()) {
                self.add_name(message.full_name(), message.parent_message(), &message.parent_file());
                for field in message.fields() {
                    self.add_field(&field);
                }
            }
        }
    }

    fn add_name(&mut self, name: &str, parent: Option<MessageDescriptor>, file: &FileDescriptor) {
        let parents = std::iter::successors(parent, MessageDescriptor::parent_message);
        self.names.extend(parents.map(|parent| parent.full_name().to_owned()).chain([name.to_owned()]));
        self.imports.entry(file.name().to_owned()).or_default();
    }

    fn add_enum(&mut self, values: &EnumDescriptor) {
        self.add_name(values.full_name(), values.parent_message(), &values.parent_file());
    }

    fn add_field(&mut self, field: &FieldDescriptor) {
        if self.hidden_fields.contains(field.full_name()) {
            return;
        }
        let file = field.parent_file();
        self.add_name(field.full_name(), Some(field.parent_message().clone()), &file);
        let import = match field.kind() {
            Kind::Message(message) => {
                self.queue.push(message.clone());
                message.parent_file()
            }
            Kind::Enum(values) => {
                self.add_enum(&values);
                values.parent_file()
            }
            _ => return,
        };
        self.imports.entry(file.name().to_owned()).or_default().extend((import != file).then(|| import.name().into()));
    }

    /// Google's own files stay whole, since a decoder may have them built in.
    fn cut_file(&self, file: &FileDescriptor) -> Option<FileDescriptorProto> {
        let imports = self.imports.get(file.name())?;
        let whole = FileDescriptorProto { source_code_info: None, ..file.file_descriptor_proto().clone() };
        if file.package_name() == "google.protobuf" {
            return Some(whole);
        }
        Some(FileDescriptorProto {
            dependency: imports.iter().cloned().collect(),
            message_type: file.messages().filter_map(|message| self.cut_message(&message)).collect(),
            enum_type: self.enums(file.enums()),
            name: whole.name,
            package: whole.package,
            options: whole.options,
            syntax: whole.syntax,
            ..FileDescriptorProto::default()
        })
    }

    fn enums(&self, all: impl Iterator<Item = EnumDescriptor>) -> Vec<prost_types::EnumDescriptorProto> {
        all.filter(|one| self.names.contains(one.full_name())).map(|one| one.enum_descriptor_proto().clone()).collect()
    }

    fn cut_message(&self, message: &MessageDescriptor) -> Option<DescriptorProto> {
        let whole = self.names.contains(message.full_name()).then(|| message.descriptor_proto())?;
        let is_needed =
            |field: &&FieldDescriptorProto| self.names.contains(&format!("{}.{}", message.full_name(), field.name()));
        let mut fields: Vec<_> = whole.field.iter().filter(is_needed).cloned().collect();
        // A oneof with no arm left is invalid.
        let oneofs = Vec::from_iter(fields.iter().filter_map(|field| field.oneof_index).collect::<BTreeSet<_>>());
        for index in fields.iter_mut().filter_map(|field| field.oneof_index.as_mut()) {
            *index = oneofs.partition_point(|kept| kept < index) as i32;
        }
        Some(DescriptorProto {
            name: whole.name.clone(),
            field: fields,
            oneof_decl: oneofs.iter().map(|index| whole.oneof_decl[*index as usize].clone()).collect(),
            nested_type: message.child_messages().filter_map(|child| self.cut_message(&child)).collect(),
            enum_type: self.enums(message.child_enums()),
            options: whole.options.clone(),
            ..DescriptorProto::default()
        })
    }
}
