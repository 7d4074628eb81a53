// Package numeric is the folder of Argand's own numerics: soft floats, the parts of the real and complex functions, the
// fast paths to the quotient, and the studies' generators and judges. It is source in the kernel language, with the vector
// code that has its bits. Nothing here knows of the compiler or of a device.
package numeric
