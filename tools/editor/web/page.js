// The page around the editor: it keeps the editor's files in the browser, and brings them in and out.
"use strict";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const notice = /** @type {HTMLParagraphElement} */ (document.querySelector("p"));
const chooser = /** @type {HTMLInputElement} */ (document.querySelector("input"));

const usefulName = /\.(json|plist|pex|p|xml|png|jpe?g)$/i;
const mostUnpackedBytes = 256 * 1024 * 1024;

/** @type {Editor} */
let editor;
let isStoring = false;
let hasUnstored = false;

/** @param {string} words An empty one hides the notice. */
function say(words) {
    notice.textContent = words;
    notice.hidden = words === "";
}

/** @param {boolean} fromStore */
function sync(fromStore) {
    return new Promise((resolve, reject) => {
        editor.FS.syncfs(fromStore, (error) => (error ? reject(error) : resolve(undefined)));
    });
}

async function store() {
    hasUnstored = true;
    if (isStoring) return;
    isStoring = true;
    try {
        while (hasUnstored) {
            hasUnstored = false;
            await sync(false);
        }
    } catch (error) {
        hasUnstored = true;
        say(`This browser does not keep your work (${error}). Download it before you leave.`);
    }
    isStoring = false;
}

/**
 * The effects and images in a file, by their paths. A path in a zip file cannot lead out of its folder.
 * @param {File} file
 * @returns {Promise<[string, Uint8Array][]>}
 */
async function unpack(file) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (!/\.zip$/i.test(file.name)) return [[file.name, bytes]];
    let size = 0;
    const entries = fflate.unzipSync(bytes, {
        filter: ({ name, originalSize }) => {
            if (!usefulName.test(name) || /(^|[/\\])\./.test(name)) return false;
            size += originalSize;
            if (size > mostUnpackedBytes) throw new Error("it holds more than 256 MiB");
            return true;
        },
    });
    if (Object.keys(entries).length === 0) throw new Error("it holds no effect and no image");
    return Object.entries(entries);
}

/** @param {File[]} files */
async function bringIn(files) {
    const entries = [];
    for (const file of files) {
        try {
            entries.push(...(await unpack(file)));
        } catch (error) {
            say(`${file.name} cannot be read: ${error instanceof Error ? error.message : error}.`);
        }
    }
    for (const [name, bytes] of entries) {
        const path = `/incoming/${name}`;
        editor.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        editor.FS.writeFile(path, bytes);
    }
    if (entries.length > 0) editor._wick_take_incoming();
}

/**
 * Several files leave as one zip file, in which they lie as they do here.
 * @param {string[]} paths
 */
function download(paths) {
    let folder = paths[0].slice(0, paths[0].lastIndexOf("/") + 1);
    let name = paths[0].slice(folder.length);
    let bytes = editor.FS.readFile(paths[0]);
    if (paths.length > 1) {
        while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, "");
        bytes = fflate.zipSync(Object.fromEntries(paths.map((path) => [path.slice(folder.length), editor.FS.readFile(path)])));
        name = name.replace(/\.\w+$/, ".zip");
    }
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes.slice()]));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

let lastTime = 0;
let frameCount = 0;

/** @param {number} time In milliseconds. */
function frame(time) {
    const [width, tall] = [innerWidth, innerHeight].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
    // GLFW takes the size of the screen for a wish to fill it.
    const height = width === screen.width && tall === screen.height ? tall - 1 : tall;
    try {
        /** @type {Wishes} */
        const wishes = JSON.parse(editor.UTF8ToString(editor._wick_frame((time - lastTime) / 1000, width, height)));
        lastTime = time;
        if (document.title !== wishes.title) document.title = wishes.title;
        if (wishes.widgets) window.widgets = `${++frameCount}\n${wishes.widgets}`;
        if (wishes.upload) chooser.click();
        if (wishes.download) download(wishes.download);
        if (wishes.store) store();
        requestAnimationFrame(frame);
    } catch (error) {
        say(`The editor has stopped (${error}). Reload the page: your work is kept.`);
    }
}

function listen() {
    chooser.addEventListener("change", async () => {
        await bringIn([...(chooser.files ?? [])]);
        chooser.value = "";
    });
    addEventListener("dragover", (event) => event.preventDefault());
    // It goes first, and alone: GLFW has a drop of its own, whose files are gone after a frame.
    addEventListener("drop", (event) => {
        event.preventDefault();
        event.stopPropagation();
        bringIn([...(event.dataTransfer?.files ?? [])]);
    }, true);
    addEventListener("keydown", (event) => {
        if ((event.ctrlKey || event.metaKey) && /^[deosyz]$/i.test(event.key)) event.preventDefault();
    });
    addEventListener("beforeunload", (event) => {
        if (isStoring || hasUnstored) event.preventDefault();
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextlost", () => say("The graphics card was reset. Reload the page: your work is kept."));
    notice.addEventListener("click", () => say(""));
}

async function start() {
    if (!document.createElement("canvas").getContext("webgl2")?.getExtension("EXT_color_buffer_float"))
        throw new Error("this browser has no WebGL 2 with float colours");
    editor = await createEditor({ canvas });
    say("");
    editor.FS.mkdir("/wick");
    editor.FS.mount(editor.FS.filesystems.IDBFS, {}, "/wick");
    await sync(true).catch(() => say("This browser keeps no files. Download your work before you leave."));
    listen();
    editor._wick_start(devicePixelRatio, new URLSearchParams(location.search).has("widgets"));
    requestAnimationFrame(frame);
}

/** Two tabs would each store their own files over the other's. */
function startAlone() {
    if (!navigator.locks) return start();
    say("Loading the editor\u2026 If it is open in another tab, close that one.");
    return navigator.locks.request("wick editor", () => start().then(() => new Promise(() => {})));
}

startAlone().catch((error) => say(`The editor cannot start: ${error instanceof Error ? error.message : error}.`));
