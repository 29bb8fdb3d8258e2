// Puts the expression's values at the positions that it gives. If VARIANT is one, the target is small: each
// block first adds to a copy in shared memory, since many atomic additions to one address would queue up.

struct Arguments {
  Operands operands;
  Walk<RANK> walk;
};

struct Target {
  Value* elements;
  int64 length;
  void* fault;

  __forceinline__ Target(const Operands& operands)
      : elements(reinterpret_cast<Value*>(operands.constants[CONSTANTS])),
        length(operands.constants[CONSTANTS + 1]),
        fault(reinterpret_cast<void*>(operands.constants[CONSTANTS + 2])) {}

  __forceinline__ bool accepts(int64 position) const {
    return fault == nullptr ? position >= 0 : check(position >= 0, position, fault);
  }
};

// Changes an element by swapping the aligned word that holds it. Most minima and maxima change nothing, and only read.
template <class T, class Change>
__forceinline__ void change_atomically(T* target, Change change) {
  using Bits = typename Either<sizeof(T) == 8, uint64, uint32>::Type;
  Bits* word = reinterpret_cast<Bits*>(uint64(target) & -sizeof(Bits));
  const int shift = uint64(target) % sizeof(Bits) * 8;
  const Bits mask = ~Bits(0) >> 8 * (sizeof(Bits) - sizeof(T));
  for (Bits seen = *static_cast<volatile Bits*>(word), expected = ~seen; seen != expected;) {
    expected = seen;
    union {
      Bits bits;
      T element;
    } next = {expected >> shift};
    next.element = convert<T>(change(widen(next.element)));
    const Bits changed = (expected & ~(mask << shift)) | (next.bits & mask) << shift;
    seen = changed == expected ? expected : atomicCAS(word, expected, changed);
  }
}

template <class T, class Addend>
__forceinline__ void add_atomically(T* target, Addend value) {
  change_atomically(target, [value](auto old) { return op_add(old, widen(value)); });
}

__forceinline__ void add_atomically(int32* target, int32 value) { atomicAdd(target, value); }
__forceinline__ void add_atomically(uint32* target, uint32 value) { atomicAdd(target, value); }
__forceinline__ void add_atomically(uint64* target, uint64 value) { atomicAdd(target, value); }
__forceinline__ void add_atomically(int64* target, int64 value) { atomicAdd(reinterpret_cast<uint64*>(target), value); }
__forceinline__ void add_atomically(float* target, float value) { atomicAdd(target, value); }
#if __CUDA_ARCH__ >= 600
__forceinline__ void add_atomically(double* target, double value) { atomicAdd(target, value); }
#endif

template <class T>
__forceinline__ void add_atomically(Complex<T>* target, Complex<T> value) {
  add_atomically(&target->real, value.real);
  add_atomically(&target->imaginary, value.imaginary);
}

// Shared memory adds 32 bits at once, so the carry is added by itself.
template <class T, class Addend>
__forceinline__ void add_in_block(T* target, Addend value) {
  if constexpr (same<T, int64> || same<T, uint64>) {
    uint32* halves = reinterpret_cast<uint32*>(target);
    const uint32 low = value, high = uint32(uint64(value) >> 32) + (atomicAdd(halves, low) + low < low);
    if (high != 0) {
      atomicAdd(halves + 1, high);
    }
  } else {
    add_atomically(target, value);
  }
}

template <class T, class Given, Putting KIND>
__forceinline__ void put(T* elements, Put<Given, KIND> given) {
  T* const target = elements + given.position;
  const auto value = widen(given.value);
  if constexpr (KIND == PUT) {
    *target = given.value;
  } else if constexpr (KIND == PUT_SUM) {
    add_atomically(target, given.value);
  } else {
    change_atomically(target,
                      [value](auto old) { return KIND == PUT_MIN ? op_minimum(old, value) : op_maximum(old, value); });
  }
}

template <class T>
__forceinline__ bool is_zero(T value) {
  return widen(value) == 0;
}

template <class T>
__forceinline__ bool is_zero(Complex<T> value) {
  return value.real == 0 && value.imaginary == 0;
}

extern "C" __global__ void __launch_bounds__(THREADS) compute(const Arguments arguments) {
  await_earlier_work();
  extern __shared__ uint4 shared[];
  Value* const sums = reinterpret_cast<Value*>(shared);
  const Target target(arguments.operands);
  if constexpr (VARIANT == 1) {
    for (int i = threadIdx.x; i < target.length; i += THREADS) {
      sums[i] = {};
    }
    __syncthreads();
  }
  const Index size = arguments.walk.size, stretch = THREADS * WIDTH;
  for (Index first = blockIdx.x * stretch + threadIdx.x; first < size; first += gridDim.x * stretch) {
    Result puts[WIDTH];
#pragma unroll
    for (int i = 0; i < WIDTH; i++) {
      const Cursor at = arguments.walk.advance({}, op_minimum(first + i * THREADS, size - 1));
      puts[i] = evaluate<1>(arguments.operands, at).lanes[0];
    }
#pragma unroll
    for (int i = 0; i < WIDTH; i++) {
      if (first + i * THREADS < size && target.accepts(puts[i].position)) {
        if constexpr (VARIANT == 1) {
          add_in_block(sums + puts[i].position, puts[i].value);
        } else {
          put(target.elements, puts[i]);
        }
      }
    }
  }
  if constexpr (VARIANT == 1) {
    __syncthreads();
    for (int i = threadIdx.x; i < target.length; i += THREADS) {
      if (!is_zero(sums[i])) {
        add_atomically(target.elements + i, sums[i]);
      }
    }
  }
}
