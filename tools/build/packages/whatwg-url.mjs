// tr46 is Unicode's table of domain names, several times the size of the parser: load it on need.
export const builtins = { tr46: 'web/url/domains' };
