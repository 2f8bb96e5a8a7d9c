/* Answering a puzzle, by mouse, keys and touch. */
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { browser, driver } from './browser.js';
import { moore, movedGoal, scratch, writePage } from './programs.js';
import { Driver } from './driver.js';

const url = writePage(movedGoal);

/** The page's verdict is the command's, on the RLE that the page gives out. @param {string} puzzle */
async function assertVerdictIsTheCommands(puzzle) {
    await driver.page.waitForSelector('#verdict[aria-busy=false]');
    const ruling = JSON.parse(
        moore(['puzzle', 'verify', puzzle, '--json'], await driver.copy('RLE')).stdout,
    );
    assert.equal((await driver.text('verdict-title')).toLowerCase(), ruling.status);
    assert.equal((await driver.text('verdict-reason')).toLowerCase(), `${ruling.reason}.`);
    assert.equal(parseInt(await driver.text('verdict-score')), ruling.population);
}

test('an answer drawn with the mouse is accepted at generation 88', async () => {
    const { mouse } = driver.page;
    await driver.open(url);
    const at = await driver.cellPositions();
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
    assert.match(await driver.copy('RLE'), /^#CXRLE Pos=9,-8 Gen=88\n.*\n3o!\n$/);
});

test('playing stops at the winning generation, and drawing goes back to the start', async () => {
    await driver.open(url);
    const at = await driver.cellPositions();
    await driver.paste('3$6b3o!');
    await driver.waitForText('verdict-title', 'Valid');
    await driver.page.getByLabel('Speed').fill('10');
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
    const canvas = driver.page.getByRole('application');
    const keys = ['Enter', ...Array(3).fill('ArrowDown'), ...Array(5).fill('ArrowRight')];
    await canvas.focus();
    await driver.page.mouse.move(1, 1);
    for (const key of [...keys, ...Array(4).fill(['ArrowRight', 'Enter']).flat()])
        await driver.page.keyboard.press(key);
    await driver.waitForText('verdict-score', '3 cells, generation 88');
    await driver.waitForText('population', '50');
    await canvas.press('ControlOrMeta+z');
    await driver.waitForText('verdict-score', '2 cells');
});

test('a pattern that is no answer is refused, and may be opened on its own', async () => {
    const reason = JSON.parse(
        moore(['puzzle', 'verify', movedGoal, '--json'], '10o!').stdout,
    ).reason;
    await driver.paste('10o!');
    await driver.waitForText('notice-text', `not an answer: ${reason}`);
    await driver.press('Open it on its own');
    await driver.waitForText('population', '10');
    assert.ok(await driver.page.locator('#verdict').isHidden());
});

test('a dropped puzzle keeps the shape of its red cells', async () => {
    const puzzle = 'goal: vanish\nr.r\n';
    writeFileSync(join(scratch, 'gap.puzzle'), puzzle);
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

test('a phone shows the challenge whole, and fingers draw and pinch', async () => {
    const phone = await Driver.create(browser, {
        viewport: { width: 360, height: 640 },
        isMobile: true,
        hasTouch: true,
    });
    await phone.open(writePage());
    await phone.waitForText('title', 'The TNB challenge');
    assert.equal(await phone.page.evaluate(() => document.documentElement.scrollWidth), 360);
    const [red, blue] = [await phone.findColour('red'), await phone.findColour('blue')];
    assert.ok(red.x > 0 && red.x + red.width < blue.x && blue.x + blue.width < 360);

    const at = await phone.cellPositions();
    await phone.page.touchscreen.tap(...at(8, 8));
    await phone.waitForText('verdict-score', '1 cell');

    const device = await phone.page.context().newCDPSession(phone.page);
    /** @param {'touchStart' | 'touchMove' | 'touchEnd'} type @param {[number, number][]} fingers */
    const touch = (type, ...fingers) =>
        device.send('Input.dispatchTouchEvent', {
            type,
            touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
        });
    await touch('touchStart', at(2, 4));
    await touch('touchStart', at(2, 4), at(6, 4));
    await touch('touchMove', at(0, 4), at(8, 4));
    await touch('touchEnd');
    await phone.nextFrame();
    assert.ok((await phone.findColour('red')).height > 1.5 * red.height);
    assert.match(await phone.copy('RLE'), /x = 18, y = 8/, 'the pinch drew nothing');
    assert.deepEqual(phone.errors, []);
    await phone.page.close();
});
