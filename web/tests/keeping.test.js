/* A drawing is never lost: undo, Back and reloading. */
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { driver } from './browser.js';
import { outputOf, writePage } from './programs.js';

const url = writePage();
const acornUrl = writePage('acorn');

/** Opens the challenge, and draws one cell. */
async function draw() {
    await driver.open(url);
    await driver.point((await driver.cellPositions())(6, 3));
    await driver.waitForText('population', '48');
    return driver.copy('RLE');
}

async function switchReading() {
    await driver.pick('tnb-right-2');
    await driver.waitForText('notice-text', 'Your drawing is kept: Undo brings it back.');
    await driver.settledAddress();
}

test('after another reading and a reload, Undo or the first reading has the drawing', async () => {
    const drawing = await draw();
    await switchReading();
    await driver.reload();
    await driver.waitForText('population', '47');
    await driver.press('Undo');
    assert.equal(await driver.copy('RLE'), drawing);
    await driver.press('Redo');
    await driver.pick('tnb');
    assert.equal(await driver.copy('RLE'), drawing);
});

test('Back gives the drawing and then the starting board, and Forward the drawing', async () => {
    const drawing = await draw();
    await switchReading();
    await driver.go(-1);
    await driver.waitForText('population', '48');
    assert.equal(await driver.copy('RLE'), drawing);
    await driver.go(-1);
    await driver.waitForText('population', '47');
    assert.equal(await driver.page.evaluate(() => location.hash), '');
    await driver.go(1);
    await driver.waitForText('population', '48');
});

test('undoing an edit in mid-run stays at its generation', async () => {
    await driver.open(acornUrl);
    await driver.jump('300');
    await driver.waitForText('generation', '300');
    await driver.keys('ArrowLeft', 'Enter');
    const edited = await driver.copy('RLE');
    await driver.press('Undo');
    assert.equal(await driver.copy('RLE'), outputOf(['run', 'acorn', '-g', '300']));
    await driver.press('Redo');
    assert.equal(await driver.copy('RLE'), edited);
});

test('a reload while playing keeps the generation', async () => {
    await driver.open(acornUrl);
    await driver.page.evaluate(() =>
        addEventListener('pagehide', () => {
            sessionStorage.shown = document.getElementById('generation')?.title;
        }),
    );
    await driver.press('Play');
    await driver.waitForText('generation', /^([3-9]|\d\d)/);
    await driver.reload();
    const shown = await driver.page.evaluate(() => sessionStorage.shown);
    assert.equal(await driver.copy('RLE'), outputOf(['run', 'acorn', '-g', shown]));
});

test('a drawing that no link can hold gets a notice, and outlasts a reload', async () => {
    const rows = Array.from({ length: 1250 }, (_, y) => {
        const noise = createHash('shake128', { outputLength: 1250 }).update(String(y)).digest();
        return Array.from(noise, (byte) => '.O'[byte & 1]).join('');
    });
    await driver.open(acornUrl);
    await driver.drop('noise.cells', Buffer.from(rows.join('\n')));
    await driver.waitForText('notice-text', /too large for a link/);
    const population = await driver.text('population');
    await driver.reload();
    await driver.waitForText('population', population);
});
