//! pages.ts: the schemas of frontmatter. Every key is optional, since it may be inherited.

use super::links::Links;
use super::records::dynamic;
use super::script::{self, Property, Typed};
use crate::export::authoring::{Authoring, Form, Key, Object, Page, Pattern, Range, Role, Words};
use oracle_core::config::MAPS;
use oracle_core::ident::Namer;
use oracle_core::json::Exporter;
use oracle_core::schema::keys::SITE_KEYS;
use oracle_schema::format::stable_id;
use oracle_schema::model::{Number, Rules, Shape, TableId};
use oracle_syntax::names::{fold, same_name};
use std::collections::BTreeSet;

pub(super) struct Pages {
    pub body: String,
    /// Each table that can have pages, with those of `title` and `description` that are the site's there.
    pub tables: Vec<(TableId, Vec<&'static str>)>,
}

pub(super) fn write<'a>(exporter: Exporter<'a>, links: &mut Links<'a>) -> Pages {
    let catalog = &exporter.model.catalog;
    let mut authoring = Authoring::new(exporter);
    let pages: Vec<_> =
        catalog.table_ids().filter(|table| *table != MAPS).map(|table| (table, authoring.page(table))).collect();
    let mut namer = Namer::default();
    let mut name = |full_name: &str| namer.take(&[script::type_name(full_name)]);
    let objects = authoring.objects.iter().map(|object| name(&object.name)).collect();
    let words = authoring.words.iter().map(|set| name(&set.name)).collect();
    let mut writer = Writer { links, authoring: &authoring, objects, words };

    let mut body = String::new();
    for (set, name) in authoring.words.iter().zip(&writer.words) {
        body += &words_schema(set).declare(name, &set.doc);
    }
    let inner = authoring.objects.iter().enumerate().filter(|(at, _)| pages.iter().all(|(_, page)| page.record != *at));
    for (at, object) in inner {
        body += &writer.object(object).declare(&writer.objects[at], &object.doc);
    }
    let (mut by_table, mut tables) = (String::new(), Vec::new());
    for (table, page) in &pages {
        let (record, name) = (&authoring.objects[page.record], writer.objects[page.record].clone());
        let schema = writer.page(page, record, catalog.config.tables[table.0].lenient);
        body += &format!("\n{}const {name} = {schema};\n", script::doc(&record.doc, ""));
        by_table += &format!("  {}: {name},\n", script::key(catalog.table_name(*table)));
        let is_sites = |name: &&str| {
            page.under.is_some() || record.keys.iter().any(|key| key.name() == *name && key.role == Role::Foreign)
        };
        tables.push((*table, ["title", "description"].into_iter().filter(is_sites).collect()));
    }
    body += &format!("\n/** The page of a record, by table. */\nexport const pages = {{\n{by_table}}};\n");
    body += &docs_page(&pages);
    Pages { body, tables }
}

fn docs_page(pages: &[(TableId, Page)]) -> String {
    let skips = pages.iter().flat_map(|(_, page)| &page.skip);
    let skips = skips.map(|test| (test.key.as_str(), script::array(test.values.iter().map(ToString::to_string))));
    let skips: BTreeSet<_> = skips.chain([("draft", "[true]".to_owned())]).collect();
    let drafts: Vec<_> =
        skips.iter().map(|(key, values)| format!("o.passedOver({}, {values})", script::string(key))).collect();
    format!(
        "\n/** For Starlight's `docsSchema({{ extend }})`: a plain page, a page of one of `tables`, or a draft. */\n\
         export function docsPage<Tables extends z.ZodObject[]>(...tables: Tables) {{\n  \
         return z.union([z.strictObject({{}}), ...tables, {}]);\n}}\n",
        drafts.join(", ")
    )
}

struct Writer<'w, 'a> {
    links: &'w mut Links<'a>,
    authoring: &'w Authoring<'a>,
    /// The name of each of the definitions.
    objects: Vec<String>,
    words: Vec<String>,
}

