//! records.ts: the schemas of the resolved data. They put back the zeros that proto3 JSON leaves out.

use super::links::Links;
use super::script::{self, Property, Typed};
use crate::export::exported::{self, Named, Presence, Reach, Whole};
use oracle_core::json::Exporter;
use oracle_schema::model::{Dynamic, Enum, Field, Int, Message, Shape, Type};

pub(super) fn body<'a>(exporter: Exporter<'a>, links: &mut Links<'a>) -> String {
    let catalog = &exporter.model.catalog;
    let reach = Reach::new(exporter, catalog.tables.iter().map(|table| table.message), script::type_name);
    let mut writer = Writer { exporter, reach: &reach, links };
    let definitions = reach.order.iter().map(|named| match *named {
        Named::Message(id) => writer.message(&catalog.schema[id]).declare(&reach.names[named], &catalog.schema[id].doc),
        Named::Enum(id) => enumeration(&catalog.schema[id]).declare(&reach.names[named], &catalog.schema[id].doc),
    });
    let definitions: String = definitions.collect();
    let tables = catalog.table_ids().map(|table| {
        let name = &reach.names[&Named::Message(catalog.tables[table.0].message)];
        format!("  {}: {name},\n", script::key(catalog.table_name(table)))
    });
    format!(
        "{definitions}\n/** Each table's record. */\nexport const records = {{\n{}}};\n",
        tables.collect::<String>()
    )
}

fn enumeration(definition: &Enum) -> Typed {
    let names = || definition.values.iter().map(|value| script::string(&value.name));
    Typed::new(format!("z.enum({})", script::array(names())), script::any_of(names()))
}

struct Writer<'w, 'a> {
    exporter: Exporter<'a>,
    reach: &'w Reach<'a>,
    links: &'w mut Links<'a>,
}

impl Writer<'_, '_> {
    fn message(&mut self, message: &Message) -> Typed {
        let exporter = self.exporter;
        if message.shape == Shape::Tuple && !message.fields.is_empty() {
            return self.tuple(message);
        }
        let fields = exported::fields(message, exporter.group);
        let properties: Vec<_> = fields.clone().map(|field| self.property(message, field)).collect();
        let object = script::object(&properties, false);
        let object = Typed::new(format!("o.exported({})", object.schema), object.ty);
        let bare = fields.filter(|arm| message.shape == Shape::Union && exported::is_bare(exporter, arm));
        let bare: Vec<_> = bare.map(|arm| script::string(&arm.json_name)).collect();
        match bare.is_empty() {
            true => object,
            false => Typed::union(vec![
                Typed::new(format!("z.enum({})", script::array(&bare)), script::any_of(bare)),
                object,
            ]),
        }
    }

    fn tuple(&mut self, message: &Message) -> Typed {
        // A field of another group keeps its place.
        let elements = message.fields.iter().map(|field| match field.is_in_group(self.exporter.group) {
            true => self.value(&field.ty, message),
            false => Typed::new("z.unknown()", "unknown"),
        });
        let mut elements: Vec<_> = elements.collect();
        if elements.len() == 1 {
            return elements.remove(0);
        }
        let schemas = script::array(elements.iter().map(|element| &element.schema));
        Typed::new(format!("z.tuple({schemas})"), script::array(elements.iter().map(|element| &element.ty)))
    }

    fn property<'f>(&mut self, message: &Message, field: &'f Field) -> Property<'f> {
        let presence = exported::presence(message, field);
        let mut value =
            self.value(if presence == Presence::Nullable { &field.ty } else { field.ty.present() }, message);
        let zero = self.zero(&field.ty, message).filter(|_| presence == Presence::UnlessZero);
        let is_optional = zero.is_none() && matches!(presence, Presence::IfSet | Presence::UnlessZero);
        match zero {
            Some(zero) => value.schema += &format!(".prefault({zero})"),
            None if is_optional => value.schema += ".optional()",
            None => {}
        }
        Property { name: &field.json_name, doc: &field.doc, is_optional, value }
    }

    /// What a proto field that is left out holds.
    fn zero(&self, ty: &Type, message: &Message) -> Option<String> {
        let whole = |int| if matches!(exported::whole(int, message), Whole::Text) { "\"0\"" } else { "0" };
        let zero = match ty {
            Type::Enum(id) => return Some(script::string(&self.exporter.model.catalog.schema[*id].values[0].name)),
            Type::Bool => "false",
            Type::Int(int) => whole(*int),
            Type::Ref(reference) if reference.weak => return None,
            Type::Ref(reference) => whole(reference.number?),
            Type::F32 | Type::F64 => "0",
            Type::Text | Type::Bytes => "\"\"",
            Type::List(_) => "[]",
            Type::Map(..) => "{}",
            _ => return None,
        };
        Some(zero.to_owned())
    }

    fn value(&mut self, ty: &Type, message: &Message) -> Typed {
        let text = || Typed::new("z.string()", "string");
        match ty {
            Type::Bool => Typed::new("z.boolean()", "boolean"),
            Type::Int(int) => whole(*int, message),
            Type::F32 | Type::F64 => Typed::new("o.real()", "number"),
            Type::Text | Type::Bytes | Type::Timestamp | Type::Duration => text(),
            Type::Ref(reference) => {
                self.links.exported(reference, reference.number.map_or_else(text, |int| whole(int, message)))
            }
            Type::Dynamic(kind) => dynamic(*kind),
            Type::Unknown => dynamic(Dynamic::Any),
            Type::Enum(id) => Typed::named(&self.reach.names[&Named::Enum(*id)]),
            Type::Message(id) => Typed::named(&self.reach.names[&Named::Message(*id)]),
            Type::Optional(ty) => {
                let Typed { schema, ty } = self.value(ty, message);
                Typed::new(schema + ".nullable()", ty + " | null")
            }
            Type::List(element) | Type::Array(element, _) => {
                let Typed { schema, ty } = self.value(element, message);
                Typed::new(format!("z.array({schema})"), script::list_of(&ty))
            }
            Type::Map(_, value) => {
                let Typed { schema, ty } = self.value(value, message);
                Typed::new(format!("z.record(z.string(), {schema})"), format!("{{ [key: string]: {ty} }}"))
            }
        }
    }
}

pub(super) fn dynamic(kind: Dynamic) -> Typed {
    match kind {
        Dynamic::Struct => Typed::new("z.record(z.string(), o.json)", "Record<string, o.Json>"),
        Dynamic::List | Dynamic::Any => Typed::new("o.json", "o.Json"),
    }
}

fn whole(int: Int, message: &Message) -> Typed {
    match exported::whole(int, message) {
        Whole::Number => Typed::new("z.int()", "number"),
        Whole::Text => Typed::new("z.string()", "string"),
        Whole::Either => Typed::new("z.union([z.number(), z.string()])", "number | string"),
    }
}
