//! The earlier and later versions of the level, for Undo and Redo.

use std::collections::VecDeque;
use std::rc::Rc;

use super::document::Document;
use super::timeline::Timeline;

const MOST_VERSIONS: usize = 200;
/// The most shapes in all earlier versions together, at a few kilobytes each.
const MOST_SHAPES: usize = 100_000;

#[derive(Clone)]
pub struct Version {
    pub document: Rc<Document>,
    /// It counts the levels that have been opened, so the versions of one level share it.
    pub level: u64,
}

#[derive(Default)]
pub struct History {
    earlier: VecDeque<Version>,
    later: Vec<Version>,
    /// What was played in the last of the earlier versions. Only one is kept, since a timeline is large.
    played: Option<Timeline>,
    /// Whether the next change goes on with the last, as in one drag of a number.
    is_open: bool,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    /// Notes what is about to be replaced.
    pub fn push(&mut self, version: Version, played: Timeline) {
        self.later.clear();
        if std::mem::replace(&mut self.is_open, true) {
            return;
        }
        self.earlier.push_back(version);
        self.played = Some(played);
        let shapes = |version: &Version| version.document.stage.world().counts().shapes;
        while self.earlier.len() > MOST_VERSIONS
            || (self.earlier.len() > 1 && self.earlier.iter().map(shapes).sum::<usize>() > MOST_SHAPES)
        {
            self.earlier.pop_front();
        }
    }

    /// Forgets the versions of a level that is left, or Undo would go on into them and wear down its copy on the shelf.
    pub fn leave(&mut self, level: u64) {
        self.earlier.retain(|version| version.level != level);
        self.later.clear();
        self.played = None;
    }

    /// Makes the next change a step of its own.
    pub fn close(&mut self) {
        self.is_open = false;
    }

    pub fn undo(&mut self, present: &Version) -> Option<(Version, Option<Timeline>)> {
        let version = self.earlier.pop_back()?;
        self.later.push(present.clone());
        self.close();
        Some((version, self.played.take()))
    }

    pub fn redo(&mut self, present: &Version) -> Option<Version> {
        let version = self.later.pop()?;
        self.earlier.push_back(present.clone());
        self.played = None;
        Some(version)
    }
}
