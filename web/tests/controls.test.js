/* The focus, the shortcuts, the labels and the theme. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { driver } from './browser.js';
import { isFirefox, outputOf, writePage } from './programs.js';

const url = writePage('block');

test('the shortcuts work after a choice from a menu, and choose nothing in it', async () => {
    await driver.open(url);
    await driver.pick('acorn');
    await driver.waitForText('title', 'Acorn');
    await driver.keys('.', 'r', 'e', 'd', 'f', 'm');
    assert.ok(await driver.shows('#tool-pan:checked'));
    for (const menu of ['#builtins', '#rule-presets']) {
        await driver.page.focus(menu);
        await driver.keys('r', 'm', 'd', 'f', 'e');
    }
    assert.ok(await driver.shows('#tool-erase:checked'));
    assert.equal(await driver.copy('RLE'), outputOf(['convert', 'acorn']));

    await driver.pick('glider');
    await driver.waitForText('title', 'Glider');
    await driver.keys('Control+z');
    await driver.waitForText('title', 'Acorn');
});

test('Space plays after a click on a button', async () => {
    await driver.open(url);
    await driver.pick('acorn');
    await driver.pick('glider');
    await driver.waitForText('title', 'Glider');
    await driver.click('Undo');
    await driver.waitForText('title', 'Acorn');
    await driver.keys(' ');
    await driver.waitForText('generation', /^[1-9]/);
    await driver.waitForText('title', 'Acorn');
});

const background = () =>
    driver.page.evaluate(() => getComputedStyle(document.body).backgroundColor);

test('the theme is remembered', async () => {
    await driver.open(url);
    const light = await background();
    await driver.press('Dark theme');
    await driver.findColour('cell'); /* the canvas is painted anew in the theme's colours */
    await driver.reload();
    assert.notEqual(await background(), light);
    await driver.press('Dark theme');
    assert.equal(await background(), light);
});

const skip = isFirefox && 'only Chromium lets a test do this';

test('the theme follows the system', { skip }, async () => {
    await driver.open(url);
    const light = await background();
    await driver.page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
    await driver.waitFor('#theme[aria-pressed=true]');
    assert.notEqual(await background(), light);
    await driver.page.emulateMediaFeatures([]);
});

test('every control has a name', { skip }, async () => {
    await driver.open(writePage());
    const nodes = [await driver.page.accessibility.snapshot({ interestingOnly: false })];
    for (const node of nodes) nodes.push(...(node?.children ?? []));
    const roles = /^(button|radio|slider|textbox|combobox|application|image)$/;
    const controls = nodes.filter((node) => roles.test(node?.role ?? ''));
    assert.ok(controls.length > 20);
    assert.deepEqual(
        controls.filter((control) => !control?.name),
        [],
    );
});
