/* What is known about the challenge, its readings, and the map of each. */
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { driver } from './browser.js';
import { outputOf, root, scratch, verify, writePage } from './programs.js';

/** @import { Destination } from '../common/types.js' */

const url = writePage();

/** @param {string} name */
function readData(name) {
    return JSON.parse(readFileSync(join(root, 'puzzles', `${name}.json`), 'utf8'));
}

/** @param {string} reading */
async function assertBoundsAreSaid(reading) {
    const { max_population: cells, excluded_generations: last } = readData('bounds')[reading];
    const said = `over ${cells} cells and ${last} generations\\. .* reconstruction: ${reading}`;
    await driver.waitForText('known-text', new RegExp(said));
    await driver.waitForText('known-headline', 'No answer is known.');
    assert.ok(!(await driver.shows('#reveal')));
}

test('a click on a reading’s map starts that puzzle, whose answer can be revealed', async () => {
    const reading = 'tnb-right-1';
    /** @type {Destination[]} */
    const destinations = readData(`maps/${reading}`).destinations;
    const [goal] = [...destinations].sort(
        (a, b) => b.population - a.population || a.generation - b.generation,
    );
    const score = `${goal.population} cells, generation ${goal.generation}`;
    await driver.open(url);
    await assertBoundsAreSaid('tnb-left-1');
    await driver.press('Readings…');
    await driver.press('Red right, gap 1');
    await assertBoundsAreSaid(reading);

    await driver.press('Reachable goals…');
    await driver.point(await driver.placeOnMap(goal));
    await driver.waitForText('known-headline', `Best known: ${score}.`);
    await driver.press('Reveal the answer');
    await driver.waitForText('verdict-score', score);
    const picture = outputOf(['puzzle', 'show', reading])
        .replace(/^#.*\n/gm, '')
        .replaceAll('b', '.');
    writeFileSync(join(scratch, 'goal.puzzle'), `shift: ${goal.dx},${goal.dy}\n${picture}`);
    const { status, answer } = verify('goal.puzzle', await driver.copy('RLE'));
    assert.deepEqual([status, answer], ['valid', goal.answer]);

    await driver.press('Reachable goals…'); /* a revealed answer is not the player's */
    await driver.waitForText('map-progress', `0 of ${destinations.length} solved`);
});

test('the map suggests the easiest goal that is left, and remembers what was won', async () => {
    await driver.open(url);
    await driver.press('Reachable goals…');
    await driver.press('Start');
    await driver.waitForText('title', 'TNB: 3 right, 11 up');
    await driver.paste('3$6b3o!');
    await driver.waitForText('best-text', /3 cells, generation 88\. That equals the best known/);

    await driver.visit(url);
    await driver.press('Reachable goals…');
    await driver.waitForText('map-progress', /^1 of /);
    await driver.waitForText('map-best', 'You have not tried it.');
    await driver.choose('Destination', '3 right, 11 up (solved)');
    await driver.waitForText('map-best', 'Your best: 3 cells, generation 88.');
    await driver.press('Close');
    await driver.pick('tnb-easy'); /* it is the same puzzle */
    await driver.waitForText('best-text', /equals the best known/);
});
