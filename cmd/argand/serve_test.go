//go:build !js

package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestServeIsTheDefaultAndNamesABusyPort(t *testing.T) {
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	busy := other.Listener.Addr().String()
	for _, c := range []struct {
		args []string
		want string
	}{
		{[]string{"--addr", busy}, "is in use by another program"},
		{[]string{"serve", "--addr", busy}, "is in use by another program"},
		{[]string{"--addr", busy, "survay"}, "unknown command"},
		{[]string{"site"}, "site needs DIR"},
	} {
		var stdout, stderr strings.Builder
		status := run(t.Context(), c.args, strings.NewReader(""), &stdout, &stderr)
		if status != 1 || stdout.Len() > 0 || !strings.Contains(stderr.String(), c.want) {
			t.Errorf("%v: status %d, output %q and message %q, want %q", c.args, status, &stdout, &stderr, c.want)
		}
	}
}
