/* Takes the README's picture of the page: node web/tests/screenshot.js FILE.png */
import { launch, writePage } from './programs.js';
import { Visitor } from './visitor.js';

const browser = await launch();
const visitor = await Visitor.arrive(browser, { viewport: { width: 1100, height: 745 } });
await visitor.open(writePage());
await visitor.paste('2$3b2o$2b2o$3bo!');
await visitor.sees('verdict-score', '5 cells');
await visitor.page.evaluate(() => document.querySelector('canvas')?.blur());
await visitor.page.screenshot({ path: process.argv[2] });
await browser.close();
