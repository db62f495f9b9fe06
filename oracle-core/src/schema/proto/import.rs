//! Descriptors to the type model. Only what is asked for, and what that reaches, is imported.

use super::{Protos, options};
use crate::config::{Config, FieldRules, Text};
use crate::diagnostic::{Code, Help, Problem, Problems, quoted};
use crate::schema::{field_rules, localized};
use base64::prelude::{BASE64_STANDARD, Engine};
use foldhash::HashMap;
use oracle_schema::model::{
    Dynamic, Enum, EnumId, EnumValue, Field, Int, Literal, Message, MessageId, Oneof, Origin, Schema, Span, Type,
};
use oracle_syntax::names::{self, same_name};
use prost_reflect::{Cardinality, EnumDescriptor, FieldDescriptor, Kind, MessageDescriptor, OneofDescriptor, Value};

pub struct Importer<'a> {
    pub config: &'a Config,
    pub protos: &'a Protos,
    pub schema: &'a mut Schema,
    pub problems: &'a mut Problems,
    /// The rules of oracle.toml, by the field's full name.
    configured: HashMap<String, FieldRules>,
    messages: HashMap<String, MessageId>,
    enums: HashMap<String, EnumId>,
    /// Messages that have an id, but no fields yet. A queue, since protos may recurse.
    pending: Vec<(MessageId, MessageDescriptor)>,
}

impl<'a> Importer<'a> {
    pub fn new(config: &'a Config, protos: &'a Protos, schema: &'a mut Schema, problems: &'a mut Problems) -> Self {
        let (configured, messages, enums) = Default::default();
        let mut this = Self { config, protos, schema, problems, configured, messages, enums, pending: Vec::new() };
        for (name, rules) in config.fields.iter().filter(|(name, _)| !localized::is_undeclared(name, protos)) {
            if let Some(oneof) = this.find_oneof(name) {
                if *rules != (FieldRules { span: rules.span, required: rules.required, ..FieldRules::default() }) {
                    this.problems.push(config.problem(name.span, "a oneof takes no rule but `required`"));
                }
                this.configured.insert(oneof.full_name().to_owned(), rules.clone());
            } else if let Some(field) = this.find_field(name) {
                this.configured.insert(field.full_name().to_owned(), rules.clone());
            }
        }
        this
    }

    /// Fills in the messages that were reached, and adds the spellings of oracle.toml.
    pub fn finish(mut self) {
        while let Some((id, descriptor)) = self.pending.pop() {
            self.schema[id] = self.describe(&descriptor);
        }
        for configured in &self.config.enums {
            let own = self.schema.enums.iter().position(|known| known.name == configured.name.value).map(EnumId);
            let Some(id) = own.or_else(|| self.named_enum(&configured.name, Code::Config)) else { continue };
            for (spelling, meant) in &configured.spellings {
                let definition = &mut self.schema.enums[id.0];
                let prefix = definition.shared_prefix();
                let is_meant = |name: &String| same_name(name, &meant.value);
                let by_full = definition
                    .values
                    .iter()
                    .position(|value| is_meant(&value.name) || value.aliases.iter().any(is_meant));
                let is_short = |value: &EnumValue| {
                    definition.short_names(&value.name, prefix).any(|short| same_name(short, &meant.value))
                };
                match by_full.or_else(|| definition.values.iter().position(is_short)) {
                    Some(ordinal) => definition.values[ordinal].spellings.push(spelling.value.clone()),
                    None => {
                        let message = format!("`{}` has no value {}", definition.name, quoted(&meant.value));
                        let help =
                            names::advice(&meant.value, definition.values.iter().map(|value| value.name.as_str()));
                        self.problems.push(Problem::new(Code::Config, meant.span, message).maybe_help(help));
                    }
                }
            }
        }
    }

    pub fn table_message(&mut self, name: &Text) -> Option<MessageId> {
        let descriptor = self.find_message(name)?;
        Some(self.message(descriptor))
    }

    pub fn find_message(&mut self, name: &Text) -> Option<MessageDescriptor> {
        let pool = &self.protos.pool;
        let all = || pool.all_messages().map(|message| message.full_name().to_owned()).collect();
        pool.get_message_by_name(name.value.trim_start_matches('.'))
            .or_else(|| self.missing("message", name, Code::Config, all()))
    }

