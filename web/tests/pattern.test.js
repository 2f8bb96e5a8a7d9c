/* Reading, running and editing patterns. The command says what is right. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { driver } from './browser.js';
import { moore, scratch, writePage } from './programs.js';

/** @param {string[]} words @param {string | Uint8Array} [input] */
function rleOf(words, input) {
    const { status, stdout, stderr } = moore(words, input);
    assert.equal(status, 0, stderr);
    return stdout;
}

/** @param {string} choice */
function pick(choice) {
    return driver.page.getByLabel('Open a built-in').selectOption({ label: choice });
}

test('stepping, stepping back and jumping give the cells of `moore run`', async () => {
    /** @param {string} generation */
    const assertAt = async (generation) =>
        assert.equal(await driver.copy('RLE'), rleOf(['run', 'acorn', '-g', generation]));
    await driver.open(writePage('acorn'));
    await driver.press('Step');
    await assertAt('1');
    await driver.jump('1025');
    await driver.waitForText('generation', '1,025');
    await driver.press('Step back');
    await driver.press('Step back');
    await assertAt('1023');
    await driver.waitForText('chart-last', '1,023');
    await driver.press('Reset');
    await assertAt('0');
    await driver.jump('1.5');
    await driver.waitForText(
        'notice-text',
        "'1.5' is not a whole number; expected one such as 1000, 1e6 or 2^20",
    );
});

test('numbers are as wide as the command’s', async () => {
    const far =
        '#CXRLE Pos=-123456789012345678901234567890,7 Gen=99999999999999999999\nx = 3, y = 3\nbo$2bo$3o!';
    for (const [text, target, shown, count] of [
        [far, '1e60', '1.000…e60', String(10n ** 60n - 10n ** 20n + 1n)],
        ['x = 3, y = 3, rule = B3/S23:T11,13\nbo$2bo$3o!', '3^500', '3.636…e238', '3^500'],
    ]) {
        await driver.paste(text);
        await driver.waitForText('population', '5');
        await driver.jump(target);
        await driver.waitForText('generation', shown);
        assert.equal(await driver.copy('RLE'), rleOf(['run', '-g', count], text));
        await driver.press('Fit');
        await driver.nextFrame();
        assert.ok((await driver.findColour('cell')).width > 60, 'it is in view');
        await driver.press('Clear');
        await driver.waitForText('population', '0');
    }
});

test('a cell can be drawn past 64 bits', async () => {
    await driver.paste('#CXRLE Pos=100000000000000000000000,0\nx = 3, y = 1\n3o!');
    await driver.waitForText('population', '3');
    await driver.page.mouse.move(1, 1);
    for (const key of ['ArrowLeft', 'Enter']) await driver.page.keyboard.press(key);
    assert.match(await driver.copy('RLE'), /Pos=100000000000000000000000,0\n.*\nobo!/);
});

test('every format, pasted or dropped, is read as the command reads it', async () => {
    const glider = Buffer.from('#N Глайдер\r\nx = 3, y = 3\r\nbo$2bo$3o!\r\n');
    const codes = Uint32Array.from('\ufeff#N 🦠\nobo!', (letter) => letter.codePointAt(0) ?? 0);
    const utf32 = Buffer.from(codes.buffer);
    const texts = ['cells', 'life105', 'life106', 'mc', 'apgcode', 'grid'].map((format, i) =>
        rleOf(['convert', i % 2 ? 'lwss' : 'pulsar', '--to', format]),
    );
    for (const text of texts) {
        await driver.paste(text);
        assert.equal(await driver.copy('RLE'), rleOf(['convert'], text));
    }
    for (const bytes of [
        gzipSync(glider),
        Buffer.from(`\ufeff#N 🦠 \ud800!\n#C ${'é🦠'.repeat(9000)}\n3o!`, 'utf16le').swap16(),
        utf32,
        Buffer.from(utf32).swap32(),
        Buffer.from('\ufeffx = 2, y = 1, rule = 345/2/4\nAC!', 'utf16le'),
        Buffer.concat([
            gzipSync(glider.subarray(0, 20)),
            gzipSync(glider.subarray(20)),
            Buffer.alloc(99),
        ]),
    ]) {
        await driver.drop('file', bytes);
        assert.equal(await driver.copy('RLE'), rleOf(['convert'], bytes));
    }
});

test('the judge’s input opens on its grid, from a file or pasted', async () => {
    const field = '4 5 9\n.X...\n..X..\nXXX..\n.....\n';
    writeFileSync(join(scratch, 'field.txt'), field);
    const assertSteps = async () => {
        await driver.waitForText('population', '5');
        await driver.jump('9');
        await driver.waitForText('generation', '9');
        const judged = rleOf(['convert', '--to', 'grid'], await driver.copy('RLE'));
        assert.equal(judged, rleOf(['life', 'field.txt']));
    };
    await driver.open(writePage('field.txt'));
    await assertSteps();
    await driver.open(writePage('block'));
    await driver.paste(field);
    await assertSteps();
});

