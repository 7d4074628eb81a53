//go:build wine

package testenv

import _ "unsafe" // for go:linkname

// Wine 8 cannot delete a file in the newer way, and says so with a status that Go does not fall back on. No test could
// then remove its temporary folder.
//
//go:linkname deletesInTheOlderWay internal/syscall/windows.TestDeleteatFallback
var deletesInTheOlderWay bool

func init() { deletesInTheOlderWay = true }
