/* The one browser and tab that the tests share, since starting them is most of a test's time. */
import { launch } from './programs.js';
import { Visitor } from './visitor.js';

export const browser = await launch();
export const visitor = await Visitor.arrive(browser);