test('an edit in mid-run goes on as the command would from those cells', async () => {
    await pick('acorn');
    await driver.jump('300');
    await driver.waitForText('generation', '300');
    const before = await driver.copy('RLE');
    await driver.page.getByRole('application').focus();
    for (const key of ['ArrowLeft', 'Enter']) await driver.page.keyboard.press(key);
    const edited = await driver.copy('RLE');
    assert.notEqual(edited, before);
    await driver.jump('700');
    await driver.waitForText('generation', '700');
    assert.equal(await driver.copy('RLE'), rleOf(['run', '-g', '400'], edited));
    await driver.press('Step back');
    assert.equal(await driver.copy('RLE'), rleOf(['run', '-g', '399'], edited));
    await driver.press('Reset');
    assert.equal(await driver.copy('RLE'), edited);
});

test('a random soup fills its square by half', async () => {
    await pick('A random soup, 512×512');
    await driver.waitForText('title', 'Random soup');
    const soup = await driver.copy('RLE');
    assert.match(soup, /Pos=-256,-256\n[^]*x = 512, y = 512/);
    const population = Number((await driver.text('population')).replace(',', ''));
    assert.ok(Math.abs(population / 512 ** 2 - 0.5) < 0.02);
});

test('bad input gets the command’s message, and changes nothing', async () => {
    const before = await driver.copy('RLE');
    const packed = gzipSync('x = 3, y = 3\nbo$2bo$3o!');
    const damaged = Buffer.from(packed).fill(1, packed.length - 8, packed.length - 4);
    const bad = [
        'x = 3, y = 3\nb?o!',
        'x = 1, y = 1, rule = W30\no!',
        'rr.bb\nr...b\n',
        '',
        packed.subarray(0, 25),
        damaged,
        gzipSync(packed),
        Buffer.concat([packed.subarray(0, 2), Buffer.from('x = 1, y = 1\no!')]),
    ];
    for (const content of bad) {
        writeFileSync(join(scratch, 'bad'), content);
        const { status, stderr } = moore(['web', 'bad']);
        assert.equal(status, 2);
        await driver.drop('bad', Buffer.from(content));
        await driver.waitForText('notice-text', stderr.replace('moore: ', '').trim());
    }
    await driver.paste('#Life 1.06\n1 one');
    const { stderr } = moore(['convert'], '#Life 1.06\n1 one');
    await driver.waitForText('notice-text', stderr.replace('moore: <stdin>', 'pasted text').trim());
    assert.equal(await driver.copy('RLE'), before);
});

test('a rule can be picked or typed', async () => {
    await pick('r-pentomino');
    const presets = await driver.page.locator('#rule-presets option:not([hidden])').all();
    for (const preset of presets) {
        const rule = String(await preset.getAttribute('value'));
        assert.equal(JSON.parse(rleOf(['convert', 'block', '-r', rule, '--json'])).rule, rule);
    }
    await driver.page.getByLabel('A well-known rule').selectOption('Brian’s Brain');
    await driver.press('Step');
    assert.equal(await driver.copy('RLE'), rleOf(['run', 'r-pentomino', '-r', '/2/3', '-g', '1']));
    await driver.press('Undo');
    await driver.page.getByLabel('Rule string').fill('b2-a/s12');
    await driver.page.keyboard.press('Enter');
    await driver.jump('50');
    await driver.waitForText('generation', '50');
    assert.equal(
        await driver.copy('RLE'),
        rleOf(['run', 'r-pentomino', '-r', 'B2-a/S12', '-g', '50']),
    );
});

test('the view pans and zooms, and edits land under the pointer', async () => {
    const { mouse } = driver.page;
    await pick('block');
    await driver.waitForText('title', 'Block');
    await driver.nextFrame();
    const block = await driver.findColour('cell');
    await mouse.move(100, 200);
    await mouse.down({ button: 'right' });
    await mouse.move(220, 260);
    await mouse.up({ button: 'right' });
    await driver.press('Zoom out');
    await driver.nextFrame();
    const { x, y, width } = await driver.findColour('cell');
    assert.ok(Math.abs(width - block.width / 2) <= 1);
    assert.ok(Math.abs(x + width / 2 - (block.x + block.width / 2) - 60) <= 2);

    await mouse.click(x - width * 0.75, y + width / 4);
    await driver.page.getByLabel('Erase').check();
    await mouse.click(x + width * 0.75, y + width * 0.75);
    assert.match(await driver.copy('RLE'), /Pos=-2,0\n[^]*\nob2o\$2bo!/);
});

test('an endless jump leaves the page live, and can be cancelled', async () => {
    await driver.paste('x = 3, y = 3, rule = B2/S\nobo$2o$2bo!');
    await driver.waitForText('population', '5');
    await driver.nextFrame();
    await driver.jump('1e9');
    await driver.page.waitForSelector('#busy:has-text("At generation")');
    const before = await driver.findColour('cell');
    await driver.press('Zoom in');
    await driver.nextFrame();
    assert.ok((await driver.findColour('cell')).width > 1.9 * before.width);
    await driver.press('Cancel');
    await driver.page.waitForSelector('#busy', { state: 'hidden' });
    assert.notEqual(await driver.text('generation'), '0', 'it stays where it got to');
    await driver.jump('2');
    await driver.waitForText('generation', '2');
});
