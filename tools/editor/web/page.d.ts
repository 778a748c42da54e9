// What the other two scripts of the page provide.

interface Files {
    mkdir(path: string): void;
    mkdirTree(path: string): void;
    mount(type: unknown, options: object, path: string): void;
    syncfs(fromStore: boolean, done: (error: unknown) => void): void;
    readFile(path: string): Uint8Array;
    writeFile(path: string, bytes: Uint8Array): void;
    filesystems: { IDBFS: unknown };
}

/** What the editor asks of the page after a frame. */
interface Wishes {
    title: string;
    upload?: true;
    download?: string[];
    store?: true;
    widgets?: string;
}

interface Editor {
    FS: Files;
    UTF8ToString(address: number): string;
    _wick_start(scale: number, listsWidgets: boolean): void;
    _wick_frame(seconds: number, width: number, height: number): number;
    _wick_take_incoming(): void;
}

declare function createEditor(settings: {
    canvas: HTMLCanvasElement;
    }): Promise<Editor>;

declare const fflate: typeof import("fflate");

/** With ?widgets, a count of frames and where each widget is, for a script that drives the editor. */
interface Window {
    widgets?: string;
}
