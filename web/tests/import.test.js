/* Pasted text and dropped files. The command says what is right. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { driver } from './browser.js';
import { moore, movedGoal, outputOf, scratch, writePage } from './programs.js';

const url = writePage('block');
const puzzleUrl = writePage(movedGoal);

test('every format, pasted or dropped, is read as the command reads it', async () => {
    await driver.open(url);
    const glider = Buffer.from('#N Глайдер\r\nx = 3, y = 3\r\nbo$2bo$3o!\r\n');
    const codes = Uint32Array.from('\ufeff#N 🦠\nobo!', (letter) => letter.codePointAt(0) ?? 0);
    const utf32 = Buffer.from(codes.buffer);
    const texts = ['cells', 'life105', 'life106', 'mc', 'apgcode', 'grid'].map((format, i) =>
        outputOf(['convert', i % 2 ? 'lwss' : 'pulsar', '--to', format]),
    );
    for (const text of texts) {
        await driver.paste(text);
        assert.equal(await driver.copy('RLE'), outputOf(['convert'], text));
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
        assert.equal(await driver.copy('RLE'), outputOf(['convert'], bytes));
    }
});

test('the judge’s input opens on its grid, from a file or pasted', async () => {
    const field = '4 5 9\n.X...\n..X..\nXXX..\n.....\n';
    writeFileSync(join(scratch, 'field.txt'), field);
    const assertSteps = async () => {
        await driver.waitForText('generation', '9');
        const judged = outputOf(['convert', '--to', 'grid'], await driver.copy('RLE'));
        assert.equal(judged, outputOf(['life', 'field.txt']));
    };
    await driver.open(writePage('field.txt'));
    await driver.jump('9');
    await assertSteps();
    for (const page of [url, puzzleUrl]) {
        await driver.open(page);
        await driver.paste(field);
        await driver.press('Jump there');
        await assertSteps();
    }
});

test('bad input gets the command’s message, and changes nothing', async () => {
    await driver.open(url);
    const before = await driver.copy('RLE');
    const packed = gzipSync('x = 3, y = 3\nbo$2bo$3o!');
    const damaged = Buffer.from(packed).fill(1, packed.length - 8, packed.length - 4);
    const bad = [
        'x = 3, y = 3\nb?o!',
        'x = 1, y = 1, rule = B9/S23\no!',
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

test('text with no live cells is refused, and the board is kept', async () => {
    for (const page of [url, puzzleUrl]) {
        await driver.open(page);
        await driver.paste('3o!');
        const before = await driver.copy('RLE');
        for (const text of ['...', '!']) {
            await driver.paste(text);
            await driver.waitForText('notice-text', /no live cells/);
            assert.equal(await driver.copy('RLE'), before);
        }
    }
});

test('what `puzzle solve` prints, and a picture with the answer drawn in, are answers', async () => {
    const solve = ['puzzle', 'solve', movedGoal, '--max-population', '3'];
    const lines = outputOf(['puzzle', 'show', movedGoal]).split('\n');
    const row = lines.findIndex((line) => line.startsWith('rrr')) + 3;
    const picture = lines.map((line, i) => (i === row ? line.replace('rrr.', 'XXX.') : line));
    await driver.open(puzzleUrl);
    for (const text of [outputOf(solve), outputOf([...solve, '--json']), picture.join('\n')]) {
        await driver.paste(text);
        await driver.waitForText('verdict-score', '3 cells, generation 88');
        await driver.press('Clear');
        await driver.waitForText('verdict-score', '0 cells');
    }
});

test('a pattern without a name is called by its file', async () => {
    writeFileSync(join(scratch, 'моё & your.rle'), '3o!');
    await driver.open(writePage(join(scratch, 'моё & your.rle')));
    await driver.waitForText('title', 'моё & your.rle');
    await driver.drop('row.rle', Buffer.from('4o!'));
    await driver.waitForText('title', 'row.rle');
    await driver.open(await driver.copy('link'));
    assert.equal(await driver.page.title(), 'row.rle · moore');
    await driver.paste('5o!');
    await driver.waitForText('title', 'Untitled pattern');
});
