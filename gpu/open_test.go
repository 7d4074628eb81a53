package gpu

import (
	"errors"
	"strings"
	"testing"
)

func TestOptionsChooseTheFirstThatFits(t *testing.T) {
	adapters := []adapter{
		{info: Info{Name: "Radeon", Backend: "Vulkan"}},
		{info: Info{Name: "Radeon", Backend: "D3D12"}},
		{info: Info{Name: "llvmpipe", Backend: "Vulkan", Software: true}},
	}
	for options, want := range map[Options]int{{}: 0, {NoSoftware: true}: 0, {Adapter: "d3d12"}: 1, {Adapter: "software"}: 2, {Adapter: "2"}: 1} {
		if got, err := options.choose(adapters); err != nil || got.info != adapters[want].info {
			t.Errorf("%+v: got %s, %v; want %s", options, got.info, err, adapters[want].info)
		}
	}
	_, err := Options{NoSoftware: true}.choose(adapters[2:])
	if !errors.Is(err, ErrNoAdapter) || !strings.HasSuffix(err.Error(), "on a real GPU; found 1: llvmpipe (Vulkan, software)") {
		t.Errorf("with only software to choose from: %v", err)
	}
}
