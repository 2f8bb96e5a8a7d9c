/* Light or dark: as the system has it, until the button says otherwise. */
import { button, onClick } from './dom.js';

/** @param {() => void} onChange */
export function setUpThemes(onChange) {
    const system = matchMedia('(prefers-color-scheme: dark)');
    /** @param {boolean} isDark */
    const use = (isDark) => {
        document.documentElement.classList.toggle('dark', isDark);
        button('theme').ariaPressed = String(isDark);
        onChange();
    };
    system.addEventListener('change', () => use(system.matches));
    onClick('theme', () => use(button('theme').ariaPressed !== 'true'));
    use(system.matches);
}
