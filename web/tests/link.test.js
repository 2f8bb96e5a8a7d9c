/* Links, and the page as a file that is shared. */
import assert from 'node:assert/strict';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { driver } from './browser.js';
import { moore, movedGoal, root, scratch, verify, writePage } from './programs.js';

const url = writePage();

/** People keep links, so this one must open for ever. Never write it anew. */
const VERSION_1 =
    '#v=1&gen=40&puzzle=H4sIAAAAAAAAA0vPT8yxUigpSswrLsgvKuEqKs1JtVJwMtYPNjLmKs7ITCuxUjDW0TU05CqCAQRLLwIE9CL09IAYyEKS0YOIRoBlgARJUhCIzTywPhya8Emhm8cFAFtseG74AAAA&cells=H4sIAAAAAAAAA4v2NYpV0MjNzy9K1eRSDlJwMtYPNjLmUlHRAwMtLRUuEAkEYBEtFS0wqYeD5DJRMFQwUjBQMOACKwQZoKUFZiBoPS2oBMhkPRQaIsEFNA6MEDTQYBMFU7DBpgrGCmZgFpgEQnMuACJl-FfHAAAA';

/** @param {string} text */
function base64(text) {
    return Buffer.from(text).toString('base64url');
}

test('a link of version 1 opens', async () => {
    await driver.open(url + VERSION_1);
    await driver.waitForText('verdict-score', '3 cells, generation 88');
    await driver.waitForText('generation', '40');
    await driver.waitForText('title', 'TNB: 3 right, 11 up');
    assert.equal(verify(movedGoal, await driver.copy('RLE')).answer[3], '......XXX');
});

test('the links that release 0.1.0 wrote open with the same cells and notes', async () => {
    const stored = readFileSync(join(root, 'tests/data/release-0.1.0/links.json'), 'utf8');
    const otherPage = writePage('block');
    for (const { what, fragment, texts, rle } of JSON.parse(stored)) {
        await driver.open(otherPage + fragment);
        for (const [id, text] of Object.entries(texts)) await driver.waitForText(id, text);
        assert.equal(await driver.copy('RLE'), rle, what);
    }
});

test('the address is a link to what is shown, and holds what the manual says', async () => {
    await driver.open(url);
    await driver.paste('bo$2bo$3o!');
    await driver.press('Step');
    await driver.waitForText('generation', '1');
    const link = await driver.settledAddress();
    const rle = await driver.copy('RLE');
    await driver.open(link);
    await driver.waitForText('generation', '1');
    await driver.waitForText('verdict-score', '5 cells');
    await driver.waitForText('title', 'The TNB challenge');
    assert.equal(await driver.copy('RLE'), rle);

    const cells = new URLSearchParams(link.split('#')[1]).get('cells') ?? '';
    assert.equal(moore(['convert'], gunzipSync(Buffer.from(cells, 'base64url'))).stdout, rle);
    await driver.paste(`file:///elsewhere/page.html${VERSION_1}`);
    await driver.waitForText('generation', '40');
});

test('a bad link is named, and the page opens as it was written', async () => {
    await driver.open(url + VERSION_1.slice(0, -12));
    await driver.waitForText(
        'notice-text',
        'the link: the gzip data ends early, as after a broken download',
    );
    await driver.waitForText('title', 'The TNB challenge');
    for (const [fragment, message] of [
        ['v=2&cells=AA', 'its format is version 2; this page reads version 1'],
        ['v=1', 'it holds neither a puzzle nor cells'],
        ['v=1&cells=%25', "'cells' is damaged or cut short; expected base64"],
        [
            `v=1&puzzle=${base64('r.b')}&cells=${base64('2o!')}`,
            'the cell at 1,0 is outside the red box',
        ],
    ]) {
        await driver.page.evaluate((hash) => (location.hash = hash), fragment);
        await driver.waitForText('notice-text', `the link: ${message}`);
        await driver.waitForText('population', '47');
    }
});

test('names and comments stay text', async () => {
    const [name, comment] = ['</script><b>{{wasm}}</b>', '<i>&amp;</i> <!-- "quoted"'];
    writeFileSync(join(scratch, 'markup.rle'), `#N ${name}\n#O ${name}\n#C ${comment}\no!\n`);
    await driver.open(writePage('markup.rle'));
    await driver.waitForText('title', name);
    await driver.waitForText('credit', name);
    await driver.waitForText('notes', comment);
    assert.equal(await driver.page.$('b, i'), null);
});

test('the page is small, and its policy allows no network', async () => {
    assert.ok(statSync(new URL(url)).size < 500000);
    await driver.open(url);
    const policy = await driver.page.$eval('meta[http-equiv]', ({ content }) => content);
    assert.match(policy, /^default-src 'none';/);
    for (const source of policy.split(';').flatMap((line) => line.trim().split(' ').slice(1)))
        assert.match(
            source,
            /^('none'|'sha256-.*'|'wasm-unsafe-eval'|'unsafe-inline'|blob:|data:)$/,
        );
});
