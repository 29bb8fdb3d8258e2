// A cuTENSOR that checks its arguments as the documentation asks, and computes float32 and float64 in plain loops.
#include <stdlib.h>
#include <string.h>

#include "script.h"

enum { NOT_INITIALIZED = 1, BAD_VALUE = 7, NOT_SUPPORTED = 15, SMALL_WORKSPACE = 19 };
enum { FLOAT = 0, DOUBLE = 1, IDENTITY = 1, ADD = 3, MUL = 5, MAX = 6, MIN = 7, MOST_MODES = 32, WORKSPACE = 4096 };

typedef struct {
  uint32_t rank, alignment;
  int type;
  int64_t lengths[MOST_MODES], strides[MOST_MODES];
} Tensor;

// The operands come first, and the result last. A plan is a copy of its operation.
typedef struct {
  const char* kind;
  int count, combine, rank, modes[MOST_MODES];
  int64_t lengths[MOST_MODES], strides[3][MOST_MODES];
  Tensor tensors[3];
} Operation;

const char* const CUTENSOR_COMPUTE_DESC_32F = "single";
const char* const CUTENSOR_COMPUTE_DESC_64F = "double";

#define ENTER_WITH(handle)                                 \
  do {                                                     \
    ENTER(handle);                                         \
    REQUIRE(is_live(handle, "cutensor"), NOT_INITIALIZED); \
  } while (0)

#define DESTRUCTOR(name) \
  int name(void* made) { \
    ENTER(made);         \
    free(made);          \
    return SUCCESS;      \
  }

DESTRUCTOR(cutensorDestroyTensorDescriptor)
DESTRUCTOR(cutensorDestroyOperationDescriptor)
DESTRUCTOR(cutensorDestroyPlanPreference)
DESTRUCTOR(cutensorDestroyPlan)

const char* cutensorGetErrorString(int status) {
  return status == NOT_SUPPORTED ? "CUTENSOR_STATUS_NOT_SUPPORTED" : "CUTENSOR_STATUS_INVALID_VALUE";
}

int cutensorCreate(Handle** handle) {
  ENTER(0);
  *handle = new_handle("cutensor");
  return SUCCESS;
}

int cutensorDestroy(Handle* handle) {
  ENTER_WITH(handle);
  handle->kind = "ended";
  return SUCCESS;
}

int cutensorCreateTensorDescriptor(Handle* handle, Tensor** made, uint32_t rank, const int64_t* lengths,
                                   const int64_t* strides, int type, uint32_t alignment) {
  ENTER_WITH(handle);
  REQUIRE(rank <= MOST_MODES && (type == FLOAT || type == DOUBLE), NOT_SUPPORTED);
  REQUIRE(alignment % (type == FLOAT ? 4 : 8) == 0, BAD_VALUE);
  Tensor tensor = {rank, alignment, type, {0}, {0}};
  for (uint32_t axis = 0; axis < rank; axis++) {
    REQUIRE(lengths[axis] > 0 && strides[axis] > 0, BAD_VALUE);
    tensor.lengths[axis] = lengths[axis];
    tensor.strides[axis] = strides[axis];
  }
  *made = memcpy(malloc(sizeof tensor), &tensor, sizeof tensor);
  return SUCCESS;
}

static int describe(Operation** made, Operation operation, const Tensor** tensors, const int** modes,
                    const char* compute) {
  for (int i = 0; i < operation.count; i++) {
    operation.tensors[i] = *tensors[i];
    REQUIRE(compute == (tensors[i]->type == FLOAT ? CUTENSOR_COMPUTE_DESC_32F : CUTENSOR_COMPUTE_DESC_64F), BAD_VALUE);
    for (uint32_t axis = 0; axis < tensors[i]->rank; axis++) {
      int at = 0;
      while (at < operation.rank && operation.modes[at] != modes[i][axis]) {
        at++;
      }
      REQUIRE(at < operation.rank ? operation.lengths[at] == tensors[i]->lengths[axis] : i < operation.count - 1,
              BAD_VALUE);
      REQUIRE(at < MOST_MODES && !operation.strides[i][at], BAD_VALUE);
      operation.rank += at == operation.rank;
      operation.modes[at] = modes[i][axis];
      operation.lengths[at] = tensors[i]->lengths[axis];
      operation.strides[i][at] = tensors[i]->strides[axis];
    }
  }
  *made = memcpy(malloc(sizeof operation), &operation, sizeof operation);
  return SUCCESS;
}

int cutensorCreateContraction(Handle* handle, Operation** made, const Tensor* a, const int* a_modes, int on_a,
                              const Tensor* b, const int* b_modes, int on_b, const Tensor* c, const int* c_modes,
                              int on_c, const Tensor* d, const int* d_modes, const char* compute) {
  ENTER_WITH(handle);
  REQUIRE(on_a == IDENTITY && on_b == IDENTITY && on_c == IDENTITY && c == d, BAD_VALUE);
  return describe(made, (Operation){.kind = "contraction", .count = 3, .combine = ADD}, (const Tensor*[]){a, b, d},
                  (const int*[]){a_modes, b_modes, d_modes}, compute);
}

int cutensorCreatePermutation(Handle* handle, Operation** made, const Tensor* a, const int* a_modes, int on_a,
                              const Tensor* b, const int* b_modes, const char* compute) {
  ENTER_WITH(handle);
  REQUIRE(on_a == IDENTITY && a->rank == b->rank, BAD_VALUE);
  return describe(made, (Operation){.kind = "permutation", .count = 2, .combine = ADD}, (const Tensor*[]){a, b},
                  (const int*[]){a_modes, b_modes}, compute);
}

