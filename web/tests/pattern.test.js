/* Running and editing patterns. The command says what is right. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { driver } from './browser.js';
import { outputOf, writePage } from './programs.js';

const url = writePage('block');

test('stepping, stepping back and jumping give the cells of `moore run`', async () => {
    /** @param {string} generation */
    const assertAt = async (generation) =>
        assert.equal(await driver.copy('RLE'), outputOf(['run', 'acorn', '-g', generation]));
    await driver.open(writePage('acorn'));
    await driver.press('Step');
    await assertAt('1');
    await driver.jump('1,025');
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
    await driver.open(url);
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
        assert.equal(await driver.copy('RLE'), outputOf(['run', '-g', count], text));
        await driver.press('Fit');
        await driver.nextFrame();
        assert.ok((await driver.findColour('cell')).width > 60, 'it is in view');
        await driver.press('Clear');
        await driver.waitForText('population', '0');
    }
});

test('a jump to 2^3999 is shown', async () => {
    await driver.open(writePage('glider'));
    await driver.jump('2^3999');
    await driver.waitForText('generation', '6.591…e1203');
    assert.equal(await driver.page.$eval('dd#generation', ({ title }) => title), `${2n ** 3999n}`);
    await driver.waitForText('population', '5');
    await driver.press('Fit');
    await driver.findColour('cell', 60);
    assert.equal(await driver.text('notice-text'), '');
});

test('a cell can be drawn past 64 bits', async () => {
    await driver.open(url);
    await driver.paste('#CXRLE Pos=100000000000000000000000,0\nx = 3, y = 1\n3o!');
    await driver.waitForText('population', '3');
    await driver.page.mouse.move(1, 1);
    await driver.keys('ArrowLeft', 'Enter');
    assert.match(await driver.copy('RLE'), /Pos=100000000000000000000000,0\n.*\nobo!/);
});

test('an edit in mid-run goes on as the command would from those cells', async () => {
    await driver.open(url);
    await driver.pick('acorn');
    await driver.jump('300');
    await driver.waitForText('generation', '300');
    const before = await driver.copy('RLE');
    await driver.keys('ArrowLeft', 'Enter');
    const edited = await driver.copy('RLE');
    assert.notEqual(edited, before);
    await driver.jump('700');
    await driver.waitForText('generation', '700');
    assert.equal(await driver.copy('RLE'), outputOf(['run', '-g', '400'], edited));
    await driver.press('Step back');
    assert.equal(await driver.copy('RLE'), outputOf(['run', '-g', '399'], edited));
    await driver.press('Reset');
    assert.equal(await driver.copy('RLE'), edited);
});

test('a random soup fills its square by half', async () => {
    await driver.open(url);
    await driver.pick('A random soup, 512×512');
    await driver.waitForText('title', 'Random soup');
    const soup = await driver.copy('RLE');
    assert.match(soup, /Pos=-256,-256\n[^]*x = 512, y = 512/);
    const population = Number((await driver.text('population')).replace(',', ''));
    assert.ok(Math.abs(population / 512 ** 2 - 0.5) < 0.02);
});

test('a rule can be picked or typed', async () => {
    await driver.open(url);
    await driver.pick('r-pentomino');
    const presets = await driver.page.$$eval('#rule-presets option:not([hidden])', (options) =>
        options.map(({ value }) => value),
    );
    for (const rule of presets)
        assert.equal(JSON.parse(outputOf(['convert', 'block', '-r', rule, '--json'])).rule, rule);
    await driver.choose('A well-known rule', 'Brian’s Brain');
    await driver.press('Step');
    assert.equal(
        await driver.copy('RLE'),
        outputOf(['run', 'r-pentomino', '-r', '/2/3', '-g', '1']),
    );
    await driver.press('Undo');
    await driver.setRule('b2-a/s12');
    await driver.jump('50');
    await driver.waitForText('generation', '50');
    assert.equal(
        await driver.copy('RLE'),
        outputOf(['run', 'r-pentomino', '-r', 'B2-a/S12', '-g', '50']),
    );
});

