// The language, and light or dark. Both follow the browser until the reader chooses.
import { switchTheme as switchColours } from '../../viewer/controls/theme.js';
import { recall, remember } from './storage.js';
import { chinese } from './text/chinese.js';
import { english } from './text/english.js';

const { style } = document.documentElement;
style.colorScheme = recall('theme') ?? '';

export let text = (recall('language') ?? navigator.language).startsWith('zh') ? chinese : english;

export function switchLanguage() {
  text = text === english ? chinese : english;
  remember('language', text.languageTag);
}

export function switchTheme() {
  switchColours();
  remember('theme', style.colorScheme);
}
