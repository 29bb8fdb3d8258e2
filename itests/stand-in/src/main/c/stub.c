// Behaves as the link-time stub in a toolkit does: it opens, and then every call fails.
enum { STUB_LIBRARY = 34 };

int cuInit(unsigned flags) { return STUB_LIBRARY; }

int cuDriverGetVersion(int* version) { return STUB_LIBRARY; }
