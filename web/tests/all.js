/* Runs the tests in order. One that opens no page goes on from where the last one stopped. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { browser, driver } from './browser.js';
import './link.test.js';
import './pattern.test.js';
import './puzzle.test.js';

test('no error went uncaught, and the security policy had nothing to stop', async () => {
    await browser.close();
    assert.deepEqual(driver.errors, []);
});
