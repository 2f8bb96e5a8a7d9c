/* Rules of many states. The command says what is right. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { driver } from './browser.js';
import { outputOf, scratch, writePage } from './programs.js';

const rule =
    '@RULE Rise\n@TABLE\nn_states:201\nneighborhood:oneDimensional\nsymmetries:none\n' +
    '1,0,0,200\n@COLORS\n200 18 52 86\n';
const cells = 'x = 1, y = 1, rule = Rise\nA!\n';

test('a rule file goes into the page, with its colours, and stays through edits', async () => {
    writeFileSync(join(scratch, 'Rise.rule'), rule);
    writeFileSync(join(scratch, 'rise.rle'), cells);
    await driver.open(writePage('rise.rle'));
    await driver.press('Step');
    assert.equal(await driver.copy('RLE'), outputOf(['run', '-g', '1'], cells + rule));
    await driver.page.$eval('html', ({ style }) => style.setProperty('--own', '#123456'));
    await driver.findColour('own');

    await driver.setRule('Rise:T9,9');
    await driver.press('Clear');
    await driver.waitForText('population', '0');
    await driver.type('State to draw in', '26');
    await driver.page.focus('#canvas');
    await driver.keys('ArrowLeft', 'Enter');
    await driver.waitForText('announcement', /state 26/);
    assert.match(await driver.copy('RLE'), /rule = Rise:T9,9\npB!\n\n@RULE Rise/);
});

test('marks are shown, and a boundary kills', async () => {
    const wall = 'x = 3, y = 2, rule = LifeHistory\n2AF$2A!';
    await driver.open(writePage('r-pentomino'));
    await driver.setRule('LifeSuper');
    await driver.press('Step');
    assert.equal(
        await driver.copy('RLE'),
        outputOf(['run', 'r-pentomino', '-r', 'LifeSuper', '-g', '1', '--keep-marks']),
    );
    await driver.paste(wall);
    await driver.waitForText('population', '4');
    await driver.press('Step');
    assert.equal(await driver.copy('RLE'), outputOf(['run', '-g', '1', '--keep-marks'], wall));
});