impl Writer<'_, '_> {
    fn page(&mut self, page: &Page, record: &Object, is_lenient: bool) -> String {
        // In the shape, these would replace Starlight's own.
        let is_sites = |(at, key): &(usize, &Key)| {
            let is_site_key = key.name() == "$schema" || page.under.is_none() && SITE_KEYS.contains(&key.name());
            is_site_key && (key.role == Role::Foreign || page.draft == Some(*at))
        };
        let (foreign, own): (Vec<_>, Vec<_>) = record.keys.iter().enumerate().partition(is_sites);
        let mut properties: Vec<_> = own.iter().map(|(_, key)| self.property(key)).collect();
        if is_lenient {
            for property in &mut properties {
                property.value.schema += ".catch(undefined)";
            }
        }
        let foreign = format!("foreign: {}", script::strings(foreign.iter().map(|(_, key)| key.name())));
        let record = message(&script::object(&properties, true).schema, record, Some(foreign), is_lenient);
        match &page.under {
            Some(key) => format!("o.holder({}, {record})", script::string(key)),
            None => record,
        }
    }

    fn object(&mut self, object: &Object) -> Typed {
        if let (Shape::Tuple, [only]) = (object.shape, object.keys.as_slice()) {
            return self.form(&only.form);
        }
        let properties: Vec<_> = object.keys.iter().map(|key| self.property(key)).collect();
        let Typed { schema, ty } = script::object(&properties, false);
        let schema = message(&schema, object, None, false);
        match object.shape {
            Shape::Named | Shape::Components => Typed::new(schema, ty),
            Shape::Tuple | Shape::Vector => Typed::new(format!("o.positional({schema})"), ty),
            Shape::Union => Typed::new(format!("o.arms({schema})"), ty),
        }
    }

    fn property<'k>(&mut self, key: &'k Key) -> Property<'k> {
        let Typed { schema, ty } = if key.role == Role::Foreign {
            Typed::new("z.unknown()", "unknown")
        } else if key.has_ids && key.takes_operators && matches!(key.form, Form::List(_)) {
            let Typed { schema, ty } = self.form(&key.form);
            Typed::new(format!("o.listOperatorsWithIds({schema})"), ty)
        } else {
            self.loosely(&key.form, key.takes_operators)
        };
        let value = Typed::new(schema + ".nullish()", if ty.ends_with("| null") { ty } else { ty + " | null" });
        Property { name: key.name(), doc: &key.doc, is_optional: true, value }
    }

    /// A value that may also be written as a blank, or perhaps as operators. Both read as null, since
    /// only the compiler knows the result.
    fn loosely(&mut self, form: &Form, takes_operators: bool) -> Typed {
        let Typed { mut schema, ty } = self.form(form);
        if takes_operators && self.authoring.is_operand(form) {
            let is_number = matches!(self.authoring.unwrapped(form), Form::Number(_));
            schema = format!("o.{}({schema})", if is_number { "numberOperators" } else { "listOperators" });
        }
        if self.authoring.takes_blank(form) {
            schema = format!("o.blank({schema})");
        }
        Typed::new(schema, ty)
    }

    fn form(&mut self, form: &Form) -> Typed {
        let text = || Typed::new("o.text", "string");
        match form {
            Form::Dynamic(kind) => dynamic(*kind),
            Form::Bool => Typed::new("o.flag", "boolean"),
            Form::Number(range) => number(*range),
            Form::Text | Form::Parent(_) => text(),
            Form::Pattern(Pattern { noun, regex, takes_digits, .. }) => Typed::new(
                format!("o.pattern({}, {}, {takes_digits})", script::string(noun), script::string(regex)),
                "string",
            ),
            Form::Words(set) => Typed::new(&self.words[*set], &self.words[*set]),
            Form::Object(object) => Typed::named(&self.objects[*object]),
            Form::Reference(reference) => {
                let name = reference.number.map_or_else(text, |int| number(Range::of(Some(int), &Rules::default())));
                self.links.written(reference, name)
            }
            Form::List(element) => {
                let Typed { mut schema, ty } = self.form(element);
                if let Form::Object(object) = **element
                    && let arms @ [_, ..] = self.authoring.objects[object].bare_arms().as_slice()
                {
                    schema = format!("o.bareArms({schema}, {})", script::strings(arms));
                }
                let drops_blanks = if self.authoring.takes_blank(element) { ", true" } else { "" };
                Typed::new(format!("o.list({schema}{drops_blanks})"), script::list_of(&ty))
            }
            Form::Array(element, length) => {
                let Typed { schema, ty } = self.form(element);
                Typed::new(format!("o.array({schema}, {length})"), format!("({ty} | null)[]"))
            }
            Form::Map(key, value) => {
                let (key, Typed { schema, ty }) = (self.form(key).schema, self.loosely(value, true));
                Typed::new(format!("o.map({key}, {schema})"), format!("{{ [key: string]: {ty} | null }}"))
            }
            Form::Either(forms) => Typed::union(forms.iter().map(|form| self.form(form)).collect()),
        }
    }
}

