// The log of a driver for CUDA 12.9 or newer: two lines for each failure.
#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "script.h"

enum { ENTRIES = 100, LONGEST = 256 };

typedef void Callback(void* data, int level, const char* text, uint64_t length);

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char ring[ENTRIES][LONGEST];
static unsigned written;
static Callback* _Atomic callback;

static void add(int level, const char* text) {
  pthread_mutex_lock(&lock);
  snprintf(ring[written++ % ENTRIES], LONGEST, "[12:00:00.000][%d][CUDA][%c] %.200s\n", gettid(), "EW"[level], text);
  pthread_mutex_unlock(&lock);
  Callback* listener = callback;
  if (listener) {
    listener(0, level, text, strlen(text));
  }
}

static void explain(const char* function, int status) {
  char text[LONGEST];
  snprintf(text, sizeof text, "The stand-in does not like this %s", function);
  add(1, text);
  snprintf(text, sizeof text, "Returning %d (CUDA_ERROR) from %s", status, function);
  add(0, text);
}

__attribute__((constructor)) static void listen_for_failures(void) { on_failure = explain; }

int cuLogsRegisterCallback(Callback* function, void* data, Handle** registration) {
  ENTER(0);
  REQUIRE(!callback, INVALID_VALUE);
  callback = function;
  *registration = new_handle("callback");
  return SUCCESS;
}

int cuLogsUnregisterCallback(Handle* registration) {
  ENTER(0);
  REQUIRE(is_live(registration, "callback"), INVALID_HANDLE);
  registration->kind = "ended";
  callback = 0;
  return SUCCESS;
}

int cuLogsDumpToMemory(unsigned* cursor, char* text, uint64_t* length, unsigned flags) {
  if (cursor || *length < sizeof ring) {
    return INVALID_VALUE;
  }
  char* end = text;
  pthread_mutex_lock(&lock);
  for (unsigned i = written < ENTRIES ? 0 : written - ENTRIES; i < written; i++) {
    end = stpcpy(end, ring[i % ENTRIES]);
  }
  pthread_mutex_unlock(&lock);
  *length = end - text;
  return SUCCESS;
}
