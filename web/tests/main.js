/* Runs the tests that depend most on the browser. Firefox gets just these, to save time. */
import './keeping.test.js';
import './map.test.js';
import './phone.test.js';
import './puzzle.test.js';
