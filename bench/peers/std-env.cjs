// Asks std-env the questions that it shares with runctx.
const { isCI, provider, agent, hasTTY } = require("std-env");
console.log(JSON.stringify({ isCI, provider, agent, hasTTY }));
