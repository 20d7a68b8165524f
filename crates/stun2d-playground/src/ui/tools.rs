//! Turns what the pointer does in the scene into edits and changes to the level.
//!
//! A press does nothing that lasts. A tool acts once the pointer has moved or is let go, since until then the press may
//! be the first finger of a pinch.

use eframe::egui::{Event, Key, Painter, PointerButton, Pos2, Response, Ui};
use stun2d::{BodyId, Vec2};

use super::camera::Camera;
use super::fingers::Fingers;
use super::marks::{self, Flashes};
use crate::play::{Build, Edit, Figure, Grip, LIQUID, Session, Thing, Tie, Toy};

// Sizes are in points of the screen, so that the tools suit a level of any scale, and zooming changes them.
const REACH: f32 = 10.0;
/// How far the pointer goes before a click becomes a drag.
const SLOP: f32 = 6.0;
/// How far a line or an outline may be from the stroke that draws it.
const TOLERANCE: f32 = 2.0;
const TOY_RADIUS: f32 = 17.0;
const POUR_RADIUS: f32 = 16.0;
const BLAST_RADIUS: f32 = 150.0;
const CARVE_RADIUS: f32 = 22.0;
/// How far the pointer goes before it drops another toy: clear of the last.
const TOY_SPACING: f32 = 3.0 * TOY_RADIUS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Drag,
    Slice,
    Drop,
    Explode,
    Shatter,
    Carve,
    Pour,
    Select,
    Draw,
    Join,
    Delete,
}

impl Tool {
    pub const ALL: [(Self, Key); 11] = [
        (Self::Drag, Key::Num1),
        (Self::Slice, Key::Num2),
        (Self::Drop, Key::Num3),
        (Self::Explode, Key::Num4),
        (Self::Shatter, Key::Num5),
        (Self::Carve, Key::Num6),
        (Self::Pour, Key::L),
        (Self::Select, Key::Num7),
        (Self::Draw, Key::Num8),
        (Self::Join, Key::Num9),
        (Self::Delete, Key::Num0),
    ];

    /// Whether it needs the bodies to be where the level starts them.
    fn works_at_the_start(self) -> bool {
        matches!(self, Self::Draw | Self::Join)
    }
}

/// What the pointer has done since it was pressed.
pub(super) struct Gesture {
    /// Where it has been, in the world. Never empty.
    pub stroke: Vec<Vec2>,
    pressed: Pos2,
    pub pointer: Pos2,
    pub is_drag: bool,
    /// What the Select tool is moving.
    pub moved: Option<Thing>,
    /// Where a toy was last dropped, or a bite taken.
    last_act: Option<Pos2>,
    /// Whether any of its bites or pours has had an effect.
    has_had_effect: bool,
}

pub struct Toolbox {
    pub toy: Toy,
    pub figure: Figure,
    pub tie: Tie,
    /// Set when a click has selected something.
    pub has_selected: bool,
    tool: Tool,
    gesture: Option<Gesture>,
    flashes: Flashes,
}

