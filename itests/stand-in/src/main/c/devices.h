// The scripted GPUs. Each is its own primary context.
#pragma once
#include "script.h"

#pragma GCC visibility push(hidden)

typedef struct Gpu {
  int number, major, minor;
  uint64_t total;
  // What is allocated, and what has been freed but is still held by a pool.
  uint64_t used, cached;
  _Atomic int retained;
} Gpu;

extern _Thread_local Gpu* current;

#define ENTER_CONTEXT(argument)                                 \
  do {                                                          \
    ENTER(argument);                                            \
    REQUIRE(current && current->retained > 0, INVALID_CONTEXT); \
  } while (0)

#define REQUIRE_OWN(handle, kind) REQUIRE(is_live(handle, kind) && (handle)->gpu == current, INVALID_HANDLE)

static inline int create(Handle** handle, const char* kind) {
  *handle = new_handle(kind);
  (*handle)->gpu = current;
  return SUCCESS;
}

#pragma GCC visibility pop
