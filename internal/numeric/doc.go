// Package numeric is the folder of Argand's own numerics: soft floats, the parts of the real and complex functions, the
// fast paths to products, quotients and sums, and the studies' generators and judges. It is source in the kernel language,
// with the vector code that is printed from it. Nothing here knows of the compiler or of a device.
package numeric
