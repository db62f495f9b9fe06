//! `ignore` and `rename`, run backwards: from a message's shape to the keys that pages have.
//!
//! Both hold along one path of one table, so each definition on that path is first copied.

use super::{Authoring, Form, Key, Object, Role};
use foldhash::HashSet;
use oracle_core::config::Rename;
use oracle_schema::model::{TableId, Type};
use oracle_syntax::names::same_name;

struct Reshaper<'r, 'a> {
    authoring: &'r mut Authoring<'a>,
    record: usize,
    /// The definitions that are this table's alone.
    copies: HashSet<usize>,
}

impl Authoring<'_> {
    pub(super) fn reshape(&mut self, table: TableId, record: usize) {
        let config = &self.model.catalog.config.tables[table.0];
        let ignored: Vec<_> = config.ignore.iter().filter(|path| !self.hides(table, path)).collect();
        let mut renames: Vec<_> = config.rename.iter().filter(|rename| !self.hides(table, &rename.to)).collect();
        renames.sort_by_key(|rename| rename.from.len());
        let hidden_sources = config.rename.iter().filter(|rename| self.hides(table, &rename.to));
        let hidden_sources: Vec<_> = hidden_sources.map(|rename| &rename.from).collect();

        // Targets are named as the message has them, so they are looked up before anything moves.
        let targets: Vec<_> = renames.iter().map(|rename| self.key_at(record, &rename.to)).collect();
        let mut reshaper = Reshaper { authoring: self, record, copies: HashSet::default() };
        for (rename, target) in renames.iter().zip(targets) {
            reshaper.rename(rename, target, &renames);
        }
        for path in ignored {
            reshaper.ignore(path);
        }
        for path in hidden_sources {
            reshaper.hide(path);
        }
    }

    /// Whether the path leads through a field of another group.
    pub(super) fn hides(&self, table: TableId, path: &[String]) -> bool {
        let catalog = &self.model.catalog;
        let mut message = Some(catalog.tables[table.0].message);
        path.iter().any(|name| {
            let field = message.and_then(|id| Some(&catalog.schema[id].fields[catalog.field(id, name)?]));
            message = field.and_then(|field| if let Type::Message(id) = field.ty.leaf() { Some(*id) } else { None });
            field.is_some_and(|field| !field.is_in_group(self.group))
        })
    }

    fn key_at(&self, record: usize, path: &[String]) -> Key {
        let mut key = Key::new("", "", Form::Object(record));
        for name in path {
            let inner = match innermost(&mut key.form) {
                Form::Object(object) => {
                    let object = &self.objects[*object];
                    object.position(name).map(|position| object.keys[position].clone())
                }
                Form::Map(_, value) => Some(Key::new(name, "", (**value).clone())),
                _ => None,
            };
            key = inner.unwrap_or_else(|| Key::new(name, "", Form::ANY));
        }
        key
    }
}

impl Reshaper<'_, '_> {
    fn rename(&mut self, Rename { from, to, .. }: &Rename, target: Key, all: &[&Rename]) {
        let (Some((old, parents)), Some((new, new_parents))) = (from.split_last(), to.split_last()) else { return };
        let Some(source) = self.reach(parents, true) else { return };
        if to.len() > from.len() && from.iter().zip(to).all(|(a, b)| same_name(a, b)) {
            let object = &mut self.authoring.objects[source];
            let Some(position) = object.position(old) else { return };
            let (form, mut scalar) = (innermost(&mut object.keys[position].form), target.form);
            *form = Form::Either(vec![form.clone(), innermost(&mut scalar).clone()]);
            return self.relax(to);
        }
        let is_beside = self.reach(new_parents, false) == Some(source);
        let object = &mut self.authoring.objects[source];
        let is_new_name_free = !all.iter().any(|other| other.from.last().is_some_and(|name| same_name(name, new)));
        match (object.position(old), object.position(new).filter(|_| is_beside && is_new_name_free)) {
            (None, Some(position)) => object.keys[position].also_named(old),
            (taken, _) => {
                let key = Key { names: vec![old.clone()], role: Role::Partial, oneof: None, ..target };
                match taken {
                    Some(position) => object.keys[position] = key,
                    None => object.keys.push(key),
                }
                self.relax(to);
            }
        }
    }

    fn ignore(&mut self, path: &[String]) {
        let Some((name, parents)) = path.split_last() else { return };
        if let Some(object) = self.reach(parents, false) {
            let object = &mut self.authoring.objects[object];
            match object.position(name) {
                Some(position) => {
                    let key = &mut object.keys[position];
                    *key = Key { names: key.names.clone(), ..Key::foreign(name) };
                }
                None => object.keys.push(Key::foreign(name)),
            }
        }
    }

    fn hide(&mut self, path: &[String]) {
        let deepest = (0..path.len()).rev().find_map(|at| Some((self.reach(&path[..at], false)?, &path[at])));
        if let Some((object, key)) = deepest {
            self.authoring.objects[object].hidden.push(key.clone());
        }
    }

    /// A value may arrive at `path` from elsewhere, so what leads there is not required.
    fn relax(&mut self, path: &[String]) {
        for (depth, name) in path.iter().enumerate() {
            let Some(object) = self.reach(&path[..depth], false) else { return };
            let object = &mut self.authoring.objects[object];
            if let Some(key) = object.position(name).map(|position| &mut object.keys[position]) {
                key.role = if key.role == Role::Required { Role::Optional } else { key.role };
            }
        }
    }

    /// The table's own definition of the mapping at `path`. `makes` adds the keys that the message lacks.
    fn reach(&mut self, path: &[String], makes: bool) -> Option<usize> {
        let (mut object, mut path) = (self.record, path.iter());
        while let Some(name) = path.next() {
            let own_name = format!("{}.{name}", self.authoring.objects[object].name);
            let position = match self.authoring.objects[object].position(name) {
                Some(position) => position,
                None if makes => {
                    let made = self.authoring.add(Object { name: own_name.clone(), ..Object::default() });
                    self.copies.insert(made);
                    let keys = &mut self.authoring.objects[object].keys;
                    keys.push(Key::new(name, "", Form::Object(made)));
                    keys.len() - 1
                }
                None => return None,
            };
            let mut form = self.authoring.objects[object].keys[position].form.clone();
            let inner = self.enter(&mut form, &mut path, own_name);
            self.authoring.objects[object].keys[position].form = form;
            object = inner?;
        }
        Some(object)
    }

    /// Makes the definition in `form` the table's own. What is said of one key of a map holds for all of them.
    fn enter(&mut self, form: &mut Form, path: &mut std::slice::Iter<String>, name: String) -> Option<usize> {
        match innermost(form) {
            Form::Object(object) => {
                if !self.copies.contains(object) {
                    *object = self.authoring.add(Object { name, ..self.authoring.objects[*object].clone() });
                    self.copies.insert(*object);
                }
                Some(*object)
            }
            Form::Map(key, value) if path.next().is_none() => {
                (**key, **value) = (Form::Text, Form::ANY);
                None
            }
            Form::Map(_, value) => self.enter(value, path, name),
            _ => None,
        }
    }
}

/// Lists are transparent to key paths, and so is the scalar that a rename lets stand for a mapping.
fn innermost(form: &mut Form) -> &mut Form {
    let wraps_mapping = matches!(form, Form::Either(forms) if matches!(forms[0], Form::Object(_) | Form::Map(..)));
    match (form, wraps_mapping) {
        (Form::List(element) | Form::Array(element, _), _) => innermost(element),
        (Form::Either(forms), true) => &mut forms[0],
        (form, _) => form,
    }
}
