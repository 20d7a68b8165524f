//! Plays with no window.

mod building;
mod importing;
mod keeping;
mod playing;
mod soft;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use stun2d::BodyRef;
use stun2d_scene::Example;

use super::*;

/// A floor whose top is at 0, with a belt of 2 m/s to the right of x = 10, and a crate of 1 m² at the origin.
pub const YARD: &str = r#"{"bodies": [
    {"name": "floor", "type": "static", "position": [0, -0.5], "shapes": [{"type": "box", "size": [20, 1]}]},
    {"name": "belt", "type": "static", "position": [15, -0.5],
     "shapes": [{"type": "box", "size": [10, 1], "belts": [{"speed": 2}]}]},
    {"name": "crate", "position": [0, 0.5], "shapes": [{"type": "box", "size": [1, 1]}]}]}"#;

/// What a browser holds.
#[derive(Default)]
pub struct Held {
    /// The fragments of the addresses that Back goes through.
    pub addresses: Vec<String>,
    pub shelf: BTreeMap<String, String>,
    pub downloads: Vec<(String, Vec<u8>)>,
    pub is_full: bool,
}

#[derive(Clone, Default)]
pub struct Browser(pub Rc<RefCell<Held>>);

impl Host for Browser {
    fn choose_files(&self) -> Vec<Dropped> {
        let held = self.0.borrow();
        held.downloads.last().map(|(name, bytes)| dropped(name, str::from_utf8(bytes).unwrap())).into_iter().collect()
    }

    fn save_file(&self, name: &str, bytes: &[u8]) -> Result<bool, String> {
        self.0.borrow_mut().downloads.push((name.into(), bytes.into()));
        Ok(true)
    }

    fn fragment(&self) -> Option<String> {
        Some(self.0.borrow().addresses.last().cloned().unwrap_or_default())
    }

    fn set_fragment(&self, fragment: &str, is_new_entry: bool) {
        let addresses = &mut self.0.borrow_mut().addresses;
        addresses.pop_if(|_| !is_new_entry);
        addresses.push(fragment.into());
    }

    fn shelf(&self) -> Vec<String> {
        self.0.borrow().shelf.keys().cloned().collect()
    }

    fn read_from_shelf(&self, name: &str) -> Result<String, String> {
        self.0.borrow().shelf.get(name).cloned().ok_or("it is gone".into())
    }

    fn put_on_shelf(&self, name: &str, text: &str) -> Result<(), String> {
        let held = &mut *self.0.borrow_mut();
        if held.is_full {
            return Err("the storage is full".into());
        }
        held.shelf.insert(name.into(), text.into());
        Ok(())
    }

    fn remove_from_shelf(&self, name: &str) -> Result<(), String> {
        self.0.borrow_mut().shelf.remove(name).map(drop).ok_or("it is gone".into())
    }
}

pub fn dropped(name: &str, text: &str) -> Dropped {
    (name.into(), Content::Read { source: 0, bytes: Ok(text.into()) })
}

fn session() -> Session {
    Session::new(Browser::default())
}

pub fn playing_in(browser: &Browser, text: &str) -> Session {
    let mut session = Session::new(browser.clone());
    session.open_files(vec![dropped("level.json", text)]);
    assert_eq!(session.problem, None);
    session
}

fn playing(text: &str) -> Session {
    playing_in(&Browser::default(), text)
}

fn playing_example(name: &str) -> Session {
    let mut session = session();
    session.open_example(Example::named(name).unwrap());
    session
}

fn play(session: &mut Session, steps: u64) {
    (0..steps).for_each(|_| session.go_to(session.timeline().now() + 1));
}

pub fn body<'a>(session: &'a Session, name: &str) -> BodyRef<'a> {
    session.world().body(session.state().stage.body_id(name).unwrap()).unwrap()
}
