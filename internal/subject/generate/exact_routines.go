package main

// exactRoutines lists, by the folder of their package, the routines of the correctly rounded arithmetic. Its kernels are
// put together by hand, since each has several routines or a state.
var exactRoutines = map[string][]routine{}