int cutensorCreateReduction(Handle* handle, Operation** made, const Tensor* a, const int* a_modes, int on_a,
                            const Tensor* c, const int* c_modes, int on_c, const Tensor* d, const int* d_modes,
                            int combine, const char* compute) {
  ENTER_WITH(handle);
  REQUIRE(on_a == IDENTITY && on_c == IDENTITY && c == d, BAD_VALUE);
  REQUIRE(combine == ADD || combine == MUL || combine == MAX || combine == MIN, BAD_VALUE);
  return describe(made, (Operation){.kind = "reduction", .count = 2, .combine = combine}, (const Tensor*[]){a, d},
                  (const int*[]){a_modes, d_modes}, compute);
}

int cutensorCreatePlanPreference(Handle* handle, void** made, int algorithm, int compiling) {
  ENTER_WITH(handle);
  *made = malloc(1);
  return SUCCESS;
}

int cutensorEstimateWorkspaceSize(Handle* handle, const Operation* operation, const void* wishes, int amount,
                                  uint64_t* bytes) {
  ENTER_WITH(handle);
  *bytes = 2 * WORKSPACE;
  return SUCCESS;
}

int cutensorCreatePlan(Handle* handle, Operation** plan, const Operation* operation, const void* wishes,
                       uint64_t most_bytes) {
  ENTER_WITH(handle);
  // The real one takes more stack than a Java thread has.
  volatile char frame[2 << 20];
  for (int i = sizeof frame - 1; i >= 0; i -= 4096) {
    frame[i] = 0;
  }
  REQUIRE(wishes && (most_bytes >= WORKSPACE || !strcmp(operation->kind, "permutation")), SMALL_WORKSPACE);
  *plan = memcpy(malloc(sizeof *operation), operation, sizeof *operation);
  return SUCCESS;
}

int cutensorPlanGetAttribute(Handle* handle, const Operation* plan, int attribute, uint64_t* value, uint64_t bytes) {
  ENTER_WITH(handle);
  REQUIRE(attribute == 0 && bytes == sizeof *value, BAD_VALUE);
  *value = WORKSPACE;
  return SUCCESS;
}

static double get(const Operation* plan, const void* values, int64_t at) {
  return plan->tensors[0].type == FLOAT ? ((const float*)values)[at] : ((const double*)values)[at];
}

static int compute(const Operation* plan, const char* kind, const void* alpha, const void** arrays, Handle* stream) {
  REQUIRE(!strcmp(plan->kind, kind) && get(plan, alpha, 0) == 1 && is_live(stream, "stream"), BAD_VALUE);
  const int last = plan->count - 1;
  int64_t steps = 1;
  for (int i = 0; i <= last; i++) {
    REQUIRE((uintptr_t)arrays[i] % plan->tensors[i].alignment == 0, BAD_VALUE);
  }
  for (int mode = 0; mode < plan->rank; mode++) {
    steps *= plan->lengths[mode];
  }
  for (int64_t step = 0; step < steps; step++) {
    int64_t at[3] = {0}, rest = step, is_later = 0;
    for (int mode = 0; mode < plan->rank; rest /= plan->lengths[mode++]) {
      for (int i = 0; i <= last; i++) {
        at[i] += rest % plan->lengths[mode] * plan->strides[i][mode];
      }
      is_later |= plan->strides[last][mode] ? 0 : rest % plan->lengths[mode];
    }
    const double x = get(plan, arrays[0], at[0]) * (last == 2 ? get(plan, arrays[1], at[1]) : 1);
    const double y = get(plan, arrays[last], at[last]);
    const double both = !is_later                           ? x
                        : plan->combine == ADD              ? x + y
                        : plan->combine == MUL              ? x * y
                        : (plan->combine == MAX) == (x > y) ? x
                                                            : y;
    if (plan->tensors[0].type == FLOAT) {
      ((float*)arrays[last])[at[last]] = both;
    } else {
      ((double*)arrays[last])[at[last]] = both;
    }
  }
  return SUCCESS;
}

int cutensorContract(Handle* handle, const Operation* plan, const void* alpha, const void* a, const void* b,
                     const void* beta, const void* c, void* d, uintptr_t workspace, uint64_t bytes, Handle* stream) {
  ENTER_WITH(handle);
  REQUIRE(workspace % 256 == 0 && bytes >= WORKSPACE && get(plan, beta, 0) == 0, BAD_VALUE);
  return compute(plan, "contraction", alpha, (const void*[]){a, b, d}, stream);
}

int cutensorPermute(Handle* handle, const Operation* plan, const void* alpha, const void* a, void* b, Handle* stream) {
  ENTER_WITH(handle);
  return compute(plan, "permutation", alpha, (const void*[]){a, b}, stream);
}

int cutensorReduce(Handle* handle, const Operation* plan, const void* alpha, const void* a, const void* beta,
                   const void* c, void* d, uintptr_t workspace, uint64_t bytes, Handle* stream) {
  ENTER_WITH(handle);
  REQUIRE(workspace % 256 == 0 && bytes >= WORKSPACE && get(plan, beta, 0) == 0, BAD_VALUE);
  return compute(plan, "reduction", alpha, (const void*[]){a, d}, stream);
}
