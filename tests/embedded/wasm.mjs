// Solves the classic layout in the WebAssembly module whose path is the first argument.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

assert(parseInt(process.versions.node) >= 26, "Node.js 26 or later is required");
const bytes = await readFile(process.argv[2]);
const { solve_classic } = (await WebAssembly.instantiate(bytes)).instance.exports;

// The heap has 40 KiB and fragments, so under the higher limits the allocator refuses first.
for (const kib of [28, 32, 48, 64, 1 << 20]) assert.equal(solve_classic(kib << 10), 81);
assert.equal(solve_classic(1 << 10), 0);
console.log(`WebAssembly: 81 moves, ${bytes.length} bytes of code`);
