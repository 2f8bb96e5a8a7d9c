/* Light or dark: as the system has it, unless the button has chosen the other. */
import { button, onClick } from './dom.js';
import { recall, remember } from './storage.js';

/** @param {() => void} onChange */
export function setUpThemes(onChange) {
    const system = matchMedia('(prefers-color-scheme: dark)');
    /** @type {'dark' | 'light' | null} */
    let chosen = recall('localStorage', 'theme');
    const isDark = () => (chosen ? chosen === 'dark' : system.matches);
    const show = () => {
        document.documentElement.classList.toggle('dark', isDark());
        button('theme').ariaPressed = String(isDark());
        onChange();
    };
    system.addEventListener('change', show);
    onClick('theme', () => {
        const other = isDark() ? 'light' : 'dark';
        chosen = isDark() === system.matches ? other : null;
        remember('localStorage', 'theme', chosen);
        show();
    });
    show();
}
