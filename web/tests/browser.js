/* The one browser and tab that the tests share, since starting them is most of a test's time. */
import { launch } from './programs.js';
import { Driver } from './driver.js';

export const browser = await launch();
export const driver = await Driver.create(browser);
