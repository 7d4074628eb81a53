//go:build !js

package listen

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"
)

func wantRefused(t *testing.T, address, why string) {
	t.Helper()
	if _, err := On(t.Context(), address); err == nil || !strings.Contains(err.Error(), why) {
		t.Errorf("%q gave the error %v, want one with %q", address, err, why)
	}
}

func TestOnDefaultsToLoopbackAndNamesABusyPort(t *testing.T) {
	for _, address := range []string{"0", ":0", "127.0.0.1:0"} {
		listener, err := On(t.Context(), address)
		if err != nil {
			t.Fatal(err)
		}
		if got := listener.Addr().String(); !strings.HasPrefix(got, "127.0.0.1:") {
			t.Errorf("%q listens on %s", address, got)
		}
		wantRefused(t, listener.Addr().String(), "is in use by another program")
		_ = listener.Close()
	}
	for _, address := range []string{"", "localhost", "127.0.0.1:70000", "http://127.0.0.1:8080"} {
		wantRefused(t, address, "is not an address")
	}
}

func TestShutdownFinishesTheRequestUnderWay(t *testing.T) {
	listener, err := On(t.Context(), "0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	ended := make(chan error)
	go func() {
		ended <- Serve(ctx, listener, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			stop()
			time.Sleep(20 * time.Millisecond)
			w.WriteHeader(http.StatusTeapot)
		}))
	}()
	r, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, URL(listener), nil)
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		t.Fatal(err)
	}
	_ = response.Body.Close()
	if err := <-ended; err != nil || response.StatusCode != http.StatusTeapot {
		t.Errorf("status %d, and Serve returned %v", response.StatusCode, err)
	}
}
