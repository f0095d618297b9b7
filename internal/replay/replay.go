// Package replay sends stored records through a processor again, and reads the ranges that people type.
package replay
