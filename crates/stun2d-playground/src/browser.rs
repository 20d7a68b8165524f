//! Starts the playground on a page's canvas, and reads the files that are dropped on it.

use std::sync::mpsc::Sender;

use eframe::WebRunner;
use eframe::egui::{Context, DroppedFileHandle};
use js_sys::futures::spawn_local;
use js_sys::{Array, Function, Object, Promise, Reflect, Uint8Array};
use stun2d_scene::Example;
use wasm_bindgen::prelude::*;
use web_sys::{DragEvent, File, FileSystemFileHandle, Window};

use crate::play::{Content, Dropped, Session};
use crate::ui::{App, WATCH_INTERVAL};

thread_local! {
    static RUNNER: WebRunner = WebRunner::new();
}

pub fn start() {
    spawn_local(async {
        let window = web_sys::window().expect("the playground runs on a page");
        let outcome = run(&window).await;
        if let Some(status) = window.document().and_then(|page| page.get_element_by_id("status")) {
            match outcome {
                Ok(()) => status.remove(),
                Err(error) => status.set_text_content(Some(&format!("The playground cannot start: {error:?}"))),
            }
        }
    });
}

async fn run(window: &Window) -> Result<(), JsValue> {
    let canvas = window.document().and_then(|page| page.get_element_by_id("playground"));
    let canvas = canvas.ok_or("the page has no canvas with the id `playground`")?.dyn_into()?;
    let mut session = Session::default();
    if let Some(name) = window.location().hash()?.strip_prefix('#') {
        match Example::named(name) {
            Ok(example) => session.open_example(example),
            Err(error) => session.problem = Some(error.to_string()),
        }
    }
    let runner = RUNNER.with(WebRunner::clone);
    let create = Box::new(|start: &eframe::CreationContext<'_>| Ok(Box::new(App::new(&start.egui_ctx, session)) as _));
    runner.start(canvas, eframe::WebOptions::default(), create).await?;
    watch_dropped_files(window)
}

/// For the page's scripts: the name of each body, with the `[x, y]` in pixels at which its centre is shown.
#[wasm_bindgen]
pub fn bodies() -> Result<Object, JsValue> {
    let pairs = Array::new();
    with_app(|app| {
        for (name, at) in app.bodies_on_screen() {
            pairs.push(&Array::of2(&name.into(), &Array::of2(&at.x.into(), &at.y.into())));
        }
    });
    Object::from_entries(&pairs)
}

/// For the page's scripts: the error that is being shown, if any.
#[wasm_bindgen]
pub fn problem() -> Option<String> {
    with_app(|app| app.session.problem.clone())?
}

fn with_app<T>(visit: impl FnOnce(&mut App) -> T) -> Option<T> {
    RUNNER.with(|runner| runner.app_mut().map(|mut app| visit(&mut app)))
}

/// Passes on files that were dropped together, once all are read.
pub fn accept(files: Vec<DroppedFileHandle>, inbox: Sender<Vec<Dropped>>, context: Context) {
    spawn_local(async move {
        let mut read = Vec::new();
        for file in files {
            read.push((file.path().into(), Content::Read(file.bytes_async().await)));
        }
        _ = inbox.send(read);
        context.request_repaint();
    });
}

/// A dropped file is a copy that never changes, but some browsers also give a handle that follows the one on disk.
fn watch_dropped_files(window: &Window) -> Result<(), JsValue> {
    let listener = Closure::<dyn Fn(DragEvent)>::new(|event: DragEvent| {
        let Some(items) = event.data_transfer().map(|transfer| transfer.items()) else { return };
        for item in (0..items.length()).filter_map(|index| items.get(index)) {
            let ask = Reflect::get(&item, &"getAsFileSystemHandle".into()).and_then(JsCast::dyn_into::<Function>);
            if let Ok(handle) = ask.and_then(|ask| ask.call0(&item)) {
                spawn_local(async { _ = watch(handle.into()).await });
            }
        }
    });
    // In the capturing phase, since the canvas stops the event.
    window.add_event_listener_with_callback_and_bool("drop", listener.into_js_value().unchecked_ref(), true)
}

async fn watch(handle: Promise) -> Result<(), JsValue> {
    let handle: FileSystemFileHandle = handle.await?.dyn_into()?;
    let mut seen = File::from(handle.get_file().await?).last_modified();
    loop {
        pause().await?;
        // An editor may remove a file for a moment as it saves.
        let Ok(file) = handle.get_file().await.map(File::from) else { continue };
        if file.last_modified() != seen
            && let Ok(buffer) = file.array_buffer().await
        {
            seen = file.last_modified();
            let content = Content::Read(Ok(Uint8Array::new(&buffer).to_vec()));
            with_app(|app| app.session.files.insert(file.name().into(), content));
        }
    }
}

fn pause() -> Promise {
    Promise::new(&mut |resolve, _| {
        let milliseconds = WATCH_INTERVAL.as_millis() as i32;
        _ = web_sys::window()
            .map(|it| it.set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, milliseconds));
    })
}
