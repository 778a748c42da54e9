const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
    js.configs.recommended,
    { languageOptions: { sourceType: "commonjs", globals: { ...globals.browser, ...globals.node } } },
    {
        files: ["page.js"],
        languageOptions: { sourceType: "script", globals: { createEditor: "readonly", fflate: "readonly" } },
    },
];
