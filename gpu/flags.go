package gpu

// WebGPU's flags, which have the same values in C and in JavaScript.
const (
	usageMapRead = 0x01
	usageCopySrc = 0x04
	usageCopyDst = 0x08
	usageUniform = 0x40
	usageStorage = 0x80

	mapRead = 1

	stageCompute = 4
)
