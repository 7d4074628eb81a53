// Package manual tests the README, the changelog and the pages under docs: their links, their commands and their Go,
// C and WGSL. The browser tests run their TypeScript.
package manual
