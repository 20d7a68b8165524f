//! Gives the importers the files that a level refers to, through the asset server.

use bevy_asset::{AssetPath, AssetServer, LoadContext};
use bevy_tasks::futures_lite::StreamExt;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path, PathBuf};

#[derive(Default)]
pub(super) struct Files {
    /// The contents of each file, or why it could not be read.
    fetched: BTreeMap<PathBuf, Result<Vec<u8>, String>>,
    /// Those that an importer has asked for since the last fetch.
    lacking: BTreeSet<PathBuf>,
}

impl Files {
    pub fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let outside = || io::Error::other("it is outside the assets folder; move it there");
        let path = within_assets(path).ok_or_else(outside)?;
        match self.fetched.get(&path) {
            Some(contents) => contents.clone().map_err(io::Error::other),
            None => {
                self.lacking.insert(path);
                Err(io::ErrorKind::WouldBlock.into())
            }
        }
    }

    /// Says whether any file was lacking. Each becomes a dependency of the level, which reloads when the file changes.
    pub async fn fetch_lacking(&mut self, context: &mut LoadContext<'_>) -> bool {
        let lacking = std::mem::take(&mut self.lacking);
        for path in &lacking {
            let asset = AssetPath::from_path(path).with_source(context.path().source().clone_owned());
            let contents = context.read_asset_bytes(asset).await;
            self.fetched.insert(path.clone(), contents.map_err(|error| error.to_string()));
        }
        !lacking.is_empty()
    }
}

/// The path without `.` and `name/..`, as the asset server reports changes. `None` if it leaves the assets folder.
fn within_assets(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => plain.push(name),
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            _ => return None,
        }
    }
    Some(plain)
}

/// All that is in a level's folder and in the folders above. No Tiled map names its project, and a Tiled world may name
/// its maps by a pattern.
pub(super) async fn around(server: &AssetServer, level: &AssetPath<'_>) -> Vec<PathBuf> {
    let mut found = Vec::new();
    // A browser cannot list folders, and Bevy logs an error if it is asked to.
    let can_list = !cfg!(target_family = "wasm");
    let Some(source) = server.get_source(level.source()).ok().filter(|_| can_list) else { return found };
    for folder in level.path().ancestors().skip(1) {
        if let Ok(entries) = source.reader().read_directory(folder).await {
            found.extend(entries.collect::<Vec<_>>().await);
        }
    }
    found
}
