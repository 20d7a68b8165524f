//! Finds the files that no other file names: a map's project, and the maps that match a world's patterns.

use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::ImportOptions;

/// The files in a folder that `is_wanted` accepts, in order of name. `None` if the folder cannot be listed.
pub(super) fn list(folder: &Path, options: &ImportOptions, is_wanted: fn(&Path) -> bool) -> Option<Vec<PathBuf>> {
    let mut files: Vec<PathBuf> = if !options.known_files.is_empty() {
        let folder = normalized(folder);
        let is_inside = |file: &&PathBuf| is_wanted(file) && normalized(file).parent() == Some(&folder);
        options.known_files.iter().filter(is_inside).cloned().collect()
    } else if options.list_folders {
        let paths = fs::read_dir(folder.join(".")).ok()?.flatten().map(|entry| folder.join(entry.file_name()));
        paths.filter(|path| is_wanted(path) && path.is_file()).collect()
    } else {
        return None;
    };
    files.sort();
    files.dedup();
    Some(files)
}

/// The project files in `folder`, or else in the nearest folder above it that has any.
pub(super) fn nearest_projects(folder: &Path, options: &ImportOptions) -> Vec<PathBuf> {
    // A relative path does not show the folders above the working directory.
    let is_on_disk = options.list_folders && options.known_files.is_empty();
    let absolute = is_on_disk.then(|| folder.join(".").canonicalize().ok()).flatten();
    let start = absolute.unwrap_or_else(|| normalized(folder));
    let is_project = |file: &Path| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("tiled-project"));
    let mut listings = start.ancestors().filter_map(|folder| list(folder, options, is_project));
    listings.find(|projects| !projects.is_empty()).unwrap_or_default()
}

/// The path without `.` and `name/..`.
fn normalized(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}
