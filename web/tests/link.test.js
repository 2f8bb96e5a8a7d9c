/* Links, and the page as a file that is handed round. */
import assert from 'node:assert/strict';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { visitor } from './browser.js';
import { moore, movedGoal, root, scratch, writePage } from './programs.js';

const url = writePage();

/** People keep links, so this one must open for ever. Never write it anew. */
const VERSION_1 =
    '#v=1&gen=40&puzzle=H4sIAAAAAAAAA0vPT8yxUigpSswrLsgvKuEqKs1JtVJwMtYPNjLmKs7ITCuxUjDW0TU05CqCAQRLLwIE9CL09IAYyEKS0YOIRoBlgARJUhCIzTywPhya8Emhm8cFAFtseG74AAAA&cells=H4sIAAAAAAAAA4v2NYpV0MjNzy9K1eRSDlJwMtYPNjLmUlHRAwMtLRUuEAkEYBEtFS0wqYeD5DJRMFQwUjBQMOACKwQZoKUFZiBoPS2oBMhkPRQaIsEFNA6MEDTQYBMFU7DBpgrGCmZgFpgEQnMuACJl-FfHAAAA';

/** @param {string} text */
function base64(text) {
    return Buffer.from(text).toString('base64url');
}

test('a link of version 1 opens', async () => {
    await visitor.open(url + VERSION_1);
    await visitor.sees('verdict-score', '3 cells, generation 88');
    await visitor.sees('generation', '40');
    await visitor.sees('title', 'A Life puzzle');
    await visitor.press('Reset');
    const ruling = JSON.parse(
        moore(['puzzle', 'verify', movedGoal, '--json'], await visitor.copy('RLE')).stdout,
    );
    assert.equal(ruling.answer[3], '......XXX');
});

test('the links that release 0.1.0 wrote open with the same cells and notes', async () => {
    const stored = readFileSync(join(root, 'tests/data/release-0.1.0/links.json'), 'utf8');
    const otherPage = writePage('block');
    for (const { what, fragment, texts, rle } of JSON.parse(stored)) {
        await visitor.open(otherPage + fragment);
        for (const [id, text] of Object.entries(texts)) await visitor.sees(id, text);
        assert.equal(await visitor.copy('RLE'), rle, what);
    }
});

test('the address holds the entry through a reload, and a link holds what the manual says', async () => {
    await visitor.open(url);
    await visitor.paste('bo$2bo$3o!');
    await visitor.press('Step');
    await visitor.page.waitForURL(/gen=1/);
    const link = await visitor.copy('link');
    assert.equal(link, visitor.page.url());
    const rle = await visitor.copy('RLE');
    await visitor.page.reload();
    await visitor.sees('generation', '1');
    await visitor.sees('verdict-score', '5 cells');
    await visitor.sees('title', 'The TNB challenge');
    assert.equal(await visitor.copy('RLE'), rle);

    const cells = new URLSearchParams(link.split('#')[1]).get('cells') ?? '';
    assert.equal(
        moore(['run', '-g', '1'], gunzipSync(Buffer.from(cells, 'base64url'))).stdout,
        rle,
    );
    await visitor.paste(`file:///elsewhere/page.html${VERSION_1}`);
    await visitor.sees('generation', '40');
});

test('a bad link is named, and the page opens as it was written', async () => {
    await visitor.open(url + VERSION_1.slice(0, -12));
    await visitor.sees(
        'notice-text',
        'the link: the gzip data ends early, as after a broken download',
    );
    await visitor.sees('title', 'The TNB challenge');
    for (const [fragment, message] of [
        ['v=2&cells=AA', 'its format is version 2; this page reads version 1'],
        ['v=1', 'it holds neither a puzzle nor cells'],
        ['v=1&cells=%25', "'cells' is damaged or cut short; expected base64"],
        [
            `v=1&puzzle=${base64('r.b')}&cells=${base64('2o!')}`,
            'the cell at 1,0 is outside the red box',
        ],
    ]) {
        await visitor.page.goto(`${url}#${fragment}`);
        await visitor.sees('notice-text', `the link: ${message}`);
        await visitor.sees('population', '47');
    }
});

test('names and comments stay text', async () => {
    const [name, comment] = ['</script><b>{{wasm}}</b>', '<i>&amp;</i> <!-- "quoted"'];
    writeFileSync(join(scratch, 'markup.rle'), `#N ${name}\n#O ${name}\n#C ${comment}\no!\n`);
    await visitor.open(writePage('markup.rle'));
    await visitor.sees('title', name);
    await visitor.sees('credit', name);
    await visitor.sees('notes', comment);
    assert.equal(await visitor.page.locator('b, i').count(), 0);
});

test('the page is small, and its policy allows no network', async () => {
    assert.ok(statSync(new URL(url)).size < 500000);
    const policy = await visitor.page
        .locator('[http-equiv=Content-Security-Policy]')
        .getAttribute('content');
    assert.match(String(policy), /^default-src 'none';/);
    for (const source of String(policy)
        .split(';')
        .flatMap((line) => line.trim().split(' ').slice(1)))
        assert.match(
            source,
            /^('none'|'sha256-.*'|'wasm-unsafe-eval'|'unsafe-inline'|blob:|data:)$/,
        );
});

test('every control has a name, and the theme follows the system or the button', async () => {
    const controls = (await visitor.page.locator('body').ariaSnapshot()).match(
        /- '?(button|radio|slider|textbox|combobox|application|img)\b.*/g,
    );
    assert.ok(controls && controls.length > 20);
    assert.deepEqual(
        controls.filter((control) => !control.includes('"')),
        [],
    );

    const ground = () =>
        visitor.page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await ground();
    await visitor.page.emulateMedia({ colorScheme: 'dark' });
    await visitor.page.waitForSelector('#theme[aria-pressed=true]');
    assert.notEqual(await ground(), light);
    await visitor.find('cell'); /* the board is painted anew in the theme's colours */
    await visitor.press('Dark theme');
    assert.equal(await ground(), light);
});
