//! The order of imports among the library's modules, which `docs/architecture.md` states.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::repository;

/// The modules in the first column of the page's table, row by row.
fn documented_layers() -> Vec<Vec<String>> {
    let page = fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| module |")).skip(2);
    let first_cells = rows.map_while(|row| row.split('|').nth(1));
    let names = |cell: &str| cell.split('`').skip(1).step_by(2).map(String::from).collect();
    first_cells.map(names).collect()
}

fn source_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(source_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs" || extension == "html")
        {
            files.push(path);
        }
    }
    files
}

/// The top-level module of a file of the library.
fn module_of(file: &Path) -> String {
    let within = file.strip_prefix(repository("src")).unwrap();
    let top = Path::new(within.iter().next().unwrap());
    top.file_stem().unwrap().to_string_lossy().into_owned()
}

fn library_files() -> Vec<PathBuf> {
    let mut files = source_files(&repository("src"));
    files.retain(|file| !["lib", "main"].contains(&&*module_of(file)));
    files
}

/// What follows each `crate::` in the code of `text`. A comment may link to anything, and a unit
/// test may try a low module on a real game.
fn imported_names(text: &str) -> BTreeSet<&str> {
    let code = text.split("\nmod tests {").next().unwrap();
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let mut names = BTreeSet::new();
    for rest in lines.flat_map(|line| line.split("crate::").skip(1)) {
        match rest.strip_prefix('{') {
            Some(group) => names.extend(group.split(',').map(first_name)),
            None => names.extend([first_name(rest)]),
        }
    }
    names
}

fn first_name(path: &str) -> &str {
    path.trim_start()
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .next()
        .unwrap()
}

fn is_unit_test(file: &Path) -> bool {
    let within = file.strip_prefix(repository("")).unwrap();
    within.iter().any(|part| part.to_string_lossy().starts_with("test"))
}

#[test]
fn the_page_lists_every_module() {
    let documented: BTreeSet<String> = documented_layers().concat().into_iter().collect();
    let found: BTreeSet<String> = library_files().iter().map(|file| module_of(file)).collect();
    assert_eq!(documented, found);
}

#[test]
fn a_module_imports_only_from_those_below_it() {
    let layers = documented_layers();
    let layer_of = |name: &str| layers.iter().position(|layer| layer.iter().any(|own| own == name));
    let mut breaches = Vec::new();
    for file in library_files().iter().filter(|file| !is_unit_test(file)) {
        let module = module_of(file);
        let text = fs::read_to_string(file).unwrap();
        // A name that is no module's is a re-export of the root, which would hide its module.
        for name in imported_names(&text) {
            if name != module && layer_of(name) <= layer_of(&module) {
                breaches.push(format!("{} imports crate::{name}", file.display()));
            }
        }
        let depth = file.strip_prefix(repository("src")).unwrap().iter().count();
        if text.contains(&format!("use {}", "super::".repeat(depth))) && depth > 1 {
            breaches.push(format!("{} reaches the root through `super`", file.display()));
        }
    }
    assert!(breaches.is_empty(), "{breaches:#?}");
}
