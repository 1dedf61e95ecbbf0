// Package docs holds the tests that keep the manual true: they run its examples,
// and compare its tables and the API listing with the code.
package docs