    pub fn named_enum(&mut self, name: &Text, code: Code) -> Option<EnumId> {
        let pool = &self.protos.pool;
        let all = || pool.all_enums().map(|definition| definition.full_name().to_owned()).collect();
        let descriptor = pool
            .get_enum_by_name(name.value.trim_start_matches('.'))
            .or_else(|| self.missing("enum", name, code, all()))?;
        Some(self.enumeration(&descriptor))
    }

    fn find_oneof(&self, name: &Text) -> Option<OneofDescriptor> {
        let (message, oneof) = name.value.trim_start_matches('.').rsplit_once('.')?;
        let message = self.protos.pool.get_message_by_name(message)?;
        // A name that fits a field as well means the field, unless it is spelled exactly as the oneof.
        let fits_field = message.fields().any(|field| same_name(field.name(), oneof));
        let mut oneofs = message.oneofs().filter(|known| !known.is_synthetic());
        oneofs.find(|known| known.name() == oneof || !fits_field && same_name(known.name(), oneof))
    }

    fn find_field(&mut self, name: &Text) -> Option<FieldDescriptor> {
        let (message, field) = name.value.rsplit_once('.').unwrap_or((&name.value, ""));
        let message = self.find_message(&Text { value: message.to_owned(), span: name.span })?;
        let found =
            message.get_field_by_name(field).or_else(|| message.fields().find(|known| same_name(known.name(), field)));
        found.or_else(|| {
            self.missing(
                "field",
                name,
                Code::Config,
                message.fields().map(|known| known.full_name().to_owned()).collect(),
            )
        })
    }

    fn missing<T>(&mut self, what: &str, name: &Text, code: Code, known: Vec<String>) -> Option<T> {
        if self.protos.is_broken {
            return None;
        }
        let known = known
            .iter()
            .map(String::as_str)
            .filter(|known| !known.starts_with("google.") && !known.starts_with("oracle."));
        let in_package = known.clone().find(|known| known.ends_with(&format!(".{}", name.value)));
        let help = in_package.map(Help::did_you_mean).or_else(|| names::advice(&name.value, known));
        let problem = Problem::new(code, name.span, format!("no proto declares the {what} {}", quoted(&name.value)));
        self.problems.push(
            problem
                .help("write its full name, with its package, and see that `proto` matches its file")
                .maybe_help(help),
        );
        None
    }

    pub fn message(&mut self, descriptor: MessageDescriptor) -> MessageId {
        *self.messages.entry(descriptor.full_name().to_owned()).or_insert_with(|| {
            let id = self.schema.add_message(Message::default());
            self.pending.push((id, descriptor));
            id
        })
    }

    pub fn enumeration(&mut self, descriptor: &EnumDescriptor) -> EnumId {
        *self.enums.entry(descriptor.full_name().to_owned()).or_insert_with(|| {
            let file = descriptor.parent_file();
            let mut values: Vec<EnumValue> = Vec::new();
            for (declared, position) in descriptor.enum_descriptor_proto().value.iter().zip(0..) {
                let (name, number) = (declared.name().to_owned(), declared.number());
                match values.iter_mut().find(|value| value.number == number) {
                    Some(first) => first.aliases.push(name),
                    None => {
                        let (_, doc) = self.protos.declaration(&file, &[descriptor.path(), &[2, position]].concat());
                        values.push(EnumValue { name, number, doc, ..EnumValue::default() });
                    }
                }
            }
            let (span, doc) = self.protos.declaration(&file, descriptor.path());
            self.schema.add_enum(Enum {
                name: descriptor.full_name().to_owned(),
                origin: Origin::Proto,
                doc,
                values,
                span,
                has_own_default: false,
            })
        })
    }

    fn describe(&mut self, descriptor: &MessageDescriptor) -> Message {
        let file = descriptor.parent_file();
        let (span, doc) = self.protos.declaration(&file, descriptor.path());
        let oneofs: Vec<_> = descriptor.oneofs().filter(|oneof| !oneof.is_synthetic()).collect();
        let fields = descriptor.fields().map(|field| {
            let oneof = field.containing_oneof().and_then(|own| oneofs.iter().position(|oneof| *oneof == own));
            self.field(&field, oneof)
        });
        let fields = fields.collect();
        let oneofs = oneofs.iter().map(|oneof| Oneof {
            name: oneof.name().to_owned(),
            doc: self.protos.declaration(&file, oneof.path()).1,
            required: self.configured.get(oneof.full_name()).is_some_and(|rules| rules.required == Some(true)),
        });
        Message {
            name: descriptor.full_name().to_owned(),
            origin: Origin::Proto,
            doc,
            fields,
            oneofs: oneofs.collect(),
            span,
            ..Message::default()
        }
    }

