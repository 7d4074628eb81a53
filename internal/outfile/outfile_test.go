//go:build unix

package outfile

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func writing(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantOnly checks that path holds text, and that nothing else is left in its folder.
func wantOnly(t *testing.T, path, text string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != text {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, text)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAFailureKeepsTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.csv")
	must(t, Write(path, writing("old")))
	failure := errors.New("bad row")
	err := Write(path, func(w io.Writer) error { return errors.Join(writing("half")(w), failure) })
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	wantOnly(t, path, "old")
}

func TestPermissionsAreKept(t *testing.T) {
	for _, mode := range []os.FileMode{0o600, 0o666} {
		path := filepath.Join(t.TempDir(), "out.csv")
		must(t, os.WriteFile(path, []byte("old"), mode))
		must(t, os.Chmod(path, mode))
		must(t, Write(path, writing("new")))
		wantOnly(t, path, "new")
		if info, _ := os.Stat(path); info.Mode().Perm() != mode {
			t.Errorf("mode %v became %v", mode, info.Mode())
		}
	}
}

func TestLinksAreFollowed(t *testing.T) {
	folder := t.TempDir()
	must(t, os.Mkdir(filepath.Join(folder, "runs"), 0o755))
	link := filepath.Join(folder, "latest")
	must(t, os.Symlink("runs/7.csv", link))
	for _, text := range []string{"through a dangling link", "through a live one"} {
		must(t, Write(link, writing(text)))
		wantOnly(t, filepath.Join(folder, "runs", "7.csv"), text)
	}
}

func TestAPipeIsWrittenDirectly(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(path, 0o600))
	read := make(chan []byte)
	go func() {
		text, _ := os.ReadFile(path)
		read <- text
	}()
	must(t, Write(path, writing("streamed")))
	if got := <-read; string(got) != "streamed" {
		t.Errorf("got %q", got)
	}
}

func TestErrorsNameThePath(t *testing.T) {
	folder := t.TempDir()
	loop := filepath.Join(folder, "loop")
	must(t, os.Symlink("loop", loop))
	for path, cause := range map[string]string{
		folder:                              "is a directory",
		loop:                                "symbolic links",
		filepath.Join(folder, "no/out.csv"): "its folder does not exist",
	} {
		err := Write(path, writing("text"))
		if err == nil || !strings.Contains(err.Error(), path+": ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", path, err, cause)
		}
	}
}

// TestMain lets a test run this binary as a program that writes one file, and stalls half way unless that is its output.
func TestMain(m *testing.M) {
	switch path := os.Getenv("OUTFILE_TEST_PATH"); path {
	case "":
		os.Exit(m.Run())
	case "/dev/stdout":
		_ = Write(path, writing("second"))
	default:
		_ = Write(path, func(w io.Writer) error {
			_ = writing("half")(w)
			fmt.Println("stalled")
			time.Sleep(time.Minute)
			return nil
		})
	}
}

func writerOf(t *testing.T, path string) *exec.Cmd {
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(os.Environ(), "OUTFILE_TEST_PATH="+path)
	return child
}

func TestRedirectedOutputIsAppendedTo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	must(t, os.WriteFile(path, []byte("first "), 0o600))
	log, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	must(t, err)
	child := writerOf(t, "/dev/stdout")
	child.Stdout = log
	must(t, errors.Join(child.Run(), log.Close()))
	wantOnly(t, path, "first second")
}

func TestASignalLeavesNoDraftAndStillEndsTheProgram(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.csv")
	must(t, Write(path, writing("old")))
	for sent, ending := range map[syscall.Signal]string{syscall.SIGTERM: "terminated", syscall.SIGHUP: "hangup", syscall.SIGQUIT: "exit status 2"} {
		// A child inherits an ignored signal, as from nohup, but not a handled one.
		signal.Notify(make(chan os.Signal, 1), sent)
		child := writerOf(t, path)
		output, err := child.StdoutPipe()
		must(t, err)
		must(t, child.Start())
		signal.Reset(sent)
		_, err = bufio.NewReader(output).ReadString('\n')
		must(t, err)
		must(t, child.Process.Signal(sent))
		if err := child.Wait(); err == nil || !strings.Contains(err.Error(), ending) {
			t.Errorf("after %v, the program ended with %v", sent, err)
		}
		wantOnly(t, path, "old")
	}
}

func TestAFailedWriteNamesTheFileAndNotItsDraft(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.csv")
	err := Write(path, func(w io.Writer) error {
		must(t, w.(*os.File).Close())
		return writing("late")(w)
	})
	if !errors.Is(err, os.ErrClosed) || !strings.HasPrefix(err.Error(), "cannot write "+path+":") {
		t.Errorf("got %v", err)
	}
}

func TestAProgramThatCatchesTheSignalIsToldThatItWasInterrupted(t *testing.T) {
	caught := make(chan os.Signal, 2)
	signal.Notify(caught, syscall.SIGTERM)
	defer signal.Stop(caught)
	err := Write(filepath.Join(t.TempDir(), "out.csv"), func(w io.Writer) error {
		must(t, syscall.Kill(os.Getpid(), syscall.SIGTERM))
		<-caught
		<-caught // sent again once the draft is gone
		return writing("late")(w)
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
