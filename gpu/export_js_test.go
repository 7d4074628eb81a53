package gpu

func (b *browser) lose() { destroy(b.device) }
