package plan

import "testing"

func TestAUsersProgramsNeitherPileUpNorPushOutArgandsOwn(t *testing.T) {
	var c Cache
	builds := 0
	build := func() (int, error) { builds++; return builds, nil }
	own, _ := Cached(&c, "own", build)
	for key := range 1000 {
		first, _ := CachedInPassing(&c, key, build)
		if again, _ := CachedInPassing(&c, key, build); again != first || len(c.passing) > mostPassing {
			t.Fatalf("program %d was built again, or %d are kept", key, len(c.passing))
		}
	}
	if again, _ := Cached(&c, "own", build); again != own {
		t.Error("Argand's own program was built again")
	}
}