fn message(shape: &str, object: &Object, foreign: Option<String>, is_lenient: bool) -> String {
    let synonyms = object.keys.iter().filter_map(|key| {
        let others: Vec<_> = key.names[1..].iter().filter(|name| !same_name(name, key.name())).collect();
        (!others.is_empty()).then(|| script::array([script::string(key.name()), script::strings(others)]))
    });
    let oneofs = object.oneofs().into_iter().filter(|_| object.shape != Shape::Union);
    let oneofs = oneofs.map(|arms| script::strings(arms.iter().map(|arm| arm.name())));
    let hidden: BTreeSet<_> = object.hidden.iter().map(|name| format!("0x{:x}n", stable_id(&fold(name)))).collect();
    let lists =
        [("synonyms", synonyms.collect::<Vec<_>>()), ("oneofs", oneofs.collect()), ("hidden", Vec::from_iter(hidden))];
    let lists = lists
        .iter()
        .filter(|(_, list)| !list.is_empty())
        .map(|(name, list)| format!("{name}: {}", script::array(list)));
    let unknown = is_lenient.then(|| "unknown: \"drop\"".to_owned());
    let options: String = lists.chain(foreign).chain(unknown).map(|option| format!("  {option},\n")).collect();
    if options.is_empty() { format!("o.message({shape})") } else { format!("o.message({shape}, {{\n{options}}})") }
}

fn number(Range { is_whole, min, max }: Range) -> Typed {
    let is_wide = [min, max].into_iter().flatten().any(|bound: Number| bound.as_f64().abs() > 2f64.powi(53));
    let bounds = match (min.map(script::number), max.map(script::number)) {
        (min, None) => min.unwrap_or_default(),
        (min, Some(max)) => format!("{}, {max}", min.as_deref().unwrap_or("-Infinity")),
    };
    match (is_whole, is_wide) {
        (false, _) => Typed::new(format!("o.real({bounds})"), "number"),
        (true, false) => Typed::new(format!("o.whole({bounds})"), "number"),
        (true, true) => Typed::new(format!("o.wide({bounds})"), "number | string"),
    }
}

fn words_schema(set: &Words) -> Typed {
    // Two routes may each have a `boss`. Which is meant depends on a category that may be inherited.
    let mut seen = BTreeSet::new();
    let each = set.words.iter().flat_map(|word| word.spellings.iter().collect::<BTreeSet<_>>());
    let shared: BTreeSet<_> = each.filter(|spelling| !seen.insert(*spelling)).collect();
    let own = set.words.iter().map(|word| {
        let spellings = word.spellings.iter().filter(|spelling| !shared.contains(spelling)).cloned();
        (&word.name, spellings.chain(word.number.map(|number| number.to_string())).collect())
    });
    let words: Vec<(_, Vec<_>)> =
        own.chain(shared.iter().map(|spelling| (*spelling, vec![(*spelling).clone()]))).collect();
    let list =
        script::tall_array(words.iter().map(|(name, all)| script::array([script::string(name), script::strings(all)])));
    let schema = format!("o.words({list}{})", if set.takes_path { ", true" } else { "" });
    Typed::new(schema, script::any_of(words.iter().map(|(name, _)| script::string(name))))
}
