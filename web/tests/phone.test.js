/* A small screen, and fingers. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { browser, driver } from './browser.js';
import { Driver } from './driver.js';
import { writePage } from './programs.js';

const SCREEN = { width: 360, height: 640, isMobile: true, hasTouch: true };
const url = writePage();

/** The tab that these tests share. @type {Driver | undefined} */
let tab;

/** @param {string} name @param {(phone: Driver) => Promise<void>} steps */
function testOnPhone(name, steps) {
    test(name, async (context) => {
        const phone = (tab ??= await Driver.create(browser, SCREEN));
        context.after(() => driver.page.bringToFront());
        await phone.page.bringToFront();
        await phone.open(url);
        await phone.nextFrame(); /* a touch may be lost until the page is on the screen */
        await steps(phone);
        assert.deepEqual(phone.errors, []);
    });
}

/** @param {Driver} phone @param {string} id */
async function assertInSight(phone, id) {
    const { top, bottom, left, right } = await phone.page.$eval(`#${id}`, (element) =>
        element.getBoundingClientRect().toJSON(),
    );
    assert.ok(top >= 0 && top < bottom && bottom <= SCREEN.height, `#${id} is at ${top}-${bottom}`);
    assert.ok(left >= 0 && right <= SCREEN.width, `#${id} is too wide`);
}

testOnPhone('a phone shows the goal, the puzzle, the verdict and each notice', async (phone) => {
    assert.ok((await phone.page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
    const [red, blue] = [await phone.findColour('red'), await phone.findColour('blue')];
    assert.ok(red.x > 0 && red.x + red.width < blue.x && blue.x + blue.width < 360);
    await phone.waitForText('verdict-title', 'Draw in the red box');
    for (const id of ['goal', 'known', 'canvas', 'verdict-title']) await assertInSight(phone, id);

    await phone.point((await phone.cellPositions())(20, 4));
    await phone.waitForText('notice-text', 'Only the cells in the red box can be changed.');
    await phone.paste('...');
    await phone.waitForText('notice-text', /no live cells/);
    await assertInSight(phone, 'notice');
    await phone.page.evaluate(() => scrollTo(0, 9999));
    await assertInSight(phone, 'notice');
});

testOnPhone('a finger chooses a goal on the map, zooms in, and wins it', async (phone) => {
    await phone.click('Reachable goals…');
    for (const [dx, dy, said] of /** @type {const} */ ([
        [2, 1, /2 right, 1 down/],
        [3, -11, /3 right, 11 up/],
    ])) {
        await phone.point(await phone.placeOnMap({ dx, dy }));
        await phone.waitForText('map-shift', said);
    }
    for (const id of ['map-picture', 'map-list']) await assertInSight(phone, id);
    await phone.click('Start');
    await phone.waitForText('title', 'TNB: 3 right, 11 up');
    await phone.nextFrame();
    const small = await phone.findColour('red');
    await phone.point((await phone.cellPositions())(6, 3));
    await phone.click('Zoom to the red box');
    const red = await phone.findColour('red', 1.3 * small.width);
    for (const x of [7, 8])
        await phone.point([red.x + ((x + 0.5) * red.width) / 9, red.y + (3.5 * red.width) / 9]);
    await phone.waitForText('verdict-score', '3 cells, generation 88');
    for (const id of ['known', 'canvas', 'verdict-title']) await assertInSight(phone, id);
});

testOnPhone('a puzzle opens fitted to the room that its text leaves', async (phone) => {
    await phone.pick('glider');
    await phone.pick('tnb-easy');
    await phone.nextFrame();
    const opened = await phone.findColour('red');
    await phone.click('Fit');
    await phone.nextFrame();
    assert.deepEqual(await phone.findColour('red'), opened);
});

testOnPhone('fingers draw and pinch', async (phone) => {
    const { touchscreen } = phone.page;
    const red = await phone.findColour('red');
    const at = await phone.cellPositions();
    await phone.point(at(8, 8));
    await phone.waitForText('verdict-score', '1 cell');
    const stroke = await touchscreen.touchStart(...at(0, 0));
    await stroke.move(...at(5, 0));
    await stroke.end();
    await phone.waitForText('verdict-score', '7 cells');

    const left = await touchscreen.touchStart(...at(2, 4));
    const right = await touchscreen.touchStart(...at(6, 4));
    await left.move(...at(0, 4));
    await right.move(...at(8, 4));
    await left.end();
    await right.end();
    await phone.nextFrame();
    assert.ok((await phone.findColour('red')).height > 1.5 * red.height);
    await phone.waitForText('population', '54'); /* the pinch drew nothing */
});
