// Starts the playground, and gives it what only a page has: dropped files, downloads, the address and storage.

const STORE = "stun2d level ";

/** Each file that has been given, by number: its path, a function that gets it, and when it was last changed. */
const sources = [];

async function read(playground, source) {
  const [, largestFile] = playground.limits();
  const known = sources[source];
  try {
    const file = await known.get();
    known.modified = file.lastModified;
    if (file.size > largestFile) throw new Error(`it is over ${largestFile >> 20} MB`);
    return { path: known.path, source, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch (error) {
    return { path: known.path, source, error };
  }
}

async function open(playground, files) {
  playground.openFiles(await Promise.all(files.map((file) => read(playground, sources.push(file) - 1))));
}

const fromFile = (file) => ({ path: file.name, get: async () => file });

/** An entry gives the file as it is now, where a `File` is a copy that never changes. */
const fromEntry = (entry) => ({ path: entry.fullPath.slice(1), get: () => new Promise(entry.file.bind(entry)) });

/** The files among the entries, and the useful files in the folders among them. */
async function filesIn(playground, entries) {
  const [mostFiles] = playground.limits();
  const files = entries.filter((entry) => entry.isFile);
  const folders = entries.filter((entry) => entry.isDirectory);
  let count = entries.length;
  for (const folder of folders) {
    const reader = folder.createReader();
    for (let batch; (batch = await new Promise(reader.readEntries.bind(reader))).length > 0; ) {
      batch = batch.filter((entry) => !entry.name.startsWith("."));
      count += batch.length;
      if (count > mostFiles) throw new Error(`the folder holds over ${mostFiles} files; drop a smaller one`);
      folders.push(...batch.filter((entry) => entry.isDirectory));
      files.push(...batch.filter((entry) => entry.isFile && playground.isReadFromFolders(entry.name)));
    }
  }
  return files.map(fromEntry);
}

async function drop(playground, event) {
  event.preventDefault();
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  if (items.length === 0) throw new Error("that is no file; drop a level's file or folder");
  // What is dragged out of an archive or a mail has no entry.
  const copies = items.filter((item) => !item.webkitGetAsEntry()).map((item) => fromFile(item.getAsFile()));
  const entries = items.map((item) => item.webkitGetAsEntry()).filter(Boolean);
  await open(playground, [...copies, ...(await filesIn(playground, entries))]);
}

async function watch(playground) {
  const [, , milliseconds] = playground.limits();
  for (const source of playground.followedSources()) {
    // An editor may remove a file for a moment as it saves.
    const file = await sources[source].get().catch(() => null);
    if (file && file.lastModified !== sources[source].modified) playground.renewFile(await read(playground, source));
  }
  setTimeout(watch, milliseconds, playground);
}

const pageFor = (chooser) => ({
  chooseFiles: () => chooser.click(),
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
  address: () => location.href,
  setFragment: (fragment, isNewEntry) => history[isNewEntry ? "pushState" : "replaceState"](null, "", `#${fragment}`),
  storedNames: () => Object.keys(localStorage).flatMap((key) => (key.startsWith(STORE) ? key.slice(STORE.length) : [])),
  stored: (name) => localStorage.getItem(STORE + name),
  store: (name, text) => (text ? localStorage.setItem(STORE + name, text) : localStorage.removeItem(STORE + name)),
});

/** Throws an error whose message is for the player. */
export async function start(canvas, chooser) {
  if (!["webgl2", "webgl"].some((kind) => document.createElement("canvas").getContext(kind))) {
    throw new Error("This browser has no WebGL. Switch on hardware acceleration, or try another browser.");
  }
  const failure = (message) => (cause) => Promise.reject(new Error(message, { cause }));
  const playground = await import("./playground.js").catch(failure("The file playground.js did not load."));
  await playground
    .default()
    .catch(failure("The file playground_bg.wasm is missing or damaged, or this browser has no WebAssembly SIMD."));

  // eframe takes both the pointer events and the touch events of a finger, and so would see each tap twice.
  for (const kind of ["pointerdown", "pointerup"]) {
    addEventListener(kind, (event) => event.pointerType === "touch" && event.stopPropagation(), true);
  }
  await playground.start(canvas, pageFor(chooser)).catch(failure("The browser's WebGL did not start."));

  // In the capturing phase, since the canvas stops the event.
  addEventListener("drop", (event) => drop(playground, event).catch(playground.showProblem), true);
  chooser.addEventListener("change", () => {
    if (chooser.files.length > 0) open(playground, [...chooser.files].map(fromFile));
    chooser.value = "";
  });
  watch(playground);
}
