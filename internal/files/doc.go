// Package files is the folder of users' numbers and files: how they are read, shown and written.
package files
