package divide

// Libraries returns every library that has been placed, with the scheme that it ships.
func Libraries() []Library {
	return []Library{
		{Name: "CPython", Version: "3.11", Scheme: "smith", Checked: Source, Aliases: []string{"cpython", "python"}},
		{Name: "Kokkos", Version: "3.4.1", Scheme: "kokkos", Checked: Source, Aliases: []string{"kokkos"}},
		{Name: "Thrust", Version: "1.17.2", Scheme: "cuda", Checked: Source, Aliases: []string{"thrust"}},
	}
}
