const prefersDark = matchMedia('(prefers-color-scheme: dark)');

/** Until this is first called, the page follows the system. */
export function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === 'dark' : prefersDark.matches;
  style.colorScheme = isDark ? 'light' : 'dark';
}
