// A stand-in for wgpu_native.dll that needs another DLL, and says which copy it is by its version.
__declspec(dllimport) unsigned major_version(void);
__declspec(dllexport) unsigned wgpuGetVersion(void) { return major_version() << 24; }