    fn field(&mut self, descriptor: &FieldDescriptor, oneof: Option<usize>) -> Field {
        let (span, doc) = self.protos.declaration(&descriptor.parent_file(), descriptor.path());
        let ty = match descriptor.kind() {
            Kind::Message(entry) if descriptor.is_map() => Type::map(
                self.kind(entry.map_entry_key_field().kind(), span),
                self.kind(entry.map_entry_value_field().kind(), span),
            ),
            kind if descriptor.is_list() => self.kind(kind, span).list(),
            kind if descriptor.supports_presence() && !is_required(descriptor) => self.kind(kind, span).optional(),
            kind @ Kind::Message(_) => self.kind(kind, span).optional(),
            kind => self.kind(kind, span),
        };
        let mut field = Field::new(descriptor.name(), ty);
        field = Field {
            number: descriptor.field_descriptor_proto().number,
            json_name: descriptor.json_name().to_owned(),
            doc,
            oneof,
            span,
            has_presence: descriptor.supports_presence(),
            ..field
        };

        let proto2 = FieldRules {
            required: is_required(descriptor).then_some(true),
            // An arm's default is only what generated getters return while another arm is set.
            default: proto2_default(descriptor).filter(|_| oneof.is_none()).map(|text| (Literal::Scalar(text), span)),
            ..FieldRules::default()
        };
        let configured = self.configured.remove(descriptor.full_name()).unwrap_or_default();
        field_rules::apply(
            &mut field,
            configured.or(options::rules(descriptor, span)).or(proto2),
            self.config,
            self.problems,
        );
        field
    }

    fn kind(&mut self, kind: Kind, span: Span) -> Type {
        match kind {
            Kind::Double => Type::F64,
            Kind::Float => Type::F32,
            Kind::Int32 | Kind::Sint32 | Kind::Sfixed32 => Type::I32,
            Kind::Int64 | Kind::Sint64 | Kind::Sfixed64 => Type::Int(Int::I64),
            Kind::Uint32 | Kind::Fixed32 => Type::U32,
            Kind::Uint64 | Kind::Fixed64 => Type::Int(Int::U64),
            Kind::Bool => Type::Bool,
            Kind::String => Type::Text,
            Kind::Bytes => Type::Bytes,
            Kind::Enum(descriptor) => Type::Enum(self.enumeration(&descriptor)),
            Kind::Message(descriptor) => match descriptor.full_name().strip_prefix("google.protobuf.") {
                None | Some("Empty") => Type::Message(self.message(descriptor)),
                Some("Timestamp") => Type::Timestamp,
                Some("Duration") => Type::Duration,
                Some("Struct") => Type::Dynamic(Dynamic::Struct),
                Some("ListValue") => Type::Dynamic(Dynamic::List),
                Some("Value") => Type::Dynamic(Dynamic::Any),
                Some(name) => match descriptor.get_field_by_name("value").filter(|_| name.ends_with("Value")) {
                    Some(wrapped) => self.kind(wrapped.kind(), span),
                    None => {
                        let problem =
                            Problem::new(Code::Schema, span, format!("content cannot fill a `google.protobuf.{name}`"));
                        self.problems
                            .push(problem.help("use a oneof of your own messages, or a `google.protobuf.Struct`"));
                        Type::Unknown
                    }
                },
            },
        }
    }
}

fn is_required(field: &FieldDescriptor) -> bool {
    field.cardinality() == Cardinality::Required
}

/// A field's `[default = …]`, as a page would write it.
fn proto2_default(field: &FieldDescriptor) -> Option<String> {
    let written = field.field_descriptor_proto().default_value.as_ref()?;
    Some(match field.default_value() {
        Value::Bytes(bytes) => BASE64_STANDARD.encode(bytes),
        _ => written.clone(),
    })
}
