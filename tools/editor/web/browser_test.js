// Whole jobs in Chromium, with mouse and keys. scripts/test_web.sh runs it, with the built folder in WICK_SITE.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { unzipSync } = require("fflate");
const { chromium } = require("playwright-core");

/** @typedef {import("playwright-core").Page} Tab */

const site = process.env.WICK_SITE ?? "";
const assets = path.join(__dirname, "../../../assets");

/** @type {Record<string, string>} */
const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

const server = http.createServer((request, response) => {
    const name = path.basename(new URL(request.url ?? "", "http://localhost").pathname) || "index.html";
    response.setHeader("Content-Type", types[path.extname(name)] ?? "application/octet-stream");
    fs.readFile(path.join(site, name), (error, bytes) => response.writeHead(error ? 404 : 200).end(bytes));
});

/** @type {import("playwright-core").Browser} */
let browser;
let address = "";

before(async () => {
    await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
    address = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/?widgets`;
    browser = await chromium.launch({
        executablePath: process.env.WICK_CHROMIUM,
        args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
    });
});

after(async () => {
    await browser.close();
    server.close();
});

class User {
    /** @type {string[]} */
    complaints = [];

    /**
     * @param {Tab} tab
     * @param {number} density
     */
    constructor(tab, density) {
        this.tab = tab;
        this.density = density;
        tab.on("pageerror", (error) => this.complaints.push(error.message));
        tab.on("console", (message) => {
            if (message.type() === "error" || /INVALID_/.test(message.text())) this.complaints.push(message.text());
        });
    }

    static async arrive(density = 1) {
        const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, deviceScaleFactor: density });
        context.setDefaultTimeout(90_000);
        const user = new User(await context.newPage(), density);
        await user.tab.goto(address);
        await user.find("Open a file");
        return user;
    }

    /**
     * The middle of the last widget with that name, whose field ends so. It waits for it to appear.
     * @param {string} name
     * @returns {Promise<[number, number]>}
     */
    async find(name, field = "") {
        const found = await this.tab.waitForFunction(
            (end) => window.widgets?.split("\n").filter((line) => line.endsWith(end)).pop(), `${field}\t${name}`);
        const [left, top, right, bottom] = String(await found.jsonValue()).split(" ").map(Number);
        return [(left + right) / 2 / this.density, (top + bottom) / 2 / this.density];
    }

    /** Waits until the editor has taken everything in. */
    async settle() {
        const frame = await this.tab.evaluate(() => parseInt(window.widgets ?? "0"));
        await this.tab.waitForFunction((seen) => parseInt(window.widgets ?? "0") > seen + 3, frame);
    }

    /** @param {string} name */
    async click(name, field = "") {
        await this.tab.mouse.click(...(await this.find(name, field)));
        await this.settle();
    }

    /** @param {string} keys */
    async press(keys) {
        await this.tab.keyboard.press(keys);
        await this.settle();
    }

    /** @param {string} words */
    async type(words) {
        await this.tab.keyboard.type(words);
        await this.press("Enter");
    }

    /**
     * @param {string} field
     * @param {string} words
     */
    async enter(field, words, name = "##value") {
        await this.tab.keyboard.down("Control");
        await this.click(name, field);
        await this.tab.keyboard.up("Control");
        await this.press("Control+a");
        await this.type(words);
    }

    /** @param {Record<string, Uint8Array | string>} files */
    async drop(files) {
        const plain = Object.entries(files).map(([name, bytes]) => ({ name, bytes: [...Buffer.from(bytes)] }));
        const dataTransfer = await this.tab.evaluateHandle((all) => {
            const carried = new DataTransfer();
            for (const { name, bytes } of all) carried.items.add(new File([new Uint8Array(bytes)], name));
            return carried;
        }, plain);
        await this.tab.dispatchEvent("canvas", "drop", { dataTransfer });
        await this.settle();
    }

    /** @param {() => Promise<void>} act */
    async receive(act) {
        const [download] = await Promise.all([this.tab.waitForEvent("download"), act()]);
        return { name: download.suggestedFilename(), bytes: fs.readFileSync(await download.path()) };
    }

    async download() {
        await this.click("File");
        return this.receive(() => this.click("Download with textures"));
    }

    /** A person who is quicker than the browser's store is asked whether to leave. */
    async reload() {
        await this.tab.waitForFunction("!isStoring && !hasUnstored");
        await this.tab.reload();
    }

    /** @param {string} title */
    async sees(title) {
        const wanted = `${title} - wick editor`;
        await this.tab.waitForFunction((words) => document.title === words, wanted, { timeout: 30_000 }).catch(() => {});
        assert.equal(await this.tab.title(), wanted);
    }

    /** @param {string} name */
    async leave(name) {
        if (process.env.WICK_PICTURES) await this.tab.screenshot({ path: path.join(process.env.WICK_PICTURES, `${name}.png`) });
        assert.deepEqual(this.complaints, []);
        await this.tab.context().close();
    }
}

/** @param {Uint8Array} bytes */
const parsed = (bytes) => JSON.parse(Buffer.from(bytes).toString());

test("a starter is edited, survives a reload, and leaves with its textures", async () => {
    const user = await User.arrive();
    await user.click("explosion");
    await user.press("Space");
    await user.enter("burst.count", "2");
    await user.click("fit", "row 0");
    await user.click("Bloom");
    await user.sees("explosion*");

    await user.reload();
    await user.sees("explosion*");
    await user.press("Space");
    await user.press("Control+s");
    await user.type("boom");
    await user.sees("boom.json");
    await user.reload();
    await user.sees("boom.json");

    const { name, bytes } = await user.download();
    const files = unzipSync(bytes);
    assert.equal(name, "boom.zip");
    assert.deepEqual(Object.keys(files).sort(), ["boom.json", "explosion.png", "glow.png", "ring.png", "smoke.png"]);
    const effect = parsed(files["boom.json"]);
    assert.deepEqual([effect.layers[0].modules[0], effect.layers[0].capacity], [{ burst: 2 }, 2]);
    assert.deepEqual([effect.layers[0].material.texture, effect.preview.bloom], ["glow.png", 0.5]);

    await user.drop({ "again.zip": bytes });
    await user.click("Material");
    assert.deepEqual(unzipSync((await user.download()).bytes), files);
    await user.leave("explosion");
});

test("an upload keeps its paths, a dropped image mends it, and a GIF comes out", async () => {
    const user = await User.arrive(1.5);
    const [chooser] = await Promise.all([user.tab.waitForEvent("filechooser"), user.click("Upload files")]);
    await chooser.setFiles(path.join(assets, "effects/smoke.json"));
    await user.find("note: smoke.png is missing: see Material.");
    await user.press("Space");
    const image = fs.readFileSync(path.join(assets, "textures/smoke.png"));
    await user.drop({ "smoke.png": image });
    await user.find("status: A texture changed on disk.");
    const files = unzipSync((await user.download()).bytes);
    assert.deepEqual(Buffer.from(files["textures/smoke.png"]), image);
    assert.equal(parsed(files["smoke/smoke.json"]).layers[0].material.texture, "../textures/smoke.png");

    await user.press("Control+e");
    await user.click("##format");
    await user.click("GIF");
    await user.enter("", "2", "##rate");
    await user.click("Export to a file");
    const gif = await user.receive(() => user.press("Enter"));
    assert.deepEqual([gif.name, gif.bytes.subarray(0, 6).toString()], ["smoke.gif", "GIF89a"]);
    await user.leave("smoke");
});

test("another engine's file is imported, a broken one is named, and a second tab waits", async () => {
    const user = await User.arrive();
    await user.drop({ "torn.json": '{"version": 1, "layers": [' });
    await user.find("question: It cannot be opened");
    await user.press("Enter");
    await user.drop({ "torn.zip": "no zip" });
    await user.tab.getByText("torn.zip cannot be read").click();

    await user.drop({
        "fire.pex": `<particleEmitterConfig><texture name="glow.png"/><maxParticles value="60"/><particleLifeSpan value="2"/>
            <speed value="50"/><angleVariance value="90"/><startParticleSize value="30"/><duration value="-1"/>
            <startColor red="1" green="0.5" blue="0" alpha="1"/></particleEmitterConfig>`,
        "glow.png": fs.readFileSync(path.join(assets, "textures/glow.png")),
    });
    await user.sees("fire");
    await user.press("Escape");
    await user.press("Control+s");
    await user.press("Enter");
    const files = unzipSync((await user.download()).bytes);
    assert.deepEqual(parsed(files["fire.json"]).layers[0].modules[0], { rate: 30 });
    assert.ok("glow.png" in files);

    const second = await user.tab.context().newPage();
    await second.goto(address);
    await second.getByText("another tab").waitFor();
    assert.deepEqual(user.complaints, []);
    await user.tab.close();
    await new User(second, 1).sees("fire.json");
});

test("the starter effects give through WebGL 2 what they give on the CPU", async () => {
    const user = new User(await browser.newPage(), 1);
    /** @type {{file: string, formulas: number, stepped: number, drawn: number, difference: string}[]} */
    const results = [];
    user.tab.on("console", (message) => {
        if (message.text().startsWith("{")) results.push(JSON.parse(message.text()));
    });
    const end = user.tab.waitForEvent("console", { predicate: (line) => /^(done|failed)/.test(line.text()), timeout: 300_000 });
    await user.tab.goto(`file://${path.resolve(site, "../gpu_in_browser.html")}`, { waitUntil: "commit" });
    assert.equal((await end).text(), "done");
    assert.deepEqual(user.complaints, []);
    assert.deepEqual(results.filter((one) => one.difference !== ""), []);
    assert.equal(results.length, fs.readdirSync(path.join(assets, "effects")).filter((name) => name.endsWith(".json")).length);
    assert.ok(results.some((one) => one.formulas > 0 && one.stepped === 0 && one.drawn > 0));
    assert.ok(results.some((one) => one.formulas === 0 && one.stepped > 0 && one.drawn > 0));
    console.log(results.map((one) => `${one.file}: ${one.drawn} drawn, ${one.formulas} + ${one.stepped} layers`).join("\n"));
});
