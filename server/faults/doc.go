// Package faults holds only tests. They run a region on several processes, each in a
// network namespace, and kill, stop and cut them off while people play. They need Linux.
package faults
