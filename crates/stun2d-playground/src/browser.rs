//! Starts the playground on a page's canvas. The page's side of this, which has all the browser's calls, is `page.js`.

use std::path::Path;

use eframe::WebRunner;
use eframe::egui::Pos2;
use js_sys::futures::future_to_promise;
use js_sys::{Array, Object, Promise, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::play::{Content, Dropped, Host, LARGEST_FILE, MOST_FILES, Session, is_read_from_folders};
use crate::ui::{App, WATCH_INTERVAL};

thread_local! {
    static RUNNER: WebRunner = WebRunner::new();
}

#[wasm_bindgen]
extern "C" {
    pub type Page;
    #[wasm_bindgen(method, js_name = chooseFiles)]
    fn ask_for_files(page: &Page);
    #[wasm_bindgen(method, catch)]
    fn download(page: &Page, name: &str, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(method)]
    fn address(page: &Page) -> String;
    #[wasm_bindgen(method, catch, js_name = setFragment)]
    fn navigate(page: &Page, fragment: &str, is_new_entry: bool) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = storedNames)]
    fn stored_names(page: &Page) -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn stored(page: &Page, name: &str) -> Result<Option<String>, JsValue>;
    /// With no text, it removes what is stored.
    #[wasm_bindgen(method, catch)]
    fn store(page: &Page, name: &str, text: Option<&str>) -> Result<(), JsValue>;

    /// A file that the page has read, or has failed to.
    pub type PageFile;
    #[wasm_bindgen(method, getter)]
    fn path(file: &PageFile) -> String;
    #[wasm_bindgen(method, getter)]
    fn source(file: &PageFile) -> u32;
    #[wasm_bindgen(method, getter)]
    fn bytes(file: &PageFile) -> Option<Uint8Array>;
    #[wasm_bindgen(method, getter)]
    fn error(file: &PageFile) -> JsValue;
}

/// The words of something that was thrown.
fn message(error: JsValue) -> String {
    let message = js_sys::Reflect::get(&error, &"message".into()).ok().and_then(|message| message.as_string());
    message.or(error.as_string()).unwrap_or("the browser gave no reason".into())
}

impl PageFile {
    fn content(&self) -> Result<Vec<u8>, String> {
        self.bytes().map(|bytes| bytes.to_vec()).ok_or_else(|| message(self.error()))
    }
}

impl Host for Page {
    fn choose_files(&self) -> Vec<Dropped> {
        self.ask_for_files();
        Vec::new()
    }

    fn save_file(&self, name: &str, bytes: &[u8]) -> Result<bool, String> {
        self.download(name, bytes).map(|()| true).map_err(message)
    }

    fn fragment(&self) -> Option<String> {
        Some(self.address().split_once('#').unwrap_or_default().1.into())
    }

    fn set_fragment(&self, fragment: &str, is_new_entry: bool) {
        // Safari limits how often an address may change. The level is still on the shelf.
        _ = self.navigate(fragment, is_new_entry);
    }

    fn page(&self) -> String {
        self.address().split('#').take(1).collect()
    }

    fn shelf(&self) -> Vec<String> {
        self.stored_names().unwrap_or_default()
    }

    fn read_from_shelf(&self, name: &str) -> Result<String, String> {
        self.stored(name).map_err(message)?.ok_or("this browser no longer has it".into())
    }

    fn put_on_shelf(&self, name: &str, text: &str) -> Result<(), String> {
        self.store(name, Some(text)).map_err(message)
    }

    fn remove_from_shelf(&self, name: &str) -> Result<(), String> {
        self.store(name, None).map_err(message)
    }
}

#[wasm_bindgen]
pub fn start(canvas: JsValue, page: Page) -> Promise {
    let session = Session::new(page);
    let create = Box::new(|start: &eframe::CreationContext<'_>| Ok(Box::new(App::new(&start.egui_ctx, session)) as _));
    future_to_promise(async {
        RUNNER.with(WebRunner::clone).start(canvas.dyn_into()?, eframe::WebOptions::default(), create).await?;
        Ok(JsValue::UNDEFINED)
    })
}

fn with_app<T>(visit: impl FnOnce(&mut App) -> T) -> Option<T> {
    RUNNER.with(|runner| runner.app_mut().map(|mut app| visit(&mut app)))
}

/// The most files in one drop, the most bytes of one file, and the milliseconds between looks for changes.
#[wasm_bindgen]
pub fn limits() -> Vec<u32> {
    vec![MOST_FILES as u32, LARGEST_FILE as u32, WATCH_INTERVAL.as_millis() as u32]
}

#[wasm_bindgen(js_name = isReadFromFolders)]
pub fn is_of_use(path: &str) -> bool {
    is_read_from_folders(Path::new(path))
}

#[wasm_bindgen(js_name = openFiles)]
pub fn open_files(files: Vec<PageFile>) {
    let dropped =
        |file: &PageFile| (file.path().into(), Content::Read { source: file.source(), bytes: file.content() });
    with_app(|app| app.session.open_files(files.iter().map(dropped).collect()));
}

/// The numbers of the files that the page is to watch.
#[wasm_bindgen(js_name = followedSources)]
pub fn followed_sources() -> Vec<u32> {
    with_app(|app| app.session.imports.iter_mut().flat_map(|it| it.files.sources()).collect()).unwrap_or_default()
}

#[wasm_bindgen(js_name = renewFile)]
pub fn renew_file(file: &PageFile) {
    with_app(|app| app.session.imports.iter_mut().for_each(|it| it.files.renew(file.source(), &file.content())));
}

#[wasm_bindgen(js_name = showProblem)]
pub fn show_problem(error: JsValue) {
    with_app(|app| app.session.problem = Some(message(error)));
}

/// For the page's scripts: the error that is being shown, if any.
#[wasm_bindgen]
pub fn problem() -> Option<String> {
    with_app(|app| app.session.problem.clone())?
}

/// For the page's scripts: the name of each body, with the `[x, y]` in CSS pixels at which its centre is shown.
#[wasm_bindgen]
pub fn bodies() -> Result<Object, JsValue> {
    Object::from_entries(&with_app(|app| places(app.bodies_on_screen())).unwrap_or_default())
}

/// For the page's scripts: the same for each text on the screen. The first call gives none.
#[wasm_bindgen]
pub fn labels() -> Result<Object, JsValue> {
    let labels = with_app(|app| places(app.labels().iter().map(|(text, at)| (text.as_str(), *at))));
    Object::from_entries(&labels.unwrap_or_default())
}

fn places<'a>(named: impl Iterator<Item = (&'a str, Pos2)>) -> Array {
    named.map(|(name, at)| Array::of2(&name.into(), &Array::of2(&at.x.into(), &at.y.into()))).collect()
}