impl Toolbox {
    pub fn new() -> Self {
        let (toy, figure, tie) = (Toy::Crate, Figure::Box, Tie::Hinge);
        Self { tool: Tool::Drag, toy, figure, tie, has_selected: false, gesture: None, flashes: Flashes::default() }
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn choose(&mut self, tool: Tool, session: &mut Session) {
        self.call_off(session);
        self.tool = tool;
        session.notice = None;
        if tool.works_at_the_start() {
            session.rewind();
        }
    }

    pub fn is_in_use(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn hint(&self) -> &'static str {
        match (self.tool, self.figure) {
            (Tool::Drag, _) => "Drag a body and throw it, or drag the background to look around.",
            (Tool::Slice, _) => "Swipe all the way across bodies, and let go.",
            (Tool::Drop, _) => "Click to drop a shape, or sweep for many. Zoom out for bigger ones.",
            (Tool::Explode, _) => "Click among bodies, or on one to blow it apart.",
            (Tool::Shatter, _) => "Click a body.",
            (Tool::Carve, _) => "Rub out parts of bodies, and of any ground that is cuttable.",
            (Tool::Pour, _) => "Click for a splash of liquid, or sweep and hold for a stream.",
            (Tool::Select, _) => "Click a body, a joint or a region, and again for what is behind. Then drag it.",
            (Tool::Draw, Figure::Circle) => "Drag from the centre to the edge.",
            (Tool::Draw, Figure::Outline | Figure::Jelly | Figure::Skin) => "Draw around the shape.",
            (Tool::Draw, Figure::Ground) => "Draw the surface of the ground.",
            (Tool::Draw, _) => "Drag from one corner to the opposite corner.",
            (Tool::Join, _) => "Drag from a body to another or to the background, or click to pin what is there.",
            (Tool::Delete, _) => "Click a body, a joint or a region to take it out of the level.",
        }
    }

    /// Follows the events one by one, since a whole swipe may fall within one frame.
    pub fn operate(
        &mut self,
        ui: &Ui,
        scene: &Response,
        fingers: &Fingers,
        camera: &mut Camera,
        session: &mut Session,
    ) {
        let is_in_scene =
            |at| scene.interact_rect.contains(at) && ui.layer_id_at(at).is_none_or(|it| it == ui.layer_id());
        for event in ui.input(|input| input.events.clone()).into_iter().filter(|_| !fingers.are_several()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } if is_in_scene(pos) => {
                    self.call_off(session);
                    self.press(pos, camera, session);
                }
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } => {
                    self.move_to(pos, camera, session);
                    self.release(camera, session);
                }
                Event::PointerMoved(pos) => self.move_to(pos, camera, session),
                _ => {}
            }
        }
        if fingers.are_several() || !ui.input(|input| input.pointer.primary_down()) {
            self.call_off(session);
        }
        // A stream goes on while the pointer rests.
        if let Some(gesture) =
            self.gesture.as_mut().filter(|it| it.is_drag && self.tool == Tool::Pour && !session.is_paused)
        {
            gesture.pour(camera, session);
        }
    }

    fn call_off(&mut self, session: &mut Session) {
        if self.gesture.take().is_some() {
            session.grip = None;
        }
    }

    fn press(&mut self, pointer: Pos2, camera: &Camera, session: &mut Session) {
        let (at, reach) = (camera.round_point(pointer), camera.length(REACH));
        session.is_touched = true;
        session.notice = None;
        if self.tool.works_at_the_start() && session.timeline().now() > 0 {
            session.rewind();
            return session.notice = Some("the level is back at its start, where things are built".into());
        }
        if self.tool == Tool::Drag {
            session.grip = body_to_drag(pointer, camera, session).and_then(|(body, point)| {
                Some(Grip { body, local: session.world().body(body).ok()?.local_point(point), target: point })
            });
        }
        let is_on = |thing: &Thing| {
            self.tool == Tool::Select && session.extent(thing).is_some_and(|rect| rect.grown(reach).contains_point(at))
        };
        let moved = session.selection.clone().filter(is_on);
        let stroke = vec![at];
        self.gesture = Some(Gesture {
            stroke,
            pressed: pointer,
            pointer,
            is_drag: false,
            moved,
            last_act: None,
            has_had_effect: false,
        });
    }

    fn move_to(&mut self, pointer: Pos2, camera: &mut Camera, session: &mut Session) {
        let Some(gesture) = &mut self.gesture else { return };
        gesture.is_drag |= pointer.distance(gesture.pressed) > SLOP;
        if let Some(grip) = session.grip.as_mut().filter(|_| pointer != gesture.pointer) {
            grip.target = camera.world_point(pointer);
        }
        if !gesture.is_drag || pointer == gesture.pointer {
            return;
        }
        let last = std::mem::replace(&mut gesture.pointer, pointer);
        gesture.stroke.push(camera.round_point(pointer));
        match self.tool {
            Tool::Drag if session.grip.is_some() => {
                session.notice = session.is_paused.then(|| "a body is pulled only in play; Select moves one".into());
            }
            Tool::Select if gesture.moved.is_some() => {}
            Tool::Drag | Tool::Select | Tool::Explode | Tool::Shatter | Tool::Delete => camera.pan(pointer - last),
            Tool::Drop => gesture.drop_toys(self.toy, camera, session),
            Tool::Pour => gesture.pour(camera, session),
            Tool::Carve => gesture.rub(camera, session),
            Tool::Slice | Tool::Draw | Tool::Join => {}
        }
    }

    fn release(&mut self, camera: &Camera, session: &mut Session) {
        let Some(mut gesture) = self.gesture.take() else { return };
        session.grip = None;
        let (from, to, reach) = (gesture.stroke[0], gesture.stroke[gesture.stroke.len() - 1], camera.length(REACH));
        match (self.tool, gesture.is_drag) {
            (Tool::Slice, _) if from == to => session.notice = Some("swipe all the way across a body".into()),
            (Tool::Slice, _) => {
                session.edit(Edit::Slice { from, to });
                self.flashes.cut(from, to);
            }
            (Tool::Drop, _) => gesture.drop_toys(self.toy, camera, session),
            (Tool::Pour, _) => gesture.pour(camera, session),
            (Tool::Carve, _) => gesture.rub(camera, session),
            (Tool::Explode, false) => {
                session.edit(Edit::Explode { at: from, radius: camera.length(BLAST_RADIUS) });
                self.flashes.ring(from, BLAST_RADIUS);
            }
            (Tool::Shatter, false) => {
                session.edit(Edit::Shatter { at: from, reach });
                self.flashes.ring(from, 3.0 * REACH);
            }
            (Tool::Select, false) => {
                let things = session.things_at(from, reach);
                let behind = things.iter().skip_while(|&thing| Some(thing) != session.selection.as_ref()).nth(1);
                session.selection = behind.or(things.first()).cloned();
                self.has_selected = session.selection.is_some();
            }
            (Tool::Select, true) => {
                if let Some(thing) = gesture.moved {
                    build(session, Build::Move(thing.clone(), to - from + session.travel(&thing)));
                }
            }
            (Tool::Draw, _) => {
                let tolerance = camera.length(TOLERANCE);
                build(session, Build::Draw { figure: self.figure, stroke: gesture.stroke, tolerance });
            }
            (Tool::Join, _) => build(session, Build::Join { tie: self.tie, ends: [from, to], reach }),
            (Tool::Delete, false) => match session.things_at(from, reach).into_iter().next() {
                Some(thing) => build(session, Build::Delete(thing)),
                None => session.notice = Some("there is nothing to delete there".into()),
            },
            (Tool::Drag, _) | (Tool::Explode | Tool::Shatter | Tool::Delete, true) => {}
        }
    }

    /// Draws the selection, the tool at the pointer, and the flashes, which grow `seconds` older.
    pub fn paint(&mut self, painter: &Painter, scene: &Response, camera: &Camera, session: &Session, seconds: f32) {
        use eframe::egui::CursorIcon::{Crosshair, Default, Grab, Grabbing};

        let drag = self.gesture.as_ref().filter(|gesture| gesture.is_drag);
        marks::selection(painter, camera, session, drag);
        match (drag, self.tool) {
            (Some(drag), Tool::Draw) => marks::sketch(painter, camera, Some(self.figure), &drag.stroke),
            (Some(drag), Tool::Slice | Tool::Join) => marks::sketch(painter, camera, None, &drag.stroke),
            _ => {}
        }
        if let Some(pointer) = scene.interact_pointer_pos().or(scene.hover_pos()) {
            match self.tool {
                Tool::Drop => marks::range(painter, pointer, TOY_RADIUS),
                Tool::Pour => marks::range(painter, pointer, POUR_RADIUS),
                Tool::Explode => marks::range(painter, pointer, BLAST_RADIUS),
                Tool::Carve => marks::range(painter, pointer, CARVE_RADIUS),
                _ => {}
            }
            scene.ctx.set_cursor_icon(match self.tool {
                Tool::Drag if self.is_in_use() => Grabbing,
                Tool::Drag if body_to_drag(pointer, camera, session).is_some() => Grab,
                Tool::Drag | Tool::Select => Default,
                _ => Crosshair,
            });
        }
        self.flashes.paint(painter, camera, seconds);
    }
}

