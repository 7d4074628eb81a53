// Package listen opens the command's port, and serves it until the command is stopped.
package listen

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"syscall"
	"time"
)

const (
	headerTimeout = 10 * time.Second
	shutdownGrace = 2 * time.Second

	windowsAddressInUse = syscall.Errno(10048) // WSAEADDRINUSE, which syscall.EADDRINUSE does not match
)

// On opens address, written HOST:PORT. Without a host, as in ":8080" or "8080", it is this machine's loopback
// address, so that the page is never offered to the network by accident. Port 0 is any free port.
func On(ctx context.Context, address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host, port = "", address
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, fmt.Errorf("%q is not an address; write a host and a port up to 65535, as in 127.0.0.1:8080", address)
	}
	if host == "" {
		host = "127.0.0.1"
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, port))
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse) {
		return nil, fmt.Errorf("port %s is in use by another program; choose another, or pass --addr %s for any free one",
			port, net.JoinHostPort(host, "0"))
	}
	return listener, err
}

// URL returns where a browser on this machine finds what listener serves. Browsers give WebGPU only to loopback
// addresses and to HTTPS, so a listener on every interface is named by its loopback address.
func URL(listener net.Listener) string {
	address := listener.Addr().String()
	if tcp, ok := listener.Addr().(*net.TCPAddr); ok && tcp.IP.IsUnspecified() {
		address = net.JoinHostPort("127.0.0.1", strconv.Itoa(tcp.Port))
	}
	return "http://" + address + "/"
}

// Serve answers requests until ctx ends, then gives those under way a moment to finish and returns nil.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: headerTimeout}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}
