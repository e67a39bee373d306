export default {
  printWidth: 120,
  // This one script must parse in any browser, and ES5 allows no comma after the last argument.
  overrides: [{ files: "too_old.js", options: { trailingComma: "es5" } }],
};
