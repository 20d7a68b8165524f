//! What the playground needs from the desktop or from the browser.

use super::files::Dropped;

/// Errors are sentences for the player.
pub trait Host {
    /// Asks the player for files. A browser gives none now, and opens them later as if they were dropped.
    fn choose_files(&self) -> Vec<Dropped>;

    /// Offers a file to save. Gives `false` if the player declines.
    fn save_file(&self, name: &str, bytes: &[u8]) -> Result<bool, String>;

    /// What follows the `#` in the page's address, if there is a page.
    fn fragment(&self) -> Option<String> {
        None
    }

    /// Changes the page's address. A new entry is one that the browser's Back button returns from.
    fn set_fragment(&self, _fragment: &str, _is_new_entry: bool) {}

    /// What comes before the `#` in a link.
    fn page(&self) -> String {
        String::new()
    }

    /// The names of the levels on the shelf, where the player's work is kept between visits.
    fn shelf(&self) -> Vec<String>;

    fn read_from_shelf(&self, name: &str) -> Result<String, String>;

    fn put_on_shelf(&self, name: &str, text: &str) -> Result<(), String>;

    fn remove_from_shelf(&self, name: &str) -> Result<(), String>;
}
