/* The two programs under the tests: the command, and real Chromium. */
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const movedGoal = join(root, 'tests/data/puzzles/tnb-moved-goal.puzzle');

const command = resolve(process.env.MOORE ?? join(root, 'build/moore'));
export const scratch = mkdtempSync(join(tmpdir(), 'moore-web-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

/** @param {string[]} words @param {string | Uint8Array} [input] */
export function moore(words, input) {
    return spawnSync(command, words, { input, cwd: scratch, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

let pageCount = 0;

/** Writes a page, and gives its URL. @param {string[]} words */
export function writePage(...words) {
    const file = join(scratch, `${pageCount++}.html`);
    execFileSync(command, ['web', ...words, '-o', file], { cwd: scratch });
    return pathToFileURL(file).href;
}

export function launch() {
    const found = spawnSync('sh', ['-c', 'command -v chromium || command -v chromium-browser']);
    return chromium.launch({
        executablePath: process.env.CHROMIUM ?? String(found.stdout).trim(),
        args: ['--disable-gpu', '--disable-quic'],
    });
}
