//! The passes, in order. Nothing here or below it touches the disk, except through `Inputs`.

use crate::config::{Config, MAPS, PREFABS};
use crate::diagnostic::Problems;
use crate::files::Inputs;
use crate::model::Model;
use crate::prefab::{self, RouteScan};
use crate::read::{self, Absent, Authored, AuthoredTable};
use crate::resolve::{self, Lineage, Linked, Linker, Table, Tables, complete};
use crate::schema::Catalog;
use crate::source::Sources;
use crate::value::{Fields, Node, Value};
use crate::{Progress, check, rules};
use oracle_schema::model::{MessageId, Span, TableId};
use oracle_syntax::{Format, Tree};
use rayon::prelude::*;

/// The model is sound only if `problems` ends up with no errors.
pub fn compile(
    config: Config,
    inputs: &mut Inputs,
    mut sources: Sources,
    progress: &Progress,
    cache: Option<&mut read::Cache>,
    problems: &mut Problems,
) -> Model {
    let files = read::discover(&config, inputs, &mut sources, problems);
    let (catalog, mut registry) = schemas(config, files.registry.as_deref(), inputs, &mut sources, problems);

    let mut authored = read::read(&catalog, &files.claims, inputs.files, &mut sources, progress, cache, problems);
    read::note_empty_tables(&catalog, &files.claims, &authored, problems);
    let maps = prefab::maps::read(&catalog.config, &files.maps, &mut authored[MAPS.0], inputs, &mut sources, problems);
    let (authored, mut tables) = inherit(&catalog, authored, problems);

    let mut linked = link(&catalog, &tables, &authored, &registry);
    drop(authored);
    catalog.table_ids().for_each(|table| complete::table(&catalog, table, &mut tables[table], problems));
    prefab::derive(&catalog, &mut tables, &mut registry, problems);
    linked.append(prefab::place(&catalog, &maps, &registry, &mut tables, inputs, &mut sources));
    problems.append(&mut linked.problems);

    let assets = catalog.config.assets.as_deref();
    let scan = assets.map(|assets| RouteScan::run(assets, &registry, &tables, inputs, &mut sources, problems));
    let mut model = Model { catalog, sources, tables, registry, scan, fingerprint: Default::default() };
    rules::assets(&mut model, &linked.assets, inputs, problems);
    rules::check(&model, problems);
    model
}

/// The registry and the catalog need each other: it names enums, and is typed by what they make.
fn schemas(
    config: Config,
    registry: Option<&str>,
    inputs: &mut Inputs,
    sources: &mut Sources,
    problems: &mut Problems,
) -> (Catalog, Node) {
    let loaded = registry.map(|path| Format::of(path).zip(sources.load(inputs.files, path, problems)));
    let tree = match &loaded {
        None => Some(Tree::map(Span::NONE, Vec::new())),
        Some(None) => None,
        Some(Some((format, (file, source)))) => match oracle_syntax::parse(*format, *file, &source.text) {
            Ok(document) => {
                problems.extend(document.notes);
                Some(document.tree)
            }
            Err(problem) => {
                problems.push(problem);
                None
            }
        },
    };
    let mut catalog = Catalog::build(config, tree.as_ref(), inputs, sources, problems);
    catalog.defaults = check::typed_defaults(&catalog, problems);
    let registry = prefab::registry::read(&mut catalog, tree.as_ref(), problems);
    (catalog, registry)
}

fn inherit(
    catalog: &Catalog,
    mut authored: Vec<AuthoredTable>,
    problems: &mut Problems,
) -> (Vec<Vec<Authored>>, Tables) {
    let mut inherited = each_table(authored.par_iter_mut(), problems, |id, table, problems| {
        let lineage = Lineage::new(catalog.table_name(id), table, problems);
        table.excuse(&lineage.too_deep);
        match id {
            PREFABS => prefab::inherit(catalog, &table.records, &lineage, problems),
            _ => resolve::inherit(catalog, id, &table.records, &lineage),
        }
    });
    prefab::add_overridden_rows(catalog, &mut inherited, problems);
    let (authored, absent): (_, Vec<Absent>) = authored.into_iter().map(|table| (table.records, table.absent)).unzip();
    let tables = each_table(inherited.into_par_iter().zip(absent), problems, |id, (mut records, absent), problems| {
        resolve::finish_operators(catalog, id, &mut records, problems);
        Table::new(catalog, id, records, absent, problems)
    });
    (authored, Tables(tables))
}

/// Works on the tables at once, and keeps their problems in their order.
fn each_table<T, R: Send>(
    tables: impl IndexedParallelIterator<Item = T>,
    problems: &mut Problems,
    work: impl Fn(TableId, T, &mut Problems) -> R + Sync,
) -> Vec<R> {
    let each = tables.enumerate().with_max_len(1).map(|(id, table)| {
        let mut found = Vec::new();
        (work(TableId(id), table, &mut found), found)
    });
    let (results, found): (Vec<_>, Vec<_>) = each.unzip();
    problems.extend(found.into_iter().flatten());
    results
}

/// Checks the references of records, of the registry and of the schemas' defaults.
fn link(catalog: &Catalog, tables: &Tables, authored: &[Vec<Authored>], registry: &Node) -> Linked {
    let linker = Linker::new(catalog, tables);
    let mut linked = linker.check(catalog.builtin.registry, registry, "registry", "");
    for (id, message) in catalog.schema.messages.iter().enumerate() {
        let defaults = Value::Message(Fields::new(catalog.defaults(MessageId(id)).to_vec())).derived();
        linked.append(linker.check(MessageId(id), &defaults, "defaults", &message.name));
    }
    for (id, records) in catalog.table_ids().zip(authored) {
        let (message, name) = (catalog.tables[id.0].message, catalog.table_name(id));
        let each = records.par_iter().map(|record| linker.check(message, &record.value, name, &record.id.text));
        linked.append(each.reduce(Linked::default, |mut all, one| {
            all.append(one);
            all
        }));
    }
    linked
}
