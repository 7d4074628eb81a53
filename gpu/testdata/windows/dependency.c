__declspec(dllexport) unsigned major_version(void) { return 99; }
