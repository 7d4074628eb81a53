package gpu

import "github.com/hack-pad/safejs"

// AdoptDevice makes a Device of the caller's GPUDevice, with the features and limits
// that it was given. Close frees what the Device made and leaves the GPUDevice alive.
func AdoptDevice(gpuDevice safejs.Value) (Device, error) {
	if !isA(gpuDevice, "GPUDevice") {
		return nil, invalid("the device is not a GPUDevice")
	}
	var s script
	info := describe(&s, gpuDevice, s.get(gpuDevice, "adapterInfo"))
	if s.err != nil {
		return nil, invalid("the GPUDevice does not describe its adapter: %v", s.err)
	}
	b, err := newBrowser(gpuDevice, true)
	if err != nil {
		return nil, err
	}
	return &device{info: info, backend: b}, nil
}

// AdoptBuffer makes a Buffer of a GPUBuffer that belongs to the device. It needs the
// usage STORAGE, with COPY_SRC to be read and COPY_DST to be written. It stays the
// caller's to destroy: Release only ends its use as a Buffer.
func AdoptBuffer(on Device, gpuBuffer safejs.Value) (Buffer, error) {
	d, _, err := inBrowser(on)
	if err != nil {
		return nil, err
	}
	if !isA(gpuBuffer, "GPUBuffer") {
		return nil, invalid("the buffer is not a GPUBuffer")
	}
	var s script
	if s.number(gpuBuffer, "usage")&usageStorage == 0 {
		return nil, invalid("the GPUBuffer lacks GPUBufferUsage.STORAGE")
	}
	size := s.number(gpuBuffer, "size")
	if err := d.checkBufferSize(size); err != nil {
		return nil, err
	}
	return &buffer{owner: d, handle: &gpuBuffer, size: size, borrowed: true}, nil
}

// JSDevice returns the GPUDevice under a Device, whose promise "lost" tells of a loss
// between calls. It is undefined for a Device that this package did not make.
func JSDevice(of Device) safejs.Value {
	if _, b, err := inBrowser(of); err == nil {
		return b.device
	}
	return safejs.Undefined()
}

func inBrowser(candidate Device) (*device, *browser, error) {
	d, ok := candidate.(*device)
	if !ok {
		return nil, nil, invalid("the device is not from Open or AdoptDevice")
	}
	return d, d.backend.(*browser), nil
}

func isA(value safejs.Value, class string) bool {
	is, err := value.InstanceOf(new(script).get(safejs.Global(), class))
	return err == nil && is
}
