/* The one browser and tab that the tests share, since starting them is most of a test's time. */
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { launch } from './programs.js';
import { Driver } from './driver.js';

export const browser = await launch();
export const driver = await Driver.create(browser);

/* No error went uncaught, and the security policy had nothing to stop. */
after(async () => {
    await browser.close();
    assert.deepEqual(driver.errors, []);
});
