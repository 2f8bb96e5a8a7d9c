/* Answering a puzzle, by mouse and keys. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { driver } from './browser.js';
import { movedGoal, scratch, verify, writePage } from './programs.js';

const url = writePage(movedGoal);
const OUTSIDE = 'Only the cells in the red box can be changed.';

/** The page's verdict is the command's, on the RLE that the page gives out. @param {string} puzzle */
async function assertVerdictIsTheCommands(puzzle) {
    await driver.waitFor('#verdict[aria-busy=false]');
    const ruling = verify(puzzle, await driver.copy('RLE'));
    assert.equal((await driver.text('verdict-title')).toLowerCase(), ruling.status);
    assert.equal((await driver.text('verdict-reason')).toLowerCase(), `${ruling.reason}.`);
    assert.equal(parseInt(await driver.text('verdict-score')), ruling.population);
}

test('an answer drawn with the mouse is accepted at generation 88', async () => {
    const { mouse } = driver.page;
    await driver.open(url);
    const at = await driver.cellPositions();
    await mouse.click(...at(20, 3));
    await driver.waitForText('notice-text', OUTSIDE);
    await mouse.click(...at(6, 3));
    await driver.waitForText('verdict-score', '1 cell');
    await assertVerdictIsTheCommands(movedGoal);
    await mouse.move(...at(7, 3));
    await mouse.down();
    await mouse.move(...at(14, 3)); /* on past the red box's edge, and over the T */
    await driver.waitForText('verdict-score', '3 cells, generation 88');
    await mouse.up();
    await driver.waitForText('population', '50');
    await assertVerdictIsTheCommands(movedGoal);

    await driver.press('Undo');
    await driver.waitForText('verdict-score', '1 cell');
    await driver.press('Redo');
    await driver.press('Jump to the winning generation');
    await driver.waitForText('generation', '88');
    await driver.waitForText('population', '3');
    await assertVerdictIsTheCommands(movedGoal); /* Copy RLE still gives the answer */
    assert.match(
        await driver.copiedBy('Copy generation 88 instead'),
        /^#CXRLE Pos=9,-8 Gen=88\n.*\n3o!\n$/,
    );
});

test('an attempt has the command’s distance, and the cells that differ are marked', async () => {
    await driver.open(writePage());
    await driver.paste('3$6b3o!');
    const { distance, nearest_generation: nearest, extra, missing } = verify('tnb', '3$6b3o!');
    await driver.waitForText('distance', `${distance} cells off at generation ${nearest}`);
    await driver.press('Show the nearest generation');
    await driver.waitForText('generation', String(nearest));
    await driver.nextFrame();
    const [filled, framed] = [await driver.findColour('extra'), await driver.findColour('missing')];
    const size = filled.width / extra.length; /* each is a row of three */
    assert.equal(Math.round(framed.width / size), missing.length);
    const offset = [framed.x - filled.x, framed.y - filled.y];
    for (const axis of [0, 1])
        assert.ok(Math.abs(offset[axis] / size - (missing[0][axis] - extra[0][axis])) < 1);
});

test('the best attempt is remembered for each puzzle, but not one from a link', async () => {
    await driver.open(url);
    await driver.paste('3$6b3o!');
    await driver.waitForText('best-text', /^Your best: 3 cells, generation 88/);
    const link = await driver.copy('link');
    await driver.paste('o!');
    await driver.waitForText('verdict-score', '1 cell');
    await driver.pick('tnb');
    await driver.waitFor('#best', false);
    await driver.visit(url);
    await driver.press('Restore your best');
    await driver.waitForText('verdict-title', 'Valid');
    await driver.open(link);
    await driver.waitForText('verdict-title', 'Valid');
    assert.ok(!(await driver.shows('#best')));
});

test('the goal names an exact generation and a symmetry', async () => {
    await driver.open(url);
    await driver.paste('shift: 0,0\ngeneration: 2\nsymmetry: C2_1\nrrr\nrrr\nrrr\n');
    await driver.waitForText('goal', /symmetry C2_1\. At generation 2, and no sooner, the plane/);
    await driver.paste('$3o!');
    await driver.waitForText('verdict-score', '3 cells, generation 2');
});

test('playing stops at the winning generation, and drawing goes back to the start', async () => {
    await driver.open(url);
    const at = await driver.cellPositions();
    await driver.paste('3$6b3o!');
    await driver.waitForText('verdict-title', 'Valid');
    await driver.page.focus('#speed');
    await driver.keys(...Array(6).fill('ArrowRight'));
    await driver.press('Play');
    await driver.waitForText('generation', '88');
    await driver.waitForText('play-label', 'Play');
    await driver.page.mouse.click(...at(7, 3));
    await driver.waitForText('generation', '0');
    await driver.waitForText('verdict-score', '2 cells');
    await driver.press('Clear');
    await driver.waitForText('population', '47');
});

test('the keys draw in the red box, and nowhere else', async () => {
    await driver.open(url);
    const keys = ['Enter', ...Array(3).fill('ArrowDown'), ...Array(5).fill('ArrowRight')];
    await driver.page.focus('#canvas');
    await driver.page.mouse.move(1, 1);
    await driver.keys(...keys, ...Array(3).fill(['ArrowRight', 'Enter']).flat());
    await driver.waitForText('verdict-score', '3 cells, generation 88');
    await driver.keys('ArrowRight', 'Enter');
    await driver.waitForText('notice-text', OUTSIDE);
    await driver.waitForText('population', '50');
    await driver.keys('Control+z');
    await driver.waitForText('verdict-score', '2 cells');
});

test('a pattern that is no answer is refused, and may be opened on its own', async () => {
    const { reason } = verify(movedGoal, '10o!');
    await driver.open(url);
    await driver.paste('10o!');
    await driver.waitForText('notice-text', `not an answer: ${reason}`);
    await driver.press('Open it on its own');
    await driver.waitForText('population', '10');
    assert.ok(!(await driver.shows('#verdict')));
});

test('a dropped puzzle keeps the shape of its red cells', async () => {
    const puzzle = 'goal: vanish\nr.r\n';
    writeFileSync(join(scratch, 'gap.puzzle'), puzzle);
    await driver.open(url);
    await driver.drop('gap.puzzle', Buffer.from(puzzle));
    await driver.waitForText('title', 'A Life puzzle');
    await driver.paste('3o!');
    await driver.waitForText(
        'notice-text',
        'not an answer: the cell at 1,0 is outside the red box',
    );
    await driver.paste('obo!');
    await driver.waitForText('verdict-score', '2 cells, generation 1');
    await assertVerdictIsTheCommands('gap.puzzle');
});