test('a change that ends while a rule is being typed leaves the text alone', async () => {
    await driver.open(url);
    await driver.type('Rule string', 'B36/');
    await driver.drop('bar.rle', Buffer.from('3o!'));
    await driver.waitForText('population', '3');
    await driver.page.keyboard.type('S23');
    await driver.keys('Enter');
    assert.match(await driver.copy('RLE'), /rule = B36\/S23\n3o!/);
});

test('the view pans and zooms, and edits land under the pointer', async () => {
    await driver.open(url);
    const { mouse } = driver.page;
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
    await driver.click('Erase');
    await mouse.click(x + width * 0.75, y + width * 0.75);
    assert.match(await driver.copy('RLE'), /Pos=-2,0\n[^]*\nob2o\$2bo!/);
});

test('an endless jump leaves the page live, and can be cancelled', async () => {
    await driver.open(url);
    await driver.paste('x = 3, y = 3, rule = B2/S\nobo$2o$2bo!');
    await driver.waitForText('population', '5');
    await driver.nextFrame();
    await driver.type('Generation to jump to', '1e9');
    await driver.click('Jump', 2); /* one jump, so that one Cancel ends it */
    await driver.waitFor('#busy');
    await driver.waitForText('busy-text', /At generation/);
    const before = await driver.findColour('cell');
    await driver.press('Zoom in');
    await driver.nextFrame();
    assert.ok((await driver.findColour('cell')).width > 1.9 * before.width);
    await driver.press('Cancel');
    await driver.waitFor('#busy', false);
    assert.notEqual(await driver.text('generation'), '0', 'it stays where it got to');
    await driver.jump('2');
    await driver.waitForText('generation', '2');
});

test('a bounded grid centres the pattern, as `moore run -r` does', async () => {
    for (const [name, rule, generation] of [
        ['pulsar', 'B3/S23:T30,20', '2'],
        ['acorn', 'B3/S23:K30*,20', '131'],
    ]) {
        await driver.open(writePage(name));
        await driver.setRule(rule);
        await driver.jump(generation);
        assert.equal(
            await driver.copy('RLE'),
            outputOf(['run', name, '-r', rule, '-g', generation]),
        );
    }
});

test('a rule or a grid that was set is kept, or its change is said', async () => {
    const rule = async () => /rule = (.*)/.exec(await driver.copy('RLE'))?.[1];
    await driver.open(url);
    await driver.setRule('B3/S23:T30,20');
    await driver.choose('A well-known rule', 'HighLife');
    assert.equal(await rule(), 'B36/S23:T30,20');
    await driver.pick('A random soup, 512×512');
    assert.equal(await rule(), 'B36/S23:T30,20');
    for (const open of [() => driver.pick('pulsar'), () => driver.paste('3o!')]) {
        await open();
        await driver.waitForText(
            'notice-text',
            'The rule has changed from B36/S23:T30,20 to B3/S23.',
        );
        await driver.press('Keep B36/S23:T30,20');
        assert.equal(await rule(), 'B36/S23:T30,20');
    }
});

test('copying a huge pattern can be cancelled', async () => {
    /* Eight cells in each of 4^12 squares: as many as RLE may have. */
    const levels = Array.from({ length: 12 }, (_, i) => `${i + 4}${` ${i + 1}`.repeat(4)}\n`);
    await driver.open(url);
    await driver.paste(`[M2]\n*.*.*.*$*.*.*.*$\n${levels.join('')}`);
    await driver.waitForText('population', '134,217,728');
    await driver.press('Copy RLE');
    await driver.press('Cancel');
    await driver.waitFor('#busy', false);
    assert.equal(await driver.text('notice-text'), '');
    await driver.press('Undo');
    assert.equal(await driver.copy('RLE'), outputOf(['convert', 'block']));
});
