/* The programs under the tests: the command, and a real browser. BROWSER_NAME=firefox picks that. */
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import puppeteer from 'puppeteer-core';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const movedGoal = join(root, 'tests/data/puzzles/tnb-moved-goal.puzzle');
export const isFirefox = process.env.BROWSER_NAME === 'firefox';

/** Only a test that fails waits so long, or one on a very busy machine. */
export const PATIENCE_MILLISECONDS = Number(process.env.PATIENCE ?? 120) * 1000;

const command = resolve(process.env.MOORE ?? join(root, 'build/moore'));
export const scratch = mkdtempSync(join(tmpdir(), 'moore-web-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

/** @param {string[]} words @param {string | Uint8Array} [input] */
export function moore(words, input) {
    return spawnSync(command, words, { input, cwd: scratch, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

/** Of a command that must succeed. @param {string[]} words @param {string | Uint8Array} [input] */
export function outputOf(words, input) {
    const { status, stdout, stderr } = moore(words, input);
    assert.equal(status, 0, stderr);
    return stdout;
}

/** @param {string} puzzle @param {string} answer */
export function verify(puzzle, answer) {
    return JSON.parse(moore(['puzzle', 'verify', puzzle, '--json'], answer).stdout);
}

let pageCount = 0;

/** Writes a page, and gives its URL. @param {string[]} words */
export function writePage(...words) {
    const file = join(scratch, `${pageCount++}.html`);
    execFileSync(command, ['web', ...words, '-o', file], { cwd: scratch });
    return pathToFileURL(file).href;
}

/** The first of them that is on the PATH. @param {string[]} names */
function findProgram(...names) {
    const script = 'for name; do command -v "$name" && break; done';
    return String(spawnSync('sh', ['-c', script, 'sh', ...names]).stdout).trim();
}

/** Without a process for each page, and with less to animate, Firefox takes half the time. */
const FIREFOX_PREFERENCES = {
    'dom.events.testing.asyncClipboard': true,
    'fission.autostart': false,
    'dom.ipc.processPrelaunch.enabled': false,
    'browser.sessionhistory.max_total_viewers': 0,
    'browser.chrome.site_icons': false,
    'places.history.enabled': false,
    'ui.prefersReducedMotion': 1,
};

/** These keep one process for all pages. As root, Chromium does not start with its sandbox. */
const CHROMIUM_FLAGS = [
    '--disable-gpu',
    '--disable-quic',
    '--disable-component-update',
    '--disable-features=RenderDocument,BackForwardCache,ProactivelySwapBrowsingInstance',
    '--force-prefers-reduced-motion',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

export async function launch() {
    const defaultViewport = { width: 1100, height: 700 };
    const options = {
        timeout: 300000,
        defaultViewport,
        networkEnabled: false,
        protocolTimeout: 2 * PATIENCE_MILLISECONDS,
    };
    if (isFirefox)
        return puppeteer.launch({
            ...options,
            browser: 'firefox',
            executablePath: process.env.FIREFOX ?? findProgram('firefox-esr', 'firefox'),
            extraPrefsFirefox: FIREFOX_PREFERENCES,
        });
    const browser = await puppeteer.launch({
        ...options,
        /* The shell is Chromium without its tabs and toolbars, which cost as much as the tests. */
        executablePath:
            process.env.CHROMIUM ??
            findProgram('chromium-headless-shell', 'chromium', 'chromium-browser'),
        headless: 'shell',
        args: [...CHROMIUM_FLAGS],
    });
    const device = await browser.target().createCDPSession();
    await device.send('Browser.grantPermissions', {
        permissions: ['clipboardReadWrite', 'clipboardSanitizedWrite'],
    });
    return browser;
}
