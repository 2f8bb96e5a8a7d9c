/* Runs the tests in one browser. Each file, and each test, also runs on its own. */
import './controls.test.js';
import './import.test.js';
import './keeping.test.js';
import './link.test.js';
import './map.test.js';
import './pattern.test.js';
import './phone.test.js';
import './puzzle.test.js';
import './states.test.js';
