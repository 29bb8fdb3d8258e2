// A cuStateVec that checks its arguments as the documentation asks, and computes complex128 in plain loops.
#include <complex.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "script.h"

enum { NOT_INITIALIZED = 1, BAD_VALUE = 3, NOT_PREPROCESSED = 9, COMPLEX128 = 5, BY_ROWS = 1, WORKSPACE = 512 };

typedef double complex Amplitude;

typedef struct {
  const Amplitude* state;
  uint32_t qubits, most_shots, is_ready;
} Sampler;

// A handle's size tells whether it has been given a stream.
#define ENTER_WITH(handle, type)                             \
  do {                                                       \
    ENTER(handle);                                           \
    REQUIRE(is_live(handle, "custatevec"), NOT_INITIALIZED); \
    REQUIRE(handle->size && type == COMPLEX128, BAD_VALUE);  \
  } while (0)

static uint64_t pick(uint64_t position, const int* qubits, uint32_t count) {
  uint64_t bits = 0;
  for (uint32_t i = 0; i < count; i++) {
    bits |= (position >> qubits[i] & 1) << i;
  }
  return bits;
}

static Amplitude product_at(uint64_t row, const Amplitude* state, const Amplitude* matrix, const int* qubits,
                            uint32_t count) {
  Amplitude sum = 0;
  for (uint64_t column = 0; column < 1u << count; column++) {
    uint64_t at = row;
    for (uint32_t i = 0; i < count; i++) {
      at = (at & ~(1u << qubits[i])) | (column >> i & 1) << qubits[i];
    }
    sum += matrix[(pick(row, qubits, count) << count) + column] * state[at];
  }
  return sum;
}

static uint64_t draw(const Amplitude* state, uint32_t qubits, double chance) {
  uint64_t at = 0;
  while (at + 1 < 1u << qubits && (chance -= creal(state[at] * conj(state[at]))) >= 0) {
    at++;
  }
  return at;
}

const char* custatevecGetErrorName(int status) { return "CUSTATEVEC_STATUS_INVALID_VALUE"; }

const char* custatevecGetErrorString(int status) { return "the stand-in says so"; }

int custatevecCreate(Handle** handle) {
  ENTER(0);
  *handle = new_handle("custatevec");
  return SUCCESS;
}

int custatevecDestroy(Handle* handle) {
  ENTER(handle);
  handle->kind = "ended";
  return SUCCESS;
}

int custatevecSetStream(Handle* handle, Handle* stream) {
  ENTER(handle);
  REQUIRE(is_live(handle, "custatevec") && is_live(stream, "stream"), BAD_VALUE);
  handle->size = 1;
  return SUCCESS;
}

int custatevecApplyMatrixGetWorkspaceSize(Handle* handle, int type, uint32_t qubits, const void* matrix,
                                          int matrix_type, int layout, int adjoint, uint32_t targets, uint32_t controls,
                                          int compute, uint64_t* bytes) {
  ENTER_WITH(handle, type);
  REQUIRE(matrix && targets > 0 && targets + controls <= qubits, BAD_VALUE);
  *bytes = WORKSPACE;
  return SUCCESS;
}

int custatevecApplyMatrix(Handle* handle, Amplitude* state, int type, uint32_t qubits, const Amplitude* matrix,
                          int matrix_type, int layout, int adjoint, const int* targets, uint32_t target_count,
                          const int* controls, const int* control_values, uint32_t control_count, int compute,
                          void* workspace, uint64_t bytes) {
  ENTER_WITH(handle, type);
  REQUIRE(matrix_type == type && layout == BY_ROWS && !adjoint && !control_values && bytes >= WORKSPACE, BAD_VALUE);
  Amplitude* before = memcpy(malloc(sizeof *state << qubits), state, sizeof *state << qubits);
  for (uint64_t row = 0; row < 1u << qubits; row++) {
    if (pick(~row, controls, control_count) == 0) {
      state[row] = product_at(row, before, matrix, targets, target_count);
    }
  }
  free(before);
  return SUCCESS;
}

int custatevecBatchMeasure(Handle* handle, Amplitude* state, int type, uint32_t qubits, int* bits, const int* order,
                           uint32_t count, double chance, int collapse) {
  ENTER_WITH(handle, type);
  REQUIRE(chance >= 0 && chance < 1 && collapse == 1, BAD_VALUE);
  const uint64_t outcome = pick(draw(state, qubits, chance), order, count);
  double left = 0;
  for (uint64_t at = 0; at < 1u << qubits; at++) {
    state[at] *= pick(at, order, count) == outcome;
    left += creal(state[at] * conj(state[at]));
  }
  for (uint64_t at = 0; at < 1u << qubits; at++) {
    state[at] /= sqrt(left);
  }
  for (uint32_t i = 0; i < count; i++) {
    bits[i] = outcome >> i & 1;
  }
  return SUCCESS;
}

int custatevecSamplerCreate(Handle* handle, const Amplitude* state, int type, uint32_t qubits, Sampler** sampler,
                            uint32_t most_shots, uint64_t* bytes) {
  ENTER_WITH(handle, type);
  *sampler = malloc(sizeof **sampler);
  **sampler = (Sampler){state, qubits, most_shots, 0};
  *bytes = WORKSPACE;
  return SUCCESS;
}

int custatevecSamplerPreprocess(Handle* handle, Sampler* sampler, void* workspace, uint64_t bytes) {
  ENTER_WITH(handle, COMPLEX128);
  sampler->is_ready = workspace && bytes >= WORKSPACE;
  return SUCCESS;
}

int custatevecSamplerSample(Handle* handle, Sampler* sampler, int64_t* outcomes, const int* order, uint32_t count,
                            const double* chances, uint32_t shots, int sorting) {
  ENTER_WITH(handle, COMPLEX128);
  REQUIRE(sampler->is_ready && shots <= sampler->most_shots && !sorting, NOT_PREPROCESSED);
  for (uint32_t i = 0; i < shots; i++) {
    outcomes[i] = pick(draw(sampler->state, sampler->qubits, chances[i]), order, count);
  }
  return SUCCESS;
}

int custatevecSamplerDestroy(Sampler* sampler) {
  ENTER(sampler);
  free(sampler);
  return SUCCESS;
}

int custatevecComputeExpectationGetWorkspaceSize(Handle* handle, int type, uint32_t qubits, const void* matrix,
                                                 int matrix_type, int layout, uint32_t count, int compute,
                                                 uint64_t* bytes) {
  ENTER_WITH(handle, type);
  *bytes = WORKSPACE;
  return SUCCESS;
}

int custatevecComputeExpectation(Handle* handle, const Amplitude* state, int type, uint32_t qubits, Amplitude* value,
                                 int value_type, double* residual, const Amplitude* matrix, int matrix_type, int layout,
                                 const int* basis, uint32_t count, int compute, void* workspace, uint64_t bytes) {
  ENTER_WITH(handle, type);
  REQUIRE(value_type == type && matrix_type == type && layout == BY_ROWS && bytes >= WORKSPACE, BAD_VALUE);
  *value = 0;
  for (uint64_t row = 0; row < 1u << qubits; row++) {
    *value += conj(state[row]) * product_at(row, state, matrix, basis, count);
  }
  return SUCCESS;
}
