// Loaded before a JavaScript program, to give it what a judge does.
"use strict";
const fs = require("fs");

// V8's shell has readline() and print(). readline() returns undefined after the last line.
let lines;
globalThis.readline = () => {
    lines = lines || fs.readFileSync(0, "utf8").trimEnd().split("\n").values();
    return lines.next().value;
};
globalThis.print = (...values) => {
    fs.writeSync(1, values.map(String).join(" ") + "\n");
};

// Windows has no /dev/stdin.
const readFileSync = fs.readFileSync;
fs.readFileSync = (path, options) => readFileSync(path === "/dev/stdin" ? 0 : path, options);
