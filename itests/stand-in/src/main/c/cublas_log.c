// The logs of cuBLAS and cuBLASLt, in their real forms. A product with m columns writes one record in fragments, a hint
// and a trace. With 13 columns all that comes from a thread of the library's own, and with 1,000 the hint comes 1,000
// times.
#include <pthread.h>
#include <stdio.h>

#include "script.h"

enum { HINT = 3, CALL = 5, FROM_OWN_THREAD = 13, FLOOD = 1000 };

static void (*_Atomic fragments)(const char* text);
static void (*_Atomic messages)(int level, const char* function, const char* text);
static _Atomic int mask, has_file;

static void* write_all(void* columns) {
  char text[64];
  snprintf(text, sizeof text, "i!  m: type=int; val=%ld\n", (long)columns);
  void (*take)(const char*) = fragments;
  if (take) {
    take("I! cuBLAS (v13.1.1) function cublasGemm called:\n");
    take(text);
    take("i! Time: now\ni!Process=1\ni! COMPILED WITH: cc\n");
  }
  snprintf(text, sizeof text, "m=%ld", (long)columns);
  if (mask && !has_file) {
    refuse("a log on standard output", 0);
  }
  for (int i = 0; i < ((long)columns == FLOOD ? FLOOD : 1); i++) {
    if (mask & 1 << (HINT - 1)) {
      messages(HINT, "cublasLtMatmul", text);
    }
  }
  if (mask & 1 << (CALL - 1)) {
    messages(CALL, "cublasLtMatmul", "");
  }
  return 0;
}

void log_product(int64_t m) {
  pthread_t own;
  if (m != FROM_OWN_THREAD) {
    write_all((void*)m);
  } else if (!pthread_create(&own, 0, write_all, (void*)m)) {
    pthread_join(own, 0);
  }
}

int cublasSetLoggerCallback(void (*function)(const char*)) {
  ENTER(0);
  fragments = function;
  return SUCCESS;
}

int cublasLoggerConfigure(int on, int to_output, int to_error, const char* file) {
  ENTER(on);
  REQUIRE(!on && !to_output && !to_error && !file, INVALID_VALUE);
  fragments = 0;
  return SUCCESS;
}

int cublasLtLoggerSetCallback(void (*function)(int, const char*, const char*)) {
  ENTER(0);
  messages = function;
  return SUCCESS;
}

int cublasLtLoggerOpenFile(const char* file) {
  ENTER(0);
  has_file = 1;
  return SUCCESS;
}

int cublasLtLoggerSetMask(int bits) {
  ENTER(bits);
  mask = bits;
  return SUCCESS;
}
