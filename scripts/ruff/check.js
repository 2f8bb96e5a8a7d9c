// Does what `ruff check FILE...` does, with the settings in ruff.toml.
import { readFileSync } from 'node:fs';
import ruff from '@astral-sh/ruff-wasm-nodejs';
import { parse } from 'smol-toml';

const settings = parse(readFileSync(new URL('../../ruff.toml', import.meta.url), 'utf8'));
const workspace = new ruff.Workspace(settings, ruff.PositionEncoding.Utf32);

for (const file of process.argv.slice(2)) {
    for (const { start_location: at, code, message } of workspace.check(readFileSync(file, 'utf8'))) {
        console.error(`${file}:${at.row}:${at.column}: ${code} ${message}`);
        process.exitCode = 1;
    }
}