impl Gesture {
    fn pour(&mut self, camera: &Camera, session: &mut Session) {
        let selected = session.selection.as_ref().filter(|thing| thing.kind == LIQUID);
        let liquid = selected.and_then(|thing| session.state().stage.liquid_id(&thing.name));
        let (at, radius) = (camera.world_point(self.pointer), camera.length(POUR_RADIUS));
        self.has_had_effect |= session.edit(Edit::Pour { liquid, at, radius });
        session.notice.take_if(|_| self.has_had_effect);
    }

    fn drop_toys(&mut self, toy: Toy, camera: &Camera, session: &mut Session) {
        for pointer in [self.last_act.unwrap_or(self.pressed), self.pointer] {
            if self.last_act.is_none_or(|last| last.distance(pointer) > TOY_SPACING) {
                session.edit(Edit::Drop { toy, at: camera.world_point(pointer), radius: camera.length(TOY_RADIUS) });
                self.last_act = Some(pointer);
            }
        }
    }

    /// Takes overlapping bites, however fast the pointer goes.
    fn rub(&mut self, camera: &Camera, session: &mut Session) {
        let last = self.last_act.unwrap_or(self.pressed);
        let bites = (2.0 * last.distance(self.pointer) / CARVE_RADIUS) as u16;
        for bite in u16::from(self.last_act.is_some())..=bites {
            let pointer = last.lerp(self.pointer, f32::from(bite) / f32::from(bites.max(1)));
            let at = camera.world_point(pointer);
            self.has_had_effect |= session.edit(Edit::Carve { at, radius: camera.length(CARVE_RADIUS) });
            self.last_act = Some(pointer);
        }
        session.notice.take_if(|_| self.has_had_effect);
    }
}

/// The body that the Drag tool would take, and where.
fn body_to_drag(pointer: Pos2, camera: &Camera, session: &Session) -> Option<(BodyId, Vec2)> {
    let (at, reach) = (camera.world_point(pointer), camera.length(REACH));
    session.state().body_to_grip(at, reach)
}

/// The level waits at its start after a change, so that the player can go on building.
fn build(session: &mut Session, build: Build) {
    session.notice = session.build(build).err();
    session.is_paused |= session.notice.is_none();
}
