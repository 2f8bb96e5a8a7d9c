/* Takes the README's picture of the page: node web/tests/screenshot.js FILE.png */
import { launch, writePage } from './programs.js';
import { Driver } from './driver.js';

const browser = await launch();
const driver = await Driver.create(browser, { width: 1100, height: 745 });
await driver.open(writePage());
await driver.paste('3$6b3o!');
await driver.waitFor('#nearest');
await driver.page.evaluate(() => document.querySelector('canvas')?.blur());
await driver.page.screenshot({ path: process.argv[2] });
await browser.close();
